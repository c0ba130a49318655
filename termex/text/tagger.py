# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""Give each word its class and role, with a small neural network in integer arithmetic.

A glance adds up what seven neighbouring spellings say of a word, which settles most words. The
doubtful ones get a close look, by a hidden layer that also sees the neighbours' guesses and the
last verb. docs/tagger.md has the whole picture.
"""

from functools import cache
from pathlib import Path

import cython
from cython.cimports.libc.string import memset
from cython.cimports.termex.native.buffer import Buffer, Text, address, prefetch
from cython.cimports.termex.text.close_look import PLACES, REACH, CloseLook
from cython.cimports.termex.text.embeddings import EMBEDDING, LESSON, Embedder, Embedding
from cython.cimports.termex.text.layers import (
    ADJECTIVE_SCORE,
    ADVERB_SCORE,
    JOINS_SCORE,
    LINE,
    NO_SCORE,
    NOUN_SCORE,
    NUMBER_SCORE,
    PLURAL_SCORE,
    PROPER_SCORE,
    SCORES,
    SIDE,
    STOP,
    VERB_SCORE,
    Layer,
    Lines,
    least,
    most,
    project,
)
from cython.cimports.termex.text.spellings import WRITTEN, Spellings, WordClass
from cython.cimports.termex.text.tagger import (
    CLASS_DOUBT,
    IS_STOP,
    JOIN_DOUBT,
    MARGIN,
    Decision,
    Glance,
    Role,
)

from termex.native import arrays

MODEL = Path(__file__).parents[1] / "languages" / "english" / "data" / "tagger.bin"
SIZES = (EMBEDDING, LINE, SCORES, SIDE, PLACES, REACH)
GLANCES_AHEAD = cython.declare(cython.int, 32)  # how far prefetching runs before the work


@cache
def load_model() -> dict[str, memoryview]:
    return arrays.load(MODEL)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def choose(condition: cython.bint, one: cython.uchar, other: cython.uchar) -> cython.uchar:
    return one if condition else other


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def decide(scores: cython.p_const_short, own: cython.uchar) -> Decision:
    """Turn a token's scores into its tag. With no branch, it is done for many tokens at once."""
    noun: cython.short = scores[NOUN_SCORE]
    adjective: cython.short = scores[ADJECTIVE_SCORE]
    number: cython.short = scores[NUMBER_SCORE]
    verb: cython.short = scores[VERB_SCORE]
    adverb: cython.short = scores[ADVERB_SCORE]
    joins: cython.short = scores[JOINS_SCORE]
    plural: cython.short = scores[PLURAL_SCORE]
    proper: cython.short = scores[PROPER_SCORE]
    other: cython.short = most(most(verb, adverb), 0)  # words that make no term are one rival
    best: cython.short = most(most(noun, adjective), most(number, other))
    second: cython.short = most(
        least(most(noun, adjective), most(number, other)),
        most(least(noun, adjective), least(number, other)),
    )
    guess: cython.uchar = choose(adverb == best, ADVERB_SCORE, NO_SCORE)
    guess = choose(verb == best, VERB_SCORE, guess)
    guess = choose(number == best, NUMBER_SCORE, guess)
    guess = choose(adjective == best, ADJECTIVE_SCORE, guess)
    guess = choose(noun == best, NOUN_SCORE, guess)

    kind: cython.uchar = choose(plural > 0, WordClass.PLURAL_NOUN, WordClass.SINGULAR_NOUN)
    kind += choose(proper > 0, WordClass.PROPER_NOUN - WordClass.SINGULAR_NOUN, 0)
    kind = choose(guess == ADJECTIVE_SCORE, own & Role.CLASS_BITS, kind)
    kind = choose(guess == NUMBER_SCORE, WordClass.NUMBER, kind) | choose(joins > 0, Role.JOINS, 0)
    role: cython.uchar = choose(guess == VERB_SCORE, Role.VERB, 0) | own & Role.NEGATION
    role |= choose(guess == ADVERB_SCORE, Role.ADVERB, 0)
    lead: cython.short = best - second
    return Decision(
        choose(guess <= NUMBER_SCORE, kind, role),
        choose(own & IS_STOP != 0, STOP, guess),
        choose(lead < MARGIN, CLASS_DOUBT, 0)
        | choose((guess <= NUMBER_SCORE) & (most(joins, -joins) < MARGIN), JOIN_DOUBT, 0),
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def settle(word: cython.pointer[Glance], written: Text) -> cython.void:
    """Decide what is true of a spelling in any context."""
    degree: cython.int = 2 if word.superlative > 0 else word.comparative > 0
    is_stop: cython.bint = written.length == 1 and written.data[0] in b".?!"
    word.own = (WordClass.PLAIN_ADJECTIVE + degree) | IS_STOP * is_stop
    word.own |= Role.NEGATION * (word.negative > 0)


class Tagger:
    """What the network makes of one thread's spellings. All threads share the weights."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings
        self.model = model = load_model()
        self.embedder = Embedder(spellings, model)
        self.padding = cython.cast(cython.pointer[Embedding], address(model["padding"]))
        self.glance_layer = cython.cast(cython.pointer[Layer], address(model["glance"]))
        self.close_look = CloseLook(model)
        self.glances, self.scratch = Lines(), Buffer()

    def catch_up(self) -> cython.int:
        """Learn the spellings that are new since the last call."""
        if self.generation != self.spellings.generation:
            self.generation = self.spellings.generation
            self.close_look.forget()
            self.close_look.add_words(1)[0] = self.padding[0]
            self.glances.grow(1)
            project(self.glance_layer, self.padding.values, self.glances.data)
            self.learned = 0
        while self.learned < self.spellings.table.count:
            self.learn(min(LESSON, self.spellings.table.count - self.learned))
        return 0

    def learn(self, count: cython.int) -> cython.int:
        first: cython.int = self.learned
        added: cython.pointer[Embedding] = self.close_look.add_words(count)
        self.glances.grow(first + count + 1)
        self.embedder.embed(first, count, added)
        index: cython.int
        for index in range(count):
            word: cython.pointer[Glance] = self.glance_of(first + index + 1)
            project(self.glance_layer, added[index].values, cython.cast(cython.p_schar, word))
            settle(word, self.spellings.form(first + index, WRITTEN))
        self.learned += count
        return 0

    def tag(self, slots: cython.p_const_int, count: cython.int, tags: cython.p_uchar) -> cython.int:
        """Write the class and role of each token of one passage. Call `catch_up` first."""
        self.lay_out(slots, count)
        self.glance(count)
        doubtful: cython.int = self.guess(count, tags)
        self.close_look.fetch(self.words, self.doubtful, doubtful)
        index: cython.int
        for index in self.doubtful[:doubtful]:
            scores: cython.p_short = self.scores + index * SCORES
            self.close_look.correct(self.words + index, self.guesses + index, scores)
            tags[index] = decide(scores, self.owns[index]).tag
        return 0

    def lay_out(self, slots: cython.p_const_int, count: cython.int) -> cython.int:
        """Make room for a passage, with paddings at both ends."""
        size: cython.Py_ssize_t = count + 4 * SIDE
        self.scratch.size = 0
        room: cython.p_uchar = self.scratch.extend(size * (2 * SCORES + 11))
        memset(room, 0, size * (2 * SCORES + 4))
        self.scores = cython.cast(cython.p_short, room) + 2 * SIDE * SCORES
        self.words = cython.cast(cython.p_int, room + size * 2 * SCORES) + SIDE
        self.doubtful = self.words + size
        self.guesses = cython.cast(cython.p_uchar, self.doubtful + count) + SIDE
        self.owns = self.guesses + size
        self.doubts = self.owns + size
        memset(self.guesses - SIDE, STOP, size)
        words: cython.p_int = self.words
        index: cython.int
        for index in range(count):
            words[index] = slots[index] + 1
        return 0

    def glance_of(self, word: cython.int) -> cython.pointer[Glance]:
        return cython.cast(cython.pointer[Glance], self.glances.data) + word

    def glance(self, count: cython.int) -> cython.void:
        """Let each word add what it says to the scores of the seven around it."""
        word = cython.declare(Glance)
        index: cython.int
        score: cython.int
        for index in range(min(GLANCES_AHEAD, count)):
            prefetch(self.glance_of(self.words[index]))
        for index in range(-SIDE, count + SIDE):
            prefetch(self.glance_of(self.words[min(index + GLANCES_AHEAD, count)]))
            word = self.glance_of(self.words[index])[0]
            scores: cython.p_short = self.scores + (index - SIDE) * SCORES
            for score in range((2 * SIDE + 1) * SCORES):
                scores[score] += word.scores[score]
            self.owns[index] = word.own

    def guess(self, count: cython.int, tags: cython.p_uchar) -> cython.int:
        """Tag each token by its scores so far, and list those in doubt. Return how many."""
        scores: cython.p_const_short = self.scores
        owns: cython.p_const_uchar = self.owns
        guesses: cython.p_uchar = self.guesses
        doubts: cython.p_uchar = self.doubts
        doubtful: cython.p_int = self.doubtful
        total: cython.int = 0
        index: cython.Py_ssize_t
        for index in range(count):
            decision: Decision = decide(scores + index * SCORES, owns[index])
            tags[index] = decision.tag
            guesses[index] = decision.guess
            doubts[index] = decision.doubt
        for index in range(count):
            doubtful[total] = index
            matter: cython.int = CLASS_DOUBT | JOIN_DOUBT * (guesses[index - 1] <= NUMBER_SCORE)
            total += doubts[index] & matter != 0
        return total
