cimport cython

from termex.native.buffer cimport Buffer
from termex.text.close_look cimport CloseLook
from termex.text.embeddings cimport Embedder, Embedding
from termex.text.layers cimport SCORES, SIDE, Layer, Lines
from termex.text.spellings cimport Spellings

# The tagger gives each token one byte: its WordClass, and these bits above that.
cpdef enum Role:
    CLASS_BITS = 15
    JOINS = 16      # if the word before it is in a phrase, this one goes on with that phrase
    VERB = 32       # auxiliaries too
    ADVERB = 64     # and the particle of "turn off"
    NEGATION = 128

# What a spelling adds to the scores of each word in reach, and what is true of it anywhere.
cdef struct Glance:
    signed char scores[(2 * SIDE + 1) * SCORES]  # of the word three before it, and onward
    signed char comparative
    signed char superlative
    signed char negative
    unsigned char own  # its class if it is an adjective, NEGATION, and IS_STOP
    unsigned char unused[4]

cdef enum:
    IS_STOP = 16
    MARGIN = 20  # a score that leads by less than this is in doubt
    CLASS_DOUBT = 1
    JOIN_DOUBT = 2  # matters only after a word that may be in a phrase

cdef struct Decision:
    unsigned char tag
    unsigned char guess
    unsigned char doubt

@cython.final
cdef class Tagger:
    cdef Spellings spellings
    cdef Embedder embedder
    cdef CloseLook close_look
    cdef long long generation

    cdef object model  # owns what these point into
    cdef const Embedding* padding
    cdef Layer* glance_layer

    # A word is a slot plus 1. Word 0 stands past each end of a passage.
    cdef int learned  # slots
    cdef Lines glances

    # For each token of the passage, with SIDE more on each side.
    cdef Buffer scratch
    cdef int* words
    cdef short* scores
    cdef unsigned char* owns
    cdef unsigned char* doubts
    cdef unsigned char* guesses
    cdef int* doubtful

    cdef int catch_up(self) except -1 nogil
    cdef int learn(self, int count) except -1 nogil
    cdef int tag(self, const int* slots, int count, unsigned char* tags) except -1 nogil
    cdef inline int lay_out(self, const int* slots, int count) except -1 nogil
    cdef inline Glance* glance_of(self, int word) noexcept nogil
    cdef void glance(self, int count) noexcept nogil
    cdef int guess(self, int count, unsigned char* tags) noexcept nogil
