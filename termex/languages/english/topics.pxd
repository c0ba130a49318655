cimport cython

from termex.native.buffer cimport Text

cpdef enum:
    DIMENSIONS = 28
    VECTOR_LENGTH = 127
    GENERALITY_STEPS = 16
    TOPIC_BUCKET_BITS = 15

cdef struct Topic:
    unsigned char fingerprint[3]
    signed char generality  # the log odds that it is a word of the genre, and of no field
    signed char vector[DIMENSIONS]  # words of one subject point the same way

@cython.final
cdef class Topics:
    cdef object arrays  # owns what the pointers point into
    cdef const unsigned int* buckets
    cdef const Topic* topics

    cdef const Topic* find(self, Text folded) noexcept nogil
    cdef const Topic* nearest(self, Text folded) noexcept nogil
