cimport cython

from termex.native.buffer cimport Buffer
from termex.text.neighbours cimport Surroundings
from termex.text.scanner cimport Scanner
from termex.text.spellings cimport Spelling, Spellings
from termex.text.tagger cimport Tagger
from termex.text.tokenizer cimport Tokenizer

cdef bint opens_foreign_row(Scanner scanner) noexcept nogil

cdef enum Casing:
    PROSE
    HEADING
    SHOUTING

@cython.final
cdef class Capitals:
    cdef Scanner scanner
    cdef bint case_sensitive
    cdef Casing casing
    cdef int casing_end  # the tokens before this, back to the last one asked for, have that casing

    cdef void lower_opening(self, int index) noexcept nogil
    cdef void continue_name(self, int index) noexcept nogil
    cdef void choose_form(self, int index) noexcept nogil
    cdef void keep_plural(self, int index, Casing casing) noexcept nogil
    cdef bint ends_as_name(self, int index) noexcept nogil
    cdef bint is_shouted(self, int index) noexcept nogil
    cdef bint has_capital(self, int index) noexcept nogil
    cdef Casing casing_at(self, int index) noexcept nogil

cdef bint is_common_word_with_capital(const Spelling* spelling) noexcept nogil

@cython.final
cdef class Analyzer:
    cdef Tokenizer tokenizer
    cdef Scanner scanner
    cdef Spellings spellings
    cdef bint case_sensitive
    cdef Tagger tagger
    cdef bint has_case  # In Chinese, a sentence's start does not explain a capital.
    cdef bint capital_nouns
    cdef Surroundings near
    cdef Capitals capitals
    cdef Buffer context
    cdef Buffer tags
    cdef bint is_foreign  # the row in hand
    cdef long long foreign_rows  # since `Pipeline.take_foreign_rows`

    cdef int next_passage(self) except -1 nogil
    cdef int tag(self) except -1 nogil
    cdef int normalize_other(self) except -1 nogil
    cdef inline int select_words(self, int* chosen) noexcept nogil
    cdef int normalize(self) except -1 nogil
    cdef inline int bar_mask_or_time(self, int index) except -1 nogil
    cdef inline int choose_name_form(self, int index) except -1 nogil
    cdef void bar_passage(self) noexcept nogil

cdef int overrule(int tag, Spelling* spelling, bint capital_is_proper) noexcept nogil
cdef bint is_stemmed(int tag, Spelling* spelling) noexcept nogil
cdef bint has_rules(int tag, Spelling* spelling, bint is_short) noexcept nogil
