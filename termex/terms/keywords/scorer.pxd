cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.terms.counts cimport Counts
from termex.terms.pipeline cimport Pipeline
from termex.terms.scores.features cimport CUES, MOST_WORDS, PhraseFeatures, PhraseReader
from termex.terms.speller cimport Speller

cdef struct Choice:
    unsigned int stems[MOST_WORDS]
    int words
    double points
    double points_left  # less what it was last known to lose by overlaps
    long long frequency
    Py_ssize_t start  # of its spelling
    Py_ssize_t length

# What the terms that have been taken say of a run of stems.
cdef struct StemRun:
    long long frequency        # of the term that it is, or 0
    long long outer_frequency  # the highest among the terms that it lies inside
    int outers

@cython.final
cdef class Choices:
    cdef Buffer heap  # of choices, with the best first, and then those that have left it
    cdef int size     # of the heap
    cdef HashMap runs
    cdef double inside  # points for each taken term that one lies inside
    cdef double around  # and for each that lies inside it

    cdef int clear(self) except -1 nogil
    cdef Choice* add(self) except NULL nogil
    cdef void build_heap(self) noexcept nogil
    cdef int take(self, Choice** taken) except -1 nogil
    cdef double points_now(self, const Choice* choice) noexcept nogil
    cdef int remember(self, const Choice* choice) except -1 nogil
    cdef inline StemRun* run(self, int number) noexcept nogil
    cdef void sink(self, int place) noexcept nogil

# scores/weights.py has the values. One that starts with `long_` grows with the text's length.
cdef struct KeywordWeights:
    double frequency
    double whole
    double times_whole
    double early
    double long_early
    double long_spread
    double word
    double whole_word
    double long_whole_word
    double past_four
    double letters
    double long_letters
    double commonness_of_word
    double generality
    double generality_of_word
    double generic_first
    double generic_head
    double activity
    double abstract
    double participle_first
    double link
    double bond
    double code
    double unknown
    double acronym
    double long_frequency
    double in_title
    double long_named
    double compound
    double long_overlap
    double around

# What is added up for each term of the text in hand. Places are counted in tokens.
cdef struct Mentions:
    long long first
    long long last
    float early
    float context
    int whole
    int named

@cython.final
cdef class KeywordScorer:
    cdef readonly Pipeline pipeline
    cdef Counts counts
    cdef Speller speller
    cdef PhraseReader reader
    cdef KeywordWeights weights
    cdef float cue_points[CUES]
    cdef long long top
    cdef long long threshold
    cdef Buffer mentions
    cdef long long tokens  # of the text so far
    cdef double length     # of the text, from 0 for an abstract to 1 for a paper
    cdef Choices choices
    cdef Buffer spellings  # of the choices
    cdef tuple keywords    # their rows, terms and scores

    cdef int count_passage(self) except -1 nogil
    cdef int weigh_all(self) except -1 nogil
    cdef double weigh(self, int number, const PhraseFeatures* phrase, Py_ssize_t letters) noexcept nogil
    cdef double bond(self, int number) noexcept nogil
    cdef int choose(self, long long row) except -1 nogil

cdef Text stems_of(const Choice* choice, int start, int end) noexcept nogil
cdef Text bag_of(const Choice* choice, unsigned long long* room) noexcept nogil
