# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""A matrix that is mostly zeros, which NumPy lacks. SciPy is slow to import, and 100 MB."""

from typing import Any

import cython
import numpy as np
from cython.cimports.termex.native.buffer import address


class SparseMatrix:
    """The row, the column and the value of each entry. Those in one place add up, in order."""

    def __init__(self, rows: Any, columns: Any, values: Any, shape: tuple[int, int]) -> None:
        self.rows, self.columns = (np.ascontiguousarray(each, np.int64) for each in (rows, columns))
        self.values = np.ascontiguousarray(np.broadcast_to(values, len(rows)), np.float32)
        self.shape = shape

    @property
    def T(self) -> "SparseMatrix":
        return SparseMatrix(self.columns, self.rows, self.values, self.shape[::-1])

    def __matmul__(self, dense: Any) -> Any:
        dense = np.ascontiguousarray(dense, np.float32)
        width: cython.Py_ssize_t = dense.shape[1]
        count: cython.Py_ssize_t = len(self.values)
        product = np.zeros((self.shape[0], width), np.float32)
        if count and width:
            rows = cython.cast(cython.p_const_longlong, address(self.rows))
            columns = cython.cast(cython.p_const_longlong, address(self.columns))
            values = cython.cast(cython.p_const_float, address(self.values))
            source = cython.cast(cython.p_const_float, address(dense))
            target = cython.cast(cython.p_float, address(product))
            with cython.nogil:
                for entry in range(count):
                    value: cython.float = values[entry]
                    taken: cython.p_const_float = source + columns[entry] * width
                    sums: cython.p_float = target + rows[entry] * width
                    for index in range(width):
                        sums[index] += value * taken[index]
        return product
