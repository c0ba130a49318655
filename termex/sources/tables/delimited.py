"""Read CSV and TSV as people save them."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from termex.sources.columns import Column
from termex.sources.table import BadRow, Cells, OpenTable, Request, cells_of, sampler
from termex.sources.tables.headers import column_names, extent, note_repeats
from termex.sources.tables.irregular_rows import Parser
from termex.sources.tables.layouts import NO_DELIMITER, Layout, find_layout
from termex.sources.tables.lines import MAX_ROW_LENGTH, Lines, drain, encoded, split_lines
from termex.sources.tables.regular_rows import split_regular

_NOT_IN_UTF8 = 0xFF


def open_rows(request: Request) -> OpenTable:
    lines = Lines(request.open(), request)
    if request.options.format is None and "".join(lines.head[:1]).startswith('{"'):
        from termex.sources.tables import json_lines

        return json_lines.table_of(lines, request)
    return table_of(lines, find_layout(lines.head, request), request)


def table_of(lines: Lines, layout: Layout, request: Request) -> OpenTable:
    columns = [Column(name) for name in column_names(layout.rows, layout.start, request)]
    # A delimiter at the end of every line makes no column.
    if layout.rows:
        del columns[max(map(extent, layout.rows[layout.start.row :])) :]
    reader = _Reader(lines, layout, len(columns), request)
    return OpenTable(request, columns, sampler(layout.body), reader.read, lines.fraction)


class _Reader:
    """Gives each block to the quick splitter, or else to the careful parser, and numbers rows."""

    def __init__(self, lines: Lines, layout: Layout, width: int, request: Request) -> None:
        self._lines, self._layout, self._width, self._request = lines, layout, width, request
        has_names = layout.start.has_header and width > 1
        self._header = layout.rows[layout.start.row] if has_names else None
        self._lines_before = layout.skip
        self._rows_before = self._repeats = 0

    def read(self, indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        parser = Parser(self._layout, self._width, reach)
        pending: list[bytes] = []
        size = retry_size = 0
        for block, following in pairwise(chain(self._lines.blocks(self._layout.skip), [None])):
            pending.append(block or b"")
            size += len(pending[-1])
            # A cell of many blocks is parsed again only each time it doubles.
            if size < retry_size and following is not None:
                continue
            is_last = following is None or size > MAX_ROW_LENGTH
            data = drain(pending)
            cells, data = self._read_regular(data, indexes, is_last) or self._read_carefully(
                parser, data, indexes, is_last
            )
            pending, size, retry_size = [data], len(data), 2 * len(data)
            if cells.numbers:
                yield cells
        note_repeats(self._repeats, self._request)

    def _read_regular(
        self, data: bytes, indexes: Sequence[int], is_last: bool
    ) -> tuple[Cells, bytes] | None:
        """Return the rows and the unfinished rest, unless the text needs a closer look."""
        delimiter = self._layout.delimiter
        code = _NOT_IN_UTF8 if delimiter == NO_DELIMITER else ord(delimiter)
        if self._layout.is_spaced or not (delimiter.isascii() or delimiter == NO_DELIMITER):
            return None
        if self._lines.is_damaged and self._lines.damage_in(data.decode("utf-8", "surrogatepass")):
            return None
        first_name = encoded(self._header[0]) if self._header else None
        found = split_regular(data, code, self._width, list(indexes), first_name, is_last)
        if found is None:
            return None
        columns, rows, lines, rest = found
        first = self._rows_before + 1
        self._rows_before += rows
        self._lines_before += lines
        return Cells(columns, range(first, first + rows)), rest

    def _read_carefully(
        self, parser: Parser, data: bytes, indexes: Sequence[int], is_last: bool
    ) -> tuple[Cells, bytes]:
        lines = split_lines(data)
        rows, end = parser.parse(lines, is_last=is_last)
        kept, numbers = [], []
        for cells, first, last, fault in rows:
            if cells == self._header:
                self._repeats += 1
                continue
            self._rows_before += 1
            if self._lines.is_damaged:
                fault = fault or self._lines.damage_in("".join(cells))
            if fault:
                content = "".join(lines[first:last]).rstrip("\r\n")
                name, line = self._request.name, self._lines_before + first + 1
                self._request.on_error(BadRow(name, self._rows_before, line, fault, content))
            else:
                kept.append(cells + [""] * (self._width - len(cells)))
                numbers.append(self._rows_before)
        self._lines_before += end
        return cells_of(kept, indexes, numbers), encoded("".join(lines[end:]))
