"""The streams of a Word 97-2003 file, its text, and where its formatting lies, by [MS-DOC].

Text is addressed by character position. Formatting is addressed by byte offset, and the piece
table leads from one to the other.
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

from termex.documents import refusals
from termex.documents.readers.compound_file import CompoundFile, integer, unpacked

_PAGE = 512
_NARROW = 0x40000000
_USES_SECOND_TABLE = 0x0200
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# A piece may carry one change of formatting in short form, which numbers it differently.
_SHORT_CHANGES = {
    0x05: 0x2461,
    0x18: 0x2416,
    0x19: 0x2417,
    0x41: 0x0800,
    0x55: 0x0835,
    0x56: 0x0836,
    0x5B: 0x083B,
    0x5C: 0x083C,
    0x5E: 0x2A3E,
    0x78: 0x2640,
}


class Structure(IntEnum):
    """A structure's place in the header's list of offsets and sizes."""

    STYLES = 1
    FOOTNOTE_REFERENCES = 2
    FOOTNOTES = 3
    COMMENT_REFERENCES = 4
    COMMENTS = 5
    HEADERS = 11
    CHARACTER_PAGES = 12
    PARAGRAPH_PAGES = 13
    FONTS = 15
    PIECES = 33
    SHAPE_ANCHORS = 40
    ENDNOTE_REFERENCES = 46
    ENDNOTES = 47
    DRAWINGS = 50
    TEXT_BOXES = 56
    LIST_DEFINITIONS = 73
    LISTS = 74


class Stories(NamedTuple):
    """The positions that each kind of text takes up."""

    body: range
    footnotes: range
    headers: range
    macros: range
    comments: range
    endnotes: range
    text_boxes: range
    header_text_boxes: range

    @classmethod
    def at(cls, header: bytes, offset: int) -> "Stories":
        edges = accumulate(unpacked("<8I", header, offset), initial=0)
        return cls(*starmap(range, pairwise(edges)))


class DocPiece(NamedTuple):
    start: int
    stop: int
    offset: int
    width: int  # bytes a character
    changes: bytes


def positions(structure: bytes, entry_size: int) -> tuple[tuple[int, ...], list[bytes]]:
    """Split a list of positions that is followed by an entry for each gap between them."""
    if len(structure) < 4:
        return (), []
    count = (len(structure) - 4) // (4 + entry_size)
    first = 4 * (count + 1)
    entries = [
        structure[first + i * entry_size : first + (i + 1) * entry_size] for i in range(count)
    ]
    return struct.unpack_from(f"<{count + 1}I", structure), entries


def pieces(structure: bytes) -> Iterator[DocPiece]:
    long_changes = []
    start = 0
    while integer(structure, start, 1) == 1:
        size = integer(structure, start + 1, 2)
        long_changes.append(structure[start + 3 : start + 3 + size])
        start += 3 + size
    edges, entries = positions(structure[start + 5 :][: integer(structure, start + 1)], 8)
    for first, stop, entry in zip(edges, edges[1:], entries, strict=False):
        offset, change = struct.unpack_from("<IH", entry, 2)
        if change & 1:
            changes = b"".join(long_changes[change >> 1 :][:1])
        else:
            code = _SHORT_CHANGES.get(change >> 1 & 0x7F)
            changes = struct.pack("<HB", code, change >> 8) if code else b""
        if offset & _NARROW:
            yield DocPiece(first, stop, (offset ^ _NARROW) // 2, 1, changes)
        else:
            yield DocPiece(first, stop, offset, 2, changes)


class WordFile:
    """The streams of a binary Word file.

    `text` has one character for each position, so a surrogate pair is two.
    """

    def __init__(self, file: CompoundFile, main: bytes) -> None:
        self._main = main
        self._table = file.read("1table" if integer(main, 10, 2) & _USES_SECOND_TABLE else "0table")
        if not (table := self.structure(Structure.PIECES)):
            raise refusals.corrupt("its table of text is missing")
        self._file = file
        self.stories = Stories.at(main, 0x4C)
        self._pieces = [piece for piece in pieces(table) if piece.start < piece.stop]
        if not self._pieces:
            raise refusals.corrupt("its table of text is empty")
        self._piece_starts = [piece.start for piece in self._pieces]
        if sum(piece.stop - piece.start for piece in self._pieces) > 4 * len(main):
            raise refusals.corrupt("it claims more text than it holds")
        self.text = "".join([self._piece_text(piece) for piece in self._pieces])
        self._paragraph_starts, self._paragraph_changes = self._formats(Structure.PARAGRAPH_PAGES)

    @cached_property
    def data(self) -> bytes:
        """The stream of pictures and form fields, which few documents need."""
        return self._file.read("data")

    def structure(self, which: Structure, *, to_end: bool = False) -> bytes:
        offset, size = unpacked("<II", self._main, 0x9A + 8 * which)
        return self._table[offset : None if size and to_end else offset + size]

    def paragraph_changes(self, mark: int) -> bytes:
        """Return the style's number and the formatting of the paragraph that ends here."""
        piece = self._pieces[bisect_right(self._piece_starts, mark) - 1]
        offset = piece.offset + (mark - piece.start) * piece.width
        changes = self._paragraph_changes[bisect_right(self._paragraph_starts, offset) - 1]
        return changes.ljust(2, b"\0") + piece.changes

    def runs(self) -> tuple[list[int], list[bytes]]:
        """Return where each run starts, then where the text ends; and each run's formatting."""
        offsets, formats = self._formats(Structure.CHARACTER_PAGES)
        starts, changes = [], []
        for piece in self._pieces:
            index = bisect_right(offsets, piece.offset) - 1
            position = piece.start
            while position < piece.stop:
                starts.append(position)
                changes.append(formats[index] + piece.changes)
                index += 1
                if index == len(offsets):
                    break
                position = piece.start + (offsets[index] - piece.offset) // piece.width
        return [*starts, len(self.text)], changes

    def _piece_text(self, piece: DocPiece) -> str:
        size = (piece.stop - piece.start) * piece.width
        content = self._main[piece.offset : piece.offset + size]
        if len(content) < size:
            raise refusals.truncated()
        if piece.width == 1:
            return content.decode("cp1252", "replace")
        return _ASTRAL.sub(_as_surrogates, content.decode("utf-16-le", "surrogatepass"))

    def _formats(self, which: Structure) -> tuple[list[int], list[bytes]]:
        """Return the byte offsets at which formatting changes, and the formatting from each."""
        is_paragraph = which is Structure.PARAGRAPH_PAGES
        found = {0: b""}
        for number in dict.fromkeys(positions(self.structure(which), 4)[1]):
            start = (integer(number, 0) & 0x3FFFFF) * _PAGE
            page = self._main[start : start + _PAGE]
            if len(page) < _PAGE:
                raise refusals.truncated()
            offsets = unpacked(f"<{page[-1] + 1}I", page)
            places = page[4 * len(offsets) :: 13 if is_paragraph else 1]
            for offset, place in zip(offsets[:-1], places, strict=False):
                found[offset] = _formatting(page, 2 * place, is_paragraph) if place else b""
            found.setdefault(offsets[-1], b"")
        starts = sorted(found)
        return starts, [found[start] for start in starts]


def _formatting(page: bytes, start: int, is_paragraph: bool) -> bytes:
    size = page[start]
    if not is_paragraph:
        return page[start + 1 : start + 1 + size]
    if size:
        return page[start + 1 : start + 2 * size]
    return page[start + 2 : start + 2 + 2 * integer(page, start + 1, 1)]


def _as_surrogates(match: re.Match[str]) -> str:
    return "".join(map(chr, struct.unpack("<2H", match[0].encode("utf-16-le"))))
