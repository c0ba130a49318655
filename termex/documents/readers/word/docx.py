"""Word 2007 and later: headers, the body with each note after its paragraph, then footers.

office-oxide, the best library for this format, gives bare text sooner. But it turns Wingdings check
boxes into letters, drops words that have a guide to pronunciation, and adds words of its own
("Series", "Categories") to charts, which would then count as terms.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, cast

from termex.documents import limits
from termex.documents.blocks import Block, Line, Role, lines_of
from termex.documents.formats import identify, reader_of
from termex.documents.readers.drawing import GRAPHIC_TAGS, graphic_blocks, text_lines
from termex.documents.readers.equations import MATH, equation_text
from termex.documents.readers.flow import COLUMN_WIDTH, CellSlot, FlowRow, lay_out
from termex.documents.readers.package import MC, A, Element, PackagePart, R, chosen, is_on
from termex.documents.readers.paragraphs import (
    LINE_BREAK,
    Font,
    OpenFields,
    TextRun,
    in_role,
    paragraph_blocks,
    plain_lines,
)
from termex.documents.readers.symbols import check_box, symbol, symbol_face
from termex.documents.readers.word.docx_lists import DocxLists
from termex.documents.readers.word.docx_repeats import SHARED, without_repeats
from termex.documents.readers.word.docx_styles import (
    VALUE,
    DocxStyles,
    W,
    first_child,
    is_set,
    number,
    styles_of,
    value_of,
)

_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_WORD_ART = "{urn:schemas-microsoft-com:vml}textpath"
_ALTERNATIVES = f"{MC}AlternateContent"
_PARAGRAPH, _TABLE, _CONTROL = f"{W}p", f"{W}tbl", f"{W}sdt"
_EQUATIONS = (f"{MATH}oMathPara", f"{MATH}oMath")
_PARAGRAPHS = (_PARAGRAPH, *_EQUATIONS)  # An equation may stand alone.
_BLOCKS = (*_PARAGRAPHS, _TABLE, f"{W}altChunk")
_CELL_PROPERTIES, _MERGING = f"{W}tcPr", (f"{W}gridSpan", f"{W}vMerge", f"{W}hMerge")
_CELLS = (f"{W}tc",)
_TEXT, _RUN = f"{W}t", f"{W}r"
_PARAGRAPH_PROPERTIES, _RUN_PROPERTIES = f"{W}pPr", f"{W}rPr"
_UNREAD = {
    W + name
    for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "tcPr", "rt", "delText")
}
_CHARACTERS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": LINE_BREAK,
    f"{W}cr": LINE_BREAK,
    f"{W}noBreakHyphen": "-",
}
_NOTE_KINDS = ("footnote", "endnote", "comment")
_REFERENCES = {f"{W}{kind}Reference": kind for kind in _NOTE_KINDS}
_CODE = f"{W}instrText"
_HEX = re.compile("[0-9a-fA-F]{1,4}")
_GRAPHICS = {f"{W}drawing", f"{W}pict", f"{W}object"}


def read(main: PackagePart) -> list[Block]:
    styles = styles_of(next((part.read() for part in main.related("styles")), b""))
    lists = DocxLists(main)
    notes = {
        (kind, note.get(f"{W}id")): in_role(story.blocks(note), Role.NOTE)
        for kind in _NOTE_KINDS
        for story in [DocxStory(part, styles, lists) for part in main.related(f"{kind}s")]
        for note in story.root
        if note.get(f"{W}type", "normal") == "normal"
    }

    def running(kind: str) -> list[Line]:
        stories = [DocxStory(part, styles, lists) for part in main.related(kind)]
        return in_role(
            [block for story in stories for block in story.blocks(story.root)], Role.RUNNING
        )

    story = DocxStory(main, styles, lists, notes)
    body = story.blocks(story.root)
    # What is left belongs to deleted text, unless the body never refers to it.
    for reference in story.root.iter(*_REFERENCES) if notes else ():
        notes.pop((_REFERENCES[reference.tag], reference.get(f"{W}id")), None)
    body += [line for lines in notes.values() for line in lines]
    return [*running("header"), *body, *running("footer")]


class _DocxParagraph:
    def __init__(self, font: Font, runs: list[TextRun]) -> None:
        self.font, self.runs, self.linked = font, runs, False
        self.anchored: list[Block] = []  # text boxes, charts and diagrams
        self.fields = OpenFields()


class DocxStory:
    """Reads the paragraphs and tables of one part."""

    _due_notes: list[Line]
    _table_style: Any
    _unfinished: list[TextRun]  # of a paragraph whose closing mark was deleted

    def __init__(
        self,
        part: PackagePart,
        styles: DocxStyles,
        lists: DocxLists,
        notes: dict[tuple[str, str], list[Line]] | None = None,
    ) -> None:
        self._part, self._lists, self._count = part, lists, 0
        self._notes = {} if notes is None else notes
        self.root, self._shared = without_repeats(part.read())
        self._has_deletions = next(self.root.iter(f"{W}del"), None) is not None
        self._due_notes, self._unfinished, self._table_style = [], [], None
        # A shared set of properties is one element, so each is worked out once.
        self._look, self._font = lru_cache(styles.paragraph), lru_cache(styles.run)
        self._merging = lru_cache(_merging)

    def blocks(self, parent: Element, *, outermost: bool = True) -> list[Block]:
        blocks: list[Block] = []
        for child in _content(parent, _BLOCKS):
            self._count += 1
            if not self._count % 1000:
                limits.check()
            if (tag := child.tag) in _PARAGRAPHS:
                blocks += self._paragraph(child)
            elif tag == _TABLE:
                blocks.append(self._table(child))
            elif chunk := self._part.target(child.get(f"{R}id")):
                blocks += _inserted(chunk)
            if outermost and self._due_notes:
                blocks += self._due_notes
                self._due_notes = []
        return blocks

    def _table(self, table: Element) -> Block:
        outer_style = self._table_style
        self._table_style = value_of(first_child(table, f"{W}tblPr"), "tblStyle")
        rows = []
        for row in _content(table, (f"{W}tr",)):
            properties = first_child(row, f"{W}trPr")
            if first_child(properties, f"{W}del") is None:
                skipped = number(value_of(properties, "gridBefore"))
                header = is_set(first_child(properties, f"{W}tblHeader"))
                rows.append(FlowRow(self._cells(row, skipped * COLUMN_WIDTH), header))
        self._table_style = outer_style
        return lay_out(rows)

    def _cells(self, row: Element, left: int) -> list[tuple[CellSlot, list[Line]]]:
        cells = []
        for cell in _content(row, _CELLS):
            children = cell[:]
            properties = self._properties(children, _CELL_PROPERTIES)
            width, joins_above, joins_left = self._merging(properties)
            blocks = self.blocks(children, outermost=False)
            lines = list(lines_of(blocks)) if blocks else []
            cells.append((CellSlot(left, left + width, joins_above, joins_left), lines))
            left += width
        return cells

    def _properties(self, children: list[Element], tag: str) -> Element:
        """Return the properties among the children, or the shared set that they stand for."""
        own = first_child(children, tag)
        return own if own is None else self._shared.get(own.get(SHARED), own)

    def _paragraph(self, element: Element) -> list[Block]:
        children = element[:] if element.tag == _PARAGRAPH else [element]
        if not (children or self._unfinished):
            return []
        properties = self._properties(children, _PARAGRAPH_PROPERTIES)
        layout, font = self._look(properties, self._table_style)
        paragraph = _DocxParagraph(font, self._unfinished)
        self._unfinished = []
        self._inline(children, paragraph)
        if self._has_deletions and _runs_on(element, properties):
            self._unfinished = paragraph.runs
            return paragraph.anchored
        label = self._lists.label(layout.list_id, layout.list_depth) if layout.list_id else ""
        if paragraph.linked:
            layout = layout._replace(contents=True)
        return paragraph_blocks(paragraph.runs, layout, label) + paragraph.anchored

    def _inline(self, parent: Element, paragraph: _DocxParagraph) -> None:
        for child in parent:
            tag = child.tag
            if tag == _TEXT and (shared := child.get(SHARED)) in self._shared:
                if (text := child.text) and not paragraph.fields.hiding:
                    paragraph.runs.append((text, self._font(self._shared[shared], paragraph.font)))
            elif tag == _RUN:
                self._run(child, paragraph, paragraph.font)
            elif tag in _UNREAD or not len(child):
                continue
            elif tag in _EQUATIONS:
                paragraph.runs.append((equation_text(child), paragraph.font))
                for reference in child.iter(*_REFERENCES):
                    self._run([reference], paragraph, paragraph.font)
            elif tag == _ALTERNATIVES:
                self._inline(chosen(child), paragraph)
            elif tag == _CONTROL and (box := child.find(f"{W}sdtPr/{_W14}checkbox")) is not None:
                ticked = any(is_on(state.get(f"{_W14}val")) for state in box.iter(f"{_W14}checked"))
                paragraph.runs.append((check_box(ticked), paragraph.font))
            else:
                paragraph.linked |= tag == f"{W}hyperlink" and child.get(f"{R}id") is None
                self._inline(child, paragraph)

    def _run(self, run: Element, paragraph: _DocxParagraph, font: Font) -> None:
        for child in run:
            tag = child.tag
            text = ""
            if tag == _TEXT:
                text = child.text or ""
            elif tag == _RUN_PROPERTIES:
                font = self._font(child, font)
            elif tag == _CODE:
                paragraph.fields.code += child.text or ""
            elif tag in _CHARACTERS:
                text = _CHARACTERS[tag]
            elif tag == f"{W}fldChar":
                word = paragraph.fields.pass_mark(child.get(f"{W}fldCharType"))
                if shown := word or _form_value(child):
                    paragraph.runs.append((shown, font))
            elif font.hidden and tag != f"{W}commentReference":
                continue
            elif tag == f"{W}sym":
                face = symbol_face(child.get(f"{W}font", ""))
                code = _HEX.match(child.get(f"{W}char", ""))
                text = symbol(face, int(code[0], 16)) if code else " "
            elif tag in _REFERENCES:
                self._due_notes += self._notes.pop((_REFERENCES[tag], child.get(f"{W}id")), ())
            elif tag in _GRAPHICS:
                paragraph.anchored += self._graphic(child)
            elif tag == _ALTERNATIVES:
                self._run(chosen(child), paragraph, font)
            elif tag == f"{W}ruby":
                self._inline(child, paragraph)
            if text and not paragraph.fields.hiding:
                paragraph.runs.append((text, font))

    def _graphic(self, graphic: Element) -> Iterator[Block]:
        for child in graphic:
            tag = child.tag
            if tag == f"{W}txbxContent":
                yield from self.blocks(child, outermost=False)
            elif tag == _WORD_ART:
                yield from plain_lines(child.get("string", "").split("\n"))
            elif tag == f"{A}txBody":
                yield from text_lines(child)
            elif tag == f"{A}graphicData" and len(child) == 1 and not len(child[0]):
                for reference in child.iterchildren(GRAPHIC_TAGS):
                    yield from graphic_blocks(reference, self._part)
            elif len(child):
                yield from self._graphic(chosen(child) if tag == _ALTERNATIVES else child)


def _inserted(chunk: PackagePart) -> list[Block]:
    """Read a file that Word merges into the document when it next opens it."""
    kind, content = identify(chunk.read(), chunk.name)
    return cast(list[Block], reader_of(kind)(content))


def _content(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    """Return the children with these tags, through content controls and other wrappers."""
    found = []
    for child in parent:
        tag = child.tag
        if tag in tags:
            found.append(child)
        elif tag not in _UNREAD and len(child):
            found += _content(chosen(child) if tag == _ALTERNATIVES else child, tags)
    return found


def _merging(properties: Element) -> tuple[int, bool, bool]:
    """Return a cell's width, and whether it continues the one above and the one beside."""
    values = {e.tag: e.get(VALUE, "continue") for e in (() if properties is None else properties)}
    span, above, beside = map(values.get, _MERGING)
    return max(number(span), 1) * COLUMN_WIDTH, above == "continue", beside == "continue"


def _runs_on(paragraph: Element, properties: Element) -> bool:
    """Say whether a revision joins this paragraph to the next."""
    if properties is None or next(properties.iter(f"{W}del"), None) is None:
        return False
    following = paragraph.getnext()
    return following is not None and following.tag == _PARAGRAPH


def _form_value(mark: Element) -> str:
    """Return what a check box or a drop-down list shows, which no run holds."""
    for box in mark.iter(f"{W}checkBox"):
        state = box.find(f"{W}checked")
        return check_box(is_set(box.find(f"{W}default") if state is None else state))
    for menu in mark.iter(f"{W}ddList"):
        entries = [entry.get(VALUE, "") for entry in menu.iter(f"{W}listEntry")]
        index = number(value_of(menu, "result") or value_of(menu, "default"))
        return "".join(entries[index : index + 1])
    return ""
