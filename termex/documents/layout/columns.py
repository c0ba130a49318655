"""Find the columns of a table with no borders, and the headers that span several."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter

from termex.documents.blocks import Cell, RawTable
from termex.documents.layout.geometry import Patch, Placed, Stroke
from termex.documents.layout.paragraphs import cell_lines

_MAX_COLUMNS = 100
_left, _right = attrgetter("left"), attrgetter("right")

PatchRow = list[Patch]


@dataclass(slots=True)
class _AlignedColumn:
    left: float
    right: float
    rows: set[int]


def make_table(rows: list[PatchRow], level: list[Stroke]) -> Placed | None:
    """Return the rows as a table, if their columns are clear."""
    full_rows = sum(len(row) > 1 for row in rows)
    if full_rows < 2:
        return None
    columns = _columns(rows)
    shared = sum(len(column.rows) >= max(2, full_rows / 3) for column in columns)
    if shared < 2 or len(columns) > _MAX_COLUMNS:
        return None
    lefts, rights = [column.left for column in columns], [column.right for column in columns]
    reaches = [
        [[bisect_right(rights, patch.left), bisect_left(lefts, patch.right)] for patch in row]
        for row in rows
    ]
    straddling = sum(end - start > 1 for row in reaches for start, end in row)
    if straddling > 0.4 * sum(map(len, rows)):
        return None
    for row, reach in zip(rows[:-1], reaches, strict=False):
        if reach[0][0] == 0 and not all(patch.spans[0].bold for patch in row[1:]):
            break
        _widen_headers(row, reach, columns, level)
    # Labels that are set flush right start at different places, and are not indented.
    is_flush_right = all(abs(row[0].right - rights[0]) < 0.5 for row in rows)
    margin = None if is_flush_right else lefts[0]
    cells = [_cells(*pair, len(columns), margin) for pair in zip(rows, reaches, strict=True)]
    return Placed(RawTable(cells), rows[0][0].top, rows[-1][0].bottom)


def _columns(rows: list[PatchRow]) -> list[_AlignedColumn]:
    """Build columns from the fullest rows first, so that a wide header cannot fuse two."""
    columns: list[_AlignedColumn] = []
    for number in sorted(range(len(rows)), key=lambda number: (-len(rows[number]), -number)):
        row = rows[number]
        for patch in row:
            start = bisect_right(columns, patch.left, key=_right)
            end = bisect_left(columns, patch.right, start, key=_left)
            if start == end:
                columns.insert(start, _AlignedColumn(patch.left, patch.right, {number}))
            elif end - start == 1:
                column = columns[start]
                column.rows.add(number)
                if len(row) > 1:
                    column.left = min(column.left, patch.left)
                    column.right = max(column.right, patch.right)
    return _merge_strays(columns)


def _merge_strays(columns: list[_AlignedColumn]) -> list[_AlignedColumn]:
    """Join a centred header that misses its figures to the nearer column without one."""
    for index in reversed(range(len(columns))):
        stray = columns[index]
        hosts = [
            (max(host.left - stray.right, stray.left - host.right), at)
            for at, host in enumerate(columns[max(index - 1, 0) : index + 2], max(index - 1, 0))
            if max(stray.rows) < min(host.rows) and at > 0 and len(stray.rows) <= 2
        ]
        if hosts and index > 0:
            # If the header before this one misses its figures too, they are those on the left.
            is_shifted = index > 2 and columns[index - 2].rows <= stray.rows
            host = columns[(hosts[-1] if is_shifted else min(hosts))[1]]
            host.left, host.right = min(host.left, stray.left), max(host.right, stray.right)
            host.rows |= stray.rows
            del columns[index]
    return columns


def _widen_headers(
    row: PatchRow, reach: list[list[int]], columns: list[_AlignedColumn], level: list[Stroke]
) -> None:
    """Stretch each header over the columns that its rule covers, or that it is centred on."""
    for index, (patch, span) in enumerate(zip(row, reach, strict=True)):
        if span[0] == 0:
            continue
        first = max(reach[index - 1][1], 1) if index else 1
        last = reach[index + 1][0] if index + 1 < len(row) else len(columns)
        if rule := _own_rule(patch, row, level):
            middles = {at: (columns[at].left + columns[at].right) / 2 for at in range(first, last)}
            under = [at for at, middle in middles.items() if rule.start < middle < rule.end]
            if under:
                span[:] = under[0], under[-1] + 1
                continue
        middle = (patch.left + patch.right) / 2
        size = patch.spans[0].size
        misses = {
            (start, end): abs((columns[start].left + columns[end - 1].right) / 2 - middle)
            for start in range(first, span[0] + 1)
            for end in range(max(span[1], start + 1), last + 1)
        }
        most = min(1.5 * size, min(misses.values(), default=0) + size)
        if centred := [bounds for bounds, miss in misses.items() if miss < most]:
            span[:] = max(centred, key=lambda bounds: (bounds[1] - bounds[0], bounds))


def _own_rule(patch: Patch, row: PatchRow, level: list[Stroke]) -> Stroke | None:
    """Return the rule just below a header, if each header in the row has a rule of its own."""
    below = bisect_left(level, (patch.bottom,))
    own = None
    for rule in level[below : bisect_left(level, (patch.bottom + patch.spans[0].size,))]:
        over = [other for other in row if rule.start < other.right and other.left < rule.end]
        if not over or (over == [patch] and (own or patch.right > rule.end + 2)):
            return None  # These are the top borders of the next row's cells.
        if over == [patch]:
            own = rule
    return own


def _cells(row: PatchRow, reach: list[list[int]], width: int, margin: float | None) -> list[Cell]:
    cells: list[Cell] = []
    filled = 0
    for patch, (start, end) in zip(row, reach, strict=True):
        left = margin if start == 0 and margin is not None else patch.left
        lines = cell_lines(patch.spans, left, patch.right)
        if start < filled:
            cells[-1].lines = [*cells[-1].lines, *lines]
            continue
        cells += [Cell() for _ in range(filled, start)]
        # A long label that overhangs the next column is still the label alone.
        filled = start + 1 if start == 0 else max(end, start + 1)
        cells.append(Cell(lines, filled - start))
    return cells + [Cell() for _ in range(filled, width)]
