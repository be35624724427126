"""Fills and containers, and the calls that must keep them."""

import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import shapely

import bulkhit
import bulkhit.dask
from bulkhit import Polygons
from samples import HOLE, ISLAND, SQUARE, TRIANGLE, assert_same, grid_mesh

NAMES = ["even-odd", "nonzero", "signed", "nonzero"]
CONTAINER = [False, False, False, True]

# Two parts that wind against each other, of which the first has a second ring that winds with it.
PARTS = [[SQUARE, HOLE], [[(2, 0), (2, 4), (6, 4), (6, 0)]]]
X, Y = np.array([0.5, 1.5, 3.5, 5, 9]), 2
HELD = np.array([[1, 0, 0, 1, 0], [1, 0, 1, 1, 0], [1, 1, 0, 1, 0], [0, 1, 0, 0, 1]], bool)
GEOMETRY = shapely.MultiPolygon([(part[0], part[1:]) for part in PARTS])


def held_by(shapes):
    return bulkhit.point_in_polygon(shapes, X[:, None], Y).T


def each_fill(**keywords):
    return Polygons([PARTS] * 4, fill=NAMES, container=CONTAINER, **keywords)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_every_constructor_takes_them(dtype):
    keywords = {"fill": pd.Series(NAMES), "container": pd.Series(CONTAINER), "dtype": dtype}
    _, xy, offsets = shapely.to_ragged_array([GEOMETRY] * 4)
    assert_same(held_by(each_fill(dtype=dtype)), HELD)
    assert_same(held_by(Polygons.from_offsets(xy, *offsets, **keywords)), HELD)
    assert_same(held_by(Polygons.from_shapely([GEOMETRY] * 4, **keywords)), HELD)
    assert Polygons(np.array([SQUARE]), container=True).locate([1, 5], 1).tolist() == [-1, 0]


def test_selections_copies_and_scenes_keep_them():
    shapes = each_fill()
    assert_same(held_by(shapes[::-1]), HELD[::-1])
    assert_same(held_by(bulkhit.transform(shapes[[3, 1]], (1, 0, 0, 0))), HELD[[3, 1]])
    assert_same(held_by(bulkhit.concatenate([shapes[2:], shapes[:2]])), HELD[[2, 3, 0, 1]])
    scene = pickle.loads(pickle.dumps(bulkhit.Scene(shapes, (1, 0, 0, 0))))
    assert_same(tuple(scene.locate_all(X, Y)), np.nonzero(HELD.T))


def test_dask_tells_sets_apart_by_their_fills():
    for name, held in zip(NAMES[:3], HELD, strict=False):
        found = bulkhit.dask.locate(Polygons([PARTS], fill=name), da.from_array(X, chunks=2), Y)
        assert_same(found.compute() == 0, held)


def test_the_description_gives_them_back():
    described = bulkhit.describe(each_fill()[[[3, 2], [1, 0]]])
    for found in described, described._replace(area=0), pickle.loads(pickle.dumps(described)):
        assert found.fill.tolist() == [["nonzero", "signed"], ["nonzero", "even-odd"]]
        assert found.container.tolist() == [[True, False], [False, False]]
        assert found.overlapping.tolist() == [[True, True], [True, True]]
    for plain in bulkhit.describe(TRIANGLE), bulkhit.describe(Polygons([SQUARE])[0]):
        assert (plain.fill, plain.container, plain.overlapping) == ("even-odd", False, False)


def test_parts_overlap_only_if_they_share_some_area():
    beside = [(4, 0), (8, 0), (8, 4), (4, 4)]
    parts = [[[SQUARE], [beside]], [[SQUARE], [SQUARE]], [[SQUARE, HOLE], [HOLE]], None, PARTS]
    described = bulkhit.describe(Polygons(parts), pose=[[(1, 0, 0, 0)], [(0, 1, 5, 5)]])
    assert described.overlapping.tolist() == [[False, True, False, False, True]] * 2
    assert b"Polygons" not in pickle.dumps(described)


def test_from_shapely_warns_once_and_names_the_option():
    touching = shapely.MultiPolygon([shapely.box(0, 0, 1, 1), shapely.box(1, 0, 2, 1)])
    repeated = shapely.MultiPolygon([shapely.box(0, 0, 1, 1)] * 2)
    with pytest.warns(UserWarning, match=r"in 2 of .* number 2\): pass fill='nonzero'") as caught:
        shapes = Polygons.from_shapely([touching, None, repeated, GEOMETRY])
    assert [warning.filename for warning in caught] == [__file__]
    assert shapes.__getstate__()["version"] == 1


@pytest.mark.filterwarnings("error")
def test_a_chosen_fill_is_taken_without_a_word():
    collection = shapely.GeometryCollection([GEOMETRY])
    for name, held in zip(NAMES[:2], HELD, strict=False):
        shapes = Polygons.from_shapely([GEOMETRY, collection], fill=name)
        assert_same(held_by(shapes), np.array([held, held]))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"fill": "evenodd"}, "'even-odd', 'nonzero', 'signed', not 'evenodd'"),
        ({"fill": ["nonzero", None]}, "not None"),
        ({"fill": 1}, "not 1"),
        ({"fill": ["nonzero"] * 3}, "one for each of 2"),
        ({"container": [True] * 3}, "one for each of 2"),
        ({"container": 2}, "True or False"),
        ({"container": [True, None]}, "True or False"),
    ],
)
def test_bad_values_are_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        Polygons([SQUARE, ISLAND], **keywords)


def test_concatenate_keeps_radii_layers_and_gaps():
    discs = Polygons([None, [(9, 9)]], radius=1, layers=2, dtype=np.float32)
    joined = bulkhit.concatenate([discs, grid_mesh(1), SQUARE])
    assert (len(joined), joined.dtype) == (5, np.float64)
    found = joined.locate([9.5, 9.5, 0.25, 3], [9, 9, 0.5, 3], mask=[2, 1, 1, 4])
    assert found.tolist() == [1, -1, 3, 4]
    assert bulkhit.concatenate([discs, discs[1]]).dtype == np.float32
    assert len(bulkhit.concatenate([])) == len(Polygons([], fill=[], container=[])) == 0
    with pytest.raises(TypeError, match="a list"):
        bulkhit.concatenate(discs)
