from termex.text.chunker cimport Candidate
from termex.text.scanner cimport Scanner

cdef unsigned int defining(Scanner scanner, Candidate* term, int first, int last) noexcept nogil
