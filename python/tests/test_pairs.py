"""The pair tests and the toolkit: each argument and each output goes where its name says."""

import numpy as np
import pytest

import bulkhit
from bulkhit import Kind, Mesh, Polygons
from samples import HOLE, ISLAND, SQUARE, TRIANGLE, assert_same, grid_mesh, random_points

QUARTER_TURN = (0, 1, 10, 20)
WEDGE = [(1, 2), (7, 2), (1, 5)]


@pytest.fixture(
    params=[
        np.array,
        lambda t: Mesh([t], dtype=t.dtype)[0],
        lambda t: Polygons([t], dtype=t.dtype)[0],
    ],
    ids=["array", "mesh", "polygons"],
)
def form(request):
    return request.param


@pytest.fixture(params=[np.float32, np.float64])
def wedge(request, form):
    return form(np.array(WEDGE, request.param))


def assert_close(record, **expected):
    assert record._fields == tuple(expected)
    for name, value in expected.items():
        np.testing.assert_allclose(getattr(record, name), value, atol=1e-5, err_msg=name)


def test_contacts(wedge):
    found = bulkhit.circle_contacts(wedge, -2, -2, 6)
    assert_close(found, hit=True, depth=1, normal=(-0.6, -0.8), contact=(1.6, 2.8))


def test_posed_contacts(wedge):
    found = bulkhit.circle_contacts(wedge, 9, 23, 0.5, pose=np.float32(QUARTER_TURN), margin=0.5)
    assert_close(found, hit=True, depth=-0.5, normal=(1, 0), contact=(8.5, 23))


def test_boundaries(wedge):
    rules = ("closed", "open", "half-open")
    found = [bulkhit.point_in_polygon(wedge, [2, 3], [2, 4], boundary=b).tolist() for b in rules]
    assert found == [[True, True], [False, False], [True, False]]
    assert [bulkhit.circle_hits(wedge, 2, 1, 1, boundary=b) for b in rules[:2]] == [True, False]


def test_barycentric():
    for triangles in WEDGE, Mesh([WEDGE]):
        weights = bulkhit.barycentric(triangles, [6.5], [22.5], pose=QUARTER_TURN)
        assert weights.tolist() == [[0.25, 0.25, 0.5]]


def test_describe(wedge):
    assert_close(
        bulkhit.describe(wedge, density=2),
        kind=Kind.CONVEX,
        winding=1,
        coincident=False,
        vertex_count=3,
        area=9,
        center=(3, 3),
        radius=17**0.5,
        mass=18,
        inertia=45,
        bounds=(1, 2, 7, 5),
    )


def test_kinds():
    flat, stutter = [(0, 0), (1, 1)], [(0, 0), (0, 1), (0, 1), (1, 0)]
    found = bulkhit.describe(Polygons([None, flat, stutter, [SQUARE, HOLE]]))
    assert found.kind.tolist() == [Kind.EMPTY, Kind.FLAT, Kind.CONVEX, Kind.CONCAVE]
    assert found.winding.tolist() == [0, 0, -1, 1]
    assert found.coincident.tolist() == [False, False, True, False]
    assert bulkhit.describe(np.full((3, 2), np.nan)).kind == Kind.INVALID


def test_reach_from(wedge):
    found = bulkhit.reach_from(wedge, -2, 9)
    assert_close(found, radius=130**0.5, vertex_index=2, axis=(-0.6, 0.8))


def test_project(wedge):
    assert_close(
        bulkhit.project(wedge, 1, -2),
        min=-9,
        max=3,
        vertex_index=1,
        vertex=(7, 2),
        edge_index=0,
        edge_start=(1, 2),
        edge_end=(7, 2),
    )


def test_list_vertices(wedge):
    assert_close(
        bulkhit.list_vertices(wedge, pose=QUARTER_TURN),
        query_index=[0, 0, 0],
        ring_index=[0, 0, 0],
        vertex=[(8, 21), (8, 27), (5, 21)],
        normal=[(1, 0), (-(0.8**0.5), 0.2**0.5), (0, -1)],
    )


def test_many_vertices():
    mesh = grid_mesh(60)
    found = bulkhit.list_vertices(mesh)
    assert_same(found.query_index, np.arange(len(mesh)).repeat(3))
    assert_same(found.vertex, mesh.vertices[mesh.faces.ravel()])


def test_make_poses(wedge):
    turn = np.pi / 2
    np.testing.assert_allclose(bulkhit.make_poses(turn, 10, 20), QUARTER_TURN, atol=1e-15)
    about = bulkhit.make_poses([0, turn], 10, 20, pivot=(3, 3))
    np.testing.assert_allclose(about, [(1, 0, 10, 20), (0, 1, 16, 20)], atol=1e-14)
    np.testing.assert_allclose(bulkhit.make_poses([0, turn], 10, 20, center_of=wedge), about)
    assert bulkhit.make_poses(np.float32([1]), 2).dtype == np.float32
    assert_same(bulkhit.make_poses(), np.array([1.0, 0, 0, 0]))


def test_transform(wedge):
    copies = bulkhit.transform(wedge, np.float32([(1, 0, 0, 0), QUARTER_TURN]))
    assert copies.dtype == bulkhit.describe(wedge).area.dtype
    assert bulkhit.describe(copies).bounds.tolist() == [[1, 2, 7, 5], [5, 21, 8, 27]]


def test_transform_keeps_rings_and_parts():
    twice_closed = [*TRIANGLE, (0, 0), (0, 0)]
    polygons = Polygons([[[SQUARE, [], HOLE], [], [[], ISLAND]], None, twice_closed, [(1, 1)]])
    chosen = polygons[[[3, 0], [1, 2], [0, 1]]]
    copies = bulkhit.transform(chosen, QUARTER_TURN)
    assert_same(
        bulkhit.list_vertices(copies)[:3], bulkhit.list_vertices(chosen, pose=QUARTER_TURN)[:3]
    )
    assert bulkhit.describe(copies).area.tolist() == [0, 16, 0, 8, 16, 0]
    assert len(bulkhit.transform(polygons[[]])) == 0


def test_without_part_offsets_later_rings_are_holes():
    polygons = Polygons.from_offsets(ISLAND + SQUARE + HOLE, [0, 4, 8, 12], None, [0, 1, 1, 3])
    for shapes in polygons, bulkhit.transform(polygons):
        assert bulkhit.describe(shapes).area.tolist() == [4, 0, 12]


@pytest.mark.parametrize(
    "key",
    [3, np.int32(5), slice(None, None, -7), [[1, 1], [0, 127]], np.arange(128) % 3 == 0],
)
def test_selections_index_as_numpy_does(mesh, key):
    corners = mesh.vertices[mesh.faces][key]
    assert mesh[key].shape == corners.shape[:-2]
    assert_same(bulkhit.describe(mesh[key]), bulkhit.describe(corners))


def test_a_selection_does_not_follow_its_indices(mesh):
    rows = np.array([0, 1])
    chosen = mesh[rows]
    rows[:] = 5
    assert_same(bulkhit.describe(chosen), bulkhit.describe(mesh[:2]))


@pytest.mark.parametrize("prepared", [False, True])
def test_collisions_are_the_contacts_that_hit(mesh, prepared):
    x, y = random_points(300)[:, :, None]
    shapes = mesh if prepared else mesh.vertices[mesh.faces]
    hit, *contacts = bulkhit.circle_contacts(shapes, x, y, 3)
    expected = (np.flatnonzero(hit), np.nonzero(hit)[1], *(field[hit] for field in contacts))
    assert_same(bulkhit.circle_collisions(shapes, x, y, 3), expected)


def test_a_pair_list_with_poses():
    polygons = Polygons([SQUARE, ISLAND])
    poses = bulkhit.make_poses(0, [0, 100], 0)
    shape, circle = np.array([[1, 0, 1, 0], [0, 0, 1, 1]])
    centres = np.array([(2, 2), (107, 1)])
    found = bulkhit.circle_collisions(polygons[shape], centres[circle], radius=1, pose=poses[shape])
    assert (found.query_index.tolist(), found.shape_index.tolist()) == ([1, 2], [0, 1])
