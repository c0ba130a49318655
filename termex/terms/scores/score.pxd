from termex.native.buffer cimport Buffer, Text
from termex.terms.counts cimport Counts

cdef class Score:
    cdef Counts counts
    cdef object ranked_numbers

    cdef double of(self, int number) noexcept nogil
    cdef int drop_fragments(self, Buffer kept, list outers, long long fewest, options) except -1
    cdef int revise(self, int number, Text spelling, double* score) except -1 nogil

# weights.py has the values, and `Domain.revise` says what each multiplies.
cdef struct DomainWeights:
    double base
    double frequency
    double frequency_of_word
    double prominence
    double prominence_of_phrase
    double prominence_of_name
    double whole
    double defined
    double rare_name
    double listed_name
    double word
    double past_four
    double compound
    double link
    double code
    double unknown
    double slip
    double generality
    double generality_of_first
    double generality_of_word
    double generic_first
    double generic_word
    double participle_first
    double affinity
    double affinity_of_word
    double commonness_of_word
    double modifier
    double share_whole
    double abstract
    double generic_head
    double hyphenated_first

cdef int compare(const void* left, const void* right) noexcept nogil
cdef double surprise(double observed, double expected) noexcept nogil
cpdef double excess(double here, double size_here, double there, double size_there) noexcept nogil
cpdef double excess_of_rows(double here, double rows_here, double there, double rows_there) noexcept nogil
