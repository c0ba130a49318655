cimport cython

from termex.native.buffer cimport Buffer
from termex.text.scanner cimport Scanner
from termex.text.matcher cimport Matcher
from termex.text.tokenizer cimport Tokenizer

cdef struct EntryHit:
    int row  # in the batch
    int entry
    long long frequency

@cython.final
cdef class EntryFinder:
    cdef Tokenizer tokenizer
    cdef Scanner scanner
    cdef Matcher matcher
    cdef tuple entries
    cdef Buffer hits
    cdef Buffer latest
    cdef public bint cancelled

    cdef int find_in_passage(self) except -1 nogil
    cdef inline int add_hit(self, int row, int entry) except -1 nogil
