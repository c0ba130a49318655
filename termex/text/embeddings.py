# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Turn a spelling into the tagger's input: its features, and the 48 numbers that they add up to."""

import cython
from cython.cimports.termex.languages.characters import is_capital, is_digit, is_small
from cython.cimports.termex.languages.english.dictionary import TAGGER_FLAGS, Dictionary
from cython.cimports.termex.native.buffer import Text, address, encode, prefetch, view
from cython.cimports.termex.text.spellings import FOLDED, WRITTEN, Spellings, spelling_at

FORM_ROWS = FORM_FEATURES * ROWS_PER_FEATURE

BUCKETS = 1 << (32 - BUCKET_SHIFT)

STAGGER = cython.declare(cython.int, 2)


def mix(state: cython.uint, value: cython.uint) -> cython.uint:
    multiplier: cython.uint = 0x2C1B3C6D
    state = (state + value + 1) * multiplier
    return state ^ (state >> 15)


def fingerprint(text: cython.p_const_uchar, length: cython.int) -> cython.uint:
    """Hash a text in which all digits count as one, so that 1999 is as well known as 2004."""
    state: cython.uint = 0
    for index in range(length):
        state = mix(state, ord("0") if is_digit(text[index]) else text[index])
    return state


def shape(text: cython.p_const_uchar, length: cython.int) -> cython.uint:
    """Hash the first four runs of like characters: McCoy is AaAa, and A23B is A0A."""
    state: cython.uint = length == 1
    runs: cython.int = 0
    previous: cython.int = 0
    kind: cython.int
    for index in range(length):
        kind = text[index]
        if is_small(kind):
            kind = ord("a")
        elif is_capital(kind):
            kind = ord("A")
        elif is_digit(kind):
            kind = ord("0")
        elif kind >= 0x80:
            kind = previous or 0x80
        if kind != previous and runs < 4:
            state = mix(state, kind)
            runs += 1
        previous = kind
    return state


def describe(written: Text, folded: Text, flags: cython.uint, dictionary: Dictionary) -> Features:
    found = cython.declare(Features)
    hashes = cython.declare(cython.uint[FORM_FEATURES])
    size: cython.int
    part: cython.int = folded.length
    while part > 0 and folded.data[part - 1] != ord("-"):
        part -= 1
    found.spelling = fingerprint(written.data, written.length)
    found.folded = fingerprint(folded.data, folded.length)
    found.last_part = found.folded
    if 0 < part < folded.length:
        found.last_part = fingerprint(folded.data + part, folded.length - part)
        flags = flags or ~dictionary.flags(folded.data + part, folded.length - part)

    for index in range(4):
        size = min(index + 1, folded.length)
        hashes[index] = fingerprint(folded.data + folded.length - size, size)
    hashes[4] = fingerprint(folded.data, part or min(3, folded.length))
    hashes[5] = shape(written.data, written.length)
    hashes[6] = flags
    # A capital says more of a name or of an unknown word than of a common one.
    hashes[7] = mix(mix(hashes[5], flags == 0), min(folded.length, 6))
    for index in range(FORM_FEATURES):
        found.forms[index] = (
            index * ROWS_PER_FEATURE + mix(mix(hashes[index], 0), 0) % ROWS_PER_FEATURE
        )
    return found


def features(spelling: str, folded: str, flags: int, dictionary: Dictionary) -> Features:
    """Return the features of a spelling as a dict, so that training uses this same code."""
    written, lowered = encode(spelling), encode(folded)
    return describe(view(written), view(lowered), flags, dictionary)


def add_row(sums: cython.p_short, table: cython.p_const_schar, row: cython.int) -> cython.void:
    if row >= 0:
        for unit in range(EMBEDDING):
            sums[unit] += table[row * EMBEDDING + unit]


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
        """Embed up to EMBED_BLOCK slots. Each step runs a few words behind its prefetch."""
        found = cython.declare(Features[EMBED_BLOCK])
        rows = cython.declare(VocabularyRows[EMBED_BLOCK])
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
        flags: cython.uint = spelling_at(self.spellings, slot).entry & TAGGER_FLAGS
        return describe(written, folded, flags, self.spellings.dictionary)

    def find(self, fingerprint: cython.uint) -> cython.int:
        """Return a word's row in the vocabulary, which is sorted by fingerprint, or -1."""
        bucket: cython.uint = fingerprint >> BUCKET_SHIFT
        for row in range(self.buckets[bucket], self.buckets[bucket + 1]):
            if self.fingerprints[row] == fingerprint:
                return row
        return -1

    def rows(self, found: cython.pointer[Features]) -> VocabularyRows:
        word: cython.int = self.find(found.folded)
        if word < 0 and found.last_part != found.folded:
            word = self.find(found.last_part)
        return VocabularyRows(
            word, -1 if found.spelling == found.folded else self.find(found.spelling)
        )

    def add_rows(
        self,
        found: cython.pointer[Features],
        rows: VocabularyRows,
        embedding: cython.pointer[Embedding],
    ) -> cython.void:
        """Add up a spelling's rows. They count in 1/64, since their rounding errors add up too."""
        sums = cython.declare(cython.short[EMBEDDING])
        for index in range(EMBEDDING):
            sums[index] = 2  # makes the shift round to the nearest
        for index in range(FORM_FEATURES):
            add_row(sums, self.forms, found.forms[index])
        add_row(sums, self.words, rows.word)
        add_row(sums, self.words, rows.exact)
        for index in range(EMBEDDING):
            embedding.values[index] = min(max(sums[index] >> 2, -127), 127)
        embedding.values[EMBEDDING] = END_MARK

    def fetch_rows(self, found: cython.pointer[Features], rows: VocabularyRows) -> cython.void:
        """Start to read what `add_rows` will need."""
        fetch_row(self.words, rows.word)
        fetch_row(self.words, rows.exact)
        for feature in range(FORM_FEATURES):
            fetch_row(self.forms, found.forms[feature])
