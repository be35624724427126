"""Fills and containers, as the one byte for each polygon that the library and pickles hold."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _containers
from ._arrays import Array, Flags

Fill = Literal["even-odd", "nonzero", "signed"]
Fills: TypeAlias = Fill | Sequence[str] | NDArray[np.str_]

_NAMES = np.array(get_args(Fill))
_CONTAINER = np.uint8(0x80)


def encode(fill: Fills, container: ArrayLike, count: int) -> NDArray[np.uint8]:
    given = np.asarray(_containers.computed(fill))
    matches = given.astype(str)[..., None] == _NAMES
    for name in given[~matches.any(axis=-1)].tolist():
        choices = ", ".join(map(repr, get_args(Fill)))
        raise ValueError(f"fill must be one of {choices}, not {name!r}")
    rule = "container must be True or False, for all polygons or for each"
    try:
        flags = _arrays.reals(container, "container")
    except TypeError:
        raise TypeError(rule) from None
    if not ((flags == 0) | (flags == 1)).all():
        raise ValueError(rule)
    rules = _arrays.for_each_shape(matches.argmax(axis=-1).astype(np.uint8), count, "fill")
    return rules | _arrays.for_each_shape(flags.astype(np.uint8), count, "container") * _CONTAINER


def names_of(codes: Array) -> NDArray[np.str_]:
    names: NDArray[np.str_] = _NAMES[codes & ~_CONTAINER]
    return names


def are_containers(codes: Array) -> Flags:
    return codes >= _CONTAINER
