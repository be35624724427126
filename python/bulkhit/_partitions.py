"""Runs a search of `Shapes` on each partition of Dask arrays and data frames."""

# Dask's own functions are mostly unannotated.
# mypy: allow-untyped-calls, implicit-reexport

from __future__ import annotations

import functools
import itertools
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from . import _arrays
from ._arrays import Array, reals
from ._mistakes import check_column_order, check_series_order
from ._polygons import Polygons
from ._results import FIELD_COMPONENTS
from ._scene import Scene
from ._shapes import Shapes
from ._totals import spread_weights

try:
    import dask.array as da
    import dask.dataframe as dd
    import pandas as pd
    from dask.delayed import Delayed, delayed
    from dask.tokenize import tokenize
except ImportError as error:
    raise ImportError("bulkhit.dask needs Dask: pip install 'bulkhit[dask]'") from error

DataFrame: TypeAlias = dd.DataFrame

# A search's arguments by name: Dask arrays or series, and whatever may go with them.
LazyColumns: TypeAlias = dict[str, Any]


def points(x: Any, y: Any) -> LazyColumns:
    columns = _halves(x) if y is None else [x, y]
    if columns is None:
        raise ValueError(
            "without y, x must be a Dask array of shape (..., 2) or a Dask frame of two columns"
        )
    if not any(isinstance(column, da.Array | dd.Series) for column in columns):
        raise TypeError("x or y must be a Dask array or series; the shapes' methods take the rest")
    check_series_order(x, y)
    return dict(zip("xy", columns, strict=True))


def circles(x: Any, y: Any, radius: Any) -> LazyColumns:
    if radius is None:
        raise TypeError("circles need a radius: pass (x, y, radius), or (xy, radius=...)")
    return points(x, y) | {"radius": radius}


def casts(start: Any, end: Any, radius: Any) -> LazyColumns:
    for name, xy in ("start", start), ("end", end):
        if isinstance(xy, tuple | list) and any(isinstance(c, da.Array | dd.Series) for c in xy):
            raise TypeError(
                f'{name} has separate columns: pass frame[["x", "y"]], or da.stack([x, y], axis=-1)'
            )
    if not any(isinstance(xy, da.Array | dd.DataFrame | dd.Series) for xy in (start, end)):
        raise TypeError(
            "start or end must be a Dask array or frame; the shapes' methods take the rest"
        )
    return _pairs(start, "start") | _pairs(end, "end") | {"radius": radius}


def filters(mask: Any, ignore: Any) -> LazyColumns:
    named = {"mask": mask, "ignore": ignore}
    return {name: column for name, column in named.items() if column is not None}


def _pairs(xy: Any, name: str) -> LazyColumns:
    if not isinstance(xy, da.Array | dd.DataFrame | dd.Series):
        # A single position becomes two numbers, which may go with series too.
        return {part: np.asarray(column)[()] for part, column in _arrays.pairs(xy, name).items()}
    if (columns := _halves(xy)) is None:
        raise ValueError(
            f"{name} must be a Dask array of shape (..., 2) or a Dask frame of two columns"
        )
    return dict(zip((f"{name}_x", f"{name}_y"), columns, strict=True))


def _halves(xy: Any) -> list[Any] | None:
    if isinstance(xy, dd.DataFrame) and len(xy.columns) == 2:
        check_column_order(xy)
        return [xy[name] for name in xy.columns]
    if isinstance(xy, da.Array) and xy.shape[-1:] == (2,):
        return [xy[..., 0], xy[..., 1]]
    return None


def answer_each(method: str, shapes: Shapes, named: LazyColumns, **keywords: Any) -> Any:
    """Run a method that has an answer for each query, and keep the queries' index or shape."""
    search = functools.partial(_search, method, tuple(named), keywords)
    columns = [*named.values()]
    if _are_series(columns):
        return _map_partitions(functools.partial(_answers_as_table, search), shapes, columns)

    columns = lazy_columns(named)
    nothing = _dry_run(search, shapes, emptied(columns))
    task = functools.partial(_answers_as_array, search)
    found = map_chunks(task, shapes, columns, method, _packed(nothing))
    if isinstance(nothing, tuple):
        return type(nothing)(*(found[name] for name in found.dtype.names))
    return found


def add_up(method: str, shapes: Shapes, named: LazyColumns, **keywords: Any) -> Any:
    """Run a method that has a total for each shape, and sum the totals of all partitions."""
    search = functools.partial(_search, method, tuple(named), keywords)
    columns = [*named.values()]
    if _are_series(columns):
        task = functools.partial(_totals_as_row, search, 1)
        dtype = _dry_run(task, shapes, columns).dtype
        return _map_partitions(task, shapes, columns, np.empty((0, len(shapes)), dtype)).sum(axis=0)

    columns = lazy_columns(named)
    _check_weights(dict(zip(named, columns, strict=True)))
    axes, operands = _broadcast_operands(columns)
    task = functools.partial(_totals_as_row, search, len(axes))
    rows = da.blockwise(
        task,
        (*axes, len(axes)),
        *(send(shapes), None, *operands),
        new_axes={len(axes): len(shapes)},
        adjust_chunks=dict.fromkeys(axes, 1),
        token=f"bulkhit-{method}",
        meta=_dry_run(task, shapes, emptied(columns)),
    )
    return rows.sum(axis=axes)


def _check_weights(named: LazyColumns) -> None:
    """No chunk could tell that a column of weights, in chunks of one row, repeats the queries."""
    weights = np.shape(named.pop("weights", 0))
    shapes = [*map(np.shape, named.values())]
    if not np.isnan([*weights, *itertools.chain(*shapes)]).any():
        spread_weights(np.broadcast_to(0, weights), np.broadcast_shapes(*shapes))


def map_chunks(task: Any, shapes: Shapes, columns: list[Any], name: str, meta: Array) -> Any:
    """Broadcast the columns, and give the task the shapes and a chunk of each."""
    axes, operands = _broadcast_operands(columns)
    return da.blockwise(
        task, axes, send(shapes), None, *operands, token=f"bulkhit-{name}", meta=meta
    )


def _broadcast_operands(columns: list[Any]) -> tuple[tuple[int, ...], list[Any]]:
    """Number the axes of the result, and follow each column by its own, as blockwise takes them."""
    axes = tuple(range(max(column.ndim for column in columns if isinstance(column, da.Array))))
    operands = []
    for column in columns:
        is_lazy = isinstance(column, da.Array)
        operands += [column, axes[len(axes) - column.ndim :] if is_lazy else None]
    return axes, operands


def emptied(columns: list[Any]) -> list[Any]:
    """Give columns of the same types that have no rows. Numbers stay as they are."""
    empty = (0,) * max(map(np.ndim, columns))
    return [column if np.isscalar(column) else np.zeros(empty, column.dtype) for column in columns]


def list_hits(
    method: str, shapes: Shapes, named: LazyColumns, keep: DataFrame | None, **keywords: Any
) -> Any:
    """Run a method that lists hits, into a data frame that is indexed by their queries."""
    search = functools.partial(_search, method, tuple(named), keywords)
    task = functools.partial(_hits_as_table, search)
    columns = [*named.values()]
    if keep is not None and not (isinstance(keep, dd.DataFrame) and _are_series(columns)):
        raise TypeError("keep must be a Dask data frame, and the queries columns of the same one")
    if _are_series(columns):
        return _map_partitions(task, shapes, [keep, *columns])

    columns = lazy_columns(named)
    arrays = [column for column in columns if isinstance(column, da.Array)]
    if any(np.isnan(array.size) for array in arrays):
        raise ValueError("positions need the sizes of the chunks: call compute_chunk_sizes() first")
    flat = iter([array.ravel() for array in _broadcast(arrays)])
    columns = [None, *(column if np.isscalar(column) else next(flat) for column in columns)]
    meta = _dry_run(task, shapes, columns)
    sizes = next(column.chunks[0] for column in columns if isinstance(column, da.Array))
    chunks = [
        column.rechunk((sizes,)).to_delayed()
        if isinstance(column, da.Array)
        else [column] * len(sizes)
        for column in columns
    ]
    parcel, part = send(shapes), delayed(task, pure=True)
    firsts = np.cumsum((0, *sizes[:-1])).tolist()
    parts = [part(parcel, *row, first=first) for first, *row in zip(firsts, *chunks, strict=True)]
    return dd.from_delayed(parts, meta=meta)


def lazy_columns(named: LazyColumns) -> list[Any]:
    """Leave numbers as they are, since an array of one would change the call's precision."""
    return [column if np.isscalar(column) else lazy(column, n) for n, column in named.items()]


def lazy(column: Any, name: str) -> Any:
    """Dask reads an array as it is needed, but would lose the masks and nulls of anything else."""
    is_array = isinstance(getattr(column, "dtype", None), np.dtype) and column is not np.ma.masked
    convert = {"mask": _arrays.bits, "ignore": _arrays.indices}.get(name, reals)
    return da.asanyarray(column if is_array else convert(column, name))


def _broadcast(arrays: list[Any]) -> list[Any]:
    """Dask's broadcasting drops masks, so they are broadcast as arrays of their own."""
    spread = da.broadcast_arrays(*arrays, *map(da.ma.getmaskarray, arrays))
    return [
        data if data.shape == array.shape else da.ma.masked_array(data, mask)
        for array, data, mask in zip(arrays, spread, spread[len(arrays) :], strict=False)
    ]


def _are_series(columns: list[Any]) -> bool:
    if not any(isinstance(column, dd.Series | dd.DataFrame) for column in columns):
        return False
    if not all(isinstance(column, dd.Series) or np.isscalar(column) for column in columns):
        raise TypeError("a Dask series goes only with other series of its frame, and with numbers")
    return True


def _map_partitions(search: Any, shapes: Shapes, columns: list[Any], meta: Any = None) -> Any:
    meta = _dry_run(search, shapes, columns) if meta is None else meta
    first = next(column for column in columns if isinstance(column, dd.Series))
    task = functools.partial(_ignoring_first, search)
    return first.map_partitions(task, send(shapes), *columns, meta=meta)


def _ignoring_first(search: Any, _: object, *arguments: object) -> Any:
    """Dask takes its partitions from the first argument, and x may be a plain number."""
    return search(*arguments)


def _dry_run(search: Any, shapes: Shapes, columns: list[Any]) -> Any:
    """Search nothing: that gives the result's types, and raises now what a worker would later."""
    if isinstance(shapes, Scene):
        raise TypeError("a Scene cannot be sent to workers: pass bulkhit.transform(shapes, pose)")
    if not isinstance(shapes, Shapes):
        raise TypeError(f"shapes must be a Mesh or Polygons, not {type(shapes).__name__}")
    nothing = Parcel("", Polygons([], dtype=shapes.dtype))
    return search(nothing, *(getattr(column, "_meta", column) for column in columns))


@dataclass(frozen=True)
class Parcel:
    """Shapes on their way to the workers, known by a hash of their arrays."""

    token: str
    shapes: Shapes = field(compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _receive, (self.token, self.shapes)


def _receive(token: str, shapes: Shapes) -> Parcel:
    return _first_copy(Parcel(token, shapes))


@functools.lru_cache(maxsize=2)
def _first_copy(parcel: Parcel) -> Parcel:
    """Keep the copy that has the index, for when Dask drops the node and then sends it again."""
    return parcel


def send(shapes: Shapes) -> Delayed:
    token = tokenize(shapes.__getstate__())
    node: Delayed = delayed(Parcel(token, shapes), name=f"bulkhit-shapes-{token}", traverse=False)
    return node


def _labels(*columns: object) -> Any:
    """Give the index of a partition's columns, which pair up by position and so must share it."""
    indexes = [column.index for column in columns if isinstance(column, pd.Series | pd.DataFrame)]
    if not all(index.equals(indexes[0]) for index in indexes[1:]):
        raise ValueError("the columns have different rows: take them all from the same Dask frame")
    return indexes[0] if indexes else None


def _search(
    method: str, names: tuple[str, ...], keywords: dict[str, Any], parcel: Parcel, *columns: Any
) -> Any:
    arguments = dict(zip(names, columns, strict=True))
    if isinstance(arguments.get("x"), pd.Series):
        # The caller has been warned of swapped names, so no partition need repeat it.
        arguments["x"] = reals(arguments["x"], "x")
    for name in ("start", "end") if "start_x" in arguments else ():
        halves = [reals(arguments.pop(f"{name}_{axis}"), name) for axis in "xy"]
        arguments[name] = np.stack(halves, axis=-1)
    return getattr(parcel.shapes, method)(**arguments, **keywords)


def _totals_as_row(search: Any, ndim: int, parcel: Parcel, *columns: Any) -> Array:
    """Put the totals after an axis of length 1 for each axis of the queries."""
    _labels(*columns)  # This refuses columns whose rows differ.
    return np.expand_dims(search(parcel, *columns), tuple(range(ndim)))


def _answers_as_array(search: Any, parcel: Parcel, *columns: Any) -> Array:
    return _packed(search(parcel, *columns))


def _packed(found: Any) -> Array:
    """A chunk is one array, so a record's arrays become the fields of a structured one."""
    if isinstance(found, np.ndarray | np.generic):
        return np.asarray(found)
    fields = found._asdict()
    layout = [(name, a.dtype, FIELD_COMPONENTS.get(name, ())) for name, a in fields.items()]
    packed = np.empty(found.shape_index.shape, layout)
    for name, array in fields.items():
        packed[name] = array
    return packed


def _answers_as_table(search: Any, parcel: Parcel, *columns: Any) -> Any:
    labels = _labels(*columns)
    found = search(parcel, *columns)
    if isinstance(found, tuple):
        return pd.DataFrame(_table_columns(found), labels)
    return pd.Series(found, labels, name="hit" if found.dtype == bool else "shape_index")


def _hits_as_table(search: Any, parcel: Parcel, keep: Any, *columns: Any, first: int = 0) -> Any:
    labels = _labels(*columns, keep)
    table = _table_columns(search(parcel, *columns))
    queries = table.pop("query_index")
    if keep is not None:
        if clashes := table.keys() & set(keep.columns):
            raise ValueError(f"keep has a column {min(clashes)!r}, and so have the hits: rename it")
        return keep.take(queries).assign(**table)
    if labels is None:
        return pd.DataFrame(table, pd.Index(queries + first, name="query_index"))
    return pd.DataFrame(table, labels.take(queries))


def _table_columns(record: Any) -> dict[str, Array]:
    """Give a column for each field, and two for a vector."""
    columns: dict[str, Array] = {}
    for name, array in record._asdict().items():
        vector = name in FIELD_COMPONENTS
        columns |= {f"{name}_x": array[:, 0], f"{name}_y": array[:, 1]} if vector else {name: array}
    return columns
