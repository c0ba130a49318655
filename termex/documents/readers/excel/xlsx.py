"""Excel: each visible sheet as a heading and a table, with its comments, drawings and footers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from termex.documents import limits
from termex.documents.blocks import Block, Cell, Line, RawTable, Role
from termex.documents.readers.drawing import drawing_blocks
from termex.documents.readers.excel.sheets import CellRange, SheetCells
from termex.documents.readers.excel.workbook import tabs_of
from termex.documents.readers.excel.xlsx_cells import RECALCULATE, Unsaved, unescaped
from termex.documents.readers.excel.xlsx_numbers import shown
from termex.documents.readers.package import Element, PackagePart
from termex.documents.readers.paragraphs import in_role, plain_lines, tidy
from termex.run.notes import note

S = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_HEADER_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|.)')
_MEANINGS = {"&&": "&", "&L": "\n", "&C": "\n", "&R": "\n"}


def read(workbook: Any) -> list[Block]:
    blocks: list[Block] = []
    for tab in tabs_of(workbook, lambda format: format.for_documents):
        if tab.is_visible and (content := list(_blocks(tab.load()))):
            blocks += [*plain_lines([tab.name], level=1), *content]
    if old_book := getattr(workbook, "workbook", None):
        from termex.documents.readers.excel.xls_notes import notes_and_margins

        notes, codes = notes_and_margins(old_book)
        blocks += [*notes, *_running(codes)]
    elif isinstance(workbook, PackagePart) and workbook.name.endswith(".bin"):
        from termex.documents.readers.excel.xlsb import notes_of

        blocks += notes_of(workbook)
    return blocks


def _blocks(sheet: SheetCells) -> Iterator[Block]:
    stored = chain.from_iterable(map(dict.values, sheet.rows.values()))
    if unsaved := next((value for value in stored if type(value) is Unsaved), None):
        note(f"{unsaved.fault} Such cells are read as empty. {RECALCULATE}")
    rows = {}
    for number, values in sheet.rows.items():
        cells = {
            column: Cell(lines)
            for column, value in values.items()
            if column not in sheet.hidden_columns and (lines := _lines(value))
        }
        if cells and number not in sheet.hidden_rows:
            rows[number] = cells
        if not number % 1024:
            limits.check()
    if rows:
        yield _table(rows, sheet.merged)
    if sheet.part is not None:
        yield from _running([code.text or "" for code in sheet.frame.iterfind("{*}headerFooter/*")])
        yield from _attachments(sheet.part)


def _lines(value: Any) -> list[Line]:
    if type(value) is not str:
        return [] if type(value) is Unsaved else [Line(shown(value))]
    if "\n" in value:
        return plain_lines(value.split("\n"))
    return [Line(text)] if (text := tidy(value)) else []


def _table(cells_of: dict[int, dict[int, Cell]], merged: list[CellRange]) -> RawTable:
    """Lay out the rows and columns that hold text."""
    numbers = sorted(cells_of)
    columns = sorted({column for cells in cells_of.values() for column in cells})
    place_of = {column: place for place, column in enumerate(columns)}
    covered: dict[int, list[tuple[int, int, None]]] = {}
    for top, left, bottom, right in merged:
        if cell := cells_of.get(top, {}).get(left):
            below = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            cell.rowspan = max(len(below), 1)
            cell.colspan = max(bisect_right(columns, right) - place_of[left], 1)
            for number in below[1:]:
                covered.setdefault(number, []).append((place_of[left], cell.colspan, None))
    rows = []
    for number in numbers:
        if not merged and len(cells_of[number]) == len(columns):
            rows.append(list(cells_of[number].values()))
            continue
        found = [(place_of[key], c.colspan, c) for key, c in cells_of[number].items()]
        row, edge = [], 0
        for place, width, content in sorted(
            [*covered.get(number, ()), *found], key=lambda item: item[0]
        ):
            if place > edge:
                row.append(Cell(colspan=place - edge))
            if content is not None and place >= edge:
                row.append(content)
            edge = max(edge, place + width)
        rows.append(row)
    return RawTable(rows)


def _attachments(sheet: PackagePart) -> Iterator[Block]:
    yield from drawing_blocks(sheet)
    threads = sheet.related("threadedComment")
    notes = [text.text or "" for part in threads for text in part.root.iter("{*}text")]
    for part in sheet.related("comments"):
        authors = [author.text or "" for author in part.root.iter(f"{S}author")]
        # A thread comes with a stand-in note for older versions of Excel.
        stand_ins = {str(index) for index, name in enumerate(authors) if name.startswith("tc=")}
        for comment in part.root.iter(f"{S}comment"):
            if comment.get("authorId") not in stand_ins:
                notes += map(_string, comment.iterchildren(f"{S}text"))
    yield from plain_lines("\n".join(notes).split("\n"), Role.NOTE)


def _string(item: Element) -> str:
    """Return the text of a comment's runs, without its guide to pronunciation."""
    return unescaped(
        "".join(t.text or "" for t in item.xpath("*|*[local-name()='r']/*") if t.tag == f"{S}t")
    )


def _running(codes: list[str]) -> Iterable[Block]:
    lines = _HEADER_CODE.sub(lambda code: _MEANINGS.get(code[0], ""), "\n".join(codes)).split("\n")
    return in_role(plain_lines(lines), Role.RUNNING)
