"""Make one line of each paragraph, in a document of any format."""

from itertools import groupby, pairwise
from typing import Any

from termex.documents.blocks import Line, PageBreak, Role
from termex.documents.running import mark_running
from termex.documents.unwrapping.breaks import runs_on
from termex.documents.unwrapping.hyphens import BREAK, mend_hyphens, open_ended

_BODY, _RUNNING = Role.BODY, Role.RUNNING


def with_typed_read(blocks: list) -> list | None:
    """Return the blocks with their typed text unwrapped too, or None if they have none."""
    if not any(map(_is_typed, blocks)):
        return None
    from termex.documents.unwrapping.typed import read_typed

    runs = [(typed, list(run)) for typed, run in groupby(blocks, _is_typed)]
    blocks = []
    for (typed, run), (_, following) in pairwise([*runs, (False, [None])]):
        blocks += read_typed(run, type(following[0]) is PageBreak) if typed else run
    mark_running(blocks)  # Tags may have marked further pages.
    return join_paragraphs(blocks)


def _is_typed(block: Any) -> bool:
    return type(block) is Line and block.margin is not None and block.role is _BODY


def join_paragraphs(blocks: list) -> list:
    """Join the lines that a file gives as paragraphs, though a sentence runs through them.

    One that runs over a page's end stays on the page where it began. No given line is changed.
    """
    whole: list = []
    pieces: list = []  # of the last line of the body, if nothing but a page's end has followed it
    place = 0  # of that line
    last = 0  # the number of the block that gave the last piece
    joined: dict[int, list] = {}  # the pieces of each line that has several, by its place
    for number, block in enumerate(blocks):
        is_line = type(block) is Line
        is_running = is_line and (block.role is _RUNNING or _is_page_number(blocks, number))
        if not (is_running or type(block) is PageBreak):
            if is_line and pieces and _goes_on(whole[place], pieces, block, number - last):
                pieces.append(block.text)
                joined[place], last = pieces, number
                continue
            is_open = is_line and block.role is _BODY and block.margin is None
            is_open = is_open and not block.style.level
            pieces, place, last = [block.text] if is_open else [], len(whole), number
        whole.append(block)
    for place, pieces in joined.items():
        first, text = whole[place], "".join([*map(open_ended, pieces[:-1]), pieces[-1]])
        whole[place] = Line(text, first.style, _BODY, first.run_in, first.linked)
    is_broken = [block for block in whole if type(block) is Line and BREAK in block.text]
    return mend_hyphens(whole) if is_broken else whole


def _goes_on(first: Any, pieces: list, line: Any, distance: int) -> bool:
    above = pieces[-1]
    if above[-1] == "." or line.role is not _BODY or line.style.level or line.margin is not None:
        return False
    if line.style[:3] != first.style[:3] or (line.run_in and not line.text[0].islower()):
        return False
    return runs_on(above, line.text, len(pieces[-2]) if len(pieces) > 1 else 0, distance > 1)


def _is_page_number(blocks: list, number: int) -> bool:
    """Tell whether a block is a bare number beside a page break."""
    text = blocks[number].text
    if len(text) > 8 or not text.strip("- ").isdecimal():
        return False
    return PageBreak() in blocks[max(number - 1, 0) : number + 2]
