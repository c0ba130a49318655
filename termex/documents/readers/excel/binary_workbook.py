"""The sheets of .xls and .xlsb: values from python-calamine, and number formats from the file."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

from termex.documents import limits, refusals
from termex.documents.readers.compound_file import integer
from termex.documents.readers.excel import xlsb
from termex.documents.readers.excel.binary_cells import (
    Survey,
    survey_xls,
    survey_xlsb,
    wide_text,
    xls_records,
    xlsb_records,
)
from termex.documents.readers.excel.sheets import CellRange, Converter, SheetCells, Tab
from termex.documents.readers.excel.xls_notes import EXCEL_97, flagged_text
from termex.documents.readers.excel.xlsx_numbers import formats_of, plain
from termex.documents.readers.package import PackagePart
from termex.errors import DocumentError
from termex.extras import require

NumberFormats = dict[int, Callable[[float], Any]]

_END, _PASSWORD, _SHEET, _STYLE, _FORMAT = 0x0A, 0x2F, 0x85, 0xE0, 0x41E
_NEW_FORMAT, _NEW_STYLE, _CELL_STYLES = 44, 47, 617


def tabs_of(content: Any, converter: Converter) -> list[Tab]:
    calamine = require("python_calamine", extra="excel")
    is_xlsb = isinstance(content, PackagePart)
    styles, surveys = (_survey_xlsb if is_xlsb else _survey_xls)(content, converter)

    def guarded(function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except calamine.PasswordError:
            raise refusals.encrypted() from None
        except (calamine.CalamineError, OSError) as error:
            raise refusals.corrupt(error) from None
        except BaseException as error:
            if type(error).__name__ != "PanicException":  # how Rust tells of an index out of range
                raise
            raise DocumentError("The workbook is damaged. Open it and save it again.") from None

    def load(index: int, survey: Survey) -> SheetCells:
        survey.require_compact()
        sheet = book.get_sheet_by_index(index, load_merged_cells=not is_xlsb)
        merged = survey.merged if is_xlsb else sheet.merged_cell_ranges
        top, left = sheet.start or (0, 0)
        rows = {}
        for number, row in enumerate(sheet.to_python(), top + 1):
            if cells := {n: plain(cell) for n, cell in enumerate(row, left + 1) if cell != ""}:
                rows[number] = cells
        for number, column, style in survey.styled:
            if type(value := rows.get(number, {}).get(column, "")) in (int, float):
                rows[number][column] = styles[style](float(value))
        return SheetCells(
            rows, [CellRange(a + 1, b + 1, c + 1, d + 1) for (a, b), (c, d) in merged]
        )

    data = xlsb.modern(content) if is_xlsb else content.data
    book = guarded(calamine.CalamineWorkbook.from_filelike, io.BytesIO(data))
    visible = calamine.SheetVisibleEnum.Visible
    return [
        Tab(tab.name, tab.visible == visible, partial(guarded, load, n, survey))
        for n, (tab, survey) in enumerate(zip(book.sheets_metadata, surveys, strict=False))
        if tab.typ == calamine.SheetTypeEnum.WorkSheet
    ]


def _styles(codes: dict[int, str], used: list[int], converter: Converter) -> NumberFormats:
    """Return how to read the numbers of each style that changes them. calamine reads dates."""
    formats = enumerate(formats_of(codes, used, from_1904=False))
    return {
        n: read for n, format in formats if not format.is_moment and (read := converter(format))
    }


def _survey_xls(content: Any, converter: Converter) -> tuple[NumberFormats, list[Survey]]:
    stream, codes, used, starts = content.workbook, {}, [], []
    is_unicode = integer(stream, 4, 2) == EXCEL_97
    for kind, body in xls_records(stream, {_END, _PASSWORD, _SHEET, _STYLE, _FORMAT}):
        if kind == _END:
            break
        if kind == _PASSWORD:
            raise refusals.encrypted()
        if kind == _FORMAT:
            codes[integer(body, 0, 2)] = flagged_text(body[4:] if is_unicode else b"\0" + body[3:])
        elif kind == _STYLE:
            used.append(integer(body, 2, 2))
        else:
            starts.append(integer(body, 0))
    styles, surveys = _styles(codes, used, converter), []
    for start in starts:
        limits.check()
        surveys.append(survey_xls(stream, start, styles))
        surveys[-1].require_compact()  # calamine loads all the sheets of .xls at once.
    return styles, surveys


def _survey_xlsb(book: PackagePart, converter: Converter) -> tuple[NumberFormats, list[Survey]]:
    codes, used = {}, []
    for kind, _, body in (r for part in book.related("styles") for r in xlsb_records(part.read())):
        if kind == _NEW_FORMAT:
            codes[integer(body, 0, 2)] = wide_text(body, 2)
        elif kind == _NEW_STYLE:
            used.append(integer(body, 2, 2))
        elif kind == _CELL_STYLES:  # Those before it are the named styles.
            used.clear()
    styles = _styles(codes, used, converter)
    return styles, [survey_xlsb(part.read() if part else b"", styles) for part in xlsb.sheets(book)]
