# cython: language_level=3
"""Rich Text Format: headers, the body with each note after its paragraph, then footers.

striprtf and firecrawl-anydoc both leave out headers and comments, and return half of a cut file
with no error. striprtf also loses footnotes and text boxes, and anydoc shows deleted text.
"""

import re
from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.native.buffer import SLACK, Text
from cython.cimports.termex.native.hash_map import HashMap, table_of

from termex.documents import limits, refusals
from termex.documents.blocks import Block, Role, lines_of, text_of
from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.equations import equation_text
from termex.documents.readers.flow import CellSlot, Flow
from termex.documents.readers.paragraphs import (
    LEAST_RISE,
    LINE_BREAK,
    TWIPS_PER_POINT,
    Font,
    ParagraphFormat,
    changed,
    guided_word,
    heading_level,
    in_role,
    plain_lines,
)
from termex.documents.readers.symbols import TICKED, UNTICKED
from termex.documents.readers.word import rtf_syntax as syntax
from termex.errors import DocumentError

_CHARACTERS = {
    "line": LINE_BREAK, "column": LINE_BREAK, "page": LINE_BREAK, "tab": "\t", "emspace": " ",
    "enspace": " ", "qmspace": " ", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘",
    "rquote": "’", "ldblquote": "“", "rdblquote": "”", "zwj": "\u200d", "zwnj": "\u200c",
    "~": " ", "_": "-",
}  # fmt: skip
_SWITCHES = {"b": "bold", "i": "italic", "caps": "capitals", "v": "hidden", "deleted": "deleted"}
_SWITCHES |= dict.fromkeys(["ul", "uld", "uldash", "uldb", "ulth", "ulw", "ulwave"], "underline")
_STORIES = dict.fromkeys(["header", "headerl", "headerr", "headerf"], "header")
_STORIES |= dict.fromkeys(["footer", "footerl", "footerr", "footerf"], "footer")
_STORIES |= {"footnote": "note", "annotation": "note", "shptxt": "box", "dptxbxtext": "box"}
_STORIES |= {"listtext": "label", "pntext": "label"}
_PARAGRAPH_MARKS = ("par", "\r", "\n")
_DEEPEST_STORY = 20  # A note in a text box in a header is three.
_UNREAD = {
    "colortbl", "info", "pict", "nonshppict", "nonesttables", "shprslt",
    "filetbl", "revtbl", "xe", "tc", "txe", "fldinst", "ftnsep", "ftnsepc", "aftnsep",
    "listtable", "listoverridetable", "pn", "mmathPict", "moMathParaPr",
}  # fmt: skip
# A group that opens with \* is passed over unless it is one of these.
_KNOWN_OPTIONAL = {*_STORIES, "shpinst", "do", "ud", "fldinst", "objdata", "moMath", "moMathPara"}
_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_WORD_ART = re.compile(r"\{\\sn gtextUNICODE\}\s*\{\\sv ([^{}]*)")
_NUMBERED = re.compile(r"\d|\w[.)]|[A-Z]|\w\w")  # A bullet may be an "o".
_PLAIN_FONT, _PLAIN_LAYOUT = Font(size=12.0), ParagraphFormat()
_MOST_DIGITS = cython.declare(cython.int, 10)


@cython.cfunc
def _is_letter(character: cython.Py_UCS4) -> cython.bint:
    return "a" <= character <= "z" or "A" <= character <= "Z"


@cython.final
@cython.cclass
class _RtfScanner:
    """Cuts RTF into text, braces, and the control words and symbols that have an action.

    Most of a file is control words that do not bear on its text. A byte is a character.
    A group that opens with `\\*` is passed over whole, unless its word is known.
    """

    position: cython.Py_ssize_t
    token: str  # a word has no backslash; text is escaped
    number: Any  # a word's parameter, or None
    _source: str
    _bytes: bytes
    _data: cython.p_const_uchar
    _size: cython.Py_ssize_t

    def __init__(self, source: bytes) -> None:
        self._source, self._bytes = source.decode("latin-1"), source + bytes(SLACK)
        self._data, self._size = self._bytes, len(source)

    @cython.cfunc
    def advance(self) -> str:
        """Move to the next token. Return "word", "text", "{", "}", or "" at the end."""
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
                self.token = self._source[start + 1 : start + 2]
                if self._at(start + 1) in "\\{}":
                    return "text"
                if self.token in _ACTIONS:
                    return "word"
                is_optional = self.token == "*" and self._opens_group(start)
        return ""

    @cython.cfunc
    def _at(self, place: cython.Py_ssize_t) -> cython.Py_UCS4:
        return self._data[place] if 0 <= place < self._size else 0

    @cython.cfunc
    def _opens_group(self, place: cython.Py_ssize_t) -> cython.bint:
        """Tell whether a place starts a group. Elsewhere `\\*` bears on the next word alone."""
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
        if is_optional and self._source[start:stop] not in _KNOWN_OPTIONAL:
            self.rest_of_group()
            return False
        index: cython.int = _WORD_NUMBERS.find(Text(self._data + start, stop - start))
        if index < 0:
            return False
        self.token = _WORDS[index]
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
        self.number = (-value if is_negative else value) if place > first else None
        self.position = place + (self._at(place) == " ")
        if stop - start == 3 and not is_negative and not memcmp(self._data + start, b"bin", 3):
            self.position += min(value, len(self._source))
        return stop

    @cython.cfunc
    def rest_of_group(self) -> str:
        """Move to the brace that closes the open group, and return what lies before it."""
        start: cython.Py_ssize_t = self.position
        depth: cython.Py_ssize_t = 1
        while self.position < len(self._source):
            character: cython.Py_UCS4 = self._at(self.position)
            if character == "\\" and self._at(self.position + 1) == "b":
                self._pass_word()  # Binary data may hold braces.
                continue
            depth += (character == "{") - (character == "}")
            if not depth:
                return self._source[start : self.position]
            self.position += 2 if character == "\\" else 1
        raise refusals.truncated()


@cython.cclass
class _RtfStory:
    """The body, a header, a note or a text box, while it is read."""

    kind: str
    depth: int
    label: str  # the number of the open paragraph in its list
    flow: Flow
    slots: list[CellSlot]
    next_slot: CellSlot
    header_row: bool

    def __init__(self, kind: str, depth: int = 0) -> None:
        self.kind, self.depth, self.label, self.flow = kind, depth, "", Flow()
        self.slots, self.next_slot, self.header_row = [], CellSlot(0, 0), False


_State = tuple[_RtfStory, Font, ParagraphFormat, int | None, int]


def read(data: bytes) -> list[BlockOrFile]:
    return _RtfReader(data[data.index(b"{") :]).document()


@cython.final
@cython.cclass
class _RtfReader:
    _source: bytes
    _scanner: _RtfScanner
    _story: _RtfStory
    _font: Font
    _layout: ParagraphFormat
    _font_number: Any  # None is the default font
    _fallback_size: int  # how many characters follow \u for readers that lack Unicode
    _fallback_left: int
    _outer: list[_State]  # what each open group gives back when it closes
    _bytes: list[str]  # A character's bytes may lie in several tokens.
    _document_codec: str
    _default_font: int
    _fonts: dict[int, syntax.FontEntry]
    _styles: dict[int, dict[str, Any]]
    _running: dict[str, list[Block]]
    _objects: list[Embedded]

    def __init__(self, source: bytes) -> None:
        self._source, self._scanner = source, _RtfScanner(source)
        self._story, self._font, self._layout = _RtfStory("body"), _PLAIN_FONT, _PLAIN_LAYOUT
        self._fallback_size, self._fallback_left = 1, 0
        self._font_number, self._default_font, self._document_codec = None, 0, "cp1252"
        self._outer, self._bytes, self._objects = [], [], []
        self._fonts, self._styles, self._running = {}, {}, {"header": [], "footer": []}

    def document(self) -> list[BlockOrFile]:
        scanner: _RtfScanner = self._scanner
        last_paragraph = self._source.rfind(b"\\par")
        count: cython.Py_ssize_t = 0
        while kind := scanner.advance():
            count += 1
            if not count & 0xFFFF:
                limits.check()
            if kind == "word":
                self._flush()
                _ACTIONS[scanner.token](self, scanner.token, scanner.number)
            elif kind == "{":
                self._open()
            elif kind == "}":
                self._close()
                # Some writers close the document early, and some leave rubbish after its end.
                if not self._outer and scanner.position > last_paragraph:
                    break
            else:
                self._add_bytes(syntax.unescape(scanner.token))
        if self._outer:
            raise refusals.truncated()
        headers, footers = (in_role(blocks, Role.RUNNING) for blocks in self._running.values())
        return [*headers, *self._finish_story(), *footers, *self._objects]

    @cython.cfunc
    def _open(self) -> None:
        self._flush()
        self._fallback_left = 0
        state = self._story, self._font, self._layout, self._font_number, self._fallback_size
        self._outer.append(state)

    @cython.cfunc
    def _close(self) -> None:
        self._flush()
        self._fallback_left = 0
        if not self._outer:
            return
        state = self._outer.pop()
        if not self._outer:
            self._end_paragraph()
        if state[0] is not self._story:
            self._leave_story(*state[:2])
        self._story, self._font, self._layout, self._font_number, self._fallback_size = state

    def _leave_story(self, outer: _RtfStory, font_of_anchor: Font) -> None:
        blocks = self._finish_story()
        if self._story.kind in self._running:
            self._running[self._story.kind] += blocks
        elif font_of_anchor.deleted:
            return
        elif self._story.kind == "label":
            label = text_of(lines_of(blocks))
            outer.label = label if _NUMBERED.search(label) else ""
        elif self._story.kind == "note":
            outer.flow.notes += in_role(blocks, Role.NOTE)
        else:
            outer.flow.anchored += blocks

    def _rest_of_group(self, *_: object) -> str:
        return self._scanner.rest_of_group()

    @cython.cfunc
    def _add_bytes(self, text: str) -> None:
        self._bytes.append(text[self._fallback_left :])
        self._fallback_left = max(self._fallback_left - len(text), 0)

    @cython.cfunc
    def _decoded(self, text: str) -> str:
        if text.isascii():
            return text
        number = self._default_font if self._font_number is None else self._font_number
        codec = self._fonts.get(number, syntax.NO_FONT).codec or self._document_codec
        return text.encode("latin-1").decode(codec, "replace")

    @cython.cfunc
    def _flush(self) -> None:
        if self._bytes:
            self._story.flow.runs.append((self._decoded("".join(self._bytes)), self._font))
            self._bytes.clear()

    def _character(self, word: str, _: int | None) -> None:
        if self._fallback_left:
            self._fallback_left -= 1
        else:
            self._story.flow.runs.append((_CHARACTERS[word], self._font))

    def _unicode(self, word: str, number: int | None) -> None:
        if word == "uc":
            self._fallback_size = max(number or 0, 0)
        elif number is not None:
            code = number if 0 <= number <= 0x10FFFF else number & 0xFFFF
            self._story.flow.runs.append((chr(code), self._font))
            self._fallback_left = self._fallback_size

    def _format_run(self, word: str, number: int | None) -> None:
        if word in _SWITCHES:
            self._font = changed(self._font, **{_SWITCHES[word]: number != 0})
        elif word == "fs":
            self._font = changed(self._font, size=(number or 24) / 2)
        elif word == "ulnone":
            self._font = changed(self._font, underline=False)
        else:
            rises = word == "up" and (number is None or number >= LEAST_RISE)
            self._font = changed(self._font, raised=rises or (word == "super" and number != 0))

    def _choose_font(self, word: str, number: int | None) -> None:
        if word == "plain":
            self._font, number = _PLAIN_FONT, self._default_font
        self._font_number = number
        self._font = changed(self._font, face=self._fonts.get(number or 0, syntax.NO_FONT).face)

    def _format_paragraph(self, word: str, number: int | None) -> None:
        layout = self._layout
        if word == "pard":
            layout = _PLAIN_LAYOUT
        elif word in ("intbl", "itap"):
            layout = changed(layout, in_table=number != 0)
        elif word == "li":
            layout = changed(layout, indent=(number or 0) / TWIPS_PER_POINT)
        elif word == "outlinelevel":
            layout = changed(layout, level=heading_level(number or 0))
        elif word == "s":
            layout = changed(layout, **self._styles.get(number or 0, {}))
        else:
            layout = changed(layout, centered=word == "qc")
        self._layout = layout

    def _end_paragraph(self, word: str = "", _: int | None = None) -> None:
        self._flush()
        if word in _PARAGRAPH_MARKS and self._font.deleted:
            return  # Without its closing mark, a paragraph runs on into the next.
        story: _RtfStory = self._story
        layout = changed(self._layout, in_table=True) if word == "nestcell" else self._layout
        story.flow.end_paragraph(layout, story.label, word == "cell")
        story.label, self._fallback_left = "", 0

    def _table(self, word: str, number: int | None) -> None:
        story: _RtfStory = self._story
        slot = story.next_slot
        if word == "row":
            story.flow.end_row(story.slots, story.header_row)
        elif word == "trowd":
            story.slots, story.next_slot, story.header_row = [], CellSlot(0, 0), False
        elif word == "trhdr":
            story.header_row = True
        elif word == "trleft":
            story.next_slot = slot._replace(left=number or 0)
        elif word == "clvmrg":
            story.next_slot = slot._replace(joins_above=True)
        elif word == "clmrg":
            story.next_slot = slot._replace(joins_left=True)
        else:
            story.slots.append(CellSlot(slot.left, number or 0, slot.joins_above, slot.joins_left))
            story.next_slot = CellSlot(number or 0, 0)

    def _start_story(self, word: str, _: int | None) -> None:
        if len(self._outer) > 1 and self._outer[-1][0] is self._story:
            if self._story.depth == _DEEPEST_STORY:
                raise DocumentError(
                    f"The file's notes and boxes are nested more than {_DEEPEST_STORY} deep. "
                    "Simplify it."
                )
            self._story = _RtfStory(_STORIES[word], self._story.depth + 1)
            self._layout = _PLAIN_LAYOUT
            if word == "annotation":  # Its mark is hidden text, and it is not.
                self._font = self._font._replace(hidden=False)

    def _finish_story(self) -> list[Block]:
        self._end_paragraph()
        return self._story.flow.finish()

    def _set_up(self, word: str, number: int | None) -> None:
        if word == "fonttbl":
            self._fonts |= syntax.font_entries(self._rest_of_group())
        elif word == "stylesheet":
            self._styles |= syntax.style_layouts(self._rest_of_group())
        elif word == "deff":
            self._default_font = number or 0
        else:
            codec = syntax.codec_of(_CODE_PAGES.get(word, number or 0))
            self._document_codec = codec or self._document_codec

    def _special(self, word: str, number: int | None) -> None:
        if word == "upr":  # The text comes twice, first without Unicode.
            if self._scanner.advance() == "{":
                self._rest_of_group()
                self._scanner.position += 1
        elif word == "objdata":
            self._objects += syntax.inserted_object(self._rest_of_group())
        elif word == "moMath":
            equation = syntax.equation(self._rest_of_group(), self._text_of)
            self._story.flow.runs.append((equation_text(equation), self._font))
        elif word == "sp":
            if art := _WORD_ART.search(self._rest_of_group()):
                lines = self._decoded(syntax.unescape(art[1])).splitlines()
                self._story.flow.anchored += plain_lines(lines)
        elif "\\formfield" in (code := self._rest_of_group()):
            shown = syntax.form_value(code)
            shown = shown if shown in (TICKED, UNTICKED) else self._decoded(syntax.unescape(shown))
            self._story.flow.runs.append((shown, self._font))
        elif "EQ " in code and (word := guided_word(self._text_of(code))):
            self._story.flow.runs.append((word, self._font))

    def _text_of(self, group: str) -> str:
        reader = _RtfReader(f"{{{group}}}".replace("\\fldinst", "").encode("latin-1"))
        reader._fonts, reader._document_codec = self._fonts, self._document_codec
        return text_of(lines_of(reader.document()))  # type: ignore[arg-type]


_ACTIONS: dict[str, Callable[[_RtfReader, str, int | None], object]] = {
    word: action
    for action, words in (
        (_RtfReader._rest_of_group, _UNREAD),
        (_RtfReader._character, _CHARACTERS),
        (_RtfReader._unicode, ["u", "uc"]),
        (_RtfReader._format_run, [*_SWITCHES, "ulnone", "fs", "super", "nosupersub", "sub", "up"]),
        (_RtfReader._choose_font, ["f", "plain"]),
        (_RtfReader._format_paragraph, ["pard", "intbl", "itap", "li", "outlinelevel", "s"]),
        (_RtfReader._format_paragraph, ["qc", "ql", "qr", "qj"]),
        (_RtfReader._end_paragraph, [*_PARAGRAPH_MARKS, "sect", "cell", "nestcell"]),
        (_RtfReader._table, ["row", "trowd", "trhdr", "trleft", "clvmrg", "clmrg", "cellx"]),
        (_RtfReader._start_story, _STORIES),
        (_RtfReader._set_up, ["fonttbl", "stylesheet", "deff", "ansicpg", *_CODE_PAGES]),
        (_RtfReader._special, ["upr", "sp", "fldinst", "objdata", "moMath"]),
    )
    for word in words
}
# A word with no action never becomes a string.
_WORDS = list(_ACTIONS)
_WORD_NUMBERS = cython.declare(HashMap, table_of(dict.fromkeys(_WORDS, 0)))
