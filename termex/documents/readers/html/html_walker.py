# cython: language_level=3
"""Turn the events of the HTML scanner into blocks. No tree is built, so depth costs no text."""

import re
from typing import Any

import cython
from cython.cimports.termex.documents.readers.html.html_scanner import (
    END,
    START,
    TEXT,
    HtmlScanner,
    Tag,
)

from termex.documents import limits
from termex.documents.blocks import Cell, Line, PageBreak, RawTable, margin_of
from termex.documents.raised import with_marks
from termex.documents.readers.html import html_styles
from termex.documents.readers.html.html_styles import Look
from termex.documents.readers.html.html_tables import MAX_COLSPAN, MAX_ROWSPAN, span, unnest
from termex.documents.readers.paragraphs import as_printed, has_word, tidy
from termex.documents.readers.symbols import from_symbol_font

# Deeper tables are read as paragraphs.
MAX_TABLE_DEPTH = 40
_SAME_LINE = 3  # points between the tops of two pieces

INLINE = cython.declare(cython.int, html_styles.INLINE)
BLOCK = cython.declare(cython.int, html_styles.BLOCK)
TABLE = cython.declare(cython.int, html_styles.TABLE)
ROW = cython.declare(cython.int, html_styles.ROW)
CELL = cython.declare(cython.int, html_styles.CELL)
RULE = cython.declare(cython.int, html_styles.RULE)
SHEET = cython.declare(cython.int, html_styles.SHEET)
PIECE = cython.declare(cython.int, html_styles.PIECE)
EMPHASIS = cython.declare(cython.int, html_styles.EMPHASIS)

# A site's style sheet, which is not saved with the page, hides these until the mouse is on them.
_HOVER_CARD = re.compile(
    r"(?:(?:rollover|tooltip|popover)[-_]*(?:block|content|text)|hovercard)(?!\S)"
)
_PAGE_COMMENT = re.compile(r"\s*(?:page\s?break|field: page;)", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"[- ]*(?:[A-Z]-)?\d{1,3}[- ]*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


@cython.cfunc
def fixed_spaces(text: str) -> cython.int:
    """Count the leading spaces that a browser does not collapse."""
    count: cython.int = 0
    for character in text:
        if not character.isspace():
            break
        if character not in " \t\r\n":
            count += 4 if character == "\u2003" else 1
    return count


@cython.cclass
class HtmlTable:
    rows: list
    outside: list  # where blocks go that are in no cell
    row_open: cython.bint
    nested: cython.bint  # a cell holds more than lines

    def __init__(self, outside: list) -> None:
        self.rows = []
        self.outside = outside


@cython.final
@cython.cclass
class Walker:
    """Reads one page."""

    blocks: list  # the open cell's, else the document's
    looks: list  # one for each open element
    unseen: Look  # for all that lies in a removed element
    tables: list
    excess_tables: cython.int
    pieces: list  # the text of the open line
    piece_looks: list
    hanging: cython.Py_ssize_t  # how many of them are a floated mark, which the next block joins
    line_top: Any  # of the last piece that was placed by position
    cascade: Any
    rule_count: cython.int
    read_frame: Any  # reads the markup of a page within the page
    address: Any  # of the open link, else None
    last_address: Any
    link_end: cython.Py_ssize_t  # how many pieces the open line had when its last link closed
    linked: cython.Py_ssize_t  # its characters that lead to another page
    page: Any  # gathers where the lines lie, if this may be a web page
    opened: list  # for it: each open block element's first line and names

    def __init__(self, read_frame: Any, page: Any) -> None:
        self.read_frame, self.page, self.opened = read_frame, page, []
        self.blocks, self.tables, self.pieces, self.piece_looks = [], [], [], []
        self.looks, self.unseen = [Look()], Look(removed=True)
        self.cascade = html_styles.Cascade()

    def walk(self, source: bytes) -> list:
        """Return the blocks of UTF-8 markup."""
        scanner: HtmlScanner = HtmlScanner(source)
        count: cython.Py_ssize_t = 0
        while event := scanner.advance():
            count += 1
            if not count & 0xFFFF:
                limits.check()
            if event == START:
                self.start(scanner.tag)
            elif event == END:
                self.end(scanner.text)
            elif event == TEXT:
                self.data(scanner.text)
            elif _PAGE_COMMENT.match(scanner.text):
                self.break_page()
        self.end_line()
        return self.blocks

    @cython.cfunc
    def start(self, written: Tag) -> None:
        tag: str = written.name.text
        given: dict = written.attributes
        look = self.find_look(tag, written)
        self.looks.append(look)
        if look.removed:
            if "srcdoc" in given and not self.looks[-2].removed:
                self.end_line()
                self.blocks += self.read_frame(given["srcdoc"])
            return
        kind: cython.int = look.kind
        if tag == "a":
            self.open_link(given.get("href"), look)
        if look.page_before:
            self.break_page()
        if kind == INLINE:
            if look.spaced and self.pieces:
                self.add(" ", look)
            if tag == "input":
                self.data(html_styles.shown_by_input(given))
            return
        if kind == PIECE:
            self.open_piece(look)
            return
        if kind != BLOCK or look.clears or len(self.pieces) != self.hanging:
            self.end_line()
        if self.page is not None:
            self.opened.append((len(self.page.lines), given))
        if kind == TABLE:
            self.open_table()
        elif kind == RULE:
            self.rule()
        elif kind != BLOCK and self.tables and not self.excess_tables:
            self.open_part(tag, given)

    @cython.cfunc
    def end(self, tag: str) -> None:
        look = self.looks.pop()
        kind: cython.int = look.kind
        if look.removed:
            return
        if look.floats and html_styles.MARK.fullmatch(tidy("".join(self.pieces[:20]))):
            self.add(" ", look)
            self.hanging = len(self.pieces)
        elif kind not in (INLINE, PIECE):
            self.end_line()
        elif (look.spaced or kind == PIECE) and self.pieces and tag != "img":
            self.add(" ", look)
        if tag == "a":
            self.last_address, self.address, self.link_end = self.address, None, len(self.pieces)
        if self.page is not None and kind not in (INLINE, PIECE):
            self.page.add_region(tag, *self.opened.pop())
        if kind == TABLE:
            self.close_table()
        elif kind in (ROW, CELL) and self.tables and not self.excess_tables:
            table: HtmlTable = self.tables[-1]
            self.close_cell(table)
            table.row_open = table.row_open and kind == CELL
        if look.page_after:
            self.break_page()

    @cython.cfunc
    def data(self, text: str) -> None:
        look = self.looks[-1]
        if look.removed or look.invisible:
            if look.kind == SHEET:
                self.cascade.sheet.add(text)
                self.rule_count = self.cascade.sheet.count
        elif look.face:
            self.add(from_symbol_font(text, look.face), look)
        elif look.preformatted:
            self.add(text.replace("\r\n", "\n").replace("\r", "\n"), look)
        elif len(self.pieces) > self.hanging or text.strip(" \t\r\n"):
            self.add(text, look)

    @cython.cfunc
    def find_look(self, tag: str, written: Tag) -> Look:
        parent = self.looks[-1]
        if parent.removed and tag != "style" and not parent.until_paragraph:
            return self.unseen
        attributes: dict = written.attributes
        if (
            tag == "span"
            and self.page is not None
            and _HOVER_CARD.search(attributes.get("class", ""))
        ):
            return self.unseen
        if written.key is None:
            written.key = html_styles.key_of(tag, attributes)
        key = written.key
        if self.rule_count:
            names = attributes.get("class", ""), attributes.get("id", "")
            key = (key, self.cascade.sheet.has_rule_for(*names) and names, self.rule_count)
        look = parent.children.get(key)
        if look is None:
            look = parent.children[key] = self.cascade.look(parent, tag, attributes)
        return look

    @cython.cfunc
    def add(self, text: str, look: Look) -> None:
        self.pieces.append(text)
        self.piece_looks.append(look)
        if self.address is not None and self.page is not None and not look.linked:
            self.linked += len(tidy(text))

    @cython.cfunc
    def open_link(self, address: Any, look: Look) -> None:
        """Start a link, with a space before it if it touches one to another address."""
        is_other = address is not None and self.last_address not in (None, address)
        if is_other and self.pieces and len(self.pieces) == self.link_end:
            self.add(" ", look)
        self.address = address

    @cython.cfunc
    def open_piece(self, look: Look) -> None:
        if look.top is not None:
            if self.line_top is None or abs(look.top - self.line_top) > _SAME_LINE:
                self.end_line()
            self.line_top = look.top
        if self.pieces:
            self.add(" ", look)

    @cython.cfunc
    def end_line(self) -> None:
        if not self.pieces:
            return
        if self.piece_looks[0].preformatted:
            self.end_preformatted()
        else:
            self.emit(self.pieces, self.piece_looks, False)
        self.pieces, self.piece_looks, self.hanging = [], [], 0
        self.link_end = self.linked = 0

    @cython.cfunc
    def end_preformatted(self) -> None:
        """Make a line of each paragraph. Its spaces and single line breaks stay."""
        pieces: list = []
        looks: list = []
        for piece, look in zip(self.pieces, self.piece_looks, strict=True):
            if pieces and pieces[-1].rstrip(" \t").endswith("\n"):
                pieces[-1], piece = pieces[-1].rstrip(" \t")[:-1], "\n" + piece
            for number, part in enumerate(_BLANK_LINE.split(piece)):
                if number:
                    self.emit(pieces, looks, True)
                    pieces, looks = [], []
                pieces.append(part)
                looks.append(look)
        self.emit(pieces, looks, True)

    @cython.cfunc
    def emit(self, pieces: list, looks: list, verbatim: cython.bint) -> None:
        """Join the pieces into a line, whose style is what all of its words share."""
        for look in looks:
            if look.raised:
                pieces = with_marks(pieces, [each.raised for each in looks])
                break
        raw: str = pieces[0] if len(pieces) == 1 else "".join(pieces)
        text: str = as_printed(raw).strip() if verbatim else tidy(raw)
        if not text:
            return
        first = longest = None
        marks: cython.int = -1
        most: cython.Py_ssize_t = 0
        emphasised: cython.Py_ssize_t = len(pieces)
        linked: cython.bint = False
        for index in range(len(pieces)):
            piece: str = pieces[index]
            look = looks[index]
            if not has_word(piece) or (look.raised and first is not None):
                continue
            first = look if first is None else first
            own: cython.int = look.marks
            marks &= own
            linked = linked or look.linked
            if not own & EMPHASIS and index < emphasised:
                emphasised = index
            if len(piece) > most:
                longest, most = look, len(piece)
        if first is None or longest is None:
            first = longest = looks[0]
            marks = first.marks
        run_in = 0
        if emphasised and not marks & EMPHASIS and first.marks & EMPHASIS:
            opening: str = "".join(pieces[:emphasised])
            run_in = len(opening.strip() if verbatim else tidy(opening))
        key = (marks, longest.size, fixed_spaces(raw))
        styles: dict = first.styles
        style = styles.get(key)
        if style is None:
            style = styles[key] = first.style(*key)
        line = Line(text, style, first.role, run_in, linked, margin_of(raw) if verbatim else None)
        self.blocks.append(line)
        if self.page is not None:
            self.page.add_line(line, self.linked)

    @cython.cfunc
    def break_page(self) -> None:
        self.end_line()
        if self.blocks and not isinstance(self.blocks[-1], PageBreak):
            self.blocks.append(PageBreak())

    @cython.cfunc
    def rule(self) -> None:
        """Take a rule under a bare number as the end of a page."""
        last = self.blocks[-1] if self.blocks and not self.tables else None
        if isinstance(last, Line) and _PAGE_NUMBER.fullmatch(last.text):
            self.break_page()

    @cython.cfunc
    def open_table(self) -> None:
        if len(self.tables) < MAX_TABLE_DEPTH:
            self.flush_rows()
            self.tables.append(HtmlTable(self.blocks))
        else:
            self.excess_tables += 1

    @cython.cfunc
    def flush_rows(self) -> None:
        """Hand over the open table's rows, unless one of its cells is open."""
        if self.tables:
            table: HtmlTable = self.tables[-1]
            if self.blocks is table.outside and table.rows:
                self.blocks += unnest(table.rows) if table.nested else [RawTable(table.rows)]
                table.rows, table.row_open = [], False

    @cython.cfunc
    def open_part(self, tag: str, given: dict) -> None:
        """Start a row or a cell, which ends any that was left open."""
        table: HtmlTable = self.tables[-1]
        self.close_cell(table)
        if tag == "tr" or not table.row_open:
            table.rows.append([])
            table.row_open = True
        if tag == "tr":
            return
        colspan = span(given["colspan"], MAX_COLSPAN, 1) if "colspan" in given else 1
        rowspan = span(given["rowspan"], MAX_ROWSPAN, MAX_ROWSPAN) if "rowspan" in given else 1
        table.rows[-1].append(Cell((), colspan, rowspan, tag == "th"))
        self.blocks = []

    @cython.cfunc
    def close_cell(self, table: HtmlTable) -> None:
        if self.blocks is table.outside:
            return
        for block in self.blocks:
            table.nested |= type(block) is not Line
        table.rows[-1][-1].lines = tuple(self.blocks)
        self.blocks = table.outside

    @cython.cfunc
    def close_table(self) -> None:
        if self.excess_tables:
            self.excess_tables -= 1
            return
        self.close_cell(self.tables[-1])
        self.flush_rows()
        self.tables.pop()
