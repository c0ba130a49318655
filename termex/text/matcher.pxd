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

cdef struct ListMatch:
    int entry  # -1 if there is none
    int end

@cython.final
cdef class TermList:
    cdef HashMap keys
    cdef Buffer key
    cdef Buffer sieve
    cdef int sieve_shift
    cdef Py_ssize_t longest_key
    cdef bint has_grammar_before_symbol  # as "it's" has
    cdef int case
    cdef int inner_number  # SINGULAR for the words that are made so
    cdef int last_number

    cdef int add(self, Scanner scanner, int entry) except -1
    cdef int add_key(self, Scanner scanner, int count, int entry, int conditions, int last_number) except -1
    cdef int finish(self) except -1
    cdef inline bint may_have(self, Text start, bint add) noexcept nogil

cdef unsigned long long spaced_bit(Scanner scanner, int index, Py_ssize_t place) noexcept nogil

cdef enum:
    LONGEST_ENTRY = 255  # tokens; Token.excluded is one byte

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

# The tokens that a walk has passed. Their key is the first `size` bytes of the matcher's `key`.
cdef struct TokenPath:
    int start
    int end
    int case  # of the next token
    Py_ssize_t size
    unsigned long long spaced

@cython.final
cdef class Matcher:
    cdef TermList terms
    cdef Scanner scanner
    cdef Buffer opens
    cdef Buffer starts
    cdef Buffer key
    cdef long long generation

    cdef bint may_open(self, int slot) except -1 nogil
    cdef int find_starts(self) except -1 nogil
    cdef ListMatch longest(self, int start) noexcept nogil
    cdef void walk(self, TokenPath path, ListMatch* found) noexcept nogil
    cdef int mark_exclusions(self) except -1 nogil
    cdef int next_exclusion(self, TokenPath* path) noexcept nogil
    cdef void exclude(self, int start, int end) noexcept nogil
    cdef inline bint extend(self, TokenPath* path, int number) noexcept nogil
    cdef inline int entry_of(self, TokenPath path) noexcept nogil
