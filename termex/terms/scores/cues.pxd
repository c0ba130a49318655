from termex.text.chunker cimport Candidate
from termex.text.scanner cimport Scanner

# The number of each bit. weights.py has their names in this order.
cdef enum Cue:
    STANDS_WHOLE       # but for generic adjectives before it
    MODIFIES           # its phrase goes on
    BEFORE_OF
    BEFORE_IS
    BEFORE_STOP        # or before "and" or "or"
    BEFORE_BRACKET
    AFTER_PREPOSITION
    IN_LIST            # after a comma, "and" or "or"
    AMONG_SYMBOLS      # as in a formula, or cut short
    IN_REFERENCE       # it has a capital, and no more than names and numbers lead to a year
    CITED              # beside initials, "et al" or a year
    NAMED              # its last word has a capital of its own
    PART_NAMED         # only one of its ends has
    AS_ADJECTIVE
    AS_PLURAL
    ABBREVIATED        # it is one side of "heart failure (HF)"
    HASHTAG
    CUES

cdef unsigned int cues_of(Scanner scanner, const Candidate* candidate) noexcept nogil
