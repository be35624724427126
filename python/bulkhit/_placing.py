"""Turns shapes and their poses, in any form that a call takes, into the inputs of a batch."""

from operator import length_hint
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _containers, _mistakes
from ._arrays import Array, Columns
from ._batch import Batch
from ._options import Options
from ._polygons import Polygons
from ._searches import Searchable
from ._shapes import Selection, Shapes

ShapesLike: TypeAlias = Shapes | Selection | ArrayLike

_CORNER_COLUMNS = (("ax", "ay"), ("bx", "by"), ("cx", "cy"))

# A lone triangle goes as a mesh: one array is quicker to pass than six.
_ONE_FACE = {"faces": np.arange(3).reshape(3, 1), "rows": np.array(0)}


def corners_of(shapes: object, name: str) -> Array:
    if _arrays.is_plain(shapes):
        return _arrays.reals(shapes, name)
    items = shapes if isinstance(shapes, list | tuple) else ()
    if hasattr(shapes, "geom_type") or hasattr(_containers.first_item(shapes), "geom_type"):
        raise TypeError("prepare Shapely geometries with Polygons.from_shapely")
    if isinstance(shapes, Searchable):
        raise TypeError(f"{name} cannot be a Scene: pick from its shapes, and pass their poses")
    _mistakes.check_column_order(shapes)
    try:
        return _arrays.coordinates(shapes, name, "polygons")
    except ValueError:
        if len(set(map(length_hint, items))) > 1:
            raise ValueError(
                f"{name} must be a rectangular array: for rings of several lengths, use Polygons"
            ) from None
        raise


def shapes_crs(shapes: ShapesLike, pose: ArrayLike | None) -> object:
    """Give the shapes' CRS, if it is known. A pose may carry them into any other."""
    source = shapes._source if isinstance(shapes, Selection) else shapes
    return getattr(source, "_source_crs", None) if pose is None else None


def resolve(shapes: ShapesLike, name: str = "shapes") -> Selection | Array:
    """Return prepared shapes with their rows, or triangles that can be used as they lie."""
    if isinstance(shapes, Selection):
        return shapes
    if isinstance(shapes, Shapes):
        return shapes[:]
    corners = corners_of(shapes, name)
    if corners.ndim < 2 or corners.shape[-1] != 2:
        raise ValueError(f"an array of shapes must have shape (..., N, 2), not {corners.shape}")
    return corners if corners.shape[-2] == 3 else prepare_rings(corners)


def prepare_rings(corners: Array) -> Selection:
    rows = np.arange(np.prod(corners.shape[:-2], dtype=int)).reshape(corners.shape[:-2])
    rings = corners.reshape(rows.size, *corners.shape[-2:])
    return Selection(Polygons(rings, dtype=_arrays.common_precision([corners.dtype])), rows)


class Placed(NamedTuple):
    """Shapes at their poses. A batch is made with ``columns`` and ``dtype``, and then attached."""

    chosen: Selection | Array
    columns: Columns
    dtype: np.dtype[Any]
    prefix: str
    """It goes before the name of each input, so that a call can take two lots of shapes."""

    def attach(self, batch: Batch) -> None:
        """Add the inputs that are the same for every row, now that the precision is known."""
        chosen = self.chosen
        if isinstance(chosen, Selection):
            batch.whole |= _prefixed(self.prefix, chosen._source._inputs(batch.precision))
            if isinstance(chosen._source, Polygons):
                batch.shape_size += chosen._source._size
        elif chosen.ndim == 2:
            vertices = chosen.astype(batch.precision, copy=False).T
            batch.whole |= _prefixed(self.prefix, _ONE_FACE | {"vertices": vertices})


def place(
    shapes: ShapesLike,
    pose: ArrayLike | None,
    name: str = "shapes",
    pose_name: str = "pose",
    prefix: str = "",
) -> Placed:
    poses = {} if pose is None else _arrays.poses(pose, pose_name)
    chosen = resolve(shapes, name)
    if isinstance(chosen, Selection):
        columns, dtype = {"rows": chosen._rows}, chosen._source.dtype
    else:
        columns, dtype = {} if chosen.ndim == 2 else _corner_columns(chosen), chosen.dtype
    return Placed(chosen, _prefixed(prefix, columns | poses), dtype, prefix)


def pair_up(
    shapes: ShapesLike,
    pose: ArrayLike | None,
    queries: Columns,
    how: Options,
    *dtypes: np.dtype[Any],
) -> Batch:
    placed = place(shapes, pose)
    batch = Batch(placed.columns | queries, how, placed.dtype, *dtypes)
    placed.attach(batch)
    return batch


def _corner_columns(triangles: Array) -> dict[str, Array]:
    return {
        name: triangles[..., corner, axis]
        for corner, names in enumerate(_CORNER_COLUMNS)
        for axis, name in enumerate(names)
    }


def _prefixed(prefix: str, inputs: dict[str, Any]) -> dict[str, Any]:
    return {prefix + name: value for name, value in inputs.items()} if prefix else inputs
