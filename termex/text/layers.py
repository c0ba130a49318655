# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="has-type"
"""The arithmetic of the tagger's network, which is all in integers.

Scores count in 1/8, other values in 1/16, and weights in 1/64.
"""

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.termex.native.buffer import Buffer
from cython.cimports.termex.text.embeddings import END_MARK
from cython.cimports.termex.text.layers import LINE, Layer, least, most


def project(
    layer: cython.pointer[Layer], value: cython.p_const_schar, line: cython.p_schar
) -> cython.void:
    """Multiply the values of an embedding by a layer."""
    sums = cython.declare(cython.short[LINE])
    row: cython.p_const_schar = layer.weights[0]
    unit: cython.int
    for unit in range(LINE):
        sums[unit] = layer.biases[unit]
    # GCC makes slow scalar code of this loop if it can count the steps, hence the end mark.
    while value[0] != END_MARK:
        for unit in range(LINE):
            sums[unit] += value[0] * row[unit]
        value += 1
        row += LINE
    for unit in range(LINE):
        line[unit] = cython.cast(cython.schar, least(most(sums[unit] >> 6, -127), 127))


class Lines:
    """Rows of LINE numbers, each on a cache line of its own."""

    def __init__(self) -> None:
        self.memory = Buffer()

    def grow(self, count: cython.Py_ssize_t) -> cython.int:
        if count > self.count:
            offset: cython.Py_ssize_t = cython.cast(cython.p_uchar, self.data) - self.memory.data
            self.memory.extend((count + 1) * LINE - self.memory.size)
            start: cython.p_uchar = (
                self.memory.data + -cython.cast(cython.size_t, self.memory.data) % LINE
            )
            if start != self.memory.data + offset:
                memmove(start, self.memory.data + offset, self.count * LINE)
            self.data = cython.cast(cython.p_schar, start)
            self.count = count
        return 0
