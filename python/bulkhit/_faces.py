"""Turns a mesh's faces, in any form that files and programs keep them, into one kind of table.

That table has a row for each face. It counts from 0, and pads the shorter rows with -1.
"""

from itertools import chain
from typing import Any

import numpy as np

from . import _arrays, _containers, _mistakes
from ._arrays import Array
from ._options import integer

PADDING = -1
_MOST_CORNERS = 256  # BH_MAX_CORNERS

_TRANSPOSE = "if each column is a face, pass faces.T"


def face_table(faces: Any, vertex_count: int, fill_value: float | None, start_index: int) -> Array:
    """Give the table. One of plain triangles is left for the library to check."""
    table = _load(faces)
    if table.shape == (0,):
        table = table.reshape(0, 3)
    if table.ndim != 2 or not 3 <= table.shape[1] <= _MOST_CORNERS:
        cure = f"; {_TRANSPOSE}" if table.ndim == 2 and 3 <= len(table) <= _MOST_CORNERS else ""
        raise ValueError(
            f"faces must have shape (T, 3), or up to (T, {_MOST_CORNERS}), not {table.shape}{cure}"
        )
    start_index = integer("start_index", start_index)
    plain = type(table) is np.ndarray and table.dtype.kind == "i" and table.itemsize >= 4
    if plain and table.dtype.isnative and (table.shape[1], fill_value, start_index) == (3, None, 0):
        return table

    entries = np.asarray(table)
    present = ~_padding(table, vertex_count, fill_value, start_index)
    if entries.dtype.kind == "f" and (broken := present & (entries != np.floor(entries))).any():
        raise TypeError(f"faces must be integers, not {entries[broken][0]}")
    check_range(entries, vertex_count, start_index, present)
    narrow = entries.dtype.kind == "i" and entries.itemsize == 4
    numbers = np.where(present, entries, 0).astype(np.int32 if narrow else np.int64, copy=False)
    numbers = np.where(present, numbers - start_index, PADDING)
    _check_rows(present)
    _check_orientation(numbers)
    _warn_of_counts(entries)
    return numbers


def _load(faces: Any) -> Array:
    """Make an array of integers or floats, which may be masked."""
    faces = _containers.computed(faces)
    try:
        table: Array = np.asanyarray(faces)
    except ValueError:
        return _from_ragged(faces)
    if table.dtype == object and table.ndim == 1:
        return _from_ragged(table)
    if table.dtype.kind in "iuf" and not _containers.holds_containers(faces):
        return table
    return _arrays.indices(faces, "faces")


def _from_ragged(faces: Any) -> Array:
    try:
        lengths = np.fromiter(map(len, faces), np.int64)
    except TypeError:
        raise TypeError("faces must be integers, in a list or a row for each face") from None
    entries = _arrays.indices([*chain.from_iterable(faces)], "faces")
    if entries.ndim != 1:
        raise ValueError("faces must have a row for each face: join blocks as [*triangles, *quads]")
    if (width := int(lengths.max(initial=3))) > _MOST_CORNERS:
        raise ValueError(
            f"face {lengths.argmax()} has {width} corners, and the most is {_MOST_CORNERS}"
        )
    present = np.arange(width) < lengths[:, None]
    table = np.zeros(present.shape, entries.dtype)
    table[present] = entries
    masked: Array = np.ma.masked_array(table, ~present)
    return masked


def _padding(table: Array, vertex_count: int, fill_value: float | None, start_index: int) -> Array:
    """Mark the entries that stand for no corner."""
    entries = np.asarray(table)
    padding: Array = np.ma.getmaskarray(table) | (entries != entries)
    if fill_value is not None:
        if np.ndim(fill_value) or np.asarray(fill_value).dtype.kind not in "iuf":
            raise TypeError(f"fill_value must be one number, not {fill_value!r}")
        if fill_value == start_index:
            raise ValueError(
                f"fill_value is {fill_value}, the number of the first vertex: "
                "if the faces count from 1, pass start_index=1"
            )
        if start_index < fill_value < start_index + vertex_count:
            raise ValueError(
                f"fill_value is {fill_value}, but so is the number of one of the {vertex_count} "
                "vertices"
            )
        padding |= entries == fill_value
    # In an unsigned type, -1 has become the largest number.
    minus_one = np.iinfo(entries.dtype).max if entries.dtype.kind == "u" else PADDING
    if table.shape[1] > 3 and not start_index <= minus_one < start_index + vertex_count:
        padding |= entries == minus_one
    return padding


def check_range(
    entries: Array, vertex_count: int, start_index: int = 0, present: Array | bool = True
) -> None:
    """Refuse a number that is no vertex's, and say what the caller may have forgotten."""
    wrong = present & ((entries < start_index) | (entries >= start_index + vertex_count))
    if not wrong.any():
        return
    face, corner = np.unravel_index(wrong.argmax(), wrong.shape)
    entry = entries[face, corner]
    cure = ""
    if entry == vertex_count and not (present & (entries == 0)).any():
        cure = "; if the faces count from 1, pass start_index=1"
    elif corner >= 3:
        cure = f"; if that pads the row, pass fill_value={entry}"
    elif _may_be_transposed(entries):
        cure = f"; {_TRANSPOSE}"
    elif entry == 0:
        cure = "; if the faces count from 0, leave out start_index"
    raise IndexError(
        f"face {face} has vertex {entry}, but there are {vertex_count} vertices, "
        f"counted from {start_index}{cure}"
    ) from None


def _may_be_transposed(table: Array) -> bool:
    return 3 <= len(table) < table.shape[1]


def _check_rows(present: Array) -> None:
    cure = f"; {_TRANSPOSE}" if _may_be_transposed(present) else ""
    if (gaps := present[:, 1:] & ~present[:, :-1]).any():
        face = gaps.any(axis=1).argmax()
        raise ValueError(f"face {face} has a masked, NaN or fill entry before a corner{cure}")
    if not present[:, 2].all():
        face = present[:, 2].argmin()
        raise ValueError(
            f"face {face} has only {present[face].sum()} corners that are not masked, NaN or fill, "
            f"and needs 3{cure}"
        )


def _check_orientation(table: Array) -> None:
    """Refuse a small table whose columns join up into a mesh, while its rows hardly meet."""
    if _may_be_transposed(table):
        joints = _count_shared_edges(table.T)
        if joints >= table.shape[1] - 1 and joints > 2 * _count_shared_edges(table):
            raise ValueError(
                f"faces has shape {table.shape}, and its columns fit together but its rows do "
                f"not; {_TRANSPOSE}"
            )


def _warn_of_counts(entries: Array) -> None:
    """VTK starts each row with its count of corners. A fan of faces might look the same."""
    count = entries.shape[1] - 1
    if min(len(entries), count) >= 3 and (entries[:, 0] == count).all():
        _mistakes.warn(
            f"every face starts with {count}; if that counts its corners, as in PyVista, "
            "pass faces[:, 1:]"
        )


def _count_shared_edges(table: Array) -> int:
    rings = [[vertex for vertex in row if vertex != PADDING] for row in table.tolist()]
    edges = {(ring[k - 1], ring[k]) for ring in rings for k in range(len(ring))}
    return sum(a < b and (b, a) in edges for a, b in edges)
