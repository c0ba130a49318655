cdef int link_length(const unsigned char* word, Py_ssize_t length) noexcept nogil
cdef bint opens_dotted_name(const unsigned char* text, Py_ssize_t position) noexcept nogil
cdef bint joins_digits(const unsigned char* word, Py_ssize_t length) noexcept nogil
cdef bint has_no_small_letter(const unsigned char* text, Py_ssize_t length) noexcept nogil
