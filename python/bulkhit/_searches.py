"""The searches, which meshes, polygon sets and scenes share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

import bulkhit

from . import _arrays, _labels, _mistakes, _totals
from ._arrays import ALL_LAYERS, Array, Columns, Flags, Indices, Precision
from ._batch import Batch, Output
from ._grids import batch_type
from ._options import Boundary, CircleBoundary, Options, distance, flag, integer, options
from ._rasters import Transform, Window, pixel_centres
from ._results import (
    CastCollisions,
    Collisions,
    DeepestHit,
    FirstHit,
    Hits,
    Nearest,
    Overlaps,
    Slide,
)


class Searchable(ABC):
    """Numbered shapes with a spatial index."""

    # The CRS of the GeoSeries that the shapes came from. It only warns, so pickles omit it.
    _source_crs: object = None

    @property
    @abstractmethod
    def dtype(self) -> Precision:
        """The precision that the coordinates are kept in."""

    @abstractmethod
    def _attach_index(self, batch: Batch) -> None:
        """Give the batch an index in its precision, which will not change while the batch lives."""

    @abstractmethod
    def _count_numbers(self, batch: Batch) -> int:
        """Give the number after that of the last shape in the batch's index."""

    @abstractmethod
    def _for_each_shape(self, batch: Batch, values: Array, name: str) -> Array:
        """Spread the values into a row for each number that the batch's index has room for."""

    def locate(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        *,
        boundary: Boundary = "closed",
        snap: float = 0.0,
        highest: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Indices | None = None,
    ) -> Indices:
        """Find the lowest shape that holds each point, or -1.

        With ``highest``, find the highest: the topmost in drawing order. With ``snap``, a point
        that no shape holds gets the nearest one within that distance. A grid that is given as
        ``x[None, :], y[:, None]`` is much quicker than its points.

        >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
        >>> mesh.locate([0.8, 0.2, 1.1], [0.5, 0.5, 0.5])
        array([ 0,  1, -1])
        >>> mesh.locate([[0.5, 0.5], [1.1, 0.5]], highest=True, snap=0.25)
        array([1, 0])
        """
        how = options(threads, backend, boundary, highest=highest, snap=snap)
        points = _arrays.points(x, y, self._source_crs)
        batch = self._search(points, how, mask, ignore, make_batch=batch_type(points))
        found: Indices = batch.array(batch.library.locate, "shape_index", out)
        return found

    def rasterize(
        self,
        transform: Transform,
        shape: Sequence[int],
        *,
        dtype: DTypeLike | None = None,
        values: ArrayLike | None = None,
        fill: complex | None = None,
        window: Window | None = None,
        boundary: Boundary = "closed",
        snap: float = 0.0,
        highest: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Array | None = None,
    ) -> Array:
        """Give each pixel the number of the shape that `locate` finds at its centre, or ``fill``.

        As in rasterio, ``transform`` is an Affine or its numbers (a, b, c, d, e, f), and ``shape``
        is (rows, columns). With u = column + 0.5 and v = row + 0.5, a centre is
        (a*u + b*v + c, d*u + e*v + f), in float64. ``window`` picks a part of the raster: it is a
        Window, or (rows, columns) as slices, ranges or (start, stop). With ``highest``, later
        shapes paint over earlier ones, as in GDAL. There is no ``all_touched``.

        ``values``, one for all shapes or one for each, take the place of the numbers. The type is
        ``dtype``, or that of ``out`` or ``values``, or else int32. The default ``fill`` is -1, NaN
        or False. In an unsigned type it is the largest number, or with ``values`` 0.

        >>> zones = bulkhit.Polygons([[(0, 0), (2, 0), (2, 2), (0, 2)], [(2, 0), (5, 0), (2, 2)]])
        >>> zones.rasterize((1, 0, 0, 0, -1, 2), (2, 5))
        array([[ 0,  0,  1, -1, -1],
               [ 0,  0,  1,  1, -1]], dtype=int32)
        >>> zones.rasterize((1, 0, 0, 0, -1, 2), (2, 5), values=[0.5, 7], window=np.s_[1:, 1:])
        array([[0.5, 7. , 7. , nan]])
        """
        how = options(threads, backend, boundary, highest=highest, snap=snap)
        centres, make_batch = pixel_centres(transform, shape, window)
        batch = self._search(centres, how, mask, ignore, make_batch=make_batch)
        each, miss = _labels.choose(self._count_numbers(batch), values, fill, dtype, out)
        batch.whole["miss"] = miss
        if each is not None:
            labels = self._for_each_shape(batch, each, "values")
            batch.whole["labels"] = np.ascontiguousarray(labels, miss.dtype)
        output = Output(batch, miss.dtype, (), out)
        raster: Array = batch.fill(batch.library.locate, {"labels": output})[0]
        return raster

    def locate_all(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        *,
        boundary: Boundary = "closed",
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
    ) -> Hits:
        """List every shape that holds each point.

        >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
        >>> mesh.locate_all([2.0, 0.5], [2.0, 0.5])
        Hits(query_index=array([1, 1]), shape_index=array([0, 1]))
        """
        how = options(threads, backend, boundary)
        batch = self._search(_arrays.points(x, y, self._source_crs), how, mask, ignore)
        return batch.listing(batch.library.locate_all, Hits)

    def count(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        *,
        weights: ArrayLike | None = None,
        all: bool = False,
        boundary: Boundary = "closed",
        snap: float = 0.0,
        highest: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
    ) -> Array:
        """Count the points in each shape, or sum their ``weights``, skipping the missing ones.

        A point counts for the shape that `locate` gives, or with ``all`` for each that holds it.
        With a ``radius`` it is a circle, which counts for each shape that it hits.

        >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
        >>> mesh.count([0.8, 0.5, 9], 0.5), mesh.count([0.8, 0.5], 0.5, weights=[2, 5], all=True)
        (array([2, 0]), array([7., 5.]))
        """
        how = options(threads, backend, boundary, highest=highest, snap=snap)
        others = _arrays.filters(mask, ignore)
        if radius is not None:
            others["radius"] = _arrays.column(radius, "radius")
        if weights is not None:
            others["weights"] = _arrays.reals(weights, "weights")
        return _totals.count(self, x, y, others, how, flag("all", all))

    def nearest(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        max_distance: ArrayLike = math.inf,
        *,
        boundary: Boundary = "closed",
        highest: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Nearest | None = None,
    ) -> Nearest:
        """Find the shape that `locate` gives for each point, or else the nearest one.

        The distance is to that shape's outline, and negative inside. No shape farther than
        ``max_distance`` counts, which broadcasts with the points. Of equally near shapes the lowest
        wins, or with ``highest`` the highest.

        >>> zones = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)], [(9, 0), (9, 4), (12, 0)]])
        >>> near = zones.nearest([1, 7, 50], 2, max_distance=10)
        >>> near.shape_index, near.distance
        (array([ 0,  1, -1]), array([-1.,  2., nan]))
        >>> near.point[1]
        array([9., 2.])
        """
        columns = _arrays.points(x, y, self._source_crs)
        _mistakes.check_number_is_y(columns["x"], y, "max_distance")
        limit = _arrays.column(max_distance, "max_distance")
        # As a column, a plain infinity would make every call one in float64.
        if not (isinstance(limit, float) and limit == math.inf):
            columns["max_distance"] = limit
        how = options(threads, backend, boundary, highest=highest)
        batch = self._search(columns, how, mask, ignore)
        return batch.record(batch.library.nearest, Nearest, out)

    def collide(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        *,
        boundary: CircleBoundary = "closed",
        margin: float = 0.0,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
    ) -> Collisions:
        """List every shape that each circle hits, with the contact.

        ``radius`` is required. ``margin`` adds the near misses, with a negative depth.

        >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
        >>> hits = walls.collide([9.0, 4.5], [9.0, 2.0], radius=1)
        >>> hits.query_index, hits.shape_index, hits.depth, hits.contact
        (array([1]), array([0]), array([0.5]), array([[3.5, 2. ]]))
        """
        how = options(threads, backend, boundary, margin=margin)
        batch = self._search(_arrays.circles(x, y, radius, self._source_crs), how, mask, ignore)
        return batch.listing(batch.library.collide_all, Collisions)

    def collide_any(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        *,
        boundary: CircleBoundary = "closed",
        margin: float = 0.0,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Flags | None = None,
    ) -> Flags:
        """Test whether each circle hits any shape. The search stops at the first that it finds.

        >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
        >>> walls.collide_any([9.0, 4.5], [9.0, 2.0], radius=1)
        array([False,  True])
        """
        how = options(threads, backend, boundary, margin=margin)
        batch = self._search(_arrays.circles(x, y, radius, self._source_crs), how, mask, ignore)
        hit: Flags = batch.array(batch.library.collide_deepest, "hit", out)
        return hit

    def collide_deepest(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        radius: ArrayLike | None = None,
        *,
        boundary: CircleBoundary = "closed",
        margin: float = 0.0,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: DeepestHit | None = None,
    ) -> DeepestHit:
        """Find the shape that each circle hits with the greatest depth; of equals, the lowest.

        >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)], [(6, 0), (6, 4), (8, 0)]])
        >>> deepest = walls.collide_deepest([4.75, 5.5, 20], 2, radius=2)
        >>> deepest.shape_index, deepest.depth
        (array([ 0,  1, -1]), array([1.25, 1.5 ,  nan]))
        """
        how = options(threads, backend, boundary, margin=margin)
        batch = self._search(_arrays.circles(x, y, radius, self._source_crs), how, mask, ignore)
        return batch.record(batch.library.collide_deepest, DeepestHit, out)

    def cast(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radius: ArrayLike = 0.0,
        *,
        boundary: CircleBoundary = "closed",
        skip_start_hits: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: FirstHit | None = None,
    ) -> FirstHit:
        """Find the shape that each ray, or moving circle, hits first; of equals, the lowest.

        The centre goes from ``start`` to ``end``, which have shape (..., 2). A cast that hits
        before it has moved has the fraction 0, and is marked in ``at_start``. With
        ``skip_start_hits`` it misses such shapes altogether.

        >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)], [(6, 0), (6, 4), (8, 0)]])
        >>> first = walls.cast([(-4, 2), (2, 2), (2, 9)], [(12, 2), (10, 2), (10, 9)])
        >>> first.shape_index, first.fraction
        (array([ 0,  0, -1]), array([0.25, 0.  ,  nan]))
        >>> first.at_start
        array([False,  True, False])
        >>> shot = walls.cast((2, 2), (10, 2), radius=1, skip_start_hits=True)
        >>> print(shot.shape_index, shot.fraction, shot.point)
        1 0.375 [6. 2.]
        """
        how = options(threads, backend, boundary)
        batch = self._search(_arrays.casts(start, end, radius, self._source_crs), how, mask, ignore)
        batch.whole["skip_start_hits"] = flag("skip_start_hits", skip_start_hits)
        return batch.record(batch.library.cast_first, FirstHit, out)

    def cast_any(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radius: ArrayLike = 0.0,
        *,
        boundary: CircleBoundary = "closed",
        skip_start_hits: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Flags | None = None,
    ) -> Flags:
        """Test whether each cast hits any shape, as for a line of sight. It is quicker than `cast`.

        >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
        >>> walls.cast_any((-1, 2), [(9, 2), (-1, 9)])
        array([ True, False])
        """
        how = options(threads, backend, boundary)
        batch = self._search(_arrays.casts(start, end, radius, self._source_crs), how, mask, ignore)
        batch.whole["skip_start_hits"] = flag("skip_start_hits", skip_start_hits)
        hit: Flags = batch.array(batch.library.cast_first, "hit", out)
        return hit

    def cast_all(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radius: ArrayLike = 0.0,
        *,
        boundary: CircleBoundary = "closed",
        skip_start_hits: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
    ) -> CastCollisions:
        """List every shape that each cast hits, with where it first meets that shape.

        A cast's hits ascend by shape. ``np.lexsort((hits.fraction, hits.query_index))`` gives the
        order in which they are met.

        >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)], [(6, 0), (6, 4), (8, 0)]])
        >>> hits = walls.cast_all((11, 0.5), (-5, 0.5))
        >>> hits.query_index, hits.shape_index, hits.point[:, 0]
        (array([0, 0]), array([0, 1]), array([4.  , 7.75]))
        """
        how = options(threads, backend, boundary)
        batch = self._search(_arrays.casts(start, end, radius, self._source_crs), how, mask, ignore)
        batch.whole["skip_start_hits"] = flag("skip_start_hits", skip_start_hits)
        return batch.listing(batch.library.cast_all, CastCollisions)

    def slide(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radius: ArrayLike,
        *,
        turns: int = 4,
        gap: float = 0.0,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Slide | None = None,
    ) -> Slide:
        """Move each circle from ``start`` towards ``end``, sliding along the shapes that it meets.

        A circle that starts clear of all shapes ends clear, exactly, and passes through none. It
        stops within ``gap`` of a wall, or by default a few roundings short, and spends the rest of
        its move along that wall. It turns so at most ``turns`` times: with 0 it just stops. One
        that does not start clear is first pushed out, or else marked as ``stuck``.

        >>> floor = bulkhit.Polygons([[(-9, -1), (9, -1), (9, 0), (-9, 0)]])
        >>> moved = floor.slide((0, 3), [(4, -1), (4, 2)], radius=1)
        >>> moved.position.round(6)
        array([[4., 1.],
               [4., 2.]])
        >>> moved.shape_index, moved.stuck
        (array([ 0, -1]), array([False, False]))
        """
        how = options(threads, backend)
        batch = self._search(_arrays.casts(start, end, radius, self._source_crs), how, mask, ignore)
        batch.whole |= {"turns": integer("turns", turns), "gap": distance("gap", gap)}
        return batch.record(batch.library.slide, Slide, out)

    def overlap(
        self,
        others: bulkhit.Shapes | bulkhit.Selection | ArrayLike | None = None,
        *,
        other_pose: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
    ) -> Overlaps:
        """List every shape that each of ``others`` overlaps or touches, exactly.

        ``others`` are shapes as in `point_in_polygon`, and ``other_pose`` places them. For convex
        shapes, ``depth * normal`` is the least move of the other that leaves the two just touching.

        Without ``others``, list every two of these shapes that overlap, once, with the lower number
        as the query. ``mask`` and ``ignore`` then have a row for each shape, and each of the two
        must pass the other's.

        >>> discs = bulkhit.Polygons([[(0, 0)], [(3, 0)], [(9, 0)]], radius=2)
        >>> discs.overlap([(4, -1), (8, -1), (8, 1), (4, 1)]).shape_index
        array([1, 2])
        >>> pairs = discs.overlap()
        >>> pairs.query_index, pairs.shape_index, pairs.depth
        (array([0]), array([1]), array([1.]))
        """
        how = options(threads, backend)
        if others is None:
            if other_pose is not None:
                raise TypeError("other_pose places the others, but there are none")
            return self._overlap_self(how, mask, ignore)

        # This cannot be at the top: _placing imports Polygons, which derives from this class.
        from ._placing import place, shapes_crs

        _mistakes.check_same_crs(shapes_crs(others, other_pose), self._source_crs, "others")
        placed = place(others, other_pose, "others", "other_pose", prefix="other_")
        batch = self._search(placed.columns, how, mask, ignore, placed.dtype)
        placed.attach(batch)
        return batch.listing(batch.library.overlap_all, Overlaps)

    def _overlap_self(
        self, how: Options, mask: ArrayLike | None, ignore: ArrayLike | None
    ) -> Overlaps:
        batch = self._search({}, how)
        if given := _arrays.filters(mask, ignore):
            for name, values in {"mask": ALL_LAYERS, "ignore": -1, **given}.items():
                batch.whole[name] = self._for_each_shape(batch, np.asarray(values), name)
        return self._list_own_pairs(batch)

    def _list_own_pairs(self, batch: Batch) -> Overlaps:
        return batch.listing(batch.library.overlap_self, Overlaps)

    def _search(
        self,
        columns: Columns,
        how: Options,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        *dtypes: np.dtype[Any],
        make_batch: Callable[..., Batch] = Batch,
    ) -> Batch:
        batch = make_batch(columns | _arrays.filters(mask, ignore), how, self.dtype, *dtypes)
        self._attach_index(batch)
        return batch
