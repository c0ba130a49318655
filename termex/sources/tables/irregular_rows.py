"""Parse the blocks of a delimited file that hold anything unusual, and say which rows are bad."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from termex.sources.tables.headers import is_value
from termex.sources.tables.layouts import NO_DELIMITER, Layout

_OPEN_QUOTE = "A quote is not closed, or is not doubled inside a quoted cell."
_SPACE = " \t\n\v\f\r"
_FENCE = ["```"]  # ends a table that was copied from Markdown
_BREAK = "A cell with a line break in it needs quotes."


# A row's cells, its first line, the line after its last, and what is wrong with it.
Parsed = tuple[list[str], int, int, str | None]


class Parser:
    """Strict, so that a stray quote costs one row. A row is whole if it has `reach` cells."""

    def __init__(self, layout: Layout, width: int, reach: int) -> None:
        self._delimiter, self._is_spaced, self._width = layout.delimiter, layout.is_spaced, width
        # Editors trim the tabs at the end of a line.
        self._reach = min(reach, 2) if layout.delimiter == "\t" else reach
        firsts = [row[0] for row in layout.body if len(row) >= width > 1]
        self._is_numbered = 2 * sum(map(is_value, firsts)) > len(firsts)

    def parse(self, lines: list[str], *, is_last: bool) -> tuple[list[Parsed], int]:
        """Return the rows that are not empty, and the line at which the unfinished rest starts.

        The last row belongs to that rest, since the next block may hold more of it.
        """
        rows: list[Parsed] = []
        end = count = 0
        for cells, last in self._split(lines, is_last=is_last):
            first, end = end, last
            is_whole = len(cells) == self._width
            if not (cells and cells[0].strip()) and not "".join(cells or lines[first]).strip(
                _SPACE
            ):
                continue
            if cells == _FENCE and not is_whole:
                continue
            may_be_rest = count and cells and not (is_whole and count >= self._width)
            if may_be_rest and self._continues(cells, count):
                rows[-1] = (*rows[-1][:2], last, f"It is broken over several lines. {_BREAK}")
                count += len(cells) - 1
            else:
                rows.append((cells, first, last, None if is_whole else self._fault_of(cells)))
                count = len(cells)
        if rows and not is_last:
            end = rows.pop()[1]
        return rows, end

    def _continues(self, cells: list[str], before: int) -> bool:
        """Tell the rest of a row of `before` cells that a line break without quotes has cut."""
        count, width = len(cells), self._width
        if self._is_numbered and (cells[0].isdigit() or is_value(cells[0])):
            return False
        if before >= width:
            return count < self._reach and (count == 1 or self._reach == width)
        is_unfit = count < self._reach or count > width or self._is_numbered
        return is_unfit or before + count - 1 == width

    def _fault_of(self, cells: list[str]) -> str | None:
        if self._reach <= len(cells) < self._width and cells:
            return None
        if not cells:
            return _OPEN_QUOTE
        counts = f"It has {len(cells)} cell{'s' * (len(cells) > 1)} and the table {self._width}."
        if len(cells) < self._reach:
            return f"{counts} {_BREAK}"
        if any(map(str.strip, cells[self._width :])):
            return f"{counts} A cell with {self._delimiter!r} in it needs quotes."
        return None

    def _split(self, lines: list[str], *, is_last: bool) -> Iterator[tuple[list[str], int]]:
        """Yield each row's cells, which are none if it does not parse, and where it ends."""
        at = failed_at = 0
        while (start := at) < len(lines):
            # A quote that opens among the lines of a failed one would fail in the same place.
            stop = start + 1 if start + 1 < failed_at else len(lines)
            reader = self._reader(map(lines.__getitem__, range(start, stop)))
            with suppress(csv.Error):
                for cells in reader:
                    last = start + reader.line_num
                    if last > at + 1 and self._are_whole_rows(lines, at, last):
                        break
                    at = last
                    yield cells, at
                else:
                    continue
            failed_at = max(failed_at, start + reader.line_num)
            if start + reader.line_num == len(lines) and not is_last:
                return
            at += 1
            yield self._parse_loosely(lines[at - 1]), at

    def _reader(self, lines: Iterator[str]) -> Any:
        spaced = self._is_spaced
        return csv.reader(lines, delimiter=self._delimiter, skipinitialspace=spaced, strict=True)

    def _are_whole_rows(self, lines: list[str], first: int, last: int) -> bool:
        """Tell numbered rows of unquoted TSV, which two chance quotes join, from one long cell."""
        if self._delimiter != "\t" or not self._is_numbered:
            return False
        rows = (line.split("\t") for line in lines[first:last])
        return all(len(cells) == self._width and is_value(cells[0]) for cells in rows)

    def _parse_loosely(self, line: str) -> list[str]:
        """Read a line whose writer did not double its quotes, if it has just one reading."""
        if '\\"' in line:
            with suppress(csv.Error):
                return next(self._reader(iter([line.replace('\\"', '""')])))
        cells = line.rstrip("\r\n").split(self._delimiter)
        is_cut_short = line.count('"') % 2 and self._delimiter not in ("\t", NO_DELIMITER)
        if len(cells) != self._width or is_cut_short:
            return []
        return [cell[1:-1] if cell[:1] == cell[1:][-1:] == '"' else cell for cell in cells]
