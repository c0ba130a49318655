"""Write an Excel workbook of one sheet, in which text is never a formula."""

import datetime
import io
import math
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from typing import Any, BinaryIO

from termex.errors import InputError
from termex.extras import require
from termex.outputs.destination import Destination
from termex.outputs.writers import Sink
from termex.run.spool import scratch_errors
from termex.sources.columns import Column, as_text

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
_EXACT_DIGITS = 15
_FIRST_YEAR = 1900
_DATE_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
}
_DECIMALS = ("Score", "Ratio", "Rating")
_NUMBERS = ("integer", "float", "decimal")
# In characters. The indent and the margin leave room for a header's filter button.
_NUMBER_STYLE = {"align": "right", "indent": 2}
_MARGIN, _LEAST_WIDTH, _MOST_WIDTH, _EXAMPLE_WIDTH = 5, 13, 40, 80
_LINE_POINTS, _MOST_LINES = 15, 12
_INSTEAD = "Write to .csv or .parquet instead."


@contextmanager
def open_writer(file: BinaryIO, columns: Sequence[Column], out: Destination) -> Iterator[Sink]:
    if len(columns) > MAX_COLUMNS:
        raise InputError(f"{out} would pass Excel's limit of {MAX_COLUMNS:,} columns. {_INSTEAD}")
    xlsxwriter = require("xlsxwriter", extra="excel")
    # XlsxWriter cannot close its archive after a failed write, so the archive is made in memory.
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(archive, options)
        sheet = _Sheet(book, columns, out)
        try:
            yield scratch_errors()(sheet.write)
            sheet.finish()
            with scratch_errors():
                try:
                    book.close()
                except xlsxwriter.exceptions.FileCreateError as error:
                    raise error.args[0] from None
        finally:
            with suppress(OSError):
                sheet.cells.row_data_fh.close()
    file.write(archive.getbuffer())


class _Sheet:
    def __init__(self, book: Any, columns: Sequence[Column], out: Destination) -> None:
        self._book, self._columns, self._out = book, columns, out
        # A sheet with examples is for people to review, so its texts wrap and it prints well.
        self._is_for_review = Column("Example") in columns
        self._style = {"valign": "top"} if self._is_for_review else {}
        self._dates = {
            kind: book.add_format({"num_format": code, **self._style})
            for kind, code in _DATE_FORMATS.items()
        }
        self._wrapped_widths: dict[int, int] = {}
        self.cells = book.add_worksheet()
        self.cells.freeze_panes(1, 0)
        if self._is_for_review:
            self.cells.set_landscape()
            self.cells.fit_to_pages(1, 0)
            self.cells.repeat_rows(0)
        self._row = 0
        for index, (name, kind) in enumerate(columns):
            style = {"bold": True, **(_NUMBER_STYLE if kind in _NUMBERS else {})}
            self._write_text(index, name, book.add_format(style))
            self._lay_out(index, [])
        self._row = 1

    def write(self, values: list[list[Any]]) -> None:
        if self._row + len(values[0]) > MAX_ROWS:
            raise InputError(
                f"{self._out} would pass Excel's limit of {MAX_ROWS:,} rows. {_INSTEAD}"
            )
        for index, column in enumerate(values if self._row == 1 else ()):
            self._lay_out(index, column)
        for row in zip(*values, strict=True):
            if self._wrapped_widths:
                self._make_room(row)
            for index, value in enumerate(row):
                if value is not None:
                    self._write_cell(index, value)
            self._row += 1

    def finish(self) -> None:
        self.cells.autofilter(0, 0, self._row - 1, len(self._columns) - 1)

    def _lay_out(self, index: int, values: list[Any]) -> None:
        """Give a column the width and the format that suit its first values."""
        name, kind = self._columns[index]
        style: dict[str, Any] = {**self._style, **(_NUMBER_STYLE if kind in _NUMBERS else {})}
        width = max(map(len, map(as_text, values)), default=0) + _MARGIN
        if kind == "float" and name in ("Share", "OtherShare") and self._is_for_review:
            style["num_format"], width = "0.0%", 0
        elif kind == "float" and name in _DECIMALS and any(v and v % 1 for v in values):
            style["num_format"], width = "0.000", 0
        width = max(width, len(name) + _MARGIN, _LEAST_WIDTH)
        width = min(width, _EXAMPLE_WIDTH if name == "Example" else _MOST_WIDTH)
        if kind == "text" and self._is_for_review:
            style["text_wrap"], self._wrapped_widths[index] = True, width
        self.cells.set_column(index, index, width, self._book.add_format(style) if style else None)

    def _make_room(self, row: Sequence[Any]) -> None:
        """Not every program fits a row to its wrapped text."""
        lines = max(len(row[n] or "") // width + 1 for n, width in self._wrapped_widths.items())
        if lines > 1:
            self.cells.set_row(self._row, _LINE_POINTS * min(lines, _MOST_LINES))

    def _write_cell(self, index: int, value: Any) -> None:
        kind = type(value)
        if kind is str:
            self._write_text(index, value)
        elif kind is bool:
            self.cells.write_boolean(self._row, index, value)
        elif kind in (int, float, Decimal) and _is_exact(value):
            self.cells.write_number(self._row, index, value)
        elif kind in self._dates and _is_excel_date(value):
            self.cells.write_datetime(self._row, index, value, self._dates[kind])
        else:
            self._write_text(index, as_text(value))

    def _write_text(self, index: int, text: str, *style: Any) -> None:
        # Excel counts UTF-16 units.
        if len(text) > MAX_CELL_LENGTH // 2 and len(text.encode("utf-16-le")) > 2 * MAX_CELL_LENGTH:
            raise InputError(
                f'Row {self._row:,} of {self._out}, column "{self._columns[index].name}", would '
                f"pass Excel's limit of {MAX_CELL_LENGTH:,} characters in a cell. {_INSTEAD}"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup and not escape it.
            self.cells.write_rich_string(self._row, index, text[0], text[1], text[2:], *style)
        else:
            self.cells.write_string(self._row, index, text, *style)


def _is_exact(number: int | float | Decimal) -> bool:
    """Tell whether Excel's numbers hold this one without rounding it."""
    if isinstance(number, int):
        return abs(number) < 10**_EXACT_DIGITS
    if isinstance(number, float):
        return math.isfinite(number)
    return number.is_finite() and Decimal(f"{number:.{_EXACT_DIGITS}g}") == number


def _is_excel_date(value: Any) -> bool:
    return getattr(value, "year", _FIRST_YEAR) >= _FIRST_YEAR and not getattr(value, "tzinfo", None)
