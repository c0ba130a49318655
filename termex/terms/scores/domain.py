# cython: boundscheck=False, wraparound=False, cdivision=True
"""Score how likely a candidate is to be a term of the text's own field."""

import cython
from cython.cimports.libc.math import expf, logf, sqrt
from cython.cimports.termex.native.buffer import Text
from cython.cimports.termex.terms.counts import (
    CONTEXT,
    DEFINED,
    NAMES,
    ROWS,
    WHOLE,
    Counts,
    count_of,
)
from cython.cimports.termex.terms.scores.domain import Weights
from cython.cimports.termex.terms.scores.field import CONTEXT_STEPS, read_field
from cython.cimports.termex.terms.scores.phrases import Phrase, PhraseReader
from cython.cimports.termex.terms.scores.score import Score

from termex.terms.scores.weights import DOMAIN

OFTEN_ENOUGH = cython.declare(cython.double, 30)  # more mentions make a term little likelier
# In a shorter text than this a repeat says more, which keeps names that come once from leading.
USUAL_WORDS = cython.declare(cython.double, 45_000)
MOST_STRETCH = cython.declare(cython.double, 4)

_idle = cython.declare(list, [])  # a reader that knows the words of earlier rankings


@cython.cclass
class Domain(Score):
    reader: PhraseReader
    weights: Weights
    stretch: cython.double

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.weights = DOMAIN
        self.stretch = min(sqrt(max(USUAL_WORDS / max(counts.words, 1), 1)), MOST_STRETCH)
        self.reader = _idle.pop() if _idle else PhraseReader()
        read_field(counts, self.reader.field)
        self.reader.field_number += 1

    def __del__(self) -> None:
        if self.reader is not None and not _idle:
            _idle.append(self.reader)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def revise(self, number: cython.int, spelling: Text, score: cython.p_double) -> cython.int:
        frequency: cython.double = score[0]
        weights: cython.pointer[Weights] = cython.address(self.weights)
        phrase = cython.declare(Phrase)
        self.reader.read(spelling, cython.address(phrase))
        named: cython.double = self.counts.wide_sum(number, NAMES) / frequency
        share_whole: cython.double = self.counts.wide_sum(number, WHOLE) / frequency
        whole: cython.bint = share_whole > 0
        stretched: cython.double = 1 + (frequency - 1) * self.stretch
        often: cython.double = logf(stretched / (1 + stretched / OFTEN_ENOUGH))
        # A name needs no repetition to be a term, but should not crowd out those that have it.
        rare: cython.double = 1 / sqrt(frequency)

        points: cython.double = (
            weights.base
            + weights.frequency * often
            + weights.context * self.counts.wide_sum(number, CONTEXT) / (frequency * CONTEXT_STEPS)
            + weights.whole * whole
            + weights.share_whole * share_whole
            + weights.abstract * phrase.head.is_abstract
            + weights.defined * (self.counts.wide_sum(number, DEFINED) > 0)
            + weights.rare_name * named * rare
            + weights.code * (phrase.has_code and not (phrase.is_acronym and spelling.length == 2))
            + phrase.unknown * (weights.unknown * named + weights.slip * (1 - named))
            + weights.generality * phrase.generality
            + phrase.affinity * (weights.affinity_of_name * named + weights.affinity * (1 - named))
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
                weights.pair * (phrase.words == 2)
                + weights.past_four * max(phrase.words - 4, 0)
                + weights.compound * (whole and self.reader.is_compound(cython.address(phrase)))
                + phrase.has_link * (weights.linked_name * named + weights.link * (1 - named))
                + weights.generality_of_first * phrase.first.generality
                + weights.generic_head * phrase.head.is_generic
                + weights.hyphenated_first * phrase.first.is_hyphenated
                + weights.generic_first * phrase.first.is_generic
                + weights.participle_first
                * (phrase.first.is_participle or phrase.first.is_activity)
            )
        # Of two likely terms, the one that the text is more about comes first.
        rows: cython.double = count_of(self.counts, number).sums[ROWS]
        prominence: cython.double = weights.prominence * logf(stretched * rows) / 2
        prominence += weights.prominence_of_phrase * (phrase.words > 1 and frequency > 1)
        prominence += weights.prominence_of_name * named * rare
        score[0] = expf(prominence) / (1 + expf(min(-points, 40)))
        return 0
