# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""Describe a spelling to the tagger: add the rows of its word and of its form into 48 numbers."""

import cython
from cython.cimports.termex.languages.english.dictionary import TAGGER_FLAGS
from cython.cimports.termex.native.buffer import Text, address, prefetch
from cython.cimports.termex.text.embeddings import (
    BUCKET_SHIFT,
    EMBEDDING,
    END_MARK,
    LESSON,
    Embedding,
    Rows,
)
from cython.cimports.termex.text.features import FORM_FEATURES, Features, describe
from cython.cimports.termex.text.spellings import FOLDED, WRITTEN, Spellings, spelling_at

BUCKETS = 1 << (32 - BUCKET_SHIFT)

STAGGER = cython.declare(cython.int, 2)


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
def fetch_row(table: cython.p_const_schar, row: cython.int) -> cython.void:
    prefetch(table + max(row, 0) * EMBEDDING)
    prefetch(table + max(row, 0) * EMBEDDING + EMBEDDING - 1)


class Embedder:
    def __init__(self, spellings: Spellings, model: dict[str, memoryview]) -> None:
        self.spellings = spellings
        self.model = model
        self.buckets = cython.cast(cython.p_const_uint, address(model["buckets"]))
        self.fingerprints = cython.cast(cython.p_const_uint, address(model["fingerprints"]))
        self.words = cython.cast(cython.p_const_schar, address(model["words"]))
        self.forms = cython.cast(cython.p_const_schar, address(model["forms"]))

    def embed(
        self, first: cython.int, count: cython.int, embeddings: cython.pointer[Embedding]
    ) -> cython.void:
        """Embed up to LESSON slots. Each step runs a few words behind its prefetch."""
        found = cython.declare(Features[LESSON])
        rows = cython.declare(Rows[LESSON])
        index: cython.int
        for index in range(count + 3 * STAGGER):
            if index < count:
                found[index] = self.features(first + index)
                prefetch(self.buckets + (found[index].folded >> BUCKET_SHIFT))
                prefetch(self.buckets + (found[index].spelling >> BUCKET_SHIFT))
            turn: cython.int = index - STAGGER
            if 0 <= turn < count:
                prefetch(self.fingerprints + self.buckets[found[turn].folded >> BUCKET_SHIFT])
                prefetch(self.fingerprints + self.buckets[found[turn].spelling >> BUCKET_SHIFT])
            turn -= STAGGER
            if 0 <= turn < count:
                rows[turn] = self.rows(found + turn)
                self.fetch_rows(found + turn, rows[turn])
            turn -= STAGGER
            if turn >= 0:
                self.add_rows(found + turn, rows[turn], embeddings + turn)

    def features(self, slot: cython.int) -> Features:
        written: Text = self.spellings.form(slot, WRITTEN)
        folded: Text = self.spellings.form(slot, FOLDED)
        return describe(
            written.data,
            written.length,
            folded.data,
            folded.length,
            spelling_at(self.spellings, slot).entry & TAGGER_FLAGS,
            self.spellings.dictionary,
        )

    def find(self, fingerprint: cython.uint) -> cython.int:
        """Return a word's row in the vocabulary, which is sorted by fingerprint, or -1."""
        bucket: cython.uint = fingerprint >> BUCKET_SHIFT
        row: cython.uint
        for row in range(self.buckets[bucket], self.buckets[bucket + 1]):
            if self.fingerprints[row] == fingerprint:
                return row
        return -1

    def rows(self, found: cython.pointer[Features]) -> Rows:
        word: cython.int = self.find(found.folded)
        if word < 0 and found.last_part != found.folded:
            word = self.find(found.last_part)
        return Rows(word, -1 if found.spelling == found.folded else self.find(found.spelling))

    def add_rows(
        self, found: cython.pointer[Features], rows: Rows, embedding: cython.pointer[Embedding]
    ) -> cython.void:
        sums = cython.declare(cython.short[EMBEDDING])
        highest: cython.short = 127
        lowest: cython.short = -127
        index: cython.int
        for index in range(EMBEDDING):
            sums[index] = 0
        for index in range(FORM_FEATURES):
            add_row(sums, self.forms, found.forms[index])
        add_row(sums, self.words, rows.word)
        add_row(sums, self.words, rows.exact)
        for index in range(EMBEDDING):
            embedding.values[index] = min(max(sums[index], lowest), highest)
        embedding.values[EMBEDDING] = END_MARK

    def fetch_rows(self, found: cython.pointer[Features], rows: Rows) -> cython.void:
        """Start to read what `add_rows` will need."""
        feature: cython.int
        fetch_row(self.words, rows.word)
        fetch_row(self.words, rows.exact)
        for feature in range(FORM_FEATURES):
            fetch_row(self.forms, found.forms[feature])
