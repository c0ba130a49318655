# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Each row's own terms, gathered from the candidates as they are counted."""

import cython
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.libc.stdlib import qsort
from cython.cimports.termex.native.buffer import compare_texts, decode, prefetch
from cython.cimports.termex.native.hash_map import as_key
from cython.cimports.termex.text.scanner import Verdict

AHEAD = cython.declare(cython.int, 8)


def compare(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    one = cython.cast(cython.pointer[RowTerm], left)
    other = cython.cast(cython.pointer[RowTerm], right)
    if one.frequency != other.frequency:
        return -1 if one.frequency > other.frequency else 1
    return compare_texts(one.key, other.key)


class RowLists:
    """`entries` has a `RowTerm` for each term of each row. `in_row` has the row in hand."""

    def __init__(self, counts: Counts, threshold: int, top: int | None) -> None:
        self.counts = counts
        self.threshold, self.top = threshold, top or 2**62
        self.entries, self.in_row = Buffer(), HashMap(cython.sizeof(RowTerm))

    def add(self, found: cython.pointer[cython.const[Candidate]], size: cython.int) -> cython.int:
        for index in range(size):
            key: cython.ulonglong = found[index].number
            place: cython.int = self.in_row.add(as_key(cython.address(key)))
            entry = cython.cast(cython.pointer[RowTerm], self.in_row.records.data) + place
            prefetch(cython.cast(cython.p_Py_ssize_t, self.counts.terms.ends.data) + key)
            entry.row, entry.number = self.row, found[index].number
            entry.frequency += 1
            entry.listed |= found[index].verdict == Verdict.KEPT

    def start_row(self, row: cython.longlong) -> cython.int:
        """First keep the best terms of the row in hand, in order."""
        entries = cython.cast(cython.pointer[RowTerm], self.in_row.records.data)
        kept: cython.Py_ssize_t = 0
        for index in range(self.in_row.count):
            entries[kept] = entries[index]
            entries[kept].key = self.counts.terms.key(entries[kept].number)
            prefetch(entries[kept].key.data)
            kept += entries[kept].listed and entries[kept].frequency >= self.threshold
        if kept:
            qsort(entries, kept, cython.sizeof(RowTerm), compare)
            self.entries.append(entries, min(kept, self.top) * cython.sizeof(RowTerm))
        self.in_row.clear()
        self.row = row

    def columns(self) -> tuple:
        entries = cython.cast(cython.pointer[RowTerm], self.entries.data)
        size: cython.Py_ssize_t = self.entries.size // cython.sizeof(RowTerm)
        rows, keys, frequencies = [], [], []
        known: list = self.counts.key_strings
        known += [None] * (self.counts.terms.count - len(known))
        row = None
        for index in range(size):
            if index == 0 or entries[index].row != entries[index - 1].row:
                row = entries[index].row
            ahead: cython.int = entries[min(index + AHEAD, size - 1)].number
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
