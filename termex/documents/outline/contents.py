"""Find a table of contents by its page numbers, which rise from one title to the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from termex.documents.outline.numbering import NUMBER
from termex.documents.outline.rows import LONGEST_TITLE

# Text that was taken from a PDF often has several entries on one line.
_PAGE = re.compile(
    r"(?<=[^\W\d]|[)”\"])[\s.…]*+(?:[A-Z]-)?(\d{1,3})"
    r"(?=\s*\Z|\s+(?:[\d.]+\s+[A-Z“\"]|(?i:article|section) ))"
)
_TITLE = re.compile(r"table of contents|\A\s*(?:contents|index)\s*\Z|(?:\A|\s)page\s*\Z", re.I)
_MOST_BETWEEN = 4  # lines, such as a page's foot or a title that wraps
_LAST_FIRST_PAGE = 5


def contents_among(texts: Sequence[str]) -> set[int]:
    """Return the places of the lines or rows that belong to a table of contents."""
    found: set[int] = set()
    for run in _runs(texts):
        first, pages = min(run), [page for own in run.values() for page in own]
        rises = sum(page <= following for page, following in pairwise(pages))
        above = texts[max(first - _MOST_BETWEEN, 0) : first + 1]
        header = "".join(above[-2:-1])
        if rises < 0.8 * (len(pages) - 1) or ("\t" in header and not _TITLE.search(header)):
            continue
        is_numbered = sum(bool(NUMBER.match(texts[place])) for place in run) * 2 > len(run)
        opens_low = len(pages) > 2 and pages[0] <= _LAST_FIRST_PAGE
        if (is_numbered and opens_low) or (len(pages) > 1 and any(map(_TITLE.search, above))):
            found.update(range(first, max(run) + 1))
    return found


def _runs(texts: Sequence[str]) -> Iterator[dict[int, list[int]]]:
    """Yield each stretch of entries with no prose between them, as the pages at each place."""
    run: dict[int, list[int]] = {}
    for place, text in enumerate(texts):
        if (run or text.rstrip()[-1:].isdecimal()) and (pages := _pages(text)):
            run[place] = pages
        elif run and (_is_prose(text) or place - next(reversed(run)) > _MOST_BETWEEN):
            yield run
            run = {}
    yield from [run] if run else []


def _pages(text: str) -> list[int]:
    number = NUMBER.match(text)
    pages = _PAGE.findall(text, number.end() if number else 0)
    return [*map(int, pages)] if len(text) < LONGEST_TITLE * len(pages) else []


def _is_prose(text: str) -> bool:
    return len(text) > LONGEST_TITLE or (text.endswith(".") and text.count(" ") > 5)
