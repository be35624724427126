"""Welding, against Shapely's union."""

import numpy as np
import pytest
import shapely

import bulkhit
from samples import LATTICE, SQUARE, TRIANGLE, assert_same, grid_mesh

TILE = [(0, 0), (1, 0), (1, 1), (0, 1)]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_some_faces_of_a_mesh(seed, dtype):
    mesh = grid_mesh(7, dtype)
    kept = np.random.default_rng(seed).random(len(mesh)) < 0.7
    union = shapely.union_all(shapely.polygons(mesh.vertices[mesh.faces[kept]]))
    welded = bulkhit.weld(mesh[kept])
    assert (len(welded), welded.dtype) == (1, dtype)
    assert_same(welded.locate(*LATTICE) == 0, shapely.intersects_xy(union, *LATTICE))
    assert bulkhit.describe(welded).area == union.area
    depth = -welded.nearest(*LATTICE).distance
    assert np.allclose(abs(depth), shapely.distance(union.boundary, shapely.points(*LATTICE)))
    room = bulkhit.weld(mesh[kept], container=True)
    assert_same(room.locate(*LATTICE) == 0, ~shapely.contains_xy(union, *LATTICE))


def test_one_push_frees_a_circle_from_a_welded_block():
    block = bulkhit.weld(TILE, pose=bulkhit.make_poses(0, np.arange(9), np.arange(3)[:, None]))
    assert block.vertices.tolist() == [[0, 0], [9, 0], [9, 3], [0, 3]]
    deepest = block.collide_deepest(4.75, 1.25, radius=0.5)
    assert (deepest.depth, deepest.normal.tolist()) == (1.75, [0, -1])


def test_every_form_of_shapes():
    mesh = grid_mesh(4)
    corners = mesh.vertices[mesh.faces]
    forms = [mesh, corners, corners.reshape(4, 8, 3, 2).astype(np.int16), SQUARE]
    for shapes in [*forms, bulkhit.transform(mesh), mesh[np.arange(64) // 2]]:
        assert_same(bulkhit.weld(shapes).vertices, np.array(SQUARE, float))
    halves = bulkhit.weld(TRIANGLE, pose=[(1, 0, 0, 0), (-1, 0, 4, 4)])
    assert_same(halves.vertices, np.array(SQUARE, float))


def test_nothing_welds_to_an_empty_polygon():
    for shapes in grid_mesh(1)[:0], bulkhit.Polygons([None, [(0, 0), (1, 1)]]):
        welded = bulkhit.weld(shapes)
        assert (len(welded), len(welded.vertices), welded.locate(0, 0)) == (1, 0, -1)


def test_the_layers_are_those_of_the_shapes_unless_given():
    tiles = bulkhit.Polygons([SQUARE, TRIANGLE], layers=[1, 4])
    assert bulkhit.weld(tiles).locate(1, 1, mask=[1, 2, 4]).tolist() == [0, -1, 0]
    assert bulkhit.weld(tiles, layers=2).locate(1, 1, mask=[1, 2, 4]).tolist() == [-1, 0, -1]


def test_bad_shapes_are_refused():
    with pytest.raises(ValueError, match="shape 1 is round"):
        bulkhit.weld(bulkhit.Polygons([SQUARE, SQUARE], radius=[0, 1]))
    with pytest.raises(ValueError, match="shape 0 is a container"):
        bulkhit.weld(bulkhit.weld(SQUARE, container=True))
    with pytest.raises(ValueError, match="NaN"):
        bulkhit.weld(SQUARE, pose=[(1, 0, 0, 0), (1, 0, np.nan, 0)])
    with pytest.raises(TypeError, match="container must be one True or False"):
        bulkhit.weld(SQUARE, bulkhit.make_poses(0, [0, 1], 0))
