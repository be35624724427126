"""Tests of each query against its own shape. Shapes, poses and queries broadcast together."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _mistakes
from ._arrays import Array, Flags, Reals
from ._batch import Batch
from ._mesh import Mesh
from ._options import Boundary, CircleBoundary, Options, flag, options
from ._placing import ShapesLike, corners_of, pair_up, place, resolve, shapes_crs
from ._results import CastCollisions, Collisions, Contacts, Impacts, OverlapContacts, Overlaps
from ._shapes import Selection, Shapes

_Listed = TypeVar("_Listed", Collisions, CastCollisions, Overlaps)


def _triangles(shapes: ShapesLike) -> ShapesLike:
    source = shapes._source if isinstance(shapes, Selection) else shapes
    if isinstance(source, Mesh):
        if not source._has_only_triangles():
            raise TypeError(
                "triangles cannot be a Mesh that has larger faces: use point_in_polygon, "
                "or Mesh.weights"
            )
        return shapes
    if isinstance(source, Shapes):
        raise TypeError("triangles must be an array or a Mesh, not Polygons")
    corners = corners_of(shapes, "triangles")
    if corners.shape[-2:] != (3, 2):
        raise ValueError(f"triangles must have shape (..., 3, 2), not {corners.shape}")
    return corners


def point_in_triangle(
    triangles: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    boundary: Boundary = "closed",
    threads: int = 1,
    backend: str | None = None,
    out: Flags | None = None,
) -> Flags:
    """Test whether each point is in its triangle, exactly.

    ``triangles`` is an array of shape (..., 3, 2), a `Mesh` of triangles, or a selection from one.

    >>> triangle = [(0, 0), (4, 0), (0, 4)]
    >>> bulkhit.point_in_triangle(triangle, [1, 2, 3], [1, 2, 3])
    array([ True,  True, False])
    >>> bulkhit.point_in_triangle(triangle, [[1, 1], [2, 2]], boundary="open")
    array([ True, False])
    """
    return point_in_polygon(
        _triangles(triangles),
        x,
        y,
        pose=pose,
        boundary=boundary,
        threads=threads,
        backend=backend,
        out=out,
    )


def point_in_polygon(
    shapes: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    boundary: Boundary = "closed",
    threads: int = 1,
    backend: str | None = None,
    out: Flags | None = None,
) -> Flags:
    """Test whether each point is in its shape, exactly.

    ``shapes`` is an array of rings of shape (..., N, 2), a `Mesh`, `Polygons`, or a selection from
    either. Each ring of an array is a shape of its own: a polygon with holes needs `Polygons`. To
    find which of many shapes holds a point, use `Shapes.locate`.

    >>> ell = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]
    >>> centres = np.array([0.5, 1.5])
    >>> bulkhit.point_in_polygon(ell, centres[None, :], centres[:, None])
    array([[ True,  True],
           [ True, False]])
    """
    queries = _arrays.points(x, y, shapes_crs(shapes, pose))
    batch = pair_up(shapes, pose, queries, options(threads, backend, boundary))
    hit: Flags = batch.array(batch.library.contains, "hit", out)
    return hit


def barycentric(
    triangles: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    boundary: Boundary = "closed",
    threads: int = 1,
    backend: str | None = None,
    out: Reals | None = None,
) -> Reals:
    """Give each point's three weights in its triangle, along a new last axis; NaN for a miss.

    >>> bulkhit.barycentric([(0, 0), (4, 0), (0, 4)], [1, 5], [2, 5])
    array([[0.25, 0.25, 0.5 ],
           [ nan,  nan,  nan]])
    """
    how = options(threads, backend, boundary)
    batch = pair_up(_triangles(triangles), pose, _arrays.points(x, y), how)
    weights: Reals = batch.array(batch.library.contains, "weights", out)
    return weights


def circle_hits(
    shapes: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    radius: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    boundary: CircleBoundary = "closed",
    margin: float = 0.0,
    threads: int = 1,
    backend: str | None = None,
    out: Flags | None = None,
) -> Flags:
    """Test whether each circle hits its shape, exactly. ``radius`` is required.

    ``shapes`` is as in `point_in_polygon`. ``margin`` is added to each radius.

    >>> square = [(0, 0), (4, 0), (4, 4), (0, 4)]
    >>> bulkhit.circle_hits(square, 7, 8, radius=[4, 5, 6])
    array([False,  True,  True])
    """
    how = options(threads, backend, boundary, margin=margin)
    queries = _arrays.circles(x, y, radius, shapes_crs(shapes, pose))
    batch = pair_up(shapes, pose, queries, how)
    hit: Flags = batch.array(batch.library.collide, "hit", out)
    return hit


def circle_contacts(
    shapes: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    radius: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    boundary: CircleBoundary = "closed",
    margin: float = 0.0,
    threads: int = 1,
    backend: str | None = None,
    out: Contacts | None = None,
) -> Contacts:
    """As `circle_hits`, with the depth, the normal and the contact point of every pair.

    With a radius of 0, ``-depth`` is the signed distance to the outline.

    >>> square = [(0, 0), (4, 0), (4, 4), (0, 4)]
    >>> contacts = bulkhit.circle_contacts(square, [4.5, 7], 2, radius=1)
    >>> contacts.hit, contacts.depth
    (array([ True, False]), array([ 0.5, -2. ]))
    """
    how = options(threads, backend, boundary, margin=margin)
    queries = _arrays.circles(x, y, radius, shapes_crs(shapes, pose))
    batch = pair_up(shapes, pose, queries, how)
    return batch.record(batch.library.collide, Contacts, out)


def circle_collisions(
    shapes: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    radius: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    boundary: CircleBoundary = "closed",
    margin: float = 0.0,
    threads: int = 1,
    backend: str | None = None,
) -> Collisions:
    """As `circle_contacts`, but list only the pairs that hit: the narrow phase of a physics step.

    ``query_index`` is the position of the pair, and ``shape_index`` that of its shape in its mesh,
    set or array.

    >>> box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    >>> places = bulkhit.make_poses(0, [0, 10, 20], 0)
    >>> hits = bulkhit.circle_collisions(box, 11.5, 0, radius=1, pose=places)
    >>> hits.query_index, hits.depth
    (array([1]), array([0.5]))
    """
    chosen = resolve(shapes)
    how = options(threads, backend, boundary, margin=margin)
    queries = _arrays.circles(x, y, radius, shapes_crs(chosen, pose))
    batch = pair_up(chosen, pose, queries, how)
    return _renumbered(batch.listing(batch.library.collide_list, Collisions), chosen, batch)


def cast_hits(
    shapes: ShapesLike,
    start: ArrayLike,
    end: ArrayLike,
    radius: ArrayLike = 0.0,
    *,
    pose: ArrayLike | None = None,
    boundary: CircleBoundary = "closed",
    skip_start_hits: bool = False,
    threads: int = 1,
    backend: str | None = None,
    out: Flags | None = None,
) -> Flags:
    """Test whether each ray, or moving circle, hits its shape anywhere on its way, exactly.

    That is also the test of a capsule. ``shapes`` is as in `point_in_polygon`, and the casts are as
    in `Shapes.cast`.

    >>> square = [(0, 0), (4, 0), (4, 4), (0, 4)]
    >>> bulkhit.cast_hits(square, (-9, 5), (9, 5), radius=[0, 1, 2])
    array([False,  True,  True])
    """
    how = options(threads, backend, boundary)
    queries = _arrays.casts(start, end, radius, shapes_crs(shapes, pose))
    batch = pair_up(shapes, pose, queries, how)
    batch.whole["skip_start_hits"] = flag("skip_start_hits", skip_start_hits)
    hit: Flags = batch.array(batch.library.cast, "hit", out)
    return hit


def cast_impacts(
    shapes: ShapesLike,
    start: ArrayLike,
    end: ArrayLike,
    radius: ArrayLike = 0.0,
    *,
    pose: ArrayLike | None = None,
    boundary: CircleBoundary = "closed",
    skip_start_hits: bool = False,
    threads: int = 1,
    backend: str | None = None,
    out: Impacts | None = None,
) -> Impacts:
    """As `cast_hits`, with the fraction, the normal, the point and the edge of each first touch.

    >>> square = [(0, 0), (4, 0), (4, 4), (0, 4)]
    >>> impacts = bulkhit.cast_impacts(square, (9, 2), [(1, 2), (9, 9)], radius=1)
    >>> impacts.hit, impacts.fraction, impacts.edge_index
    (array([ True, False]), array([0.5, nan]), array([ 1, -1]))
    """
    how = options(threads, backend, boundary)
    queries = _arrays.casts(start, end, radius, shapes_crs(shapes, pose))
    batch = pair_up(shapes, pose, queries, how)
    batch.whole["skip_start_hits"] = flag("skip_start_hits", skip_start_hits)
    return batch.record(batch.library.cast, Impacts, out)


def cast_collisions(
    shapes: ShapesLike,
    start: ArrayLike,
    end: ArrayLike,
    radius: ArrayLike = 0.0,
    *,
    pose: ArrayLike | None = None,
    boundary: CircleBoundary = "closed",
    skip_start_hits: bool = False,
    threads: int = 1,
    backend: str | None = None,
) -> CastCollisions:
    """As `cast_impacts`, but list only the pairs that hit, as `circle_collisions` does.

    >>> box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    >>> places = bulkhit.make_poses(0, [0, 10, 20], 0)
    >>> hits = bulkhit.cast_collisions(box, (10, 5), (10, -3), pose=places)
    >>> hits.query_index, hits.fraction, hits.point
    (array([1]), array([0.5]), array([[10.,  1.]]))
    """
    chosen = resolve(shapes)
    how = options(threads, backend, boundary)
    queries = _arrays.casts(start, end, radius, shapes_crs(chosen, pose))
    batch = pair_up(chosen, pose, queries, how)
    batch.whole["skip_start_hits"] = flag("skip_start_hits", skip_start_hits)
    return _renumbered(batch.listing(batch.library.cast_list, CastCollisions), chosen, batch)


def overlap_hits(
    shapes: ShapesLike,
    others: ShapesLike,
    *,
    pose: ArrayLike | None = None,
    other_pose: ArrayLike | None = None,
    threads: int = 1,
    backend: str | None = None,
    out: Flags | None = None,
) -> Flags:
    """Test whether each of ``others`` overlaps or touches its shape, exactly.

    Both are as ``shapes`` in `point_in_polygon`. ``other_pose`` places the others.

    >>> box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    >>> bulkhit.overlap_hits(box, box, other_pose=bulkhit.make_poses(0, [1, 2, 3], 0))
    array([ True,  True, False])
    """
    batch = _pair_shapes(shapes, pose, others, other_pose, options(threads, backend))
    hit: Flags = batch.array(batch.library.overlap, "hit", out)
    return hit


def overlap_contacts(
    shapes: ShapesLike,
    others: ShapesLike,
    *,
    pose: ArrayLike | None = None,
    other_pose: ArrayLike | None = None,
    threads: int = 1,
    backend: str | None = None,
    out: OverlapContacts | None = None,
) -> OverlapContacts:
    """As `overlap_hits`, with the depth and the normal of each convex pair that overlaps.

    >>> box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    >>> contacts = bulkhit.overlap_contacts(box, box, other_pose=bulkhit.make_poses(0, [1.5, 3], 0))
    >>> contacts.hit, contacts.depth, contacts.normal[:, 0]
    (array([ True, False]), array([0.5, nan]), array([ 1., nan]))
    """
    batch = _pair_shapes(shapes, pose, others, other_pose, options(threads, backend))
    return batch.record(batch.library.overlap, OverlapContacts, out)


def overlap_collisions(
    shapes: ShapesLike,
    others: ShapesLike,
    *,
    pose: ArrayLike | None = None,
    other_pose: ArrayLike | None = None,
    threads: int = 1,
    backend: str | None = None,
) -> Overlaps:
    """As `overlap_contacts`, but list only the pairs that overlap, as `circle_collisions` does.

    >>> box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    >>> hits = bulkhit.overlap_collisions(box, box, pose=bulkhit.make_poses(0, [3, 1.5], 0))
    >>> hits.query_index, hits.depth
    (array([1]), array([0.5]))
    """
    chosen = resolve(shapes)
    batch = _pair_shapes(chosen, pose, others, other_pose, options(threads, backend))
    return _renumbered(batch.listing(batch.library.overlap_list, Overlaps), chosen, batch)


def _pair_shapes(
    shapes: ShapesLike,
    pose: ArrayLike | None,
    others: ShapesLike,
    other_pose: ArrayLike | None,
    how: Options,
) -> Batch:
    _mistakes.check_same_crs(shapes_crs(others, other_pose), shapes_crs(shapes, pose), "others")
    placed = place(others, other_pose, "others", "other_pose", prefix="other_")
    batch = pair_up(shapes, pose, placed.columns, how, placed.dtype)
    placed.attach(batch)
    return batch


def _renumbered(found: _Listed, chosen: Selection | Array, batch: Batch) -> _Listed:
    """The library sees an array's triangles a block at a time, and numbers each block's from 0."""
    if isinstance(chosen, Selection):
        return found
    numbers = np.arange(chosen.size // 6).reshape(chosen.shape[:-2])
    return found._replace(shape_index=np.broadcast_to(numbers, batch.shape).flat[found.query_index])
