"""Tell whether a table is the rest of one that the end of a page has cut."""

import re
from collections.abc import Sequence

from termex.documents.blocks import Line, RawTable
from termex.documents.tables.grid import names_columns
from termex.documents.tables.table import Table

CONTINUED = re.compile(r"\b(?:continued|cont['’]?d|cont\.|concluded)\W*$", re.IGNORECASE)
_PAGE_MARK = re.compile(r"\W*(?:page |\w-)?\d{1,3}\W*|\W*continued (?:on|from) .{1,30}", re.I)


def continues(first: Table, between: Sequence[Line], rest: Table) -> bool:
    """`between` holds the lines that part the two, apart from running headers and footers."""
    others = [line for line in between if not (line.linked or _PAGE_MARK.fullmatch(line.text))]
    if others and not any(CONTINUED.search(line.text) for line in between):
        return False
    if _width(first.raw) != _width(rest.raw) or not first.header_count:
        return False
    # In a table of words, any first row passes for a header.
    return not rest.header_count or (_has_marked_header(first) and not _has_marked_header(rest))


def _width(table: RawTable) -> int:
    return max(sum(cell.colspan for cell in row) for row in table.rows)


def _has_marked_header(table: Table) -> bool:
    headers = table.grid.rows[: table.header_count]
    return any(row[-1].cell.header or names_columns(row, True) for row in headers)
