"""Search Dask arrays and data frames, partition by partition. Needs ``bulkhit[dask]``.

The shapes are one node of the task graph. A worker fetches it once, as the source arrays, and
builds the index once; a worker that replaces a lost one does the same.

>>> import dask.array as da
>>> import bulkhit.dask
>>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
>>> x = da.from_array(np.array([0.8, 0.2, 1.1]), chunks=2)
>>> bulkhit.dask.locate(mesh, x, 0.5).compute()
array([ 0,  1, -1])
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from numpy.typing import DTypeLike

from ._fields import Site
from ._mesh import Mesh
from ._mistakes import check_number_is_y
from ._options import Boundary, CircleBoundary
from ._partitions import DataFrame, add_up, answer_each, casts, circles, filters, list_hits, points
from ._rasters import Transform, Window
from ._results import Location
from ._shapes import Shapes
from ._time_steps import interpolate_chunks

__all__ = [
    "cast",
    "cast_all",
    "cast_any",
    "collide",
    "collide_any",
    "collide_deepest",
    "count",
    "interpolate",
    "locate",
    "nearest",
    "slide",
]


def locate(
    shapes: Shapes,
    x: Any,
    y: Any = None,
    *,
    boundary: Boundary = "closed",
    snap: float = 0.0,
    highest: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.locate` lazily.

    Dask arrays, two that broadcast or one of shape (..., 2), give a Dask array. Two columns of a
    Dask data frame, or a frame of just those two, give a series with the same index.

    >>> import dask.dataframe as dd, pandas as pd, bulkhit.dask
    >>> zones = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> trips = dd.from_pandas(pd.DataFrame({"x": [1, 5], "y": [1, 1]}), npartitions=2)
    >>> trips.assign(zone=bulkhit.dask.locate(zones, trips.x, trips.y)).compute()
       x  y  zone
    0  1  1     0
    1  5  1    -1
    """
    keywords = {"boundary": boundary, "snap": snap, "highest": highest, "threads": threads}
    columns = points(x, y) | filters(mask, ignore)
    return answer_each("locate", shapes, columns, **keywords)


def count(
    shapes: Shapes,
    x: Any,
    y: Any = None,
    radius: Any = None,
    *,
    weights: Any = None,
    all: bool = False,
    boundary: Boundary = "closed",
    snap: float = 0.0,
    highest: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.count` lazily, on points as in `locate`, into a Dask array of one chunk.

    >>> import dask.dataframe as dd, pandas as pd, bulkhit.dask
    >>> zones = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)], [(4, 0), (8, 0), (4, 4)]])
    >>> table = pd.DataFrame({"x": [1, 5, 2], "y": [1, 1, 3], "fare": [9.5, None, 3]})
    >>> trips = dd.from_pandas(table, npartitions=2)
    >>> bulkhit.dask.count(zones, trips.x, trips.y, weights=trips.fare).compute()
    array([12.5,  0. ])
    """
    keywords = {"boundary": boundary, "snap": snap, "highest": highest, "threads": threads}
    if radius is None:
        check_number_is_y(x, y, "radius")
    columns = points(x, y) if radius is None else circles(x, y, radius)
    columns |= filters(mask, ignore) | ({} if weights is None else {"weights": weights})
    return add_up("count", shapes, columns, all=all, **keywords)


def interpolate(
    mesh: Mesh,
    values: Any,
    x: Any = None,
    y: Any = None,
    *,
    transform: Transform | None = None,
    shape: Sequence[int] | None = None,
    window: Window | None = None,
    axis: int = 0,
    on: Site = "vertices",
    skip_nan: bool = False,
    dtype: DTypeLike | None = None,
    boundary: Boundary = "closed",
    snap: float = 0.0,
    highest: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Mesh.interpolate` lazily, on a Dask array of values such as a model's time steps.

    The points, or a raster's pixels, are located once, and all chunks of the values share that
    `Location`. One that you have kept may take their place. The chunks along ``axis`` are joined,
    and the others stay as they are. Each chunk of the result has all the points, unless they are
    Dask arrays too: then it has one chunk of them.

    >>> import dask.array as da, bulkhit.dask
    >>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
    >>> hourly = da.from_array(np.outer([1, 2, 4], [0, 10, 10, 0]), chunks=(1, 4))
    >>> gauges = bulkhit.dask.interpolate(mesh, hourly, [0.25, 0.75], 0.5, axis=1)
    >>> gauges.chunks
    ((1, 1, 1), (2,))
    >>> gauges.max(axis=0).compute()
    array([10., 30.])
    """
    if not isinstance(mesh, Mesh):
        raise TypeError(f"only a Mesh interpolates, not {type(mesh).__name__}")
    if isinstance(x, Location):
        mesh._check_origin(x)
    where = {"x": x, "y": y, "transform": transform, "shape": shape, "window": window}
    where |= filters(mask, ignore)
    rules = {"boundary": boundary, "snap": snap, "highest": highest, "threads": threads}
    keywords = {"on": on, "skip_nan": skip_nan, "dtype": dtype, "threads": threads}
    return interpolate_chunks(mesh, values, axis, where, rules, keywords)


def nearest(
    shapes: Shapes,
    x: Any,
    y: Any = None,
    max_distance: Any = math.inf,
    *,
    boundary: Boundary = "closed",
    highest: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.nearest` lazily, on points as in `locate`.

    Dask arrays give a `Nearest` of Dask arrays. Columns of a frame give a frame with the same
    index, and the columns shape_index, distance, point_x, point_y and edge_index.

    >>> import dask.dataframe as dd, pandas as pd, bulkhit.dask
    >>> zones = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> trips = dd.from_pandas(pd.DataFrame({"x": [1, 7], "y": [2, 2]}), npartitions=2)
    >>> bulkhit.dask.nearest(zones, trips.x, trips.y).compute()
       shape_index  distance  point_x  point_y  edge_index
    0            0      -1.0      0.0      2.0           3
    1            0       3.0      4.0      2.0           1
    """
    check_number_is_y(x, y, "max_distance")
    columns = points(x, y) | {"max_distance": max_distance} | filters(mask, ignore)
    return answer_each(
        "nearest", shapes, columns, boundary=boundary, highest=highest, threads=threads
    )


def collide(
    shapes: Shapes,
    x: Any,
    y: Any = None,
    radius: Any = None,
    *,
    keep: DataFrame | None = None,
    boundary: CircleBoundary = "closed",
    margin: float = 0.0,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.collide` lazily, into a Dask data frame with a row for each hit.

    Its columns are shape_index, depth, normal_x, normal_y, contact_x and contact_y. Its index is
    the circle's: the label of a data frame's row, or the position in an array, in C order. Labels
    often repeat from one partition to the next, so ``keep`` takes columns of the same frame to
    carry through to the hits.

    >>> import dask.dataframe as dd, pandas as pd, bulkhit.dask
    >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> table = pd.DataFrame({"id": [70, 71], "x": [9, 4.5], "y": [9, 2]})
    >>> balls = dd.from_pandas(table, npartitions=2)
    >>> hits = bulkhit.dask.collide(walls, balls[["x", "y"]], radius=1, keep=balls[["id"]])
    >>> hits[["id", "shape_index", "depth"]].compute()
       id  shape_index  depth
    1  71            0    0.5
    """
    keywords = {"boundary": boundary, "margin": margin, "threads": threads}
    columns = circles(x, y, radius) | filters(mask, ignore)
    return list_hits("collide", shapes, columns, keep, **keywords)


def collide_any(
    shapes: Shapes,
    x: Any,
    y: Any = None,
    radius: Any = None,
    *,
    boundary: CircleBoundary = "closed",
    margin: float = 0.0,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.collide_any` lazily, into an array or a series, as `locate` does.

    >>> import dask.array as da, bulkhit.dask
    >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> bulkhit.dask.collide_any(walls, da.arange(4, 7), 2, radius=1).compute()
    array([ True,  True, False])
    """
    columns = circles(x, y, radius) | filters(mask, ignore)
    return answer_each(
        "collide_any", shapes, columns, boundary=boundary, margin=margin, threads=threads
    )


def collide_deepest(
    shapes: Shapes,
    x: Any,
    y: Any = None,
    radius: Any = None,
    *,
    boundary: CircleBoundary = "closed",
    margin: float = 0.0,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.collide_deepest` lazily, into a `DeepestHit` or a frame, as `nearest` does.

    >>> import dask.array as da, bulkhit.dask
    >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> bulkhit.dask.collide_deepest(walls, da.arange(4, 7), 2, radius=1).depth.compute()
    array([ 1.,  0., nan])
    """
    columns = circles(x, y, radius) | filters(mask, ignore)
    return answer_each(
        "collide_deepest", shapes, columns, boundary=boundary, margin=margin, threads=threads
    )


def cast(
    shapes: Shapes,
    start: Any,
    end: Any,
    radius: Any = 0.0,
    *,
    boundary: CircleBoundary = "closed",
    skip_start_hits: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.cast` lazily, into a `FirstHit` or a frame, as `nearest` does.

    ``start`` and ``end`` are Dask arrays of shape (..., 2), or frames of two columns from the same
    Dask frame. One of them may be a single position. A frame has no column ``at_start``: a
    ``fraction`` of 0 marks those hits.

    >>> import dask.dataframe as dd, pandas as pd, bulkhit.dask
    >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> table = pd.DataFrame({"x0": [8, 1], "y0": [2, 2], "x1": [0, 9], "y1": [2, 2]})
    >>> legs = dd.from_pandas(table, npartitions=2)
    >>> first = bulkhit.dask.cast(walls, legs[["x0", "y0"]], legs[["x1", "y1"]])
    >>> first[["shape_index", "fraction", "point_x"]].compute()
       shape_index  fraction  point_x
    0            0       0.5      4.0
    1            0       0.0      0.0
    """
    keywords = {"boundary": boundary, "skip_start_hits": skip_start_hits, "threads": threads}
    columns = casts(start, end, radius) | filters(mask, ignore)
    return answer_each("cast", shapes, columns, **keywords)


def cast_any(
    shapes: Shapes,
    start: Any,
    end: Any,
    radius: Any = 0.0,
    *,
    boundary: CircleBoundary = "closed",
    skip_start_hits: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.cast_any` lazily, into an array or a series. The casts are as in `cast`.

    >>> import dask.array as da, bulkhit.dask
    >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> targets = da.from_array(np.array([(9, 2), (-1, 9)]), chunks=(1, 2))
    >>> bulkhit.dask.cast_any(walls, (-1, 2), targets).compute()
    array([ True, False])
    """
    keywords = {"boundary": boundary, "skip_start_hits": skip_start_hits, "threads": threads}
    columns = casts(start, end, radius) | filters(mask, ignore)
    return answer_each("cast_any", shapes, columns, **keywords)


def cast_all(
    shapes: Shapes,
    start: Any,
    end: Any,
    radius: Any = 0.0,
    *,
    keep: DataFrame | None = None,
    boundary: CircleBoundary = "closed",
    skip_start_hits: bool = False,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.cast_all` lazily, into a frame with a row for each hit, as `collide` does.

    The casts are as in `cast`, and so are the frame's columns.

    >>> import dask.dataframe as dd, pandas as pd, bulkhit.dask
    >>> walls = bulkhit.Polygons([[(0, 0), (4, 0), (4, 4), (0, 4)]])
    >>> table = pd.DataFrame({"id": [70, 71], "x": [8, 0], "y": [9, 2]})
    >>> shots = dd.from_pandas(table, npartitions=2)
    >>> hits = bulkhit.dask.cast_all(walls, (8, 2), shots[["x", "y"]], keep=shots[["id"]])
    >>> hits[["id", "shape_index", "fraction"]].compute()
       id  shape_index  fraction
    1  71            0       0.5
    """
    keywords = {"boundary": boundary, "skip_start_hits": skip_start_hits, "threads": threads}
    columns = casts(start, end, radius) | filters(mask, ignore)
    return list_hits("cast_all", shapes, columns, keep, **keywords)


def slide(
    shapes: Shapes,
    start: Any,
    end: Any,
    radius: Any,
    *,
    turns: int = 4,
    gap: float = 0.0,
    mask: Any = None,
    ignore: Any = None,
    threads: int = 1,
) -> Any:
    """Do `Shapes.slide` lazily, into a `Slide` or a frame. The moves are as the casts of `cast`.

    >>> import dask.array as da, bulkhit.dask
    >>> floor = bulkhit.Polygons([[(-9, -1), (9, -1), (9, 0), (-9, 0)]])
    >>> targets = da.from_array(np.array([(4, -1), (4, 2)]), chunks=(1, 2))
    >>> bulkhit.dask.slide(floor, (0, 3), targets, 1).position.compute().round(6)
    array([[4., 1.],
           [4., 2.]])
    """
    columns = casts(start, end, radius) | filters(mask, ignore)
    return answer_each("slide", shapes, columns, turns=turns, gap=gap, threads=threads)
