"""Shape against shape."""

import numpy as np
import pytest
import shapely

import bulkhit
from samples import SQUARE, TRIANGLE, ZONES, assert_same, body_shapes, grid_mesh, random_poses

OTHERS = {
    "one triangle": TRIANGLE,
    "triangles": np.random.default_rng(0).uniform(-1, 1, (40, 3, 2)),
    "one ring": SQUARE,
    "mesh": grid_mesh(1)[np.arange(40) % 2],
    "round": body_shapes(np.float32)[np.arange(40) % 4],
}


def listed(contacts):
    """Turn tables by query and shape into a list."""
    return (*np.nonzero(contacts.hit), *(field[contacts.hit] for field in contacts[1:]))


@pytest.mark.parametrize("radius", [0, 0.25])
def test_against_shapely(radius):
    corners = (
        np.random.default_rng(2).integers(0, 4, (300, 3, 2)) + np.arange(300)[:, None, None] % 7
    )
    corners = corners[shapely.area(shapely.polygons(corners)) > 0]
    gaps = shapely.distance(shapely.polygons(corners)[:, None], ZONES)
    found = bulkhit.Polygons.from_shapely(ZONES, radius=radius).overlap(corners)
    assert_same(found[:2], np.nonzero(gaps <= radius))


@pytest.mark.parametrize("others", OTHERS.values(), ids=OTHERS)
def test_the_search_agrees_with_the_pair_calls(others):
    poses = random_poses(40)
    for shapes in grid_mesh(3), bulkhit.transform(body_shapes(), random_poses(4, seed=1)):
        column = shapes[np.arange(len(shapes))[:, None]]
        contacts = bulkhit.overlap_contacts(column, others, other_pose=poses)
        assert contacts.hit.any()
        assert_same(bulkhit.overlap_hits(column, others, other_pose=poses), contacts.hit)
        (shape, query, *rest) = listed(contacts)
        pairs = bulkhit.overlap_collisions(column, others, other_pose=poses)
        assert_same(pairs, (shape * 40 + query, shape, *rest))
        by_query = [field.swapaxes(0, 1) for field in contacts]
        assert_same(shapes.overlap(others, other_pose=poses), listed(contacts._make(by_query)))


def test_the_depth_parts_the_two():
    poses = random_poses(200)
    contacts = bulkhit.overlap_contacts(SQUARE, TRIANGLE, other_pose=poses)
    for scale, expected in (0.999, True), (1.001, False):
        moved = poses[contacts.hit]
        moved[:, 2:] += scale * (contacts.depth[:, None] * contacts.normal)[contacts.hit]
        assert set(bulkhit.overlap_hits(SQUARE, TRIANGLE, other_pose=moved)) == {expected}


@pytest.mark.parametrize("filtered", [False, True])
@pytest.mark.parametrize("moving", [False, True])
def test_the_pairs_within(filtered, moving):
    count, rng = 500, np.random.default_rng(3)
    rows, poses, numbers = rng.integers(0, 4, count), random_poses(count), np.arange(count)
    layers, mask, ignore = rng.integers(0, 4, count), rng.integers(0, 4, count), numbers[::-1]
    kinds = body_shapes()
    copies = bulkhit.transform(kinds[rows], poses)
    if moving:
        contacts = bulkhit.overlap_contacts(
            kinds[rows], kinds[rows[:, None]], pose=poses, other_pose=poses[:, None]
        )
    else:
        contacts = bulkhit.overlap_contacts(copies, copies[numbers[:, None]])
    passes = np.ones((count, count), bool)
    if filtered:
        passes = (layers & mask[:, None] != 0) & (numbers != ignore[:, None])
    contacts.hit[...] &= np.triu(passes & passes.T, 1)

    bits, keywords = (layers, {"mask": mask, "ignore": ignore}) if filtered else (None, {})
    layered = bulkhit.Polygons.from_offsets(**copies._arrays, layers=bits)
    found = (bulkhit.Scene(kinds[rows], poses, bits) if moving else layered).overlap(**keywords)
    assert filtered or len(found.depth) > 4096  # The list has had to resume.
    assert_same(found, listed(contacts))


def test_one_mask_for_all_the_pairs_within():
    shapes = bulkhit.Polygons([SQUARE] * 3, layers=[1, 2, 3])
    for searched in shapes, bulkhit.Scene(shapes, (1, 0, 0, 0)):
        assert_same(searched.overlap(mask=2)[:2], (np.array([1]), np.array([2])))
        assert searched.overlap(ignore=0).query_index.tolist() == [1]
        with pytest.raises(ValueError, match="mask must"):
            searched.overlap(mask=[1, 2])


def test_nothing_to_overlap(mesh):
    empty = bulkhit.Polygons([])
    for found in empty.overlap(), empty.overlap(mask=1), empty.overlap(mesh), mesh.overlap(empty):
        assert found.normal.shape == (0, 2)


def test_bad_arguments(mesh):
    with pytest.raises(TypeError, match="there are none"):
        mesh.overlap(other_pose=(1, 0, 0, 0))
    with pytest.raises(ValueError, match=r"others \(2,\), other_pose \(3,\)"):
        mesh.overlap(mesh[:2], other_pose=random_poses(3))
    with pytest.raises(TypeError, match="from_shapely"):
        mesh.overlap([shapely.box(0, 0, 1, 1)])
    with pytest.raises(ValueError, match="use Polygons"):
        mesh.overlap([TRIANGLE, SQUARE])
    with pytest.raises(TypeError, match="others cannot be a Scene"):
        mesh.overlap(bulkhit.Scene(SQUARE, (1, 0, 0, 0)))
    with pytest.raises(ValueError, match=r"shapes \(2,\), others \(3,\)"):
        bulkhit.overlap_hits(mesh[:2], mesh[:3])
