# cython: boundscheck=False, wraparound=False, cdivision=True
"""Score the terms that set one text apart from another."""

import cython
from cython.cimports.libc.math import log
from cython.cimports.termex.terms.counts import FREQUENCY, ROWS, Counts, count_of
from cython.cimports.termex.terms.scores.score import Score

# With this many rows on both sides, rows are counted, so that no one row can lead the list.
FEWEST_ROWS = 10


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surprise(observed: cython.double, expected: cython.double) -> cython.double:
    return observed * log(observed / expected) if observed > 0 else 0


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def excess(
    here: cython.double, size_here: cython.double, there: cython.double, size_there: cython.double
) -> cython.double:
    """Dunning's log-likelihood ratio of two counts, or 0 unless the rate is higher here."""
    if here * size_there <= there * size_here:
        return 0
    rate: cython.double = (here + there) / (size_here + size_there)
    return 2 * (surprise(here, rate * size_here) + surprise(there, rate * size_there))


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def excess_of_rows(
    here: cython.double, rows_here: cython.double, there: cython.double, rows_there: cython.double
) -> cython.double:
    """The same for rows. A term may be in most of them, so those without it are evidence too."""
    without: cython.double = excess(rows_there - there, rows_there, rows_here - here, rows_here)
    return excess(here, rows_here, there, rows_there) + without


@cython.cclass
class Contrast(Score):
    """Scores the terms that are in a larger share of the rows here, or else of the words.

    If `other` includes this text, the text is set against the rest of it.
    """

    other: Counts
    included: cython.bint
    frozen: tuple
    other_rows = cython.declare(cython.longlong, visibility="readonly")
    other_words = cython.declare(cython.longlong, visibility="readonly")
    counts_rows = cython.declare(cython.bint, visibility="readonly")

    def __init__(self, counts: Counts, other: Counts, included: bool = False) -> None:
        self.counts = counts
        self.other = other
        self.included = included
        self.other_rows = other.rows - included * counts.rows
        self.other_words = other.words - included * counts.words
        self.counts_rows = min(counts.rows, self.other_rows) >= FEWEST_ROWS

    def freeze(self) -> None:
        """Remember what `elsewhere` gives now, since the other side is about to grow."""
        self.frozen = self.elsewhere(list(range(self.counts.terms.count)))

    def elsewhere(self, numbers: list[int]) -> tuple[list[int], list[int]]:
        """Return the frequencies and the rows that these terms have on the other side."""
        if self.frozen is not None:
            return [self.frozen[0][n] for n in numbers], [self.frozen[1][n] for n in numbers]
        return (
            [self.there(number, FREQUENCY) for number in numbers],
            [self.there(number, ROWS) for number in numbers],
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def there(self, number: cython.int, sum: cython.int) -> cython.longlong:
        twin: cython.int = self.other.terms.find(self.counts.terms.key(number))
        if twin < 0:
            return 0
        own: cython.longlong = count_of(self.counts, number).sums[sum] if self.included else 0
        return count_of(self.other, twin).sums[sum] - own

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of(self, number: cython.int) -> cython.double:
        sum: cython.int = ROWS if self.counts_rows else FREQUENCY
        here: cython.double = count_of(self.counts, number).sums[sum]
        there: cython.double = self.there(number, sum)
        if self.counts_rows:
            return excess_of_rows(here, self.counts.rows, there, self.other_rows)
        return excess(here, self.counts.words, there, self.other_words)
