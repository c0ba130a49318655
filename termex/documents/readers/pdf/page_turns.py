"""Join the sentences that run on from one page to the next."""

from itertools import pairwise

from termex.documents.blocks import Block, Line, PageBreak, Role
from termex.documents.layout.paragraphs import is_unfinished
from termex.documents.running import mark_running
from termex.documents.unwrapping.hyphens import ends_in_hyphen, open_ended

_NEAR_EDGE = 6  # blocks, so as to look past a running header or footer


def join_pages(pages: list[list[Block]]) -> list[Block]:
    """Return the blocks of each page and a break after it. What runs on stays where it began."""
    blocks = [block for page in pages for block in (*page, PageBreak())]
    mark_running(blocks)
    moved = set()
    # From the back, so that a sentence of many pages ends up whole on its first.
    for later, earlier in pairwise(reversed(pages)):
        end, start = _body(earlier[-_NEAR_EDGE:]), _body(later[:_NEAR_EDGE])
        if end and start and (rest := _join_text(end, start)):
            moved.add(id(rest))
    return [block for block in blocks if id(block) not in moved]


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
        for line in [line for line in alike if not line.text.isdigit()][-1:]:
            is_cut = not depth and is_unfinished(line.text) and rest.text[1:2] not in (")", ".")
            if is_cut or ends_in_hyphen(line.text):
                line.text = open_ended(line.text) + rest.text
                return rest
    return None
