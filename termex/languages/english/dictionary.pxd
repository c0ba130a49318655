cimport cython

from termex.native.buffer cimport Text

# The bits of a word's entry. The tagger is trained on those of TAGGER_FLAGS.
cpdef enum EntryBits:
    NOUN = 1
    VERB = 2
    ADJECTIVE = 4
    ADVERB = 8
    COMMONEST_SHIFT = 4    # two bits: which of those four it most often is
    PLURAL_FORM = 0x40
    VERB_FORM = 0x80
    CAPITALISED = 0x100    # listed with a capital
    LOWER_CASE = 0x200     # listed without
    RARITY_SHIFT = 10      # two bits
    TAGGER_FLAGS = 0xFFF
    FUNCTION_WORD = 0x1000  # an article, pronoun or quantifier
    ALSO_ACRONYM = 0x2000   # in capitals it may be a noun: IT, US
    GENERIC = 0x4000        # an adjective, or a noun alone, that makes no term of a field
    SINGULAR_NAME = 0x8000  # as a name it is no plural: Gates, United States
    RULE_SHIFT = 16        # eight bits: the rule that makes it singular, or 0
    ZIPF_SHIFT = 24        # seven bits: log10 of its uses in a billion words
    ZIPF_STEPS = 16        # to a power of ten

cpdef enum:
    BUCKET_BITS = 16
    VERB_MARK = 0
    TONE_MARK = 33  # "!", after a word whose entry is its `ToneBits`
    DIMENSIONS = 28
    VECTOR_LENGTH = 127
    GENERALITY_STEPS = 16
    TOPIC_BUCKET_BITS = 15

# To make a word singular, cut some bytes from its end and add an ending.
cdef struct PluralRule:
    unsigned char cut
    unsigned char length
    unsigned char ending[14]

@cython.final
cdef class Dictionary:
    cdef object arrays  # owns what the pointers point into
    cdef const unsigned int* buckets
    cdef const unsigned char* words
    cdef const PluralRule* rules

    cdef const unsigned char* find(self, Text folded) noexcept nogil
    cdef unsigned int entry(self, Text folded) noexcept nogil
    cdef Text american(self, Text folded) noexcept nogil
    cdef Text infinitive(self, Text folded) noexcept nogil
    cdef unsigned int tones(self, Text folded) noexcept nogil
    cdef void fetch_bucket(self, Text folded) noexcept nogil
    cdef void fetch_words(self, Text folded) noexcept nogil
    cdef unsigned int flags(self, const unsigned char* text, int length) noexcept nogil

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

cdef inline unsigned int stored_entry(const unsigned char* record) noexcept nogil
cdef inline Text follow(const unsigned char* record, Text otherwise) noexcept nogil
