"""What users pass in, as arrays. Nothing is narrowed, and no array of floats is copied."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrow, _containers, _geometries, _mistakes

Array: TypeAlias = NDArray[Any]
Reals: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Precision: TypeAlias = np.dtype[np.floating[Any]]

# A plain number stays a float until the call's precision is known.
Columns: TypeAlias = dict[str, Array | float]

FLOAT32: Precision = np.dtype(np.float32)
FLOAT64: Precision = np.dtype(np.float64)

ALL_LAYERS = np.uint64(2**64 - 1)
POSE_COLUMNS = ("pose_cos", "pose_sin", "pose_x", "pose_y")

_WITHOUT_Y = " when there is no y"
_INTEGERS = (int, np.integer)
_LARGEST_FLOAT32 = float(np.finfo(np.float32).max)
_LARGEST_EXACT_INTEGER = 2**53

# Up to this size, it is quicker to look at a table's numbers than to ask for its types.
_SMALL_TABLE = 1 << 16


def reals(value: object, name: str) -> Array:
    """Return an array of numbers that float64 holds exactly, with NaN for what is missing."""
    array = masked_reals(value, name)
    if not isinstance(array, np.ma.MaskedArray):
        return array
    filled = array.data.astype(filled_type(array))
    np.copyto(filled, np.nan, where=array.mask)
    return filled


def coordinates(value: object, name: str, wanted: _mistakes.Wanted) -> Array:
    """Do as `reals`, but tell someone who passed a path or GeoJSON what to pass instead."""
    try:
        return reals(value, name)
    except (TypeError, ValueError) as error:
        raise _mistakes.explained(error, value, name, wanted) from None


def filled_type(array: Array) -> np.dtype[Any]:
    """Give the type that `reals` makes of a result of `masked_reals`."""
    return common_precision([array.dtype]) if isinstance(array, np.ma.MaskedArray) else array.dtype


def masked_reals(value: Any, name: str) -> Array:
    """Do as `reals`, but leave an array masked if it has masked entries, which saves a copy."""
    if type(value) is np.ndarray and value.dtype in (FLOAT64, FLOAT32):
        return value
    value = _containers.computed(value)
    loaded = _load(value, name, reals)
    array, masked = np.asarray(loaded), np.ma.is_masked(loaded)
    if array.dtype == object and value is not None:
        missing = value.isna() if hasattr(value, "isna") else np.ma.getmask(loaded)
        return _from_objects(np.where(missing, np.nan, array), name)
    if not np.can_cast(array.dtype, FLOAT64):
        found = "None" if value is None else array.dtype
        raise TypeError(f"{name} must be real numbers that float64 can hold, not {found}")
    if array.dtype.kind in "iu" and array.itemsize == 8 and array.size:
        present = ~np.ma.getmask(loaded) if masked else True
        _check_integers([f(initial=0, where=present) for f in (array.min, array.max)], name)
    elif array.dtype == FLOAT64 and array.ndim:
        _check_conversion(value, array, name)
    return loaded if masked else array


def _load(value: Any, name: str, convert: Callable[[Any, str], Array]) -> Array:
    """Make an array, keeping its mask. The containers in a list each go through ``convert``."""
    parts = [convert(item, name) for item in value] if _containers.holds_containers(value) else None
    try:
        return np.asanyarray(value) if parts is None else np.stack(parts)
    except ValueError as error:
        raise ValueError(f"{name} must be a rectangular array: {error}") from None


def _check_conversion(value: object, array: Array, name: str) -> None:
    """Integers become floats where they stand among floats or nulls, and may have been rounded."""
    if isinstance(value, _containers.SEQUENCES):
        if _reaches_rounding(array) and not _containers.holds_containers(value):
            large = np.abs(array) >= _LARGEST_EXACT_INTEGER
            _check_integers(np.array(value, dtype=object)[large], name)
    elif array.size > _SMALL_TABLE or _reaches_rounding(array):
        for column in _containers.columns_without_floats(value):
            if _reaches_rounding(np.asarray(column, FLOAT64)):
                _check_integers(_containers.items_of(column), name)
    for column in _containers.decimal_columns(value):
        _from_objects(np.array([*_containers.items_of(column)], object), name)


def _reaches_rounding(array: Array) -> bool:
    least, greatest = (extreme.reduce(array, None, initial=0) for extreme in (np.fmin, np.fmax))
    return bool(max(-least, greatest) >= _LARGEST_EXACT_INTEGER)


def _from_objects(array: Array, name: str) -> Array:
    _check_integers(array.flat, name)
    kinds = set(map(type, array.flat))
    if any(issubclass(kind, str | bytes) for kind in kinds):
        raise TypeError(f"{name} must be real numbers, not text")
    if any(hasattr(kind, "geom_type") for kind in kinds):
        raise TypeError(
            f"{name} must be real numbers, not Shapely geometries: of points, take shapely.get_x "
            "and get_y, and of outlines shapely.get_coordinates"
        )
    if not kinds <= {int, float, type(None)}:
        array = np.where(_containers.nulls(array), np.nan, array)
    try:
        converted = array.astype(FLOAT64)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must be real numbers: {error}") from None
    except OverflowError:
        raise _would_round(name, "numbers") from None
    if np.any((converted != array) & ~np.isnan(converted)):  # decimals, fractions, long doubles
        raise _would_round(name, "numbers")
    return converted


def _check_integers(items: Iterable[object], name: str) -> None:
    sizes = [abs(int(item)) for item in _containers.leaves(items) if isinstance(item, _INTEGERS)]
    if max(sizes, default=0) > _LARGEST_EXACT_INTEGER:
        raise _would_round(name, "integers beyond 2**53")


def _would_round(name: str, what: str) -> ValueError:
    return ValueError(
        f"{name} has {what} that float64 would round; convert them yourself if that will do"
    )


def indices(value: ArrayLike, name: str) -> Array:
    """Return an array of int32 or int64."""
    value = _containers.computed(value)
    array = _load(value, name, indices)
    if np.ma.is_masked(array):
        raise ValueError(f"{name} has masked entries")
    array = np.asarray(array)
    if array.dtype.kind not in "iu" and (columns := _containers.columns_of(value)):
        # Nullable columns, or signed beside unsigned ones, have no common type of integer.
        return np.column_stack([indices(column, name) for column in columns])
    if array.dtype == object and all(map(_is_index, array.flat)):
        array = array.astype(np.int64)
    if array.dtype.kind not in "iu" and array.size:
        found = "nulls" if _containers.nulls(array.astype(object)).any() else array.dtype
        raise TypeError(f"{name} must be integers, not {found}")
    if array.dtype == np.uint64:  # too large must not wrap round to -1, which means a miss
        array = np.minimum(array, np.uint64(np.iinfo(np.int64).max))
    return array if array.dtype == np.int32 else array.astype(np.int64, copy=False)


def _is_index(item: object) -> bool:
    return isinstance(item, _INTEGERS) and not isinstance(item, bool) and abs(int(item)) < 2**63


def bits(value: ArrayLike, name: str) -> Array:
    """Return an array of uint64. A negative number, such as ``~4``, is in two's complement."""
    value = _containers.computed(value)
    array = _load(value, name, bits)
    if np.ma.is_masked(array):
        raise ValueError(f"{name} has masked entries")
    if array.dtype.kind in "iu":
        return np.asarray(array).astype(np.uint64, copy=False)
    # NumPy makes floats of a list that has both negative numbers and the highest bit.
    items = np.asarray(value).astype(object) if hasattr(value, "dtype") else np.array(value, object)
    for item in items.flat:
        if not isinstance(item, _INTEGERS) or isinstance(item, bool):
            raise TypeError(f"{name} must be integers with a bit for each layer, not {item!r}")
        if not -(2**63) <= int(item) < 2**64:
            raise ValueError(f"{name} must fit in 64 bits, which {item} does not")
    return np.array([int(item) % 2**64 for item in items.flat], np.uint64).reshape(items.shape)


def layers(value: ArrayLike, name: str = "layers") -> Array:
    """Do as `bits`, but refuse a narrow type's sign bit, which would set every higher layer too."""
    value = _containers.computed(value)
    array = _load(value, name, layers)
    if array.dtype.kind == "i" and array.itemsize < 8 and (array < 0).any():
        raise ValueError(
            f"{name} has a negative {array.dtype}: convert it to uint{8 * array.itemsize} for just "
            "its own bits, or to int64 for all the higher layers too"
        )
    return bits(value, name)


def filters(mask: ArrayLike | None, ignore: ArrayLike | None) -> Columns:
    columns: Columns = {}
    if mask is not None:
        columns["mask"] = bits(mask, "mask")
    if ignore is not None:
        columns["ignore"] = indices(ignore, "ignore")
    return columns


def for_each_shape(array: Array, count: int, name: str) -> Array:
    if array.shape not in ((), (1,), (count,)):
        raise ValueError(
            f"{name} must be one value, or one for each of {count} shapes, "
            f"not of shape {array.shape}"
        )
    return np.broadcast_to(array, count)


def column(value: ArrayLike, name: str) -> Array | float:
    array = reals(value, name)
    return float(array) if type(value) in (int, float) else array


def split(value: ArrayLike, name: str, parts: Sequence[str], hint: str = "") -> Columns:
    """Take the last axis apart, into a column for each of ``parts``."""
    array = reals(value, name)
    if array.shape == (0,):
        array = array.reshape(0, len(parts))
    if array.shape[-1:] != (len(parts),):
        cure = _shape_cure(array.shape, name, len(parts))
        raise ValueError(
            f"{name} must have shape (..., {len(parts)}){hint}, not {array.shape}{cure}"
        )
    return {part: array[..., k] for k, part in enumerate(parts)}


def _shape_cure(shape: tuple[int, ...], name: str, width: int) -> str:
    if shape[:-1] == (width,):
        return "; join columns with np.column_stack"
    if width == 2 and len(shape) > 1 and shape[-1] in (3, 4):
        return f"; select just the columns of x and y, as in {name}[..., :2]"
    if width == 2 and shape[:-1] in ((3,), (4,)):
        return f"; select just the rows of x and y, as in {name}[:2].T"
    return ""


def is_plain(value: object) -> bool:
    """Tell whether the value is bare numbers, which have no names, CRS or geometries to check."""
    if type(value) is np.ndarray:
        return not value.dtype.hasobject
    return type(value[0] if type(value) is tuple and value else value) in (float, int)


def _positions(
    value: Any, name: str, parts: Sequence[str], hint: str = "", crs: object = None
) -> Columns:
    """Split an array of shape (..., 2), Shapely points or an Arrow column of points."""
    if is_plain(value):
        return split(value, name, parts, hint)
    if _geometries.are_in(value):
        _mistakes.check_same_crs(_geometries.series_crs(value), crs, name)
        return split(_geometries.positions(value, name), name, parts)
    if _containers.is_geoframe(value):
        raise TypeError(f"{name} is a GeoDataFrame: pass its .geometry")
    if _containers.offers_arrow(value):
        return next(_arrow_positions(value, name, parts, hint))
    if _geometries.are_all_null(value):
        return split(np.full((len(value), 2), np.nan), name, parts)
    _mistakes.check_column_order(value)
    return _split_numbers(value, name, parts, hint)


def _split_numbers(value: Any, name: str, parts: Sequence[str], hint: str) -> Columns:
    try:
        return split(value, name, parts, hint)
    except (TypeError, ValueError) as error:
        if cure := _mistakes.extra_columns_cure(value):
            raise type(error)(f"{name} must have two columns{hint}: {cure}") from None
        raise _mistakes.explained(error, value, name, "points") from None


def _arrow_positions(
    value: Any, name: str, parts: Sequence[str], hint: str, rows: int | None = None
) -> Iterator[Columns]:
    try:
        blocks = _arrow.points(_containers.computed(value), name, rows)
        first = next(blocks)
    except TypeError as refusal:
        # It has no geometries, but NumPy may yet find pairs in it, as in a table of lon and lat.
        _mistakes.check_column_order(value)
        with suppress(TypeError):
            return iter([_split_numbers(value, name, parts, hint)])
        if cure := _mistakes.extra_columns_cure(value):
            raise TypeError(f"{refusal}; or {cure}") from None
        raise refusal
    return (dict(zip(parts, axes, strict=True)) for axes in chain([first], blocks))


def points(x: ArrayLike, y: ArrayLike | None, crs: object = None) -> Columns:
    """``crs`` is that of the shapes, if it is known."""
    if y is None:
        return _positions(x, "x", ("x", "y"), _WITHOUT_Y, crs)
    if not is_plain(x):
        if _geometries.are_in(x):
            raise TypeError(
                "x has whole points, so there is no y: pass the other arguments by name"
            )
        _mistakes.check_series_order(x, y)
    return {"x": column(x, "x"), "y": column(y, "y")}


def point_blocks(x: ArrayLike, rows: int, crs: object) -> Iterator[Columns]:
    """Give an Arrow column of points in blocks of so many rows, and any other points whole."""
    if _containers.offers_arrow(x):
        return _arrow_positions(x, "x", ("x", "y"), _WITHOUT_Y, rows)
    return iter([points(x, None, crs)])


def circles(
    x: ArrayLike, y: ArrayLike | None, radius: ArrayLike | None, crs: object = None
) -> Columns:
    if radius is None:
        raise TypeError("circles need a radius: pass (x, y, radius), or (xy, radius=...)")
    return points(x, y, crs) | {"radius": column(radius, "radius")}


def pairs(value: ArrayLike, name: str, crs: object = None) -> Columns:
    """Split points into the columns ``name_x`` and ``name_y``."""
    if not is_plain(value):
        _mistakes.check_column_order(value, strict=True)
    return _positions(value, name, (f"{name}_x", f"{name}_y"), "", crs)


def casts(start: ArrayLike, end: ArrayLike, radius: ArrayLike, crs: object = None) -> Columns:
    ends = pairs(start, "start", crs) | pairs(end, "end", crs)
    return ends | {"radius": column(radius, "radius")}


def poses(value: ArrayLike, name: str = "pose") -> Columns:
    return split(value, name, POSE_COLUMNS, ": cos, sin, x and y")


def vertex_table(value: object, name: str) -> Array:
    """Return the (N, 2) coordinates of an array that may also have z."""
    _mistakes.check_column_order(value)
    array = coordinates(value, name, "vertices")
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise ValueError(f"{name} must have shape (N, 2) or (N, 3), not {array.shape}")
    return array[:, :2]


def frozen(array: Array, dtype: DTypeLike | None = None) -> Array:
    """Return a copy that cannot change."""
    with np.errstate(over="ignore"):  # the library names the vertex that became infinite
        copy = np.array(array, dtype=dtype, order="C")
    copy.flags.writeable = False
    return copy


def asked_precision(dtype: DTypeLike) -> Precision:
    for precision in (FLOAT32, FLOAT64):
        if np.dtype(dtype) == precision:
            return precision
    raise TypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")


def common_precision(dtypes: Collection[np.dtype[Any]], numbers: Iterable[float] = ()) -> Precision:
    """Choose float32 if something is float32 and it holds everything else exactly."""
    if FLOAT64 in dtypes:
        return FLOAT64
    single = (
        any(dtype.type is np.float32 for dtype in dtypes)
        and all(np.can_cast(dtype, FLOAT32) for dtype in dtypes)
        and all(abs(n) <= _LARGEST_FLOAT32 and float(np.float32(n)) == n for n in numbers)
    )
    return FLOAT32 if single else FLOAT64
