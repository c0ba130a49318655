cimport cython

from termex.text.scanner cimport Scanner
from termex.text.verdicts cimport Verdict
from termex.native.buffer cimport Buffer

cdef struct Candidate:
    int start  # tokens
    int end
    Verdict verdict
    bint whole  # it is not part of a longer phrase
    int number  # of its term in the Counts, once it is counted

@cython.final
cdef class Chunker:
    cdef Scanner scanner
    cdef bint nouns
    cdef bint phrases
    cdef int max_length
    cdef bint nested
    cdef Verdict worst  # candidates with a later verdict than this are not noted
    cdef Buffer found
    cdef Buffer runs

    cdef int chunk(self) except -1 nogil
    cdef inline int find_runs(self) except -1 nogil
    cdef int chunk_run(self, int start, int end) except -1 nogil
    cdef int add_nouns(self, int start, int end) except -1 nogil
    cdef int add_inner_phrases(self, int start, int end) except -1 nogil
    cdef int add(self, int start, int end, Verdict verdict, bint whole) except -1 nogil
    cdef inline int note(self, int start, int end, Verdict verdict, bint whole) except -1 nogil
    cdef bint is_joined_modifier(self, int index) noexcept nogil
    cdef inline bint is_one_word(self, int start, int end) noexcept nogil
    cdef bint is_in_mode(self, int start, int end) noexcept nogil
    cdef inline bint is_bound(self, int index) noexcept nogil
    cdef inline bint is_number_word(self, int index) noexcept nogil
