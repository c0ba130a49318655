cimport cython

from termex.terms.counts cimport Counts
from termex.terms.scores.features cimport FieldCounter
from termex.text.chunker cimport Candidate, Chunker
from termex.text.scanner cimport Scanner
from termex.text.wording cimport Wording

@cython.final
cdef class TermCounter:
    cdef Scanner scanner
    cdef Chunker chunker
    cdef Wording wording
    cdef FieldCounter field  # for the domain score

    cdef int count(self, int candidates, long long row, Counts counts) except -1 nogil
    cdef int count_block(self, Candidate* found, int size, long long place, Counts counts) except -1 nogil
    cdef inline int recall_words(self, Candidate* found, int size, Counts counts, unsigned long long* patterns, int* unknown) noexcept nogil
    cdef inline int count_mention(self, const Candidate* candidate, unsigned long long pattern, long long place, Counts counts) except -1 nogil
    cdef inline unsigned long long priority(self, const Candidate* candidate) noexcept nogil
    cdef inline bint is_sure(self, const Candidate* candidate) noexcept nogil

cdef long long place_of(long long row) noexcept nogil
