cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.text.wording cimport Wording

# What is added up for each term.
cdef enum:
    FREQUENCY
    ROWS
    SUMS

# And for a score that has wider candidates.
cdef enum:
    WHOLE    # mentions that are not part of a longer phrase
    NAMES    # mentions with a capital of their own, outside citations
    SOURCES  # mentions in a reference to a publication
    CONTEXT  # the points of all its mentions' cues
    WIDE_SUMS

# Of a term's mentions, only those with the highest priority choose its spelling.
cdef enum Priority:
    LOW  # among such mentions the first wins, and among others the commonest
    MEDIUM
    HIGH

cdef enum:
    PRIORITY_SHIFT = 62

# One spelling of a term, at one priority.
cdef struct Variant:
    unsigned long long pattern  # see wording.pxd; if irregular, its low bits are a place in `texts`
    long long place     # of its first mention: 256 * the row + the term's mentions before it there
    unsigned int mentions
    unsigned int sure   # mentions whose capitals are not due to their place
    unsigned int length  # of an irregular spelling
    int next            # the number in `others` of the term's next variant, plus one

# The bits of a count's `marks`.
cdef enum:
    LISTED = 1   # it has been seen as a term, and not only inside one
    DEFINED = 2  # a mention defines an abbreviation
    GUEST = 4    # it belongs to another share
    UNSPACED = 8  # it is a phrase, even if its language writes no spaces

cdef struct Count:
    long long sums[SUMS]
    unsigned int last_row  # `Counts.rows` when it was last seen, since rows may share a number
    unsigned char in_row   # its mentions there, up to 255
    unsigned char marks
    Variant first

@cython.final
cdef class Counts:
    cdef HashMap terms
    cdef HashMap others
    cdef Buffer texts
    cdef Buffer wide
    cdef Buffer scratch
    cdef list key_strings
    cdef unsigned int stamp  # no other Counts in use has it, nor did this before it was cleared
    cdef public long long rows  # that have text
    cdef public long long foreign  # of those, in another language
    cdef public long long words
    cdef public long long first_row

    cpdef clear(self)
    cdef long long* wide_sums(self, int number) except NULL nogil
    cdef long long wide_sum(self, int number, int index) noexcept nogil
    cdef Variant* variant(self, int number, unsigned long long pattern, Text spelling) except NULL nogil
    cdef inline bint is_spelled(self, const Variant* variant, unsigned long long pattern, Text spelling) noexcept nogil
    cdef Variant* other_variant(self, int number, unsigned long long pattern, Text spelling) except NULL nogil
    cdef Variant* start_variant(self, Variant* variant, unsigned long long pattern, Text spelling) except NULL nogil
    cdef Variant* next_variant(self, const Variant* variant) noexcept nogil
    cdef Text irregular_text(self, const Variant* variant) noexcept nogil
    cdef int write(self, int number, const Variant* variant, Buffer out) except -1 nogil
    cdef bint may_hold_phrase(self, int number) except -1 nogil
    cdef dict inner_phrases(self, int number, Wording wording)
    cdef int merge_variant(self, int number, const Variant* other, Text spelling) except -1 nogil
    cdef int merge_block(self, Counts source, int first, int size) except -1 nogil

cdef inline Count* count_of(Counts counts, int number) noexcept nogil:
    return <Count*>counts.terms.records.data + number

cdef inline unsigned int capped_sum(unsigned long long one, unsigned long long other) noexcept nogil:
    return <unsigned int>min(one + other, 0xFFFFFFFFULL)
