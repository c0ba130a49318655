cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.text.scanner cimport NO_WORD, Scanner, Token
from termex.text.spellings cimport keeps_space, spelling_at

cdef enum Demand:
    TAKES_PIECES = 1    # it has a symbol, so it may match inside an address or a number
    NEEDS_HYPHEN = 2    # this key is that of "in-app", for the entry "in app"
    NEEDS_CAPITALS = 4  # "U.S." is not "us"

cdef struct Listed:
    int entry  # its number, plus one
    int demands
    unsigned long long spaced  # a bit for each byte of the key where a symbol may have a space

# A hash from which that of two texts run together follows, without reading them again.
cdef struct Stretch:
    unsigned int hash
    unsigned int power

cdef enum Reach:
    START_OF_KEY
    WHOLE_KEY

cdef struct Match:
    int entry  # -1 if there is none
    int end

@cython.final
cdef class TermList:
    cdef HashMap keys
    cdef Buffer key
    cdef Buffer sieve
    cdef int sieve_shift
    cdef bint has_grammar_before_symbol  # as "it's" has
    cdef Py_ssize_t longest_key
    cdef int case
    cdef int inner_number  # SINGULAR for the words that are made so
    cdef int last_number

    cdef int add(self, Scanner scanner, int entry) except -1
    cdef int add_key(self, Scanner scanner, int count, int entry, int demands, int last_number) except -1
    cdef int finish(self) except -1
    cdef void note(self, unsigned int hash, Reach reach) noexcept nogil

cdef Stretch stretch_of(Text text) noexcept nogil
cdef unsigned long long spaced_bit(Scanner scanner, int index, Py_ssize_t place) noexcept nogil

cdef enum:
    BASE = 0x01000193

cdef inline unsigned long long sieve_mix(unsigned int hash, Reach reach) noexcept nogil:
    return (2 * <unsigned long long>hash + reach) * 0x9E3779B97F4A7C15ULL

cdef inline unsigned int sieve_bits(unsigned long long mixed) noexcept nogil:
    return 1U << (mixed >> 27 & 31) | 1U << (mixed >> 22 & 31) | 1U << (mixed >> 17 & 31)

cdef inline unsigned int* sieve_word(TermList terms, unsigned int hash) noexcept nogil:
    return <unsigned int*>terms.sieve.data + (sieve_mix(hash, START_OF_KEY) >> terms.sieve_shift)

cdef inline bint may_have(TermList terms, unsigned int hash, Reach reach) noexcept nogil:
    cdef unsigned int bits = sieve_bits(sieve_mix(hash, reach))
    return sieve_word(terms, hash)[0] & bits == bits

cdef inline bint has_space_before(Scanner scanner, int index) noexcept nogil:
    """Does a key have a space between this token and the last? It has none beside a symbol."""
    cdef const Token* left = scanner.tokens + index - 1
    if (left.marks | left[1].marks) & NO_WORD:
        return False
    return scanner.ssis or keeps_space(
        spelling_at(scanner.spellings, left.slot), spelling_at(scanner.spellings, left[1].slot)
    )

cdef inline Listed* listed_at(TermList terms, int number) noexcept nogil:
    return <Listed*>terms.keys.records.data + number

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
