cimport cython

from termex.text.chunker cimport Candidate
from termex.text.scanner cimport Scanner
from termex.languages.english.topics cimport DIMENSIONS, Topic, Topics
from termex.native.buffer cimport Buffer
from termex.terms.counts cimport Counts

cdef enum:
    CONTEXT_STEPS = 64  # to a point
    FIELD_RECORDS = 7   # DIMENSIONS / WIDE_SUMS

# What each use of a spelling adds to the field's vector.
cdef struct Pull:
    const Topic* topic  # NULL until the spelling has been weighed
    short strength

@cython.final
cdef class FieldCounter:
    cdef Scanner scanner
    cdef Topics topics
    cdef Buffer pulls  # by slot
    cdef Buffer slots  # of the passage's nouns and adjectives
    cdef long long generation  # of the slots
    cdef int points[2][512]  # of the cues in the low nine bits, and in the rest
    cdef unsigned int stamp  # of the Counts that `records` are numbers in
    cdef int records[FIELD_RECORDS]

    cdef int count(self, const Candidate* found, int size, Counts counts) except -1 nogil
    cdef int count_topics(self, Counts counts) except -1 nogil
    cdef int list_slots(self) except -1 nogil
    cdef void weigh(self, int slot, Pull* pull) noexcept nogil

cdef void read_field(Counts counts, short* field) noexcept nogil
