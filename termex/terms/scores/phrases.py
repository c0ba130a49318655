# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""What the words of a term say of its worth, wherever it stands."""

import cython
from cython.cimports.libc.string import memchr, memcmp, memset
from cython.cimports.termex.languages.characters import is_capital
from cython.cimports.termex.languages.english.dictionary import (
    CAPITALISED,
    GENERIC,
    LOWER_CASE,
    PLURAL_FORM,
    ZIPF_SHIFT,
    ZIPF_STEPS,
    Dictionary,
)
from cython.cimports.termex.languages.english.topics import (
    DIMENSIONS,
    GENERALITY_STEPS,
    VECTOR_LENGTH,
    Topics,
)
from cython.cimports.termex.languages.english.word_kinds import GRAMMAR, kinds_of
from cython.cimports.termex.native.buffer import Buffer, Text
from cython.cimports.termex.native.hash_map import HashMap, hash_text
from cython.cimports.termex.terms.scores.phrases import FIELD_LENGTH, MOST_WORDS, Phrase, Word

RAREST = cython.declare(cython.float, 2.5)  # any rarer word counts as this common
LEAST_GENERAL = cython.declare(cython.float, -4)
MOST_KNOWN = cython.declare(cython.int, 100_000)  # words, after which the reader starts afresh


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ends_with(word: Text, ending: cython.p_const_char, length: cython.int) -> cython.bint:
    return (
        word.length > length + 2 and memcmp(word.data + word.length - length, ending, length) == 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_code(word: Text) -> cython.bint:
    """Greek letters start with 0xCE or 0xCF, and mathematical signs with 0xE2."""
    index: cython.Py_ssize_t
    for index in range(word.length):
        byte: cython.uchar = word.data[index]
        if ord("0") <= byte <= ord("9") or byte in (ord("_"), 0xCE, 0xCF, 0xE2):
            return True
    return word.length < 3


class PhraseReader:
    """`words` has a `Word` for each one that has been read, and `folded` the last phrase."""

    def __init__(self) -> None:
        self.dictionary, self.topics = Dictionary(), Topics()
        self.words = HashMap(cython.sizeof(Word))
        self.folded = Buffer()

    def read(self, spelling: Text, phrase: cython.pointer[Phrase]) -> cython.int:
        memset(phrase, 0, cython.sizeof(Phrase))
        self.folded.size = 0
        folded: cython.p_uchar = self.folded.extend(spelling.length)
        capitals: cython.int = 0
        end: cython.Py_ssize_t
        for end in range(spelling.length):
            folded[end] = spelling.data[end] + 32 * is_capital(spelling.data[end])
            capitals += is_capital(spelling.data[end])
        start: cython.Py_ssize_t = 0
        while start < spelling.length:
            space = cython.cast(cython.p_uchar, memchr(folded + start, 32, spelling.length - start))
            end = space - folded if space else spelling.length
            word: cython.pointer[Word] = self.word(Text(folded + start, end - start))
            if word.is_link and start and space:
                phrase.has_link = True
            else:
                if not phrase.words:
                    phrase.first = word[0]
                phrase.head = word[0]
                phrase.stems[min(phrase.words, MOST_WORDS - 1)] = word.stem
                phrase.words += 1
                phrase.generality += word.generality
                phrase.affinity += word.affinity
                phrase.unknown += word.is_unknown
                phrase.has_code |= word.is_code
            start = end + 1
        phrase.is_acronym = phrase.words == 1 and capitals > 1
        phrase.generality /= max(phrase.words, 1)
        phrase.affinity /= max(phrase.words, 1)
        phrase.unknown /= max(phrase.words, 1)
        return 0

    def is_compound(self, phrase: cython.pointer[cython.const[Phrase]]) -> cython.bint:
        """Has the dictionary the phrase that was read last? Few have three words but with "of"."""
        if phrase.words != 2 or phrase.unknown or phrase.has_code:
            return False
        return self.dictionary.entry(Text(self.folded.data, self.folded.size)) != 0

    def word(self, folded: Text) -> cython.pointer[Word]:
        if self.words.count >= MOST_KNOWN:
            self.words.clear()
        known: cython.int = self.words.count
        number: cython.int = self.words.add(folded)
        word: cython.pointer[Word] = (
            cython.cast(cython.pointer[Word], self.words.records.data) + number
        )
        if number == known:
            self.describe(folded, word)
        if word.field_number != self.field_number and word.topic:
            product: cython.int = 0
            index: cython.int
            for index in range(DIMENSIONS):
                product += self.field[index] * word.topic.vector[index]
            word.affinity = product / cython.cast(cython.float, FIELD_LENGTH * VECTOR_LENGTH)
            word.field_number = self.field_number
        return word

    def describe(self, folded: Text, word: cython.pointer[Word]) -> cython.void:
        entry: cython.uint = self.dictionary.entry(folded)
        word.is_hyphenated = memchr(folded.data, ord("-"), folded.length) != cython.NULL
        if word.is_hyphenated and not entry:
            entry = self.entry_of_parts(folded)
        word.commonness = entry >> ZIPF_SHIFT
        word.commonness = max(word.commonness / ZIPF_STEPS, RAREST)
        word.is_unknown = not entry
        word.is_link = word.commonness > 5 and kinds_of(folded) & GRAMMAR != 0
        word.is_code = is_code(folded)
        word.is_generic = entry & GENERIC != 0
        word.is_name = entry & (CAPITALISED | LOWER_CASE) == CAPITALISED
        word.is_activity = ends_with(folded, b"ing", 3)
        word.is_participle = ends_with(folded, b"ed", 2) and not ends_with(folded, b"eed", 3)
        word.is_abstract = (
            ends_with(folded, b"ion", 3)
            or ends_with(folded, b"ity", 3)
            or ends_with(folded, b"ics", 3)
            or ends_with(folded, b"sis", 3)
            or ends_with(folded, b"ment", 4)
        )
        stem: Text = self.dictionary.infinitive(folded) if word.is_activity else folded
        stem.length -= entry & PLURAL_FORM != 0 and stem.data[stem.length - 1] == ord("s")
        word.stem = hash_text(stem) >> 32

        word.topic = self.topics.nearest(folded)
        word.generality = word.topic.generality if word.topic else LEAST_GENERAL * GENERALITY_STEPS
        word.generality = max(word.generality / GENERALITY_STEPS, LEAST_GENERAL)

    def entry_of_parts(self, folded: Text) -> cython.uint:
        """A word with hyphens is known if its last part is, and is ten times rarer than that."""
        start: cython.Py_ssize_t = folded.length
        while folded.data[start - 1] != ord("-"):
            start -= 1
        entry: cython.uint = self.dictionary.entry(Text(folded.data + start, folded.length - start))
        steps: cython.int = entry >> ZIPF_SHIFT
        return LOWER_CASE | max(steps - ZIPF_STEPS, 0) << ZIPF_SHIFT if entry else 0
