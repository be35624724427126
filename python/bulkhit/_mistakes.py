"""Recognises the common mistakes in points and shapes, and says how to mend them."""

import io
import os
import re
import sys
import warnings
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from . import _containers

Wanted = Literal["points", "polygons", "vertices"]

# The first such word in a column's name tells its axis: a merge makes names like "lon_y".
_AXIS_WORD = re.compile(
    r"(?<![a-z])(x|lon|lng|long|longitude|easting|(?P<y>y|lat|latitude|northing))(?![a-z])"
)
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WKT_START = re.compile(r"\s*(multi)?(point|polygon|geometrycollection)[ zm]*\(")

_HOW_TO_PASS = {
    "points": "pass {}",
    "polygons": "pass {} to Polygons.from_shapely",
    "vertices": "pass an array of coordinates",
}


def warn(message: str) -> None:
    """Warn at the line that called into the package, however deep the mistake was found."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def check_column_order(table: object, *, strict: bool = False) -> None:
    """A data frame's columns are taken by position, so refuse one whose names say (y, x)."""
    names = _containers.column_names(table)
    if len(names) >= 2 and _axis_of(names[0]) == "y":
        message = f"x comes first, but the columns are {names}: swap them"
        # Version 1.0.0 took Polars structs and camelCase names in any order, so those only warn.
        is_plain_name = _axis_of(names[0].lower()) == "y"
        if strict or (is_plain_name and not _containers.is_polars_struct(table)):
            raise ValueError(message)
        warn(message)


def check_series_order(x: object, y: object) -> None:
    """Warn if x is named like y and y like x. One name is not enough: a section may be (y, z)."""
    first = getattr(x, "name", None)
    if isinstance(first, str) and _axis_of(first) == "y":
        second = getattr(y, "name", None)
        if isinstance(second, str) and _axis_of(second) == "x":
            warn(
                f"x comes first, but the columns are {[first, second]}: swap them, "
                "or rename them if this order is meant"
            )


def _axis_of(name: str) -> str | None:
    word = _AXIS_WORD.search(_CAMEL_JOINT.sub("_", name).lower())
    return None if word is None else "y" if word["y"] else "x"


def check_number_is_y(x: object, y: object, next_keyword: str) -> None:
    """Refuse ``nearest(xy, 5)``, which would broadcast: every number in xy as an x, and 5 as y."""
    if np.isscalar(y) and getattr(x, "shape", ())[1:] == (2,):
        raise TypeError(
            "x looks like (x, y) pairs, but the number after it is taken for y: "
            f"pass {next_keyword}={y!s}, or y=[{y!s}] if it is y"
        )


def check_same_crs(crs: Any, shapes_crs: Any, name: str) -> None:
    """Compare two of pyproj's systems. GeoPandas keeps x first, whatever order they state."""
    if crs is None or shapes_crs is None or crs.equals(shapes_crs, ignore_axis_order=True):
        return
    plane, shapes_plane = _plane_name(crs), _plane_name(shapes_crs)
    if plane != shapes_plane:
        warn(
            f"the CRS of {name} is {plane!r}, but that of the shapes is {shapes_plane!r}: "
            "bulkhit does not reproject, so convert one of them with to_crs"
        )


def _plane_name(crs: Any) -> str:
    """Name the system of x and y. Heights, and each dialect of WKT, leave that name alone."""
    plane = crs.sub_crs_list[0] if crs.is_compound else crs
    if plane.name.lower() in ("unknown", "unnamed", "undefined"):
        return str(plane.to_string())
    return str(plane.name).removesuffix(" (CRS84)")


def _reader_of(source: object, wanted: Wanted) -> str:
    """Give the code that makes geometries or coordinates of a path, a file or text."""
    text = str(source).lower()
    if isinstance(source, str) and _WKT_START.match(text):
        return "shapely.from_wkt(text)"
    if text.endswith("parquet"):
        return "geopandas.read_parquet(path).geometry"
    if text.endswith((".csv", ".csv.gz")):
        if wanted == "points":
            return "the columns of x and y from pandas.read_csv(path)"
        return "shapely.from_wkt(pandas.read_csv(path)[column])"
    return "geopandas.read_file(path).geometry"


def explained(error: Exception, value: object, name: str, wanted: Wanted) -> Exception:
    """Reword the error if the value is a path, text or GeoJSON. Its type stays the same."""
    first = _containers.first_item(value)
    if isinstance(value, str | os.PathLike | io.IOBase):
        cause = "a file's name, a file or text, which bulkhit does not read"
        converted = _reader_of(value, wanted)
    elif isinstance(first, Mapping) and first.get("type") in ("Feature", "FeatureCollection"):
        cause = "GeoJSON"
        converted = "geopandas.GeoDataFrame.from_features(features).geometry"
    elif (
        isinstance(first, Mapping) and "type" in first and {"coordinates", "geometries"} & {*first}
    ):
        cause = "GeoJSON"
        converted = "shapely.geometry.shape(geometry) for each geometry"
    else:
        return error
    return type(error)(f"{name} is {cause}: {_HOW_TO_PASS[wanted].format(converted)}")


def extra_columns_cure(table: object) -> str | None:
    """Say what to keep of a table of points, if it has more columns than x and y."""
    names = _containers.column_names(table)
    if len(names) <= 2:
        return None
    x, y = ([name for name in names if _axis_of(name) == axis] for axis in "xy")
    pair = f"{x[0]!r} and {y[0]!r}" if len(x) == len(y) == 1 else "x and y"
    return f"of its {len(names)} columns, select just {pair}"
