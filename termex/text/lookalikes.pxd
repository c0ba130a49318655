from termex.languages.english.dictionary cimport Dictionary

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
