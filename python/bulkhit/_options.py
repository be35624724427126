"""The keywords that calls share, as the library takes them."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from . import _core
from ._arrays import reals

Boundary = Literal["closed", "open", "half-open"]
CircleBoundary = Literal["closed", "open"]  # for casts too

_BOUNDARIES = get_args(Boundary)
_BACKENDS = tuple(_core.backends())


class Options(NamedTuple):
    boundary: int
    backend: int
    threads: int
    highest: bool
    margin: float
    snap: float


def options(
    threads: int = 1,
    backend: str | None = None,
    boundary: Boundary = "closed",
    *,
    highest: bool = False,
    margin: float = 0.0,
    snap: float = 0.0,
) -> Options:
    """Turn names into numbers. The library judges the rest."""
    return Options(
        _number("boundary", boundary, _BOUNDARIES),
        0 if backend is None else 1 + _number("backend", backend, _BACKENDS),
        integer("threads", threads, ", or -1 for all cores"),
        flag("highest", highest),
        distance("margin", margin),
        distance("snap", snap),
    )


def integer(keyword: str, value: object, hint: str = "") -> int:
    if not isinstance(value, int | np.integer):
        raise TypeError(f"{keyword} must be an integer{hint}, not {value!r}")
    if not -(2**31) <= value < 2**31:  # the library takes an int
        raise ValueError(f"{keyword} is out of range: {value}")
    return int(value)


def flag(keyword: str, value: object) -> bool:
    """Refuse a list with a flag for each query, which Python would take for one True."""
    if not isinstance(value, int | np.integer | np.bool_):
        raise TypeError(f"{keyword} must be one True or False, not {type(value).__name__}")
    return bool(value)


def distance(keyword: str, value: object) -> float:
    if isinstance(value, float):
        return float(value)
    array = reals(value, keyword)
    if array.ndim:
        raise TypeError(f"{keyword} must be one number, not an array of shape {array.shape}")
    return float(array)


def _number(keyword: str, name: str, choices: tuple[str, ...]) -> int:
    if name not in choices:
        raise ValueError(f"{keyword} must be one of {', '.join(map(repr, choices))}, not {name!r}")
    return choices.index(name)


def backends() -> tuple[str, ...]:
    """Name the backends that this CPU runs, slowest first.

    >>> bulkhit.backends()[0]
    'scalar'
    """
    return tuple(name for name, available in _core.backends().items() if available)


def default_backend() -> str:
    """Name the backend that calls use: the one in ``BULKHIT_BACKEND``, or else the fastest.

    >>> bulkhit.default_backend() in bulkhit.backends()
    True
    """
    return _core.default_backend()
