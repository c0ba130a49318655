# cython: boundscheck=False, wraparound=False, annotation_typing=True
"""Cut RTF into tokens. Most of a file is control words that do not bear on its text."""

from collections.abc import Iterable

import cython

from termex.documents import refusals

_SLOTS = cython.declare(cython.uint, 1 << 14)
_MOST_DIGITS = cython.declare(cython.int, 10)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_letter(character: cython.Py_UCS4) -> cython.bint:
    return "a" <= character <= "z" or "A" <= character <= "Z"


@cython.cfunc
def _slot(source: str, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> cython.uint:
    slot: cython.uint = 0
    place: cython.Py_ssize_t
    for place in range(start, stop):
        slot = slot * 131 + ord(source[place])
    return slot % _SLOTS


@cython.final
@cython.cclass
class Scanner:
    """Gives text, braces, control symbols and the wanted control words. A byte is a character.

    A group that opens with `\\*` is passed over whole, unless its word is among `optional`.
    Some unwanted words may come through too.
    """

    position = cython.declare(cython.Py_ssize_t, visibility="public")
    token = cython.declare(str, visibility="readonly")  # a word has no backslash; text is escaped
    number = cython.declare(object, visibility="readonly")  # a word's parameter, or None
    _source: str
    _bytes: bytes
    _data: cython.p_const_uchar
    _size: cython.Py_ssize_t
    _value: cython.longlong
    _has_value: cython.bint
    _optional: frozenset
    _is_wanted: bytearray  # by slot, so that an unwanted word never becomes a string

    def __init__(self, source: bytes, wanted: Iterable[str], optional: Iterable[str]) -> None:
        self._source, self._bytes = source.decode("latin-1"), source
        self._data, self._size = source, len(source)
        self._optional = frozenset(optional)
        self._is_wanted = bytearray(_SLOTS)
        for word in wanted:
            self._is_wanted[_slot(word, 0, len(word))] = 1

    def advance(self) -> str:
        """Move to the next token. Return "word", "text", "{", "}", "symbol", or "" at the end."""
        is_optional: cython.bint = False
        while self.position < len(self._source):
            start: cython.Py_ssize_t = self.position
            character: cython.Py_UCS4 = self._at(start)
            if character in "\r\n":
                self.position += 1
            elif character in "{}":
                self.position += 1
                return "{" if character == "{" else "}"
            elif character != "\\" or self._at(start + 1) == "'":
                self._read_text()
                return "text"
            elif _is_letter(self._at(start + 1)):
                if self._read_word(is_optional):
                    return "word"
                is_optional = False
            else:
                self.position += 2
                if self._at(start + 1) == "*":
                    is_optional = self._opens_group(start)
                else:
                    self.token = self._source[start : start + 2]
                    return "symbol"
        return ""

    def rest_of_group(self) -> str:
        """Move to the brace that closes the open group, and return what lies before it."""
        start: cython.Py_ssize_t = self.position
        self._skip_group()
        return self._source[start : self.position]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _at(self, place: cython.Py_ssize_t) -> cython.Py_UCS4:
        return self._data[place] if 0 <= place < self._size else 0

    @cython.cfunc
    def _opens_group(self, place: cython.Py_ssize_t) -> cython.bint:
        """In the middle of a group, `\\*` bears on the next word alone."""
        while self._at(place - 1) in " \r\n":
            place -= 1
        return self._at(place - 1) == "{"

    @cython.cfunc
    def _read_text(self) -> cython.void:
        stop: cython.Py_ssize_t = self.position
        while stop < self._size and self._at(stop) not in "{}":
            if self._at(stop) == "\\" and self._at(stop + 1) != "'":
                break
            stop += 1
        self.token = self._source[self.position : stop]
        self.position = stop

    @cython.cfunc
    def _read_word(self, is_optional: cython.bint) -> cython.bint:
        start: cython.Py_ssize_t = self.position + 1
        stop: cython.Py_ssize_t = self._pass_word()
        if is_optional and self._source[start:stop] not in self._optional:
            self._skip_group()
            return False
        if not self._is_wanted[_slot(self._source, start, stop)]:
            return False
        self.token = self._source[start:stop]
        self.number = self._value if self._has_value else None
        return True

    @cython.cfunc
    def _pass_word(self) -> cython.Py_ssize_t:
        """Move past a control word, its number and its binary data. Return where its name ends."""
        start: cython.Py_ssize_t = self.position + 1
        stop: cython.Py_ssize_t = start
        while _is_letter(self._at(stop)):
            stop += 1
        is_negative: cython.bint = self._at(stop) == "-" and "0" <= self._at(stop + 1) <= "9"
        first: cython.Py_ssize_t = stop + is_negative
        place: cython.Py_ssize_t = first
        value: cython.longlong = 0
        while "0" <= self._at(place) <= "9" and place - first < _MOST_DIGITS:
            value = 10 * value + ord(self._at(place)) - ord("0")
            place += 1
        self._has_value, self._value = place > first, -value if is_negative else value
        self.position = place + (self._at(place) == " ")
        if (
            stop - start == 3
            and self._at(start) == "b"
            and not is_negative
            and self._source.startswith("bin", start)
        ):
            self.position += min(value, len(self._source))
        return stop

    @cython.cfunc
    def _skip_group(self) -> cython.void:
        depth: cython.Py_ssize_t = 1
        while self.position < len(self._source):
            character: cython.Py_UCS4 = self._at(self.position)
            if character == "\\" and self._at(self.position + 1) == "b":
                self._pass_word()  # Binary data may hold braces.
                continue
            depth += (character == "{") - (character == "}")
            if not depth:
                return
            self.position += 2 if character == "\\" else 1
        raise refusals.truncated()
