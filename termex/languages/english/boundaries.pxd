from termex.languages.english.dictionary cimport Dictionary
from termex.languages.english.word_kinds cimport Glimpse

cdef struct Line:
    int length
    bint has_stop   # a period, question mark or the like, at the end of a word
    bint has_label  # it starts as "Colour: red" does
    bint has_prose  # a word in lower case that a heading would capitalise

cdef bint keeps_period(const unsigned char* text, Py_ssize_t start, Py_ssize_t end, Dictionary dictionary) noexcept nogil
cdef bint acronym_ends_sentence(const unsigned char* text, Py_ssize_t start, Py_ssize_t end, Dictionary dictionary) noexcept nogil
cdef bint is_wrapped(const unsigned char* text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t following, Dictionary dictionary) noexcept nogil
cdef bint is_common_word(Glimpse word) noexcept nogil
cdef bint starts_with_label(const unsigned char* text) noexcept nogil
cdef Line line_at(const unsigned char* text) noexcept nogil
cdef const unsigned char* next_word(const unsigned char* text) noexcept nogil
