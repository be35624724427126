import copy
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pytest

import bulkhit
from samples import HOLE, SQUARE, assert_same, body_shapes, grid_mesh, random_points, random_poses

SHAPES = {
    "mesh": lambda: grid_mesh(8),
    "float32 mesh": lambda: grid_mesh(8, np.float32),
    "polygons": lambda: bulkhit.Polygons([None, [SQUARE, HOLE]], dtype=np.float32),
    "round": lambda: bulkhit.Polygons([[(1, 1)], SQUARE], radius=[2, 0], layers=[1, 0]),
    "fills": lambda: bulkhit.Polygons([[[SQUARE], [HOLE]], HOLE], fill="nonzero", container=[0, 1]),
    "welded": lambda: bulkhit.weld(grid_mesh(8, np.float32), container=True),
    "copies": lambda: bulkhit.transform(SQUARE, bulkhit.make_poses([0.5, 1], [0, 4], 1)),
}
CLONES = {
    "pickle": lambda scene: pickle.loads(pickle.dumps(scene)),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
}


@pytest.mark.parametrize("make", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_round_trip(make, protocol):
    shapes, (x, y) = make(), random_points(1000)
    for other in pickle.loads(pickle.dumps(shapes, protocol)), copy.deepcopy(shapes):
        assert repr(other) == repr(shapes)
        assert not other.vertices.flags.writeable
        assert_same(other.collide(x, y, 0.5), shapes.collide(x, y, 0.5))


def test_pickles_hold_the_source_arrays_and_no_index():
    mesh = grid_mesh(50)
    assert len(pickle.dumps(mesh)) < mesh.vertices.nbytes + mesh.faces.nbytes + 1000


def test_pickles_name_nothing_private(mesh):
    objects = [mesh, mesh[3], mesh.weights(1, 1), bulkhit.Polygons([SQUARE]), bulkhit.Kind.FLAT]
    objects.append(bulkhit.Scene(SQUARE, (1, 0, 0, 0)))
    words = {str(argument) for _, argument, _ in pickletools.genops(pickle.dumps(objects))}
    assert {word for word in words if word.startswith("bulkhit")} == {"bulkhit"}


def test_results_with_properties(mesh):
    cast = [(-1, 1), (1, 1)], (2, 2)
    for result in mesh.cast(*cast), mesh.cast_all(*cast), bulkhit.cast_impacts(SQUARE, *cast):
        stored = pickle.dumps(result)
        assert b"_results" not in stored
        assert_same(pickle.loads(stored).at_start, result.fraction == 0)


def test_version_1_opens_for_ever():
    """Never regenerate this file."""
    stored = pickle.loads(Path(__file__).with_name("version1.pickle").read_bytes())
    mesh, polygons = stored["mesh"], stored["polygons"]
    assert (mesh.dtype, polygons.dtype) == (np.float64, np.float32)
    assert mesh.locate([0.8, 0.2, 1.1], 0.5).tolist() == [0, 1, -1]
    assert mesh.interpolate([0, 8, 8, 0], stored["location"]).tolist() == [2, 6]
    assert polygons.locate([0.5, 2, 7, 5], [0.5, 2, 1, 1]).tolist() == [1, 2, 1, -1]
    assert bulkhit.describe(stored["selection"]).area.tolist() == [4, 16]
    assert bulkhit.describe(stored["rings"]).area.tolist() == [16]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("stream", range(3), ids=["protocol 0", "protocol 2", "protocol 5"])
def test_every_class_of_version_1_opens_whole(stream):
    """Release 1.0.0 wrote this file. Never regenerate it."""
    streams = pickle.loads(Path(__file__).with_name("version1_classes.pickle").read_bytes())
    stored = pickle.loads(streams[stream])
    mesh = bulkhit.Mesh(SQUARE, [[0, 1, 2], [0, 2, 3]])
    polygons = bulkhit.Polygons([None, [SQUARE, HOLE]], dtype=np.float32)
    expected = [
        mesh,
        polygons,
        polygons[[1, 1]],
        mesh.weights([3, 9], 1),
        mesh.locate_all(2, 2),
        bulkhit.circle_contacts(SQUARE, [4.5], 2, 1),
        mesh.collide([4.5], 2, 1),
        bulkhit.describe(polygons),
        bulkhit.Kind.CONCAVE,
        bulkhit.reach_from(SQUARE, [4], -3),
        bulkhit.project(SQUARE, [1], 2),
        bulkhit.list_vertices(SQUARE),
    ]
    for old, new in zip(stored, expected, strict=True):
        assert type(old) is type(new)
        if isinstance(new, bulkhit.Shapes | bulkhit.Selection):
            assert_same(bulkhit.list_vertices(old), bulkhit.list_vertices(new))
        else:
            assert_same(old, new)
    assert_same(stored[0].interpolate([0, 4, 4, 0], stored[3]), np.array([3, np.nan]))


def test_version_2_opens_for_ever():
    """Never regenerate this file."""
    stored = pickle.loads(Path(__file__).with_name("version2.pickle").read_bytes())
    mesh, polygons = stored["mesh"], stored["polygons"]
    assert (mesh.dtype, polygons.dtype) == (np.float64, np.float32)
    assert mesh.locate(2, 2, mask=[1, 2**63, 2]).tolist() == [0, 1, -1]
    assert polygons.locate([2, 2, 4.5, 4.6], 0, mask=[1, 2, 3, 3]).tolist() == [0, 1, 1, -1]
    assert bulkhit.describe(stored["selection"]).corner_radius.tolist() == [0.5, 2]
    assert stored["description"].corner_radius.tolist() == [2, 0.5]
    assert stored["fills"].locate_all([2, 9], 2).shape_index.tolist() == [1, 2, 3]
    described = stored["fills_description"]
    assert described.fill.tolist() == ["even-odd", "nonzero", "signed", "nonzero"]
    assert described.container.tolist() == [False, False, False, True]
    assert described.overlapping.all()


def test_only_new_options_call_for_version_2():
    def version(shapes):
        return shapes.__getstate__()["version"]

    plain = bulkhit.Polygons([SQUARE], radius=[0], fill="even-odd", container=False)
    assert version(plain) == version(bulkhit.transform(plain)) == version(grid_mesh(1)) == 1
    assert version(bulkhit.Polygons([SQUARE], radius=1)) == 2
    assert version(bulkhit.Polygons([SQUARE], layers=1)) == 2
    assert version(bulkhit.Mesh([SQUARE[:3]], layers=1)) == 2
    assert version(bulkhit.Polygons([SQUARE], fill="nonzero")) == 2
    assert version(bulkhit.Polygons([SQUARE], container=True)) == 2
    assert version(bulkhit.concatenate([plain, grid_mesh(1)])) == 1
    # A Description of release 1.0.0 has nowhere to put any state.
    assert bulkhit.describe(plain).__reduce_ex__(2)[2] is None


@pytest.mark.parametrize("clone", CLONES.values(), ids=CLONES)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_scenes_clone_has_its_bodies_and_changes_alone(clone, dtype):
    scene = bulkhit.Scene(body_shapes(dtype)[np.arange(40) % 4], random_poses(40), np.arange(40))
    scene.remove([3, 20, 39])
    scene.move((1, 0, np.nan, 0), bodies=7)
    other, (x, y) = clone(scene), random_points(1000)
    before = scene.collide(x, y, 0.5, mask=5)
    assert len(before.depth) > 0
    assert repr(other) == repr(scene)
    assert_same(other.collide(x, y, 0.5, mask=5), before)

    assert other.add(other.shapes[:4], (1, 0, 0, 0)).tolist() == [3, 20, 39, 40]
    other.move(random_poses(41, 9))
    assert_same(scene.collide(x, y, 0.5, mask=5), before)
    assert_same(clone(scene).collide(x, y, 0.5, mask=5), before)


@pytest.mark.parametrize("clone", CLONES.values(), ids=CLONES)
def test_an_empty_scene(clone):
    other = clone(bulkhit.Scene(body_shapes()[:0], (1, 0, 0, 0)))
    assert other.locate(0, 0) == -1
    assert other.add(other.shapes[0], (1, 0, 0, 0)) == 0


def test_version_1_of_a_scene_opens_for_ever():
    """Never regenerate this file."""
    scene = pickle.loads(Path(__file__).with_name("scene_version1.pickle").read_bytes())
    assert (len(scene), scene.dtype) == (2, np.float32)
    assert scene.locate([0, 5, 10, 12.5], 0).tolist() == [0, -1, 2, 2]
    assert scene.locate([0, 10], 0, mask=2**63).tolist() == [-1, 2]


@pytest.mark.parametrize(
    ("owner", "version"), [(grid_mesh(1), 3), (bulkhit.Scene(SQUARE, (1, 0, 0, 0)), 2)]
)
def test_a_later_version_is_refused(owner, version):
    with pytest.raises(ValueError, match=f"format {version}"):
        object.__new__(type(owner)).__setstate__(owner.__getstate__() | {"version": version})
