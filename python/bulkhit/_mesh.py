"""Meshes: faces that share their vertices."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _faces, _fields, _mistakes
from ._arrays import FLOAT64, Array, Precision, Reals
from ._batch import Batch
from ._faces import PADDING
from ._fields import KeptBatch, Site
from ._options import Boundary, Options, flag, options
from ._polygons import Polygons, offsets_from
from ._rasters import Transform, Window, points_or_pixels
from ._results import Location
from ._shapes import Shapes


class Mesh(Shapes):
    """Faces, with a spatial index. Holes, overlaps, mixed winding and flat ones are all fine.

    ``vertices`` is (N, 2), or (N, 3) of which x and y are used. ``faces`` has a row of vertices for
    each face, in order round it and counted from ``start_index``. Rows may differ in length, or be
    padded at their ends with ``fill_value``, -1, NaN or masked entries. Without faces, ``vertices``
    is (T, 3, 2): the corners of each triangle. Both are copied.

    ``dtype=np.float32`` rounds the vertices, for a smaller and faster mesh. ``layers`` has 64 bits
    for all faces or for each, which a search's ``mask`` picks among.

    >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
    >>> mesh
    <bulkhit.Mesh: 2 shapes, 4 vertices, float64>
    >>> house = [[0, 0], [2, 0], [2, 2], [0, 2], [1, 3]]
    >>> bulkhit.Mesh(house, [[1, 2, 3, 4], [4, 3, 5, -999]], fill_value=-999, start_index=1).faces
    array([[ 0,  1,  2,  3],
           [ 3,  2,  4, -1]])
    """

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        fill_value: float | None = None,
        start_index: int = 0,
        layers: ArrayLike | None = None,
        dtype: DTypeLike = np.float64,
    ) -> None:
        if faces is None:
            if fill_value is not None or start_index != 0:
                raise TypeError("fill_value and start_index describe faces, but there are none")
            corners = _arrays.coordinates(vertices, "vertices", "vertices")
            if corners.ndim != 3 or corners.shape[1] != 3:
                raise ValueError(
                    f"without faces, vertices must have shape (T, 3, 2), not {corners.shape}"
                )
            vertices = corners.reshape(3 * len(corners), corners.shape[2])
            faces = np.arange(len(vertices)).reshape(-1, 3)
        coordinates = _arrays.vertex_table(vertices, "vertices")
        table = _faces.face_table(faces, len(coordinates), fill_value, start_index)
        self._adopt(
            {
                "vertices": _arrays.frozen(coordinates, _arrays.asked_precision(dtype)),
                "faces": _arrays.frozen(table),
            }
        )
        self._adopt_layers(layers)
        try:
            self._index(self.dtype)
        except IndexError:
            _faces.check_range(table, len(coordinates))
            raise

    @property
    def faces(self) -> NDArray[np.signedinteger[Any]]:
        """The (T, width) vertex indices, counted from 0 and padded with -1; read-only."""
        return self._arrays["faces"]

    def __len__(self) -> int:
        return len(self.faces)

    def _has_only_triangles(self) -> bool:
        return self.faces.shape[1] == 3 or bool(
            self._once("only triangles", self.dtype, lambda: np.all(self.faces[:, 3] == PADDING))
        )

    def _index_inputs(self, precision: Precision) -> dict[str, object]:
        return {"vertices": self.vertices.astype(precision, copy=False).T, "faces": self.faces.T}

    def _prepare(self, precision: Precision) -> dict[str, object]:
        if np.all(self.faces[:, 3:] == PADDING):
            return self._index_inputs(precision) | {"faces": self.faces.T[:3]}
        # Only the library's index takes larger faces. Its other calls take them as polygons.
        present = self.faces != PADDING
        corners, offsets = self.vertices[self.faces[present]], offsets_from(present.sum(axis=1))
        return Polygons.from_offsets(corners, offsets, dtype=precision)._inputs(precision)

    def _pickle_version(self) -> int:
        return super()._pickle_version() if self.faces.shape[1] == 3 else 2

    def weights(
        self,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        transform: Transform | None = None,
        shape: Sequence[int] | None = None,
        window: Window | None = None,
        boundary: Boundary = "closed",
        snap: float = 0.0,
        highest: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Location | None = None,
    ) -> Location:
        """Locate points as `locate` does, and give the weights of their faces' corners as well.

        In a triangle they are barycentric, and in other faces Wachspress or mean value coordinates.
        Those reproduce linear fields, are bilinear in a rectangle, and are continuous across edges.
        In a concave face some may be negative, so a value may lie outside its corners' range.

        The padding of a row of `faces` gets 0. A snapped point has the weights of the nearest point
        of its face. In place of points, ``transform``, ``shape`` and ``window`` give the centres of
        pixels, as in `rasterize`.

        >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
        >>> triangle, weights = mesh.weights([0.75, 2.0], [0.5, 2.0])
        >>> triangle
        array([ 0, -1])
        >>> weights
        array([[0.25, 0.25, 0.5 ],
               [ nan,  nan,  nan]])
        """
        how = options(threads, backend, boundary, highest=highest, snap=snap)
        points, make_batch = points_or_pixels(x, y, transform, shape, window)
        location = self._weigh(self._search(points, how, mask, ignore, make_batch=make_batch), out)
        location._origin = self._face_signature()
        if isinstance(out, Location):
            out._origin = location._origin
        return location

    def interpolate(
        self,
        values: ArrayLike,
        x: ArrayLike | Location | None = None,
        y: ArrayLike | None = None,
        *,
        transform: Transform | None = None,
        shape: Sequence[int] | None = None,
        window: Window | None = None,
        axis: int = 0,
        on: Site = "vertices",
        skip_nan: bool = False,
        dtype: DTypeLike | None = None,
        boundary: Boundary = "closed",
        snap: float = 0.0,
        highest: bool = False,
        mask: ArrayLike | None = None,
        ignore: ArrayLike | None = None,
        threads: int = 1,
        backend: str | None = None,
        out: Reals | None = None,
    ) -> Reals:
        """Interpolate values at the vertices, by `weights`. A point outside the mesh gets NaN.

        ``values`` has an entry for each vertex along ``axis``, and any number of fields along its
        other axes. As in `numpy.take`, the points' shape takes the place of that axis. Pass what
        `weights` returned in place of the points, and they are not searched for again. One from
        a mesh with other faces gives a warning. Or pass a raster, as in `rasterize`.

        With ``on="faces"`` there is an entry for each face, and a point gets that of its face.
        ``skip_nan`` leaves out the vertices whose values are NaN or masked, and weighs the others
        anew. ``dtype=np.float32`` rounds the results.

        >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
        >>> mesh.interpolate([0, 10, 10, 0], [0.25, 0.75, 2.0], 0.5)
        array([2.5, 7.5, nan])
        >>> gauges = mesh.weights([0.25, 0.75], 0.5)
        >>> hourly = [[0, 10, 10, 0], [0, 20, 20, 0], [0, 40, 40, 0]]
        >>> mesh.interpolate(hourly, gauges, axis=1)
        array([[ 2.5,  7.5],
               [ 5. , 15. ],
               [10. , 30. ]])
        >>> mesh.interpolate([5, 7], transform=(0.5, 0, 0, 0, -1, 1), shape=(1, 3), on="faces")
        array([[ 7.,  5., nan]])
        """
        if on not in ("vertices", "faces"):
            raise ValueError(f"on must be one of 'vertices', 'faces', not {on!r}")
        fields = _arrays.masked_reals(values, "values")
        axis = self._axis_of(fields.shape, axis, on)
        fields = fields.transpose(*range(axis), *range(axis + 1, fields.ndim), axis)
        asked = None if dtype is None else _arrays.asked_precision(dtype)
        # Asking for float64 widens the call. Asking for float32 only rounds its results.
        dtypes = [_arrays.filled_type(fields)] + [FLOAT64] * (asked is FLOAT64)

        how = options(threads, backend, boundary, highest=highest, snap=snap)
        if isinstance(x, Location):
            if y is not None or how != options(threads, backend):
                raise TypeError("a Location is final: it takes no y, boundary, snap or highest")
            if mask is not None or ignore is not None:
                raise TypeError("a Location is final: pass mask and ignore to weights")
            if transform is not None or shape is not None or window is not None:
                raise TypeError("a Location is final: pass transform, shape and window to weights")
            self._check_origin(x)
            batch: Batch = self._keep(x, on, how, *dtypes)
        else:
            points, make_batch = points_or_pixels(x, y, transform, shape, window)
            batch = self._search(points, how, mask, ignore, *dtypes, make_batch=make_batch)

        result_type = batch.precision if asked is None else asked
        if _fields.is_worth_picking(fields, batch, on, result_type):
            location = x if isinstance(x, Location) else self._weigh(batch, None)
            kept = self._keep(location, on, options(threads, backend), batch.precision)
            fields, batch = self._pick(fields, on, kept)
        batch.whole["skip_nan"] = flag("skip_nan", skip_nan)
        interpolated: Reals = _fields.carry(batch, fields, on, result_type, out, axis)
        return interpolated

    def _axis_of(self, shape: tuple[int, ...], axis: int, on: Site) -> int:
        """Check the axis of the values that runs over ``on``, and count it from the front."""
        if isinstance(axis, str):
            raise TypeError(f"axis must be an integer: in xarray, values.get_axis_num({axis!r})")
        counts = {"vertices": len(self.vertices), "faces": len(self)}
        if -len(shape) <= axis < len(shape) and shape[axis] == counts[on]:
            return axis % len(shape)
        other = "faces" if on == "vertices" else "vertices"
        cure = ""
        if counts[on] in shape:
            cure = f"; pass axis={shape.index(counts[on])}"
        elif counts[other] in shape:
            cure = f'; for values on the {other}, pass on="{other}"'
        raise ValueError(
            f"values must have an entry for each of {counts[on]} {on} along axis {axis}, "
            f"but their shape is {shape}{cure}"
        )

    def _weigh(self, batch: Batch, out: Location | None) -> Location:
        batch.components = {"weights": (self.faces.shape[1],)}
        return batch.record(batch.library.locate, Location, out)

    def _keep(
        self, location: Location, on: Site, how: Options, *dtypes: np.dtype[Any]
    ) -> KeptBatch:
        width = self.faces.shape[1] if on == "vertices" else 0
        batch = KeptBatch(location, width, len(self), how, self.dtype, *dtypes)
        self._attach_index(batch)
        return batch

    def _pick(self, fields: Array, on: Site, kept: KeptBatch) -> tuple[Array, Batch]:
        """Restate an interpolation on a mesh that has just a face for each point found."""
        kept.check_range()
        found = kept.found >= 0
        faces = kept.found[found]
        corners = self.faces[faces]
        own = np.where(corners == PADDING, PADDING, np.arange(corners.size).reshape(corners.shape))
        # Only its faces will be read.
        part = Mesh(np.zeros((corners.size, 2)), own, dtype=kept.precision)
        kept.found = np.where(found, np.cumsum(found) - 1, -1)
        part._attach_index(kept)
        return fields[..., corners.ravel() if on == "vertices" else faces], kept

    def _face_signature(self) -> tuple[int, int]:
        signature: tuple[int, int] = self._once(
            "signature", self.dtype, lambda: (len(self), zlib.crc32(self.faces.astype("<u4").data))
        )
        return signature

    def _check_origin(self, location: Location) -> None:
        """Warn and go on, since other faces may be right: a mesh may have gained triangles.

        Interpolation reads only the faces, so a mesh whose vertices have moved needs no warning.
        """
        if location._origin is not None and location._origin != self._face_signature():
            cells = "triangles" if np.shape(location.weights)[-1:] == (3,) else "cells"
            _mistakes.warn(
                f"the Location comes from a mesh of {location._origin[0]} {cells} with other "
                f"faces; if its {cells} have the same numbers here, pass Location(*location)"
            )
