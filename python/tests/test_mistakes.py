"""A newcomer's mistakes with tables, files and geometries get a warning, or name their cure."""

import io
import pickle
from functools import partial
from pathlib import Path

import dask.dataframe as dd
import geopandas
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import shapely
from shapely import Point

import bulkhit
import bulkhit.dask
from bulkhit import Mesh, Polygons
from samples import SQUARE, TRIANGLE, assert_same

pytestmark = pytest.mark.filterwarnings("error")

OUTLINES = geopandas.GeoSeries([shapely.box(0, 0, 4, 2)], crs=4326)
ZONES = Polygons.from_shapely(OUTLINES)
MESH = Mesh([TRIANGLE])
XY = np.array([(3.0, 0.5), (1.0, 3.0), (0.5, 0.5)])
STOPS = geopandas.GeoSeries(shapely.points(XY), crs=4326)

# Each of these takes (x, y), or whole points.
ON_ZONES = {
    **{name: getattr(ZONES, name) for name in ("locate", "locate_all", "count", "nearest")},
    **{
        name: partial(getattr(ZONES, name), radius=1)
        for name in ("collide", "collide_any", "collide_deepest")
    },
    **{
        name: partial(getattr(bulkhit, name), ZONES[0], radius=1)
        for name in ("circle_hits", "circle_contacts", "circle_collisions")
    },
    "count of circles": partial(ZONES.count, radius=[[1], [2]]),
    "point_in_polygon": partial(bulkhit.point_in_polygon, ZONES),
    "reach_from": partial(bulkhit.reach_from, ZONES),
}
POINT_CALLS = ON_ZONES | {
    "weights": MESH.weights,
    "interpolate": partial(MESH.interpolate, [0, 4, 0]),
    "point_in_triangle": partial(bulkhit.point_in_triangle, TRIANGLE),
    "barycentric": partial(bulkhit.barycentric, TRIANGLE),
    "project": partial(bulkhit.project, TRIANGLE),
    "a scene": bulkhit.Scene(SQUARE, (1, 0, 0, 0)).locate,
}
# Each of these takes only whole points.
CASTS = {
    **{
        name: partial(getattr(ZONES, name), end=(9, 1), radius=0.25)
        for name in ("cast", "cast_any", "cast_all", "slide")
    },
    **{
        name: partial(getattr(bulkhit, name), ZONES, (9, 1))
        for name in ("cast_hits", "cast_impacts", "cast_collisions")
    },
}


def each(calls):
    return pytest.mark.parametrize("call", calls.values(), ids=calls)


def warned_once(message, call, *arguments):
    with pytest.warns(UserWarning, match=message) as caught:
        result = call(*arguments)
    assert [warning.filename for warning in caught] == [__file__]
    return result


@each(POINT_CALLS | {"make_poses": partial(bulkhit.make_poses, 0)})
@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_swapped_series_are_taken_by_position_with_a_warning(call, frame):
    table = frame({"latitude": XY[:, 0], "longitude": XY[:, 1]})
    found = warned_once("x comes first", call, table["latitude"], table["longitude"])
    assert_same(found, call(*XY.T))


@pytest.mark.parametrize("names", [("y", "x"), ("stopLat", "stopLng"), ("lat_x", "lon_x")])
def test_names_of_series_that_are_swapped(names):
    warned_once(names[0], ZONES.locate, *(pd.Series([1.0], name=name) for name in names))


@pytest.mark.parametrize(
    "names", [("lon", "lat"), ("lon_y", "lat_y"), ("y", "z"), ("a_y", "b_y"), (0, 1), ("y", None)]
)
def test_names_of_series_that_are_not_swapped(names):
    assert ZONES.locate(*(pd.Series([1.0], name=name) for name in names)).tolist() == [0]


def test_the_warning_of_a_table_points_at_the_caller():
    table = pd.DataFrame(XY, columns=["stopLat", "stopLon"])
    warned_once("x comes first", ZONES.locate, table)
    warned_once("x comes first", Polygons, [table])


@pytest.mark.parametrize("call", [bulkhit.dask.locate, bulkhit.dask.count, bulkhit.dask.nearest])
def test_dask_warns_of_swapped_series_once_and_not_in_each_partition(call):
    frame = dd.from_pandas(pd.DataFrame(XY, columns=["lat", "lon"]), npartitions=2)
    warned_once("x comes first", call, ZONES, frame.lat, frame.lon).compute(scheduler="sync")


@each(ON_ZONES | CASTS)
def test_points_in_another_crs_are_taken_as_they_are_with_a_warning(call):
    other = STOPS.set_crs(3857, allow_override=True)
    assert_same(warned_once("Pseudo-Mercator', but .* 'WGS 84'.* to_crs", call, other), call(XY))


@pytest.mark.parametrize("crs", [4326, "OGC:CRS84", 4979, "EPSG:4326+5773", None])
def test_the_same_crs_or_an_unknown_one_gets_no_warning(crs):
    assert ZONES.locate(STOPS.set_crs(crs, allow_override=True)).tolist() == [0, -1, 0]
    assert Polygons.from_shapely([*OUTLINES]).locate(STOPS).tolist() == [0, -1, 0]


@pytest.mark.parametrize("dialect", ["WKT1_GDAL", "WKT1_ESRI"])
def test_a_crs_in_another_dialect_gets_no_warning(dialect):
    outlines = OUTLINES.set_crs(3035, allow_override=True)
    stops = STOPS.set_crs(outlines.crs.to_wkt(dialect), allow_override=True)
    assert Polygons.from_shapely(outlines).locate(stops).tolist() == [0, -1, 0]


def test_systems_without_names_are_told_apart():
    zones = Polygons.from_shapely(OUTLINES.set_crs("+proj=laea +lon_0=1", allow_override=True))
    stops = STOPS.set_crs("+proj=laea +lon_0=2", allow_override=True)
    warned_once("lon_0=2.*lon_0=1", zones.locate, stops)


def test_shapes_in_another_crs():
    others = Polygons.from_shapely(OUTLINES.to_crs(3857))
    for name in "overlap_hits", "overlap_contacts", "overlap_collisions":
        warned_once("CRS of others", getattr(bulkhit, name), ZONES, others[0])
    warned_once("CRS of others", ZONES.overlap, others)
    ZONES.overlap(others, other_pose=(1, 0, 0, 0))
    bulkhit.point_in_polygon(others, STOPS, pose=(1, 0, 0, 0))


def test_the_crs_stays_out_of_a_pickle():
    assert pickle.dumps(ZONES) == pickle.dumps(Polygons.from_shapely([*OUTLINES]))


@each(POINT_CALLS | CASTS)
def test_shapely_points_are_points(call):
    for hold in list, tuple, np.array, pd.Series:
        assert_same(call(hold([*STOPS])), call(XY))
    assert_same(call(STOPS[0]), call(XY[0]))


def test_shapely_points_keep_their_shape_and_their_gaps():
    inside = Point(1, 1, 7)
    assert ZONES.locate([[None, inside], [Point(), pd.NA]]).tolist() == [[-1, 0], [-1, -1]]
    assert ZONES.locate(np.ma.array([inside, inside], mask=[True, False])).tolist() == [-1, 0]
    assert ZONES.locate([[None], [inside]]).tolist() == [[-1], [0]]
    series = pd.Series([None, inside])
    for column in series.array, series.astype("category"), pl.Series([*series], dtype=pl.Object):
        assert ZONES.locate(column).tolist() == [-1, 0]


@pytest.mark.parametrize("hold", [list, np.array, pd.Series])
def test_points_that_are_all_null_keep_their_rows(hold):
    for count in 1, 3:
        assert ZONES.locate(hold([None] * count)).tolist() == [-1] * count
    assert ZONES.locate(hold([None, None])).shape == ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ZONES.locate(OUTLINES[0]), "x: row 0 is a Polygon, not a point"),
        (lambda: ZONES.cast((0, 0), [Point(1, 1), (1, 1)]), "end: row 1 is a tuple"),
        (lambda: ZONES.nearest(Point(1, 1), 5), "there is no y"),
        (lambda: ZONES.count(shapely.points(XY), 5), "there is no y"),
        (lambda: Mesh(shapely.points(XY), [[0, 1, 2]]), "shapely.get_coordinates"),
        (lambda: bulkhit.describe(np.array([None, *OUTLINES])), "from_shapely"),
        (lambda: Polygons.from_shapely([None, SQUARE]), "geometry 1 is a list"),
    ],
)
def test_geometries_in_the_wrong_place(call, message):
    with pytest.raises(TypeError, match=message):
        call()


TAKE_SHAPES = {
    "Polygons": Polygons,
    "from_shapely": Polygons.from_shapely,
    "from_arrow": Polygons.from_arrow,
    "describe": bulkhit.describe,
    "overlap": ZONES.overlap,
    "Scene": partial(bulkhit.Scene, pose=(1, 0, 0, 0)),
}
TAKE_VERTICES = {
    "Mesh": Mesh,
    "Mesh with faces": partial(Mesh, faces=[[0, 1, 2]]),
    "from_offsets": partial(Polygons.from_offsets, ring_offsets=[0, 3]),
}
COLLECTION = OUTLINES.__geo_interface__
GEOMETRY = OUTLINES[0].__geo_interface__


@each(TAKE_SHAPES | TAKE_VERTICES | {"locate": ZONES.locate, "cast": CASTS["cast"]})
def test_files_and_geojson_are_named_as_the_cause(call):
    for file in "countries.shp", Path("countries.shp"), io.StringIO("POINT (1 1)"):
        with pytest.raises((TypeError, ValueError), match="bulkhit does not read: pass"):
            call(file)
    for geojson in COLLECTION, COLLECTION["features"], GEOMETRY, [None, GEOMETRY]:
        with pytest.raises((TypeError, ValueError), match="is GeoJSON: pass"):
            call(geojson)


@pytest.mark.parametrize(
    ("given", "cure"),
    [
        ("countries.shp", r"read_file\(path\).geometry"),
        ("zones.parquet", r"read_parquet\(path\).geometry"),
        ("zones.csv", r"read_csv\(path\)\[column\]\)"),
        ("POLYGON Z ((0 0 0, 1 0 0, 0 1 0, 0 0 0))", r"from_wkt\(text\)"),
        (COLLECTION, r"from_features\(features\).geometry"),
        ([GEOMETRY], r"shapely.geometry.shape\(geometry\) for each geometry"),
    ],
)
def test_the_cure_for_polygons_comes_in_the_error_that_version_1_raised(given, cure):
    with pytest.raises(ValueError, match=f"{cure} to Polygons.from_shapely"):
        Polygons(given)


@each({"locate": ZONES.locate, "count": ZONES.count, "cast": CASTS["cast"]})
def test_extra_columns(call):
    for frame in pd.DataFrame, pl.DataFrame, pa.table:
        for label in 7, "depot":
            with pytest.raises((TypeError, ValueError), match="select just 'lon' and 'lat'"):
                call(frame({"id": [label], "lon": [1.0], "lat": [1.0]}))
        with pytest.raises(ValueError, match="of its 3 columns, select just x and y"):
            call(frame({"a": [1.0], "b": [1.0], "c": [1.0]}))
    with pytest.raises(ValueError, match=r"not \(5, 3\); select .*\[\.\.\., :2\]"):
        call(np.ones((5, 3)))
    with pytest.raises(ValueError, match=r"not \(3, 9\); select .*\[:2\]\.T"):
        call(np.ones((3, 9)))
    with pytest.raises((TypeError, ValueError), match="columns of x and y from pandas"):
        call("stops.csv")


@pytest.mark.parametrize("hold", [np.ndarray.tolist, np.array, pd.DataFrame, pl.DataFrame])
def test_a_number_after_pairs_is_not_taken_for_y(hold):
    with pytest.raises(TypeError, match="pass radius=5"):
        ZONES.count(hold(XY), 5)
    with pytest.raises(TypeError, match="pass max_distance=5"):
        ZONES.nearest(hold(XY), 5)
    assert ZONES.count(hold(XY), [1]).tolist() == ZONES.count(hold(XY), 1, 0).tolist() == [6]
