cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.text.scanner cimport Scanner

@cython.final
cdef class Batch:
    cdef Buffer texts
    cdef Buffer ends
    cdef Buffer numbers
    cdef int full_bytes
    cdef readonly int count
    cdef readonly long long first_row
    cdef public list groups
    cdef public object rows

    cdef int feed(self, Scanner scanner) except -1 nogil
    cdef Text row(self, int index) noexcept nogil
    cdef long long number(self, int index) noexcept nogil
    cdef int add_text(self, str text) except -1
    cdef int add(self, const void* text, Py_ssize_t length) except -1
    cdef bint is_full(self) noexcept
