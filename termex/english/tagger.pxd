from termex.english.buffer cimport Buffer
from termex.english.spellings cimport Spellings

cdef enum:
    EMBEDDING = 48  # numbers that describe a spelling
    WINDOW = 5      # words that a layer reads
    FIRST = 64      # units of each layer
    SECOND = 128
    THIRD = 64
    SCORES = 8
    SPAN = 320      # WINDOW * FIRST
    STRETCH = 256   # tokens that are tagged together
    LESSON = 32     # spellings that are learned together

cdef struct Weights:
    const unsigned int* buckets
    const unsigned int* fingerprints
    const unsigned char* settled
    const signed char* words
    const signed char* forms
    const signed char* padding
    const short* first
    const short* first_scores
    const short* second
    const short* third
    const short* third_scores

# A spelling's rows in the vocabulary, or -1.
cdef struct Rows:
    int word   # in any case
    int exact

cdef class Tagger:
    cdef Spellings spellings
    cdef long long generation
    cdef Weights weights
    cdef Buffer memory
    cdef signed char* vectors  # SPAN numbers a slot, within `memory`
    cdef Buffer settled        # for each slot that is learned: is it never part of a term?
    cdef int touched           # as in Table

    cdef int catch_up(self) except -1 nogil
    cdef int learn(self, int count) except -1 nogil
    cdef int grow(self, int count) except -1 nogil
    cdef void tag(self, const int* slots, int count, unsigned char* tags) noexcept nogil
    cdef void tag_stretch(self, const int* slots, int count, int start, int end, unsigned char* tags) noexcept nogil
