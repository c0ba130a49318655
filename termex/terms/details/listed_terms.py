# cython: boundscheck=False, wraparound=False, cdivision=True
"""Look up the counts and the abbreviations of the terms that a ranking lists."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import cython
from cython.cimports.termex.terms.abbreviations.forms import long_key, singular
from cython.cimports.termex.terms.counts import FREQUENCY, ROWS, Counts, Variant, count_of
from cython.cimports.termex.terms.speller import Speller

from termex.terms.scores.score import Contrast


class ListedTerms:
    """`numbers` says where in `counts` each term lies. `contrast` is the score of a comparison."""

    is_group = False

    def __init__(self, terms: list, scores: list, counts: Counts, score: Any = None) -> None:
        self.terms, self.scores, self.counts, self._score = terms, scores, counts, score
        self.contrast = score if isinstance(score, Contrast) else None

    @cached_property
    def numbers(self) -> list[int]:
        return self._score.numbers if self.terms else []

    @property
    def found(self) -> int:
        """How many terms there were before the top was taken."""
        return len(self.terms) if self._score is None else self._score.found

    def only(self, places: list[int]) -> ListedTerms:
        terms, scores, numbers = (
            [column[p] for p in places] for column in (self.terms, self.scores, self.numbers)
        )
        part = ListedTerms(terms, scores, self.counts, self.contrast)
        part.numbers, part.is_group = numbers, self.is_group
        return part

    def frequencies(self) -> list[int]:
        return [count_of(self.counts, number).sums[FREQUENCY] for number in self.numbers]

    def rows(self) -> list[int]:
        return [count_of(self.counts, number).sums[ROWS] for number in self.numbers]

    def rows_in(self, other: Counts) -> list[int]:
        """Return the number of rows that each term has in some other counts."""
        counts: Counts = self.counts
        twins = [other.terms.find(counts.terms.key(number)) for number in self.numbers]
        return [count_of(other, twin).sums[ROWS] if twin >= 0 else 0 for twin in twins]

    def variants(self) -> dict[int, list[tuple[str, int]]]:
        """Return the other spellings and their counts, by the place of each term that has any."""
        speller: Speller = Speller(self.counts)
        found = {}
        place: cython.Py_ssize_t
        number: cython.int
        for place, number in enumerate(self.numbers):
            term: str = self.terms[place]
            first: cython.pointer[Variant] = cython.address(count_of(speller.counts, number).first)
            # A group shows the spelling of all groups, which may not be its own.
            if not first.next and (not self.is_group or speller.spelling(number) == term):
                continue
            if others := [pair for pair in speller.variants(number) if pair[0] != term]:
                found[place] = others
        return found


class ShortForms:
    """Of two short forms for one long form, the first is given."""

    def __init__(self, shorts: list[str], longs: list[str]) -> None:
        pairs = list(zip(longs, shorts, strict=True))
        self._shorts = {long_key(long): singular(short) for long, short in reversed(pairs)}

    def of(self, terms: list[str]) -> list[str]:
        shorts: dict = self._shorts
        return [shorts.get(long_key(term), "") for term in terms] if shorts else [""] * len(terms)
