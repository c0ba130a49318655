# cython: boundscheck=False, wraparound=False, initializedcheck=False, infer_types=True
"""Split the well-formed rows of a delimited file without the GIL, and make no strings.

`csv` makes a list for each row and a string for each cell, which takes longer than finding the
terms. It still reads every block that has anything unusual in it.
"""

import cython
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.termex.native.buffer import Buffer

from termex.run.batch import Utf8Column

_QUOTE = cython.declare(cython.uchar, 0x22)
_TAB = cython.declare(cython.uchar, 0x09)
_LF = cython.declare(cython.uchar, 0x0A)
_CR = cython.declare(cython.uchar, 0x0D)

_WHOLE = cython.declare(cython.int, 0)
_UNFINISHED = cython.declare(cython.int, 1)
_IRREGULAR = cython.declare(cython.int, 2)


def split_regular(
    block: bytes,
    delimiter: cython.uchar,
    width: cython.Py_ssize_t,
    indexes: list,
    first_name: bytes | None,
    is_last: cython.bint,
) -> tuple | None:
    """Return the wanted columns, the number of rows and lines read, and the bytes left over.

    `block` is UTF-8 that starts at a row. Unless it `is_last`, its last whole row is left over,
    since the next block may hold more of it. Empty rows, and delimiters at the end of a row, are
    passed over. Return None if a row has a stray quote or not `width` cells, or starts with
    `first_name` as a repeated header does.
    """
    rows: _Splitter = _Splitter(block, delimiter, width, first_name)
    with cython.nogil:
        outcome: cython.int = rows.split()
    if outcome == _IRREGULAR or (is_last and outcome == _UNFINISHED):
        return None
    count: cython.Py_ssize_t = rows.count if is_last else max(rows.count - 1, 0)
    end: cython.Py_ssize_t = rows.edges(count)[0] if count < rows.count else rows.at
    columns = [rows.column(index, count) for index in indexes]
    with cython.nogil:
        lines: cython.Py_ssize_t = _count_lines(rows.data, end)
    return columns, count, lines, block[end:]


@cython.final
@cython.cclass
class _Splitter:
    """`all_edges` has `width + 1` offsets a row. A cell ends just before the next edge."""

    data: cython.p_const_uchar
    size: cython.Py_ssize_t
    delimiter: cython.uchar
    width: cython.Py_ssize_t
    name: cython.p_const_uchar
    name_size: cython.Py_ssize_t
    all_edges: Buffer
    count: cython.Py_ssize_t
    at: cython.Py_ssize_t

    def __init__(self, block: bytes, delimiter: int, width: int, name: bytes | None) -> None:
        self.data, self.size, self.delimiter, self.width = block, len(block), delimiter, width
        self.name_size = -1
        if name is not None:
            self.name, self.name_size = name, len(name)
        self.all_edges = Buffer()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def edges(self, row: cython.Py_ssize_t) -> cython.p_Py_ssize_t:
        return cython.cast(cython.p_Py_ssize_t, self.all_edges.data) + row * (self.width + 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def split(self) -> cython.int:
        row_bytes: cython.Py_ssize_t = (self.width + 1) * cython.sizeof(cython.Py_ssize_t)
        while self.at < self.size:
            if self.data[self.at] == _LF or self.data[self.at] == _CR:
                self.at += 1
                continue
            self.all_edges.size = self.count * row_bytes
            self.all_edges.extend(row_bytes)
            edges: cython.p_Py_ssize_t = self.edges(self.count)
            outcome: cython.int = self.split_row(edges)
            if outcome != _WHOLE:
                return outcome
            if self.is_header(edges):
                return _IRREGULAR
            self.count += self.is_filled(edges)
        return _WHOLE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def split_row(self, edges: cython.p_Py_ssize_t) -> cython.int:
        data: cython.p_const_uchar = self.data
        at: cython.Py_ssize_t = self.at
        edges[0] = at
        for index in range(self.width):
            start: cython.Py_ssize_t = at
            at = _end_of_cell(data, at, self.size, self.delimiter)
            if at > self.size:
                return _UNFINISHED
            # In TSV that was never quoted, two chance quotes may span rows.
            if (
                self.delimiter == _TAB
                and data[start] == _QUOTE
                and _find(data, _find(data, start, at, _LF), at, _TAB) < at
            ):
                return _IRREGULAR
            edges[index + 1] = at + 1
            is_last: cython.bint = index == self.width - 1
            while is_last and at < self.size and data[at] == self.delimiter:
                at += 1
            is_row_end: cython.bint = at == self.size or data[at] == _LF or data[at] == _CR
            if is_row_end != is_last or not (is_row_end or data[at] == self.delimiter):
                return _IRREGULAR
            at += not is_last
        self.at = at
        return _WHOLE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_header(self, edges: cython.p_Py_ssize_t) -> cython.bint:
        is_quoted: cython.bint = self.data[edges[0]] == _QUOTE
        return edges[1] - 1 - edges[0] - 2 * is_quoted == self.name_size and not memcmp(
            self.data + edges[0] + is_quoted, self.name, self.name_size
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_filled(self, edges: cython.p_Py_ssize_t) -> cython.bint:
        """Tell whether any cell holds more than ASCII's white space."""
        for index in range(self.width):
            is_quoted: cython.bint = self.data[edges[index]] == _QUOTE
            for at in range(edges[index] + is_quoted, edges[index + 1] - 1 - is_quoted):
                if self.data[at] != 0x20 and not _TAB <= self.data[at] <= _CR:
                    return True
        return False

    @cython.cfunc
    def column(self, index: cython.Py_ssize_t, count: cython.Py_ssize_t) -> object:
        starts: Buffer = Buffer()
        characters: Buffer = Buffer()
        with cython.nogil:
            offsets = cython.cast(cython.p_longlong, starts.extend(8 * (count + 1)))
            offsets[0] = 0
            characters.extend(0)
            for row in range(count):
                edges: cython.p_Py_ssize_t = self.edges(row) + index
                _copy_cell(self.data, edges[0], edges[1] - 1, characters)
                offsets[row + 1] = characters.size
        return Utf8Column(starts.data[: starts.size], characters.data[: characters.size])


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _copy_cell(
    data: cython.p_const_uchar, start: cython.Py_ssize_t, end: cython.Py_ssize_t, into: Buffer
) -> cython.int:
    """Append a cell without its quotes, and with one quote for each pair inside."""
    if start == end or data[start] != _QUOTE:
        into.append(data + start, end - start)
        return 0
    while start + 1 < end:
        quote: cython.Py_ssize_t = _find(data, start + 1, end, _QUOTE)
        into.append(data + start + 1, quote - start - (quote == end - 1))
        start = quote + 1
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _end_of_cell(
    data: cython.p_const_uchar,
    at: cython.Py_ssize_t,
    size: cython.Py_ssize_t,
    delimiter: cython.uchar,
) -> cython.Py_ssize_t:
    """Return the place after a cell, which is past `size` if its quote is not closed."""
    if at == size or data[at] != _QUOTE:
        # Each search is kept short, since a file may have no delimiter, or no CR, at all.
        while True:
            reach: cython.Py_ssize_t = min(at + 512, size)
            end: cython.Py_ssize_t = _find(data, at, reach, delimiter)
            end = _find(data, at, _find(data, at, end, _LF), _CR)
            if end < reach or end == size:
                return end
            at = reach
    while at < size and data[at] == _QUOTE:
        at = _find(data, at + 1, size, _QUOTE) + 1
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find(
    data: cython.p_const_uchar, start: cython.Py_ssize_t, end: cython.Py_ssize_t, byte: cython.uchar
) -> cython.Py_ssize_t:
    """Return the first place of a byte, or `end`."""
    found = cython.cast(cython.p_const_uchar, memchr(data + start, byte, end - start))
    return found - data if found else end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count_lines(data: cython.p_const_uchar, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    # A bytes object has one more byte after its last.
    count: cython.uint = 0
    for at in range(end):
        count += (data[at] == _LF) | ((data[at] == _CR) & (data[at + 1] != _LF))
    return count
