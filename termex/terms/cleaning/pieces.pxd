cimport cython

from termex.native.buffer cimport Buffer, Text

cdef enum PieceKind:
    OWN
    QUOTE
    SIGNATURE
    DISCLAIMER
    REPEAT
    COPY

cdef enum:
    NEW_LINE = 1
    NEW_PARAGRAPH = 2
    FEWEST_OWN = 15  # bytes; less is a greeting

# A sentence, or the part of one that lies on one line.
cdef struct RowPiece:
    Text text
    int breaks  # how many line breaks come before it
    PieceKind kind
    Py_ssize_t own  # bytes at its start that stay, whatever its kind
    unsigned long long hash
    int place  # among the pieces that mail's conventions left
    int number  # in the table of repeats: 0 if it occurs once, -1 if mail's conventions took it

ctypedef RowPiece* Pieces

@cython.final
cdef class BatchPieces:
    cdef Buffer pieces
    cdef Buffer starts

    cdef Pieces first(self, int row) noexcept nogil
    cdef int count(self, int row) noexcept nogil

cdef int break_length(const unsigned char* at, const unsigned char* end) noexcept nogil
cdef const unsigned char* piece_end(const unsigned char* at, const unsigned char* end) noexcept nogil
cdef int split(Text row, Buffer pieces) except -1 nogil
cdef Text text_of(Pieces pieces, int start, int end) noexcept nogil
