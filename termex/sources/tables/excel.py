"""Read a sheet of an Excel or OpenDocument workbook. The sheet is held in memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from termex.documents import limits
from termex.errors import AmbiguousError, DocumentError, InputError
from termex.extras import require
from termex.run.notes import note
from termex.sources.columns import (
    Column,
    as_text,
    common_kind,
    find_name_or_number,
    kinds_in,
    listed,
)
from termex.sources.table import SAMPLE_ROWS, BadRow, Cells, OpenTable, Request
from termex.sources.tables.headers import Start, column_names, find_start, note_repeats

require("lxml", extra="excel")

from termex.documents.formats import identify  # noqa: E402
from termex.documents.readers.excel.sheets import SheetCells  # noqa: E402
from termex.documents.readers.excel.workbook import tabs_of  # noqa: E402
from termex.documents.readers.excel.xlsx_cells import RECALCULATE, Unsaved  # noqa: E402

MOST_UNPACKED_BYTES = 2048 << 20
_BATCH_ROWS, _BATCH_CELLS = 5_000, 1 << 20

SheetRow = dict[int, Any]


def open_rows(request: Request) -> OpenTable:
    try:
        with limits.within(limits.Budget(most_unpacked=MOST_UNPACKED_BYTES)):
            grid = _choose_sheet(request)
    except DocumentError as error:
        raise InputError(f"{request.name}: {error}") from None
    return grid.table(request)


def _choose_sheet(request: Request) -> "_Grid":
    # The content picks the format, so a wrong extension does no harm.
    kind, content = identify(request.open().read(), "")
    if kind not in ("xlsx", "xlsb", "xls", "ods"):
        raise DocumentError("The file is not a workbook. Give its --format.")
    tabs, given = tabs_of(content, lambda format: format.for_tables), request.options.sheet
    if given is not None:
        names = [tab.name for tab in tabs]
        index = find_name_or_number(given, names, owner=request.name, noun="sheet")
        return _Grid(tabs[index].load(), request)
    grids = {tab.name: _Grid(tab.load(), request) for tab in tabs if tab.is_visible}
    filled = [name for name, grid in grids.items() if grid.rows]
    named = [name for name in filled if grids[name].head[1:] and grids[name].start.is_named]
    found = named or filled
    if len(found) > 1:
        advice = "Name one as its table." if request.is_term_list else "Choose one with --sheet."
        raise AmbiguousError(
            f"{request.name} has several sheets that fit: {listed(found)}. {advice}"
        )
    if len(filled) > 1:
        note(f'{request.name}: reading the sheet "{found[0]}".')
    return grids[found[0]] if found else _Grid(SheetCells({}, []), request)


class _Grid:
    """The rows that are not empty, with their numbers on the sheet, and where the table starts."""

    def __init__(self, sheet: SheetCells, request: Request) -> None:
        self._merged = sheet.merged
        self.numbers = [number for number in sorted(sheet.rows) if _is_filled(sheet.rows[number])]
        self.rows = [sheet.rows[number] for number in self.numbers]
        self._used = sorted(set().union(*self.rows))
        first = self.rows[: min(SAMPLE_ROWS, _BATCH_CELLS // (len(self._used) or 1))]
        self.head = [[_spelled(row.get(column)) for column in self._used] for row in first]
        steps = enumerate(pairwise(self.numbers[: len(first)]), 1)
        gap = next((count for count, (above, below) in steps if below > above + 1), 0)
        self.start = find_start(self.head, request, gap=gap) if first else Start(0, False)

    def table(self, request: Request) -> OpenTable:
        row, has_header = self.start[:2]
        # A margin has neither a name nor values.
        used = set().union(*islice(self.rows, row, None)) if row else set(self._used)
        head = [[c for c, n in zip(r, self._used, strict=True) if n in used] for r in self.head]
        names, self._used = column_names(head, self.start, request), sorted(used)
        self._used = self._used or list(range(len(names)))
        header = self.rows[row] if has_header and len(names) > 1 else None
        del self.rows[: row + has_header], self.numbers[: row + has_header]
        if repeats := header and self.rows.count(header):
            # Printed reports repeat the header on each page.
            self.numbers = [n for n, r in zip(self.numbers, self.rows, strict=True) if r != header]
            self.rows = [other for other in self.rows if other != header]
            note_repeats(repeats, request)
        columns = list(
            map(Column, names, self._kinds(None if request.every_column else SAMPLE_ROWS))
        )
        return OpenTable(
            request,
            columns,
            lambda index: [r.get(self._used[index]) for r in self.rows[:SAMPLE_ROWS]],
            lambda indexes, reach: self._read(indexes, reach, request),
        )

    def _kinds(self, count: int | None) -> Iterator[str]:
        values: dict[int, list[Any]] = {column: [] for column in self._used}
        for row in self.rows[:count]:
            for column, value in row.items():
                if type(value) is not Unsaved:
                    values[column].append(value)
        return (common_kind(kinds_in(found)) for found in values.values())

    def _read(self, indexes: Sequence[int], reach: int, request: Request) -> Iterator[Cells]:
        if not self.rows:
            return
        columns = [self._used[index] for index in indexes]
        # The text of a merged cell was written once, but its label holds for all its rows.
        self._fill_down({*columns[1:]} - {columns[0]})
        step = min(_BATCH_ROWS, _BATCH_CELLS // len(columns) + 1)
        is_noted = False
        for first in range(0, len(self.rows), step):
            rows = self.rows[first : first + step]
            values = [[row.get(column) for row in rows] for column in columns]
            cells, bad = Cells(values, range(first + 1, first + 1 + len(rows))), set()
            for position, found in enumerate(values):
                for n in range(len(found)) if Unsaved in set(map(type, found)) else ():
                    if type(cell := found[n]) is not Unsaved:
                        continue
                    found[n], reason = None, cell.fault
                    if position == 0:
                        bad.add(n)
                        reason, content = f"{reason} {RECALCULATE}", f"={cell.formula}"
                        request.on_error(BadRow(request.name, first + n + 1, None, reason, content))
                    elif not is_noted:
                        is_noted = True
                        note(
                            f"{request.name}: {reason} Such cells are read as empty. {RECALCULATE}"
                        )
            yield cells.without(bad)

    def _fill_down(self, columns: set[int]) -> None:
        reached: dict[int, int] = {}
        for top, left, bottom, _ in sorted(self._merged):
            first = bisect_left(self.numbers, top)
            is_in_body = self.numbers[first : first + 1] == [top] and top > reached.get(left, 0)
            if left in columns and is_in_body and left in self.rows[first]:
                reached[left] = bottom
                for row in self.rows[first + 1 : bisect_right(self.numbers, bottom)]:
                    row[left] = self.rows[first][left]


def _is_filled(row: SheetRow) -> bool:
    for value in row.values():  # noqa: SIM110 (a generator for each row takes twice as long)
        if type(value) is not str or not value.isspace():
            return True
    return False


def _spelled(value: Any) -> str:
    return f"={value.formula}" if type(value) is Unsaved else as_text(value)
