# cython: boundscheck=False, wraparound=False, cdivision=True
"""Order terms by a score. The specification's two scores are here."""

import cython
from cython.cimports.libc.math import log
from cython.cimports.libc.stdlib import qsort
from cython.cimports.termex.native.buffer import Buffer, Text, compare_texts, decode
from cython.cimports.termex.terms.counts import FREQUENCY, ROWS, Count, Counts, count_of
from cython.cimports.termex.terms.speller import Speller

from termex.errors import InputError

# `head` is the first eight bytes of `term` as a number, which settles most comparisons.
Ranked = cython.struct(score=cython.double, head=cython.ulonglong, term=Text, number=cython.int)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def head_of(term: Text) -> cython.ulonglong:
    head: cython.ulonglong = 0
    index: cython.int
    for index in range(8):
        head = head << 8 | (term.data[index] if index < term.length else 0)
    return head


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def compare(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    """Put the best first, and ties in the order of their characters."""
    one = cython.cast(cython.pointer[Ranked], left)
    other = cython.cast(cython.pointer[Ranked], right)
    if one.score != other.score:
        return -1 if one.score > other.score else 1
    if one.head != other.head:
        return -1 if one.head < other.head else 1
    return compare_texts(one.term, other.term)


class Score:
    """The frequency score. Each other score overrides `of`."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts

    def of(self, number: cython.int) -> cython.double:
        return count_of(self.counts, number).sums[FREQUENCY]

    def revise(self, number: cython.int, spelling: Text, score: cython.p_double) -> cython.int:
        """Change what `of` gave, by the term's words. It is above 0, and must stay so."""
        return 0

    def rank(
        self,
        threshold: cython.longlong,
        top: int | None = None,
        min_rows: cython.longlong = 1,
        among: Counts | None = None,
    ) -> tuple[list[str], list[float]]:
        """Return the terms that occur often enough and score above 0, and their scores.

        `among` has the counts of all groups, which say if a term is listed, and how.
        """
        speller: Speller = Speller(self.counts if among is None else among)
        kept: Buffer = Buffer()
        texts: Buffer = Buffer()
        entry = cython.declare(Ranked)
        number: cython.int
        size: cython.int = 0
        with cython.nogil:
            for number in range(self.counts.terms.count):
                sums: cython.p_longlong = count_of(self.counts, number).sums
                if sums[FREQUENCY] < threshold or sums[ROWS] < min_rows:
                    continue
                twin: cython.int = number
                if speller.counts is not self.counts:
                    twin = speller.counts.terms.find(self.counts.terms.key(number))
                if twin < 0 or not count_of(speller.counts, twin).listed:
                    continue
                start: cython.Py_ssize_t = texts.size
                entry.score = self.of(number) if speller.write(twin, texts) else 0
                if entry.score > 0:
                    entry.number, entry.term = number, Text(texts.data + start, texts.size - start)
                    self.revise(number, entry.term, cython.address(entry.score))
                    kept.append(cython.address(entry), cython.sizeof(Ranked))
                    size += 1
                else:
                    texts.size = start
            ranked = cython.cast(cython.pointer[Ranked], kept.data)
            text: cython.p_const_uchar = texts.data
            for number in range(size):
                ranked[number].term.data = text
                ranked[number].head = head_of(ranked[number].term)
                text += ranked[number].term.length
            if size > 1:
                qsort(ranked, size, cython.sizeof(Ranked), compare)
        size = size if top is None else min(size, top)
        self.ranked_numbers = kept, size
        terms = [decode(ranked[number].term) for number in range(size)]
        return terms, [ranked[number].score for number in range(size)]

    @property
    def found(self) -> int:
        """How many terms `rank` would have given with no `top`."""
        return cython.cast(Buffer, self.ranked_numbers[0]).size // cython.sizeof(Ranked)

    @property
    def numbers(self) -> list[int]:
        """The numbers in the counts of the terms that `rank` gave."""
        kept: Buffer
        kept, size = self.ranked_numbers
        return [
            cython.cast(cython.pointer[Ranked], kept.data)[index].number for index in range(size)
        ]


@cython.cclass
class Tfidf(Score):
    """Frequency times the natural logarithm of (rows with text / rows with the term)."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        if counts.rows < 2:
            raise InputError(
                f"TFIDF compares rows, so it needs at least two rows with text, not {counts.rows}. "
                "Split the text into rows, or use the score frequency or domain."
            )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def of(self, number: cython.int) -> cython.double:
        count: cython.pointer[Count] = count_of(self.counts, number)
        rows: cython.double = self.counts.rows
        return count.sums[FREQUENCY] * log(rows / count.sums[ROWS])
