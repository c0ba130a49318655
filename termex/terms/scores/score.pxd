from termex.native.buffer cimport Text
from termex.terms.counts cimport Counts

cdef class Score:
    cdef Counts counts
    cdef object ranked_numbers

    cdef double of(self, int number) noexcept nogil
    cdef int revise(self, int number, Text spelling, double* score) except -1 nogil
