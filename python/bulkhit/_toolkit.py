"""The shape toolkit. ``shapes`` and ``pose`` are as in the pair tests; results are in world space.

A shape's vertices are numbered from 0 as they were given, ring after ring, without a last vertex
that only closes its ring. Edge k runs from vertex k to the next of its ring.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _fills, _mistakes
from ._arrays import ALL_LAYERS, Array, Flags, Indices, Reals
from ._batch import Batch
from ._options import flag, options
from ._placing import ShapesLike, pair_up, resolve, shapes_crs
from ._polygons import Polygons, offsets_from
from ._results import Description, Projection, Reach, Vertices
from ._shapes import Selection, Shapes, interruptibly


def make_poses(
    angle: ArrayLike = 0.0,
    x: ArrayLike = 0.0,
    y: ArrayLike = 0.0,
    *,
    pivot: ArrayLike | None = None,
    center_of: ShapesLike | None = None,
    threads: int = 1,
    out: Reals | None = None,
) -> Reals:
    """Make poses that turn counter-clockwise by ``angle`` radians, then move by (x, y).

    The turn is about the origin, a ``pivot`` of shape (..., 2), or the centres of the shapes in
    ``center_of``. The result has shape (..., 4): cos, sin, x and y.

    >>> bulkhit.make_poses(np.pi / 2, pivot=(1, 0)).round(12)
    array([ 0.,  1.,  1., -1.])
    """
    _mistakes.check_series_order(x, y)
    columns = {
        name: _arrays.column(value, name) for name, value in (("angle", angle), ("x", x), ("y", y))
    }
    if pivot is not None:
        if center_of is not None:
            raise TypeError("give pivot or center_of, not both")
        columns |= _arrays.pairs(pivot, "pivot")
    how = options(threads)
    batch = Batch(columns, how) if center_of is None else pair_up(center_of, None, columns, how)
    poses: Reals = batch.array(batch.library.make_poses, "pose", out)
    return poses


def describe(
    shapes: ShapesLike,
    *,
    density: ArrayLike = 1.0,
    pose: ArrayLike | None = None,
    threads: int = 1,
    out: Description | None = None,
) -> Description:
    """Classify and measure each shape. Areas, centres and inertias respect holes.

    >>> plate = bulkhit.describe([(0, 0), (6, 0), (6, 2), (0, 2)], density=0.5)
    >>> bulkhit.Kind(plate.kind)
    <Kind.CONVEX: 2>
    >>> print(plate.area, plate.center, plate.mass, plate.bounds)
    12.0 [3. 1.] 6.0 [0. 0. 6. 2.]
    >>> bulkhit.describe(bulkhit.Polygons([[(0, 0)]], radius=2)).corner_radius
    array([2.])
    """
    chosen = resolve(shapes)
    batch = pair_up(chosen, pose, {"density": _arrays.column(density, "density")}, options(threads))
    description = batch.record(batch.library.describe, Description, out)
    if (radii := _in_c_order(chosen, "radius", batch)) is not None:
        description._corner_radius = radii.astype(batch.precision).reshape(batch.shape)[()]
    if (codes := _in_c_order(chosen, "fill", batch)) is not None:
        description._fill = codes.reshape(batch.shape).copy()[()]
    if isinstance(chosen, Selection) and isinstance(chosen._source, Polygons):
        source, rows = chosen._source, chosen._rows
        description._find_overlapping = partial(_overlapping, source, rows, batch.shape)
    if isinstance(out, Description):
        vars(out).clear()
        vars(out).update(vars(description))
    return description


def _overlapping(polygons: Polygons, rows: Array, shape: tuple[int, ...]) -> Flags:
    flags: Flags = polygons._overlapping()[np.broadcast_to(rows, shape)]
    return flags


def reach_from(
    shapes: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    threads: int = 1,
    out: Reach | None = None,
) -> Reach:
    """Find each shape's bounding radius about a point, and its vertex closest to that point.

    With the normals of `list_vertices`, ``axis`` completes the separating axes against a circle.

    >>> reach = bulkhit.reach_from([(0, 0), (4, 0), (0, 3)], 4, 0)
    >>> print(reach.radius, reach.vertex_index)
    5.0 1
    """
    queries = _arrays.points(x, y, shapes_crs(shapes, pose))
    batch = pair_up(shapes, pose, queries, options(threads))
    return batch.record(batch.library.reach_from, Reach, out)


def project(
    shapes: ShapesLike,
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pose: ArrayLike | None = None,
    threads: int = 1,
    out: Projection | None = None,
) -> Projection:
    """Project each shape on the direction (x, y), and find its farthest vertex and edge that way.

    The direction is used as given, not normalised.

    >>> shadow = bulkhit.project([(1, 1), (4, 1), (1, 3)], [1, 0], [0, 1])
    >>> shadow.min, shadow.max, shadow.vertex_index
    (array([1., 1.]), array([4., 3.]), array([1, 2]))
    """
    batch = pair_up(shapes, pose, _arrays.points(x, y), options(threads))
    return batch.record(batch.library.project, Projection, out)


def list_vertices(shapes: ShapesLike, *, pose: ArrayLike | None = None) -> Vertices:
    """List each shape's vertices, with the outward normals of its edges.

    >>> bulkhit.list_vertices([(0, 0), (4, 0), (0, 3)], pose=(1, 0, 10, 20)).vertex
    array([[10., 20.],
           [14., 20.],
           [10., 23.]])
    """
    batch = pair_up(shapes, pose, {}, options())
    return batch.listing(batch.library.list_vertices, Vertices)


def transform(shapes: ShapesLike, pose: ArrayLike | None = None) -> Polygons:
    """Make a set of copies of the shapes at their poses, in C order, which can then be searched.

    The copies keep their fills, radii and layers, and a container stays one.

    >>> box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    >>> crates = bulkhit.transform(box, bulkhit.make_poses(0, [0, 10, 20], 0))
    >>> crates.locate([20.5, 5.0], 0)
    array([ 2, -1])
    """
    # A set pickles as its arrays, so the copies are made from a list of the moved vertices.
    chosen = resolve(shapes)
    batch = pair_up(chosen, pose, {}, options())
    moved = batch.listing(batch.library.list_vertices, Vertices)
    if isinstance(chosen, Selection) and isinstance(chosen._source, Polygons):
        parts, polygons = chosen._source._nesting(
            np.broadcast_to(chosen._rows, batch.shape).ravel()
        )
    else:
        parts = polygons = np.arange(batch.size + 1)
    rings = offsets_from(np.bincount(parts[polygons[moved.query_index]] + moved.ring_index))
    # Close each ring, or a last vertex that equals the first would be taken for the closing one.
    closed = np.insert(moved.vertex, rings[1:], moved.vertex[rings[:-1]], axis=0)
    radii, codes = (_in_c_order(chosen, name, batch) for name in ("radius", "fill"))
    return Polygons.from_offsets(
        closed,
        rings + np.arange(len(rings)),
        parts,
        polygons,
        fill="even-odd" if codes is None else _fills.names_of(codes),
        container=False if codes is None else _fills.are_containers(codes),
        radius=0.0 if radii is None else radii,
        layers=_in_c_order(chosen, "layers", batch),
        dtype=closed.dtype,
    )


def concatenate(shapes: Iterable[ShapesLike]) -> Polygons:
    """Make one set of several lots of shapes, numbered lot after lot, each in C order.

    The shapes keep all that `transform` keeps. The set is float32 only if every lot is.

    >>> room = bulkhit.Polygons([[(0, 0), (9, 0), (9, 9), (0, 9)]], container=True)
    >>> kinds = bulkhit.concatenate([room, bulkhit.Polygons([[(0, 0)]], radius=1)])
    >>> scene = bulkhit.Scene(kinds[[0, 1, 1]], bulkhit.make_poses(0, [0, 2, 6], [0, 2, 6]))
    >>> scene.locate([-1, 2, 4, 6], [-1, 2, 4, 6])
    array([ 0,  1, -1,  2])
    """
    if isinstance(shapes, Shapes | Selection):
        raise TypeError("concatenate takes a list, such as [level, bodies]")
    lots = [transform(lot) for lot in shapes] or [transform(Polygons([]))]

    def joined_offsets(name: str) -> Array:
        return offsets_from(np.concatenate([np.diff(lot._arrays[name]) for lot in lots]))

    def joined(name: str, absent: np.generic) -> Array:
        each = [np.broadcast_to(lot._arrays.get(name, absent), len(lot)) for lot in lots]
        return np.concatenate(each)

    vertices = np.concatenate([lot.vertices for lot in lots])
    codes = joined("fill", np.uint8(0))
    has_layers = any("layers" in lot._arrays for lot in lots)
    return Polygons.from_offsets(
        vertices,
        *map(joined_offsets, ("ring_offsets", "part_offsets", "polygon_offsets")),
        fill=_fills.names_of(codes),
        container=_fills.are_containers(codes),
        radius=joined("radius", np.float32(0)),
        layers=joined("layers", ALL_LAYERS) if has_layers else None,
        dtype=vertices.dtype,
    )


class _Outline(NamedTuple):
    query_index: Indices
    ring_index: Indices
    vertex: Reals
    hole: Flags


def weld(
    shapes: ShapesLike,
    container: bool = False,
    *,
    pose: ArrayLike | None = None,
    layers: ArrayLike | None = None,
) -> Polygons:
    """Make one polygon that holds just what the shapes hold, without the seams between them.

    Of a mesh, that is its boundary. As a ``container``, it is solid outside and free inside. Where
    shapes overlap, their edges may stay. Flat shapes are left out, and none may be round or a
    container. Without ``layers``, the polygon has those of all the shapes together.

    >>> tile = [(0, 0), (1, 0), (1, 1), (0, 1)]
    >>> wall = bulkhit.weld(tile, pose=bulkhit.make_poses(0, [0, 1, 2], 0))
    >>> wall.vertices.tolist()
    [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [0.0, 1.0]]
    """
    container, chosen = flag("container", container), resolve(shapes)
    batch = pair_up(chosen, pose, {}, options())
    if layers is None and (each := _in_c_order(chosen, "layers", batch)) is not None:
        layers = np.bitwise_or.reduce(each)
    work = partial(batch.library.weld, batch.size, batch.all_inputs(), {}, batch.options)

    # A set pickles as its arrays, so the polygon is made anew from a list of its vertices.
    result = Batch({"rows": np.array(0)}, batch.options, batch.precision)
    result.whole["polygons"] = interruptibly(work, 6 * batch.size + batch.shape_size)
    outline = result.listing(result.library.list_vertices, _Outline)
    rings = offsets_from(np.bincount(outline.ring_index))
    parts = np.append(np.flatnonzero(~outline.hole[rings[:-1]]), len(rings) - 1)
    return Polygons.from_offsets(
        outline.vertex,
        rings,
        parts,
        [0, len(parts) - 1],
        fill="signed",
        container=container,
        layers=layers,
        dtype=batch.precision,
    )


def _in_c_order(chosen: Selection | Array, name: str, batch: Batch) -> Array | None:
    """Give the "radius", "layers" or "fill" of each row's shape, if the shapes have any."""
    values = chosen._values(name) if isinstance(chosen, Selection) else None
    return None if values is None else np.broadcast_to(values, batch.shape).ravel()
