"""Find cells by the label of their row and the headers above them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from termex.documents.labels import Fit, Label, Wanted, labels
from termex.documents.raised import MARKS
from termex.documents.tables.entries import PERIOD, VALUE
from termex.documents.tables.grid import MAX_HEADER_ROWS, YEAR, has_value, names_columns
from termex.documents.tables.table import Table
from termex.errors import OptionError

Labels = Wanted | list[Wanted] | tuple[Wanted, ...]
EntryRow = list[Any]  # of entries

# Where no header fits, the top rows stand in: a header can look just like data.
_TOP_ROWS = 5
_LABEL_CELLS = 3
_NOTE_MARK = re.compile(r"(?:\(\w\w?\),? ?)+|[*†‡]+|[a-z¢]|(?:pp?ts?|bps?|pp)\.?|" + MARKS.pattern)


class FoundCell(NamedTuple):
    """A cell, the labels of its row (parents first) and the headers above it (top first)."""

    text: str
    table: Table
    labels: list[str]
    headers: list[str]


class Query:
    def __init__(self, row: Labels, column: int | Labels) -> None:
        *self.parents, self.label = labels(row, "row")
        self.index = column if type(column) is int else None
        self.headers = [] if type(column) is int else labels(column, "column")  # type: ignore[arg-type]
        if self.index is not None and self.index < 0:
            raise OptionError(f"column is {column}. Columns count from 0.")

    def run(self, tables: Iterable[Table]) -> list[FoundCell]:
        """Return the cells that fit best, in reading order."""
        ranked = [match for table in tables for match in self._in_table(table)]
        best = max((rank for rank, _ in ranked), default=None)
        return [found for rank, found in ranked if rank == best]

    def _in_table(self, table: Table) -> list[tuple[tuple, FoundCell]]:
        matches = []
        rows = table.grid.rows
        for number, headers in enumerate(_headers_by_row(table)):
            row = rows[number]
            place, fit = self._find_label(row)
            if not fit and number and len(rows[number - 1]) == 1 and row[0].text[0].islower():
                fit = self.label.fit(f"{rows[number - 1][0].text} {row[0].text}")  # It wraps.
                fit = fit if fit > Fit.PART else Fit.NONE
            if not fit:
                continue
            path = [*table.parent_labels(number), *(entry.text for entry in row[: place + 1])]
            if not _in_order(self.parents, path[:-1]):
                continue
            cells = list(self._cells(row, place, headers))
            headed = bool(cells)
            # A header that a later one has replaced no longer stands over this row.
            if not headed and headers[: table.header_count] == rows[: table.header_count]:
                top = rows[: min(number, _TOP_ROWS)]
                top = [above for above in top if above is rows[0] or not has_value(above)]
                cells = list(self._cells(row, place, top))
            in_body = number >= table.header_count or self.index is not None
            rank = (in_body, headed, place == 0, min(fit, Fit.SAME))
            for closeness, text, above in _without_notes(cells):
                matches.append((rank, closeness, FoundCell(text, table, path, above)))
        # In one table, "Rate" means that column rather than "Rate change".
        best = max((match[:2] for match in matches), default=None)
        return [(rank, found) for rank, closeness, found in matches if (rank, closeness) == best]

    def _find_label(self, row: EntryRow) -> tuple[int, Fit]:
        for place, entry in enumerate(row[:_LABEL_CELLS]):
            if (fit := self.label.fit(entry.text)) > Fit.PART:
                return place, fit
        return 0, Fit.NONE

    def _cells(
        self, row: EntryRow, place: int, headers: list[EntryRow]
    ) -> Iterator[tuple[int, str, list[str]]]:
        """Yield how closely its headers fit, the text and the headers of each cell asked for."""
        if self.index is not None:
            for entry in row:
                end = entry.start + 1 if entry is row[place] else entry.end
                if entry.start <= self.index < end:
                    yield 0, entry.text, _above(headers, self.index)
            return
        for entry in row[:place] + row[place + 1 :]:
            for column in range(entry.start, entry.end):
                above = _above(headers, column)
                texts = [*above, " ".join(above)]
                fits = [max(map(header.fit, texts)) for header in self.headers]
                if all(fits):
                    yield sum(fits), entry.text, above
                    break


def _without_notes(cells: list[tuple[int, str, list[str]]]) -> list[tuple[int, str, list[str]]]:
    """Leave out a footnote mark or a unit that follows a value under the same headers."""
    return [
        cell
        for number, cell in enumerate(cells)
        if not (number and cell[2] == cells[number - 1][2] and _NOTE_MARK.fullmatch(cell[1]))
    ]


def _in_order(wanted: list[Label], texts: list[str]) -> bool:
    remaining = iter(texts)
    return all(any(label.fit(text) > Fit.PART for text in remaining) for label in wanted)


def _above(headers: list[EntryRow], column: int) -> list[str]:
    texts = (entry.text for row in headers for entry in row if entry.start <= column < entry.end)
    return list(dict.fromkeys(texts))


def _headers_by_row(table: Table) -> Iterator[list[EntryRow]]:
    """Yield the header rows in force at each row.

    A header part-way down a table of figures replaces the earlier one of the same shape.
    """
    rows, count = table.grid.rows, table.header_count
    headers = table.headed.grid.rows[: table.headed.header_count]
    figures = any(has_value(row) for row in rows)
    replaced = -1
    for number, row in enumerate(rows):
        yield headers[:number] if number < count else headers
        if number < count or not (headers and figures and _is_later_header(row, headers)):
            replaced = -1
            continue
        shape = _shape(row)
        if alike := [n for n, old in enumerate(headers) if n > replaced and _shape(old) == shape]:
            replaced = alike[0]
            headers = [*headers[:replaced], row, *headers[replaced + 1 :]]
        elif len(headers) < 2 * MAX_HEADER_ROWS:
            replaced = len(headers)
            headers = [*headers, row]


def _is_later_header(row: EntryRow, headers: list[EntryRow]) -> bool:
    if any(entry.kind == VALUE for entry in row) or not names_columns(row, True):
        return False
    # Under bold headers, a plain row such as "Year built" holds values.
    return row[0].start > 0 or _is_bold(row) or not all(map(_is_bold, headers))


def _is_bold(row: EntryRow) -> bool:
    return row[-1].cell.lines[0].style.bold


def _shape(row: EntryRow) -> tuple[str, list[tuple[int, int]]]:
    """Return what sort of headers a row holds, and the columns that each covers."""
    last = row[-1]
    is_dated = last.kind == PERIOD or YEAR.search(last.text)
    sort = "dates" if is_dated else "note" if last.text.startswith("(") else "names"
    return sort, [(entry.start, entry.end) for entry in row if entry.start]
