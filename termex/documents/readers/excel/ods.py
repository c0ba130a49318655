"""The stored values of an OpenDocument workbook, for reading it as a table."""

import re
from datetime import date, datetime, timedelta
from typing import Any

from termex.documents import limits
from termex.documents.readers.excel.sheets import CellRange, SheetCells, Tab
from termex.documents.readers.excel.xlsx_cells import Unsaved
from termex.documents.readers.excel.xlsx_numbers import plain
from termex.documents.readers.open_document_styles import OFFICE, STYLE, TABLE, TEXT
from termex.documents.readers.package import Element, Package, PackagePart
from termex.documents.readers.word.docx_styles import number

_ROW, _SHEET, _PROPERTIES = f"{TABLE}table-row", f"{TABLE}table", f"{STYLE}table-properties"
_TYPE, _PARAGRAPH, _REPEATS = f"{OFFICE}value-type", f"{TEXT}p", f"{TABLE}number-columns-repeated"
_STRING, _NUMBER = f"{OFFICE}string-value", f"{OFFICE}value"
_SPANS = f"{TABLE}number-rows-spanned", f"{TABLE}number-columns-spanned"
_CHARACTERS = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
_CODE = re.compile(r"0[\d -]+")
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")
_CELL_BYTES = 100  # what a repeated cell counts for in the limit on unpacking


def tabs_of(package: Package) -> list[Tab]:
    tabs, hidden, sheet, top = [], set(), SheetCells({}, []), 1
    for element in PackagePart(package, "content.xml").stream(_ROW, _SHEET, _PROPERTIES):
        if element.tag == _ROW:
            top += _add_row(element, top, sheet)
        elif element.tag == _SHEET:
            is_visible = element.get(f"{TABLE}style-name") not in hidden
            tabs.append(Tab(element.get(f"{TABLE}name", ""), is_visible, lambda s=sheet: s))  # type: ignore[misc]
            sheet, top = SheetCells({}, []), 1
        elif element.get(f"{TABLE}display") == "false":
            hidden.add(element.getparent().get(f"{STYLE}name"))
    return tabs


def _add_row(row: Element, top: int, sheet: SheetCells) -> int:
    """Return how many rows it stands for. A sheet repeats empty cells and rows to its very edge."""
    cells, left = {}, 1
    for cell in row:
        attributes = dict(cell.items())
        times = max(number(attributes[_REPEATS]), 1) if _REPEATS in attributes else 1
        if (value := _value(cell, attributes, top)) not in (None, ""):
            cells[left] = value
            if times > 1:
                limits.current().unpack(times * (_CELL_BYTES + len(str(value))))
                cells.update(dict.fromkeys(range(left, left + times), value))
            if _SPANS[0] in attributes:
                high, wide = (number(attributes.get(span)) for span in _SPANS)
                sheet.merged.append(CellRange(top, left, top + high - 1, left + wide - 1))
        left += times
    times = max(number(row.get(f"{TABLE}number-rows-repeated")), 1)
    if cells:
        if times > 1:
            limits.current().unpack(times * sum(_CELL_BYTES + len(str(v)) for v in cells.values()))
        sheet.rows.update({place: cells.copy() for place in range(top, top + times)})
    return times


def _value(cell: Element, attributes: dict[str, str], row: int) -> Any:
    kind = attributes.get(_TYPE)
    if len(cell) == 1 and (only := cell[0]).tag == _PARAGRAPH and not len(only):
        shown = only.text or ""
    else:
        shown = "\n".join([_text(child) for child in cell if child.tag == _PARAGRAPH])
    if kind is None and not shown and (formula := attributes.get(f"{TABLE}formula")):
        return Unsaved(f"row {row}", formula.partition("=")[2])
    if kind in (None, "string"):
        return attributes.get(_STRING, shown)
    try:
        if kind == "boolean":
            return attributes[f"{OFFICE}boolean-value"] == "true"
        if kind == "date":
            stored = attributes[f"{OFFICE}date-value"]
            return (datetime if "T" in stored else date).fromisoformat(stored)
        if kind == "time" and (parts := _DURATION.fullmatch(attributes[f"{OFFICE}time-value"])):
            seconds = round(3600 * int(parts[2]) + 60 * int(parts[3]) + float(parts[4]), 6)
            span = timedelta(seconds=-seconds if parts[1] else seconds)
            return span if span.days else (datetime.min + span).time()
        return shown if _CODE.fullmatch(shown) else plain(float(attributes[_NUMBER]))
    except (KeyError, ValueError, OverflowError):
        return shown


def _text(element: Element) -> str:
    if element.tag in _CHARACTERS:
        return _CHARACTERS[element.tag] * min(number(element.get(f"{TEXT}c")) or 1, 1000)
    if not len(element):
        return element.text or ""
    return (element.text or "") + "".join([_text(child) + (child.tail or "") for child in element])
