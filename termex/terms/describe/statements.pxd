cimport cython

from termex.text.neighbours cimport Surroundings
from termex.text.scanner cimport Scanner
from termex.native.buffer cimport Buffer

# What a token is to the patterns: one of the lists in word_lists.py, or else its class.
# The order counts, since the patterns ask for ranges.
cdef enum Cue:
    UNSEEN, NO_CUE, STOP
    NOUN, ADJECTIVE, NUMBER, DETERMINER, RELATIVE, PRONOUN, ADVERB
    BE, AUXILIARY, LINKING_VERB, EMPTY_VERB, VERB
    EMPTY_ADJECTIVE, CONJUNCTION, COMMA, SUBORDINATOR
    PARTICLE, LIMITER, NONE, TOO, ENOUGH, OF, TO, PREPOSITION

# How a word bears on the truth of what follows it. These too are lists in word_lists.py.
cdef enum Force:
    NO_FORCE, PASSING_ON, PRESUPPOSING, UNASSERTING, ABILITY, CONDITION, CLAUSE_OPENER, ENDS_PHRASE

cdef enum:
    CUES = 32  # a spelling's byte is its cue, plus its force times this

# The tokens of what is said, each -1 if there is none: "not" "too" "big", "never" "timed" "out".
cdef struct Statement:
    int negation
    int before
    int head
    int after

cdef inline bint is_verb(Cue cue) noexcept nogil:
    return BE <= cue <= VERB

@cython.final
cdef class StatementFinder:
    cdef Scanner scanner
    cdef Surroundings near
    cdef Buffer cues  # of each slot
    cdef long long generation
    cdef Buffer found
    cdef int first  # the tokens that are in reach
    cdef int last
    cdef int subject    # while a predicate is read: where the term starts
    cdef int predicate  # and where that starts, or else -1

    cdef int find(self, int start, int end) except -1 nogil
    cdef int add_modifiers(self, int start, int end) except -1 nogil
    cdef int add_governor(self, int index) except -1 nogil
    cdef int add_predicate(self, int index) except -1 nogil
    cdef int negation_of(self, int head) noexcept nogil
    cdef bint is_conditional(self, int index) noexcept nogil
    cdef bint is_order(self, int verb) noexcept nogil
    cdef bint opens_clause(self, int index, bint has_subject) noexcept nogil
    cdef bint takes_clause(self, int index) noexcept nogil
    cdef bint unasserts(self, int index, int head, int negation) noexcept nogil
    cdef bint is_taken_back(self, int head, int negation) noexcept nogil
    cdef bint is_failure(self, int index) noexcept nogil
    cdef int add_complement(self, int index) except -1 nogil
    cdef int add_verb(self, int index) except -1 nogil
    cdef int add(self, int head, int after) except -1 nogil
    cdef int compound_start(self, int start) noexcept nogil
    cdef int phrase_start(self, int start) noexcept nogil
    cdef int phrase_end(self, int index) noexcept nogil
    cdef int list_start(self, int start, int end) noexcept nogil
    cdef int verb_of_subject(self, int end) noexcept nogil
    cdef bint starts_clause(self, int index) noexcept nogil
    cdef int manner_after(self, int index) noexcept nogil
    cdef bint is_manner(self, int index) noexcept nogil
    cdef bint is_negation(self, int index) noexcept nogil
    cdef bint joins(self, int index) noexcept nogil
    cdef bint has_tone(self, int index) noexcept nogil
    cdef bint is_given(self, int index, int head) noexcept nogil
    cdef bint is_wanted(self, int head, int index) noexcept nogil
    cdef bint is_in_question(self, int index) noexcept nogil
    cdef bint ends_subject(self, int index) noexcept nogil
    cdef bint is_inflected(self, int index) noexcept nogil
    cdef bint ends_in(self, int index, const char* ending) noexcept nogil
    cdef int lists(self, int index) noexcept nogil
    cdef Force force(self, int index) noexcept nogil
    cdef Cue listed(self, int index) noexcept nogil
    cdef Cue at(self, int index) noexcept nogil
