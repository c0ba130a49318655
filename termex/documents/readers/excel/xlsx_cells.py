# cython: boundscheck=False, wraparound=False, cdivision=True
"""Scan the rows of a sheet, and the strings that sheets share, straight from their UTF-8.

A sheet has a few kinds of tag and millions of each, and lxml takes five times as long over them.
"""

import re
from typing import NamedTuple

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.libc.stdlib import strtoll
from cython.cimports.libc.string import memchr, memcmp, strlen

from termex.documents import limits, refusals
from termex.documents.raised import with_marks

RECALCULATE = "Open the workbook in Excel and save it."

_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ENTITY = re.compile(r"&(?:#x([0-9A-Fa-f]{1,6})|#([0-9]{1,7})|(amp|lt|gt|quot|apos));")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LAST_COLUMN = cython.declare(cython.int, 16384)
_EXACT_INTEGERS = cython.declare(cython.double, 2.0**53)


class Unsaved(NamedTuple):
    """A formula whose result the file does not hold."""

    cell: str
    formula: str

    @property
    def fault(self) -> str:
        return f"The formula in {self.cell} has no saved result."


@cython.final
@cython.cclass
class SheetScanner:
    """Fills `strings` from a part of shared strings, or `rows` and `hidden` from a sheet's rows.

    `rows` has the filled cells by row and column from 1. `formats` has for each style None, or the
    function that turns a stored number into its value. `characters` adds up the cells' text.
    With `is_stale`, the workbook was never calculated, and 0 stands in for a formula's result.
    """

    strings = cython.declare(list, visibility="readonly")
    rows = cython.declare(dict, visibility="readonly")
    hidden = cython.declare(list, visibility="readonly")
    characters = cython.declare(cython.longlong, visibility="readonly")
    formats: list
    is_stale: cython.bint

    # The tag that was last found: where its name starts and ends, and where it ends itself.
    data: cython.p_const_char
    size: cython.Py_ssize_t
    name: cython.Py_ssize_t
    name_end: cython.Py_ssize_t
    end: cython.Py_ssize_t
    is_closing: cython.bint

    def __init__(self, strings: list, formats: list, is_stale: bool = False) -> None:
        self.strings, self.formats, self.is_stale = strings, formats, is_stale
        self.rows, self.hidden = {}, []

    def scan(self, xml: bytes, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> None:
        """Read a stretch of XML that has no comments or CDATA."""
        self.data, self.size, self.end = xml, stop, start
        cells: dict = {}
        row: cython.longlong = 0
        column: cython.int = 0
        while self.next_tag():
            if self.is_closing:
                continue
            if self.is_named(b"c"):
                column = self.column(column + 1)
                value = None if self.is_empty() else self.cell()
                if value is not None:
                    if not cells:
                        self.rows[row] = cells
                    cells[column] = value
            elif self.is_named(b"row"):
                row, column, cells = self.number(b"r", row + 1), 0, {}
                if self.attribute(b"hidden")[0] in b"1to":
                    self.hidden.append(row)
                if not row & 1023:
                    limits.check()
            elif self.is_named(b"si"):
                self.strings.append(self.string(b"si"))

    @cython.cfunc
    def cell(self) -> object:
        kind: cython.p_const_char = self.attribute(b"t")
        style: cython.longlong = self.number(b"s", 0)
        reference: cython.p_const_char = self.attribute(b"r")
        stored = formula = None
        while self.next_tag() and not (self.is_closing and self.is_named(b"c")):
            if self.is_closing:
                continue
            if self.is_named(b"v"):
                if kind[0] == b"s" and kind[1] != b"t" and b"0" <= self.data[self.end] <= b"9":
                    index: cython.longlong = strtoll(self.data + self.end, cython.NULL, 10)
                    if index >= len(self.strings):
                        raise refusals.corrupt("a cell's text is missing")
                    stored = self.strings[index]
                else:
                    stored = self.text()
            elif self.is_named(b"is"):
                stored = self.string(b"is")
            elif self.is_named(b"f"):
                formula = self.text()
        is_text: cython.bint = kind[0] == b"s" or kind[0] == b"i"
        if formula is not None and (
            stored is None or (not is_text and (not stored or (self.is_stale and stored == "0")))
        ):
            return Unsaved(_word_at(reference), formula)
        if not stored or kind[0] == b"e":
            return None
        if is_text:
            self.characters += len(stored)
            return stored
        if kind[0] == b"b":
            return stored in ("1", "true")
        try:
            number: cython.double = float(stored)
        except ValueError:
            return stored  # such as a date that is spelled out
        if 0 <= style < len(self.formats) and (convert := self.formats[style]) is not None:
            return convert(number)
        if -_EXACT_INTEGERS < number < _EXACT_INTEGERS:
            whole: cython.longlong = cython.cast(cython.longlong, number)
            if whole == number:
                return whole
        return int(stored) if len(stored) < 40 and stored.isdecimal() else number

    @cython.cfunc
    def string(self, holder: cython.p_const_char) -> str:
        """Return the text of a string's runs, without its guide to pronunciation."""
        if self.is_empty():
            return ""
        pieces: list = []
        raised: list = []
        is_raised: cython.bint = False
        is_guide: cython.bint = False
        while self.next_tag() and not (self.is_closing and self.is_named(holder)):
            if self.is_named(b"t"):
                if not (self.is_closing or is_guide):
                    pieces.append(self.text())
                    raised.append(is_raised)
            elif self.is_named(b"r"):
                is_raised = False
            elif self.is_named(b"vertAlign") and not self.is_closing:
                is_raised = _word_at(self.attribute(b"val")) == "superscript"
            elif self.is_named(b"rPh"):
                is_guide = not (self.is_closing or self.is_empty())
        return "".join(with_marks(pieces, raised) if True in raised else pieces)

    @cython.cfunc
    def text(self) -> str:
        """Return what lies between the last tag and the next."""
        if self.is_empty():
            return ""
        size: cython.Py_ssize_t = self.find(self.end, b"<") - self.end
        start: cython.p_const_char = self.data + self.end
        text: str = PyUnicode_DecodeUTF8(start, size, "replace")
        if memchr(start, b"\r", size):
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if memchr(start, b"&", size):
            text = _ENTITY.sub(_character, text)
        return unescaped(text) if memchr(start, b"_", size) else text

    @cython.cfunc
    def next_tag(self) -> cython.bint:
        at: cython.Py_ssize_t = self.find(self.end, b"<") + 1
        if at >= self.size:
            return False
        self.is_closing = self.data[at] == b"/"
        self.name = at = at + self.is_closing
        while at < self.size and self.data[at] > b" " and self.data[at] not in b"/>":
            at += 1
            if self.data[at - 1] == b":":
                self.name = at
        self.name_end = at
        self.end = min(self.find(at, b">") + 1, self.size)
        return True

    @cython.cfunc
    def find(self, at: cython.Py_ssize_t, mark: cython.char) -> cython.Py_ssize_t:
        found = cython.cast(cython.p_const_char, memchr(self.data + at, mark, self.size - at))
        return found - self.data if found else self.size

    @cython.cfunc
    def is_named(self, name: cython.p_const_char) -> cython.bint:
        size: cython.Py_ssize_t = strlen(name)
        return self.name_end - self.name == size and not memcmp(self.data + self.name, name, size)

    @cython.cfunc
    def is_empty(self) -> cython.bint:
        return self.data[self.end - 2] == b"/"

    @cython.cfunc
    def attribute(self, name: cython.p_const_char) -> cython.p_const_char:
        """Return where the value starts, or an empty string."""
        size: cython.Py_ssize_t = strlen(name)
        at: cython.Py_ssize_t
        for at in range(self.name_end + 1, self.end - size - 2):
            if self.data[at] != name[0] or self.data[at - 1] > b" ":
                continue
            after: cython.Py_ssize_t = at + size
            if self.data[after] in b"= " and not memcmp(self.data + at, name, size):
                while after < self.end - 1 and self.data[after] not in b"\"'":
                    after += 1
                return self.data + after + 1
        return b""

    @cython.cfunc
    def number(self, name: cython.p_const_char, default: cython.longlong) -> cython.longlong:
        value: cython.p_const_char = self.attribute(name)
        if not b"0" <= value[0] <= b"9":
            return default
        return min(strtoll(value, cython.NULL, 10), 1 << 40)

    @cython.cfunc
    def column(self, default: cython.int) -> cython.int:
        letter: cython.p_const_char = self.attribute(b"r")
        number: cython.int = 0
        while b"a" <= letter[0] | 0x20 <= b"z" and number <= _LAST_COLUMN:
            number = 26 * number + (letter[0] & 0x1F)
            letter += 1
        return min(number if number else default, _LAST_COLUMN)


@cython.cfunc
def _word_at(value: cython.p_const_char) -> str:
    size: cython.Py_ssize_t = 0
    while b"0" <= value[size] <= b"9" or b"a" <= value[size] | 0x20 <= b"z":
        size += 1
    return PyUnicode_DecodeUTF8(value, size, "replace")


def _character(entity: re.Match) -> str:
    if entity[3]:
        return _ENTITIES[entity[3]]
    return chr(min(int(entity[1], 16) if entity[1] else int(entity[2]), 0x10FFFF))


def unescaped(text: str) -> str:
    """Read `_x000D_`, Excel's spelling of a character that XML cannot hold."""
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
