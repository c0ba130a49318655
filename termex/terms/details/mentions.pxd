cimport cython

from termex.text.chunker cimport Candidate
from termex.text.scanner cimport Scanner
from termex.native.buffer cimport Buffer
from termex.terms.counts cimport Counts
from termex.terms.details.sentences cimport Sentence
from termex.terms.pipeline cimport Pipeline

cdef enum:
    MOST_EXAMPLES = 5
    REMEMBERED = 1 << 17

# A mention that may become an example. Places are bytes into its row.
cdef struct LoggedMention:
    unsigned long long term  # the hash of its key
    unsigned int merit
    int group
    unsigned int start       # of the text to quote
    unsigned short length
    unsigned short term_start  # in that text
    unsigned short term_end
    unsigned short row       # in the batch
    unsigned char cut_before
    unsigned char cut_after

# The best examples that one term of one Counts has had.
cdef struct BestMerits:
    unsigned int stamp
    int number
    unsigned int merits[MOST_EXAMPLES]

@cython.final
cdef class MentionLogger:
    cdef Pipeline pipeline
    cdef Scanner scanner
    cdef object memory  # zeros, of which only the pages in use are made
    cdef BestMerits* best_merits
    cdef Buffer mentions

    cdef inline BestMerits* best_of(self, int number, Counts counts) noexcept nogil
    cdef int collect(self, Counts counts, int group) except -1 nogil
    cdef inline Py_ssize_t as_given(self, const unsigned char* at, bint is_end) noexcept nogil
    cdef int log(self, Candidate* candidate, Sentence* sentence, LoggedMention mention) except -1 nogil
