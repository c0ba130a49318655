cimport cython

from termex.languages.english.dictionary cimport Dictionary
from termex.languages.english.topics cimport DIMENSIONS, Topic, Topics
from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap

cdef enum:
    MOST_WORDS = 8  # of a phrase, whose stems are kept
    FIELD_LENGTH = 4096

cdef struct Word:
    float commonness  # log10 of its uses in a billion words of general English
    float generality  # see topics.pxd
    float affinity    # the cosine between its vector and the field's
    unsigned int field_number  # of the field that is meant
    const Topic* topic
    unsigned int stem  # a hash
    unsigned char is_unknown
    unsigned char is_link      # "of", "the"
    unsigned char is_code      # it has a digit or a symbol, or is too short to be more than one
    unsigned char is_generic
    unsigned char is_name      # the dictionary has it only with a capital
    unsigned char is_activity  # "tagging"
    unsigned char is_abstract  # "detection", "stability"
    unsigned char is_participle  # "designed"
    unsigned char is_hyphenated

# Means are taken over its words, links apart.
cdef struct Phrase:
    int words
    Word first
    Word head
    float generality
    float affinity
    float unknown
    bint has_link
    bint has_code
    bint is_acronym
    unsigned int stems[MOST_WORDS]

@cython.final
cdef class PhraseReader:
    cdef Dictionary dictionary
    cdef Topics topics
    cdef HashMap words
    cdef Buffer folded
    cdef short field[DIMENSIONS]  # of FIELD_LENGTH, or all 0
    cdef unsigned int field_number  # whoever sets `field` adds one to this

    cdef int read(self, Text spelling, Phrase* phrase) except -1 nogil
    cdef bint is_compound(self, const Phrase* phrase) noexcept nogil
    cdef Word* word(self, Text folded) except NULL nogil
    cdef void describe(self, Text folded, Word* word) noexcept nogil
    cdef unsigned int entry_of_parts(self, Text folded) noexcept nogil
