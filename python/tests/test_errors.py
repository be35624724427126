"""Bad input gets an ordinary exception that names the cause."""

import os
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import shapely

import bulkhit
from bulkhit import Location, Mesh, Polygons
from samples import SQUARE, TRIANGLE, grid_mesh

MESH = grid_mesh(2)
ONES = np.ones(9)
SWAPPED = pd.DataFrame(TRIANGLE, columns=["y", "x"])

CASES = [
    (lambda: MESH.locate([1, 2, 3]), ValueError, r"\(\.\.\., 2\) when there is no y"),
    (lambda: MESH.locate([1, 2, 3], [1, 2]), ValueError, r"x \(3,\), y \(2,\)"),
    (lambda: MESH.locate(["1"], [1]), TypeError, "x must be real"),
    (lambda: MESH.locate(np.array(["1"], object), [1]), TypeError, "x must be real"),
    (lambda: MESH.locate([1], [1j]), TypeError, "y must be real"),
    (lambda: MESH.locate(None), TypeError, "not None"),
    (lambda: MESH.locate(0, [shapely.Point(0, 0)]), TypeError, "y must be real"),
    (lambda: MESH.locate([2**53 + 1], 0), ValueError, "would round"),
    (lambda: MESH.locate([[2**53 + 1, 0.5]]), ValueError, "would round"),
    (lambda: MESH.locate([[np.int64(2**53 + 1), 0.5]]), ValueError, "would round"),
    (lambda: MESH.locate(0, -(2**70)), ValueError, "would round"),
    (lambda: MESH.locate(2 + Fraction(1, 10**30), 1), ValueError, "x has .* would round"),
    (lambda: MESH.locate(Fraction(10**400), 1), ValueError, "would round"),
    (lambda: MESH.locate(1, [None, Decimal("0.1")]), ValueError, "y has .* would round"),
    (lambda: MESH.locate(0, 0, snap=Decimal("0.1")), ValueError, "snap has .* would round"),
    (lambda: MESH.locate(0, 0, snap="1"), TypeError, "snap must be real"),
    (lambda: MESH.collide([0, 1], 0, 1, margin=[1, 2]), TypeError, "margin must be one number"),
    (lambda: MESH.locate(pd.DataFrame({"y": [0], "x": [1]})), ValueError, "x comes first"),
    (lambda: MESH.locate(pd.DataFrame({"stop_Lat": [0], "lon": [1]})), ValueError, "x comes first"),
    (lambda: MESH.locate(pd.DataFrame({"lat_x": [0], "lon_x": [1]})), ValueError, "x comes first"),
    (lambda: MESH.locate(pa.table({"lat": [0], "lon": [1]})), ValueError, "x comes first"),
    (lambda: MESH.count(np.zeros((3, 2)), 5), TypeError, "pass radius=5"),
    (lambda: MESH.cast(pd.DataFrame({"aY": [0], "aX": [1]}), (0, 0)), ValueError, "x comes first"),
    (lambda: MESH.cast(([0, 1, 2], [0, 1, 2]), (0, 0)), ValueError, "start .* np.column_stack"),
    (lambda: MESH.cast((0, 0), (1, 1), skip_start_hits=[False]), TypeError, "one True or False"),
    (lambda: MESH.nearest(0, 0, highest="no"), TypeError, "highest must be one True or False"),
    (lambda: MESH.nearest([(0, 0), (1, 1), (2, 2)], 5), TypeError, "pass max_distance=5"),
    (lambda: Polygons([SQUARE], container="no"), TypeError, "container must be True or False"),
    (lambda: Polygons([SWAPPED]), ValueError, "x comes first"),
    (lambda: bulkhit.point_in_polygon(SWAPPED, 0, 0), ValueError, "x comes first"),
    (lambda: bulkhit.point_in_triangle(SWAPPED, 0, 0), ValueError, "x comes first"),
    (lambda: bulkhit.make_poses(1, pivot=SWAPPED), ValueError, "x comes first"),
    (lambda: MESH.locate(0, 0, threads="all"), TypeError, "-1 for all cores"),
    (lambda: MESH.locate(0, 0, threads=2**40), ValueError, "threads"),
    (lambda: MESH.locate(0, 0, boundary="half"), ValueError, "'half-open', not 'half'"),
    (lambda: MESH.locate(0, 0, backend="gpu"), ValueError, "backend must be one of 'scalar'"),
    (lambda: MESH.locate(0, 0, snap=-1), ValueError, "snap"),
    (lambda: MESH.locate(0, 0, snap=1, boundary="open"), ValueError, "snap"),
    (lambda: MESH.locate([], [], threads=-2), ValueError, "threads"),
    (lambda: MESH.locate(0, 0, threads=1.5), TypeError, "integer"),
    (lambda: MESH.locate([0], 0, out=np.empty(1)), TypeError, "array of int64, not float64"),
    (lambda: MESH.locate([0], 0, out=np.empty(2, int)), ValueError, r"shape \(1,\)"),
    (lambda: MESH.locate([0], 0, out=np.frombuffer(bytes(8), int)), ValueError, "read-only"),
    (lambda: MESH.weights([0], 0, out=np.empty(2)), TypeError, "Location"),
    (lambda: MESH.collide([[0, 0]], 1), TypeError, "radius"),
    (lambda: MESH.collide(0, 0, 1, boundary="half-open"), ValueError, "(?i)half.open"),
    (lambda: MESH.collide(0, 0, 1, margin=np.nan), ValueError, "margin"),
    (lambda: MESH.collide_any([[0, 0]], 1), TypeError, "radius"),
    (lambda: MESH.collide_deepest(0, 0, 1, boundary="half-open"), ValueError, "not circles"),
    (lambda: MESH.cast([0, 0, 0], [1, 1]), ValueError, r"start must have shape \(\.\.\., 2\)"),
    (lambda: MESH.cast_any([0, 0], 1), ValueError, r"end must have shape \(\.\.\., 2\)"),
    (lambda: MESH.cast(SQUARE, TRIANGLE), ValueError, r"start \(4,\), end \(3,\), radius \(\)"),
    (lambda: MESH.cast(SWAPPED, (0, 0)), ValueError, "x comes first"),
    (lambda: MESH.cast_all((0, 0), SWAPPED), ValueError, "x comes first"),
    (lambda: MESH.cast((0, 0), (2**53 + 1, 0)), ValueError, "end has .* would round"),
    (lambda: MESH.cast((0, 0), (1, 1), None), TypeError, "radius must be real"),
    (lambda: MESH.cast(shapely.box(0, 0, 1, 1), (1, 1)), TypeError, "start: .* not a point"),
    (lambda: MESH.cast([], [], boundary="half-open"), ValueError, "not casts"),
    (lambda: MESH.cast([], [], backend="gpu"), ValueError, "backend must be one of"),
    (lambda: MESH.cast((0, 0), (1, 1), skip_start_hits=ONES), TypeError, "one True or False"),
    (lambda: MESH.cast((0, 0), (1, 1), out=ONES), TypeError, "FirstHit: a tuple of 5"),
    (lambda: bulkhit.cast_hits(MESH, SQUARE, (0, 0)), ValueError, r"shapes \(8,\), start \(4,\)"),
    (lambda: MESH.nearest([0, 1], 0, ONES), ValueError, r"x \(2,\), y \(\), max_distance \(9,\)"),
    (lambda: MESH.nearest(0, 0, None), TypeError, "max_distance must be real"),
    (lambda: MESH.nearest(0, 0, Decimal("0.1")), ValueError, "max_distance has .* would round"),
    (lambda: MESH.nearest(SWAPPED), ValueError, "x comes first"),
    (lambda: MESH.interpolate(np.ones((2, 9)), 0, 0), ValueError, "9 vertices along axis 0"),
    (lambda: MESH.interpolate(ONES, MESH.weights(0, 0), snap=1), TypeError, "Location is final"),
    (lambda: MESH.interpolate(ONES, Location([0], [1, 0, 0])), ValueError, r"shape \(1, 3\)"),
    (lambda: MESH.interpolate(ONES, Location([8], [[1, 0, 0]])), IndexError, "8"),
    (lambda: MESH[8], IndexError, "shape 8 is out of range"),
    (lambda: MESH[-1], IndexError, "shape -1 is out of range"),
    (lambda: MESH[[0, -1]], IndexError, "shape -1 is out of range"),
    (lambda: MESH[MESH.locate(9, 9)], IndexError, "shape -1 is out of range"),
    (lambda: MESH[[True]], IndexError, "mask"),
    (lambda: MESH[0, 1], IndexError, "one axis"),
    (lambda: MESH[[0.5]], TypeError, "integers"),
    (lambda: Mesh(TRIANGLE), ValueError, "without faces"),
    (lambda: Mesh(SQUARE, [[0, 1]]), ValueError, r"\(T, 3\)"),
    (lambda: Mesh(np.transpose(SQUARE), [[0, 1, 2]]), ValueError, r"\(N, 2\)"),
    (lambda: Mesh(TRIANGLE, [[0.5, 1, 2]]), TypeError, "faces must be integers"),
    (lambda: Mesh(TRIANGLE, np.ma.masked_less([[0, 1, -1]], 0)), ValueError, "masked"),
    (lambda: Mesh(TRIANGLE, [[0, 1, 2], [1, 2, 3]]), IndexError, "1.*3"),
    (lambda: Mesh(TRIANGLE, [[0, 1, 2**32 + 2]]), IndexError, str(2**32 + 2)),
    (lambda: Mesh([[(0, 0), (1, 0), (0, np.nan)]]), ValueError, "vertex 2"),
    (lambda: Mesh([[(0, 0), (1, 0), (0, 1e300)]], dtype="float32"), ValueError, "vertex 2"),
    (lambda: Mesh([TRIANGLE], dtype=int), TypeError, "float32 or float64"),
    (lambda: Polygons(SQUARE), ValueError, r"pass \[ring\]"),
    (lambda: Polygons(shapely.box(0, 0, 1, 1)), TypeError, "from_shapely"),
    (lambda: Polygons([shapely.box(0, 0, 1, 1)]), TypeError, "from_shapely"),
    (lambda: Polygons([SQUARE, [(0, 0), (1, np.inf), (0, 1)]]), ValueError, "vertex 1"),
    (lambda: Polygons([SQUARE, [(0, 0), (1,)]]), ValueError, "polygon 1 must be a rectangular"),
    (lambda: bulkhit.describe(shapely.box(0, 0, 1, 1)), TypeError, "from_shapely"),
    (lambda: Polygons.from_offsets(SQUARE, [0, 5]), ValueError, "offset"),
    (lambda: Polygons.from_offsets(SQUARE, [3, 0]), ValueError, "offset"),
    (lambda: Polygons.from_offsets(SQUARE, []), ValueError, "ring_offsets"),
    (lambda: Polygons.from_shapely([None, shapely.Point(0, 0)]), TypeError, "1 is a Point"),
    (lambda: bulkhit.point_in_triangle(SQUARE, 0, 0), ValueError, r"\(\.\.\., 3, 2\)"),
    (lambda: bulkhit.barycentric(Polygons([TRIANGLE]), 0, 0), TypeError, "not Polygons"),
    (lambda: bulkhit.point_in_polygon(MESH, [0, 1], 0), ValueError, r"shapes \(8,\), x \(2,\)"),
    (lambda: bulkhit.describe(SQUARE, pose=(0, 0, 0)), ValueError, "cos, sin, x and y"),
    (lambda: bulkhit.make_poses(1, pivot=(0, 0), center_of=SQUARE), TypeError, "not both"),
    (lambda: bulkhit.transform(SQUARE, (1, 0, np.nan, 0)), ValueError, "vertex 0"),
]


@pytest.mark.parametrize(("call", "kind", "message"), CASES)
def test_refusals(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


@pytest.mark.skipif(np.finfo(np.longdouble).eps == np.finfo(float).eps, reason="no long double")
def test_long_doubles_are_not_narrowed():
    with pytest.raises(TypeError, match="float64 can hold"):
        MESH.locate(np.ones(2, np.longdouble))
    with pytest.raises(ValueError, match="would round"):
        MESH.locate([1 + np.finfo(np.longdouble).eps, None])


def test_a_bad_backend_in_the_environment():
    run = subprocess.run(
        [sys.executable, "-c", "import bulkhit; bulkhit.default_backend()"],
        env=os.environ | {"BULKHIT_BACKEND": "gpu"},
        capture_output=True,
        text=True,
    )
    assert "ValueError: BULKHIT_BACKEND" in run.stderr
