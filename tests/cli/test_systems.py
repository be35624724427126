"""Coordinate systems, and the warnings for units that disagree."""

import random
import struct

from gis import HAS_GDAL, GisTest, needs_gdal, needs_twin, rectangle, stating
from program import collection, contains, feature, same

# One square kilometre near Paris, in UTM zone 31, and a point in it and one 10 m east of it.
UTM = "EPSG:32631"
FIELD = feature("Polygon", rectangle(450000, 5410000, 451000, 5411000))
SPOTS = [(450500, 5410500), (451010, 5410500)]
TOWN = collection(feature("Polygon", rectangle(2, 48, 3, 49)))


def table(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0]


class SystemTest(GisTest):
    def setUp(self):
        super().setUp()
        self.write("field.geojson", stating(UTM, FIELD))
        self.write("town.geojson", TOWN)
        self.write("spots.geojson", stating(UTM, *(feature("Point", spot) for spot in SPOTS)))

    def degrees(self, points):
        words = ("gdaltransform", "-s_srs", UTM, "-t_srs", "OGC:CRS84", "-output_xy")
        out = self.tool(*words, stdin="".join(f"{x} {y}\n" for x, y in points))
        return [line.split() for line in out.splitlines()]


@needs_gdal
class Transformation(SystemTest):
    def test_queries_are_brought_to_the_shapes(self):
        self.write("spots.csv", table("lon,lat", self.degrees(SPOTS)))
        self.convert("spots.geojson", "wgs.gpkg", "-t_srs", "EPSG:4326")
        self.convert("spots.geojson", "northing_first.shp", "-t_srs", "EPSG:3035")
        for shapes in ("field.geojson", self.convert("field.geojson", "field.shp")):
            for points in ("spots.csv", "wgs.gpkg", "northing_first.shp"):
                result = self.bulkhit("nearest", shapes, points)
                same([round(d, 2) for d in result.column("distance", float)], [-500, 10])
                contains(result.err, f"{points}: transforming from", "to WGS 84 / UTM zone 31N")
                same("by its looks" in result.err, points == "spots.csv")
        result = self.bulkhit("locate", "field.shp", "spots.geojson")
        same((result.shapes, "transforming" in result.err), ([0, -1], False))
        same(self.bulkhit("locate", "town.geojson", "spots.geojson").shapes, [0, 0])

    def test_a_guess_shifts_no_datum(self):
        """In Greenwich, the British datum lies 0.0016 degrees from WGS 84."""
        park = feature("Polygon", rectangle(0, 51.4, 0.001, 51.5))
        self.write("british.geojson", stating("EPSG:4277", park))
        self.write("bare.geojson", collection(park))
        self.write("bare.csv", "lon,lat\n0.0005,51.45\n")
        self.write("stated.geojson", stating("EPSG:4277", feature("Point", [0.0005, 51.45])))
        for files in (("british.geojson", "bare.csv"), ("bare.geojson", "stated.geojson")):
            result = self.bulkhit("locate", *files)
            same(result.shapes, [0])
            contains(result.err, "OSGB", "taking both for the same")
            same(self.bulkhit("locate", *files, "--assume-crs", "EPSG:4326").shapes, [-1])

    def test_casts_and_overlaps(self):
        start, end = self.degrees([(449000, 5410500), (453000, 5410500)])
        result = self.cast(table("lon1,lat1,lon2,lat2", [start + end]), shapes="field.geojson")
        same(round(result.column("fraction", float)[0], 6), 0.25)
        for precision in ("f64", "f32"):
            for files in (("field.geojson", "town.geojson"), ("town.geojson", "field.geojson")):
                same(self.bulkhit("overlap", *files, "--precision", precision).shapes, [0])

    def test_a_file_that_is_read_twice_warns_once(self):
        road = feature("LineString", [[2, 48], [3, 49]])
        self.write("map.geojson", collection(road, feature("Polygon", rectangle(2, 48, 3, 49))))
        words = ("overlap", "field.geojson", "map.geojson", "-q", "--precision")
        once, twice = (self.bulkhit(*words, precision).err for precision in ("f64", "f32"))
        contains(once, "warning")
        same(twice, once)

    def test_crs_measures_in_metres(self):
        shapes = self.convert("field.geojson", "field.gpkg", "-t_srs", "EPSG:4326")
        circles = table("lon,lat,radius (m)", [[*self.degrees(SPOTS)[1], r] for r in (9, 11)])
        result = self.collide(circles, "--crs", UTM, shapes=shapes)
        same((result.column("circle"), result.err), (["1"], ""))
        area = self.bulkhit("describe", shapes, "--crs", UTM).column("area", float)
        same(round(area[0]), 1000000)

    def test_a_projected_radius_among_degrees(self):
        self.write("well.geojson", stating(UTM, feature("Point", SPOTS[0], radius=2)))
        words = ("collide", "town.geojson", "well.geojson", "-q")
        contains(self.bulkhit(*words).err, "taken in degrees", "--crs")
        same(self.bulkhit(*words, "--crs", UTM).err, "")

    def test_a_file_that_says_nothing(self):
        points = table("x,y", SPOTS)
        same(self.locate(points, shapes="field.geojson").shapes, [0, -1])
        error = self.locate(points, "--crs", UTM, shapes="town.geojson", code=1).err
        contains(error, "standard input", "--assume-crs")
        contains(self.locate(points, "--crs", UTM, code=1).err, "mesh.obj", "--assume-crs")
        same(self.locate(points, "--assume-crs", UTM, shapes="town.geojson").shapes, [0, 0])
        self.write("field.obj", "v 450000 5410000\nv 451000 5410000\nv 450500 5411000\nf 1 2 3\n")
        points = table("lon,lat", self.degrees(SPOTS))
        same(self.locate(points, "--assume-crs", UTM, shapes="field.obj").shapes, [0, -1])
        undefined = self.convert("zones.csv", "zones.gpkg")
        same(self.bulkhit("describe", undefined, "--crs", UTM, code=1).out, "")
        contains(
            self.locate(points, "--crs", "EPSG:1", shapes="town.geojson", code=1).err, "EPSG:1"
        )

    def test_numbers_beyond_the_range_are_not_degrees(self):
        result = self.locate(table("lon,lat", SPOTS), shapes="field.geojson")
        same((result.shapes, result.err), ([0, -1], ""))
        self.write("bare.geojson", collection(FIELD))
        same(self.bulkhit("locate", "bare.geojson", "spots.geojson").shapes, [0, -1])

    def test_what_cannot_be_transformed(self):
        inside = self.degrees(SPOTS)[0]
        rows = [["", ""], inside, [2, 999], inside, inside, [2, -999]]
        result = self.locate(table("lon,lat", rows), shapes="field.geojson")
        same(result.shapes, [-1, 0, -1, 0, 0, -1])
        contains(result.err, "2 points that cannot be transformed", "the first is point 2")
        self.write("pole.geojson", stating("EPSG:4326", feature("Polygon", rectangle(2, 0, 3, 95))))
        contains(self.bulkhit("describe", "pole.geojson", "--crs", UTM, code=1).err, "(3, 95)")

    def test_f32_rounds_after_transforming(self):
        """In float, a longitude near 177 has steps of 1.7 m, and an easting of 3 cm."""
        self.write(
            "far.geojson", stating("EPSG:32660", feature("Polygon", rectangle(0, 0, 1e6, 9)))
        )
        points = table("lon,lat", [[177.0000031 + k * 1.7e-6, 0.001] for k in range(9)])
        exact, rounded = (
            self.nearest(points, "--precision", p, shapes="far.geojson").column("nearest_x", float)
            for p in ("f64", "f32")
        )
        same([abs(a - b) < 0.1 for a, b in zip(exact, rounded, strict=True)], [True] * 9)
        self.write("lot.geojson", collection(feature("Polygon", rectangle(177.0000071, 0, 178, 1))))
        exact, rounded = (
            self.bulkhit("describe", "lot.geojson", "--crs", "EPSG:32660", "--precision", p)
            for p in ("f64", "f32")
        )
        same(single(rounded.column("min_x", float)[0]), single(exact.column("min_x", float)[0]))

    def test_threads_agree(self):
        draw = random.Random(1).uniform
        rows = [[draw(2.31, 2.34), draw(48.83, 48.86) if k % 999 else 95] for k in range(1, 90000)]
        self.write("many.csv", table("lon,lat", rows))
        one, four = (
            self.bulkhit("locate", "field.geojson", "many.csv", "-q", "--threads", n)
            for n in (1, 4)
        )
        same((four.out, four.err), (one.out, one.err))
        contains(one.err, "90 points", "point 998")
        same(set(one.shapes), {0, -1})

    def test_swapped_before_the_transformation(self):
        points = table("lat,lon", self.degrees(SPOTS))
        contains(self.locate(points, shapes="field.geojson").err, "swapped")

    def test_gdal_is_loaded_only_on_need(self):
        self.write("wgs.geojson", stating("EPSG:4326", feature("Point", [2.5, 48.5])))
        self.write(
            "crs84.geojson", stating("OGC:CRS84", feature("Polygon", rectangle(2, 4, 3, 49)))
        )
        for shapes, points, is_loaded in (
            ("field", "spots", False),
            ("crs84", "wgs", False),
            ("town", "wgs", False),
            ("field", "wgs", True),
        ):
            words = ("locate", shapes + ".geojson", points + ".geojson")
            trace = self.bulkhit(*words, env={"LD_DEBUG": "files", "DYLD_PRINT_LIBRARIES": "1"})
            same("libgdal" in trace.err, is_loaded)


@needs_gdal
class FarShapes(SystemTest):
    def world(self, *outlines):
        return self.write("world.geojson", collection(*(feature("Polygon", o) for o in outlines)))

    def test_they_are_left_out(self):
        coast = [[x, -70] for x in range(-180, 181, 5)]
        antarctica = [[*coast, [180, -90], [-180, -90], coast[0]]]
        for crs, far, (x, y) in (
            ("EPSG:5070", antarctica, (-100, 40)),
            ("EPSG:3413", antarctica, (-40, 70)),
            ("EPSG:3035", rectangle(-175, -55, -165, -49), (10, 50)),  # round the antipode
            (UTM, rectangle(-87, 0, -80, 2), (2, 48)),
            (UTM, rectangle(-178, -1, -176, 1), (2, 48)),  # torn along the equator
        ):
            shapes = self.world(far, rectangle(x - 1, y - 1, x + 1, y + 1), far)
            points = table("lon,lat", [(x, y), (x, y + 3)])
            result = self.locate(points, "--crs", crs, shapes=shapes)
            same(result.shapes, [1, -1])
            contains(result.err, "2 shapes outside", "never hit", "the first is feature 0")
        for crs in ("EPSG:3031", "EPSG:3857"):
            result = self.locate("lon,lat\n9,-80\n", "--crs", crs, shapes=self.world(antarctica))
            same((result.shapes, result.err), ([0], ""))

    def test_one_that_reaches_the_area_must_be_clipped(self):
        shapes = self.world([[[-87, 0], [5, 40], [5, 50], [-5, 50], [-87, 0]]])
        error = self.locate("lon,lat\n3,48\n", "--crs", UTM, shapes=shapes, code=1).err
        contains(error, "shape 0", "-clipsrc 0 0 6 84")
        self.tool(*error[error.index("ogr2ogr") :].replace("FILE", shapes).split())
        same(self.locate("lon,lat\n3,48\n", "--crs", UTM, shapes="clipped.gpkg").shapes, [0])

    def test_a_system_that_mirrors_the_plane(self):
        shapes = self.world(rectangle(5, 40, 25, 55))
        same(self.locate("lon,lat\n15,50\n", "--crs", "EPSG:5513", shapes=shapes).shapes, [0])


class Statements(SystemTest):
    @needs_gdal
    def test_unknown_systems_count_as_none(self):
        self.write("odd.geojson", stating("EPSG:1", feature("Polygon", rectangle(2, 48, 3, 49))))
        for shapes, points, name in (
            ("odd.geojson", "lon,lat\n2.5,48.5\n", "odd.geojson"),
            ("town.geojson", "geom\nSRID=1;POINT(2.5 48.5)\n", "standard input"),
        ):
            result = self.locate(points, shapes=shapes)
            same(result.shapes, [0])
            contains(result.err, f"warning: {name}", "counts as none")
        self.bulkhit("rasterize", "odd.geojson", "--resolution", 1, "-o", "a.tif")

    @needs_gdal
    def test_esri_codes(self):
        self.write("arc.geojson", stating("EPSG:102100", FIELD))
        same(self.locate("lon,lat\n4.047,43.644\n", shapes="arc.geojson").shapes, [0])

    @needs_twin
    def test_wgs_84_over_other_numbers(self):
        self.write("stale.geojson", stating("OGC:CRS84", FIELD))
        self.write("wells.geojson", stating("OGC:CRS84", feature("Point", SPOTS[0])))
        for run in (self.bulkhit, self.without_gdal):
            for files in (("stale.geojson", "spots.geojson"), ("field.geojson", "wells.geojson")):
                result = run("locate", *files)
                same(result.shapes[0], 0)
                contains(result.err, "cannot be degrees")

    def test_crs_none(self):
        self.write("merc.geojson", stating("EPSG:3857", FIELD))
        for words in (
            "locate merc.geojson spots.geojson",
            "overlap merc.geojson field.geojson",
            "collide town.geojson - --radius 500",
        ):
            result = self.bulkhit(*words.split(), "--crs", "none", "-q", stdin="lon,lat\n2,48\n")
            same((result.shapes[0], result.err), (0, ""))
        self.bulkhit("describe", "town.geojson", "--crs", "none", "--assume-crs", UTM, code=2)


@needs_twin
class WithoutGdal(SystemTest):
    def test_systems_that_differ(self):
        self.write("lonlat.csv", "lon,lat\n2.5,48.5\n")
        for words in (
            "locate town.geojson spots.geojson",
            "locate field.geojson lonlat.csv",
            "overlap field.geojson town.geojson",
            f"describe town.geojson --crs {UTM}",
        ):
            result = self.without_gdal(*words.split(), code=1)
            contains(result.err, UTM, "EPSG:4326", "has no GDAL")
            same(result.out, "")

    def test_systems_that_agree(self):
        same(self.without_gdal("locate", "field.geojson", "spots.geojson").shapes, [0, -1])
        self.write("nad.geojson", stating("EPSG:4269", feature("Polygon", rectangle(2, 48, 3, 49))))
        words = ("locate", "nad.geojson", "-", "--assume-crs", "EPSG:4269")
        same(self.without_gdal(*words, stdin="lon,lat\n2.5,48.5\n").shapes, [0])
        guessed = self.without_gdal(*words[:3], stdin="lon,lat\n2.5,48.5\n")
        same(guessed.shapes, [0])
        contains(guessed.err, "warning", "EPSG:4269", "taking both for the same")

    def test_rasterize(self):
        words = ("rasterize", "zones.csv", "--resolution", 1, "-o", "a.tif")
        contains(self.without_gdal(*words, code=2).err, "needs GDAL")


class Units(SystemTest):
    def test_lengths_in_degrees(self):
        point = collection(feature("Point", [2.5, 48.5]))
        for command, queries, *options in (
            ("collide", "lon,lat,radius (m)\n2.5,48.5,1\n"),
            ("collide", "lon,lat,radius\n2.5,48.5,50\n"),
            ("collide", "x,y\n2.5,48.5\n", "--radius", 500),
            ("collide", point, "--radius", 500),
            ("nearest", "lon,lat\n2.5,48.5\n", "--max-distance", 500),
            ("locate", "lon,lat\n2.5,48.5\n", "--snap", 100),
        ):
            error = self.bulkhit(command, "town.geojson", "-", "-q", *options, stdin=queries).err
            contains(error, "warning", "degrees", "--crs")

    @needs_gdal
    def test_a_radius_in_another_unit(self):
        for unit in ("m", "km", "ft"):
            circles = table(f"lon,lat,radius ({unit})", [[*self.degrees(SPOTS)[0], 1]])
            error = self.bulkhit("collide", "field.geojson", "-", stdin=circles).err
            contains(error, "whose unit is the metre")
            same("another unit" in error, unit != "m")

    def test_the_longest_distance_in_degrees(self):
        self.write("world.geojson", collection(feature("Polygon", rectangle(-180, -80, 180, 80))))
        for radius in (5, 6):
            error = self.collide("lon,lat\n2,48\n", "--radius", radius, shapes="world.geojson").err
            same("--crs none" in error, radius > 5)

    def test_longitudes_are_not_wrapped(self):
        for west, x in ((-110, 260), (250, -100)):
            self.write(
                "us.geojson", collection(feature("Polygon", rectangle(west, 0, west + 20, 9)))
            )
            contains(self.locate(f"lon,lat\n{x},4\n", shapes="us.geojson").err, "not wrapped")

    def test_the_nearest_shape_may_be_across_the_date_line(self):
        isles = (feature("Polygon", rectangle(x, 0, x + 1, 1)) for x in (-175, 178))
        self.write("isles.geojson", collection(*isles))
        for points, warns, *options in (
            ("lon,lat\n-179.5,0.5\n", True),
            ("lon,lat\n-179.5,0.5\n", True, "--max-distance", 2),
            ("lon,lat\n-179.5,0.5\n", False, "--max-distance", 1),
            ("lon,lat\n-179.5,0.5\n", False, "--crs", "none"),
            ("lon,lat\n-176,0.5\n179.9,0.5\n178.5,0.5\n-179.5,\n", False),
            ("x,y\n-179.5,0.5\n", False),
        ):
            result = self.nearest(points, *options, shapes="isles.geojson")
            same((points, options, "date line" in result.err), (points, options, warns))
        points = "lon,lat\n" + "-176,0.5\n" * 200_000 + "-179.5,0.5\n" * 200_000
        contains(self.nearest(points, shapes="isles.geojson").err, "point 200000,")
        if HAS_GDAL:
            options = ("--crs", "EPSG:3832")
            result = self.nearest("lon,lat\n-179.5,0.5\n", *options, shapes="isles.geojson")
            same((result.shapes, result.err), ([1], ""))

    def test_queries_far_from_all_shapes(self):
        self.write("bare.csv", 'wkt\n"POLYGON ((0 5000, 7e5 5000, 7e5 1e6))"\n')
        for shapes, points, hint in (
            ("town.geojson", table("x,y", SPOTS), "--assume-crs"),
            ("town.geojson", "lon,lat\n48.5,2.5\n,\n", "swapped"),
            ("bare.csv", "lon,lat\n-1,52\n", "--assume-crs"),
            ("bare.csv", "X,Y\n-1,52\n", "--assume-crs"),
            ("bare.csv", "wkt\nPOINT (-1 52)\n", "--assume-crs"),
        ):
            contains(self.locate(points, shapes=shapes).err, "no point falls near any shape", hint)
        self.write("bare.geojson", collection(FIELD))
        contains(self.bulkhit("overlap", "zones.csv", "bare.geojson").err, "no other falls near")

    def test_ordinary_data_gets_no_warning(self):
        for command, shapes, queries, *options in (
            ("collide", "town.geojson", "lon,lat,radius\n2.5,48.5,2\n"),
            ("collide", "town.geojson", "x,y,radius (m)\n2.5,48.5,15\n"),
            ("collide", "zones.csv", "x,y,radius (m)\n1,1,500\n"),
            ("collide", "zones.csv", "x,y,r\n1000,1,990\n"),
            ("collide", "field.geojson", "lon,lat,radius (m)\n450500,5410500,500\n"),
            ("nearest", "town.geojson", "x,y\n2,40\n", "--max-distance", 1000),
            ("nearest", "zones.csv", "x,y\n9000,9000\n"),
            ("cast", "zones.csv", "x1,y1,x2,y2\n-9000,1,9000,1\n"),
            ("locate", "zones.csv", "x,y\n1,9\n"),
            ("locate", "zones.csv", "x,y\n" + "9000,9000\n" * 70000 + "3,3\n"),
        ):
            same(self.bulkhit(command, shapes, "-", "-q", *options, stdin=queries).err, "")
