cimport cython

from termex.native.buffer cimport Buffer, Text
from termex.text.spellings cimport Spelling, Spellings, spelling_at
from termex.text.typography cimport Typography

cdef enum TokenMark:
    NO_WORD = 1     # a symbol, or the 's or 're that follows a word
    GLUED = 2       # no space comes before it
    OPENING = 4     # the first word of a sentence
    PIECE = 8       # of an address, of markup, of a split number, or the "don" of "don't"
    HIDDEN = 16     # from the tagger
    AS_ADDRESS = 32  # the tagger sees a stand-in
    AS_STOP = 64
    REPLACED = 128  # by another spelling, as the user's dictionary asks

# What the analyzer has found of a word's place in a term.
cdef enum Usage:
    BOUND = 1         # it is one noun with the word before it, as "up" is in "a top up"
    NOT_ALONE = 2     # it may be in a phrase, but is no term by itself
    KEEPS_PLURAL = 4  # it is shown as it stands, and counted with its singular
    UNSURE_CAPITAL = 8  # due to a sentence's start, a heading or shouting
    UNSURE_FORM = 16  # any other mention says more of how the term is spelled

cdef enum:
    OPENING_TOKENS = 400   # of a row, that are always read ahead together
    LONG_PASSAGE = 20000   # tokens, after which a passage ends at the next punctuation
    LONGEST_PASSAGE = 100000
    WINDOW = 256           # bytes that are searched for words together
    READ_AHEAD = 32000     # tokens that go through one stage before the next stage starts

cdef struct Token:
    Py_ssize_t start  # bytes into the row, as the scanner holds it
    Py_ssize_t end
    int slot
    unsigned char marks
    unsigned char tag   # a WordClass
    unsigned char role  # its bits of Role
    unsigned char usage
    unsigned char form  # as which it is shown
    unsigned char barred  # if a rule keeps it out of all terms: 16 * the Verdict + its class
    unsigned char excluded  # the length of an exclusion that starts here, or 0

cdef struct PassageRange:
    int row
    int first  # token
    int count
    bint opens_row

@cython.final
cdef class Scanner:
    cdef Spellings spellings
    cdef object outside
    cdef bint ascii_only
    cdef bint ssis
    cdef Typography typography
    cdef Buffer memory
    cdef Buffer passages
    cdef Token* tokens_end  # of the last of them
    cdef int taken  # how many of them have been handed out

    # The rows, end to end, and where each one stops.
    cdef const unsigned char* text
    cdef const Py_ssize_t* ends
    cdef int rows
    cdef bint keeps_rows_whole  # each is one passage, as the entries of a list must be
    cdef Py_ssize_t only_end

    # The passage in hand.
    cdef Token* tokens
    cdef int count
    cdef Text row  # in plain characters
    cdef Text given_row
    cdef bint opens_row
    cdef int row_index
    cdef Py_ssize_t bytes_counted
    cdef Py_ssize_t characters_counted

    # How far the scan has come.
    cdef int scanned_rows
    cdef Py_ssize_t position
    cdef Py_ssize_t pieces_end  # tokens before this are pieces
    cdef Py_ssize_t checked_end  # no e-mail address or site starts before this
    cdef Py_ssize_t line_start
    cdef Py_ssize_t row_tokens
    cdef int glued  # the mark, unless a space has just been passed
    cdef bint opening
    cdef bint stopped  # the last word ended its sentence

    cdef int open(self, Text row) except -1 nogil
    cdef Py_ssize_t offset(self, Py_ssize_t position, bint is_end) noexcept nogil
    cdef int open_rows(self, const unsigned char* text, const Py_ssize_t* ends, int rows) except -1 nogil
    cdef inline void start_row(self) noexcept nogil
    cdef inline Text row_as_given(self, int index) noexcept nogil
    cdef int read_ahead(self) except -1 nogil
    cdef int ask_outside(self) except -1
    cdef tuple text_and_spans(self)
    cdef int next_passage(self) noexcept nogil
    cdef void shorten(self, int count) noexcept nogil
    cdef inline void take_row(self, int index) noexcept nogil
    cdef void scan_passage(self) noexcept nogil
    cdef inline bint scan_window(self) noexcept nogil
    cdef bint take_next(self) noexcept nogil
    cdef int give_block(self, Text* raws, int size, Token* tokens) except -1 nogil
    cdef inline void emit(self, Py_ssize_t start, Py_ssize_t end, int marks) noexcept nogil
    cdef int give_slots(self) except -1 nogil
    cdef Py_ssize_t take_word(self, Py_ssize_t start, int marks) noexcept nogil
    cdef Py_ssize_t take_line_break(self, Py_ssize_t position) noexcept nogil
    cdef Py_ssize_t name_end(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef Py_ssize_t take_symbol(self, Py_ssize_t start, int marks) noexcept nogil
    cdef Py_ssize_t address_end(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil

cdef int tagger_context(const Token* tokens, int count, int* slots) noexcept nogil

cdef inline Spelling* spelling_of(Scanner scanner, int index) noexcept nogil:
    return spelling_at(scanner.spellings, scanner.tokens[index].slot)

# Why a candidate is a term, or is not. terms/explain/explanation.py says each in words.
cpdef enum Verdict:
    KEPT
    INSIDE  # it is counted, and is listed if it stands whole elsewhere
    NOT_IN_MODE
    EXCLUDED
    TOO_LONG
    NO_NOUN
    LEADING_NUMBER
    TRAILING_ADJECTIVE
    NOT_A_TERM_ALONE
    DATE_OR_AMOUNT
    NO_SUBJECT
    OTHER_LANGUAGE

cdef bint ends_word(const unsigned char* text, Py_ssize_t length) noexcept nogil
cdef int find_gaps(const unsigned char* text, int size, unsigned char* gaps) noexcept nogil
