from termex.native.buffer cimport Text
from termex.terms.cleaning.pieces cimport RowPiece

cdef int mark_mail(Text row, RowPiece* pieces, int count) except -1
cdef bint is_contact_line(RowPiece* piece) noexcept
