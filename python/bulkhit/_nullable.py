"""Indices for the libraries that speak Arrow, with null in place of -1."""

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _core


class NullableIndices:
    """Indices as an Arrow array of int64, in which a miss is null.

    Polars reads -1 as the last row, but a null index picks a null. Pass this to `polars.Series`,
    `pyarrow.array`, or whatever else takes Arrow's PyCapsule interface. Indices of several
    dimensions are flattened in C order.

    >>> import polars
    >>> zones = bulkhit.Polygons([[(0, 0), (4, 0), (0, 4)], [(5, 0), (9, 0), (9, 4)]])
    >>> found = polars.Series(bulkhit.NullableIndices(zones.locate([8, 20, 1], 1)))
    >>> polars.Series(["west", "east"]).gather(found).to_list()
    ['east', None, 'west']
    """

    def __init__(self, indices: ArrayLike) -> None:
        if isinstance(indices, tuple) and hasattr(indices, "shape_index"):
            raise TypeError(f"of a {type(indices).__name__}, pass one field, such as .shape_index")
        # Pickles store this attribute by name, so do not rename it.
        self._indices = np.ascontiguousarray(_arrays.indices(indices, "indices"), np.int64)

    def __len__(self) -> int:
        return self._indices.size

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return _core.export_indices(self._indices)
