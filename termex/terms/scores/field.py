# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""Add up what the domain score needs beside frequency: each term's cues, and the text's field.

The field is the sum of the vectors of the text's nouns and adjectives, the rare ones counting most.
It is held in the wide sums of a few records whose keys no term can have, so that it merges and
travels as terms do.
"""

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memset
from cython.cimports.termex.languages.english.dictionary import ZIPF_SHIFT, ZIPF_STEPS
from cython.cimports.termex.languages.english.topics import DIMENSIONS, Topics
from cython.cimports.termex.native.buffer import Buffer, Text, prefetch
from cython.cimports.termex.terms.counts import (
    CONTEXT,
    DEFINED,
    NAMES,
    WHOLE,
    WIDE_SUMS,
    Counts,
    count_of,
)
from cython.cimports.termex.terms.scores.cues import Cue, cues_of
from cython.cimports.termex.terms.scores.field import CONTEXT_STEPS, FIELD_RECORDS, Pull
from cython.cimports.termex.terms.scores.phrases import FIELD_LENGTH
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Scanner, Token
from cython.cimports.termex.text.spellings import FOLDED, SINGULAR, WordClass
from cython.cimports.termex.text.verdicts import Verdict

from termex.terms.scores.weights import CUE_NAMES, DOMAIN_CUES

FIELD_KEYS = tuple(f" {record}" for record in range(FIELD_RECORDS))
KEYS = cython.declare(cython.p_const_uchar, b" 0 1 2 3 4 5 6 padding to read past")

# As the dictionary's frequencies are: a commoner word has no pull, and a rarer one no more.
NO_PULL = cython.declare(cython.int, round(5.3 * ZIPF_STEPS))
FULL_PULL = cython.declare(cython.int, 3 * ZIPF_STEPS)


def read_field(counts: Counts, field: cython.p_short) -> cython.void:
    """Give the field's vector, scaled to FIELD_LENGTH."""
    sums = cython.declare(cython.double[DIMENSIONS])
    squares: cython.double = 0
    index: cython.int
    for index in range(DIMENSIONS):
        record: cython.int = counts.terms.find(Text(KEYS + index // WIDE_SUMS * 2, 2))
        sums[index] = counts.wide_sum(record, index % WIDE_SUMS) if record >= 0 else 0
        squares += sums[index] * sums[index]
    for index in range(DIMENSIONS):
        field[index] = (
            cython.cast(cython.short, FIELD_LENGTH * sums[index] / sqrt(squares)) if squares else 0
        )


class FieldCounter:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.topics = Topics()
        self.pulls, self.slots = Buffer(), Buffer()
        bit: cython.int
        cues: cython.int
        for bit, name in enumerate(CUE_NAMES):
            step: cython.int = round(DOMAIN_CUES.get(name, 0) * CONTEXT_STEPS)
            for cues in range(512):
                self.points[bit // 9][cues] += step * (cues >> bit % 9 & 1)

    def count(
        self, found: cython.pointer[cython.const[Candidate]], size: cython.int, counts: Counts
    ) -> cython.int:
        """Take a passage's candidates, once they have their numbers."""
        self.count_topics(counts)
        wide: cython.p_longlong = counts.wide_sums(0)
        index: cython.int
        for index in range(size):
            prefetch(wide + cython.cast(cython.Py_ssize_t, found[index].number) * WIDE_SUMS)
        for index in range(size):
            cues: cython.uint = cues_of(self.scanner, found + index)
            whole: cython.bint = cues >> Cue.STANDS_WHOLE & 1
            sums: cython.p_longlong = (
                wide + cython.cast(cython.Py_ssize_t, found[index].number) * WIDE_SUMS
            )
            sums[WHOLE] += whole
            sums[NAMES] += cues >> Cue.NAMED & ~cues >> Cue.CITED & 1
            sums[DEFINED] += cues >> Cue.ABBREVIATED & 1
            sums[CONTEXT] += self.points[0][cues & 511] + self.points[1][cues >> 9]
            if whole and found[index].verdict == Verdict.INSIDE:
                count_of(counts, found[index].number).listed = True
        return 0

    def count_topics(self, counts: Counts) -> cython.int:
        index: cython.int
        if self.stamp != counts.stamp:
            for index in range(FIELD_RECORDS):
                self.records[index] = counts.add(Text(KEYS + 2 * index, 2))
            self.stamp = counts.stamp
        # Whole records are added, since the compiler does best with 32 numbers.
        total = cython.declare(cython.int[32])  # the longest passage cannot overflow it
        memset(total, 0, cython.sizeof(total))
        size: cython.int = self.list_slots()
        slot: cython.int
        for slot in cython.cast(cython.p_int, self.slots.data)[:size]:
            pull: Pull = cython.cast(cython.pointer[Pull], self.pulls.data)[slot]
            numbers = cython.cast(cython.p_schar, pull.topic)
            for index in range(32):
                total[index] += cython.cast(cython.short, pull.strength * numbers[index])
        wide: cython.p_longlong = counts.wide_sums(0)
        part: cython.int
        for index in range(FIELD_RECORDS):
            sums: cython.p_longlong = (
                wide + cython.cast(cython.Py_ssize_t, self.records[index]) * WIDE_SUMS
            )
            for part in range(WIDE_SUMS):
                sums[part] += total[32 - DIMENSIONS + index * WIDE_SUMS + part]
        return 0

    def list_slots(self) -> cython.int:
        """List the passage's words that have a pull, and return how many there are."""
        if self.generation != self.scanner.spellings.generation:
            self.generation, self.pulls.size = self.scanner.spellings.generation, 0
        self.pulls.pad_to(self.scanner.spellings.table.count * cython.sizeof(Pull))
        pulls = cython.cast(cython.pointer[Pull], self.pulls.data)
        self.slots.size = 0
        slots = cython.cast(cython.p_int, self.slots.extend(4 * self.scanner.count))
        size: cython.int = 0
        token: Token
        for token in self.scanner.tokens[: self.scanner.count]:
            slots[size] = token.slot
            size += cython.cast(cython.uint, token.tag - 1) < WordClass.PLAIN_ADJECTIVE
        kept: cython.int = 0
        slot: cython.int
        for slot in slots[:size]:
            if not pulls[slot].topic:
                self.weigh(slot, pulls + slot)
            slots[kept] = slot
            kept += pulls[slot].strength > 0
        return kept

    def weigh(self, slot: cython.int, pull: cython.pointer[Pull]) -> cython.void:
        word: Text = self.scanner.spellings.form(slot, FOLDED | SINGULAR)
        pull.topic = self.topics.nearest(word)
        if not pull.topic:
            pull.topic = self.topics.topics  # any will do, with no strength
        elif pull.topic.generality < 0:
            steps: cython.int = self.scanner.spellings.dictionary.entry(word) >> ZIPF_SHIFT
            pull.strength = max(NO_PULL - max(steps, FULL_PULL), 0)
