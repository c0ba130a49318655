"""Tell whether a table is the rest of one that the end of a page has cut."""

import re
from collections.abc import Sequence

from termex.documents.blocks import Line
from termex.documents.tables.grid import names_columns
from termex.documents.tables.table import Table

CONTINUED = re.compile(r"\b(?:continued|cont['’]?d|cont\.|concluded)\W*$", re.IGNORECASE)
_PAGE_MARK = re.compile(r"\W*(?:page |\w-)?\d{1,3}\W*|\W*continued (?:on|from) .{1,30}", re.I)


def continues(first: Table, between: Sequence[Line], rest: Table) -> bool:
    """Tell whether a table continues an earlier one.

    `between` holds the lines that part the two, apart from running headers and footers.
    """
    others = [line for line in between if not (line.linked or _PAGE_MARK.fullmatch(line.text))]
    if others and not any(CONTINUED.search(line.text) for line in between):
        return False
    if first.raw.width != rest.raw.width:
        return False
    # Statements that follow each other share their years too, but leave the labels' column unnamed.
    is_repeated = _headers(rest) == _headers(first) and rest.grid.rows[0][0].start == 0
    if is_repeated or not rest.header_count:
        return True
    # In a table of words, any first row passes for a header.
    return _has_marked_header(first) and not _has_marked_header(rest)


def _headers(table: Table) -> list[list[str]]:
    return [[entry.text for entry in row] for row in table.grid.rows[: table.header_count]]


def _has_marked_header(table: Table) -> bool:
    headers = table.grid.rows[: table.header_count]
    return any(row[-1].cell.header or names_columns(row, True) for row in headers)
