"""Find a table's real columns, its header rows and the parents of its rows."""

import re
from bisect import bisect_left

from termex.documents.tables.entries import MAX_CELLS, PERIOD, VALUE, WORDS, TableEntry, place
from termex.documents.tables.totals import adds_up, is_own_total, sums_more
from termex.errors import DocumentError

MAX_HEADER_ROWS = 8
MAX_PARENTS = 12
_LEAST_INDENT = 2.0  # points
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_TOTAL = re.compile(r"(?:sub-?)?total\b", re.IGNORECASE)
# These sum the rows above too, if they are set in from them.
_RESULT = re.compile(r"net (?!of)|consolidated$|ending |\w+ (?:at|as of),? end ", re.IGNORECASE)


class TableGrid:
    """Rows of entries whose `start` and `end` count only the columns that hold something."""

    def __init__(self, raw_rows: list) -> None:
        self.rows = place(raw_rows)
        self.width = narrow(self.rows)
        if self.width * len(self.rows) > MAX_CELLS:
            raise DocumentError(
                f"A table has more than {MAX_CELLS:,} cells once laid out. Split it."
            )
        self.header_count = count_headers(self.rows, self.width)
        self.width = merge_columns(self.rows, self.width, self.header_count)
        for number in range(1, self.header_count):
            spread_headers(self.rows[number - 1], self.rows[number])


def parents_of(rows: list, header_count: int) -> list:
    """Return for each row the number of the row that it stands under, or None."""
    parents: list = [None] * len(rows)
    above: list[int] = []  # the rows that the next may stand under, the outermost first
    for number, row in enumerate(rows[header_count:], header_count):
        label = row[0]
        if label.start or label.kind == VALUE:
            continue
        total = says_total(label.text) or (
            is_set_in(rows, number)
            and bool(_RESULT.match(label.text) or adds_up(rows, number, header_count))
        )
        while above and not holds(rows[above[-1]], row, total):
            above.pop()
        while total and above and outgrows(rows, number, above[-1], parents):
            above.pop()
        parents[number] = above[-1] if above else None
        if total and above and len(group := rows[above[-1]]) == 1:
            is_level = indent_of(label) < indent_of(group[0]) + _LEAST_INDENT
            if is_level or is_own_total(label.text, group[0].text):
                above.pop()
        elif not total and len(above) < MAX_PARENTS:
            above.append(number)
    return parents


def outgrows(rows: list, number: int, parent: int, parents: list) -> bool:
    """Tell whether a total sums more than the group above it, by its label."""
    label = rows[number][0].text
    if not says_total(label):
        return False
    for earlier in range(number - 1, max(parent, number - 3), -1):
        if parents[earlier] == parent and is_own_total(rows[earlier][0].text, rows[parent][0].text):
            return True
    return sums_more(label, rows[parent][0].text)


def indent_of(label: TableEntry) -> float:
    style = label.cell.lines[0].style
    return 0.0 if style.centered else style.indent


def says_total(label: str) -> bool:
    return label.endswith(" total") or (label[0] in "TtSs" and _TOTAL.match(label) is not None)


def is_set_in(rows: list, number: int) -> bool:
    """Tell whether a row is indented further than the figures above it and than the next row."""
    if not number or len(rows[number - 1]) == 1:
        return False
    label = rows[number][0]
    for row in rows[number - 1 : number + 2 : 2]:
        other = row[0]
        if (other.origin, indent_of(other) + _LEAST_INDENT) > (label.origin, indent_of(label)):
            return False
    return True


def holds(parent: list[TableEntry], row: list[TableEntry], total: bool) -> bool:
    """Tell whether a row stands under an earlier one."""
    if total and len(parent) > 1:
        return False  # A total is often set in from the last row that it sums.
    if row[0].origin != parent[0].origin:
        return row[0].origin > parent[0].origin
    inset = indent_of(row[0]) - indent_of(parent[0])
    return inset > 0 if abs(inset) >= _LEAST_INDENT else len(parent) == 1 < len(row)


def narrow(rows: list) -> int:
    """Keep the fewest columns that leave every entry one, and return how many they are."""
    latest_start: dict = {}
    for row in rows:
        for entry in row:
            if latest_start.get(entry.end, -1) < entry.start:
                latest_start[entry.end] = entry.start
    kept: list = []
    for end in sorted(latest_start):
        if not kept or kept[-1] < latest_start[end]:
            kept.append(end - 1)
    for row in rows:
        for entry in row:
            entry.start = bisect_left(kept, entry.start)
            entry.end = bisect_left(kept, entry.end, entry.start)
    return len(kept)


def merge_columns(rows: list, width: int, header_count: int) -> int:
    """Make one column of neighbours that hold the same things a little out of line."""
    # Bit n of a column's number stands for row n.
    starts = [0] * width
    ends = [0] * width
    worded = [True] * width
    if len(rows) > 2000:  # Tables this long are written by programs, and are in line.
        return width
    for number, row in enumerate(rows):
        bit = 1 << number
        for entry in row:
            starts[entry.start] |= bit
            ends[entry.end - 1] |= bit
            if entry.kind != WORDS:
                worded[entry.start] = False
    headers = (1 << header_count) - 1
    merged = [0] * width
    count = 0
    crossing = ended = 0  # rows with an entry that runs on into this column, or that has ended
    for column in range(width):
        fresh = starts[column]
        clashes = ended & fresh or (ended & headers and fresh & headers)
        labels = count == 1 and worded[0] and worded[column]
        astray = header_count > 0 and not (ended & ~headers and fresh & ~headers)
        if not column or clashes or not (crossing or labels or astray):
            count += 1
            ended = 0
        merged[column] = count - 1
        ended |= ends[column]
        crossing = (crossing | fresh) & ~ends[column]
    if count < width:
        for row in rows:
            for entry in row:
                entry.start, entry.end = merged[entry.start], merged[entry.end - 1] + 1
    return count


def spread_headers(upper: list[TableEntry], lower: list) -> None:
    """Widen headers that were typed over one column of a group, as "Year ended" over its years."""
    names = [entry for entry in upper if entry.start]
    columns = [entry for entry in lower if entry.start]
    if not names or len(columns) <= len(names) or len(columns) % len(names):
        return
    size = len(columns) // len(names)
    texts = [entry.text for entry in columns]
    repeated = len(names) > 1 and texts[:size] * len(names) == texts
    if not (repeated or all(map(YEAR.search, texts))):
        return
    bounds = [(columns[n].start, columns[n + size - 1].end) for n in range(0, len(columns), size)]
    for entry, (start, end) in zip(names, bounds, strict=True):
        if entry.end - entry.start > 1 or not start <= entry.start < end:
            return
    for entry, (start, end) in zip(names, bounds, strict=True):
        entry.start, entry.end = start, end


def count_headers(rows: list, width: int) -> int:
    count = 0
    figures = any(has_value(row) for row in rows[: MAX_HEADER_ROWS + 4])
    for number in range(min(len(rows) - 1, MAX_HEADER_ROWS)):
        row = rows[number]
        first = row[0]
        if all(entry.cell.header for entry in row) and (len(row) > 1 or not count):
            is_header = True
        elif len(row) == 1 and first.start == 0:
            continue  # A title or the first parent row: what follows tells which.
        elif has_value(row):
            is_header = not count and first.start > 0 and rows[number + 1][0].start == 0
        elif count == 0:
            is_header = width > 2 or names_columns(row, figures) or tops_figures(rows, number)
        else:
            is_header = (figures and names_columns(row, figures)) or divides(rows[number - 1], row)
        if not is_header:
            break
        count = number + 1
    return count


def has_value(row: list[TableEntry]) -> bool:
    return any(entry.kind == VALUE and entry.start for entry in row)


def names_columns(row: list[TableEntry], figures: bool) -> bool:
    """Tell whether a row looks like a header: it has no label, or only years, or stands out."""
    periods = len(row) > 2 and figures and all(entry.kind == PERIOD for entry in row[1:])
    styles = (entry.cell.lines[0].style for entry in row[1:])
    marks = (style.bold or style.underline or (figures and style.centered) for style in styles)
    return row[0].start > 0 or periods or (len(row) > 1 and all(marks))


def tops_figures(rows: list, number: int) -> bool:
    below = rows[number + 1 : number + 6]
    last = rows[number][-1]
    named = last.kind == WORDS or (last.kind == PERIOD and len(last.text) == 4)
    return named and len(below) > 1 and all(has_value(row) for row in below)


def divides(upper: list[TableEntry], lower: list) -> bool:
    """Tell whether the lower row names the parts of a cell that spans columns in the upper."""
    starts = {entry.start for entry in lower}
    for entry in upper:
        if entry.end - entry.start > 1 and entry.start in starts and entry.end - 1 in starts:
            return entry.start > 0 or len(upper) > 1
    return False
