cdef class Entry:
    cdef readonly str text
    cdef readonly object cell
    cdef readonly int start, end, origin, kind
