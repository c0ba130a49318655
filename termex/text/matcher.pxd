cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.text.scanner cimport NO_WORD, Scanner, Token
from termex.text.spellings cimport keeps_space, spelling_at

cdef enum Condition:
    TAKES_PIECES = 1    # it has a symbol, so it may match inside an address or a number
    NEEDS_HYPHEN = 2    # this key is that of "in-app", for the entry "in app"
    NEEDS_CAPITALS = 4  # "U.S." is not "us"

cdef struct ListedKey:
    int entry  # its number, plus one
    int conditions
    unsigned long long spaced  # a bit for each byte of the key where a symbol may have a space

# A hash from which that of two texts run together follows, without reading them again.
cdef struct RollingHash:
    unsigned int hash
    unsigned int power

cdef enum KeyPart:
    START_OF_KEY
    WHOLE_KEY

cdef struct ListMatch:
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
    cdef int add_key(self, Scanner scanner, int count, int entry, int conditions, int last_number) except -1
    cdef int finish(self) except -1

cdef RollingHash rolling_hash(Text text) noexcept nogil
cdef unsigned long long spaced_bit(Scanner scanner, int index, Py_ssize_t place) noexcept nogil

cdef enum:
    BASE = 0x01000193
    LONGEST_ENTRY = 255  # tokens; Token.excluded is one byte

cdef inline unsigned long long sieve_mix(unsigned int hash, KeyPart part) noexcept nogil:
    return (2 * <unsigned long long>hash + part) * 0x9E3779B97F4A7C15ULL

cdef inline unsigned int sieve_bits(unsigned long long mixed) noexcept nogil:
    return 1U << (mixed >> 27 & 31) | 1U << (mixed >> 22 & 31) | 1U << (mixed >> 17 & 31)

cdef inline unsigned int* sieve_word(TermList terms, unsigned int hash) noexcept nogil:
    return <unsigned int*>terms.sieve.data + (sieve_mix(hash, START_OF_KEY) >> terms.sieve_shift)

cdef inline bint may_have(TermList terms, unsigned int hash, KeyPart part) noexcept nogil:
    cdef unsigned int bits = sieve_bits(sieve_mix(hash, part))
    return sieve_word(terms, hash)[0] & bits == bits

cdef inline bint has_space_before(Scanner scanner, int index) noexcept nogil:
    """Does a key have a space between this token and the last? It has none beside a symbol."""
    cdef const Token* left = scanner.tokens + index - 1
    if (left.marks | left[1].marks) & NO_WORD:
        return False
    return scanner.ssis or keeps_space(
        spelling_at(scanner.spellings, left.slot), spelling_at(scanner.spellings, left[1].slot)
    )

cdef inline ListedKey* listed_at(TermList terms, int number) noexcept nogil:
    return <ListedKey*>terms.keys.records.data + number

# One form of one spelling.
cdef struct WordKey:
    RollingHash rolling
    int listed  # the number of the key that it is by itself, or -1
    bint goes_on  # a longer key may start with it

# The tokens that a walk has passed. Each is in the form that its bits give.
cdef struct TokenPath:
    int start
    int end
    unsigned int hash
    int first_case
    unsigned long long singulars  # a bit for each of the first tokens

@cython.final
cdef class Matcher:
    cdef TermList terms
    cdef Scanner scanner
    cdef Buffer word_keys
    cdef Buffer opens
    cdef int forms  # how many of each spelling `word_keys` holds
    cdef Buffer starts
    cdef Buffer key
    cdef long long generation

    cdef int catch_up(self) except -1 nogil
    cdef WordKey look_up(self, Text key, int kinds) noexcept nogil
    cdef int find_starts(self) except -1 nogil
    cdef ListMatch longest(self, int start) noexcept nogil
    cdef void walk(self, TokenPath path, ListMatch* found) noexcept nogil
    cdef int mark_exclusions(self) except -1 nogil
    cdef int next_exclusion(self, TokenPath* path) noexcept nogil
    cdef void exclude(self, int start, int end) noexcept nogil
    cdef inline bint goes_on(self, TokenPath path) noexcept nogil
    cdef inline TokenPath spaced(self, TokenPath path) noexcept nogil
    cdef inline TokenPath extended(self, TokenPath path, int number) noexcept nogil
    cdef inline int form_in(self, TokenPath path, int index) noexcept nogil
    cdef inline WordKey* word_key(self, int index, int form) noexcept nogil
    cdef inline int entry_of(self, TokenPath path) noexcept nogil
    cdef int find_key(self, TokenPath path, unsigned long long* spaced) noexcept nogil
