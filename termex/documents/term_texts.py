"""What a worker sends back of a document: its whole text, or the rows to find terms in."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from termex.documents.blocks import Block, Line, PageBreak, Role, lines_of, text_of
from termex.documents.document import Document
from termex.documents.sections import Container, titled_lines
from termex.documents.summary import is_empty

_LONGEST_TITLE = 80
_MOST_SPACES = 5000


class TermText(NamedTuple):
    """One row. `marks` name its pages or sections, each after the offset at which it starts."""

    text: str
    marks: Sequence[tuple[int, str]] = ()


def with_left_out(
    function: Callable[[Document], Any], document: Document
) -> tuple[Any, list[str], list[str]]:
    return function(document), document.left_out, document.notes


def whole_text(document: Document) -> str:
    return storable_text(document.text)


def storable_text(text: str) -> str:
    """Databases refuse NUL, and no file format holds half a surrogate pair."""
    return text.replace("\0", "").encode("utf-8", "replace").decode()


def term_texts(section: str | None, cited: bool, document: Document) -> list[TermText] | None:
    """Return the text without running headers, footers or page numbers, with marks if `cited`.

    With `section`, it is that of the first section that matches, or None if none does.
    """
    scope: Container
    # A scan counts as empty, whatever the section, so that the summary gives the true cause.
    if section is None or is_empty(document.text):
        scope, blocks = document, document.blocks_as_typed
        lines = [line for line in lines_of(blocks) if line.role is not Role.RUNNING]
    elif matches := document.find_sections(section):
        scope, blocks = matches[0], document.blocks
        lines = [line for _, line in titled_lines(scope)]
    else:
        return None
    text = text_of(lines)
    if not cited:
        return [TermText(text)]
    has_pages = any(isinstance(block, PageBreak) for block in blocks)
    return [TermText(text, _page_marks(blocks, lines) if has_pages else _title_marks(scope, text))]


def _page_marks(blocks: list[Block], lines: list[Line]) -> list[tuple[int, str]]:
    pages = accumulate((isinstance(block, PageBreak) for block in blocks), initial=1)
    labels = {
        id(line): f"page {page}"
        for page, block in zip(pages, blocks, strict=False)
        for line in lines_of([block])
    }
    marks, offset, last = [], 0, ""
    for line in lines:
        if (label := labels.get(id(line)) or last) != last:
            marks.append((offset, last := label))
        offset += len(line.text) + 2
    return marks


def _title_marks(scope: Container, text: str) -> list[tuple[int, str]]:
    """Follow the outline's lines through the text, which may have more spaces than they."""
    marks, offset, last = [], 0, ""
    for title, line in titled_lines(scope):
        start = text.find(line.text.split(None, 1)[0], offset, offset + _MOST_SPACES)
        start = offset if start < 0 else start
        if title != last:
            marks.append((start, (last := title)[:_LONGEST_TITLE]))
        offset = start + len(line.text)
    return marks
