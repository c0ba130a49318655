cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.text.embeddings cimport EMBEDDING, Embedder, Embedding
from termex.text.spellings cimport Spellings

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
    SIDE = 3   # words that the linear layer reads on each side
    LINE = 64  # numbers that a layer makes of an embedding: one line of the processor's cache

cdef struct Layer:
    signed char weights[EMBEDDING][LINE]
    short biases[LINE]

@cython.final
cdef class AlignedLines:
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

cdef enum:
    PLACES = 7   # words that the hidden layer reads: three before, its own, two after, and the last verb
    INPUTS = 10  # those, and three patterns of guesses
    REACH = 8    # tokens within which a verb is looked for
    KEPT = 32768  # words whose lines are kept

@cython.final
cdef class HiddenLayer:
    cdef object model  # owns what these point into
    cdef Layer* layers
    cdef const signed char* patterns
    cdef const short* score_layer  # a row for each score, then the biases

    cdef Buffer embeddings
    cdef AlignedLines kept
    cdef Buffer owners  # the word that each kept line was made for
    cdef int touched    # keeps the compiler from dropping reads that only warm the cache

    cdef void forget(self) noexcept nogil
    cdef Embedding* add_words(self, int count) except NULL nogil
    cdef void correct(self, const int* words, const unsigned char* guesses, short* scores) noexcept nogil
    cdef void fetch(self, const int* words, const int* doubtful, int count) noexcept nogil
    cdef inline const signed char* line_of(self, int word, int place) noexcept nogil
    cdef inline const signed char* embedding_of(self, int word) noexcept nogil

# The tagger gives each token one byte: its WordClass, and these bits above that.
cpdef enum WordRole:
    CLASS_BITS = 15
    JOINS = 16      # if the word before it is in a phrase, this one goes on with that phrase
    VERB = 32       # auxiliaries too
    ADVERB = 64     # and the particle of "turn off"
    NEGATION = 128

# What a spelling adds to the scores of each word in reach, and what is true of it anywhere.
cdef struct LinearScores:
    signed char scores[(2 * SIDE + 1) * SCORES]  # of the word three before it, and onward
    signed char comparative
    signed char superlative
    signed char negative
    unsigned char own  # its class if it is an adjective, NEGATION, and IS_STOP
    unsigned char unused[4]

cdef enum:
    IS_STOP = 16
    MARGIN = 18  # a score that leads by less than this is in doubt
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
    cdef HiddenLayer hidden
    cdef long long generation

    cdef object model  # owns what these point into
    cdef const Embedding* padding
    cdef Layer* linear_layer

    # A word is a slot plus 1. Word 0 stands past each end of a passage.
    cdef int known  # slots
    cdef AlignedLines linear_scores

    # For each token of the passage, with SIDE more on each side.
    cdef Buffer scratch
    cdef int* words
    cdef short* scores
    cdef unsigned char* owns
    cdef unsigned char* doubts
    cdef unsigned char* guesses
    cdef int* doubtful

    cdef int catch_up(self) except -1 nogil
    cdef int add_spellings(self, int count) except -1 nogil
    cdef int tag(self, const int* slots, int count, unsigned char* tags) except -1 nogil
    cdef inline int lay_out(self, const int* slots, int count) except -1 nogil
    cdef inline LinearScores* scores_of(self, int word) noexcept nogil
    cdef void add_scores(self, int count) noexcept nogil
    cdef int guess(self, int count, unsigned char* tags) noexcept nogil

cdef inline int line_number(int word, int place) noexcept nogil
cdef inline int pattern(const unsigned char* guesses, int step) noexcept nogil
cdef inline int verb_distance(const unsigned char* guesses, int step) noexcept nogil
cdef inline unsigned char choose(bint condition, unsigned char one, unsigned char other) noexcept nogil
cdef inline Decision decide(const short* scores, unsigned char own) noexcept nogil
cdef inline void describe_spelling(LinearScores* word, Text written) noexcept nogil
