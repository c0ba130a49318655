cimport cython

from termex.languages.english.dictionary cimport Dictionary
from termex.native.buffer cimport Buffer, Text

# Read `taken` bytes of a row as the first `length` of `text`. None are taken where all is well.
cdef struct Fix:
    Py_ssize_t taken
    int length
    unsigned char text[4]

cdef Fix fix_at(const unsigned char* row, Py_ssize_t position, Dictionary dictionary) noexcept nogil
cdef Fix read_as(Py_ssize_t taken, int code_point) noexcept nogil
cdef Fix character_fix(const unsigned char* row, Py_ssize_t position) noexcept nogil
cdef Fix misread_utf8(const unsigned char* text, bint after_letter) noexcept nogil
cdef int windows_byte(int code_point) noexcept nogil
cdef Fix entity_fix(const unsigned char* text) noexcept nogil
cdef Fix inline_tag_fix(const unsigned char* text) noexcept nogil
cdef Fix escape_fix(const unsigned char* row, Py_ssize_t position, Dictionary dictionary) noexcept nogil
cdef bint is_in_path(const unsigned char* row, Py_ssize_t position) noexcept nogil
cdef Fix line_end_fix(const unsigned char* row, Py_ssize_t position, Dictionary dictionary) noexcept nogil
cdef int number_at(const unsigned char* text, int length, int base) noexcept nogil

cdef inline unsigned char may_need_fix(unsigned char byte, unsigned char following) noexcept nogil:
    # With | in place of +, GCC makes a test of bits that it cannot vectorise.
    return (
        (<unsigned char>(byte - 0xC2) <= 0xEF - 0xC2)
        + (byte == c"&") + (byte == c"<") + (byte == c"\\") + (byte == c"`")
        + ((byte == c"_") & (following == c"x"))
        + ((byte == c"-") & (following <= c" "))
    )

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

    cdef void clear(self) noexcept nogil
    cdef int add(self, Text row) except -1 nogil
    cdef bint rewrite(self, Text row) except -1 nogil
    cdef Py_ssize_t fix(self, Text row, Py_ssize_t position, Py_ssize_t copied) except -1 nogil
    cdef Text repaired(self, int index, Text row) noexcept nogil
    cdef Py_ssize_t origin(self, int index, Py_ssize_t position, bint is_end) noexcept nogil

cdef void flag_suspects(const unsigned char* text, Py_ssize_t size, unsigned char* flags) noexcept nogil
