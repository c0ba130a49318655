"""What every kind of workbook is read into."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from termex.documents.readers.excel.xlsx_numbers import NumberFormat
from termex.documents.readers.package import Element, PackagePart

# Says how to read the numbers of a format, or None to keep them.
Converter = Callable[[NumberFormat], Callable[[float], Any] | None]


class CellRange(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass
class SheetCells:
    """The contents of one sheet.

    `rows` has the filled cells, by row and column from 1. A row that a filter hides is not
    among the `hidden_rows`. `frame` is the XML of all but the rows.
    """

    rows: dict[int, dict[int, Any]]
    merged: list[CellRange]
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    frame: Element = None
    part: PackagePart | None = None


class Tab(NamedTuple):
    name: str
    is_visible: bool
    load: Callable[[], SheetCells]
