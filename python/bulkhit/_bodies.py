"""A scene's bodies, and the library's scenes that mirror them.

The library needs a change to run alone, but a search is many calls without the GIL, perhaps on
several threads. So each search holds a lease on its mirror, and a leased mirror is never changed:
a change leaves it to its searches and builds another. Searches thus see one state from start to
end, and no change waits for one.

The arrays here are the truth, and a mirror can always be built from them. That also serves to grow
a scene, to search it in the other precision, and to recover from Ctrl-C or a fork during a change.
"""

from __future__ import annotations

import functools
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import numpy as np

from ._arrays import POSE_COLUMNS, Array, Indices, Precision
from ._batch import library
from ._options import options
from ._polygons import Polygons

if TYPE_CHECKING:
    from ._core import Function

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_FIELDS = ("row", "layers", "pose")
_FREE = -1
_LEAST_CAPACITY = 16
_OPTIONS = options()


@dataclass(eq=False)
class Lease:
    """A mirror's index, which does not change while this object lives."""

    index: object
    end: int
    """Every body's number is below this."""
    capacity: int


class _Mirror:
    """A scene of the library, in one precision. Each method is one change, whole or not at all."""

    def __init__(self, shapes: Polygons, precision: Precision, capacity: int) -> None:
        self._precision = precision
        self._library = library(precision)
        self._inputs = shapes._inputs(precision)
        self._scene = self._library.scene_create(capacity, self._inputs, {}, _OPTIONS)
        self.index = self._library.scene_index(self._scene)
        self.leases: weakref.WeakSet[Lease] = weakref.WeakSet()

    def add(self, rows: Array, poses: Array, layers: Array) -> Indices:
        numbers = np.empty(len(rows), np.int64)
        inputs = self._inputs | self._columns(poses) | {"rows": rows, "layers": layers}
        self._call(self._library.scene_add, len(rows), inputs, numbers=numbers)
        return numbers

    def move(self, poses: Array, bodies: Array | None) -> None:
        listed = {} if bodies is None else {"bodies": bodies}
        self._call(self._library.scene_move, len(poses), self._columns(poses) | listed)

    def set_layers(self, layers: Array, bodies: Array) -> None:
        inputs: dict[str, object] = {"bodies": bodies, "layers": layers}
        self._call(self._library.scene_set_layers, len(bodies), inputs)

    def remove(self, bodies: Array) -> None:
        self._call(self._library.scene_remove, len(bodies), {"bodies": bodies})

    def _columns(self, poses: Array) -> dict[str, object]:
        return dict(zip(POSE_COLUMNS, poses.astype(self._precision, copy=False).T, strict=True))

    def _call(
        self, function: Function[None], count: int, inputs: dict[str, object], **outputs: Array
    ) -> None:
        function(count, inputs | {"scene": self._scene}, outputs, _OPTIONS)


class _Turn:
    """A lock that knows when its own thread comes back for it, as a signal handler may."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.taken = False


def _alone(
    method: Callable[Concatenate[Bodies, _Arguments], _Result],
) -> Callable[Concatenate[Bodies, _Arguments], _Result]:
    @functools.wraps(method)
    def run(self: Bodies, /, *args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        # Each process has its own lock, since a fork may copy one that is held.
        turn = self._turns.get(os.getpid()) or self._turns.setdefault(os.getpid(), _Turn())
        with turn.lock:
            if turn.taken:
                raise RuntimeError("a signal handler or a finalizer cannot use a busy Scene")
            try:
                turn.taken = True
                return method(self, *args, **keywords)
            finally:
                turn.taken = False

    return run


class Bodies:
    """The shape, the pose and the layers of each number. Arguments are arrays that no one shares.

    A change goes to the mirrors first, which check it. One last assignment then makes it true.
    """

    def __init__(self, shapes: Polygons) -> None:
        self.shapes = shapes
        self._table = self._empty_table(_LEAST_CAPACITY)
        self._end = 0  # Every body's number is below this.
        self._mirrors: dict[Precision, _Mirror] = {}
        self._turns: dict[int, _Turn] = {}

    @classmethod
    def from_columns(cls, shapes: Polygons, columns: dict[str, Array]) -> Bodies:
        """Undo `columns`. No mirror is built until a search or a change needs one."""
        bodies, numbers = cls(shapes), columns["number"]
        bodies._end = int(numbers.max(initial=-1)) + 1
        bodies._reserve(bodies._end)
        for name in _FIELDS:
            bodies._table[name][numbers] = columns[name]
        return bodies

    @_alone
    def columns(self) -> dict[str, Array]:
        """Copy out each body's number and fields. The names are part of the pickle format."""
        numbers = np.flatnonzero(self._table["row"] != _FREE)
        return {"number": numbers} | {name: self._table[name][numbers] for name in _FIELDS}

    @_alone
    def by_number(self, field: str, if_free: float) -> Array:
        """Copy out one field, with a row for each number up to the last body's."""
        table = self._table[: self._end]
        values: Array = table[field].copy()
        values[table["row"] == _FREE] = if_free
        values.flags.writeable = False
        return values

    def __len__(self) -> int:
        return int(np.count_nonzero(self._table["row"] != _FREE))

    @_alone
    def lease(self, precision: Precision) -> Lease:
        if precision not in self._mirrors:
            self._mirrors[precision] = self._build(precision)
        mirror = self._mirrors[precision]
        lease = Lease(mirror.index, self._end, len(self._table))
        mirror.leases.add(lease)
        return lease

    @_alone
    def add(self, rows: Array, poses: Array, layers: Array) -> Indices:
        if self._end + len(rows) > len(self._table):
            self._reserve(len(self) + len(rows))
        with self._changing() as mirrors:
            for mirror in mirrors:
                numbers = mirror.add(rows, poses, layers)
            self._table["pose"][numbers] = poses
            self._table["layers"][numbers] = layers
            self._end = max(self._end, int(numbers.max(initial=-1)) + 1)
            self._table["row"][numbers] = rows
        return numbers

    @_alone
    def move_all(self, poses: Array) -> None:
        poses = for_each_number(poses, self._end, "pose", (len(POSE_COLUMNS),))
        with self._changing() as mirrors:
            for mirror in mirrors:
                mirror.move(poses, None)
            self._table["pose"][: len(poses)] = poses

    @_alone
    def move(self, poses: Array, bodies: Array) -> None:
        with self._changing() as mirrors:
            for mirror in mirrors:
                mirror.move(poses, bodies)
            self._table["pose"][bodies] = poses

    @_alone
    def set_layers(self, layers: Array, bodies: Array) -> None:
        with self._changing() as mirrors:
            for mirror in mirrors:
                mirror.set_layers(layers, bodies)
            self._table["layers"][bodies] = layers

    @_alone
    def remove(self, bodies: Array) -> None:
        with self._changing() as mirrors:
            for mirror in mirrors:
                mirror.remove(bodies)
            self._table["row"][bodies] = _FREE
        if self._end and self._table["row"][self._end - 1] == _FREE:
            self._end = int(np.flatnonzero(self._table["row"] != _FREE).max(initial=-1)) + 1

    @contextmanager
    def _changing(self) -> Iterator[list[_Mirror]]:
        """Take out the mirrors that no search holds. Only a finished change puts them back."""
        mirrors, self._mirrors = self._mirrors, {}
        idle = {precision: mirror for precision, mirror in mirrors.items() if not mirror.leases}
        idle = idle or {self.shapes.dtype: self._build(self.shapes.dtype)}
        yield [*idle.values()]
        self._mirrors = idle

    def _build(self, precision: Precision) -> _Mirror:
        mirror = _Mirror(self.shapes, precision, len(self._table))
        # The library gives out the lowest free numbers, so stand-ins hold the gaps open meanwhile.
        table = self._table[: self._end].copy()
        gaps = np.flatnonzero(table["row"] == _FREE)
        table[gaps] = (0, 0, np.nan)
        mirror.add(table["row"], table["pose"], table["layers"])
        mirror.remove(gaps)
        return mirror

    def _reserve(self, count: int) -> None:
        if count > len(self._table):
            table = self._empty_table(max(count, 2 * len(self._table)))
            table[: len(self._table)] = self._table
            self._mirrors = {}
            self._table = table

    def _empty_table(self, capacity: int) -> Array:
        pose = ("pose", self.shapes.dtype, len(POSE_COLUMNS))
        table = np.zeros(capacity, [("row", np.int64), ("layers", np.uint64), pose])
        table["row"] = _FREE
        return table


def for_each_number(values: Array, end: int, name: str, item: tuple[int, ...] = ()) -> Array:
    """Give a row for each number below ``end``, from one item or from at least so many rows."""
    if values.shape == item:
        return np.full((end, *item), values)
    if values.shape[1:] != item or len(values) < end:
        raise ValueError(
            f"{name} must have a row for each number up to the last body's, which makes "
            f"{(end, *item)}, not {values.shape}"
        )
    return values[:end]
