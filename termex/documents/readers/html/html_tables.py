"""Gather the rows of an HTML table, and take apart a table that only lays out others."""

import re
from functools import lru_cache

from termex.documents.blocks import Block, Cell, Line, RawTable, lines_of

# The HTML standard's own limits.
MAX_COLSPAN = 1000
MAX_ROWSPAN = 65534
_NUMBER = re.compile(r"\s*\+?(\d{1,12})")


@lru_cache
def span(value: str, limit: int, zero: int) -> int:
    """Read a colspan or rowspan as a browser does. `zero` is what 0 stands for."""
    match = _NUMBER.match(value)
    return min(int(match[1]) or zero, limit) if match else 1


def unnest(rows: list[list[Cell]]) -> list[Block]:
    """Return the blocks of a table whose cells hold tables or page breaks as well as lines.

    A row that holds a real table gives way to its contents. Any other stays a row.
    """
    blocks: list[Block] = []
    kept: list[list[Cell]] = []
    for row in rows:
        contents: list[Block] = [block for cell in row for block in cell.lines]
        alone = sum(bool(cell.lines) for cell in row) == 1
        if any(_stands_apart(block, alone) for block in contents):
            blocks += [RawTable(kept), *contents] if kept else contents
            kept = []
        else:
            for cell in row:
                cell.lines = cell.lines and list(lines_of(cell.lines))
            kept.append(row)
    return [*blocks, RawTable(kept)] if kept else blocks


def _stands_apart(block: Block, alone: bool) -> bool:
    if alone or not isinstance(block, RawTable):
        return alone and not isinstance(block, Line)
    return sum(sum(bool(cell.lines) for cell in row) > 1 for row in block.rows) > 1
