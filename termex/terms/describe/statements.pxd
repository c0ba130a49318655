cimport cython

from termex.text.scanner cimport Scanner
from termex.native.buffer cimport Buffer

# What a token is to the patterns: one of the lists in word_lists.py, or else its class.
cdef enum Cue:
    UNSEEN, NO_CUE, STOP
    NOUN, ADJECTIVE, NUMBER, ADVERB
    BE, AUXILIARY, LINKING_VERB, EMPTY_VERB, VERB
    EMPTY_ADJECTIVE, CONJUNCTION, COMMA, DETERMINER, PREPOSITION, RELATIVE, PRONOUN, SUBORDINATOR
    PARTICLE, MANNER, TO, OF, TOO, ENOUGH

cdef enum:
    FARTHEST = 16  # tokens from a term to what is said of it

# The tokens of what is said, each -1 if there is none: "not" "too" "big", "never" "timed" "out".
cdef struct Statement:
    int negation
    int before
    int head
    int after

@cython.final
cdef class StatementFinder:
    cdef Scanner scanner
    cdef Buffer cues  # of each slot
    cdef long long generation
    cdef Buffer found
    cdef int first  # the tokens that are in reach
    cdef int last

    cdef int find(self, int start, int end) except -1 nogil
    cdef int add_modifiers(self, int start) except -1 nogil
    cdef int add_governor(self, int index) except -1 nogil
    cdef int add_predicate(self, int index, int negation) except -1 nogil
    cdef int add_complement(self, int index, int negation) except -1 nogil
    cdef int add_verb(self, int index, int negation) except -1 nogil
    cdef int add_adjective(self, int index, int negation) except -1 nogil
    cdef int add(self, int negation, int before, int head, int after) except -1 nogil
    cdef int phrase_start(self, int start) noexcept nogil
    cdef int phrase_end(self, int index) noexcept nogil
    cdef int list_start(self, int start) noexcept nogil
    cdef int verb_of_subject(self, int end) noexcept nogil
    cdef int negation_before(self, int index) noexcept nogil
    cdef bint starts_clause(self, int index) noexcept nogil
    cdef bint is_manner(self, int index) noexcept nogil
    cdef bint is_negation(self, int index) noexcept nogil
    cdef bint joins(self, int index) noexcept nogil
    cdef bint ends_in(self, int index, const char* ending) noexcept nogil
    cdef Cue listed(self, int index) noexcept nogil
    cdef Cue at(self, int index) noexcept nogil
