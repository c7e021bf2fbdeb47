"""The rows of a matrix, from lists, NumPy, pandas or SciPy, none of which is imported here."""

import math
import numbers
import sys
from typing import Any

from ._model import ordered


def sparse_rows(matrix: Any, strict: bool) -> tuple[list[list[int]], int]:
    """The columns that each row holds, and how many columns there are.

    Unless it is `strict`, any number but 0 counts as 1.
    """
    if hasattr(matrix, "tocoo") or hasattr(matrix, "__array__"):
        (height, width), cells = _array_cells(matrix)
    else:
        dense = [ordered(row, f"row {index}") for index, row in enumerate(ordered(matrix, "the matrix"))]
        height, width = len(dense), len(dense[0]) if dense else 0
        for index, row in enumerate(dense):
            if len(row) != width:
                raise ValueError(f"row {index} has {len(row)} entries, but the first row has {width}")
        cells = [(r, c, value) for r, row in enumerate(dense) for c, value in enumerate(row) if value != 0]
    rows: list[list[int]] = [[] for _ in range(height)]
    for r, c, value in cells:
        if value != 1 and (strict or not isinstance(value, numbers.Real) or math.isnan(value)):
            raise ValueError(f"the entry in row {r}, column {c} is {value!r}, which is neither 0 nor 1")
        rows[r].append(c)
    return rows, width


def _array_cells(matrix: Any) -> tuple[tuple[int, int], list[tuple[int, int, Any]]]:
    is_sparse = hasattr(matrix, "tocoo")
    array = matrix if is_sparse else sys.modules["numpy"].asarray(matrix)
    if len(array.shape) != 2:
        raise ValueError(f"a matrix has 2 dimensions, not {len(array.shape)}")
    if is_sparse:
        array = array.tocoo(copy=True)
        array.sum_duplicates()
        array.eliminate_zeros()
        rows, columns, values = array.row, array.col, array.data
    else:
        rows, columns = (array != 0).nonzero()
        values = array[rows, columns]
    return array.shape, list(zip(rows.tolist(), columns.tolist(), values.tolist()))
