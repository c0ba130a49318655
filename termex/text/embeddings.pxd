cimport cython

from termex.languages.english.dictionary cimport Dictionary
from termex.native.buffer cimport Text
from termex.text.spellings cimport Spellings

cdef enum:
    FORM_FEATURES = 8
    ROWS_PER_FEATURE = 2048

cdef struct Features:
    unsigned int spelling   # fingerprints, which name rows of the vocabulary
    unsigned int folded
    unsigned int last_part  # of what follows the last hyphen, or else of the whole folded word
    int forms[FORM_FEATURES]  # rows of the table of forms

cdef enum:
    EMBEDDING = 48     # numbers that describe a spelling
    END_MARK = -128    # follows them, and is smaller than any
    EMBED_BLOCK = 32        # spellings that are embedded together
    BUCKET_SHIFT = 17  # a fingerprint's top bits say where in the vocabulary to look

cdef struct Embedding:
    signed char values[EMBEDDING + 1]

# A spelling's rows in the vocabulary, or -1.
cdef struct VocabularyRows:
    int word   # in any case
    int exact  # with its capitals, if it has any

@cython.final
cdef class Embedder:
    cdef Spellings spellings
    cdef object model  # owns what the pointers point into
    cdef const unsigned int* buckets
    cdef const unsigned int* fingerprints
    cdef const signed char* words
    cdef const signed char* forms

    cdef void embed(self, int first, int count, Embedding* embeddings) noexcept nogil
    cdef inline Features features(self, int slot) noexcept nogil
    cdef inline int find(self, unsigned int fingerprint) noexcept nogil
    cdef inline VocabularyRows rows(self, Features* found) noexcept nogil
    cdef inline void add_rows(self, Features* found, VocabularyRows rows, Embedding* embedding) noexcept nogil
    cdef inline void fetch_rows(self, Features* found, VocabularyRows rows) noexcept nogil

cdef inline unsigned int mix(unsigned int state, unsigned int value) noexcept nogil
cdef inline unsigned int fingerprint(const unsigned char* text, int length) noexcept nogil
cdef inline unsigned int shape(const unsigned char* text, int length) noexcept nogil
cdef Features describe(Text written, Text folded, unsigned int flags, Dictionary dictionary) noexcept nogil
cdef inline void add_row(short* sums, const signed char* table, int row) noexcept nogil
cdef inline void fetch_row(const signed char* table, int row) noexcept nogil
