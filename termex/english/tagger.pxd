from termex.english.dictionary cimport Dictionary

cdef enum:
    EMBEDDING = 48  # numbers that describe a spelling
    WINDOW = 5      # words that a layer reads
    FIRST = 64      # units of each layer
    SECOND = 128
    THIRD = 64
    SCORES = 8
    SPAN = 320      # WINDOW * FIRST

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

cdef class Tagger:
    cdef Dictionary dictionary
    cdef Weights weights
    cdef signed char* vectors    # SPAN numbers a slot
    cdef unsigned char* settled  # for each slot: is it never part of a term?
    cdef int capacity

    cdef int learn(self, int slot, const unsigned char* text, int length, const unsigned char* folded, int folded_length, unsigned int flags) except -1 nogil
    cdef int tag(self, const int* slots, int count, unsigned char* tags) except -1 nogil
    cdef int grow(self, int slot) except -1 nogil
    cdef void first_layer(self, const int* slots, int count, int position, short* units) noexcept nogil
    cdef void second_look(self, const int* slots, int count, int position, short* units) noexcept nogil
