# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""The tagger's hidden layer, for the words that a glance leaves in doubt."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.termex.native.buffer import Buffer, address
from cython.cimports.termex.text.close_look import INPUTS, KEPT, PLACES, REACH
from cython.cimports.termex.text.embeddings import Embedding
from cython.cimports.termex.text.layers import (
    GUESSES,
    LINE,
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def line_number(word: cython.int, place: cython.int) -> cython.int:
    return (word & (KEPT - 1)) * PLACES + place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pattern(guesses: cython.p_const_uchar, step: cython.int) -> cython.int:
    """Number the three guesses on one side of a word."""
    return (guesses[step] * GUESSES + guesses[2 * step]) * GUESSES + guesses[3 * step]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def verb_distance(guesses: cython.p_const_uchar, step: cython.int) -> cython.int:
    """Return how far off the sentence's nearest verb is on one side, or 0 if out of reach."""
    distance: cython.int
    for distance in range(1, REACH + 1):
        guess: cython.int = guesses[step * distance]
        if guess in (VERB_SCORE, STOP):
            return distance * (guess == VERB_SCORE)
    return 0


class CloseLook:
    """Holds every word's embedding, and a cache of the lines that have been made of them."""

    def __init__(self, model: dict[str, memoryview]) -> None:
        self.model = model
        self.layers = cython.cast(cython.pointer[Layer], address(model["close"]))
        self.patterns = cython.cast(cython.p_const_schar, address(model["patterns"]))
        self.score_layer = cython.cast(cython.p_const_short, address(model["scores"]))
        self.embeddings, self.owners, self.kept = Buffer(), Buffer(), Lines()

    def forget(self) -> cython.void:
        self.embeddings.size = self.owners.size = 0

    def add_words(self, count: cython.int) -> cython.pointer[Embedding]:
        """Return room for the embeddings of the next words."""
        words: cython.Py_ssize_t = self.embeddings.size // cython.sizeof(Embedding) + count
        lines: cython.Py_ssize_t = min(words, KEPT) * PLACES
        unowned: cython.Py_ssize_t = lines * cython.sizeof(cython.int) - self.owners.size
        memset(self.owners.extend(unowned), -1, unowned)
        self.kept.grow(lines)
        room: cython.p_uchar = self.embeddings.extend(count * cython.sizeof(Embedding))
        return cython.cast(cython.pointer[Embedding], room)

    def correct(
        self, words: cython.p_const_int, guesses: cython.p_const_uchar, scores: cython.p_short
    ) -> cython.void:
        """Correct a token's scores. Its neighbours' words and guesses lie around its own."""
        units = cython.declare(cython.short[LINE])
        verb_before: cython.int = verb_distance(guesses, -1)
        verbs: cython.int = verb_before * (REACH + 1) + verb_distance(guesses, 1)
        side: cython.int = GUESSES * GUESSES * GUESSES
        lines = cython.declare(cython.p_const_schar[INPUTS])
        unit: cython.int
        place: cython.int
        for place in range(PLACES - 1):
            lines[place] = self.line_of(words[place - SIDE], place)
        verb: cython.int = words[-verb_before] * (verb_before > 0)
        lines[PLACES - 1] = self.line_of(verb, PLACES - 1)
        lines[PLACES] = self.patterns + pattern(guesses, -1) * LINE
        lines[PLACES + 1] = self.patterns + (side + pattern(guesses, 1)) * LINE
        lines[PLACES + 2] = self.patterns + (2 * side + verbs) * LINE
        for unit in range(LINE):
            total: cython.short = 0
            for place in range(INPUTS):
                total += lines[place][unit]
            units[unit] = least(most(total, 0), 127)

        score: cython.int
        for score in range(SCORES):
            change: cython.int = self.score_layer[SCORES * LINE + score]
            for unit in range(LINE):
                change += self.score_layer[score * LINE + unit] * units[unit]
            scores[score] += change >> 7

    def fetch(
        self, words: cython.p_const_int, doubtful: cython.p_const_int, count: cython.int
    ) -> cython.void:
        """Start to read what `correct` will need for some tokens, so that the waits overlap."""
        owners: cython.p_int = cython.cast(cython.p_int, self.owners.data)
        touched: cython.int = 0
        index: cython.int
        place: cython.int
        for index in doubtful[:count]:
            for place in range(PLACES - 1):
                word: cython.int = words[index + place - SIDE]
                number: cython.int = line_number(word, place)
                needed: cython.int = word * (owners[number] != word)
                touched += self.kept.data[number * LINE] + self.embedding_of(needed)[0]
        self.touched = touched

    def line_of(self, word: cython.int, place: cython.int) -> cython.p_const_schar:
        """Return what a word adds to the hidden layer from one place, made when first needed."""
        number: cython.int = line_number(word, place)
        line: cython.p_schar = self.kept.data + number * LINE
        owner: cython.p_int = cython.cast(cython.p_int, self.owners.data) + number
        if owner[0] != word:
            owner[0] = word
            project(self.layers + place, self.embedding_of(word), line)
        return line

    def embedding_of(self, word: cython.int) -> cython.p_const_schar:
        return cython.cast(cython.pointer[Embedding], self.embeddings.data)[word].values
