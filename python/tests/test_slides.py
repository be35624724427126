"""Sliding: the promise holds through the bindings, and every keyword arrives."""

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

import bulkhit
import bulkhit.dask
from samples import SQUARE, ZONES, assert_same, grid_mesh, random_casts

FLOOR = bulkhit.Polygons([[(-9, -1), (9, -1), (9, 0), (-9, 0)]], layers=1)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("radius", [0, 0.25])
@pytest.mark.parametrize("as_scene", [False, True])
def test_circles_that_start_clear_end_clear(dtype, radius, as_scene):
    room = bulkhit.weld(grid_mesh(9, dtype), container=True)
    walls = bulkhit.concatenate([room, bulkhit.Polygons.from_shapely(ZONES, dtype=dtype)])
    walls = bulkhit.Scene(walls, (1, 0, 0, 0)) if as_scene else walls
    random = np.random.default_rng(0)
    xy = random.uniform(0, 9, (500, 2)).astype(dtype)
    xy = xy[~walls.collide_any(xy, radius=radius)]
    for speed in 0.01, 1, 3, 1000:
        end = xy + random.normal(0, speed, xy.shape).astype(dtype)
        moved = walls.slide(xy, end, radius)
        assert_same(moved.hit, walls.cast_any(xy, end, radius))
        assert_same(moved.position[~moved.hit], end[~moved.hit])
        xy = moved.position
        assert not (moved.stuck | walls.collide_any(xy, radius=radius)).any()


def test_turns_and_gap():
    assert np.allclose(FLOOR.slide((0, 3), (4, -1), 1).position, (4, 1))
    stopped = FLOOR.slide((0, 3), (4, -1), 1, turns=0)
    assert np.allclose(stopped.position, (2, 1))
    assert (stopped.shape_index, stopped.normal.tolist(), stopped.stuck) == (0, [0, 1], False)
    assert 1.001 < FLOOR.slide((0, 3), (0, -1), 1, gap=0.25).position[1] <= 1.25


def test_masks_and_missing_rows():
    ends = [(0, -5)] * 3 + [(np.nan, 0)]
    moved = FLOOR.slide((0, 3), ends, 1, mask=[1, 2, 1, 1], ignore=[-1, -1, 0, -1])
    assert moved.shape_index.tolist() == [0, -1, -1, -1]
    assert np.allclose(moved.position[:, 1], [1, -5, -5, np.nan], equal_nan=True)


def test_a_circle_that_fits_nowhere_is_stuck():
    moved = bulkhit.Polygons([SQUARE], container=True).slide((1, 2), (2, 2), [1.5, 3])
    assert moved.stuck.tolist() == [False, True]
    assert moved.position[1].tolist() == [1, 2]


def test_out_may_hold_the_starts():
    walls, (start, end) = bulkhit.Polygons.from_shapely(ZONES), random_casts(300)
    first = walls.slide(start.reshape(3, 100, 2), end[:100], 0.25)
    expected = walls.slide(first.position, (4, 5), 0.25, threads=2)
    assert_same(walls.slide(first.position, (4, 5), 0.25, out=first), expected)
    assert_same(first, expected)


def test_dask_gives_the_same():
    walls, (start, end) = bulkhit.Polygons.from_shapely(ZONES), random_casts(50)
    expected = walls.slide(start, end, 0.25, turns=1, gap=0.01)
    lazy = bulkhit.dask.slide(walls, da.from_array(start, (20, 2)), end, 0.25, turns=1, gap=0.01)
    assert_same(da.compute(*lazy), expected)
    frame = dd.from_pandas(pd.DataFrame(np.hstack([start, end]), columns=[*"abcd"]), npartitions=2)
    found = bulkhit.dask.slide(walls, frame[["a", "b"]], frame[["c", "d"]], 0.25, turns=1, gap=0.01)
    assert_same(found[["position_x", "position_y"]].compute().to_numpy(), expected.position)


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"turns": -1}, ValueError),
        ({"turns": 2**32}, ValueError),
        ({"turns": 1.5}, TypeError),
        ({"gap": -1}, ValueError),
        ({"gap": np.nan}, ValueError),
        ({"gap": [1, 2]}, TypeError),
    ],
)
def test_bad_keywords_are_refused(keywords, error):
    with pytest.raises(error, match=next(iter(keywords))):
        FLOOR.slide((0, 3), (4, -1), 1, **keywords)
