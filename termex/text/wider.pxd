cimport cython

from termex.text.chunker cimport Chunker
from termex.text.scanner cimport Scanner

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
cdef class Wider:
    cdef Scanner scanner
    cdef Chunker chunker
    cdef bint adjectives

    cdef int widen(self) except -1 nogil
    cdef int add_of_phrase(self, int link) except -1 nogil
    cdef int add_names(self, int link) except -1 nogil
    cdef int name_after(self, int link) noexcept nogil
    cdef bint is_named(self, int index) noexcept nogil
    cdef bint is_activity(self, int index) noexcept nogil
    cdef bint is_of_a_field(self, int index) noexcept nogil

cdef bint goes_on(Scanner scanner, int index) noexcept nogil

cdef inline unsigned int short_word(Scanner scanner, int index) noexcept nogil:
    """Return a token of up to three bytes as a number, with its first byte lowest, or else 0."""
    if not 0 <= index < scanner.count:
        return 0
    cdef const unsigned char* text = scanner.row.data + scanner.tokens[index].start
    cdef Py_ssize_t length = scanner.tokens[index].end - scanner.tokens[index].start
    if not 0 < length <= 3:
        return 0
    return (text[0] | text[1] << 8 | text[2] << 16) & ((1 << 8 * length) - 1)
