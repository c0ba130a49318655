"""OpenDocument text, slides and drawings, with the charts and sheets that they hold.

Headers come first, each note follows its paragraph, and a slide's title opens it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from termex.documents import limits
from termex.documents.blocks import Block, Cell, Line, RawTable, Role, lines_of
from termex.documents.readers.html.html_tables import MAX_COLSPAN, MAX_ROWSPAN
from termex.documents.readers.numbering import Counters
from termex.documents.readers.open_document_styles import (
    DRAW,
    OFFICE,
    PRESENTATION,
    STYLE,
    TABLE,
    TEXT,
    OdfStyles,
)
from termex.documents.readers.package import Element, Package, parse
from termex.documents.readers.paragraphs import (
    LINE_BREAK,
    Font,
    TextRun,
    changed,
    in_role,
    paragraph_blocks,
    plain_lines,
)
from termex.documents.readers.word.docx_styles import number

_PARAGRAPH, _HEADING, _SPAN, _STYLE = f"{TEXT}p", f"{TEXT}h", f"{TEXT}span", f"{TEXT}style-name"
_LIST, _TABLE, _CELL = f"{TEXT}list", f"{TABLE}table", f"{TABLE}table-cell"
_WIDE, _HIGH, _COLUMNS, _ROWS = (
    f"{TABLE}number-{way}-{how}" for how in ("spanned", "repeated") for way in ("columns", "rows")
)
_CHARACTERS = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": LINE_BREAK}
_NOTES = {f"{TEXT}note", f"{OFFICE}annotation", f"{PRESENTATION}notes"}
_NOTES.add("{http://openoffice.org/2009/office}annotation")
_UNREAD = {
    *(TEXT + name for name in ("tracked-changes", "note-citation", "ruby-text", "number")),
    *(TEXT + name for name in ("script", "hidden-text", "page-number", "page-count", "sheet-name")),
    *(OFFICE + name for name in ("binary-data", "meta", "master-styles", "forms")),
    f"{TABLE}tracked-changes",
    f"{TABLE}content-validations",
}
_MARGINS = ("header", "footer", "date-time", "page-number")
_DECLARED = tuple(f"{PRESENTATION}{kind}-decl" for kind in _MARGINS)
_CELL_BYTES = 30  # what a repeated cell counts for in the limit on unpacking, besides its text


class _List(NamedTuple):
    key: Any = None
    style: str | None = None
    depth: int = -1


def read(source: Element, folder: str = "") -> list[Block]:
    """Read flat XML, or the document in a folder of a package."""
    package = source if isinstance(source, Package) else None
    content = shared = parse(package.read(f"{folder}content.xml")) if package else source
    if package and f"{folder}styles.xml" in package.entries:
        shared = parse(package.read(f"{folder}styles.xml"))
    reader = _OdfReader(OdfStyles(shared, content), package, folder)
    body = reader.blocks(content.find(f"{OFFICE}body"))
    margins = _OdfReader(OdfStyles(shared), package, folder)
    used = {page.get(f"{DRAW}master-page-name") for page in content.iterfind(f"*/*/{DRAW}page")}
    headers: list[Block] = []
    footers: list[Block] = [*plain_lines(text.text or "" for text in content.iter(_DECLARED))]
    for master in shared.iterfind(f"{OFFICE}master-styles/{STYLE}master-page"):
        for part in master if not used or master.get(f"{STYLE}name") in used else ():
            # The other placeholders of a master hold only prompts.
            is_shown = part.get(f"{PRESENTATION}class", "footer") in _MARGINS[:2]
            if is_shown and part.tag not in _NOTES and part.get(f"{STYLE}display") != "false":
                (headers if "}header" in part.tag else footers).extend(margins.blocks([part]))
    return [*in_role(headers, Role.RUNNING), *body, *in_role(footers, Role.RUNNING)]


class _OdfReader:
    _label: str  # of the list item whose first paragraph comes next
    _keys: dict[str | None, Any]  # of lists, by ID and by style

    def __init__(self, styles: OdfStyles, package: Package | None, folder: str) -> None:
        self._styles, self._package, self._folder = styles, package, folder
        self._counters, self._label, self._keys = Counters(), "", {}

    def blocks(self, parent: Element, within: _List = _List()) -> list[Block]:  # noqa: B008
        blocks: list[Block] = []
        for child in () if parent is None else parent:
            tag = child.tag
            if tag in (_PARAGRAPH, _HEADING):
                blocks += self._paragraph(child)
            elif tag == _LIST:
                blocks += self._list(child, within)
            elif tag == _TABLE:
                blocks.append(RawTable([*self._rows(child)]))
                blocks += self.blocks(child.find(f"{TABLE}shapes"))
            elif tag not in _UNREAD and child.get(f"{TEXT}display") != "none":
                blocks += self._other(child)
        return blocks

    def _other(self, element: Element) -> list[Block]:
        limits.check()
        if element.tag == f"{DRAW}object" and self._package:
            address = element.get("{http://www.w3.org/1999/xlink}href", "").lower().strip("#./")
            folder = f"{self._folder}{address}/"
            if f"{folder}content.xml" in self._package.entries:
                return read(self._package, folder)
        blocks = self.blocks(element)
        kind = element.get(f"{PRESENTATION}class")
        if element.tag in _NOTES or kind in _MARGINS:
            lines = [line for line in lines_of(blocks) if line.role is not Role.RUNNING]
            return [*in_role(lines, Role.RUNNING if kind else Role.NOTE)]
        if element.tag == f"{TEXT}index-body":
            for line in lines_of(blocks):
                line.linked = True
        if kind == "title":
            return [*plain_lines([" ".join([line.text for line in lines_of(blocks)])], level=1)]
        if element.tag == f"{DRAW}page":
            blocks.sort(key=lambda block: not (isinstance(block, Line) and block.style.level))
        return blocks

    def _list(self, element: Element, outer: _List) -> Iterator[Block]:
        style = element.get(_STYLE) or outer.style
        if style is None and (first := next(element.iter(_PARAGRAPH, _HEADING), None)) is not None:
            style = self._styles.list_of(first.get(_STYLE))
        key = outer.key or object()
        if outer.key is None:
            follows = style if element.get(f"{TEXT}continue-numbering") == "true" else ""
            key = self._keys.get(element.get(f"{TEXT}continue-list") or follows, key)
            self._keys[style] = self._keys[
                element.get("{http://www.w3.org/XML/1998/namespace}id")
            ] = key
        inner = _List(key, style, outer.depth + 1)
        for item in element:
            if item.tag == f"{TEXT}list-item" and len(item) and item[0].tag != f"{TEXT}list":
                self._label = self._count(item, key, style or "", inner.depth)
            yield from self.blocks(item, inner)

    def _count(self, item: Element, key: Any, style: str | None, depth: int) -> str:
        start = number(item.get(f"{TEXT}start-value")) or None
        return self._counters.label(key, self._styles.levels(style), depth, start)

    def _paragraph(self, element: Element) -> list[Block]:
        layout, font = self._styles.paragraph(element.get(_STYLE))
        label, self._label = self._label, ""
        if element.tag == _HEADING:
            level = max(number(element.get(f"{TEXT}outline-level")), 1)
            layout = changed(layout, level=min(level, 9))
            is_listed = element.getparent().tag.startswith(f"{TEXT}list")
            if not is_listed and element.get(f"{TEXT}is-list-header") != "true":
                label = self._count(element, None, None, level - 1)
        runs: list[TextRun] = []
        after: list[Block] = []
        self._inline(element, font, runs, after)
        return paragraph_blocks(runs, layout, label) + after

    def _inline(self, parent: Element, font: Font, runs: list[TextRun], after: list[Block]) -> None:
        if text := parent.text:
            runs.append((text.replace("\n", " "), font))
        for child in parent if len(parent) else ():
            tag = child.tag
            if tag == _SPAN:
                self._inline(child, self._styles.span(font, child.get(_STYLE)), runs, after)
            elif tag in _CHARACTERS:
                runs.append((_CHARACTERS[tag], font))
            elif tag in _NOTES or tag.startswith(DRAW):
                after += self._other(child)
            elif tag not in _UNREAD:
                self._inline(child, font, runs, after)
            if text := child.tail:
                runs.append((text.replace("\n", " "), font))

    def _rows(self, parent: Element) -> Iterator[list[Cell]]:
        is_header = parent.tag == f"{TABLE}table-header-rows"
        for row in parent:
            if row.tag != f"{TABLE}table-row":
                yield from self._rows(row) if "row" in row.tag else ()
                continue
            cells: list[Cell] = []
            filled = 0  # the length of the row's text
            for cell in row.iterchildren(_CELL):
                given = dict(cell.items())
                wide, high = _count_of(given, _WIDE), _count_of(given, _HIGH)
                lines = list(lines_of(self.blocks(cell)))
                times = _count_of(given, _COLUMNS)
                filled += times * sum([len(line.text) + _CELL_BYTES for line in lines])
                # A sheet repeats a blank cell to its very edge.
                cells += (
                    [Cell(lines, wide, high, is_header)] * times
                    if lines
                    else [Cell((), min(wide * times, MAX_COLSPAN), high)]
                )
            times = _count_of(row, _ROWS, MAX_ROWSPAN) if filled else 1
            limits.current().unpack(filled * times)
            yield from [cells] * times


def _count_of(element: Element, name: str, most: int = MAX_COLSPAN) -> int:
    count = element.get(name)
    return 1 if count is None else min(max(number(count), 1), most)
