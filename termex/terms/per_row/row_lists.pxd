cimport cython

from termex.text.chunker cimport Candidate
from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.terms.counts cimport Counts

cdef struct RowTerm:
    long long row
    long long frequency
    int number
    bint listed
    Text key  # only while its row is sorted

@cython.final
cdef class RowLists:
    cdef Counts counts
    cdef long long threshold
    cdef long long top
    cdef Buffer entries
    cdef HashMap in_row
    cdef long long row

    cdef int add(self, const Candidate* found, int size) except -1 nogil
    cdef int start_row(self, long long row) except -1 nogil
    cdef tuple columns(self)

cdef int compare(const void* left, const void* right) noexcept nogil
