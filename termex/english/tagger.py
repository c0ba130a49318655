# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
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
from cython.cimports.libc.string import memmove
from cython.cimports.termex.english.buffer import Buffer, Text, address
from cython.cimports.termex.english.dictionary import TAGGER_FLAGS
from cython.cimports.termex.english.features import FORM_FEATURES, Features, describe
from cython.cimports.termex.english.spellings import FOLDED, WRITTEN, Spellings, spelling_at
from cython.cimports.termex.english.tagger import (
    EMBEDDING,
    FIRST,
    LESSON,
    SCORES,
    SECOND,
    SPAN,
    STRETCH,
    THIRD,
    WINDOW,
    Rows,
    Weights,
)

from termex.english import arrays

MODEL = Path(__file__).with_name("data") / "tagger.bin"
SIZES = (EMBEDDING, WINDOW, FIRST, SECOND, THIRD, SCORES)
BUCKETS = 1 << 15  # a fingerprint's top bits say where in the vocabulary to look
# The first look stands if its best group of classes leads by this much.
CLEAR_LEAD = cython.declare(cython.int, 1280)


@cache
def load_model() -> dict[str, memoryview]:
    return arrays.load(MODEL)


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
def touch_row(table: cython.p_const_schar, row: cython.int) -> cython.int:
    table += max(row, 0) * EMBEDDING
    return table[0] + table[EMBEDDING - 1]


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
    active = cython.declare(cython.int[321])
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
    # GCC makes slow scalar code of the loops below if it can count their steps, hence an end mark.
    active[total] = -1
    # 64 sums fit in the registers of any processor with vector instructions.
    for block in range(0, width, 64):
        for unit in range(64):
            sums[unit] = layer[count * width + block + unit]
        index = 0
        while active[index] >= 0:
            value = inputs[active[index]]
            row = layer + active[index] * width + block
            for unit in range(64):
                sums[unit] += value * row[unit]
            index += 1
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def first_layer(window: cython.pointer[cython.p_const_schar], units: cython.p_short) -> cython.void:
    """Add up what each of five neighbours gives from its place."""
    unit: cython.int
    for unit in range(FIRST):
        total: cython.short = (
            window[0][unit] + window[1][FIRST + unit] + window[2][2 * FIRST + unit]
        )
        units[unit] = clip(total + window[3][3 * FIRST + unit] + window[4][4 * FIRST + unit], 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def second_look(
    weights: cython.pointer[Weights], window: cython.pointer[cython.p_const_schar]
) -> cython.int:
    """Return the class of the middle one of nine words."""
    first = cython.declare(cython.short[SPAN])
    second = cython.declare(cython.short[SECOND])
    third = cython.declare(cython.short[THIRD])
    place: cython.int
    unit: cython.int
    for place in range(WINDOW):
        if window[place + 2] == weights.padding:
            for unit in range(FIRST):
                first[place * FIRST + unit] = 0
        else:
            first_layer(window + place, first + place * FIRST)
    apply_layer(weights.second, first, SPAN, second, SECOND, 0)
    apply_layer(weights.third, second, SECOND, third, THIRD, 0)
    return decide(weights.third_scores, third, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def word_rows(weights: cython.pointer[Weights], found: cython.pointer[Features]) -> Rows:
    word: cython.int = find_row(weights, found.folded)
    exact: cython.int = (
        word if found.spelling == found.folded else find_row(weights, found.spelling)
    )
    if word < 0 and found.last_part != found.folded:
        word = find_row(weights, found.last_part)
    return Rows(word, exact)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def project(
    weights: cython.pointer[Weights],
    found: cython.pointer[Features],
    rows: Rows,
    stored: cython.p_schar,
) -> cython.void:
    """Work out what a spelling adds to the first layer at each place in the window."""
    embedding = cython.declare(cython.short[EMBEDDING])
    vectors = cython.declare(cython.short[SPAN])
    index: cython.int
    for index in range(EMBEDDING):
        embedding[index] = 0
    for index in range(FORM_FEATURES):
        add_row(embedding, weights.forms, found.forms[index])
    add_row(embedding, weights.words, rows.word)
    if found.spelling != found.folded:
        add_row(embedding, weights.words, rows.exact)
    for index in range(EMBEDDING):
        embedding[index] = clip(embedding[index], -127)
    apply_layer(weights.first, embedding, EMBEDDING, vectors, SPAN, -127)
    for index in range(SPAN):
        stored[index] = cython.cast(cython.schar, vectors[index])


@cython.final
@cython.cclass
class Tagger:
    """The vectors of one thread's spellings. All threads share the weights.

    The work goes in passes, for the reason that `Table.add_block` gives.
    """

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings
        self.generation = 0
        self.memory, self.settled = Buffer(), Buffer()
        model = load_model()
        self.weights.buckets = cython.cast(cython.p_const_uint, address(model["buckets"]))
        self.weights.fingerprints = cython.cast(cython.p_const_uint, address(model["fingerprints"]))
        self.weights.settled = cython.cast(cython.p_const_uchar, address(model["settled"]))
        self.weights.words = cython.cast(cython.p_const_schar, address(model["words"]))
        self.weights.forms = cython.cast(cython.p_const_schar, address(model["forms"]))
        self.weights.padding = cython.cast(cython.p_const_schar, address(model["padding"]))
        self.weights.first = cython.cast(cython.p_const_short, address(model["first"]))
        self.weights.first_scores = cython.cast(
            cython.p_const_short, address(model["first_scores"])
        )
        self.weights.second = cython.cast(cython.p_const_short, address(model["second"]))
        self.weights.third = cython.cast(cython.p_const_short, address(model["third"]))
        self.weights.third_scores = cython.cast(
            cython.p_const_short, address(model["third_scores"])
        )

    def catch_up(self) -> cython.int:
        """Learn the spellings that are new since the last call."""
        if self.generation != self.spellings.generation:
            self.generation = self.spellings.generation
            self.settled.size = 0
        self.grow(self.spellings.table.count)
        while self.settled.size < self.spellings.table.count:
            self.learn(min(LESSON, self.spellings.table.count - self.settled.size))
        return 0

    def learn(self, count: cython.int) -> cython.int:
        found = cython.declare(Features[LESSON])
        rows = cython.declare(Rows[LESSON])
        weights: cython.pointer[Weights] = cython.address(self.weights)
        first: cython.size_t = self.settled.size
        settled: cython.p_uchar = self.settled.extend(count)
        touched: cython.int = 0
        index: cython.int
        feature: cython.int
        for index in range(count):
            written: Text = self.spellings.form(first + index, WRITTEN)
            folded: Text = self.spellings.form(first + index, FOLDED)
            flags: cython.uint = spelling_at(self.spellings, first + index).entry & TAGGER_FLAGS
            found[index] = describe(
                written.data,
                written.length,
                folded.data,
                folded.length,
                flags,
                self.spellings.dictionary,
            )
        for index in range(count):
            touched += weights.fingerprints[max(weights.buckets[found[index].folded >> 17], 1) - 1]
            touched += weights.fingerprints[
                max(weights.buckets[found[index].spelling >> 17], 1) - 1
            ]
        for index in range(count):
            rows[index] = word_rows(weights, found + index)
        for index in range(count):
            settled[index] = (rows[index].exact >= 0) & weights.settled[max(rows[index].exact, 0)]
            touched += touch_row(weights.words, rows[index].word) + touch_row(
                weights.words, rows[index].exact
            )
            for feature in range(FORM_FEATURES):
                touched += touch_row(weights.forms, found[index].forms[feature])
        self.touched = touched
        for index in range(count):
            project(weights, found + index, rows[index], self.vectors + (first + index) * SPAN)
        return 0

    def grow(self, count: cython.int) -> cython.int:
        """Make room for this many slots, with each vector on a cache line of its own."""
        needed: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, count) * SPAN + FIRST
        if needed > self.memory.size:
            offset: cython.Py_ssize_t = cython.cast(cython.p_uchar, self.vectors) - self.memory.data
            self.memory.extend(needed - self.memory.size)
            start: cython.p_uchar = (
                self.memory.data + -cython.cast(cython.size_t, self.memory.data) % FIRST
            )
            if start != self.memory.data + offset:
                memmove(start, self.memory.data + offset, self.settled.size * SPAN)
            self.vectors = cython.cast(cython.p_schar, start)
        return 0

    def tag(
        self, slots: cython.p_const_int, count: cython.int, tags: cython.p_uchar
    ) -> cython.void:
        """Write the class of each token of one passage. Call `catch_up` first."""
        start: cython.int = 0
        while start < count:
            self.tag_stretch(slots, count, start, min(start + STRETCH, count), tags)
            start += STRETCH

    def tag_stretch(
        self,
        slots: cython.p_const_int,
        count: cython.int,
        start: cython.int,
        end: cython.int,
        tags: cython.p_uchar,
    ) -> cython.void:
        # The vectors of the stretch's words, and of four more on each side.
        vectors = cython.declare(cython.p_const_schar[264])
        unsettled = cython.declare(cython.int[STRETCH])
        units = cython.declare(cython.short[FIRST])
        weights: cython.pointer[Weights] = cython.address(self.weights)
        total: cython.int = 0
        touched: cython.int = 0
        index: cython.int
        for index in range(start - 4, end + 4):
            vector: cython.p_const_schar = weights.padding
            if 0 <= index < count:
                vector = self.vectors + cython.cast(cython.size_t, slots[index]) * SPAN
            vectors[index - start + 4] = vector
            touched += (
                vector[0]
                + vector[FIRST]
                + vector[2 * FIRST]
                + vector[3 * FIRST]
                + vector[4 * FIRST]
            )
        self.touched = touched
        for index in range(end - start):
            tags[start + index] = 0
            unsettled[total] = index
            total += not self.settled.data[slots[start + index]]
        for index in unsettled[:total]:
            first_layer(vectors + index + 2, units)
            best: cython.int = decide(weights.first_scores, units, CLEAR_LEAD)
            tags[start + index] = best if best >= 0 else second_look(weights, vectors + index)
