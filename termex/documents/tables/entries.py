# cython: language_level=3
"""Place a table's cells by their spans, and join the pieces of split numbers.

Only cells with text become entries, and each keeps the columns that it covers as two numbers, so
a wide span costs no more than a narrow one.
"""

import re

import cython

from termex.documents.raised import MARKS, RAISED
from termex.errors import DocumentError

MAX_CELLS = 20_000_000

WORDS, VALUE, PERIOD, OPENER, CLOSER = range(5)

_PERIOD = re.compile(
    r"(?:(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?|\d\d?([/.-])\d\d?\1\d{2,4}|\d{4}-\d\d-\d\d"
    r"|[1-4][QH] ?['’]?(?:20)?\d\d)(?: ?\(\d\)| \d|\*| ?" + MARKS.pattern + ")*+"
)
_OPENERS = frozenset(("$", "€", "£", "¥", "US$", "C$", "A$", "R$", "(", "$(", "($", "$ (", "-$"))
_CLOSERS = frozenset((")", "%", ")%", "%)", ") %", "% )"))
_NOT_A_NUMBER = frozenset(("n/a", "na", "nm", "n/m", "n.m.", "nil"))
_NOTED_CLOSER = re.compile(r"(\) ?%?|%\)?) ?((?:\(\w\w?\),? ?)+|\*+|\d|" + MARKS.pattern + ")")


@cython.auto_pickle(True)
@cython.cclass
class TableEntry:
    """A cell's text, and the columns from `start` up to `end` that it covers."""

    text = cython.declare(str, visibility="public")
    cell = cython.declare(object, visibility="readonly")
    start = cython.declare(cython.int, visibility="public")
    end = cython.declare(cython.int, visibility="public")
    origin = cython.declare(cython.int, visibility="readonly")  # its column in the file
    kind = cython.declare(cython.int, visibility="readonly")

    def __init__(self, text: str, cell: object, start: cython.int, end: cython.int) -> None:
        self.text = text
        self.cell = cell
        self.start = self.origin = start
        self.end = end
        self.kind = kind_of(text)


@cython.cfunc
def kind_of(text: str) -> cython.int:
    digits: cython.int = 0
    letters: cython.int = 0
    dashes: cython.int = 0
    grouped: cython.bint = False
    if len(text) <= 4:
        if text in _OPENERS:
            return OPENER
        if text in _CLOSERS:
            return CLOSER
        if text.lower() in _NOT_A_NUMBER:
            return VALUE
    for character in text:
        if character > "\xb1" and character in RAISED:
            continue
        if character.isdigit():
            digits += 1
        elif character.isalpha():
            letters += 1
            if not digits or letters > (7 if text[0] in "$€£¥" else 1):  # $5 million, 2.5x
                return WORDS
        elif character in "-–—−":
            dashes += 1
        elif character in ",$%":
            grouped = True
    if digits >= 3 and len(text) > 3 and not grouped and _PERIOD.fullmatch(text):
        return PERIOD
    return VALUE if digits or dashes or (text[0] in RAISED and not letters) else WORDS


def place(rows: list) -> list:
    """Return the entries of each row that has text. One that spans rows is in each of them."""
    placed: list = []
    hanging: list = []  # (start, end, last row, text, cell) of cells that reach down, by start
    work: cython.Py_ssize_t = 0
    number: cython.int
    for number in range(len(rows)):
        entries: list = []
        reaching: list = []
        column: cython.int = 0
        passed: cython.Py_ssize_t = 0
        fresh: cython.bint = False
        for cell in rows[number]:
            while passed < len(hanging) and hanging[passed][0] <= column:
                column = carry(hanging[passed], column, number, entries, reaching)
                passed += 1
            end: cython.int = column + cython.cast(cython.int, cell.colspan)
            lines = cell.lines
            text: str = ""
            if lines:
                text = lines[0].text if len(lines) == 1 else cell.text
                entries.append(TableEntry(text, cell, column, end))
                fresh = True
            depth: cython.int = cell.rowspan
            if depth > 1:
                reaching.append((column, end, number + depth - 1, text, cell))
            column = end
        for span in hanging[passed:]:
            column = carry(span, column, number, entries, reaching)
        hanging = reaching
        work += len(hanging)
        if work > MAX_CELLS // 20:
            raise DocumentError("A table's cells span over a million rows in all. Split it.")
        if fresh:
            placed.append(join_pieces(entries))
    return placed


@cython.cfunc
def carry(
    span: tuple, column: cython.int, number: cython.int, entries: list, reaching: list
) -> cython.int:
    """Repeat a cell from a row above, and return the next free column."""
    start, end, last, text, cell = span
    if last > number:
        reaching.append(span)
    if text and end > column:
        entries.append(TableEntry(text, cell, max(start, column), end))
    return max(end, column)


@cython.cfunc
def join_pieces(entries: list) -> list:
    """Join `$` to the number after it, and `)` or `%` to the number before it."""
    joined: list = []
    entry: TableEntry
    last: TableEntry = None  # type: ignore[assignment]
    for entry in entries:
        if last is None:
            pass
        elif last.kind == OPENER and (entry.kind == OPENER or starts_number(entry, joined)):
            if last.text != entry.text:
                last.text += entry.text
                last.end = entry.end
                last.kind = OPENER if entry.kind == OPENER else VALUE
                continue
        elif entry.kind == CLOSER and takes_closer(last, entry.text):
            last.text += entry.text
            last.kind = VALUE
            continue
        elif entry.text[0] in ")%":
            noted = _NOTED_CLOSER.fullmatch(entry.text)
            if noted and takes_closer(last, noted[1]):
                last.text += noted[1]
                entry.text = noted[2]
        joined.append(entry)
        last = entry
    return joined


@cython.cfunc
def starts_number(entry: TableEntry, before: list) -> cython.bint:
    if entry.kind == PERIOD:  # In a header, "$" names a column and the year names the next.
        return len(before) < 2 or cython.cast(TableEntry, before[-2]).kind != PERIOD
    return entry.kind == VALUE or entry.text[0].isdigit()


@cython.cfunc
def takes_closer(last: TableEntry, closer: str) -> cython.bint:
    if ")" in closer:
        return last.text.count("(") > last.text.count(")")
    return last.kind == VALUE and not last.text.endswith("%")
