"""Resolve the formatting of a .doc paragraph or run from its style and its own changes."""

import struct
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from termex.documents.readers.compound_file import integer
from termex.documents.readers.flow import CellSlot
from termex.documents.readers.paragraphs import (
    LEAST_RISE,
    TWIPS_PER_POINT,
    Font,
    ParagraphFormat,
    changed,
    heading_level,
)
from termex.documents.readers.symbols import check_box, symbol, symbol_face
from termex.documents.readers.word.doc_file import Structure, WordFile

_SWITCHES = {
    0x0835: "bold",
    0x0836: "italic",
    0x083B: "capitals",
    0x083C: "hidden",
    0x0800: "deleted",
}
_UNDERLINE, _SIZE, _FONT, _RUN_STYLE, _DATA_OFFSET, _SYMBOL = (
    0x2A3E,
    0x4A43,
    0x4A4F,
    0x4A30,
    0x6A03,
    0x6A09,
)
_SCRIPT, _RISE = 0x2A48, 0x4845
_ALIGNMENTS, _INDENTS, _OUTLINE_LEVEL = (0x2403, 0x2461), (0x840F, 0x845E), 0x2640
_LIST_FIELDS = {0x460B: "list_id", 0x260A: "list_depth"}
_IN_TABLE, _ROW_END, _TABLE_DEPTH, _HEADER_ROW = 0x2416, 0x2417, 0x6649, 0x3404
_ROW_CELLS, _VERTICAL_MERGE, _TAB_STOPS = 0xD608, 0xD62B, 0xC615
_STORED_ELSEWHERE = (0x6645, 0x6646)

_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)  # by a code's top three bits; 0 is a stated size
_AS_STYLE, _AGAINST_STYLE = 0x80, 0x81
_HEADINGS, _CONTENTS = range(1, 10), range(19, 28)  # built-in styles, whatever their language
_PARAGRAPH_STYLE = 1
_DEFAULT_FONT = Font(size=10.0)
_CHECK_BOX, _DROP_DOWN, _NO_CHOICE = 1, 2, 25


class DocParagraph(NamedTuple):
    layout: ParagraphFormat
    font: Font
    row: list[CellSlot] | None  # set on the mark that ends a row of an outermost table
    header_row: bool


class Characters(NamedTuple):
    font: Font
    symbol: str
    data_offset: int | None


class _DocStyle(NamedTuple):
    built_in: int
    based_on: int
    paragraph_changes: bytes
    run_changes: bytes


def changes_in(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the code and operand of each change of formatting."""
    start = 0
    while start + 2 < len(data):
        code = data[start] | data[start + 1] << 8
        start += 2
        size = _OPERAND_SIZES[code >> 13]
        if code == _ROW_CELLS:
            size, start = max(integer(data, start, 2) - 1, 0), start + 2
        elif not size:
            size, start = data[start], start + 1
            if code == _TAB_STOPS and size == 0xFF:
                size = 1 + 4 * integer(data, start, 1)
                size += 1 + 3 * integer(data, start + size, 1)
        yield code, data[start : start + size]
        start += size


class DocStyles:
    def __init__(self, file: WordFile) -> None:
        self._file = file
        self._faces = _faces(file.structure(Structure.FONTS))
        sheet = file.structure(Structure.STYLES)
        self._definitions = list(_stretches(sheet, 2 + integer(sheet, 0, 2), integer(sheet, 2, 2)))
        self._base_size = integer(sheet, 4, 2)  # of the fixed part that opens a definition
        self._inherited = cache(self._paragraph_style)

    def paragraph(self, changes: bytes) -> DocParagraph:
        layout, font = self._inherited(integer(changes, 0, 2))
        listed = list(changes_in(changes[2:]))
        for code, operand in listed[:1]:
            if code in _STORED_ELSEWHERE:
                start = integer(operand, 0) + 2
                size = integer(self._file.data, start - 2, 2)
                listed[:1] = changes_in(self._file.data[start : start + size])
        values = {code: integer(operand, 0) for code, operand in listed}
        layout = _changed_layout(layout, listed)
        if values.get(_IN_TABLE) or values.get(_TABLE_DEPTH):
            layout = changed(layout, in_table=True)
        row = _slots(listed) if values.get(_ROW_END) else None
        return DocParagraph(layout, font, row, bool(values.get(_HEADER_ROW)))

    def characters(self, font: Font, changes: bytes) -> Characters:
        operands = dict(changes_in(changes))
        if _RUN_STYLE in operands:
            for style in self._ancestry(integer(operands[_RUN_STYLE], 0)):
                font = self._changed_font(font, dict(changes_in(style.run_changes)))
        shown = ""
        if picked := operands.get(_SYMBOL):
            shown = symbol(self._faces.get(integer(picked, 0, 2), ""), integer(picked, 2, 2))
        offset = integer(operands[_DATA_OFFSET], 0) if _DATA_OFFSET in operands else None
        return Characters(self._changed_font(font, operands), shown, offset)

    def _paragraph_style(self, number: int) -> tuple[ParagraphFormat, Font]:
        layout, font = ParagraphFormat(), _DEFAULT_FONT
        for style in self._ancestry(number):
            if style.built_in in _HEADINGS:
                layout = layout._replace(level=style.built_in)
            elif style.built_in in _CONTENTS:
                layout = layout._replace(contents=True)
            layout = _changed_layout(layout, list(changes_in(style.paragraph_changes)))
            font = self._changed_font(font, dict(changes_in(style.run_changes)))
        return layout, font

    def _ancestry(self, number: int) -> list[_DocStyle]:
        """Return the styles that this one is based on, oldest first, then itself."""
        line: dict[int, _DocStyle] = {}
        while number not in line and number < len(self._definitions) and self._definitions[number]:
            line[number] = _style(self._definitions[number], self._base_size)
            number = line[number].based_on
        return list(reversed(line.values()))

    def _changed_font(self, font: Font, operands: dict[int, bytes]) -> Font:
        fields: dict[str, Any] = {}
        for code, operand in operands.items():
            value = integer(operand, 0)
            if (name := _SWITCHES.get(code)) and value != _AS_STYLE:
                fields[name] = not getattr(font, name) if value == _AGAINST_STYLE else bool(value)
            elif code == _UNDERLINE:
                fields["underline"] = bool(value)
            elif code == _SIZE:
                fields["size"] = value / 2
            elif code == _SCRIPT:
                fields["raised"] = value == 1 or fields.get("raised", False)
            elif code == _RISE and integer(operand, 0, signed=True) >= LEAST_RISE:
                fields["raised"] = True
            elif code == _FONT:
                fields["face"] = self._faces.get(value, "")
        return font._replace(**fields) if fields else font


def form_value(data: bytes, offset: int) -> str:
    """Return what a check box or a drop-down list shows."""
    start = offset + integer(data, offset + 4, 2)
    if integer(data, start) != 0xFFFFFFFF:
        return ""
    flags = integer(data, start + 4, 2)
    start += 10
    start += 4 + 2 * integer(data, start, 2)  # past the field's name
    choice = flags >> 2 & 0x1F
    choice = integer(data, start, 2) if choice == _NO_CHOICE else choice
    if flags & 3 == _CHECK_BOX:
        return check_box(bool(choice))
    start += 2
    for _ in range(5):  # its format, two help texts and two macros
        start += 4 + 2 * integer(data, start, 2)
    if flags & 3 != _DROP_DOWN or choice >= integer(data, start + 2, 2):
        return ""
    start += 6
    for _ in range(choice):
        start += 2 + 2 * integer(data, start, 2)
    return data[start + 2 : start + 2 + 2 * integer(data, start, 2)].decode("utf-16-le", "replace")


def _changed_layout(layout: ParagraphFormat, changes: list[tuple[int, bytes]]) -> ParagraphFormat:
    for code, operand in changes:
        if code in _ALIGNMENTS:
            layout = layout._replace(centered=operand == b"\1")
        elif code in _INDENTS:
            layout = layout._replace(indent=integer(operand, 0, signed=True) / TWIPS_PER_POINT)
        elif code in _LIST_FIELDS:
            layout = changed(layout, **{_LIST_FIELDS[code]: abs(integer(operand, 0, signed=True))})
        elif code == _OUTLINE_LEVEL:
            layout = layout._replace(level=heading_level(integer(operand, 0)))
    return layout


def _slots(changes: list[tuple[int, bytes]]) -> list[CellSlot]:
    slots: list[CellSlot] = []
    for code, operand in changes:
        if code == _ROW_CELLS and operand and len(operand) >= 3 + 2 * operand[0]:
            edges = struct.unpack_from(f"<{operand[0] + 1}h", operand, 1)
            every_flags = operand[1 + 2 * len(edges) :: 20].ljust(operand[0], b"\0")
            slots = [
                CellSlot(left, right, flags >> 5 & 3 == 1, flags & 3 == 2)
                for left, right, flags in zip(edges, edges[1:], every_flags, strict=False)
            ]
        elif code == _VERTICAL_MERGE and len(operand) == 2 and operand[0] < len(slots):
            slots[operand[0]] = slots[operand[0]]._replace(joins_above=operand[1] == 1)
    return slots


def _faces(fonts: bytes) -> dict[int, str]:
    faces = {}
    start = 4
    for number in range(integer(fonts, 0, 2)):
        stop = start + 1 + integer(fonts, start, 1)
        name = fonts[start + 40 : stop].decode("utf-16-le", "replace").partition("\0")[0]
        faces[number] = symbol_face(name)
        start = stop
    return faces


def _stretches(data: bytes, start: int, count: int) -> Iterator[bytes]:
    """Yield stretches that each follow their size, and are padded to an even one."""
    for _ in range(count):
        stop = start + 2 + integer(data, start, 2)
        yield data[start + 2 : stop]
        start = stop + stop % 2


def _style(definition: bytes, base_size: int) -> _DocStyle:
    kind, based_on = integer(definition, 2, 2) & 0xF, integer(definition, 2, 2) >> 4
    start = base_size + 4 + 2 * integer(definition, base_size, 2)  # past the name
    first, second = _stretches(definition, start, 2)
    paragraph, run = (first[2:], second) if kind == _PARAGRAPH_STYLE else (b"", first)
    return _DocStyle(integer(definition, 0, 2) & 0xFFF, based_on, paragraph, run)
