"""Exact, batched 2D hit tests on NumPy arrays.

`Mesh` and `Polygons` search many shapes for each query, and a `Scene` does so for shapes that move.
The functions test each query against its own shape, and broadcast. `bulkhit.dask` spreads a search
over a cluster.

>>> mesh = bulkhit.Mesh([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1, 2], [0, 2, 3]])
>>> mesh.locate([0.8, 0.2, 1.1], [0.5, 0.5, 0.5])
array([ 0,  1, -1])

Arguments that the calls share:

x, y
    Coordinates, as two arrays that broadcast, or as one of shape (..., 2). NaN, infinite and
    masked entries miss. Without y, x may also be Shapely points or an Arrow column of points.
start, end
    The two ends of a cast, each of shape (..., 2). A cast is a circle whose centre goes from one to
    the other. With a radius of 0 it is a ray.
boundary
    What a point on an outline, or a circle that only touches, counts as: a hit ("closed") or a miss
    ("open"). With "half-open", shapes that tile a region claim each of its points once.
transform, shape, window
    The centres of a raster's pixels, in place of x and y: see `Shapes.rasterize`.
pose
    An array of shape (..., 4) that places the shapes: see `make_poses`.
mask, ignore
    A search tests only the shapes whose ``layers`` have a bit of the query's mask, and skips the
    one whose number is in ``ignore``. Both broadcast with the queries.
threads
    At most this many, or -1 for all cores. Results do not depend on it.
backend
    One of `backends`, in place of `default_backend`.
out
    Where to put the result: an array, or a tuple of arrays, of the result's shape and type.
"""

from . import _core
from ._fills import Fill
from ._mesh import Mesh
from ._nullable import NullableIndices
from ._options import Boundary, CircleBoundary, backends, default_backend
from ._pairs import (
    barycentric,
    cast_collisions,
    cast_hits,
    cast_impacts,
    circle_collisions,
    circle_contacts,
    circle_hits,
    overlap_collisions,
    overlap_contacts,
    overlap_hits,
    point_in_polygon,
    point_in_triangle,
)
from ._polygons import Polygons
from ._results import (
    CastCollisions,
    Collisions,
    Contacts,
    DeepestHit,
    Description,
    FirstHit,
    Hits,
    Impacts,
    Kind,
    Location,
    Nearest,
    OverlapContacts,
    Overlaps,
    Projection,
    Reach,
    Slide,
    Vertices,
)
from ._scene import Scene
from ._shapes import Selection, Shapes
from ._toolkit import (
    concatenate,
    describe,
    list_vertices,
    make_poses,
    project,
    reach_from,
    transform,
    weld,
)

__version__: str = _core.version

__all__ = [
    "Boundary",
    "CastCollisions",
    "CircleBoundary",
    "Collisions",
    "Contacts",
    "DeepestHit",
    "Description",
    "Fill",
    "FirstHit",
    "Hits",
    "Impacts",
    "Kind",
    "Location",
    "Mesh",
    "Nearest",
    "NullableIndices",
    "OverlapContacts",
    "Overlaps",
    "Polygons",
    "Projection",
    "Reach",
    "Scene",
    "Selection",
    "Shapes",
    "Slide",
    "Vertices",
    "backends",
    "barycentric",
    "cast_collisions",
    "cast_hits",
    "cast_impacts",
    "circle_collisions",
    "circle_contacts",
    "circle_hits",
    "concatenate",
    "default_backend",
    "describe",
    "list_vertices",
    "make_poses",
    "overlap_collisions",
    "overlap_contacts",
    "overlap_hits",
    "point_in_polygon",
    "point_in_triangle",
    "project",
    "reach_from",
    "transform",
    "weld",
]

# Pickles then name only what is public, and the private modules stay free to change.
for _name in __all__:
    if globals()[_name].__module__.startswith(__name__):
        globals()[_name].__module__ = __name__
