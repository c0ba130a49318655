cimport cython

from termex.native.buffer cimport Buffer
from termex.terms.counts cimport Counts
from termex.terms.keywords.choices cimport Choices
from termex.terms.pipeline cimport Pipeline
from termex.terms.scores.cues cimport CUES
from termex.terms.scores.phrases cimport Phrase, PhraseReader
from termex.terms.speller cimport Speller

# scores/weights.py has the values. One that starts with `long_` grows with the text's length.
cdef struct Weights:
    double base
    double frequency
    double whole
    double times_whole
    double early
    double long_early
    double long_spread
    double word
    double whole_word
    double long_whole_word
    double three_words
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
    double activity_first
    double participle_first
    double link
    double code
    double unknown
    double acronym
    double long_frequency
    double in_title
    double long_named
    double compound
    double linked_name
    double context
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

cdef struct Keyword:
    long long row
    double score
    Py_ssize_t start
    Py_ssize_t length

@cython.final
cdef class KeywordRanker:
    cdef Pipeline pipeline
    cdef Counts counts
    cdef Speller speller
    cdef PhraseReader reader
    cdef Weights weights
    cdef float cue_points[CUES]
    cdef long long top
    cdef long long threshold
    cdef Buffer mentions
    cdef long long tokens  # of the text so far
    cdef double length     # of the text, from 0 for an abstract to 1 for a paper
    cdef Choices choices
    cdef Buffer spellings  # of the choices
    cdef Buffer keywords
    cdef Buffer texts      # of the keywords
    cdef readonly long long foreign  # rows

    cdef int read_rows(self, const long long* numbers, long long first_row) except -1 nogil
    cdef int count_passage(self) except -1 nogil
    cdef int weigh_all(self) except -1 nogil
    cdef double weigh(self, int number, const Phrase* phrase, Py_ssize_t letters) noexcept nogil
    cdef int choose(self, long long row) except -1 nogil
    cdef int forget(self) except -1 nogil
    cdef tuple columns(self)
