# cython: boundscheck=False, wraparound=False
"""Where the cells of .xls and .xlsb lie, and their number formats, by [MS-XLS] and [MS-XLSB].

calamine reads the values. It tells no format, and holds a value for each place between the
farthest cells, so that two distant ones would end the process.
"""

import struct
from collections.abc import Container, Iterator

import cython

from termex.documents.readers.compound_file import integer
from termex.errors import DocumentError

_MOST_PLACES, _PLACES_A_BYTE = 5_000_000, 10


@cython.final
@cython.cclass
class Survey:
    """One sheet. `styled` has the row and column from 1 and the style of each wanted number."""

    styled = cython.declare(list, visibility="readonly")
    merged = cython.declare(list, visibility="readonly")
    wanted: dict
    size: cython.longlong
    top: cython.longlong
    bottom: cython.longlong
    left: cython.longlong
    right: cython.longlong

    def __init__(self, wanted: dict, size: int) -> None:
        self.styled, self.merged, self.wanted, self.size = [], [], wanted, size
        self.top = self.left = 1 << 32

    @cython.cfunc
    def add(self, row: cython.longlong, column: cython.longlong, style: cython.int) -> cython.void:
        self.top, self.bottom = min(self.top, row), max(self.bottom, row)
        self.left, self.right = min(self.left, column), max(self.right, column)
        if style >= 0 and style in self.wanted:
            self.styled.append((row + 1, column + 1, style))

    def require_compact(self) -> None:
        high, wide = int(self.bottom - self.top + 1), int(self.right - self.left + 1)
        if high > 0 and high * wide > max(_MOST_PLACES, _PLACES_A_BYTE * self.size):
            raise DocumentError(
                f"A sheet spans {high:,} rows by {wide:,} columns, which is over {_MOST_PLACES:,} "
                "cells, and is mostly empty. Delete its far cells, or save it as .xlsx."
            )


def xls_records(stream: bytes, kinds: Container[int]) -> Iterator[tuple]:
    """Yield the kind and body of each record of these kinds."""
    data: cython.p_const_uchar = stream
    at: cython.Py_ssize_t = 0
    while at + 4 <= len(stream):
        kind: cython.int = _number(data + at, 2)
        stop: cython.Py_ssize_t = at + 4 + _number(data + at + 2, 2)
        if kind in kinds:
            yield kind, stream[at + 4 : stop]
        at = stop


def survey_xls(stream: bytes, start: cython.Py_ssize_t, wanted: dict) -> Survey:
    """Read from a sheet's start to the first end, as calamine does."""
    data: cython.p_const_uchar = stream
    survey: Survey = Survey(wanted, 0)
    while start + 10 <= len(stream) and _number(data + start, 2) != 0x0A:
        kind: cython.int = _number(data + start, 2)
        body: cython.p_const_uchar = data + start + 4
        size: cython.Py_ssize_t = min(_number(data + start + 2, 2), len(stream) - start - 4)
        row: cython.longlong = _number(body, 2)
        column: cython.longlong = _number(body + 2, 2)
        n: cython.Py_ssize_t
        if kind == 0xBD:  # several numbers side by side
            for n in range((size - 6) // 6):
                survey.add(row, column + n, _number(body + 4 + 6 * n, 2))
        elif kind in (0x06, 0x203, 0x27E):  # a formula or a number
            survey.add(row, column, _number(body + 4, 2))
        elif kind in (0xD6, 0xFD, 0x204, 0x205):  # text, a truth value or an error
            survey.add(row, column, -1)
        start += 4 + size
        survey.size += 4 + size
    return survey


def xlsb_records(part: bytes) -> Iterator[tuple]:
    """Yield each kind, header and body."""
    stop: cython.Py_ssize_t = 0
    while stop < len(part):
        start: cython.Py_ssize_t = stop
        kind = _packed(part, len(part), cython.address(stop))
        size = _packed(part, len(part), cython.address(stop))
        yield kind, part[start:stop], part[stop : stop + size]
        stop += size


def survey_xlsb(part: bytes, wanted: dict) -> Survey:
    data: cython.p_const_uchar = part
    survey: Survey = Survey(wanted, len(part))
    at: cython.Py_ssize_t = 0
    row: cython.longlong = 0
    while at < len(part):
        kind: cython.int = _packed(data, len(part), cython.address(at))
        size: cython.Py_ssize_t = _packed(data, len(part), cython.address(at))
        if size < 7 or at + size > len(part):
            pass
        elif kind == 0:
            row = _number(data + at, 4)
        elif 2 <= kind <= 11:
            style: cython.int = _number(data + at + 4, 3) if kind in (2, 5, 9) else -1
            survey.add(row, _number(data + at, 4), style)
        elif kind == 176 and size >= 16:
            top, bottom, left, right = struct.unpack_from("<4I", part, at)
            survey.merged.append(((top, left), (bottom, right)))
        at += size
    return survey


def wide_text(body: bytes, start: int) -> str:
    return body[start + 4 :][: 2 * integer(body, start)].decode("utf-16-le", "replace")


@cython.cfunc
def _number(data: cython.p_const_uchar, size: cython.int) -> cython.longlong:
    number: cython.longlong = 0
    while size:
        size -= 1
        number = number << 8 | data[size]
    return number


@cython.cfunc
def _packed(
    data: cython.p_const_uchar, size: cython.Py_ssize_t, at: cython.p_Py_ssize_t
) -> cython.int:
    """Read a number that takes seven bits from each of up to four bytes."""
    number: cython.int = 0
    shift: cython.int = 0
    while at[0] < size and shift < 28:
        number |= (data[at[0]] & 0x7F) << shift
        shift += 7
        at[0] += 1
        if data[at[0] - 1] < 0x80:
            break
    return number
