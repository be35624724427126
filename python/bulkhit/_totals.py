"""Adds up the hits of each shape, block by block, so that no result is kept for each query.

Weights are added one at a time in the queries' order. So neither the blocks nor the threads change
how a sum rounds.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _mistakes
from ._arrays import Array, Columns
from ._batch import Batch, Inputs, Output
from ._grids import batch_type
from ._options import Options
from ._pacing import Timer

if TYPE_CHECKING:
    from ._searches import Searchable

# Adding up a block pushes the index out of the cache, so shorter blocks are slower.
_BLOCK_ROWS = 1 << 20

# A few blocks of an Arrow column's points are in memory at once, beside the room for results.
_ARROW_ROWS = 1 << 18


def count(
    shapes: Searchable,
    x: ArrayLike,
    y: ArrayLike | None,
    others: Columns,
    how: Options,
    every_hit: bool,
) -> Array:
    """Total the points or circles for the shape that `locate` gives, or for all that they hit.

    ``others`` has whichever of the radius, the filters and the weights were given.
    """
    every_hit = every_hit or "radius" in others
    if every_hit and (how.snap or how.highest):
        raise ValueError("snap and highest pick one shape, so they go with neither all nor radius")

    totals = None
    for queries in _read_queries(x, y, others, shapes._source_crs):
        weights = queries.pop("weights", None)
        if totals is None:
            call = shapes._search(queries, how)
            totals = _Totals(call, shapes._count_numbers(call), weighted=weights is not None)
        add_block = totals.add_every_hit if every_hit else totals.add_located
        shape = np.broadcast_shapes(*map(np.shape, queries.values()))
        spread = None if weights is None else spread_weights(np.asarray(weights), shape)
        for rows in _blocks(shape):
            columns = {
                name: column if np.ndim(column) == 0 else np.broadcast_to(column, shape)[rows]
                for name, column in queries.items()
            }
            add_block(columns, None if spread is None else spread[rows].reshape(-1))
    assert totals is not None
    return totals.values[:-1]


def _read_queries(
    x: ArrayLike, y: ArrayLike | None, others: Columns, crs: object
) -> Iterator[Columns]:
    """Give all the columns at once, or as a long Arrow column is read, with the rows that match."""
    if y is not None or any(np.ndim(column) > 1 for column in others.values()):
        points = _arrays.points(x, y, crs)
        if "radius" not in others:
            _mistakes.check_number_is_y(points["x"], y, "radius")
        yield points | others
        return
    blocks = _arrays.point_blocks(x, _ARROW_ROWS, crs)
    first, second = next(blocks), next(blocks, None)
    if second is None:
        yield first | others
        return

    # A stream's length is known only at its end, so the lengths are compared on the way.
    per_row = {name: np.asarray(column) for name, column in others.items() if np.size(column) != 1}
    stop = 0
    for points in chain([first, second], blocks):
        start, stop = stop, stop + np.size(points["x"])
        for name, column in per_row.items():
            if len(column) < stop:
                raise ValueError(f"{name} has {len(column)} values, but x has more points")
        yield points | others | {name: column[start:stop] for name, column in per_row.items()}
    for name, column in per_row.items():
        if len(column) > stop:
            raise ValueError(f"{name} has {len(column)} values, but x has only {stop} points")


def spread_weights(weights: Array, shape: tuple[int, ...]) -> Array:
    """Weights may repeat, but may not make the queries repeat, as a column of (N, 1) would."""
    try:
        return np.broadcast_to(weights, shape)
    except ValueError:
        raise ValueError(
            f"weights of shape {weights.shape} do not broadcast to the queries' shape, {shape}"
        ) from None


def _blocks(shape: tuple[int, ...]) -> Iterator[tuple[slice, ...]]:
    """Cut an array into blocks in C order. They keep its axes, so a grid's blocks are grids."""
    if math.prod(shape) <= _BLOCK_ROWS:
        yield ()
        return
    step = max(_BLOCK_ROWS // math.prod(shape[1:]), 1)
    for first in range(0, shape[0], step):
        for rest in _blocks(shape[1:]):
            yield (slice(first, first + step), *rest)


class _Totals:
    """The running totals of one call, and the room for results that all its blocks use."""

    def __init__(self, call: Batch, shape_count: int, weighted: bool) -> None:
        # An extra entry at the end takes the misses, which is quicker than leaving them out.
        self.values = np.zeros(shape_count + 1, np.float64 if weighted else np.int64)
        self._miss = np.array(shape_count, np.int64)
        self._call = call
        self._query_index, self._shape_index = np.empty((2, _BLOCK_ROWS), np.int64)

    def add_located(self, columns: Columns, weights: Array | None) -> None:
        block = self._block(columns, self._call.options)
        block.whole["miss"] = self._miss
        found = self._shape_index[: block.size]
        labels = Output(block, np.int64, (), found.reshape(block.shape))
        block.fill(block.library.locate, {"labels": labels})
        self._add(found, weights)

    def add_every_hit(self, columns: Columns, weights: Array | None) -> None:
        """Take the hits one roomful at a time, since a block may have any number of them."""
        library, how = self._call.library, self._call.options
        search = library.collide_all if "radius" in columns else library.locate_all
        room = {"query_index": self._query_index, "shape_index": self._shape_index}

        def add_stretch(start: int, rows: int, inputs: Inputs, _: Options, timer: Timer) -> None:
            outputs, more = room | timer | {"cursor": np.zeros(4, np.int64)}, True
            while more:
                written, more = search(rows, inputs, outputs, how)
                if not timer:  # A call that is timed is only a sample.
                    queries, found = self._query_index[:written], self._shape_index[:written]
                    self._add(found, None if weights is None else weights[start:][queries])

        # Only the library may use threads. Python's would finish the stretches in any order.
        self._block(columns, how._replace(threads=1))._each_block(add_stretch)

    def _block(self, columns: Columns, how: Options) -> Batch:
        """Share the call's index, so that all blocks see a scene as it was when the call began."""
        block = batch_type(columns)(columns, how, self._call.precision)
        block.whole = self._call.whole | block.whole
        block.shape_size = self._call.shape_size
        return block

    def _add(self, shape_index: Array, weights: Array | None) -> None:
        if weights is None:
            np.add.at(self.values, shape_index, 1)
            return
        addends = weights.astype(np.float64, copy=False)
        if (missing := np.isnan(addends)).any():
            addends = np.where(missing, 0.0, addends)
        with np.errstate(over="ignore", invalid="ignore"):  # A sum may well be infinite, or NaN.
            np.add.at(self.values, shape_index, addends)
