"""The formats that GDAL reads, as shapes and as queries."""

import gzip
import json
import re
import shlex
import socket
import sys
import threading
import unittest
import zipfile
from pathlib import Path

from gis import HAS_PARQUET, GisTest, needs_gdal, rectangle
from program import PROGRAM, collection, contains, feature, same

FORMATS = ["shp", "gpkg", "fgb", "gdb", "gml", "sqlite"] + ["parquet"] * HAS_PARQUET
OPTIONS = {"fgb": ["-lco", "SPATIAL_INDEX=NO"], "gdb": ["-f", "OpenFileGDB"]}

YARD = rectangle(0, 0, 4, 4) + rectangle(1, 1, 2, 2)
SHAPES = collection(
    feature("MultiPolygon", [YARD], name="yard", rent=0.1),
    feature("MultiPolygon", [rectangle(10, 0, 14, 1), rectangle(20, 0, 21, 1)], name="Süd", rent=2),
)
POINTS = collection(
    feature("Point", [3, 3], name="a", radius=0.5, amount=0.1),
    feature("Point", [1.5, 1.5], name="b", radius=1.0, amount=7.0),
    feature("Point", [20.5, 0.5], name="=c", radius=0.25, amount=1e-7),
)
CASTS = collection(feature("LineString", [[-1, 3], [9, 3]], name="shot"))
PROBES = "x,y\n3,3\n1.5,1.5\n20.5,0.5\n"


@needs_gdal
class FileTest(GisTest):
    def setUp(self):
        super().setUp()
        for name, text in (("shapes", SHAPES), ("points", POINTS), ("casts", CASTS)):
            self.write(name + ".geojson", text)

    def save(self, name, extension, *options):
        options = (*OPTIONS.get(extension, ()), *options)
        return self.convert(name + ".geojson", f"{name}.{extension}", *options)

    def zip(self, name, members):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in members.items():
                archive.writestr(member, content)
        return name

    def shapefile(self, name, folder=""):
        self.save(name, "shp")
        return {
            f"{folder}{name}.{end}": self.read(f"{name}.{end}") for end in ("shp", "shx", "dbf")
        }


class Formats(FileTest):
    def test_each_gives_the_answers_of_geojson(self):
        runs = [
            "locate shapes.{0} points.{0} --label name --label rent --sum amount",
            "collide shapes.{0} points.{0} --count --precision f32",
            "cast shapes.{0} casts.{0} --any",
            "overlap zones.csv shapes.{0} --sum rent",
        ]
        expected = [self.bulkhit(*run.format("geojson").split()).out for run in runs]
        same(expected[0], "shape,count,sum,name,rent\n0,1,0.1,yard,0.1\n1,1,1e-07,Süd,2\n")
        for extension in FORMATS:
            for name in ("shapes", "points", "casts"):
                self.save(name, extension)
            before = set(self.folder.iterdir())
            for run, out in zip(runs, expected, strict=True):
                with self.subTest(run=run.format(extension)):
                    result = self.bulkhit(*run.format(extension).split(), "-q")
                    same((result.out, result.err), (out, ""))
            same(set(self.folder.iterdir()), before)

    def test_keep(self):
        result = self.bulkhit("locate", "zones.csv", self.save("points", "gpkg"), "--keep")
        same(result.rows[0], ["point", "shape", "fid", "name", "radius", "amount", "x", "y"])
        same(result.rows[3], ["2", "1", "3", "'=c", "0.25", "1e-07", "20.5", "0.5"])
        kinds = feature("Point", [0.1, 3], x="taken", day="2024-01-31", big=2**60 + 1, flag=True)
        self.write("kinds.geojson", collection(kinds, feature(None, None)))
        words = ("locate", "zones.csv", self.save("kinds", "gpkg"), "--keep", "--precision", "f32")
        result = self.bulkhit(*words)
        same(result.rows[0][3:], ["x", "day", "big", "flag", "geometry_x", "geometry_y"])
        same(result.rows[1][3:], ["taken", "2024-01-31", str(2**60 + 1), "true", "0.1", "3"])
        same(result.rows[2], ["1", "-1", "2", "", "", "", "", "", ""])
        contains(result.err, "1 point with an empty", "(feature 1)")

    def test_kml_and_text_formats(self):
        for name in (self.save("shapes", "kml"), self.save("shapes", "mif")):
            same(self.locate(PROBES, "--label", "name", shapes=name).shapes, [0, -1, 1])

    def test_gml_gets_no_schema_written_beside_it(self):
        self.save("shapes", "gml")
        (self.folder / "shapes.xsd").unlink()
        same(self.locate(PROBES, shapes="shapes.gml").shapes, [0, -1, 1])
        same(list(self.folder.glob("*.gfs")), [])

    def test_topojson(self):
        shape = {"type": "Polygon", "arcs": [[0]], "properties": {"name": "yard"}}
        members = {
            "arcs": [*rectangle(0, 0, 4, 4), [[k, 0] for k in range(2000)]],
            "objects": {"lots": {"type": "GeometryCollection", "geometries": [shape]}},
        }
        early = json.dumps({"type": "Topology", **members}).encode()
        late = json.dumps({**members, "type": "Topology"})
        files = {"a.topojson": early, "b.json": late, "c.json.gz": gzip.compress(early)}
        for name, content in files.items():
            result = self.locate(PROBES, "--label", "name", shapes=self.write(name, content))
            same(result.column("name"), ["yard", "yard", ""])

    def test_zip_archives(self):
        members = self.shapefile("shapes", "data/2024/")
        members.update({"__MACOSX/data/2024/._shapes.shp": "junk", "README.txt": "hello"})
        for name in (self.zip("deep.zip", members), self.zip("flat", self.shapefile("shapes"))):
            result = self.locate(PROBES, "--label", "rent", shapes=name)
            same(result.column("rent"), ["0.1", "", "2"])
        base = self.folder / self.save("shapes", "gdb")
        tables = {f"in/shapes.gdb/{path.name}": path.read_bytes() for path in base.iterdir()}
        same(self.locate(PROBES, shapes=self.zip("base.zip", tables)).shapes, [0, -1, 1])
        self.zip("two.zip", {**members, **self.shapefile("shapes", "old/")})
        error = self.locate(PROBES, shapes="two.zip", code=1).err
        contains(error, "--layer", '"data/2024/shapes"', '"old/shapes"')
        same(self.locate(PROBES, "--layer", "old/shapes", shapes="two.zip").shapes, [0, -1, 1])
        contains(self.locate(PROBES, shapes=self.zip("t.zip", {"a.csv": ""}), code=1).err, "unzip")

    def test_layers_without_geometry(self):
        self.write("table.csv", "lat,lon,e,n\n3,3,9,9\n,,3,3\n0.5,20.5,a,9\n")
        for extension in ["xlsx", "gpkg"] + ["parquet"] * HAS_PARQUET:
            name = self.convert("table.csv", "table." + extension, "-oo", "AUTODETECT_TYPE=YES")
            same(self.bulkhit("locate", "zones.csv", name).shapes, [0, -1, 1])
            error = self.bulkhit("locate", "zones.csv", name, "--x", "e", "--y", "n", code=1).err
            contains(error, 'feature 2: e is "a"')
            contains(self.bulkhit("describe", name, code=1).err, "no geometry")

    def test_curves(self):
        self.write("flat.csv", 'k,WKT\n1,"CURVEPOLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"\n')
        self.write("round.csv", 'k,WKT\n1,"CURVEPOLYGON (CIRCULARSTRING (0 3, 6 3, 0 3))"\n')
        same(self.locate(PROBES, shapes=self.convert("flat.csv", "flat.gpkg")).shapes, [0, 0, -1])
        error = self.locate(PROBES, shapes=self.convert("round.csv", "round.gpkg"), code=1).err
        contains(error, "feature 0", "arcs")
        self.tool(*error[error.index("ogr2ogr") :].replace("FILE", "round.gpkg").split())
        same(self.locate(PROBES, shapes="new.gpkg").shapes, [0, 0, -1])


class CommonFiles(FileTest):
    def test_no_part_of_an_input_is_replaced(self):
        self.save("shapes", "shp")
        self.save("points", "shp")
        for words, part in (
            ("locate shapes.shp points.geojson", "shapes.dbf"),
            ("locate zones.csv points.shp", "points.prj"),
            ("overlap zones.csv shapes.shp", "shapes.shx"),
        ):
            before = self.read(part)
            contains(self.bulkhit(*words.split(), "-o", part, code=2).err, "would replace")
            same(self.read(part), before)

    def test_a_shapefile_without_its_dbf(self):
        members = self.shapefile("shapes")
        same(self.locate(PROBES, shapes="shapes.shp").err, "")
        del members["shapes.dbf"]
        (self.folder / "shapes.dbf").unlink()
        for name in ("shapes.shp", self.zip("a.zip", members)):
            error = self.locate(PROBES, "--label", "name", shapes=name, code=1).err
            contains(error, "shapes.dbf is missing")
            same(self.locate(PROBES, shapes=name).shapes, [0, -1, 1])
        self.save("points", "shp")
        (self.folder / "points.dbf").unlink()
        contains(self.bulkhit("locate", "zones.csv", "points.shp", "--keep").err, "points.dbf")

    def test_the_way_to_another_output_format(self):
        points = self.write("a.csv", "longitude,latitude,code\n3,1,02134\n")
        self.bulkhit("locate", "zones.csv", points, "--keep", "-o", "found.csv")
        manual = (Path(__file__).parents[2] / "docs/gis.md").read_text()
        self.tool(*shlex.split(re.search("^ogr2ogr .* found.csv$", manual, re.MULTILINE)[0]))
        layer = json.loads(self.read(self.convert("found.gpkg", "found.geojson")))
        point = layer["features"][0]
        same((point["geometry"]["coordinates"], point["properties"]["code"]), ([3, 1], "02134"))
        contains(layer["crs"]["properties"]["name"], "CRS84")

    def test_a_sheet_of_text(self):
        for extension in ("xlsx", "ods"):
            name = self.convert(self.write("t.csv", PROBES), "t." + extension)
            same(self.bulkhit("locate", "zones.csv", name).shapes, [0, -1, 1])
            contains(self.bulkhit("describe", name, code=1).err, "save it as CSV")

    def test_latin_1_without_a_cpg(self):
        name = self.save("shapes", "shp", "-lco", "ENCODING=ISO-8859-1")
        (self.folder / "shapes.cpg").unlink()
        result = self.bulkhit("describe", name, "--label", "name")
        same(result.column("name"), ["yard", "Süd"])
        contains(result.err, "Latin-1")

    def test_a_newer_geopackage_with_floats(self):
        name = self.save("shapes", "gpkg")
        self.tool("ogrinfo", name, "-sql", "ALTER TABLE shapes ADD COLUMN share FLOAT DEFAULT 0.1")
        content = self.read(name)  # SQLite keeps the user's version at byte 60.
        self.write(name, content[:60] + (10900).to_bytes(4, "big") + content[64:])
        result = self.bulkhit("describe", name, "--label", "share", "-q")
        same((result.column("share"), result.err), (["0.1", "0.1"], ""))

    def test_gzip_that_gdal_does_not_read(self):
        name = self.write("a.shp.gz", gzip.compress(self.read(self.save("shapes", "shp"))))
        contains(self.bulkhit("describe", name, code=1).err, "gunzip")


class Layers(FileTest):
    def test_only_one_has_fitting_features(self):
        name = self.convert("points.geojson", "points.gpx", "-select", "name")
        same(self.bulkhit("locate", "zones.csv", name).shapes, [0, -1, 1])
        name = self.convert("points.geojson", "any.gpkg", "-nlt", "GEOMETRY")
        self.convert("shapes.geojson", name, "-update", "-nlt", "GEOMETRY")
        same(self.bulkhit("locate", name, name).shapes, [0, -1, 1])

    def test_the_choice(self):
        name = self.convert("shapes.geojson", "all.gpkg", "-nln", "lots")
        self.convert("points.geojson", name, "-update", "-nln", "wells")
        same(self.bulkhit("locate", name, name).shapes, [0, -1, 1])
        self.convert("shapes.geojson", name, "-update", "-nln", "yard", "-where", "rent < 1")
        self.convert("points.geojson", name, "-update", "-nln", "taps", "-where", "amount > 1")
        for words, message in {
            "all.gpkg all.gpkg": '--layer among "lots", "yard"',
            "all.gpkg all.gpkg --layer yard": '--query-layer among "wells", "taps"',
            "all.gpkg all.gpkg --layer nope": 'no layer "nope"; there are "lots", ',
            "all.gpkg all.gpkg --layer wells": "only points or lines",
        }.items():
            contains(self.bulkhit("locate", *words.split(), code=1).err, message)
        for words, shapes in {
            "all.gpkg all.gpkg --layer yard --query-layer wells": [0, -1, -1],
            "zones.csv all.gpkg --layer taps": [-1],
            "all.gpkg points.geojson --layer lots": [0, -1, 1],
        }.items():
            same(self.bulkhit("locate", *words.split()).shapes, shapes)
        same(self.bulkhit("overlap", "zones.csv", name, "--query-layer", "yard").shapes, [0])
        for option in ("--layer", "--query-layer"):
            contains(self.locate(PROBES, option, "lots", code=2).err, "has no layers")


class Damage(FileTest):
    def test_a_cut_file_never_passes_for_a_whole_one(self):
        points = [feature("Point", [k % 4, 3], name=f"p{k:04}") for k in range(600)]
        self.write("many.geojson", collection(*points))
        self.zip("many.zip", self.shapefile("many"))
        cases = [("many.shp", "many." + end) for end in ("shp", "shx", "dbf")]
        others = [self.save("many", end) for end in [*FORMATS, "kml"] if end not in ("shp", "gdb")]
        for name, part in cases + [(name, name) for name in [*others, "many.zip"]]:
            whole = self.read(part)
            same(len(self.bulkhit("locate", "zones.csv", name).shapes), 600)
            sizes = [len(whole) // 2, len(whole) - 30]
            if name == "many.fgb":  # Each feature starts with its size, and all have the same.
                step = whole.rindex(b"p0599") - whole.rindex(b"p0598")
                sizes.append(len(whole) - step)
            for size in sizes:
                with self.subTest(part=part, size=size):
                    self.write(part, whole[:size])
                    self.bulkhit("locate", "zones.csv", name, "--keep", "-o", "out.csv", code=1)
            self.write(part, whole)

    def test_a_library_that_is_gone(self):
        program = Path(PROGRAM).read_bytes().replace(b"/libgdal.", b"/libgone.")
        copy = self.folder / self.write("bulkhit", program)
        copy.chmod(0o700)
        same(self.bulkhit("describe", "zones.csv", executable=copy).shapes, [0, 1])
        result = self.bulkhit("describe", self.save("shapes", "shp"), executable=copy, code=1)
        contains(result.err, "a shapefile", "GDAL is not installed", "libgone")

    def test_a_pipe(self):
        error = self.locate(self.read(self.save("points", "fgb")), code=1).err
        contains(error, "FlatGeobuf", "not a pipe")


class Network(FileTest):
    def setUp(self):
        super().setUp()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.greetings = []
        self.thread = threading.Thread(target=self.listen, daemon=True)
        self.thread.start()
        self.addCleanup(self.listener.close)

    def listen(self):
        while b"done" not in self.greetings:
            with self.listener.accept()[0] as caller:
                self.greetings.append(caller.recv(4))

    def tearDown(self):
        with socket.create_connection(("127.0.0.1", self.port)) as own:
            own.sendall(b"done")
            self.thread.join()
        same(self.greetings, [b"done"])

    def bulkhit(self, *words, **options):
        env = {"no_proxy": "*", "PROJ_NETWORK": "ON", "PROJ_NETWORK_ENDPOINT": self.url}
        return super().bulkhit(*words, env=env, **options)

    def virtual(self, source):
        layer = f'<OGRVRTLayer name="shapes"><SrcDataSource>{source}</SrcDataSource></OGRVRTLayer>'
        return self.write("layer.vrt", f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")

    def test_names_and_virtual_layers(self):
        for name in (
            f"{self.url}/a.geojson",
            f"/vsicurl/{self.url}/a.shp",
            f"/vsicurl_streaming/{self.url}/a.fgb",
            f"/vsizip//vsicurl/{self.url}/a.zip",
            f"WFS:{self.url}/wfs",
            f'NETCDF:"{self.url}/a.nc"',
            f"PG:host=127.0.0.1 port={self.port} dbname=a",
        ):
            contains(self.bulkhit("describe", name, code=1).err, "cannot open")
            self.bulkhit("describe", self.virtual(name), code=1)
            self.bulkhit("rasterize", "zones.csv", "--like", name, "-o", "a.tif", code=1)

    @unittest.skipUnless(sys.platform == "linux", "virtual layers are read only on Linux")
    def test_local_files_still_open(self):
        same(
            self.locate(PROBES, shapes=self.virtual(self.save("shapes", "shp"))).shapes, [0, -1, 1]
        )
        name = f"PG:host=127.0.0.1 port={self.port} dbname=a.fgb"
        self.write(name, self.read(self.save("shapes", "fgb")))
        same(self.locate(PROBES, shapes=name).shapes, [0, -1, 1])

    def test_services_and_schemas(self):
        service = f"<OGRWFSDataSource><URL>{self.url}/wfs</URL></OGRWFSDataSource>"
        for text in (service, '<?xml version="1.0"?>' + service):
            self.bulkhit("describe", self.write("service.xml", text), code=1)
        gml = self.read(self.save("shapes", "gml")).decode()
        schema = f"{self.url}/?SERVICE=WFS&amp;REQUEST=DescribeFeatureType&amp;TYPENAME=shapes"
        contains(gml, "shapes.xsd")
        name = self.write("remote.gml", gml.replace("shapes.xsd", schema))
        same(self.locate(PROBES, shapes=name).shapes, [0, -1, 1])

    def test_systems_and_their_grids(self):
        self.bulkhit("describe", "shapes.geojson", "--crs", f"{self.url}/crs", code=1)
        london = self.write("l.geojson", collection(feature("Polygon", rectangle(-1, 51, 0, 52))))
        self.bulkhit("describe", london, "--crs", "EPSG:27700")
