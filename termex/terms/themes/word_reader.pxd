cimport cython

from termex.languages.english.dictionary cimport Topics
from termex.native.buffer cimport Buffer, Text
from termex.terms.pipeline cimport Pipeline
from termex.text.scanner cimport Scanner

cpdef enum WordFlag:
    OPENS_CLAUSE = 1  # no phrase reaches back past it
    NEGATED = 2
    PRAISE = 32, BLAME = 64
    BLAND = 16  # alone, it would be a poor name for a theme
    # These count only where a codebook lists them.
    GENERAL = 4  # it fits any subject
    VAGUE = 8    # an adverb, a number, a date, a mask or a greeting

cdef enum SmallWord:
    UNSEEN, NOT_SMALL, SMALL, NEGATION, CONJUNCTION, CLAUSE_END

# `WORD` in evidence.py has the same fields.
cdef struct RowWord:
    unsigned long long stem  # a hash of what its inflections share
    int row     # of the batch
    int topic   # its place among the Topics, or -1
    int start   # characters into the row
    int end
    int denial  # where the word that negates it starts
    unsigned char commonness  # in ZIPF_STEPS
    unsigned char tag  # the tagger's byte
    unsigned char flags
    unsigned char small  # a SmallWord

@cython.final
cdef class WordReader:
    cdef readonly Pipeline pipeline
    cdef Scanner scanner
    cdef Topics topics
    cdef object language  # None for English
    cdef Buffer known  # what each spelling gives a RowWord
    cdef long long generation
    cdef Buffer found
    cdef Buffer joined
    cdef bint reads_terms

    cdef int read_passage(self) except -1 nogil
    cdef bint take_other(self, int index, int previous, RowWord* word) noexcept nogil
    cdef int denial_start(self, int index, bint follows_small) noexcept nogil
    cdef RowWord* word_at(self, int index) except NULL nogil
    cdef bint takes_particle(self, int index, RowWord* word) except -1 nogil
    cdef Text singular(self, int slot) noexcept nogil
    cdef Text stem_of(self, int slot) noexcept nogil
    cdef int look_up(self, Text folded, Text stem, RowWord* word) except -1 nogil
