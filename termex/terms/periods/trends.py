"""Find where a subject's share of the rows changed, and whether that change still holds."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log
from typing import NamedTuple

from termex.terms.scores.score import excess_of_rows

THIN_ROWS = 10  # A period with fewer is thin: its share says little.
MOST_SERIES = 2000  # of the top terms

_MOST_STRETCHES = 60
_FEWEST_WITH_SUBJECT = 5  # rows, on the higher side of a change
_BEYOND_CHANCE = 16  # a log-likelihood ratio; thousands of terms are tried
_LEAST_RATIO = 1.25  # Among millions of rows, a far smaller change is beyond chance.
_IN_DOUBT = 4  # Much less evidence will do to keep silent.


class Trend(NamedTuple):
    """The share was `before` from the period `earlier` until `start`. Since `settled` it is `now`.

    `gain` is the rows since `start` that the earlier share would not explain.
    """

    earlier: int
    start: int
    settled: int
    before: float
    now: float
    gain: float
    strength: float

    @property
    def high_periods(self) -> slice:
        return slice(self.start, None) if self.gain > 0 else slice(self.earlier, self.start)


class Timeline:
    """Some periods in date order, by their numbers of rows.

    `cuts` part them into stretches of enough rows to show a share.
    """

    def __init__(self, sizes: Sequence[int]) -> None:
        self._rows = rows = [0, *accumulate(sizes)]
        least = max(THIN_ROWS, rows[-1] / _MOST_STRETCHES)
        self.cuts = [0]
        for cut, before in enumerate(rows):
            if min(before - rows[self.cuts[-1]], rows[-1] - before) >= least:
                self.cuts.append(cut)
        self.cuts.append(len(sizes))

    def trend(self, counts: Sequence[int]) -> Trend | None:
        """Return the latest change of a subject that has so many rows in each period."""
        if len(self.cuts) < 3 or sum(counts) < _FEWEST_WITH_SUBJECT:
            return None
        series = _Series([0, *accumulate(counts)], self._rows)
        return series.latest_change(series.steps(self.cuts))


class _Series(NamedTuple):
    """How many rows have the subject, and how many there are, before each period."""

    hits: list[int]
    rows: list[int]

    def between(self, first: int, end: int) -> tuple[int, int]:
        return self.hits[end] - self.hits[first], self.rows[end] - self.rows[first]

    def share(self, first: int, end: int) -> float:
        hits, rows = self.between(first, end)
        return hits / rows

    def contrast(self, first: int, cut: int, end: int) -> float:
        """Return the evidence that the share differs on the two sides of a cut."""
        sides = self.between(first, cut), self.between(cut, end)
        return _contrast(*sides) if min(sides[0][1], sides[1][1]) >= THIN_ROWS else 0

    def contrasts(self, cuts: list[int]) -> list[float]:
        return [self.contrast(*cuts[n : n + 3]) for n in range(len(cuts) - 2)]

    def steps(self, cuts: list[int]) -> list[int]:
        """Return the cuts at which the share changes, each moved to its best period."""
        from statistics import median  # It is slow to import.

        contrasts = self.contrasts(cuts)
        # Real rows come in bursts. A share that jumps at every cut needs more evidence.
        unrest = max(median(contrasts), 1) if len(contrasts) > 4 else 1
        enough = unrest * (_BEYOND_CHANCE + 2 * log(len(contrasts)))
        cuts = self.joined(cuts.copy(), enough)
        for n in range(1, len(cuts) - 1):
            first, end = cuts[n - 1], cuts[n + 1]
            cuts[n] = max((self.contrast(first, cut, end), cut) for cut in range(first, end))[1]
        return self.joined(cuts, enough)

    def joined(self, cuts: list[int], enough: float) -> list[int]:
        """Drop the cut between the most alike neighbours, until all differ enough."""
        contrasts = self.contrasts(cuts)
        while contrasts and min(contrasts) < enough:
            weakest = contrasts.index(min(contrasts))
            del contrasts[weakest], cuts[weakest + 1]
            first = max(weakest - 1, 0)
            contrasts[first : weakest + 1] = self.contrasts(cuts[first : weakest + 3])
        return cuts

    def latest_change(self, cuts: list[int]) -> Trend | None:
        """Go back past the levels that are like the last, then as far as the slope goes on."""
        levels, end = [self.share(*ends) for ends in pairwise(cuts)], cuts[-1]
        place = len(levels) - 1
        while place and not _is_apart(levels[place - 1], levels[-1]):
            place -= 1
        if not place:
            return None
        settled, now = cuts[place], self.share(cuts[place], end)
        is_rise = now > levels[place - 1]
        while place > 1 and (levels[place - 1] > levels[place - 2]) == is_rise:
            place -= 1
        earlier, start, before = cuts[place - 1], cuts[place], levels[place - 1]
        usual = max(pairwise(cuts[: place + 1]), key=lambda ends: self.between(*ends)[1])
        if is_rise and now < _LEAST_RATIO * self.share(*usual):
            return None  # A dip is over.
        high = self.between(start, end) if is_rise else self.between(earlier, start)
        if high[0] < _FEWEST_WITH_SUBJECT or self.has_gone_back(earlier, start, settled):
            return None
        hits, rows = self.between(start, end)
        strength = self.contrast(earlier, start, end)
        return Trend(earlier, start, settled, before, now, hits - before * rows, strength)

    def has_gone_back(self, earlier: int, start: int, settled: int) -> bool:
        """Are the latest rows like those before a change, and unlike those that followed it?"""
        before, end = self.share(earlier, start), len(self.rows) - 1
        return any(
            2 * abs(self.share(cut, end) - before) < abs(self.share(settled, cut) - before)
            and _contrast(self.between(earlier, start), self.between(cut, end)) < _BEYOND_CHANCE
            for cut in range(settled, end)
            if _contrast(self.between(settled, cut), self.between(cut, end)) > _IN_DOUBT
        )


def _contrast(one: tuple[int, int], other: tuple[int, int]) -> float:
    return excess_of_rows(*one, *other) or excess_of_rows(*other, *one)


def _is_apart(one: float, other: float) -> bool:
    return max(one, other) > _LEAST_RATIO * min(one, other)
