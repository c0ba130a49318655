"""Tables whose cells have borders."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from termex.documents.blocks import Cell, RawTable
from termex.documents.layout.geometry import Placed, Span, Stroke
from termex.documents.layout.paragraphs import cell_lines
from termex.documents.readers.pdf.unruled_rows import row_tops
from termex.languages.english.figures import is_figure

_TOUCH = 3.0  # points
_PADDING = 6.0
_MAX_CELLS = 20_000
_MAX_LINES_IN_CELL = 45  # more than this is a frame around the page

GridPosition = tuple[int, int]  # row, column


class _RuledCell(NamedTuple):
    """The spans within one set of borders."""

    column: int
    colspan: int
    rowspan: int
    spans: list[Span]


def find_ruled_tables(
    spans: list[Span], level: list[Stroke], upright: list[Stroke]
) -> list[list[Span] | Placed]:
    """Return runs of spans, with each table in the place of its first span."""
    owners: dict[int, Placed] = {}
    for grid in _grids(level, upright):
        inside = [span for span in spans if grid.holds(span) and id(span) not in owners]
        if table := grid.table(inside):
            inside += grid.add_header(table, [span for span in spans if id(span) not in owners])
            owners.update(dict.fromkeys(map(id, inside), table))
    run: list[Span] = []
    parts: list[list[Span] | Placed] = [run]
    done = set()
    for span in spans:
        table = owners.get(id(span))
        if table is None:
            run.append(span)
        elif id(table) not in done:
            done.add(id(table))
            run = []
            parts += table, run
    return parts


def _grids(level: list[Stroke], upright: list[Stroke]) -> list["_RuledGrid"]:
    """Group the strokes that touch each other."""
    positions = [stroke.position for stroke in level]
    groups: list[tuple[set[Stroke], list[Stroke]]] = []
    for wall in upright:
        near = level[
            bisect_left(positions, wall.start - _TOUCH) : bisect_right(positions, wall.end + _TOUCH)
        ]
        floors = {
            floor for floor in near if floor.start - _TOUCH <= wall.position <= floor.end + _TOUCH
        }
        if not floors:
            continue
        walls, apart = [wall], []
        for group in groups:
            if floors.isdisjoint(group[0]):
                apart.append(group)
            else:
                floors |= group[0]
                walls += group[1]
        groups = [*apart, (floors, walls)]
    grids = [_RuledGrid(list(floors), walls) for floors, walls in groups]
    return [grid for grid in grids if grid.is_plausible()]


def _edges(along: list[Stroke], across: list[Stroke]) -> list[float]:
    """Return the strokes' positions and the outer edges, which a table need not draw."""
    outer = min(stroke.start for stroke in across), max(stroke.end for stroke in across)
    edges: list[float] = []
    for position in sorted({*outer, *(stroke.position for stroke in along)}):
        if not edges or position - edges[-1] > _TOUCH:
            edges.append(position)
    return edges


def _borders(strokes: list[Stroke], edges: list[float], across: list[float]) -> set[GridPosition]:
    """Return (edge, stretch) for each stretch between two edges `across` that is drawn."""
    middles = [(start + end) / 2 for start, end in pairwise(across)]
    return {
        (bisect_right(edges, position) - 1, stretch)
        for position, start, end in strokes
        for stretch in range(bisect_left(middles, start), bisect_right(middles, end))
    }


def _has_floor(floors: set[GridPosition], edge: int, start: int, end: int) -> bool:
    return not floors.isdisjoint([(edge, at) for at in range(start, end)])


class _RuledGrid:
    """The rows and columns that a group of touching strokes makes."""

    def __init__(self, floors: list[Stroke], walls: list[Stroke]) -> None:
        self.floors, self.walls = floors, walls
        self.xs, self.ys = _edges(walls, floors), _edges(floors, walls)
        self.width, self.height = len(self.xs) - 1, len(self.ys) - 1

    def is_plausible(self) -> bool:
        return self.width > 1 and self.height > 1 and self.width * self.height <= _MAX_CELLS

    def holds(self, span: Span) -> bool:
        return self.ys[0] < span.middle < self.ys[-1] and self._is_across(span)

    def table(self, spans: list[Span]) -> Placed | None:
        """Return the table, unless the strokes are a chart or a frame, or rule too few columns."""
        if len(spans) < 3:
            return None
        owners, extents = self._cells()
        contents: dict[GridPosition, list[Span]] = {}
        for span in spans:
            row = bisect_left(self.ys, span.middle) - 1
            contents.setdefault(owners[row, self._column(span)], []).append(span)
        rows, columns = zip(*contents, strict=True)
        if (
            min(len(set(rows)), len(set(columns))) < 2
            or max(map(len, contents.values())) > _MAX_LINES_IN_CELL
            or sum(map(self._count_side_by_side, contents.values())) > len(spans) / 4
        ):
            return None
        by_row: list[list[_RuledCell]] = [[] for _ in range(self.height)]
        for (row, column), (rowspan, colspan) in extents.items():
            by_row[row].append(
                _RuledCell(column, colspan, rowspan, contents.get((row, column), []))
            )
        parted = [part for row in by_row for part in self._part_columns(row)]
        table = RawTable([cells for row in parted for cells in self._rows(row)])
        baselines = [span.y for span in spans]
        return Placed(table, min(baselines), max(baselines))

    def add_header(self, placed: Placed, spans: list[Span]) -> list[Span]:
        """Make a first row of the line just above, if it names the columns. Return its spans."""
        assert isinstance(placed.block, RawTable)
        near = [s for s in spans if 0 <= self.ys[0] - s.y < 1.5 * s.size and self._is_across(s)]
        names = {self._column(span): span for span in near if ":" not in span.text}
        has_figures = any(is_figure(cell.text) for cell in placed.block.rows[0])
        if len(near) != len(names) or len(names) < max(2, self.width - has_figures):
            return []
        cells = [
            _RuledCell(at, 1, 1, [names[at]] if at in names else []) for at in range(self.width)
        ]
        placed.block.rows.insert(0, [self._cell(area, area.spans) for area in cells])
        return near

    def _is_across(self, span: Span) -> bool:
        return self.xs[0] < (span.left + span.right) / 2 < self.xs[-1]

    def _count_side_by_side(self, cell: list[Span]) -> int:
        return sum(
            self._column(left) == self._column(right)
            for left, right in pairwise(cell)
            if left.shares_line(right) and len(left.text) > 3
        )

    def _column(self, span: Span) -> int:
        return bisect_left(self.xs, (span.left + span.right) / 2) - 1

    def _part_columns(self, row: list[_RuledCell]) -> list[list[_RuledCell]]:
        """Part the headers that stand over their own columns with no border between them."""
        tops = [self._parted_from(area) for area in row]
        if not any(tops) or not _are_level(row):
            return [row]
        stacked = any(
            top is not None and min(span.y for span in area.spans) < top
            for area, top in zip(row, tops, strict=True)
        )
        upper: list[_RuledCell] = []
        lower = [] if stacked else upper
        for area, top in zip(row, tops, strict=True):
            if top is None:
                upper.append(_RuledCell(area.column, area.colspan, 1 + stacked, area.spans))
                continue
            if stacked:
                above = [span for span in area.spans if span.y < top]
                upper.append(_RuledCell(area.column, area.colspan, 1, above))
            for at in range(area.column, area.column + area.colspan):
                own = [span for span in area.spans if span.y >= top and self._column(span) == at]
                lower.append(_RuledCell(at, 1, 1, own))
        return [upper, lower] if stacked else [upper]

    def _parted_from(self, area: _RuledCell) -> float | None:
        """Return how far down the area's words begin to stand in separate columns, if they do."""
        if area.colspan == 1:
            return None
        tops = [
            left.y - left.size / 2
            for left, right in pairwise(area.spans)
            if left.shares_line(right)
            and left.right < self.xs[self._column(left) + 1] <= right.left + _TOUCH
        ]
        return min(tops, default=None)

    def _cells(self) -> tuple[dict[GridPosition, GridPosition], dict[GridPosition, GridPosition]]:
        """Return the cell that covers each slot, and how many rows and columns each cell spans."""
        floors = _borders(self.floors, self.ys, self.xs)
        walls = _borders(self.walls, self.xs, self.ys)
        owners: dict[GridPosition, GridPosition] = {}
        extents: dict[GridPosition, GridPosition] = {}
        for row in range(self.height):
            for column in range(self.width):
                if (row, column) in owners:
                    continue
                right, bottom = column + 1, row + 1
                while (
                    right < self.width and (right, row) not in walls and (row, right) not in owners
                ):
                    right += 1
                while bottom < self.height and not _has_floor(floors, bottom, column, right):
                    bottom += 1
                extents[row, column] = bottom - row, right - column
                for covered in range(row, bottom):
                    for at in range(column, right):
                        owners[covered, at] = row, column
        return owners, extents

    def _rows(self, cells: list[_RuledCell]) -> list[list[Cell]]:
        """Return one row, or several where no rule is drawn between them."""
        tops: list[float] = []
        if cells and len(cells[0].spans) > 1 and _are_level(cells):
            edges = [self.xs[area.column + area.colspan] - _PADDING for area in cells]
            tops = row_tops([area.spans for area in cells], edges)
        if len(tops) < 2:
            return [[self._cell(area, area.spans) for area in cells]]
        rows: list[list[Cell]] = [[] for _ in tops]
        for area in cells:
            shares: list[list[Span]] = [[] for _ in rows]
            for span in area.spans:
                shares[bisect_right(tops, span.y + span.size / 2, 1) - 1].append(span)
            for number, share in enumerate(shares):
                rows[number].append(self._cell(area, share))
        return rows

    def _cell(self, area: _RuledCell, spans: list[Span]) -> Cell:
        left = self.xs[area.column]
        right = self.xs[area.column + area.colspan]
        lines = cell_lines(spans, left, right - _PADDING) if spans else ()
        return Cell(lines, area.colspan, area.rowspan)


def _are_level(row: list[_RuledCell]) -> bool:
    return all(area.rowspan == 1 for area in row)
