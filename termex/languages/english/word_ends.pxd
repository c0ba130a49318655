cdef Py_ssize_t word_end(const unsigned char* text, Py_ssize_t position, bint ascii_only) noexcept nogil
cdef Py_ssize_t acronym_end(const unsigned char* text, Py_ssize_t start, bint ascii_only) noexcept nogil
cdef Py_ssize_t clitic_end(const unsigned char* row, Py_ssize_t position, bint ascii_only) noexcept nogil
cdef Py_ssize_t split_number_end(const unsigned char* text, Py_ssize_t position, bint ascii_only) noexcept nogil
