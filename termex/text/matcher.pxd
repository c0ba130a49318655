cimport cython

from termex.text.scanner cimport Scanner
from termex.text.term_list cimport Match, Stretch, TermList
from termex.native.buffer cimport Buffer, Text

# One form of one spelling.
cdef struct Piece:
    Stretch stretch
    int listed  # the number of the key that it is by itself, or -1
    int entry   # that key's entry, if it has no demands, or -1
    bint goes_on  # a longer key may start with it

# The tokens that a walk has passed. Each is in the form that its bits give.
cdef struct Path:
    int start
    int end
    unsigned int hash
    int first_case
    unsigned long long singulars  # a bit for each of the first tokens

@cython.final
cdef class Matcher:
    cdef TermList terms
    cdef Scanner scanner
    cdef Buffer pieces
    cdef Buffer opens
    cdef int forms  # how many of each spelling `pieces` holds
    cdef Buffer starts
    cdef Buffer key
    cdef long long generation

    cdef int catch_up(self) except -1 nogil
    cdef Piece piece_of(self, Text key, int kinds) noexcept nogil
    cdef void look_ahead(self, int turn, int total) noexcept nogil
    cdef int find_starts(self) except -1 nogil
    cdef Match longest(self, int start) noexcept nogil
    cdef void walk(self, Path path, Match* found) noexcept nogil
    cdef int mark_exclusions(self) except -1 nogil
    cdef int starts_in_terms(self, int total) noexcept nogil
    cdef void exclude(self, int start, int end) noexcept nogil
    cdef inline bint goes_on(self, Path path) noexcept nogil
    cdef inline Path spaced(self, Path path) noexcept nogil
    cdef inline Path extended(self, Path path, int number) noexcept nogil
    cdef inline int form_in(self, Path path, int index) noexcept nogil
    cdef inline Piece* piece(self, int index, int form) noexcept nogil
    cdef inline int entry_of(self, Path path) noexcept nogil
    cdef int find_key(self, Path path, unsigned long long* spaced) noexcept nogil
