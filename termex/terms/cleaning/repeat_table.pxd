cimport cython

from termex.native.buffer cimport Text
from termex.native.hash_map cimport HashMap
from termex.terms.cleaning.pieces cimport PieceKind, Pieces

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
    unsigned int follower, votes

cdef unsigned long long ending_of(Text text) noexcept nogil
cdef void set_kind(PieceKind kind, Pieces pieces, int start, int end) noexcept nogil
cdef PieceRecord hash_row(Pieces pieces, int count) noexcept nogil
cdef unsigned long long rank_in(PieceRecord row, unsigned long long place) noexcept nogil
cdef unsigned char* blank(Text row, Pieces pieces, int count, unsigned char* to) noexcept nogil

@cython.final
cdef class Repeats:
    cdef HashMap pieces
    cdef HashMap footers
    cdef long long rows

    cdef RepeatedPiece* entry(self, int number) noexcept nogil
    cdef int find(self, unsigned long long hash) noexcept nogil
    cdef bint mark(self, Pieces pieces, int count, unsigned long long number) noexcept nogil
    cdef int run_end(self, Pieces pieces, int start, int count) noexcept nogil
    cdef void mark_paragraphs(self, Pieces pieces, int count, PieceRecord row) noexcept nogil
    cdef void mark_run_on(self, Pieces pieces, int count) noexcept nogil
    cdef void mark_closing(self, Pieces pieces, int count, long long many) noexcept nogil
