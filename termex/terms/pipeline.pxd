cimport cython

from termex.native.buffer cimport Buffer
from termex.run.batch cimport Batch
from termex.terms.counter cimport TermCounter
from termex.terms.counts cimport Counts
from termex.text.analyzer cimport Analyzer
from termex.text.chunker cimport Chunker, WideChunker
from termex.text.matcher cimport Matcher, TermList
from termex.text.scanner cimport Scanner, Verdict
from termex.text.wording cimport Wording

@cython.final
cdef class Pipeline:
    cdef Scanner scanner
    cdef Analyzer analyzer
    cdef Matcher exclusions
    cdef TermList exact_exclusions
    cdef Chunker chunker
    cdef WideChunker wider
    cdef Wording wording
    cdef TermCounter counter
    cdef Verdict counted  # the worst verdict of a candidate that is counted
    cdef int candidates   # how many the passage has
    cdef Buffer targets   # the Counts of each row of the open batch
    cdef Counts scratch
    cdef public bint cancelled

    cdef int open(self, Batch batch, list targets) except -1
    cdef int count_next(self, Batch batch) except -1 nogil
    cdef int next_passage(self) except -1 nogil
    cdef int exclude_exact(self) except -1 nogil
    cdef int count_passage(self, long long row, Counts counts) except -1 nogil
