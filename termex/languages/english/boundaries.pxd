from termex.languages.english.dictionary cimport Dictionary
from termex.languages.english.word_kinds cimport PeekedWord

cdef Py_ssize_t word_end(const unsigned char* text, Py_ssize_t position, bint ascii_only) noexcept nogil
cdef Py_ssize_t acronym_end(const unsigned char* text, Py_ssize_t start, bint ascii_only) noexcept nogil
cdef Py_ssize_t clitic_end(const unsigned char* row, Py_ssize_t position, bint ascii_only) noexcept nogil
cdef Py_ssize_t split_number_end(const unsigned char* text, Py_ssize_t position, bint ascii_only) noexcept nogil

cdef int link_length(const unsigned char* word, Py_ssize_t length) noexcept nogil
cdef bint opens_dotted_name(const unsigned char* text, Py_ssize_t position) noexcept nogil
cdef bint joins_digits(const unsigned char* word, Py_ssize_t length) noexcept nogil
cdef bint has_no_small_letter(const unsigned char* text, Py_ssize_t length) noexcept nogil

cdef struct LineShape:
    int length
    bint has_stop   # a period, question mark or the like, at the end of a word
    bint has_label  # it starts as "Colour: red" does
    bint has_prose  # a word in lower case that a heading would capitalise

cdef bint keeps_period(const unsigned char* text, Py_ssize_t start, Py_ssize_t end, Dictionary dictionary) noexcept nogil
cdef bint acronym_ends_sentence(const unsigned char* text, Py_ssize_t start, Py_ssize_t end, Dictionary dictionary) noexcept nogil
cdef bint is_wrapped(const unsigned char* text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t following, Dictionary dictionary) noexcept nogil
cdef bint is_common_word(PeekedWord word) noexcept nogil
cdef bint starts_with_label(const unsigned char* text) noexcept nogil
cdef LineShape line_at(const unsigned char* text) noexcept nogil
cdef const unsigned char* next_word(const unsigned char* text) noexcept nogil
