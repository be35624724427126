"""Shapely's geometries as input. Shapely is imported only once the caller has passed some."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _containers


def are_in(value: Any) -> bool:
    """Tell whether the value is a Shapely geometry, or a GeoSeries, list or array of them."""
    geometry = getattr(sys.modules.get("shapely"), "Geometry", None)
    return geometry is not None and (
        _containers.is_geoseries(value) or isinstance(_containers.first_item(value), geometry)
    )


def are_all_null(value: Any) -> bool:
    """Tell whether the value is a column of nothing but nulls. Two nulls are one (x, y)."""
    if value is None or _containers.first_item(value) is not None:
        return False
    shape = np.asarray(value, dtype=object).shape
    return len(shape) == 1 and shape[0] not in (0, 2) and all(map(_containers.is_null, value))


def series_crs(value: Any) -> Any:
    return getattr(value, "crs", None) if _containers.is_geoseries(value) else None


def as_array(value: Any) -> NDArray[Any]:
    """Copy Shapely geometries into an array, with None for every kind of null."""
    import shapely

    items = np.array(value, dtype=object)
    others = ~shapely.is_geometry(items)
    items[others] = np.where(_containers.nulls(items[others]), None, items[others])
    if isinstance(value, np.ma.MaskedArray):
        items[np.ma.getmaskarray(value)] = None
    return items


def positions(value: object, name: str) -> NDArray[Any]:
    """Give Shapely points as an array of shape (..., 2), with NaN for those null or empty."""
    import shapely

    given = np.asarray(value) if _containers.is_geoseries(value) else as_array(value)
    items = given.reshape(-1)
    for k in np.flatnonzero(~shapely.is_valid_input(items)):
        raise TypeError(f"{name}: row {k} is a {type(items[k]).__name__}, among Shapely points")
    others = np.flatnonzero(shapely.get_type_id(items) > shapely.GeometryType.POINT)
    for k in others[~shapely.is_empty(items[others])]:
        raise TypeError(f"{name}: row {k} is a {items[k].geom_type}, not a point")
    bounds: NDArray[Any] = shapely.bounds(given)
    return bounds[..., :2]
