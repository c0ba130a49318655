cimport cython

from termex.text.embeddings cimport EMBEDDING
from termex.native.buffer cimport Buffer

# The first five scores compete with each other, and with 0 for any other word.
cdef enum:
    NOUN_SCORE, ADJECTIVE_SCORE, NUMBER_SCORE, VERB_SCORE, ADVERB_SCORE
    JOINS_SCORE, PLURAL_SCORE, PROPER_SCORE
    SCORES

# A token's guess is the number of the score that wins, or one of these.
cdef enum:
    NO_SCORE = 5
    STOP = 6  # the end of a sentence
    GUESSES = 7

cdef enum:
    SIDE = 3   # words that the glance reads on each side
    LINE = 64  # numbers that a layer makes of an embedding: one line of the processor's cache

cdef struct Layer:
    signed char weights[EMBEDDING][LINE]
    short biases[LINE]

@cython.final
cdef class Lines:
    cdef Buffer memory
    cdef signed char* data
    cdef Py_ssize_t count

    cdef int grow(self, Py_ssize_t count) except -1 nogil

cdef void project(Layer* layer, const signed char* value, signed char* line) noexcept nogil

# Unlike max and min, these stay in 16 bits, which lets a compiler take eight at a time.
cdef inline short most(short one, short other) noexcept nogil:
    return max(one, other)

cdef inline short least(short one, short other) noexcept nogil:
    return min(one, other)
