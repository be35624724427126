"""What release 1.1.0 pickled opens whole, and no public class is left out of the kept pickles.

Release 1.1.0 wrote release_1_1_0.pickle, with NumPy 2, as ``pickle.dumps(make_objects(), 4)``.
Never regenerate it: a later release adds a file of its own. test_pickle.py opens the older files.
"""

import inspect
import pickle
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from numpy import nan

import bulkhit
import bulkhit.dask
from samples import HOLE, SQUARE, assert_same

pytestmark = pytest.mark.filterwarnings("error")

FOLDER = Path(__file__).parent
HOUSE = [(0, 0), (4, 0), (4, 4), (0, 4), (2, 6)]


def make_objects():
    mesh = bulkhit.Mesh(HOUSE, [[0, 1, 2, 3], [3, 2, 4]], layers=[1, 2**63])
    walls = bulkhit.Polygons([SQUARE, np.add(SQUARE, (8, 0))])
    rounded = bulkhit.Polygons(
        [[(0, 0)], [(0, 0), (4, 0)]], radius=[2, 0.5], layers=[1, 2], dtype=np.float32
    )
    fills = bulkhit.Polygons(
        [[[SQUARE], [HOLE]]] * 3, fill=["even-odd", "signed", "nonzero"], container=[0, 0, 1]
    )
    poses = [(1, 0, 0, 0), (1, 0, 5, 0), (0, 1, 10, 0)]
    scene = bulkhit.Scene(rounded[[0, 0, 1]], poses, layers=[1, 1, 2**63])
    scene.remove(1)
    start, end = [(-4, 1), (-4, 9)], [(12, 1), (12, 9)]
    others = [np.add(SQUARE, (3, 0)), np.add(SQUARE, (0, 9))]
    return {
        "mesh": mesh,
        "rounded": rounded,
        "fills": fills,
        "welded": bulkhit.weld(mesh),
        "selection": mesh[[[1], [0]]],
        "scene": scene,
        "description": bulkhit.describe(bulkhit.concatenate([rounded, fills])),
        "indices": bulkhit.NullableIndices([1, -1, 0]),
        "location": mesh.weights([1, 2, 9], [2, 5, 9]),
        "grid location": mesh.weights(transform=(2, 0, 0, 0, -2, 4), shape=(2, 3)),
        "nearest": walls.nearest([7, 50], 1, max_distance=5),
        "deepest": walls.collide_deepest([4.5, 50], 1, 2),
        "first hit": walls.cast(start, end),
        "cast collisions": walls.cast_all(start, end),
        "impacts": bulkhit.cast_impacts(walls[1], start, end, 1),
        "slide": walls.slide([(-3, 1), (-3, 9)], [(1, 3), (1, 9)], 1),
        "overlaps": walls.overlap(others),
        "overlap contacts": bulkhit.overlap_contacts(walls[0], others),
    }


NONE = [nan, nan]
RESULTS = {
    "location": (bulkhit.Location, {
        "shape_index": [0, 1, -1],
        "weights": [[0.375, 0.125, 0.125, 0.375], [0.25, 0.25, 0.5, 0], [nan] * 4],
    }),
    "nearest": (bulkhit.Nearest, {
        "shape_index": [1, -1],
        "distance": [1, nan],
        "point": [[8, 1], NONE],
        "edge_index": [3, -1],
    }),
    "deepest": (bulkhit.DeepestHit, {
        "shape_index": [0, -1],
        "depth": [1.5, nan],
        "normal": [[1, 0], NONE],
        "contact": [[2.5, 1], NONE],
    }),
    "first hit": (bulkhit.FirstHit, {
        "shape_index": [0, -1],
        "fraction": [0.25, nan],
        "normal": [[-1, 0], NONE],
        "point": [[0, 1], NONE],
        "edge_index": [3, -1],
    }),
    "cast collisions": (bulkhit.CastCollisions, {
        "query_index": [0, 0],
        "shape_index": [0, 1],
        "fraction": [0.25, 0.75],
        "normal": [[-1.0, 0], [-1, 0]],
        "point": [[0.0, 1], [8, 1]],
        "edge_index": [3, 3],
    }),
    "impacts": (bulkhit.Impacts, {
        "hit": [True, False],
        "fraction": [11 / 16, nan],
        "normal": [[-1, 0], NONE],
        "point": [[8, 1], NONE],
        "edge_index": [3, -1],
    }),
    "slide": (bulkhit.Slide, {
        "position": [[-1.0, 3], [1, 9]],
        "shape_index": [0, -1],
        "normal": [[-1, 0], NONE],
        "stuck": [False, False],
    }),
    "overlaps": (bulkhit.Overlaps, {
        "query_index": [0],
        "shape_index": [0],
        "depth": [1.0],
        "normal": [[1.0, 0]],
    }),
    "overlap contacts": (bulkhit.OverlapContacts, {
        "hit": [True, False],
        "depth": [1, nan],
        "normal": [[1, 0], NONE],
    }),
}  # fmt: skip


@pytest.fixture
def stored():
    return pickle.loads((FOLDER / "release_1_1_0.pickle").read_bytes())


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_has_all_its_fields(stored, name):
    kind, fields = RESULTS[name]
    assert type(stored[name]) is kind
    for field, expected in fields.items():
        found = getattr(stored[name], field)
        # A slide stops a few roundings short of the wall.
        assert_same(found.round(9) if field == "position" else found, np.array(expected))


def test_a_mesh_of_larger_faces_with_layers(stored):
    mesh = stored["mesh"]
    assert_same(mesh.vertices, np.array(HOUSE, float))
    assert mesh.faces.tolist() == [[0, 1, 2, 3], [3, 2, 4, -1]]
    assert mesh.locate(2, 4, mask=[1, 2**63, 2]).tolist() == [0, 1, -1]
    assert bulkhit.describe(stored["selection"]).area.tolist() == [[4], [16]]
    assert bulkhit.describe(stored["welded"]).area.tolist() == [20]


def test_locations_still_know_their_mesh(stored):
    mesh = stored["mesh"]
    along = mesh.interpolate(mesh.vertices[:, 0], stored["location"])
    assert_same(along, np.array([1, 2, nan]))
    grid = mesh.interpolate(mesh.vertices @ (1, 10), stored["grid location"])
    assert_same(grid, np.array([[31, 33, nan], [11, 13, nan]]))
    with pytest.warns(UserWarning, match="other faces"):
        bulkhit.Mesh(HOUSE, mesh.faces[::-1]).interpolate(np.ones(5), stored["grid location"])


def test_round_shapes_and_fills(stored):
    rounded, fills = stored["rounded"], stored["fills"]
    assert rounded.dtype == np.float32
    found = rounded.locate([2, 2.1, 2, 4.5, 4.6], 0, mask=[1, 1, 2, 3, 3])
    assert found.tolist() == [0, -1, 1, 1, -1]
    hits = fills.locate_all([0.5, 2, 9], 2)
    assert [field.tolist() for field in hits] == [[0, 0, 1, 2], [0, 1, 1, 2]]


def test_a_description_has_what_is_not_a_field(stored):
    described = stored["description"]
    assert described.bounds[:2].tolist() == [[-2, -2, 2, 2], [-0.5, -0.5, 4.5, 0.5]]
    assert described.corner_radius.tolist() == [2, 0.5, 0, 0, 0]
    assert described.fill.tolist() == ["even-odd"] * 3 + ["signed", "nonzero"]
    assert described.container.tolist() == [False] * 4 + [True]
    assert described.overlapping.tolist() == [False] * 2 + [True] * 3


def test_a_scene_has_its_bodies_and_its_free_number(stored):
    scene = stored["scene"]
    assert (scene.dtype, scene.body_shapes.tolist()) == (np.float32, [0, -1, 1])
    assert scene.poses[[0, 2]].tolist() == [[1, 0, 0, 0], [0, 1, 10, 0]]
    assert scene.layers.tolist() == [1, 0, 2**63]
    assert scene.locate([2, 5, 10, 10], [0, 0, 4.5, 4.6]).tolist() == [0, -1, 2, -1]
    assert scene.add(scene.shapes[0], (1, 0, 5, 0)) == 1


def test_nullable_indices(stored):
    assert pa.array(stored["indices"]).to_pylist() == [1, None, 0]


def test_the_file_holds_what_is_said_to_have_made_it(stored):
    assert {name: type(made) for name, made in make_objects().items()} == {
        name: type(kept) for name, kept in stored.items()
    }


def classes_in(kept):
    """A file holds a dict or a list, of objects or of further pickles."""
    if isinstance(kept, bytes):
        return classes_in(pickle.loads(kept))
    if type(kept) in (dict, list, tuple):
        return set().union(*map(classes_in, kept.values() if type(kept) is dict else kept))
    return {type(kept)}


def test_every_public_class_is_in_a_kept_pickle():
    public = [
        getattr(module, name) for module in (bulkhit, bulkhit.dask) for name in module.__all__
    ]
    classes = {kind for kind in public if isinstance(kind, type) and not inspect.isabstract(kind)}
    assert bulkhit.Mesh in classes
    assert classes - classes_in([path.read_bytes() for path in FOLDER.glob("*.pickle")]) == set()
