# cython: language_level=3
"""Turn a word processor's runs of formatted text into lines."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import cython

from termex.documents.blocks import PLAIN, Block, Line, Role, Style, lines_of
from termex.documents.raised import with_marks
from termex.documents.readers.symbols import from_symbol_font


class Font(NamedTuple):
    """The look of a run. `face` is set only for a symbol font."""

    size: float = 0.0
    bold: bool = False
    italic: bool = False
    underline: bool = False
    capitals: bool = False
    hidden: bool = False
    deleted: bool = False
    face: str = ""
    raised: bool = False


class ParagraphFormat(NamedTuple):
    """The look of a paragraph. `contents` marks an entry of a table of contents."""

    centered: bool = False
    indent: float = 0.0
    level: int = 0
    contents: bool = False
    list_id: int = 0
    list_depth: int = 0
    in_table: bool = False


Formatting = TypeVar("Formatting", Font, ParagraphFormat)
TextRun = tuple[str, Font]
TWIPS_PER_POINT = 20
LINE_BREAK = "\n"
LEAST_RISE = 4  # half points; programs that convert PDF shift ordinary text by less

_BODY = cython.declare(object, Role.BODY)
_CAPITALS = cython.declare(cython.int, 8)
_TAB_BEFORE_FIELD = re.compile(r"\t(?=[^\W\d][^\t:]{0,40}:(?:\s|$))")
_NO_WIDTH = "".join(map(chr, [*range(9), *range(0x0E, 0x20)])) + "\xad\u200b\u2060\ufeff"
_UNPRINTED = re.compile(f"[{_NO_WIDTH}\u2011\ud800-\udfff]")
_REPLACEMENTS = str.maketrans("\u2011", "-", _NO_WIDTH)
_GUIDED = re.compile(r"\s*EQ\b.*\\s\\up ?\d+\([^()]*\)[,;](.*)\)\s*")
_BUILT_IN_STYLE = re.compile(r"(heading|toc) ?([1-9])(?:,.*)?", re.I)


def paragraph_blocks(
    runs: Sequence[TextRun], layout: ParagraphFormat, label: str = ""
) -> list[Block]:
    """Return a paragraph's lines, after its number in a list.

    A line break is a run of its own, and parts no heading.
    Pages go unmarked, since these formats name their headers and none need be guessed.
    """
    blocks: list = []
    pieces: list = []
    fonts: list = []
    for text, font in runs:
        if font.hidden or font.deleted:
            continue
        if label and not text.isspace():
            pieces.append(f"{label} ")
            fonts.append(changed(font, raised=False))
            label = ""
        if text == LINE_BREAK and not layout.level:
            _add_line(blocks, pieces, fonts, layout)
            pieces, fonts = [], []
        else:
            pieces.append(from_symbol_font(text, font.face) if font.face else text)
            fonts.append(font)
    _add_line(blocks, pieces, fonts, layout)
    return blocks


def plain_lines(texts: Iterable[str], role: Role = Role.BODY, level: int = 0) -> list[Line]:
    style = Style(level=level) if level else PLAIN
    return [Line(clean, style, role) for text in texts if (clean := tidy(text))]


@cython.ccall
def tidy(text: str) -> str:
    """Fold white space, and keep what is printable."""
    return text.strip() if _is_tidy(text) else " ".join(as_printed(text).split())


@cython.ccall
def as_printed(text: str) -> str:
    """Drop what is never printed, and join surrogate pairs."""
    if not _UNPRINTED.search(text):
        return text
    units = text.translate(_REPLACEMENTS).encode("utf-16-le", "surrogatepass")
    return units.decode("utf-16-le", "replace")


@cython.cfunc
def _is_tidy(text: str) -> cython.bint:
    last: cython.Py_UCS4 = "\0"
    for character in text:
        is_usual: cython.bint = " " <= character <= "~" or "\xae" <= character <= "\u07ff"
        if not (is_usual or "\u2012" <= character <= "\u2027") or character == last == " ":
            return False
        last = character
    return True


def in_role(blocks: Iterable[Block], role: Role) -> list[Line]:
    """Return the lines of a header, footer or note. Running text is kept once."""
    lines = list(lines_of(blocks))
    for line in lines:
        line.role = role
    return list({line.text: line for line in lines}.values()) if role is Role.RUNNING else lines


@cython.cclass
class OpenFields:
    """Follows Word's nested fields. A field's code is hidden and its result shown."""

    hiding = cython.declare(cython.int, visibility="readonly")
    code = cython.declare(str, visibility="public")  # since the last mark
    _in_code: list

    def __init__(self) -> None:
        self.code, self._in_code = "", []

    def pass_mark(self, mark: str | None) -> str:
        """Take in "begin", "separate" or "end", and return the word that a code holds, if any."""
        code, self.code = self.code, ""
        if mark != "begin" and self._in_code:
            self.hiding -= self._in_code.pop()
        if mark != "end":
            self._in_code.append(mark == "begin")
            self.hiding += mark == "begin"
        return guided_word(code) if mark == "end" and not self.hiding else ""


def guided_word(field_code: str) -> str:
    """Return the word under a guide to pronunciation, which Word may keep in a field's code."""
    return match[1] if (match := _GUIDED.fullmatch(field_code)) else ""


def named_layout(style_name: str) -> dict[str, int]:
    """Return the fields of ParagraphFormat that a built-in style's name settles."""
    if not (match := _BUILT_IN_STYLE.fullmatch(style_name.strip())):
        return {}
    return {"level": int(match[2])} if match[1].lower() == "heading" else {"contents": True}


@lru_cache(maxsize=4096)
def changed(look: Formatting, **fields: Any) -> Formatting:
    """Return `look._replace(**fields)`, sooner: a document makes the same few changes all along."""
    return look._replace(**fields)


def heading_level(outline_level: int) -> int:
    """Return the level from 1, or 0 for body text. Word counts from 0, and 9 is body text."""
    return outline_level + 1 if 0 <= outline_level < 9 else 0


@cython.cfunc
def _add_line(blocks: list, pieces: list, fonts: list, layout: Any) -> None:
    """Add the runs as one line, unless they are blank. Its font is what all of its words share."""
    if not pieces:
        return
    for font in fonts:
        if font.raised:
            pieces = with_marks(pieces, [each.raised for each in fonts])
            break
    text: str = pieces[0] if len(pieces) == 1 else "".join(pieces)
    text = _tidy_form(text) if "\t" in text else tidy(text)
    if not text:
        return
    size: cython.double = 0
    shared: cython.int = -1
    opening: cython.int = 0
    font = fonts[0]
    if fonts.count(font) < len(fonts):
        # Spaces and punctuation are often left out of a heading's formatting.
        for index, other in enumerate(fonts):
            if has_word(pieces[index]) and not other.raised:
                opening = _marks(other) if shared < 0 else opening
                shared &= _marks(other)
                size = max(size, cython.cast(cython.double, other.size))
    if shared < 0:
        size, shared = font.size, _marks(font)
    run_in = _run_in(pieces, fonts, opening & ~shared & ~_CAPITALS)
    blocks.append(Line(text, style_of(size, shared, *layout[:3]), _BODY, run_in, layout.contents))


def _tidy_form(text: str) -> str:
    """Keep the tab that ends a field, as after "Insured: Acme" and before "Premium: $5"."""
    label, colon, rest = text.partition(":")
    first, *others = _TAB_BEFORE_FIELD.split(rest)
    return "\t".join(filter(None, map(tidy, [label + colon + first, *others])))


@cython.ccall
def has_word(text: str) -> cython.bint:
    for character in text:  # noqa: SIM110 (a generator would not compile to a plain loop)
        if character.isalnum():
            return True
    return False


@cython.cfunc
def _marks(font: Any) -> cython.int:
    """Return a bit each for bold, italic, underline and capitals."""
    marks: cython.int = 0
    place: cython.int
    for place in range(4):
        if font[place + 1]:
            marks |= 1 << place
    return marks


@cython.cfunc
def _run_in(pieces: list, fonts: list, emphasis: cython.int) -> int:
    for index in range(len(fonts) if emphasis else 0):
        font = fonts[index]
        if not _marks(font) & emphasis and has_word(pieces[index]) and not font.raised:
            return len(tidy("".join(pieces[:index])))
    return 0


@lru_cache(maxsize=1024)
def style_of(size: float, marks: int, centered: bool, indent: float, level: int) -> Style:
    """Return a style whose `marks` have a bit each for bold, italic, underline and capitals."""
    bold, italic, underline, capitals = [marks >> place & 1 == 1 for place in range(4)]
    return Style(size, bold, italic, underline, capitals, centered, indent, level)
