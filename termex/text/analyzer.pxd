cimport cython

from termex.text.capitals cimport Capitals
from termex.text.surroundings cimport Surroundings
from termex.text.scanner cimport Scanner
from termex.text.spellings cimport Spellings
from termex.text.tagger cimport Tagger
from termex.text.tokenizer cimport Tokenizer
from termex.native.buffer cimport Buffer

@cython.final
cdef class Analyzer:
    cdef Tokenizer tokenizer
    cdef Scanner scanner
    cdef Spellings spellings
    cdef bint case_sensitive
    cdef Tagger tagger
    cdef object outside_tagger
    cdef Surroundings near
    cdef Capitals capitals
    cdef Buffer context
    cdef Buffer tags
    cdef bint is_foreign  # the row in hand
    cdef long long foreign_rows  # since `Pipeline.take_foreign_rows`

    cdef int next_passage(self) except -1 nogil
    cdef int tag(self) except -1 nogil
    cdef int tag_outside(self) except -1
    cdef inline int select_words(self, int* chosen) noexcept nogil
    cdef int normalize(self) except -1 nogil
    cdef inline int spell_name(self, int index) except -1 nogil
    cdef void bar_passage(self) noexcept nogil
