"""End a contract's recitals where its terms begin, though their title looks larger."""

import re
from collections.abc import Iterator

from termex.documents.blocks import Line
from termex.documents.outline.heading import EXPLICIT, Heading
from termex.documents.outline.numbered import LETTERS, ClauseEnd, OutlineItem

_RECITALS = re.compile(
    r"\W*(?:the)?(?:recitals?(?:offacts?)?|witnesseth(?:that)?|whereas)\W*", re.I
)
# A paper or a manual has these too, and there they hold their parts.
_OPENING = re.compile(r"(?:background|introduction|preamble|preliminarystatements?)\W*", re.I)
_CONTRACT = re.compile(r"\b(?:agreement|contract)\b.*\b(?:between|among)\b", re.I)
_TERMS_BEGIN = re.compile(r"\bnow,? +therefore\b|\bagree[ds]? as follows\W*$", re.I)
_MOST_LINES_BEFORE = 5


def with_preambles_ended(items: list[tuple[int, OutlineItem]]) -> Iterator[tuple[int, OutlineItem]]:
    """Yield the items, with a `ClauseEnd` after each preamble. Its own parts have letters."""
    preamble = None
    for place, (block, item) in enumerate(items):
        if type(item) is Heading and not (item.numbers and item.numbers[0].rank >= LETTERS):
            if preamble and item.depth[0] != EXPLICIT:
                yield block, ClauseEnd([], preamble)
            before = items[max(place - _MOST_LINES_BEFORE, 0) : place]
            preamble = item if _is_preamble(item, before) else None
        yield block, item
        if preamble and type(item) is Line and _TERMS_BEGIN.search(item.text):
            yield block, ClauseEnd([], preamble)
            preamble = None


def _is_preamble(heading: Heading, before: list[tuple[int, OutlineItem]]) -> bool:
    title = heading.line.text.replace(" ", "")  # as in W I T N E S S E T H
    if _OPENING.fullmatch(title):
        return any(type(line) is Line and _CONTRACT.search(line.text[:500]) for _, line in before)
    return _RECITALS.fullmatch(title) is not None
