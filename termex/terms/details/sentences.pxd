from termex.text.chunker cimport Candidate
from termex.text.scanner cimport Scanner, Token
from termex.native.buffer cimport Text

# The bits of an example's merit, from the weightiest. Under them lies a hash of the sentence.
cdef enum:
    DEFINING_SHIFT = 30
    READABLE = 1 << 29
    WHOLE_PHRASE = 1 << 28
    TIDY = 1 << 27
    SENTENCE_HASH = TIDY - 1

cdef struct Sentence:
    int start  # tokens
    int end
    Text text
    unsigned int merit

cdef Sentence sentence_at(Scanner scanner, int start) noexcept nogil
cdef unsigned int defining(Scanner scanner, Candidate* term, int first, int last) noexcept nogil
cdef Text text_between(Scanner scanner, int start, int end) noexcept nogil
cdef Text part_to_quote(Text sentence, Text term) noexcept nogil

cdef inline int place_for(const unsigned int* merits, int size, unsigned int merit) noexcept nogil:
    """Return which of the best examples so far a new one replaces, or -1. No sentence is two."""
    cdef int index, worst = 0
    for index in range(size):
        if not (merits[index] ^ merit) & SENTENCE_HASH:
            return index if merit > merits[index] else -1
        worst = index if merits[index] < merits[worst] else worst
    return worst if merit > merits[worst] else -1

cdef bint is_abbreviation(const unsigned char* text, Token word) noexcept nogil
cdef int end_of_sentence(Scanner scanner, int start) noexcept nogil
cdef bint is_among(Scanner scanner, int index, const char* words) noexcept nogil
cdef bint is_quotation_mark(Scanner scanner, int index) noexcept nogil
cdef int after_asides(Scanner scanner, int index, int last) noexcept nogil
cdef unsigned int as_subject(Scanner scanner, int verb, int last, bint is_general) noexcept nogil
