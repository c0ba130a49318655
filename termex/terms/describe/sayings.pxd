cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.terms.describe.statements cimport Statement, StatementFinder
from termex.terms.pipeline cimport Pipeline
from termex.text.matcher cimport Matcher, TermList
from termex.text.scanner cimport Scanner

@cython.final
cdef class Listener:
    cdef Pipeline pipeline
    cdef Scanner scanner
    cdef StatementFinder statements
    cdef Matcher matcher
    cdef HashMap last_rows  # of each key
    cdef HashMap sayings    # the rows of each key and wording
    cdef Buffer line
    cdef long long first_row  # of the batch, among all rows heard, from 1

    cdef int hear_passage(self) except -1 nogil
    cdef int hear_terms_at(self, int start) except -1 nogil
    cdef int note(self, int entry, Statement statement) except -1 nogil
    cdef int write(self, Statement statement, bint as_key) except -1 nogil
    cdef long long* number_of(self, HashMap numbers) except NULL nogil
