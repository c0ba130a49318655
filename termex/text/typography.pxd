cimport cython

from termex.languages.english.dictionary cimport Dictionary
from termex.native.buffer cimport Buffer, Text

cdef enum:
    ROUNDS = 3  # one fix may uncover another: &amp;#39;
    STRETCH = 2048  # bytes that are searched together

# A replacement's place in the text that a round wrote, and how far on the text that it read is.
cdef struct Edit:
    Py_ssize_t start
    Py_ssize_t end
    Py_ssize_t shift

cdef struct Repair:
    Py_ssize_t start  # in `texts`, or -1 if the row needs none
    Py_ssize_t length
    Py_ssize_t edits[ROUNDS + 1]  # where those of each round start

@cython.final
cdef class Typography:
    cdef Dictionary dictionary
    cdef Buffer texts
    cdef Buffer repairs
    cdef Buffer edits
    cdef Buffer draft
    cdef Buffer next_draft

    cdef void clear(self) noexcept nogil
    cdef int add(self, Text row) except -1 nogil
    cdef bint rewrite(self, Text row, Buffer out) except -1 nogil
    cdef Py_ssize_t fix(self, Text row, Py_ssize_t position, Py_ssize_t copied, Buffer out) except -1 nogil
    cdef Text repaired(self, int index, Text row) noexcept nogil
    cdef Py_ssize_t origin(self, int index, Py_ssize_t position, bint is_end) noexcept nogil

cdef void flag_suspects(const unsigned char* text, Py_ssize_t size, unsigned char* flags) noexcept nogil
