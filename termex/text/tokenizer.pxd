cimport cython

from termex.text.matcher cimport Matcher
from termex.text.scanner cimport Scanner

@cython.final
cdef class Tokenizer:
    cdef Scanner scanner
    cdef Matcher merges
    cdef list replacements
    cdef bytes row

    cdef int open(self, str text) except -1
    cdef int read_ahead(self) except -1 nogil
    cdef int next_passage(self) except -1 nogil
    cdef int merge(self) except -1 nogil
