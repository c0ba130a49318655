"""Glyphs with no Unicode. PDFium reads standard names, and gives the bare code of the rest."""

import ctypes
import re
from typing import Any

from termex.documents.blocks import Line
from termex.documents.readers.pdf.binding import raw
from termex.documents.unwrapping.hyphens import is_word
from termex.languages.english.figures import UNREAD

_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl", "ft", "ti", "tt")
_GAP = re.compile(f"[{UNREAD}↵]")  # macOS writes TeX's "ff" as an arrow.
_WORD_WITH_GAP = re.compile(rf"(?<![\w{UNREAD}])[A-Za-z]*{_GAP.pattern}[a-z]*(?![\w{UNREAD}])")
_FEWEST_LETTERS = 5  # A page uses fewer of a font of signs, in which "5" may be "=".


def are_letters(font_address: int, codes: list[int]) -> bool:
    """Tell whether a font's bare codes are its characters, as in TeX's bitmap fonts.

    Codes that only count the glyphs start from 1, or have 3 for a space.
    """
    size = ctypes.c_size_t()
    raw.FPDFFont_GetFontData(ctypes.cast(font_address, raw.FPDF_FONT), None, 0, size)
    return (
        (not size.value or len(set(codes)) >= _FEWEST_LETTERS)  # Type 3 fonts have no data.
        and sum(0 < code < 9 for code in codes) * 30 < len(codes)
        and sum(32 <= code < 127 for code in codes) * 2 > len(codes)
    )


def by_shape(text_page: Any, index: int, cos: float, sin: float) -> str:
    """Return a space for a glyph with no ink, a minus for a bar at its height, or else UNREAD."""
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    raw.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
    raw.FPDFText_GetCharOrigin(text_page, index, x, y)
    width, height = right.value - left.value, top.value - bottom.value
    length, thickness = abs(width * cos + height * sin), abs(height * cos + width * sin)
    rise = (bottom.value + height / 2 - y.value) * cos - (left.value + width / 2 - x.value) * sin
    if thickness < 0.1 and abs(rise) < 0.1:
        return " "
    return "−" if length > 4 * thickness and 0.33 * length < rise < 0.8 * length else UNREAD


def restore_ligatures(lines: list[Line]) -> None:
    """Write out each unread glyph for which one ligature, and no other, makes a word."""
    for line in [line for line in lines if UNREAD in line.text or "↵" in line.text]:
        line.run_in = len(_WORD_WITH_GAP.sub(_restored, line.text[: line.run_in]))
        line.text = _WORD_WITH_GAP.sub(_restored, line.text)


def _restored(match: re.Match[str]) -> str:
    spellings = [_GAP.sub(ligature, match[0]) for ligature in _LIGATURES]
    words = [spelling for spelling in spellings if is_word(spelling.lower())]
    # Beside one letter it is more likely a sign: Δx is not "fix".
    return words[0] if len(words) == 1 and len(match[0]) > 2 else match[0]
