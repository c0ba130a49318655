# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
# mypy: disable-error-code="name-defined, attr-defined, has-type"
"""Each row's own terms, gathered from the candidates as they are counted."""

import cython
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.libc.stdlib import qsort
from cython.cimports.termex.native.buffer import Buffer, compare_texts, decode, prefetch
from cython.cimports.termex.terms.counts import Counts
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Verdict

AHEAD = cython.declare(cython.int, 8)


def compare(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    one = cython.cast(cython.pointer[RowTerm], left)
    other = cython.cast(cython.pointer[RowTerm], right)
    if one.frequency != other.frequency:
        return -1 if one.frequency > other.frequency else 1
    return compare_texts(one.key, other.key)


class RowLists:
    """`entries` has a `RowTerm` for each term of each row. A term's note leads to its last."""

    def __init__(self, counts: Counts, threshold: int, top: int | None) -> None:
        self.counts = counts
        self.threshold, self.top = threshold, top or 2**62
        self.entries = Buffer()

    def add(self, found: cython.pointer[cython.const[Candidate]], size: cython.int) -> cython.int:
        for index in range(size):
            prefetch(self.counts.user_number(found[min(index + AHEAD, size - 1)].number))
            prefetch(
                cython.cast(cython.p_Py_ssize_t, self.counts.terms.ends.data) + found[index].number
            )
            number: cython.int = found[index].number
            latest: cython.p_int = self.counts.user_number(number)
            entries = cython.cast(cython.pointer[RowTerm], self.entries.data) + self.row_start
            known: cython.Py_ssize_t = self.entries.size // cython.sizeof(RowTerm) - self.row_start
            if latest[0] >= known or entries[latest[0]].number != number:
                latest[0] = known
                entry = cython.cast(
                    cython.pointer[RowTerm], self.entries.extend(cython.sizeof(RowTerm))
                )
                entry.row, entry.number, entry.frequency, entry.listed = self.row, number, 0, False
            else:
                entry = entries + latest[0]
            entry.frequency += 1
            entry.listed |= found[index].verdict == Verdict.KEPT

    def start_row(self, row: cython.longlong) -> cython.void:
        """First keep the best terms of the row in hand, in order."""
        entries = cython.cast(cython.pointer[RowTerm], self.entries.data) + self.row_start
        kept: cython.Py_ssize_t = 0
        for index in range(self.entries.size // cython.sizeof(RowTerm) - self.row_start):
            entries[kept] = entries[index]
            entries[kept].key = self.counts.terms.key(entries[kept].number)
            prefetch(entries[kept].key.data)
            kept += entries[kept].listed and entries[kept].frequency >= self.threshold
        if kept > 1:
            qsort(entries, kept, cython.sizeof(RowTerm), compare)
        self.row_start += min(kept, self.top)
        self.entries.size = self.row_start * cython.sizeof(RowTerm)
        self.row = row

    def columns(self) -> tuple:
        entries = cython.cast(cython.pointer[RowTerm], self.entries.data)
        rows, keys, frequencies = [], [], []
        known: list = self.counts.key_strings
        known += [None] * (self.counts.terms.count - len(known))
        row = None
        for index in range(self.row_start):
            if index == 0 or entries[index].row != entries[index - 1].row:
                row = entries[index].row
            ahead: cython.int = entries[min(index + AHEAD, self.row_start - 1)].number
            prefetch(PyList_GET_ITEM(known, ahead))
            key = known[entries[index].number]
            if key is None:
                key = known[entries[index].number] = decode(
                    self.counts.terms.key(entries[index].number)
                )
            rows.append(row)
            keys.append(key)
            frequencies.append(entries[index].frequency)
        return rows, keys, frequencies
