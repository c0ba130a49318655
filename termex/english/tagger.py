# cython: boundscheck=False, wraparound=False, cdivision=True
"""Give each word its class, with a small neural network in integer arithmetic.

The first layer reads five words. Being linear, its work is done once for each spelling, and
tagging a word only adds five vectors. Close calls get a second look, from two more layers that
read the first layer's units at five positions. docs/tagger.md has the whole picture.

Units count in 1/16 and weights in 1/64, so their products, the sums, count in 1/1024. A layer is
an array with a row for each input, and a last row of biases. Scores have a row for each output.
"""

from functools import cache
from pathlib import Path

import cython
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.termex.english.dictionary import Dictionary
from cython.cimports.termex.english.features import FORM_FEATURES, Features, describe
from cython.cimports.termex.english.tagger import (
    EMBEDDING,
    FIRST,
    SCORES,
    SECOND,
    SPAN,
    THIRD,
    WINDOW,
    Weights,
)

from termex.english import arrays

MODEL = Path(__file__).with_name("data") / "tagger.bin"
SIZES = (EMBEDDING, WINDOW, FIRST, SECOND, THIRD, SCORES)
BUCKETS = 1 << 15  # a fingerprint's top bits say where in the vocabulary to look
# The first look stands if its best group of classes leads by this much.
CLEAR_LEAD = cython.declare(cython.int, 3 * 1024)


@cache
def load_model() -> dict[str, memoryview]:
    return {name: array.cast("B") for name, array in arrays.load(MODEL).items()}


@cython.cfunc
def address(name: str) -> cython.p_const_void:
    array: cython.const[cython.uchar][::1] = load_model()[name]
    return cython.address(array[0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def find_row(weights: cython.pointer[Weights], fingerprint: cython.uint) -> cython.int:
    """Return a word's row in the vocabulary, which is sorted by fingerprint, or -1."""
    bucket: cython.uint = fingerprint >> 17
    row: cython.uint
    for row in range(weights.buckets[bucket], weights.buckets[bucket + 1]):
        if weights.fingerprints[row] == fingerprint:
            return row
    return -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_row(sums: cython.p_short, table: cython.p_const_schar, row: cython.int) -> cython.void:
    unit: cython.int
    if row >= 0:
        for unit in range(EMBEDDING):
            sums[unit] += table[row * EMBEDDING + unit]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def clip(value: cython.short, lowest: cython.short) -> cython.short:
    highest: cython.short = 127
    return min(max(value, lowest), highest)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def apply_layer(
    layer: cython.p_const_short,
    inputs: cython.p_const_short,
    count: cython.int,
    outputs: cython.p_short,
    width: cython.int,
    lowest: cython.short,
) -> cython.void:
    """Fill `outputs`, whose width is a multiple of 64. Most inputs are zero, and are skipped."""
    active = cython.declare(cython.int[SPAN])
    sums = cython.declare(cython.short[64])
    row: cython.p_const_short
    value: cython.short
    total: cython.int = 0
    index: cython.int
    block: cython.int
    unit: cython.int
    for index in range(count):
        active[total] = index
        total += inputs[index] != 0
    # 64 sums fit in the registers of any processor with vector instructions.
    for block in range(0, width, 64):
        for unit in range(64):
            sums[unit] = layer[count * width + block + unit]
        for index in range(total):
            value = inputs[active[index]]
            row = layer + active[index] * width + block
            for unit in range(64):
                sums[unit] += value * row[unit]
        for unit in range(64):
            outputs[block + unit] = clip(sums[unit] >> 6, lowest)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def score(
    scores: cython.p_const_short, output: cython.int, units: cython.p_const_short
) -> cython.int:
    """Return one score from the 64 units of the first or the third layer."""
    total: cython.ushort = scores[SCORES * FIRST + output]
    unit: cython.int
    for unit in range(FIRST):
        total += cython.cast(cython.ushort, scores[output * FIRST + unit] * units[unit])
    return cython.cast(cython.short, total)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def decide(
    scores: cython.p_const_short, units: cython.p_const_short, lead: cython.int
) -> cython.int:
    """Return the best class, or -1 if its group is less than `lead` ahead of the next.

    The scores are: other, noun, adjective, number; plural, proper; comparative, superlative.
    """
    other: cython.int = score(scores, 0, units)
    noun: cython.int = score(scores, 1, units)
    adjective: cython.int = score(scores, 2, units)
    number: cython.int = score(scores, 3, units)
    if noun - lead >= max(other, adjective, number):
        return 1 + (score(scores, 4, units) > 0) + 2 * (score(scores, 5, units) > 0)
    if other - lead >= max(noun, adjective, number):
        return 0
    if adjective - lead >= max(other, noun, number):
        comparative: cython.int = score(scores, 6, units)
        superlative: cython.int = score(scores, 7, units)
        if max(comparative, superlative) <= 0:
            return 5
        return 6 if comparative >= superlative else 7
    return 8 if number - lead >= max(other, noun, adjective) else -1


@cython.final
@cython.cclass
class Tagger:
    """The vectors of one thread's spellings. All threads share the weights."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.weights.buckets = cython.cast(cython.p_const_uint, address("buckets"))
        self.weights.fingerprints = cython.cast(cython.p_const_uint, address("fingerprints"))
        self.weights.settled = cython.cast(cython.p_const_uchar, address("settled"))
        self.weights.words = cython.cast(cython.p_const_schar, address("words"))
        self.weights.forms = cython.cast(cython.p_const_schar, address("forms"))
        self.weights.padding = cython.cast(cython.p_const_schar, address("padding"))
        self.weights.first = cython.cast(cython.p_const_short, address("first"))
        self.weights.first_scores = cython.cast(cython.p_const_short, address("first_scores"))
        self.weights.second = cython.cast(cython.p_const_short, address("second"))
        self.weights.third = cython.cast(cython.p_const_short, address("third"))
        self.weights.third_scores = cython.cast(cython.p_const_short, address("third_scores"))

    def __dealloc__(self) -> None:
        free(self.vectors)
        free(self.settled)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def grow(self, slot: cython.int) -> cython.int:
        capacity: cython.size_t = 2 * slot + 256
        vectors: cython.p_void = realloc(self.vectors, capacity * SPAN)
        if vectors:
            self.vectors = cython.cast(cython.p_schar, vectors)
        settled: cython.p_void = realloc(self.settled, capacity)
        if settled:
            self.settled = cython.cast(cython.p_uchar, settled)
        if not vectors or not settled:
            with cython.gil:
                raise MemoryError
        self.capacity = capacity
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def learn(
        self,
        slot: cython.int,
        text: cython.p_const_uchar,
        length: cython.int,
        folded: cython.p_const_uchar,
        folded_length: cython.int,
        flags: cython.uint,
    ) -> cython.int:
        """Work out what a spelling adds to the first layer at each place in the window."""
        embedding = cython.declare(cython.short[EMBEDDING])
        vectors = cython.declare(cython.short[SPAN])
        index: cython.int
        if slot >= self.capacity:
            self.grow(slot)
        weights: cython.pointer[Weights] = cython.address(self.weights)
        found: Features = describe(text, length, folded, folded_length, flags, self.dictionary)
        for index in range(EMBEDDING):
            embedding[index] = 0
        for index in range(FORM_FEATURES):
            add_row(embedding, weights.forms, found.forms[index])
        word: cython.int = find_row(weights, found.folded)
        exact: cython.int = word
        if found.spelling != found.folded:
            exact = find_row(weights, found.spelling)
            add_row(embedding, weights.words, exact)
        if word < 0 and found.last_part != found.folded:
            word = find_row(weights, found.last_part)
        add_row(embedding, weights.words, word)
        for index in range(EMBEDDING):
            embedding[index] = clip(embedding[index], -127)

        apply_layer(weights.first, embedding, EMBEDDING, vectors, SPAN, -127)
        stored: cython.p_schar = self.vectors + cython.cast(cython.size_t, slot) * SPAN
        for index in range(SPAN):
            stored[index] = cython.cast(cython.schar, vectors[index])
        self.settled[slot] = exact >= 0 and weights.settled[exact]
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def first_layer(
        self,
        slots: cython.p_const_int,
        count: cython.int,
        position: cython.int,
        units: cython.p_short,
    ) -> cython.void:
        rows = cython.declare(cython.p_const_schar[WINDOW])
        place: cython.int
        index: cython.int
        for place in range(WINDOW):
            index = position + place - 2
            rows[place] = self.weights.padding + place * FIRST
            if 0 <= index < count:
                slot: cython.size_t = slots[index]
                rows[place] = self.vectors + (slot * WINDOW + place) * FIRST
        for index in range(FIRST):
            units[index] = clip(
                rows[0][index] + rows[1][index] + rows[2][index] + rows[3][index] + rows[4][index],
                0,
            )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def second_look(
        self,
        slots: cython.p_const_int,
        count: cython.int,
        position: cython.int,
        units: cython.p_short,
    ) -> cython.void:
        """Replace the first layer's `units` with the third layer's."""
        first = cython.declare(cython.short[SPAN])
        second = cython.declare(cython.short[SECOND])
        place: cython.int
        unit: cython.int
        for place in range(WINDOW):
            if 0 <= position + place - 2 < count:
                self.first_layer(slots, count, position + place - 2, first + place * FIRST)
            else:
                for unit in range(FIRST):
                    first[place * FIRST + unit] = 0
        apply_layer(self.weights.second, first, SPAN, second, SECOND, 0)
        apply_layer(self.weights.third, second, SECOND, units, THIRD, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def tag(self, slots: cython.p_const_int, count: cython.int, tags: cython.p_uchar) -> cython.int:
        """Write the class of each token of one passage."""
        units = cython.declare(cython.short[FIRST])
        position: cython.int
        best: cython.int
        for position in range(count):
            best = 0
            if not self.settled[slots[position]]:
                self.first_layer(slots, count, position, units)
                best = decide(self.weights.first_scores, units, CLEAR_LEAD)
                if best < 0:
                    self.second_look(slots, count, position, units)
                    best = decide(self.weights.third_scores, units, 0)
            tags[position] = best
        return 0
