"""What a font's name and flags say about its text."""

import ctypes
import re
from functools import lru_cache

from termex.documents.readers.pdf.binding import raw
from termex.documents.readers.symbols import symbol

BOLD, ITALIC, WINGDINGS, WINGDINGS_2, TYPEWRITER, SYMBOL = 1, 2, 4, 8, 16, 32

_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
# TeX's fonts abbreviate: CMBX10 is bold and CMTI10 italic.
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|-medi(?!um)|-bd|^(cm|sf|ec)(ss)?bx|^cmb\d", re.I)
_ITALIC_NAME = re.compile(r"ital|oblique|(?-i:It$)|^(cm|sf|ec)(bx)?(ti|sl)\d", re.I)
_TYPEWRITER_NAME = re.compile(r"cour|mono(?!type)|monl|consol|menlo|code|^(cm|sf|ec|tx)b?tt", re.I)
_MADE_UP_NAME = re.compile(r"[A-Z]{0,2}\d*|TT[\dA-F]+\w*|Font\d*")
_SYMBOL_NAME = re.compile(r"(wingdings|symbol)[ -]?(\d?)", re.I)
_SYMBOL_FONTS = {"wingdings": WINGDINGS, "wingdings2": WINGDINGS_2, "symbol": SYMBOL}


def pictured(code: int, traits: int) -> int:
    """Return the box, tick, bullet or sign that many files leave as a letter or a private code."""
    face = (
        "wingdings" if traits & WINGDINGS else "wingdings 2" if traits & WINGDINGS_2 else "symbol"
    )
    meaning = symbol(face, code)
    return code if meaning.isspace() else ord(meaning)


def font_traits(font_address: int) -> int:
    """Return BOLD, ITALIC, TYPEWRITER and the kind of symbol font as bits."""
    font = ctypes.cast(font_address, raw.FPDF_FONT)
    name = ctypes.create_string_buffer(128)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    return _traits(name.value, max(raw.FPDFFont_GetFlags(font), 0), raw.FPDFFont_GetWeight(font))


@lru_cache(maxsize=1024)
def _traits(full_name: bytes, flags: int, weight: int) -> int:
    name = full_name.decode("latin-1").rpartition("+")[2]
    # PDFium derives the weight from a stem width that files often get wrong, so it comes last.
    bold = (
        _BOLD_NAME.search(name)
        or flags & _FORCE_BOLD_FLAG
        or (weight >= 600 and _MADE_UP_NAME.fullmatch(name))
    )
    italic = _ITALIC_NAME.search(name) or flags & _ITALIC_FLAG
    pictures = _SYMBOL_NAME.match(name)
    symbols = _SYMBOL_FONTS.get("".join(pictures.groups()).lower(), 0) if pictures else 0
    typewriter = TYPEWRITER * bool(_TYPEWRITER_NAME.search(name))
    return BOLD * bool(bold) | ITALIC * bool(italic) | typewriter | symbols
