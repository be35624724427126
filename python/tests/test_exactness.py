"""No digit is lost between Python and the library: the answers are those of exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import bulkhit
from samples import assert_same

precisions = st.sampled_from([np.float32, np.float64])


@st.composite
def near_an_edge(draw):
    """A triangle, and points within an ulp of one of its edges, each in either precision."""
    dtype = draw(precisions)
    numbers = st.floats(-1000, 1000, width=np.finfo(dtype).bits)
    triangle = draw(arrays(dtype, (3, 2), elements=numbers, fill=st.nothing()))
    along = np.array([0, 0.5, 1, draw(st.floats(0, 1))])[:, None]
    points = (triangle[0] * (1 - along) + triangle[1] * along).astype(draw(precisions))
    far = np.array([1e6, -1e6], points.dtype)
    return triangle, np.concatenate([points, np.nextafter(points, far), np.nextafter(points, -far)])


def edges_seen_from(triangle, point):
    x, y = map(Fraction, point.tolist())
    corners = [(Fraction(cx) - x, Fraction(cy) - y) for cx, cy in triangle.tolist()]
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def strictly_inside(triangle, point):
    sides = [ax * by - ay * bx for (ax, ay), (bx, by) in edges_seen_from(triangle, point)]
    return min(sides) > 0 or max(sides) < 0


def squared_distance(triangle, point):
    def to_edge(ax, ay, dx, dy):
        along = min(max(-(ax * dx + ay * dy) / (dx * dx + dy * dy or 1), 0), 1)
        return (ax + along * dx) ** 2 + (ay + along * dy) ** 2

    if strictly_inside(triangle, point):
        return 0
    edges = edges_seen_from(triangle, point)
    return min(to_edge(ax, ay, bx - ax, by - ay) for (ax, ay), (bx, by) in edges)


@given(near_an_edge())
def test_points(case):
    triangle, points = case
    expected = {
        "open": [strictly_inside(triangle, point) for point in points],
        "closed": [squared_distance(triangle, point) == 0 for point in points],
    }
    for boundary, hits in expected.items():
        assert bulkhit.point_in_triangle(triangle, points, boundary=boundary).tolist() == hits
        for kind in bulkhit.Mesh, bulkhit.Polygons:
            shapes = kind([triangle], dtype=triangle.dtype)
            assert (shapes.locate(points, boundary=boundary) == 0).tolist() == hits


@given(near_an_edge(), st.floats(0.001, 100))
def test_grazing_circles(case, shift):
    triangle, points = case
    centres = points + points.dtype.type(shift)
    squares = [squared_distance(triangle, centre) for centre in centres]
    radii = np.sqrt(np.array(squares, float)).astype(points.dtype)
    expected = [d <= Fraction(r) ** 2 for d, r in zip(squares, radii.tolist(), strict=True)]
    assert bulkhit.circle_hits(triangle, centres, radius=radii).tolist() == expected
    listed = bulkhit.Mesh([triangle], dtype=triangle.dtype).collide(centres, radius=radii)
    assert_same(listed.query_index, np.flatnonzero(expected))


@pytest.mark.parametrize("backend", bulkhit.backends())
def test_backends_agree(mesh, backend):
    x, y = np.mgrid[-1:9:0.25, -1:9:0.25]
    assert_same(mesh.locate(x, y, backend=backend), mesh.locate(x, y))
    assert_same(
        bulkhit.circle_hits(mesh[9], x, y, 1, backend=backend),
        bulkhit.circle_hits(mesh[9], x, y, 1),
    )
