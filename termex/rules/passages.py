"""A document or section as one searchable text that remembers where each part came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from termex.documents.blocks import Line
from termex.documents.outline.contents import contents_among
from termex.documents.sections import Container, Section
from termex.documents.tables.table import Table
from termex.documents.unwrapping.paragraphs import join_paragraphs
from termex.languages.english.figures import CURRENCY_SIGNS
from termex.rules.hits import FoundText

# In the text, a newline ends a paragraph or a table's row. These part cells and their lines.
CELL_END, CELL_LINE_END = "\t", "\v"

_WIDE_GAP = re.compile(rf"(?<![{CURRENCY_SIGNS} ])(?: ?\t|   )\s*")  # as in a typed form
# A paragraph may keep the indents of its lines, which leaves gaps that part no cells.
_GAP_IN_PROSE = re.compile(r" [a-z]+,?   +[a-z]+,? ")
_MOST_TYPED_ROWS = 60
_LONGEST_CAPTION = 130
_AMOUNT_AT_END = re.compile(r"\d(?<!\b(?:19|20)\d\d)\)?%?\Z")


@dataclass(slots=True)
class Passage:
    """A paragraph, a line of plain text, a heading, or the row of a table."""

    text: str
    section: Container
    table: Table | None = None
    row: int = 0
    is_heading: bool = False
    end: str = "\n"

    def hit(self, text: str, source: str | None = None, above: Iterable[str] = ()) -> FoundText:
        labels: tuple[str, ...] = ()
        if self.table is not None:
            labels = (*self.table.parent_labels(self.row), self.table.rows[self.row][0])
        return FoundText(text, self.section, self.table, labels, (), source, 1, above)


class Passages:
    """All that is under a heading, or in a document, without running headers and footers."""

    def __init__(self, scope: Container, known: dict[int, list[Passage]]) -> None:
        """`known` keeps the passages of each item, which several scopes may share."""
        self.items = [_heading(scope)] if isinstance(scope, Section) else []
        for holder, item in scope.walk():
            if id(item) not in known:
                known[id(item)] = _passages(item, holder)
            self.items += known[id(item)]
        texts = [item.text + item.end for item in self.items]
        self.text = "".join(texts)[:-1]
        self.starts = [0, *accumulate(map(len, texts))]

    @cached_property
    def listed(self) -> set[int]:
        """The indexes of the passages that belong to a table of contents."""
        return contents_among([item.text for item in self.items])

    def lines_above(self, index: int, *, only_captions: bool = False) -> Iterator[str]:
        """Yield the captions and headers over a typed row, as far up as its columns reach."""
        for passage in reversed(self.items[max(index - _MOST_TYPED_ROWS, 0) : index]):
            text = passage.text
            is_prose = len(text) > _LONGEST_CAPTION or (text.endswith(".") and text.count(" ") > 5)
            if passage.table is not None or (is_prose and not text.endswith(":")):
                return
            is_caption = text.startswith("(") and text.endswith(")")
            # Another row's label speaks for that row alone.
            if is_caption or not (only_captions or _AMOUNT_AT_END.search(text)):
                yield text
            if is_prose or (passage.is_heading and not text.isupper()):
                return

    def index_at(self, offset: int) -> int:
        """Return the index of the passage that holds this place in the text."""
        return bisect_right(self.starts, offset) - 1


def _heading(section: Section) -> Passage:
    """Return a heading's passage. One that runs in stays on the line of its text."""
    return Passage(section.title, section, None, 0, True, " " if section.heading.runs_in else "\n")


def _passages(item: Line | Table | Section, holder: Container) -> list[Passage]:
    if isinstance(item, Line):
        if item.text.isprintable() and "  " not in item.text:
            return [Passage(item.text, holder)]
        return [Passage(_spaced(text.strip()), holder) for text in item.text.splitlines()]
    return _rows(item, holder) if isinstance(item, Table) else [_heading(item)]


def _spaced(text: str) -> str:
    is_prose = len(text) > _LONGEST_CAPTION and _GAP_IN_PROSE.search(text)
    cells = [text] if is_prose else _WIDE_GAP.split(text)
    return CELL_END.join([" ".join(cell.split()) for cell in cells])


def _rows(table: Table, holder: Container) -> list[Passage]:
    passages = []
    for number, row in enumerate(table.grid.rows):
        cells: list[str] = []
        end = 0
        for entry in row:
            if cells and entry.start > end:
                cells.append("")
            text, lines = entry.text, entry.cell.lines
            if len(lines) > 1 and text == entry.cell.text:
                text = CELL_LINE_END.join([line.text for line in join_paragraphs([*lines])])
            cells.append(text)
            end = entry.end
        passages.append(Passage(CELL_END.join(cells), holder, table, number))
    return passages
