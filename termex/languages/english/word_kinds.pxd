from termex.languages.english.dictionary cimport Dictionary
from termex.native.buffer cimport Text

# A bit for each list in word_lists.py. Those in the low sixteen are kept with each spelling.
cdef enum WordKind:
    GRAMMAR = 1
    DETERMINER = 2
    PREPOSITION = 4
    NEVER_A_TERM = 8
    SET_NOUN = 0x10  # it may be in a set phrase or a time, or be a cross-reference or a prefix
    PLACEHOLDER = 0x20
    FRAGMENT = 0x40
    MONTH = 0x80
    WEEKDAY = 0x100
    UNIT = 0x200
    TAKES_PARTICLE = 0x400
    PARTICLE = 0x800
    DIFFERENT_WORD = 0x1000
    FOREIGN = 0x2000
    SMALL_IN_HEADING = 0x8000
    COUNT = 0x4000  # a number that is written as only counts, dates, times and prices are
    COUNT_ENDING = 0x10000
    PHRASAL_NOUN = 0x20000
    BEFORE_NAME = 0x40000
    BEFORE_NUMBER = 0x80000
    ABBREVIATION = 0x100000
    INSTITUTION = 0x200000
    ENDING = 0x400000
    SLASHED_NAME = 0x800000
    SET_PHRASE = 0x1000000
    CROSS_REFERENCE = 0x2000000
    PREFIX = 0x8000000
    LABEL = 0x4000000
    CLOCK = 0x10000000
    ZONE = 0x20000000
    FIELD = 0x40000000

cdef enum:
    LONGEST_PEEK = 40
    PEEK_ROOM = 56  # with what a hash reads past the end

# The ASCII letters and digits at some place, looked up before they have become a token.
cdef struct PeekedWord:
    int length
    unsigned int kinds
    unsigned int entry  # in the dictionary

cdef unsigned int kinds_of(Text folded) noexcept nogil
cdef unsigned int kinds_in_any_case(const unsigned char* text, Py_ssize_t length) noexcept nogil
cdef int run_length(const unsigned char* text) noexcept nogil
cdef Py_ssize_t run_start(const unsigned char* text, Py_ssize_t end) noexcept nogil
cdef Text fold_into(unsigned char* room, const unsigned char* text, Py_ssize_t length) noexcept nogil
cdef PeekedWord peek_word(const unsigned char* text, Dictionary dictionary) noexcept nogil
