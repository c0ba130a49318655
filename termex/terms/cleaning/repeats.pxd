cimport cython

from termex.native.hash_map cimport HashMap
from termex.terms.cleaning.pieces cimport RowPiece

cdef struct Seen:
    long long first_row
    long long last_row
    unsigned int rows
    unsigned int follower  # the hash of the piece that usually comes next
    unsigned int lead      # how many more times it did than it did not

@cython.final
cdef class Repeats:
    cdef HashMap pieces
    cdef HashMap rows
    cdef long long rows_seen
    cdef Py_ssize_t footer_length  # of the first piece of the last footer that began inside a line
    cdef unsigned long long footer_hash

    cdef int look_up(self, RowPiece* pieces, int count) except -1
    cdef int learn(self, RowPiece* pieces, int count, long long row) except -1
    cdef int forget(self) except -1
    cdef int mark(self, RowPiece* pieces, int count, long long row) except -1
    cdef int mark_paragraphs(self, RowPiece* pieces, int count, long long row) except -1
    cdef int mark_closing(self, RowPiece* pieces, int count) except -1
    cdef void mark_run_on(self, RowPiece* pieces, int count) noexcept
    cdef int is_copy(self, RowPiece* pieces, int count) except -1
    cdef inline Seen* seen(self, RowPiece* piece) noexcept
    cdef int run_end(self, RowPiece* pieces, int start, int count) noexcept
