cimport cython

from termex.text.embeddings cimport Embedding
from termex.text.layers cimport Layer, Lines
from termex.native.buffer cimport Buffer

cdef enum:
    PLACES = 7   # words that it reads: three before, its own, two after, and the last verb
    INPUTS = 10  # those, and three patterns of guesses
    REACH = 8    # tokens within which a verb is looked for
    KEPT = 8192  # words whose lines are kept

@cython.final
cdef class CloseLook:
    cdef object model  # owns what these point into
    cdef Layer* layers
    cdef const signed char* patterns
    cdef const short* score_layer  # a row for each score, then the biases

    cdef Buffer embeddings
    cdef Lines kept
    cdef Buffer owners  # the word that each kept line was made for
    cdef int touched    # keeps the compiler from dropping reads that only warm the cache

    cdef void forget(self) noexcept nogil
    cdef Embedding* add_words(self, int count) except NULL nogil
    cdef void correct(self, const int* words, const unsigned char* guesses, short* scores) noexcept nogil
    cdef void fetch(self, const int* words, const int* doubtful, int count) noexcept nogil
    cdef inline const signed char* line_of(self, int word, int place) noexcept nogil
    cdef inline const signed char* embedding_of(self, int word) noexcept nogil
