cimport cython

from termex.english.buffer cimport Buffer, Text
from termex.english.spellings cimport Spellings

cpdef enum Mark:
    NO_WORD = 1     # a symbol, or the 's or 're that follows a word
    GLUED = 2       # no space comes before it
    OPENING = 4     # the first word of a sentence
    PIECE = 8       # of an address, of markup, of a split number, or the "don" of "don't"
    HIDDEN = 16     # from the tagger
    AS_ADDRESS = 32  # the tagger sees a stand-in
    AS_STOP = 64

cdef enum:
    LONG_PASSAGE = 20000   # tokens, after which a passage ends at the next punctuation
    LONGEST_PASSAGE = 100000

cdef struct Token:
    Py_ssize_t start  # bytes into the row
    Py_ssize_t end
    int slot
    unsigned char marks
    unsigned char tag   # a WordClass
    unsigned char form  # as which it is shown
    unsigned char excluded  # the length of an exclusion that starts here, or 0

@cython.final
cdef class Scanner:
    cdef Spellings spellings
    cdef bint ascii_only
    cdef Buffer memory
    cdef Token* tokens
    cdef int count

    cdef Text row
    cdef Py_ssize_t position
    cdef Py_ssize_t pieces_end  # tokens before this are pieces
    cdef Py_ssize_t checked_end  # no e-mail address or site starts before this
    cdef bint opening
    cdef Py_ssize_t bytes_counted
    cdef Py_ssize_t characters_counted

    cdef void open(self, Text row) noexcept nogil
    cdef Py_ssize_t offset(self, Py_ssize_t position) noexcept nogil
    cdef int next_passage(self) except -1 nogil
    cdef inline int emit(self, Py_ssize_t start, Py_ssize_t end, int marks) except -1 nogil
    cdef Py_ssize_t take_word(self, Py_ssize_t start, int marks) except -1 nogil
    cdef Py_ssize_t take_symbol(self, Py_ssize_t start, int marks) except -1 nogil
    cdef Py_ssize_t word_end(self, Py_ssize_t position) noexcept nogil
    cdef Py_ssize_t acronym_end(self, Py_ssize_t start) noexcept nogil
    cdef Py_ssize_t clitic_end(self, Py_ssize_t position) noexcept nogil
    cdef Py_ssize_t address_end(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef Py_ssize_t split_number_end(self, Py_ssize_t position) noexcept nogil
    cdef Py_ssize_t blank_line_end(self, Py_ssize_t position) noexcept nogil

cdef int tagger_context(const Token* tokens, int count, int* slots) noexcept nogil
