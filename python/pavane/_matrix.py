"""The rows of a matrix, from lists, dicts, NumPy, pandas or SciPy."""

import numbers
import sys
from typing import Any, NamedTuple

from ._labels import pairs
from ._messages import shown
from ._values import integer, is_mapping, is_missing, is_series, labelled, weight

_Cell = tuple[int, int, Any]


class Matrix(NamedTuple):
    rows: list[list[int]]
    """The columns that each row holds."""
    weights: list[list[int]]
    """Their entries, if weights were asked for."""
    width: int
    row_labels: list[Any] | None
    column_labels: list[Any] | None


def read_matrix(matrix: Any, strict: bool, weighted: bool = False) -> Matrix:
    """Unless it is `strict`, any number but 0 counts as 1."""
    if hasattr(matrix, "tocoo") or hasattr(matrix, "__array__"):
        (height, width), cells = _array_cells(matrix)
        row_labels, column_labels = _axis(matrix, "index"), _axis(matrix, "columns")
    else:
        row_labels, given = labelled(matrix, "the matrix")
        column_labels, dense = _dense_rows(given)
        height, width, cells = len(dense), len(dense[0]) if dense else 0, _dense_cells(dense)
    rows: list[list[int]] = [[] for _ in range(height)]
    weights: list[list[int]] = [[] for _ in range(height if weighted else 0)]
    for r, c, value in cells:
        if is_missing(value) or (value != 1 and (strict or not isinstance(value, numbers.Real))):
            row, column = row_labels[r] if row_labels else r, column_labels[c] if column_labels else c
            what = f"the entry in row {shown(row)}, column {shown(column)}"
            if not weighted:
                advice = "; for weights, pass `weighted=True`" if strict and (integer(value) or 0) > 1 else ""
                raise ValueError(f"{what} is {shown(value)}, which is neither 0 nor 1{advice}")
            weights[r].append(weight(value, what))
        elif weighted:
            weights[r].append(1)
        rows[r].append(c)
    return Matrix(rows, weights, width, row_labels, column_labels)


def _axis(table: Any, name: str) -> list[Any] | None:
    return list(getattr(table, name)) if hasattr(table, name) else None


def _dense_rows(rows: list[Any]) -> tuple[list[Any] | None, list[list[Any]]]:
    """Any labels of the columns, and rows of one length. A labelled row may leave out its zeros."""
    if any(is_mapping(row) for row in rows) or (rows and all(map(is_series, rows))):
        entries = [pairs(row, f"row {index}") for index, row in enumerate(rows)]
        columns = list({column: None for row in entries for column in row})
        return columns, [[row.get(column, 0) for column in columns] for row in entries]
    dense = [labelled(row, f"row {index}")[1] for index, row in enumerate(rows)]
    for index, row in enumerate(dense):
        if len(row) != len(dense[0]):
            raise ValueError(f"row {index} has {len(row)} entries, but the first row has {len(dense[0])}")
    return None, dense


def _dense_cells(rows: list[list[Any]]) -> list[_Cell]:
    return [
        (r, c, value)
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
        if (value if type(value) is int else is_missing(value) or value != 0)
    ]


def _array_cells(matrix: Any) -> tuple[tuple[int, int], list[_Cell]]:
    is_sparse = hasattr(matrix, "tocoo")
    array = matrix if is_sparse else sys.modules["numpy"].asarray(matrix)
    if len(array.shape) != 2:
        raise ValueError(f"a matrix has 2 dimensions, not {len(array.shape)}")
    if is_sparse:
        array = array.tocoo(copy=True)
        array.sum_duplicates()
        array.eliminate_zeros()
        rows, columns, values = array.row, array.col, array.data
    elif array.dtype == object:
        return array.shape, _dense_cells(array.tolist())
    else:
        rows, columns = (array != 0).nonzero()
        values = array[rows, columns]
    return array.shape, list(zip(rows.tolist(), columns.tolist(), values.tolist()))
