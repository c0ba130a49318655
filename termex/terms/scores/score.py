# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Order terms by a score: frequency, TFIDF, contrast with another text, or the domain score."""

from typing import Any

import cython
from cython.cimports.libc.math import expf, log, logf, sqrt
from cython.cimports.libc.stdlib import qsort
from cython.cimports.termex.native.buffer import compare_texts, decode, view
from cython.cimports.termex.terms.counts import (
    CONTEXT,
    DEFINED,
    FREQUENCY,
    GUEST,
    LISTED,
    NAMES,
    ROWS,
    SOURCES,
    WHOLE,
    Count,
    count_of,
)
from cython.cimports.termex.terms.scores.features import (
    CONTEXT_STEPS,
    PhraseFeatures,
    PhraseReader,
    read_field,
)
from cython.cimports.termex.terms.speller import Speller
from cython.cimports.termex.text.wording import Wording

from termex.errors import InputError
from termex.terms.scores.weights import DOMAIN, IN_OTHER_LANGUAGES
from termex.text.tokenizer import Tokenizer

# `head` is the first eight bytes of `term` as a number, which settles most comparisons.
ScoredTerm = cython.struct(score=cython.double, head=cython.ulonglong, term=Text, number=cython.int)

# With this many rows on both sides, rows are counted, so that no one row can lead the list.
FEWEST_ROWS = 10

OFTEN_ENOUGH = cython.declare(cython.double, 30)  # more mentions make a term little likelier
# In a shorter text than this a repeat says more, which keeps names that come once from leading.
USUAL_WORDS = cython.declare(cython.double, 45_000)
MOST_STRETCH = cython.declare(cython.double, 4)

_idle = cython.declare(list, [])  # a reader that knows the words of earlier rankings


def compare(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    """Put the best first, and ties in the order of their characters."""
    one = cython.cast(cython.pointer[ScoredTerm], left)
    other = cython.cast(cython.pointer[ScoredTerm], right)
    if one.score != other.score:
        return -1 if one.score > other.score else 1
    if one.head != other.head:
        return -1 if one.head < other.head else 1
    return compare_texts(one.term, other.term)


class Score:
    """The frequency score. Each other score overrides `of`."""

    def __init__(self, counts: Counts, language: Any = None) -> None:
        self.counts = counts

    def of(self, number: cython.int) -> cython.double:
        return count_of(self.counts, number).sums[FREQUENCY]

    def revise(self, number: cython.int, spelling: Text, score: cython.p_double) -> cython.int:
        """Change what `of` gave, by the term's words. It is above 0, and must stay so."""
        return 0

    def rank(
        self,
        options: Any,
        threshold: cython.longlong,
        top: int | None,
        min_rows: cython.longlong,
        among: Counts | None = None,
    ) -> tuple[list[str], list[float]]:
        """Return the terms that occur often enough and score above 0, and their scores.

        `among` has the counts of all groups, which say if a term is listed, and how.
        """
        mode: str = "both" if options.ssis else options.mode  # SSIS counts only what is in the mode
        speller: Speller = Speller(self.counts if among is None else among, mode)
        kept: Buffer = Buffer()
        texts: Buffer = Buffer()
        entry = cython.declare(ScoredTerm)
        size: cython.int = 0
        outers: list = []
        # A phrase that comes once is no evidence. Mostly, a fragment has also stood whole once.
        fewest: cython.int = 4 if among is None and not self.counts.wide.size else 2
        with cython.nogil:
            for number in range(self.counts.terms.count):
                sums: cython.p_longlong = count_of(self.counts, number).sums
                if sums[FREQUENCY] < threshold or sums[ROWS] < min_rows:
                    continue
                twin: cython.int = number
                if speller.counts is not self.counts:
                    twin = speller.counts.terms.find(self.counts.terms.key(number))
                if twin < 0 or not count_of(speller.counts, twin).marks & LISTED:
                    continue
                entry.score = self.of(number)
                if entry.score <= 0:
                    continue
                if sums[FREQUENCY] >= fewest and self.counts.may_hold_phrase(number):
                    with cython.gil:
                        outers.append((self.counts.terms.key(number).length, number))
                start: cython.Py_ssize_t = texts.size
                if speller.write(twin, texts) and not count_of(self.counts, number).marks & GUEST:
                    entry.number, entry.term = number, Text(texts.data + start, texts.size - start)
                    self.revise(number, entry.term, cython.address(entry.score))
                    kept.append(cython.address(entry), cython.sizeof(ScoredTerm))
                    size += 1
                else:
                    texts.size = start
            ranked = cython.cast(cython.pointer[ScoredTerm], kept.data)
            text: cython.p_const_uchar = texts.data
            for number in range(size):
                ranked[number].term.data, ranked[number].head = text, 0
                for index in range(min(ranked[number].term.length, 8)):
                    byte: cython.ulonglong = text[index]
                    ranked[number].head |= byte << (56 - 8 * index)
                text += ranked[number].term.length
        if outers and not options.ssis:
            size = self.drop_fragments(kept, outers, max(fewest, threshold), options)
        with cython.nogil:
            if size > 1:
                qsort(ranked, size, cython.sizeof(ScoredTerm), compare)
        size = size if top is None else min(size, top)
        self.ranked_numbers = kept, size
        terms = [decode(ranked[number].term) for number in range(size)]
        return terms, [ranked[number].score for number in range(size)]

    def drop_fragments(
        self, kept: Buffer, outers: list, fewest: cython.longlong, options: Any
    ) -> cython.int:
        """Drop each phrase that lies in one of `outers` in four of five mentions, longest first."""
        ranked = cython.cast(cython.pointer[ScoredTerm], kept.data)
        fragments: bytearray = bytearray(self.counts.terms.count)  # 1 at the number of each
        wording: Wording = Tokenizer(options, merges=False).wording(options.case_sensitive)
        outer: cython.int
        for _, outer in sorted(outers, reverse=True):
            inner: dict = {} if fragments[outer] else self.counts.inner_phrases(outer, wording)
            for key, inside in inner.items():
                number: cython.int = self.counts.terms.find(view(key)) if inside >= fewest else -1
                if number >= 0 and 5 * inside >= 4 * count_of(self.counts, number).sums[FREQUENCY]:
                    fragments[number] = 1
        left: cython.int = 0
        entry = cython.declare(ScoredTerm)
        for entry in ranked[: kept.size // cython.sizeof(ScoredTerm)]:
            ranked[left] = entry
            left += not fragments[entry.number] or " " not in decode(entry.term)
        kept.size = left * cython.sizeof(ScoredTerm)
        return left

    @property
    def found(self) -> int:
        """How many terms `rank` would have given with no `top`."""
        return cython.cast(Buffer, self.ranked_numbers[0]).size // cython.sizeof(ScoredTerm)

    @property
    def numbers(self) -> list[int]:
        """The numbers in the counts of the terms that `rank` gave."""
        kept: Buffer
        kept, size = self.ranked_numbers
        ranked = cython.cast(cython.pointer[ScoredTerm], kept.data)
        return [ranked[index].number for index in range(size)]


@cython.cclass
class Tfidf(Score):
    """Frequency times the natural logarithm of (rows with text / rows with the term)."""

    def __init__(self, counts: Counts, language: Any = None) -> None:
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


def surprise(observed: cython.double, expected: cython.double) -> cython.double:
    return observed * log(observed / expected) if observed > 0 else 0


def excess(
    here: cython.double, size_here: cython.double, there: cython.double, size_there: cython.double
) -> cython.double:
    """Dunning's log-likelihood ratio of two counts, or 0 unless the rate is higher here."""
    if here * size_there <= there * size_here:
        return 0
    rate: cython.double = (here + there) / (size_here + size_there)
    return 2 * (surprise(here, rate * size_here) + surprise(there, rate * size_there))


def excess_of_rows(
    here: cython.double, rows_here: cython.double, there: cython.double, rows_there: cython.double
) -> cython.double:
    """`excess` for rows. A term may be in most of them, so those without it are evidence too."""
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


@cython.cclass
class Domain(Score):
    """Scores how likely a candidate is to be a term of the text's own field."""

    reader: PhraseReader
    weights: DomainWeights
    stretch: cython.double

    def __init__(self, counts: Counts, language: Any = None) -> None:
        self.counts = counts
        self.weights = DOMAIN if language is None else DOMAIN | IN_OTHER_LANGUAGES
        self.stretch = min(sqrt(max(USUAL_WORDS / max(counts.words, 1), 1)), MOST_STRETCH)
        self.reader = _idle.pop() if _idle and language is None else PhraseReader(language)
        read_field(counts, self.reader.field)
        self.reader.field_number += 1

    def __del__(self) -> None:
        if self.reader is not None and self.reader.language is None and not _idle:
            _idle.append(self.reader)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def revise(self, number: cython.int, spelling: Text, score: cython.p_double) -> cython.int:
        frequency: cython.double = score[0]
        weights: cython.pointer[DomainWeights] = cython.address(self.weights)
        phrase = cython.declare(PhraseFeatures)
        self.reader.read(spelling, cython.address(phrase))
        named: cython.double = self.counts.wide_sum(number, NAMES) / frequency
        share_whole: cython.double = self.counts.wide_sum(number, WHOLE) / frequency
        whole: cython.bint = share_whole > 0
        used: cython.double = max(frequency - self.counts.wide_sum(number, SOURCES), 1)
        stretched: cython.double = 1 + (used - 1) * self.stretch
        often: cython.double = logf(stretched / (1 + stretched / OFTEN_ENOUGH))
        # A name needs no repetition to be a term, but should not crowd out those that have it.
        rare: cython.double = 1 / sqrt(frequency)

        points: cython.double = (
            weights.base
            + weights.frequency * often
            + self.counts.wide_sum(number, CONTEXT) / (frequency * CONTEXT_STEPS)
            + weights.whole * whole
            + weights.share_whole * share_whole
            + weights.abstract * phrase.head.is_abstract
            + weights.defined * (count_of(self.counts, number).marks & DEFINED != 0)
            + weights.rare_name * named * rare
            + weights.code * (phrase.has_code and not (phrase.is_acronym and spelling.length == 2))
            + phrase.unknown * (weights.unknown * named + weights.slip * (1 - named))
            + weights.generality * phrase.generality
            + weights.affinity * phrase.affinity * (1 - named)
        )
        if phrase.words == 1:
            points += (
                weights.word
                + weights.frequency_of_word * often
                + weights.listed_name * phrase.head.is_name * named * rare
                + weights.generality_of_word * phrase.generality
                + weights.generic_word * phrase.head.is_generic
                + weights.affinity_of_word * phrase.affinity
                + weights.commonness_of_word * phrase.head.commonness
                + weights.modifier * phrase.head.is_hyphenated * (1 - share_whole)
            )
        else:
            points += (
                weights.past_four * max(phrase.words - 4, 0)
                + weights.compound * (whole and self.reader.is_compound(cython.address(phrase)))
                + weights.link * phrase.has_link * (1 - named)
                + weights.generality_of_first * phrase.first.generality
                + weights.generic_head * phrase.head.is_generic
                + weights.hyphenated_first * phrase.first.is_hyphenated
                + weights.generic_first * phrase.first.is_generic
                + weights.participle_first
                * (phrase.first.is_participle or phrase.first.is_activity)
            )
        # Of two likely terms, the one that the text is more about comes first.
        rows: cython.double = min(count_of(self.counts, number).sums[ROWS], used)
        prominence: cython.double = weights.prominence * logf(stretched * rows) / 2
        prominence += weights.prominence_of_phrase * (phrase.words > 1 and frequency > 1)
        prominence += weights.prominence_of_name * named * rare
        score[0] = expf(prominence) / (1 + expf(min(-points, 40)))
