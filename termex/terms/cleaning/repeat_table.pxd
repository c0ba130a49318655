cimport cython

from termex.native.hash_map cimport HashMap
from termex.terms.cleaning.pieces cimport Pieces

# One occurrence of a piece, or of a long row. The copy with the least rank, then detail, stays.
cdef struct PieceRecord:
    unsigned long long hash  # odd for a row, even for a piece
    unsigned long long rank
    # A row's number. For a piece, 32 bits of its follower's hash, and 16 each of ending and length.
    unsigned long long detail

cdef struct RepeatedPiece:
    PieceRecord least
    long long rows
    long long followed  # rows in which `follower` comes next, if they are more than half
    unsigned int follower

@cython.final
cdef class RepeatTable:
    cdef HashMap pieces
    cdef HashMap footers
    cdef public long long rows

    cdef RepeatedPiece* entry(self, int number) noexcept nogil
    cdef int find(self, unsigned long long hash) noexcept nogil
    cdef bint mark(self, Pieces pieces, int count, unsigned long long number) noexcept nogil
    cdef int run_end(self, Pieces pieces, int start, int count) noexcept nogil
    cdef void mark_paragraphs(self, Pieces pieces, int count, PieceRecord row) noexcept nogil
    cdef void mark_run_on(self, Pieces pieces, int count) noexcept nogil
    cdef void mark_closing(self, Pieces pieces, int count) noexcept nogil
