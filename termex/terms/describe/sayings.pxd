cimport cython

from termex.native.buffer cimport Buffer
from termex.native.hash_map cimport HashMap
from termex.terms.counts cimport Counts
from termex.terms.describe.statements cimport Statement, StatementFinder
from termex.terms.pipeline cimport Pipeline
from termex.text.analyzer cimport Analyzer
from termex.text.matcher cimport Matcher
from termex.text.scanner cimport Scanner

@cython.final
cdef class SayingCounter:
    cdef readonly Pipeline pipeline
    cdef object entries
    cdef Analyzer analyzer
    cdef Scanner scanner
    cdef StatementFinder statements
    cdef Matcher matcher
    cdef HashMap last_rows  # of each key, in the batch and from 1
    cdef HashMap sayings    # the rows and the mentions of each key and wording
    cdef bint is_grouped
    cdef Buffer line

    cdef void count_row(self, Counts counts) noexcept nogil
    cdef int count_passage(self) except -1 nogil
    cdef int count_sentence(self) except -1 nogil
    cdef int count_terms_at(self, int start) except -1 nogil
    cdef int count_saying(self, int entry, Statement statement) except -1 nogil
    cdef int write(self, Statement statement, bint as_key) except -1 nogil
    cdef long long* numbers_of(self, HashMap numbers, int count) except NULL nogil
