"""What NumPy loses when it converts another library's container: masks, nulls and integers.

Containers are known by their attributes, so that none of their libraries need be imported.
"""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

SEQUENCES = (list, tuple, deque)


def computed(value: Any) -> Any:
    """Compute a Dask collection or decode an Arrow dictionary, since NumPy would drop the nulls."""
    if hasattr(type(value), "dask"):
        return value.compute()
    if hasattr(type(value), "column_names") and any(map(_is_encoded, value.columns)):
        return value.from_arrays([*map(computed, value.columns)], names=value.column_names)
    return value.cast(value.type.value_type) if _is_encoded(value) else value


def _is_encoded(column: Any) -> bool:
    return hasattr(type(column), "to_pylist") and hasattr(getattr(column, "type", None), "ordered")


def is_geoseries(value: Any) -> bool:
    return hasattr(type(value), "geom_type") and str(getattr(value, "dtype", "")) == "geometry"


def is_geoframe(value: Any) -> bool:
    return hasattr(type(value), "geom_type") and any(map(is_geoseries, columns_of(value)))


def first_item(value: Any) -> Any:
    """Look into lists and arrays of objects for the first item that is not null."""
    if isinstance(value, SEQUENCES):
        items: Iterable[object] = value
    elif _holds_objects(getattr(value, "dtype", None)):
        items = () if hasattr(type(value), "dask") else np.asarray(value).flat
    else:
        return value
    for item in items:
        found = first_item(item) if isinstance(item, SEQUENCES) else item
        if not is_null(found):
            return found
    return None


def _holds_objects(dtype: object) -> bool:
    if dtype is None or isinstance(dtype, np.dtype):
        return dtype is not None and dtype.kind == "O"
    return str(dtype).lower() in ("object", "category")


def offers_arrow(value: Any) -> bool:
    """Tell whether to look for points in the value through Arrow's PyCapsule interface."""
    kind = type(value)
    if not (hasattr(kind, "__arrow_c_array__") or hasattr(kind, "__arrow_c_stream__")):
        return False
    if not hasattr(kind, "iloc"):
        return True
    # pandas offers anything, but needs pyarrow for that. It reads Parquet's WKB as bytes, and
    # GeoArrow's points as dicts.
    if value.ndim != 1:
        return False
    first = next((item for item in value if not is_null(item)), None)
    return hasattr(value.dtype, "pyarrow_dtype") or isinstance(first, bytes | dict)


def is_polars_struct(value: Any) -> bool:
    return hasattr(type(value), "struct") and hasattr(getattr(value, "dtype", None), "to_schema")


def column_names(table: Any) -> list[str]:
    """Name the columns of a table, or the fields of a Polars struct. Anything else has none."""
    if is_polars_struct(table):
        return [*table.dtype.to_schema()]
    labels = getattr(table, "column_names", getattr(table, "columns", ()))  # Arrow's; pandas's
    return [str(label) for label in labels]


def is_null(item: object) -> bool:
    if isinstance(item, float):
        return item != item
    pandas_null = getattr(sys.modules.get("pandas"), "NA", None)
    return item is None or item is pandas_null or item is np.ma.masked


def nulls(objects: NDArray[Any]) -> NDArray[np.bool_]:
    return np.fromiter(map(is_null, objects.flat), bool, objects.size).reshape(objects.shape)


def holds_containers(value: object) -> bool:
    """Tell whether a nested list, such as [series], holds anything that may have masks or nulls."""
    if not isinstance(value, SEQUENCES):
        return False
    if not _is_nested(value):
        return bool(value) and type(value[0]) is np.ma.MaskedArray
    kinds = set(map(type, value)) - {np.ndarray}
    if any(hasattr(kind, "__array__") for kind in kinds):
        return True
    lists = (item for item in value if isinstance(item, SEQUENCES))
    first = next(lists, ())
    return _is_nested(first) and holds_containers([*first, *chain.from_iterable(lists)])


def _is_nested(items: Any) -> bool:
    first = next(iter(items), None)
    return isinstance(first, SEQUENCES) or (
        hasattr(first, "__array__") and getattr(first, "ndim", 1) > 0
    )


def columns_of(table: Any) -> list[Any]:
    """List the columns of a table, each in its own type. Anything else has none."""
    kind = type(table)  # The labels of pandas and xarray pass for attributes of an instance.
    if hasattr(kind, "column_names"):  # Arrow
        return list(table.columns)
    if hasattr(kind, "columns"):  # pandas iterates over its labels, and Polars over its columns.
        return [column for _, column in table.items()] if hasattr(kind, "items") else list(table)
    return []


def columns_without_floats(value: object) -> list[Any]:
    """List the columns, or the one column, whose declared types are not those of floats."""
    columns = columns_of(value)
    if not columns and isinstance(getattr(value, "dtype", None), np.dtype):
        return []  # An array of one NumPy type converts exactly.
    return [column for column in columns or [value] if not _holds_floats(column)]


def decimal_columns(table: object) -> list[Any]:
    """List a table's columns of decimals, which Polars rounds when it converts them."""
    columns = [] if hasattr(type(table), "items") else columns_of(table)
    return [column for column in columns if _declared_type(column).startswith("decimal")]


def _holds_floats(column: Any) -> bool:
    return _declared_type(column).startswith(("float", "double"))


def _declared_type(column: Any) -> str:
    declared = column.type if hasattr(column, "to_pylist") else getattr(column, "dtype", "float")
    return str(declared).lower()


def leaves(items: Iterable[object]) -> Iterator[object]:
    """Give the items, with those that are arrays, lists or records taken apart."""
    for item in items:
        if isinstance(item, np.ndarray):
            yield from item.flat
        elif isinstance(item, Iterable) and not isinstance(item, str | bytes):
            yield from leaves(item.values() if isinstance(item, dict) else item)
        else:
            yield item


def items_of(column: Any) -> Iterable[object]:
    """Give a column's items as they were before any conversion."""
    items: Iterable[object] = column.to_pylist() if hasattr(column, "to_pylist") else column
    return items
