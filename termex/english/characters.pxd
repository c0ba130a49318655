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

cdef unsigned char BYTE_KINDS[256]

cdef Character character_beyond_ascii(const unsigned char* text, bint ascii_only) noexcept nogil

cdef inline Character character_at(const unsigned char* text, bint ascii_only) noexcept nogil:
    if BYTE_KINDS[text[0]] == BEYOND_ASCII:
        return character_beyond_ascii(text, ascii_only)
    return Character(<Kind>BYTE_KINDS[text[0]], 1)

cdef inline bint is_capital(unsigned char byte) noexcept nogil:
    return c"A" <= byte <= c"Z"
