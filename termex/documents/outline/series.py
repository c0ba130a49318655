"""Decide which open sections a heading ends.

Looks decide, as each heading's depth says, unless numbers know better: the headings of one series
are siblings, and what stands between two of them is inside the first.
"""

import re
from itertools import pairwise

from termex.documents.outline.heading import EXPLICIT, MAPPED, NUMBERED, RUN_IN, Heading
from termex.documents.outline.numbered import ClauseEnd, OutlineItem
from termex.documents.outline.numbering import Number

_MOST_SKIPPED = 3  # numbers of a series whose headings were not found
_NOTES = re.compile(r"(?:.{0,60}\s)?notes\sto\s.{0,60}(?:statements|accounts)\b", re.I)
_RISKS = re.compile(r"(?:\w+ )?risks? (?:factors )?(?:relat|associated)", re.I)
_RISK_FACTORS = re.compile(r"(?!.*summary).*risk factors", re.I)
_CONTENTS = re.compile(r"(?:table of )?contents", re.I)
_STATEMENT = re.compile(
    r"(?!.*\bnotes?\b).{0,90}\b(?:statements? of |balance sheets?|(?:flows?|income) statements?)",
    re.I,
)


class Series:
    def __init__(self, items: list[OutlineItem]) -> None:
        self._previous: dict[int, Heading] = {}  # by the id of a heading or of a clause's end
        self._numbers: dict[int, Number] = {}
        self._awaiting: set[int] = set()  # headings whose series goes on further down
        self._outer: set[int] = set()  # headings that stand over the next part of a series
        self._inner: set[tuple] = set()  # each series, with the depths that its headings have held
        latest: list[tuple[Number, Heading]] = []  # of each series that may go on, outermost first
        for before, item in pairwise([None, *items]):
            if type(item) is Heading and item.depth[0] == MAPPED:
                latest.clear()
            if not (type(item) is Heading or type(item) is ClauseEnd) or not item.numbers:
                continue
            number, place = _continued(item, latest)
            self._numbers[id(item)] = number
            if place is not None:
                earlier = self._previous[id(item)] = latest[place][1]
                if isinstance(item, ClauseEnd):
                    latest[place] = number, earlier
                    continue
                self._awaiting.add(id(earlier))
                del latest[place:]
                if type(before) is Heading and _is_group(before, item, number):
                    self._outer.add(id(before))
            if type(item) is Heading:
                latest = [*(pair for pair in latest[-20:] if _outlasts(*pair, number, item))]
                latest.append((number, item))

    def kept_open(self, headings: list[Heading], item: Heading | ClauseEnd) -> int:
        """Return how many of the open headings, from the outermost, stay open at an item."""
        if isinstance(item, ClauseEnd) and item.heading:
            return next((n for n, h in enumerate(headings) if h is item.heading), len(headings))
        earlier, number = self._previous.get(id(item)), self._numbers.get(id(item))
        for place, heading in enumerate(headings):
            if heading is earlier and (isinstance(item, Heading) or heading.depth[0] != EXPLICIT):
                return place
        count = len(headings)
        if isinstance(item, ClauseEnd):
            clauses = (n for n, h in enumerate(headings) if h.numbers and h.numbers[0].rank > -2)
            return count if item.numbers else next(clauses, count)
        while count and not self._holds(headings[count - 1], item, number):
            count -= 1
        if count and (_is_notes(item) or (number and number.series[0] == "note")):
            # The statements' titles often look larger than those of their notes.
            for place, heading in enumerate(headings[:count]):
                if heading.depth[0] != MAPPED and _STATEMENT.match(heading.line.text):
                    return place
        return count

    def _holds(self, outer: Heading, heading: Heading, number: Number | None) -> bool:
        if MAPPED in (outer.depth[0], heading.depth[0]) or heading.depth[0] == EXPLICIT:
            return outer.depth < heading.depth
        if _CONTENTS.fullmatch(outer.line.text):
            return False
        own = self._numbers.get(id(outer))
        if own and number and outer.depth[0] != EXPLICIT:
            if own.series == number.series and outer.depth >= heading.depth:
                return False
            if _is_part(number, own) or _is_part(own, number):
                return _is_part(number, own)
        if id(heading) not in self._outer:
            if id(outer) in self._awaiting:
                if own and not (number or heading.line.style.centered):
                    self._inner.add((own.series, heading.depth))
                return True
            if own and not number and (own.series, heading.depth) in self._inner:
                return True  # The last of a series holds what the others did.
        if _RISKS.match(heading.line.text) and _RISK_FACTORS.fullmatch(outer.line.text):
            return True
        if number and number.rank > -2 and _is_notes(outer):
            return True
        if own and number and {outer.depth[0], heading.depth[0]} & {NUMBERED, RUN_IN}:
            return own.rank < number.rank
        return outer.depth < heading.depth


def _continued(
    item: Heading | ClauseEnd, latest: list[tuple[Number, Heading]]
) -> tuple[Number, int | None]:
    """Return the item's number, and the place of the series that it continues best, if any."""
    fits = [
        (number.value - last.value, getattr(item, "depth", None) != heading.depth, -place, number)
        for number in item.numbers
        for place, (last, heading) in enumerate(latest)
        if number.series == last.series and 0 < number.value - last.value <= _MOST_SKIPPED + 1
    ]
    return (min(fits)[3], -min(fits)[2]) if fits else (item.numbers[0], None)


def _outlasts(last: Number, earlier: Heading, number: Number, heading: Heading) -> bool:
    """Tell whether a series may go on after a heading of another, or of its own begun again."""
    if last.series == number.series:
        return earlier.depth < heading.depth
    return last.rank <= number.rank or earlier.depth < heading.depth


def _is_part(inner: Number, outer: Number) -> bool:
    """Tell whether one number lies within another, as 4.2 does in 4 or in Article IV."""
    return outer.series[2] in ("1", "Ai") and inner.series[3][: len(outer.path)] == outer.path


def _is_group(before: Heading, heading: Heading, number: Number) -> bool:
    """Tell whether a heading just above a clause names a group of clauses. Notes have no groups."""
    return (
        before.depth < heading.depth
        and number.series[0] != "note"
        and (bool(before.numbers) or not _is_notes(before))
    )


def _is_notes(heading: Heading) -> bool:
    return "notes" in heading.line.text.lower() and _NOTES.match(heading.line.text) is not None
