"""What the formatting of a .ppt text does to its meaning: raised runs, and fonts of symbols."""

from termex.documents.raised import with_marks
from termex.documents.readers.compound_file import Node
from termex.documents.readers.symbols import from_symbol_font, inserted_symbols, symbol_face

_ENVIRONMENT, _FONT_ENTRY = 1010, 4023
# A run's mask says which fields follow it. These are their bits and sizes, in the order stored.
_TAB_STOPS, _FONT, _SYMBOL_FONT, _RISE = 0x100000, 0x10000, 0x800000, 0x80000
_PARAGRAPH_FIELDS = {
    0xF: 2, 0x80: 2, 0x10: 2, 0x40: 2, 0x20: 4, 0x800: 2, 0x1000: 2, 0x2000: 2, 0x4000: 2, 0x100: 2,
    0x400: 2, 0x8000: 2, _TAB_STOPS: 2, 0x10000: 2, 0xE0000: 2, 0x200000: 2,
}  # fmt: skip
_RUN_FIELDS = {
    0xFFFF: 2, _FONT: 2, 0x200000: 2, 0x400000: 2, _SYMBOL_FONT: 2, 0x20000: 2, 0x40000: 4,
    _RISE: 2,
}  # fmt: skip


def symbol_faces(document: Node) -> dict[int, str]:
    return {
        font.instance: symbol_face(str(font.body[:64], "utf-16-le", "replace").partition("\0")[0])
        for environment in document.children(_ENVIRONMENT)
        for font in environment.descendants(_FONT_ENTRY)
    }


def as_shown(text: str, styles: Node, faces: dict[int, str]) -> str:
    """Return a text as its runs of formatting show it.

    The runs of characters follow those of paragraphs. Both count a mark that ends the text.
    """
    units = text.encode("utf-16-le", "replace")
    start = covered = 0
    while covered <= len(units) and start < len(styles.body):
        covered += 2 * styles.integer(start)
        _, start = _fields(styles, start + 6, _PARAGRAPH_FIELDS)
    pieces, raised, covered = [], [], 0
    while covered < len(units) and start < len(styles.body):
        first, covered = covered, covered + 2 * styles.integer(start)
        fields, start = _fields(styles, start + 4, _RUN_FIELDS)
        piece = units[first:covered].decode("utf-16-le", "replace")
        if face := faces.get(fields.get(_FONT, -1)):
            piece = from_symbol_font(piece, face)
        elif not piece.isascii():
            piece = inserted_symbols(piece, faces.get(fields.get(_SYMBOL_FONT, -1)) or "symbol")
        pieces.append(piece)
        raised.append(0 < fields.get(_RISE, 0) <= 100)
    rest = units[covered:].decode("utf-16-le", "replace")
    return "".join(with_marks(pieces, raised) if True in raised else pieces) + rest


def _fields(styles: Node, start: int, sizes: dict[int, int]) -> tuple[dict[int, int], int]:
    """Return the values after the mask at `start`, and where they end."""
    mask, start, fields = styles.integer(start), start + 4, {}
    for bits, size in sizes.items() if mask else ():
        if mask & bits:
            fields[bits] = value = styles.integer(start, size)
            start += size + (4 * value if bits == _TAB_STOPS else 0)
    return fields, start
