cimport cython

from termex.native.buffer cimport Buffer
from termex.native.hash_map cimport HashMap
from termex.terms.counts cimport Counts, Variant

# The mentions of one spelling, or of all that differ only in their capitals.
cdef struct SpellingCount:
    long long mentions
    long long sure
    long long place
    int letters  # for a spelling, the number of its folded form

@cython.final
cdef class Speller:
    cdef Counts counts
    cdef bint nouns
    cdef bint phrases
    cdef Buffer text
    cdef HashMap spellings
    cdef HashMap letters
    cdef list strings

    cdef int find_keys(self, list keys, int* numbers) except -1
    cdef bint write(self, int number, Buffer out) except -1 nogil
    cdef int collect(self, int number, int least_priority) except -1 nogil
    cdef int highest_priority(self, int number) noexcept nogil
    cdef bint beats(self, int one, int other, bint by_count) noexcept nogil
    cdef inline SpellingCount* count_in(self, HashMap table, int number) noexcept nogil

cdef void add_to_count(SpellingCount* count, Variant* variant) noexcept nogil
