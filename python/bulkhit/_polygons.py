"""Sets of polygons, and the forms that they arrive in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _arrays, _arrow, _containers, _fills, _geometries, _mistakes
from ._arrays import Array, Flags, Precision
from ._batch import Batch, library
from ._fills import Fills
from ._options import options
from ._shapes import Shapes

# Python 3.10 has no typing.Self.
Self = TypeVar("Self", bound="Polygons")

_OFFSETS = ("ring_offsets", "part_offsets", "polygon_offsets")


class Polygons(Shapes):
    """Polygons of any kind: concave, with holes, in several parts, wound either way.

    Each item is a ring of shape (N, 2), closed or not; a list of rings, the shell and then its
    holes; a list of such lists, for several parts; or None, which keeps its index and never hits.
    That is how GeoJSON nests its coordinates. ``dtype=np.float32`` rounds the vertices. The first
    search builds the spatial index.

    ``fill`` says what is inside. Under "even-odd", parts that overlap cancel. Under "nonzero", the
    polygon is the union of its parts, each of which is its first ring less its others. Under
    "signed", the windings of all rings are summed, as in a font. A ``container`` is solid outside
    and free inside. ``radius`` grows a polygon, so that one vertex makes a disc and two a capsule.
    ``layers`` has 64 bits, which a search's ``mask`` picks among. Each of these four is one value,
    or one for each polygon.

    >>> outer = [(0, 0), (9, 0), (9, 9), (0, 9)]
    >>> inner = [(3, 3), (6, 3), (6, 6), (3, 6)]
    >>> zones = bulkhit.Polygons([[outer, inner], None, inner])
    >>> zones.locate([1, 4, 10], [1, 4, 10])
    array([ 0,  2, -1])
    >>> rounded = bulkhit.Polygons([[(0, 0)], [(0, 0), (5, 0)]], radius=[2, 1], layers=[1, 2])
    >>> rounded.locate(0, [1, 1, 2], mask=[1, 2, 2])
    array([ 0,  1, -1])
    >>> twice = [[outer], [outer]]
    >>> bulkhit.Polygons([twice, twice], fill=["even-odd", "nonzero"]).locate([1], [1])
    array([1])
    >>> bulkhit.Polygons([outer], container=True).collide_any([4, 8.5, 20], 4, radius=1)
    array([False,  True,  True])
    """

    def __init__(
        self,
        polygons: Iterable[Any],
        *,
        fill: Fills = "even-odd",
        container: ArrayLike = False,
        radius: ArrayLike = 0.0,
        layers: ArrayLike | None = None,
        dtype: DTypeLike = np.float64,
    ) -> None:
        if hasattr(polygons, "geom_type"):
            raise TypeError("prepare Shapely geometries with Polygons.from_shapely")
        if isinstance(polygons, np.ndarray) and polygons.ndim == 3:
            count, corners, width = polygons.shape
            vertices = polygons.reshape(count * corners, width)
            offsets = [np.arange(count + 1) * corners]
        else:
            try:
                vertices, offsets = _flatten(polygons)
            except (TypeError, ValueError) as error:
                raise _mistakes.explained(error, polygons, "polygons", "polygons") from None
        self._build(vertices, offsets, fill, container, radius, layers, dtype)

    @classmethod
    def from_offsets(
        cls: type[Self],
        vertices: ArrayLike,
        ring_offsets: ArrayLike,
        part_offsets: ArrayLike | None = None,
        polygon_offsets: ArrayLike | None = None,
        *,
        fill: Fills = "even-odd",
        container: ArrayLike = False,
        radius: ArrayLike = 0.0,
        layers: ArrayLike | None = None,
        dtype: DTypeLike = np.float64,
    ) -> Self:
        """Take coordinates and nested offsets, as GeoArrow and `shapely.to_ragged_array` give them.

        Ring k is ``vertices[ring_offsets[k]:ring_offsets[k + 1]]``. Likewise ``part_offsets``
        gathers rings into parts, and ``polygon_offsets`` gathers parts into polygons. Without
        ``polygon_offsets`` each part is a polygon. Without ``part_offsets`` each polygon is one
        part: a shell, then its holes. With neither, each ring is a polygon.

        >>> xy = [(0, 0), (1, 0), (0, 1), (2, 0), (3, 0), (3, 1), (2, 1)]
        >>> bulkhit.Polygons.from_offsets(xy, [0, 3, 7]).locate([0.25, 2.5], 0.5)
        array([0, 1])
        """
        if ring_offsets is None:
            raise TypeError("ring_offsets must be integers, not None")
        _mistakes.check_column_order(vertices)
        vertices = _arrays.coordinates(vertices, "vertices", "vertices")
        if vertices.ndim == 2 and vertices.shape[1] == 4:  # x, y, z and m
            vertices = vertices[:, :2]
        self = cls.__new__(cls)
        offsets = [ring_offsets, part_offsets, polygon_offsets]
        self._build(vertices, offsets, fill, container, radius, layers, dtype)
        return self

    @classmethod
    def from_shapely(
        cls: type[Self],
        geometries: object,
        *,
        fill: Fills | None = None,
        container: ArrayLike = False,
        radius: ArrayLike = 0.0,
        layers: ArrayLike | None = None,
        dtype: DTypeLike = np.float64,
    ) -> Self:
        """Take Shapely polygons and multipolygons: one, a list, an array or a GeoSeries.

        Null and empty geometries keep their index and never hit. A collection's polygons become
        the parts of one shape, and its points and lines are ignored. A query in another CRS than
        that of a GeoSeries gets a warning.

        Without a ``fill``, the rule is "even-odd", under which parts that overlap or repeat cancel.
        Such a multipolygon then gets a warning, and such a collection is refused. "nonzero" takes
        the union of the parts.

        >>> import shapely
        >>> boxes = [shapely.box(0, 0, 1, 1), None, shapely.box(2, 0, 3, 1)]
        >>> bulkhit.Polygons.from_shapely(boxes).locate([0.5, 2.5], 0.5)
        array([0, 2])
        """
        import shapely

        items = np.atleast_1d(_geometries.as_array(geometries))
        if items.ndim != 1:
            raise ValueError(
                f"geometries must have one dimension, not shape {items.shape}; "
                "of a GeoDataFrame, pass its .geometry"
            )
        for k in np.flatnonzero(~shapely.is_valid_input(items)):
            error = TypeError(f"geometry {k} is a {type(items[k]).__name__}, not a Shapely polygon")
            raise _mistakes.explained(error, geometries, "geometries", "polygons")
        parts, owners = _polygons_in(items)
        if fill is None:
            _check_collections(items, parts, owners)
        rings, shells = shapely.get_rings(parts, return_index=True)
        self = cls.from_offsets(
            shapely.get_coordinates(rings),
            offsets_from(shapely.get_num_coordinates(rings)),
            offsets_from(np.bincount(shells, minlength=len(parts))),
            offsets_from(np.bincount(owners, minlength=len(items))),
            fill="even-odd" if fill is None else fill,
            container=container,
            radius=radius,
            layers=layers,
            dtype=dtype,
        )
        self._source_crs = _geometries.series_crs(geometries)
        if fill is None:
            self._warn_of_cancelling()
        return self

    @classmethod
    def from_arrow(
        cls: type[Self],
        column: object,
        *,
        fill: Fills | None = None,
        container: ArrayLike = False,
        radius: ArrayLike = 0.0,
        layers: ArrayLike | None = None,
        dtype: DTypeLike = np.float64,
    ) -> Self:
        """Take an Arrow column of polygons or multipolygons, as GeoArrow or WKB, chunked or not.

        It may come from any library with Arrow's PyCapsule interface. A table stands for its only
        column, or else for its only one with a GeoArrow extension name.

        Null and empty geometries keep their index and never hit. A collection's polygons become
        the parts of one shape. Without a ``fill``, the rule is "even-odd", and parts that overlap
        or repeat, and so cancel, get a warning.

        >>> import pyarrow, shapely
        >>> wkb = shapely.to_wkb([shapely.box(0, 0, 1, 1), None, shapely.box(2, 0, 3, 1)])
        >>> bulkhit.Polygons.from_arrow(pyarrow.array(wkb)).locate([0.5, 2.5], 0.5)
        array([0, 2])
        """
        if _containers.is_geoseries(column):
            raise TypeError("prepare a GeoSeries with Polygons.from_shapely")
        if _containers.is_geoframe(column):
            raise TypeError("prepare a GeoDataFrame's .geometry with Polygons.from_shapely")
        self = cls.__new__(cls)
        try:
            vertices, offsets = _arrow.outlines(_containers.computed(column))
        except TypeError as error:
            raise _mistakes.explained(error, column, "column", "polygons") from None
        rule = "even-odd" if fill is None else fill
        self._build(vertices, offsets, rule, container, radius, layers, dtype)
        if fill is None:
            self._warn_of_cancelling()
        return self

    def __len__(self) -> int:
        outermost = next(name for name in reversed(_OFFSETS) if name in self._arrays)
        return len(self._arrays[outermost]) - 1

    def _build(
        self,
        vertices: ArrayLike,
        offsets: Sequence[ArrayLike | None],
        fill: Fills,
        container: ArrayLike,
        radius: ArrayLike,
        layers: ArrayLike | None,
        dtype: DTypeLike,
    ) -> None:
        coordinates = _arrays.vertex_table(vertices, "vertices")
        arrays = {"vertices": _arrays.frozen(coordinates, _arrays.asked_precision(dtype))}
        for name, given in zip(_OFFSETS, offsets, strict=False):
            if given is not None:
                arrays[name] = _arrays.frozen(_arrays.indices(given, name))
                if arrays[name].ndim != 1 or arrays[name].size == 0:
                    raise ValueError(f"{name} must have shape (N + 1,), not {arrays[name].shape}")
        self._adopt(arrays)
        self._adopt_layers(layers)
        radii = _arrays.for_each_shape(_arrays.reals(radius, "radius"), len(self), "radius")
        if radii.any():
            self._arrays["radius"] = _arrays.frozen(radii, self.dtype)
        if (codes := _fills.encode(fill, container, len(self))).any():
            self._arrays["fill"] = _arrays.frozen(codes)
        self._inputs(self.dtype)

    def _prepare(self, precision: Precision) -> dict[str, object]:
        outlines = self._arrays | {"vertices": self.vertices.astype(precision, copy=False).T}
        if "radius" in outlines:
            outlines["radius"] = outlines["radius"].astype(precision, copy=False)
        return {"polygons": library(precision).polygons_create(len(self), outlines, {}, options())}

    def _warn_of_cancelling(self) -> None:
        if len(cancelling := np.flatnonzero(self._overlapping())):
            _mistakes.warn(
                f"parts overlap or repeat, and so cancel, in {len(cancelling)} of the geometries "
                f"(the first is number {cancelling[0]}): pass fill='nonzero' for their union, or "
                "fill='even-odd' to let them cancel"
            )

    def _overlapping(self) -> Flags:
        """Tell whether two parts of each polygon overlap or repeat."""
        if not self._arrays.keys() >= {*_OFFSETS}:  # Each polygon is then one part.
            return np.zeros(len(self), bool)
        inputs = self._inputs(self.dtype)

        def find() -> Flags:
            found = np.zeros(len(self), bool)
            rows = np.flatnonzero(np.diff(self._arrays["polygon_offsets"]) > 1)
            batch = Batch({"rows": rows, "density": 1.0}, options(), self.dtype)
            batch.whole |= inputs
            found[rows] = batch.array(batch.library.describe, "overlapping", None)
            return found

        flags: Flags = self._once("overlapping", self.dtype, find)
        return flags

    def _nesting(self, rows: Array) -> tuple[Array, Array]:
        """Give the part and polygon offsets of a set that holds just these polygons.

        Empty rings are left out, as they are when the library numbers rings.
        """
        parts, polygon_offsets = _gather(self._arrays.get("polygon_offsets"), rows)
        if "part_offsets" in self._arrays:
            rings, part_offsets = _gather(self._arrays["part_offsets"], parts)
        else:  # what was gathered is rings, and each polygon is one part
            rings, part_offsets, polygon_offsets = parts, polygon_offsets, np.arange(len(rows) + 1)
        ring_offsets = self._arrays["ring_offsets"]
        filled = offsets_from(ring_offsets[rings + 1] > ring_offsets[rings])
        return filled[part_offsets], polygon_offsets


def _polygons_in(items: Array) -> tuple[Array, Array]:
    """List the polygons in Shapely geometries, in order, and the geometry that each is in."""
    import shapely

    types = shapely.GeometryType
    parts, owners = shapely.get_parts(items, return_index=True)
    while np.any((kinds := shapely.get_type_id(parts)) >= types.MULTIPOINT):
        parts, within = shapely.get_parts(parts, return_index=True)
        owners = owners[within]
    areal = kinds == types.POLYGON
    without = np.flatnonzero(np.bincount(owners[areal], minlength=len(items)) == 0)
    for k in without[shapely.get_num_coordinates(items[without]) > 0]:
        raise TypeError(f"geometry {k} is a {items[k].geom_type}, not a polygon")
    return parts[areal], owners[areal]


def _check_collections(items: Array, parts: Array, owners: Array) -> None:
    """Unlike a multipolygon's, a valid collection's polygons may overlap, and would then cancel."""
    import shapely

    for k in np.flatnonzero(shapely.get_type_id(items) == shapely.GeometryType.GEOMETRYCOLLECTION):
        own = parts[slice(*np.searchsorted(owners, [k, k + 1]))]
        a, b = shapely.STRtree(own).query(own)
        if shapely.relate_pattern(own[a[a < b]], own[b[a < b]], "2********").any():
            raise ValueError(f"the polygons of collection {k} overlap: pass fill='nonzero'")


def offsets_from(counts: ArrayLike) -> Array:
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def _gather(offsets: Array | None, rows: Array) -> tuple[Array, Array]:
    """List the members of the chosen rows, and give the offsets into that list."""
    if offsets is None:
        return rows, np.arange(len(rows) + 1)
    counts = offsets[rows + 1] - offsets[rows]
    packed = offsets_from(counts)
    return np.arange(packed[-1]) + np.repeat(offsets[rows] - packed[:-1], counts), packed


def _depth(item: object) -> int | None:
    """Count the levels of lists above the first number, if there is one."""
    if hasattr(item, "__array__"):
        array = np.asarray(item)
        if array.dtype != object or hasattr(item, "columns"):  # Nullable frames give objects.
            return array.ndim if array.size else None
    if isinstance(item, str) or not isinstance(item, Iterable):
        return 0
    return next((depth + 1 for depth in map(_depth, item) if depth is not None), None)


def _flatten(polygons: Iterable[Any]) -> tuple[Array, list[Array]]:
    rings: list[Array] = []
    rings_in_part: list[int] = []
    parts_in_polygon: list[int] = []
    for k, item in enumerate(polygons):
        if hasattr(item, "geom_type"):
            raise TypeError(f"polygon {k} is a Shapely geometry: use Polygons.from_shapely")
        if isinstance(item, bytes):
            raise TypeError(f"polygon {k} is bytes: for a column of WKB, use Polygons.from_arrow")
        depth = None if _containers.is_null(item) else _depth(item)
        if depth not in (None, 2, 3, 4):
            raise ValueError(
                f"polygon {k} must be a ring of shape (N, 2), a list of rings, or a list of such "
                "lists; for a single polygon, pass [ring]"
            )
        parts = [] if depth is None else [[item]] if depth == 2 else [item] if depth == 3 else item
        parts_in_polygon.append(len(parts))
        for part in parts:
            rings_in_part.append(len(part))
            rings.extend(_arrays.vertex_table(ring, f"a ring of polygon {k}") for ring in part)
    counts = ([len(ring) for ring in rings], rings_in_part, parts_in_polygon)
    return np.concatenate([np.empty((0, 2)), *rings]), [*map(offsets_from, counts)]
