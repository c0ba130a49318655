from termex.languages.english.dictionary cimport Dictionary

cdef enum:
    FORM_FEATURES = 8
    ROWS_PER_FEATURE = 2048

cdef struct Features:
    unsigned int spelling   # fingerprints, which name rows of the vocabulary
    unsigned int folded
    unsigned int last_part  # of what follows the last hyphen, or else of the whole folded word
    int forms[FORM_FEATURES]  # rows of the table of forms

cdef Features describe(
    const unsigned char* text,
    int length,
    const unsigned char* folded,
    int folded_length,
    unsigned int flags,
    Dictionary dictionary,
) noexcept nogil
