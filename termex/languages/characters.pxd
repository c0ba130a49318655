cdef enum Kind:
    UNSEEN
    SPACE
    LINE_BREAK
    END_OF_ROW
    SYMBOL      # ends a phrase
    STOP        # ends a phrase, and a capital after it may be due to its place alone
    APOSTROPHE
    BEYOND_ASCII
    MARK        # an accent, which continues a word but cannot start one
    DIGIT
    LETTER

cdef struct Character:
    Kind kind
    int width  # in bytes

cdef struct CodePoint:
    int value  # -1 for a byte that is not UTF-8
    int width

cdef unsigned char BYTE_KINDS[256]

cdef CodePoint code_point_at(const unsigned char* text) noexcept nogil
cdef Character character_beyond_ascii(const unsigned char* text, bint ascii_only) noexcept nogil

cdef inline Character character_at(const unsigned char* text, bint ascii_only) noexcept nogil:
    if BYTE_KINDS[text[0]] == BEYOND_ASCII:
        return character_beyond_ascii(text, ascii_only)
    return Character(<Kind>BYTE_KINDS[text[0]], 1)

cdef inline bint is_capital(unsigned char byte) noexcept nogil:
    return c"A" <= byte <= c"Z"

cdef inline bint is_small(unsigned char byte) noexcept nogil:
    return c"a" <= byte <= c"z"

cdef inline bint is_letter(unsigned char byte) noexcept nogil:
    return is_small(byte | 32)

cdef inline bint is_digit(unsigned char byte) noexcept nogil:
    return c"0" <= byte <= c"9"

cdef inline bint is_alphanumeric(unsigned char byte) noexcept nogil:
    return BYTE_KINDS[byte] >= DIGIT

cdef inline bint is_one_of(unsigned char byte, const char* choices) noexcept nogil:
    while choices[0] and choices[0] != <char>byte:
        choices += 1
    return choices[0] != 0
