cimport cython

@cython.final
cdef class Look:
    cdef int kind, marks, level
    cdef double size, margin, first_indent
    cdef object top  # of a piece that is placed by position, else None
    cdef str face  # set only for a font of symbols
    cdef bint floats, clears  # it floats to the left; it starts below what floats
    cdef bint is_row  # its children stand side by side
    cdef object role
    cdef bint centered, preformatted, linked, raised, page_before, page_after
    cdef bint spaced  # an inline element with a gap beside it
    cdef bint removed  # display: none, which no child can undo
    cdef bint invisible
    cdef bint until_paragraph  # removed by a <p>, which the next <p> ends
    cdef Look container  # the nearest block that is no paragraph
    cdef dict children, styles  # what has been worked out already
