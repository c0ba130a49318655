cimport cython

from termex.languages.english.dictionary cimport Dictionary
from termex.terms.abbreviations.forms cimport LetterMatcher
from termex.text.typography cimport Typography

@cython.final
cdef class DefinitionFinder:
    cdef LetterMatcher matcher
    cdef Dictionary dictionary
    cdef Typography typography
    cdef str text  # in plain characters
    cdef list found

    cdef str plain(self, str text)
    cdef list find(self, str text)
    cpdef bint keep(self, Py_ssize_t place, str short_form, str long_form, bint opens) except -1
    cdef bint read_bracket(self, Py_ssize_t opening) except -1
    cdef bint read_pair(self, list parts, Py_ssize_t end, Py_ssize_t place) except -1
    cdef bint long_before(self, str short_form, Py_ssize_t end, Py_ssize_t place, double most) except -1
    cdef bint short_before(self, str long_form, Py_ssize_t end) except -1
    cdef Py_ssize_t word_start(self, Py_ssize_t end) noexcept
    cpdef double cost(self, str short_form, str long_form) except -1
    cpdef bint whole(self, Py_ssize_t place, str short_form, str long_form, double most) except -1
    cdef bint read_several(self, str inside, Py_ssize_t end, Py_ssize_t place) except -1
    cdef bint read_first_of_two(self, str short_form, Py_ssize_t end, Py_ssize_t close) except -1
    cdef tuple best_with_shared(self, str short_form, str conjunct, list last)
    cdef bint opens_entry(self, Py_ssize_t start) noexcept
    cdef bint read_inline_entry(self, Py_ssize_t start, bint with_comma) except -1
    cdef Py_ssize_t read_line(self, Py_ssize_t start) except -2
    cdef bint read_apposition(self, Py_ssize_t comma) except -1
