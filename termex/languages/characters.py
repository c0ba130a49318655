# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""The kind of each character: which ones make words, and which end them."""

import string
import unicodedata

import cython
from cython.cimports.termex.native.buffer import ROW_END

SOFT_HYPHEN = "\u00ad"
MID_SENTENCE_SYMBOLS = ",/\\&)]%$#@+=_"

# Filled as characters turn up: to ask about all of them would take a tenth of a second.
CODE_POINT_KINDS = cython.declare(cython.uchar[0x110000])


@cython.cfunc
def classify_bytes() -> cython.void:
    for byte in range(256):
        BYTE_KINDS[byte] = Kind.STOP if byte < 0x80 else Kind.BEYOND_ASCII
    for characters, kind in (
        (string.ascii_letters, Kind.LETTER),
        (string.digits, Kind.DIGIT),
        (" \t", Kind.SPACE),
        ("\r\n", Kind.LINE_BREAK),
        (MID_SENTENCE_SYMBOLS, Kind.SYMBOL),
        ("'", Kind.APOSTROPHE),
    ):
        for character in characters:
            BYTE_KINDS[ord(character)] = kind
    BYTE_KINDS[ROW_END] = Kind.END_OF_ROW


classify_bytes()


@cython.cfunc
@cython.exceptval(check=False)
def classify(character: str) -> Kind:
    category = unicodedata.category(character)
    if character == "’":
        return Kind.APOSTROPHE
    if unicodedata.decomposition(character).startswith("<super>") and character > "º":
        return Kind.STOP  # the mark of a note
    if category.startswith("L"):
        return Kind.LETTER
    if category.startswith("M") or character == SOFT_HYPHEN:
        return Kind.MARK
    return Kind.SPACE if category == "Zs" else Kind.STOP


def code_point_at(text: cython.p_const_uchar) -> CodePoint:
    """Decode a character beyond ASCII."""
    width: cython.int = 2 + (text[0] >= 0xE0) + (text[0] >= 0xF0)
    value: cython.int = text[0] & (0xFF >> (width + 1))
    if not 0xC2 <= text[0] <= 0xF4:
        return CodePoint(-1, 1)
    for index in range(1, width):
        if text[index] & 0xC0 != 0x80:
            return CodePoint(-1, 1)
        value = value << 6 | text[index] & 0x3F
    return CodePoint(value, width) if 0x80 <= value < 0x110000 else CodePoint(-1, 1)


def character_beyond_ascii(text: cython.p_const_uchar, ascii_only: cython.bint) -> Character:
    """Return the character that starts here. A byte that is not UTF-8 ends a sentence."""
    found: CodePoint = code_point_at(text)
    if found.value < 0:
        return Character(Kind.STOP, 1)
    kind: Kind = cython.cast(Kind, CODE_POINT_KINDS[found.value])
    if kind == Kind.UNSEEN:
        with cython.gil:
            kind = classify(chr(found.value))
            CODE_POINT_KINDS[found.value] = kind
    return Character(Kind.STOP if ascii_only and kind != Kind.APOSTROPHE else kind, found.width)
