from termex.native.buffer cimport Buffer, Text

cpdef enum PieceKind:
    OWN
    QUOTE
    SIGNATURE
    DISCLAIMER
    REPEAT
    COPY
    KINDS

cdef enum:
    NEW_LINE = 1
    NEW_PARAGRAPH = 2
    FEWEST_OWN = 15  # bytes; less is a greeting

# A sentence, or the part of one that lies on one line.
cdef struct RowPiece:
    Text text
    int breaks  # how many line breaks come before it
    PieceKind kind
    Py_ssize_t own  # bytes at its start that stay, whatever the kind
    unsigned long long hash
    int number  # among the pieces that have been seen

cdef int split(Text row, Buffer pieces) except -1
cdef int plain_words(Text text) noexcept
