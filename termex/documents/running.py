"""Find the page numbers, and the headers and footers that repeat from page to page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from termex.documents.blocks import Block, Line, PageBreak, RawTable, Role, lines_of

_DEPTH = 6  # blocks from the edge of a page
_LONGEST = 250
_MOST_ROWS = 4
_LEAST_PAGES = 3
_YEARS_FROM = 1800
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:page |p\. ?)?(?:[A-Z]{1,3} ?[-–] ?)?(?P<number>\d{1,4}|[ivx]{1,4})"
    r"(?: ?(?:of|/) ?\d{1,4})?[-–—)\]. ]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
# What is numbered in step with the pages, but is no page number.
_DIVISION = re.compile(
    r"(?:chapter|section|item|part|article|note|exhibit|schedule|table|figure|step|rule) [\d.]+"
    r"|\d+\. ",
    re.IGNORECASE,
)
# A header that names what its page holds, such as "Item 1B, 2".
_GUIDE = re.compile(r"Item \d\d?[A-C]?(?:, \d\d?[A-C]?)*|PART [IV]+(?:, [IV]+)*")


class _Edge(NamedTuple):
    """A line or small table near the top or the bottom of a page."""

    page: int
    top: bool
    text: str
    lines: list[Line]


def mark_running(blocks: list[Block]) -> None:
    """Give them the role RUNNING. Only what lies outside all of a page's body can have it."""
    pages = _pages(blocks)
    margins = [
        list(_edges(page[:_DEPTH] if top else page[: -_DEPTH - 1 : -1], number, top))
        for number, page in enumerate(pages)
        for top in (True, False)
    ]
    edges = [edge for margin in margins for edge in margin]
    numbers = _page_numbers(edges)
    repeats, titles = _repeats(edges, len(pages))
    for margin in margins:
        found = list(takewhile(lambda edge: id(edge) in numbers or id(edge) in repeats, margin))
        # Pages that hold nothing else are copies of one form, and their text is the body.
        whole = bool(found) and len(found) == min(len(pages[found[0].page]), _DEPTH)
        for edge in found:
            if id(edge) in numbers or not (whole or id(edge) in titles):
                for line in edge.lines:
                    line.role = Role.RUNNING


def _pages(blocks: list[Block]) -> list[list[Block]]:
    breaks = [number for number, block in enumerate(blocks) if isinstance(block, PageBreak)]
    bounds = pairwise([-1, *breaks, len(blocks)]) if breaks else ()
    return [blocks[start + 1 : end] for start, end in bounds if end > start + 1]


def _edges(blocks: list[Block], page: int, top: bool) -> Iterator[_Edge]:
    for block in blocks:
        if isinstance(block, RawTable) and len(block.rows) > _MOST_ROWS:
            return
        lines = list(lines_of([block]))
        text = " ".join([line.text for line in lines])
        if lines and lines[0].role is Role.BODY:
            if len(text) > _LONGEST:
                return
            yield _Edge(page, top, text, lines)


def _page_numbers(edges: list[_Edge]) -> set[int]:
    """Return the ids of edges with a number that rises with the pages."""
    found = set()
    series = defaultdict(list)
    for edge in edges:
        for before, number, after in _numbers(edge):
            offset = number - edge.page
            bare = not (before or after)
            # Counting from the first page, or from just after a cover, one number is enough.
            if bare and (edge.text[:4].lower() == "page" or (-1 <= offset <= 1 and not edge.top)):
                found.add(id(edge))
            if offset < _YEARS_FROM:
                series[edge.top, offset, before, after].append(edge)
    worded = set()
    for (top, offset, before, after), members in series.items():
        sure = not (before or after) or before.lower().endswith("page ")
        if len({edge.page for edge in members}) >= (2 if sure else _LEAST_PAGES):
            found.update(map(id, members))
            if not sure:
                worded.add((top, offset, bool(before), members[0].lines[0].style))
    # The words beside the number change with each chapter, however short it is.
    for (top, offset, before, _), members in series.items():
        if (top, offset, bool(before), members[0].lines[0].style) in worded:
            found.update(map(id, members))
    return found


def _numbers(edge: _Edge) -> Iterator[tuple[str, int, str]]:
    """Yield each number that may count the pages, between the words before and after it."""
    text, style = edge.text, edge.lines[0].style
    if bare := _PAGE_NUMBER.fullmatch(text):
        digits = bare["number"].lower()
        if digits.isdigit() or digits in _ROMAN:
            yield "", int(digits) if digits.isdigit() else _ROMAN.index(digits) + 1, ""
    elif not style.level:
        division = _DIVISION.match(text)
        for match in _NUMBER.finditer(text, division.end() if division else 0):
            before, after = text[: match.start()], text[match.end() :]
            at_one_end = not (before and after)
            if before.lower().endswith("page ") or (at_one_end and not (edge.top and style.bold)):
                yield before, int(match[0]), after


def _repeats(edges: list[_Edge], page_count: int) -> tuple[set[int], set[int]]:
    """Return the ids of edges that recur, and of those among them that first give a title."""
    series = defaultdict(list)
    for edge in edges:
        style = edge.lines[0].style
        is_guide = edge.top and not style.bold and _GUIDE.fullmatch(edge.text)
        series[edge.top, edge.text[:4] if is_guide else edge.text, style.size].append(edge)
    repeats: set[int] = set()
    titles = set()
    for (top, text, _), members in series.items():
        pages = sorted({edge.page for edge in members})
        line = members[0].lines[0]
        # Slides often share a title. A heading that is a link leads back to the contents.
        if len(pages) < 2 or (line.style.level and not line.linked):
            continue
        throughout = len(pages) * 2 > page_count
        close = sum(after - before <= 2 for before, after in pairwise(pages))
        sentence = text.endswith(".") and not (line.style.bold or line.capitals)
        if throughout or (close >= _LEAST_PAGES - 1 and not sentence):
            repeats.update(map(id, members))
            if top and not line.linked and line.style.bold and not throughout:
                titles.add(id(members[0]))
    return repeats, titles
