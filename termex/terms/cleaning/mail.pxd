from termex.native.buffer cimport Text
from termex.run.batch cimport Batch
from termex.terms.cleaning.pieces cimport BatchPieces, Pieces, RowPiece

cdef BatchPieces marked_pieces(Batch batch)
cdef bint is_contact_line(RowPiece piece) noexcept nogil
cdef unsigned short opening_of(const unsigned char* text) noexcept
cdef int quote_mark(RowPiece piece) noexcept
cdef bint ends_with_colon(Text text) noexcept
cdef bint has_address_or_time(Text row) noexcept
cdef bint has_label(Text text) noexcept
cdef int mark_mail(Text row, Pieces pieces, int count) except -1
