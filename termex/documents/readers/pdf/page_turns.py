"""Join the sentences and tables that run on from one page to the next."""

import re
from itertools import pairwise

from termex.documents.blocks import Block, Cell, Line, PageBreak, RawTable, Role
from termex.documents.readers.pdf.hyphens import BREAK, ends_in_hyphen
from termex.documents.readers.pdf.paragraphs import is_unfinished
from termex.documents.running import mark_running

_NEAR_EDGE = 6  # blocks, so as to look past a running header or footer
_HEADER_CELL = re.compile(r"(?:.*\W)?(?:19|20)\d\d")


def join_pages(pages: list[list[Block]]) -> list[Block]:
    """Return the blocks of each page and a break after it. What runs on stays where it began."""
    blocks = [block for page in pages for block in (*page, PageBreak())]
    if not any(_may_run_on(page) for page in pages[1:]):
        return blocks
    mark_running(blocks)
    moved = set()
    # From the back, so that a table of many pages ends up whole on its first.
    for later, earlier in pairwise(reversed(pages)):
        end, start = _body(earlier[-_NEAR_EDGE:]), _body(later[:_NEAR_EDGE])
        if end and start and (rest := _join_table(end[-1], start[0]) or _join_text(end, start)):
            moved.add(id(rest))
    return [block for block in blocks if id(block) not in moved]


def _may_run_on(page: list[Block]) -> bool:
    return any(not isinstance(top, Line) or top.text[0].islower() for top in page[:_NEAR_EDGE])


def _body(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if not isinstance(block, Line) or block.role is Role.BODY]


def _join_text(end: list[Block], start: list[Block]) -> Line | None:
    """Return the line that was added to the sentence that it ends. Footnotes may lie between."""
    for depth, rest in enumerate(start[:2]):
        if not (isinstance(rest, Line) and rest.text[0].islower()):
            continue
        alike = [
            line for line in end if isinstance(line, Line) and line.style[:2] == rest.style[:2]
        ]
        # On a page or two, a page number is not known as one.
        for line in reversed([line for line in alike if not line.text.isdigit()][-1:]):
            if ends_in_hyphen(line.text):
                line.text = line.text[:-1] + BREAK + rest.text
                return rest
            if not depth and is_unfinished(line.text) and rest.text[1:2] not in (")", "."):
                line.text += " " + rest.text
                return rest
    return None


def _join_table(table: Block, rest: Block) -> RawTable | None:
    """Return the rows that were added to the table, if they bring no new header."""
    if not (isinstance(table, RawTable) and isinstance(rest, RawTable)):
        return None
    header, first = table.rows[0], rest.rows[0]
    if sum(cell.colspan for cell in header) != sum(cell.colspan for cell in first):
        return None
    if any(line.role is Role.RUNNING for cell in (*header, *first) for line in cell.lines):
        return None
    is_repeated = [cell.text for cell in header] == [cell.text for cell in first]
    if not is_repeated and (not first[0].lines or any(map(_is_header, first[1:]))):
        return None
    table.rows += rest.rows
    return rest


def _is_header(cell: Cell) -> bool:
    is_bold_word = any(line.style.bold and line.text[0].isalpha() for line in cell.lines)
    return is_bold_word or cell.colspan > 1 or bool(_HEADER_CELL.fullmatch(cell.text))
