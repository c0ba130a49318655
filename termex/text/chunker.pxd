cimport cython

from termex.native.buffer cimport Buffer
from termex.text.scanner cimport UNSURE_CAPITAL, Scanner, Verdict, spelling_of
from termex.text.spellings cimport CAPITAL

cdef struct Candidate:
    int start  # tokens
    int end
    Verdict verdict
    bint whole  # it is not part of a longer phrase
    int number  # of its term in the Counts, once it is counted

@cython.final
cdef class Chunker:
    cdef Scanner scanner
    cdef bint nouns
    cdef bint phrases
    cdef int max_length
    cdef bint nested
    cdef bint head_first  # adjectives and linked nouns may follow a noun
    cdef Verdict worst  # candidates with a later verdict than this are not recorded
    cdef Buffer found
    cdef Buffer runs

    cdef int chunk(self) except -1 nogil
    cdef inline int find_runs(self) except -1 nogil
    cdef int chunk_run(self, int start, int end) except -1 nogil
    cdef int add_nouns(self, int start, int end) except -1 nogil
    cdef int add_inner_phrases(self, int start, int end) except -1 nogil
    cdef int add(self, int start, int end, Verdict verdict, bint whole) except -1 nogil
    cdef inline int record(self, int start, int end, Verdict verdict, bint whole) except -1 nogil
    cdef bint is_joined_modifier(self, int index) noexcept nogil
    cdef inline bint may_end(self, int index) noexcept nogil
    cdef inline bint goes_over(self, int start, int slash) noexcept nogil
    cdef inline bint is_bound(self, int index) noexcept nogil
    cdef inline bint is_number_word(self, int index) noexcept nogil

# Some values of `short_word`.
cdef enum:
    OF = 0x666F
    ON = 0x6E6F
    OR = 0x726F
    IS = 0x7369
    ET = 0x7465
    AND = 0x646E61
    ARE = 0x657261
    FOR = 0x726F66
    THE = 0x656874

@cython.final
cdef class WideChunker:
    cdef Scanner scanner
    cdef Chunker chunker
    cdef bint adjectives
    cdef bint any_link  # a preposition other than "of" may join two nouns

    cdef int widen(self) except -1 nogil
    cdef int add_of_phrase(self, int link) except -1 nogil
    cdef int add_names(self, int link) except -1 nogil
    cdef int name_after(self, int link) noexcept nogil
    cdef bint is_named(self, int index) noexcept nogil
    cdef bint is_activity(self, int index) noexcept nogil
    cdef bint is_of_a_field(self, int index) noexcept nogil

cdef bint goes_on(Scanner scanner, int index) noexcept nogil

cdef inline bint has_own_capital(Scanner scanner, int index) noexcept nogil:
    cdef bint is_unsure = scanner.tokens[index].usage & UNSURE_CAPITAL
    return spelling_of(scanner, index).traits & CAPITAL != 0 and not is_unsure

cdef inline unsigned int short_word(Scanner scanner, int index) noexcept nogil:
    """Return a token of up to three bytes as a number, with its first byte lowest, or else 0."""
    if not 0 <= index < scanner.count:
        return 0
    cdef const unsigned char* text = scanner.row.data + scanner.tokens[index].start
    cdef Py_ssize_t length = scanner.tokens[index].end - scanner.tokens[index].start
    if not 0 < length <= 3:
        return 0
    return (text[0] | text[1] << 8 | text[2] << 16) & ((1 << 8 * length) - 1)

cdef bint is_denied(Scanner scanner, int index) noexcept nogil
