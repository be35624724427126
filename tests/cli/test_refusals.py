"""A format that is not read is refused by its name, with a way to convert it."""

import bz2
import gzip
import lzma
import struct

from gis import HAS_PARQUET, GisTest, needs_gdal, needs_twin
from program import MESH, ZONES, collection, contains, feature, same

PLY = (
    "ply\nformat {} 1.0\nelement vertex 2\nproperty float x\nend_header\n0 0 0 1 2 3\n4 0 1 2 1 2\n"
)
NODES = "1 0 0 5\n2 4 0 5\n3 4 4 6\n4 0 4 6\n5 8 0 1\n"
GRID = f"two faces\n2 5 ! NE, NP\n{NODES}1 4 1 2 3 4\n2 3 2 5 3\n0\n"
FOREIGN = [
    ("a.ply", PLY.format("ascii"), "PLY", "meshio convert"),
    ("a.ply", PLY.format("ascii").replace("\n", "\r\n"), "PLY", "meshio convert"),
    ("a.ply.gz", gzip.compress(PLY.format("binary_little_endian").encode()), "PLY", "meshio"),
    ("a.msh", "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n", "Gmsh", "meshio"),
    ("fort.14", GRID, "ADCIRC", "awk"),
    ("hgrid.gr3", GRID.replace("two faces", ""), "SCHISM", "awk"),
    ("a.stl", "solid a\n facet normal 0 0 1\n", "STL", "meshio"),
    ("a.STL", b"header\n".ljust(80) + struct.pack("<I", 1) + bytes(50), "STL", "meshio"),
    ("a.off", "OFF\n3 1 0\n0 0 0\n", "OFF", "meshio"),
    ("a.vtk", "# vtk DataFile Version 2.0\n", "VTK", "meshio"),
    ("a.vtu", '<?xml version="1.0"?>\n<VTKFile>', "VTK", "meshio"),
    ("a.2dm", "MESH2D\nE3T 1 1 2 3 1\n", "2DM", "export"),
    ("a.gltf", '{"asset": {"version": "2.0"}}', "glTF", "assimp"),
    ("a.glb", b"glTF\2\0\0\0", "glTF", "assimp"),
    ("a.nc", b"CDF\1\0\0\0\0", "netCDF", "export"),
    ("a.nc", b"\x89HDF\r\n\x1a\n\0", "netCDF", "export"),
    ("a.csv.xz", lzma.compress(b"x,y\n"), "xz", "xz -d"),
    ("a.csv.bz2", bz2.compress(b"x,y\n"), "bzip2", "bzip2 -d"),
    ("a.csv.zst", b"\x28\xb5\x2f\xfd\x04", "zstd", "zstd -d"),
    ("a.csv", "x,y\n1,2\n".encode("utf-16"), "UTF-16", "iconv"),
]
FOR_GDAL = [
    ("a.shp", b"\0\0\x27\n" + bytes(96), "a shapefile"),
    ("a.gpkg", b"SQLite format 3\0", "a GeoPackage"),
    ("a.fgb", b"fgb\3fgb\0", "FlatGeobuf"),
    ("a.parquet", b"PAR1\x15\4", "Parquet"),
    ("a.zip", b"PK\3\4\n\0", "a zip archive"),
    ("a.xlsx", b"PK\3\4\n\0", "an Excel workbook"),
    ("a.kml", '<?xml version="1.0"?>\n<kml>', "KML"),
    ("a.json", '{"type": "Topology", "objects": {}}', "TopoJSON"),
    ("a.json", '{"geometryType": "esriGeometryPoint", "features": []}', "Esri's JSON"),
]


class Refusals(GisTest):
    def test_formats_that_nothing_reads(self):
        for name, content, *parts in FOREIGN:
            for words in (("describe",), ("locate", "zones.csv")):
                with self.subTest(name=name):
                    result = self.bulkhit(*words, self.write(name, content), code=1)
                    contains(result.err, "which is not read", *parts)
        contains(self.locate(GRID, code=1).err, "ADCIRC")

    def test_the_way_to_convert_a_grid(self):
        for line_end in ("\n", "\r\n"):
            error = self.describe("fort.14", GRID.replace("\n", line_end), code=1).err
            self.tool("sh", "-c", error[error.index("awk") :].replace("FILE", "fort.14"))
            same(self.bulkhit("describe", "mesh.obj").column("area"), ["16", "8"])

    @needs_twin
    def test_formats_that_need_gdal(self):
        (self.folder / "a.gdb").mkdir()
        contains(self.without_gdal("describe", "a.gdb", code=1).err, "a folder", "no GDAL")
        for name, content, format_name in FOR_GDAL:
            for words in (("describe",), ("locate", "zones.csv")):
                result = self.without_gdal(*words, self.write(name, content), code=1)
                contains(result.err, format_name, "has no GDAL", "FILE")
                cures = {"a zip archive": "unzip", "Parquet": "duckdb"}
                contains(result.err, cures.get(format_name, "ogr2ogr new.geojson"))
                same("libgdal-arrow-parquet" in result.err, "Parquet" in format_name)

    @needs_gdal
    def test_a_missing_driver_and_the_way_round_it(self):
        name = self.convert("zones.csv", "zones.gpkg", "-oo", "KEEP_GEOM_COLUMNS=NO")
        error = self.bulkhit("describe", name, code=1, env={"GDAL_SKIP": "GPKG SQLite"}).err
        contains(error, "a GeoPackage", "no driver")
        self.tool(*error[error.index("ogr2ogr") :].replace("FILE", name).split())
        same(*(self.bulkhit("describe", file).out for file in ("new.geojson", "zones.csv")))

    @needs_gdal
    def test_a_missing_parquet_driver_is_not_blamed_on_the_file(self):
        name = self.write("a.parquet", b"PAR1\x15\4")
        error = self.bulkhit("describe", name, code=1, env={"GDAL_SKIP": "Parquet"}).err
        contains(error, "no driver", "libgdal-arrow-parquet", "duckdb")
        same(("damaged" in error, "ogr2ogr" in error), (False, False))
        if HAS_PARQUET:
            error = self.bulkhit("describe", name, code=1).err
            same(("damaged" in error, "conda-forge" in error), (True, False))

    def test_text_is_read_under_any_name(self):
        extensions = "shp gpkg ply stl msh 14 tab kml dxf nc xlsx zip tif gltf mesh"
        for extension in extensions.split():
            same(self.describe("zones." + extension, ZONES).shapes, [0, 1])
            same(self.describe("mesh." + extension, MESH).shapes, [0, 1])
        for first in ("ply", "solid", "PAR1", "OFF", "<id>", "CDF", "BZh", "glTF", "$", "MESH2D"):
            same(self.locate(f"{first},x,y\n7,3,1\n").shapes, [0])
        same(self.locate("id x y z\n1 3 1 0\n2 3 1 0\n3 3 1 0\n4 3 1 0\n").shapes, [0] * 4)
        named = collection(feature("Point", [3, 1], type="Topology", arcs=1))
        for name in ("Topology", "arcs"):
            same(self.locate(named.replace("{", f'{{"name": "{name}", ', 1)).shapes, [0])
