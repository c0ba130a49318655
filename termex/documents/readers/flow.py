"""Gather paragraphs and table cells, as Word's formats list them, into blocks."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from termex.documents.blocks import Block, Cell, Line, RawTable, lines_of
from termex.documents.readers.paragraphs import ParagraphFormat, TextRun, paragraph_blocks

# Edges this close are one edge. The unit is the twip, a twentieth of a point.
_SAME_EDGE = 30
COLUMN_WIDTH = 1000  # for a cell whose place is not given in twips


class CellSlot(NamedTuple):
    """Where a cell lies in its row, and whether it continues a merged neighbour."""

    left: int
    right: int
    joins_above: bool = False
    joins_left: bool = False


class FlowRow(NamedTuple):
    cells: list[tuple[CellSlot, list[Line]]]
    header: bool = False


def lay_out(rows: Sequence[FlowRow]) -> RawTable:
    """Return the table, with spans worked out from the cells' edges."""
    column_of = _columns(edge for row in rows for slot, _ in row.cells for edge in slot[:2])
    table: list[list[Cell]] = []
    above: dict[int, tuple[Cell, list[Line]]] = {}
    for row in rows:
        cells: list[Cell] = []
        current = {}
        column = 0
        for slot, lines in _join_across(row.cells):
            start = max(column_of[slot.left], column)
            if start > column:
                cells.append(Cell(colspan=start - column))
            column = max(column_of[slot.right], start + 1)
            if slot.joins_above and start in above and above[start][0].colspan == column - start:
                cell, merged_lines = current[start] = above[start]
                cell.rowspan += 1
                merged_lines += lines
            else:
                cells.append(Cell(lines, column - start, header=row.header))
                current[start] = cells[-1], lines
        table.append(cells)
        above = current
    return RawTable(table)


def _columns(edges: Iterable[int]) -> dict[int, int]:
    column_of: dict[int, int] = {}
    column, start = -1, None
    for edge in sorted(set(edges)):
        if start is None or edge - start > _SAME_EDGE:
            column, start = column + 1, edge
        column_of[edge] = column
    return column_of


def _join_across(cells: list[tuple[CellSlot, list[Line]]]) -> list[tuple[CellSlot, list[Line]]]:
    joined: list[tuple[CellSlot, list[Line]]] = []
    for slot, lines in cells:
        if slot.joins_left and joined:
            first, first_lines = joined[-1]
            first_lines += lines
            joined[-1] = first._replace(right=slot.right), first_lines
        else:
            joined.append((slot, lines))
    return joined


class Flow:
    """Builds blocks from runs and the ends of paragraphs, cells and rows, in the file's order."""

    def __init__(self) -> None:
        self.runs: list[TextRun] = []  # of the open paragraph
        self.anchored: list[Block] = []  # its text boxes
        self.notes: list[Line] = []  # They follow the paragraph or table that refers to them.
        self._blocks: list[Block] = []
        self._rows: list[FlowRow] = []
        self._cells: list[list[Line]] = []
        self._cell: list[Line] = []

    def end_paragraph(self, layout: ParagraphFormat, label: str, ends_cell: bool) -> None:
        blocks = paragraph_blocks(self.runs, layout, label) + self.anchored
        self.runs, self.anchored = [], []
        if layout.in_table or ends_cell:
            self._cell += lines_of(blocks) if blocks else ()
        else:
            self._add(blocks)
        if ends_cell:
            self._end_cell()

    def _end_cell(self) -> None:
        self._cells.append(self._cell)
        self._cell = []

    def end_row(self, slots: Sequence[CellSlot], header: bool = False) -> None:
        if self._cell:
            self._end_cell()
        cells = []
        edge = 0
        for lines, slot in zip_longest(self._cells, slots[: len(self._cells)]):
            slot = slot or CellSlot(edge, edge + COLUMN_WIDTH)
            cells.append((slot, lines))
            edge = slot.right
        if cells:
            self._rows.append(FlowRow(cells, header))
        self._cells = []

    def finish(self) -> list[Block]:
        self._add([])
        return self._blocks

    def _add(self, blocks: list[Block]) -> None:
        """Add blocks that lie in no table. They end the one that is open."""
        loose, self._cell = self._cell, []
        if self._cells:
            self.end_row(())
        if self._rows:
            self._blocks.append(lay_out(self._rows))
        self._blocks += [*loose, *blocks, *self.notes]
        self._rows, self.notes = [], []
