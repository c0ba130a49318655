cimport cython

from termex.text.chunker cimport Candidate
from termex.text.scanner cimport KEEPS_PLURAL, Scanner, Token
from termex.text.spellings cimport (
    CAPITAL, FOLDED, LATER_CAPITAL, LOWER_LETTER, RESPELLED, SINGULAR, VERBATIM
)
from termex.native.buffer cimport Buffer, Text

# Most spellings are their key with some spaces and capitals, so a pattern of bits can hold them:
# from bit 0, a space before that byte of the key, and from PATTERN_BYTES, that byte as a capital.
cdef enum:
    PATTERN_BYTES = 30
    IRREGULAR_BIT = 60  # no pattern gives the spelling

@cython.final
cdef class Wording:
    cdef Scanner scanner
    cdef int case  # FOLDED, unless keys keep their case
    cdef int unspaced  # a token with this mark has no space before it
    cdef Buffer keys
    cdef Buffer spelling
    cdef Text last

    cdef Py_ssize_t add_key(self, Candidate candidate, unsigned long long* pattern) except -1 nogil
    cdef Text* key(self, Candidate candidate) except NULL nogil
    cdef Text* shown(self, Candidate candidate) except NULL nogil
    cdef set inner_keys(self, str spelling)

cdef void copy_short(unsigned char* target, const unsigned char* word, bint fold) noexcept nogil
cdef Text as_in_row(Scanner scanner, Token* token, int form, int checked) noexcept nogil
cdef int follow_pattern(Text key, unsigned long long pattern, Buffer out) except -1 nogil

cdef inline unsigned long long pattern_of(int traits, int form, int usage, Py_ssize_t length) noexcept nogil:
    """Return the pattern of one word, whose key has this length."""
    cdef int capitals = traits & (CAPITAL | LATER_CAPITAL) & (form & FOLDED) - 1
    cdef bint irregular = ((traits ^ VERBATIM) & (VERBATIM | RESPELLED) | usage & KEEPS_PLURAL) != 0
    if capitals & LATER_CAPITAL:
        if irregular or traits & LOWER_LETTER or length > PATTERN_BYTES:
            return 1ULL << IRREGULAR_BIT
        return (1ULL << length) - 1 << PATTERN_BYTES
    return 1ULL << IRREGULAR_BIT if irregular else <unsigned long long>capitals << PATTERN_BYTES

cdef inline int key_form(const Token* last) noexcept nogil:
    return last.form | SINGULAR * (last.usage & KEEPS_PLURAL != 0)
