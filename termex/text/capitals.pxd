cimport cython

from termex.text.scanner cimport Scanner, Token
from termex.text.spellings cimport Spelling

cdef enum Style:
    PROSE
    HEADING
    SHOUTING

@cython.final
cdef class Capitals:
    cdef Scanner scanner
    cdef bint case_sensitive
    cdef Style style
    cdef int styled_end  # the tokens before this, back to the last one asked for, have that style

    cdef void lower_opening(self, int index) noexcept nogil
    cdef void continue_name(self, int index) noexcept nogil
    cdef void weigh(self, int index) noexcept nogil
    cdef void keep_plural(self, int index, Style style) noexcept nogil
    cdef bint ends_as_name(self, int index) noexcept nogil
    cdef bint is_shouted(self, int index) noexcept nogil
    cdef bint has_capital(self, int index) noexcept nogil
    cdef Style style_at(self, int index) noexcept nogil

cdef bint is_common_word_with_capital(const Spelling* spelling) noexcept nogil
