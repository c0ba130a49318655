"""The cells of a workbook's sheets, for tables and documents alike.

termex scans .xlsx itself, since no quick library tells number formats, hidden rows and formulas
without a result.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lxml import etree

from termex.documents import limits, refusals
from termex.documents.readers.excel.sheets import CellRange, Converter, SheetCells, Tab
from termex.documents.readers.excel.xlsx_cells import SheetScanner
from termex.documents.readers.excel.xlsx_numbers import cell_formats
from termex.documents.readers.package import Element, Package, PackagePart, R, is_on, parse

_ROWS_START = re.compile(rb"<(?:\w+:)?sheetData\s*>")
_UTF8_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:<\?xml(?![^>]*encoding=.(?!utf-8))|<\w)", re.I)
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,9})")
_COLUMNS = range(16385)  # They count from 1.


def tabs_of(content: Any, converter: Converter) -> list[Tab]:
    """Return the sheets of an open container."""
    if isinstance(content, PackagePart) and not content.name.endswith(".bin"):
        return list(_xml_tabs(content, converter))
    from termex.documents.readers.excel import binary_workbook, ods

    if isinstance(content, Package):
        return ods.tabs_of(content)
    return binary_workbook.tabs_of(content, converter)


def _xml_tabs(book: PackagePart, converter: Converter) -> Iterator[Tab]:
    shared = SheetScanner([], [])
    for part in book.related("sharedStrings"):
        xml = _plain_xml(part)
        shared.scan(xml, 0, len(xml))
    from_1904 = any(is_on(e.get("date1904")) for e in book.root.iter("{*}workbookPr"))
    is_stale = any(is_on(e.get("fullCalcOnLoad")) for e in book.root.iter("{*}calcPr"))
    formats = [f for part in book.related("styles") for f in cell_formats(part.root, from_1904)]
    scanner = partial(SheetScanner, shared.strings, list(map(converter, formats)), is_stale)
    for entry in book.root.iter("{*}sheet"):
        if sheet := book.target(entry.get(f"{R}id")):
            is_visible = entry.get("state", "visible") == "visible"
            yield Tab(entry.get("name", ""), is_visible, partial(_xml_sheet, sheet, scanner))
        elif entry.get(f"{R}id"):
            raise refusals.corrupt("a sheet is missing")


def _plain_xml(part: PackagePart) -> bytes:
    """Return a part as UTF-8 with no comments or CDATA, as nearly every program writes it."""
    xml = part.read()
    if _UTF8_START.match(xml) and b"<!" not in xml:
        return xml
    return etree.tostring(parse(xml), encoding="utf-8")


def _xml_sheet(part: PackagePart, make_scanner: Callable[[], SheetScanner]) -> SheetCells:
    xml, scanner = _plain_xml(part), make_scanner()
    if opening := _ROWS_START.search(xml):
        stop = xml.rfind(b"</" + opening[0][1:-1].strip(), opening.end())
        if stop < 0:
            raise refusals.truncated()
        scanner.scan(xml, opening.end(), stop)
        xml = xml[: opening.end()] + xml[stop:]
    # A cell may name a long string in a few bytes.
    limits.current().unpack(scanner.characters)
    frame = parse(xml)
    sheet = SheetCells(scanner.rows, _areas(frame.iter("{*}mergeCell")), frame=frame, part=part)
    for column in frame.iter("{*}col"):
        first, last = column.get("min", ""), column.get("max", "")
        if is_on(column.get("hidden")) and first.isdecimal() and last.isdecimal():
            sheet.hidden_columns.update(_COLUMNS[int(first[:9]) : int(last[:9]) + 1])
    holders = [frame, *(table.root for table in part.related("table"))] if scanner.hidden else []
    filters = _areas(f for holder in holders for f in holder.iterfind("{*}autoFilter") if len(f))
    sheet.hidden_rows = {
        row for row in scanner.hidden if not any(f.top < row <= f.bottom for f in filters)
    }
    return sheet


def _areas(elements: Iterator[Element]) -> list[CellRange]:
    found = (_REFERENCE.findall(element.get("ref", "")) for element in elements)
    return [
        CellRange(int(top), _column(left), int(bottom), _column(right))
        for (left, top), (right, bottom) in (corners for corners in found if len(corners) == 2)
    ]


def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))
