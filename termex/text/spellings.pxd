cimport cython

from termex.languages.english.word_kinds cimport GRAMMAR, PARTICLE, TAKES_PARTICLE
from termex.native.buffer cimport Buffer, Text
from termex.languages.english.dictionary cimport Dictionary
from termex.native.hash_map cimport HashMap

# A word has eight forms. These three bits number them.
cdef enum:
    WRITTEN = 0
    FOLDED = 1
    SINGULAR = 2
    KEY = 4  # what its variants share
    FORMS = 8

cdef enum Trait:
    CAPITAL = 1        # its first letter is one
    LATER_CAPITAL = 2
    LOWER_LETTER = 4
    NUMERAL = 8        # it has a digit
    VERBATIM = 16      # it is ASCII, and its written form is its bytes in the text
    PLAIN_S = 32       # to make it singular, cut its last byte
    KNOWN_PLURAL = 64
    GUESSED_PLURAL = 128
    RESPELLED = 0x100     # its keys are not its other forms
    HYPHENATED = 0x200
    DIGIT_FIRST = 0x400
    DIGIT_LAST = 0x800
    LONE_LETTER = 0x1000
    OTHER_SCRIPT = 0x2000
    USERS_OWN = 0x4000    # the user's dictionary rules on it
    DOTTED = 0x8000

cdef enum WordClass:
    OTHER
    SINGULAR_NOUN
    PLURAL_NOUN
    PROPER_NOUN
    PLURAL_PROPER_NOUN
    PLAIN_ADJECTIVE
    COMPARATIVE
    SUPERLATIVE
    NUMBER
    ANY_CLASS

cdef enum:
    ADDRESS_SLOT = 0  # what the tagger sees in place of an address
    STOP_SLOT = 1     # and in place of a tag such as <p>

cdef struct TextRange:
    unsigned int start
    unsigned int length

# What is read at each use of a word. It is kept small, so that many fit in the processor's cache.
cdef struct Spelling:
    unsigned short traits
    unsigned short entry  # the flags of its dictionary entry
    unsigned short kinds
    unsigned char fixed_class  # ANY_CLASS if the tagger decides
    # Where this word was last counted, which saves looking it up again.
    int count_number
    unsigned int count_stamp

@cython.final
cdef class Spellings:
    cdef HashMap table
    cdef Buffer texts
    cdef Buffer places
    cdef Buffer key
    cdef bint ssis
    cdef object language
    cdef bint for_themes
    cdef Dictionary dictionary
    cdef dict user_words
    cdef bint has_user_words
    cdef long long generation  # goes up whenever slots are numbered anew

    cdef int intern(self, Text raw) except -1 nogil
    cdef Text form(self, int slot, int form) noexcept nogil
    cdef int make_room(self) except -1 nogil
    cdef int restart(self) except -1 nogil
    cdef int describe_from(self, int first) except -1 nogil
    cdef int keep_lemmas(self, int first) except -1
    cdef int describe(self, int slot) except -1 nogil
    cdef int keep_ascii(self, int slot, Text raw) except -1 nogil
    cdef int keep_unicode(self, int slot, Text raw) except -1
    cdef int keep_singular(self, TextRange* forms, int form, int cut, Text ending) except -1 nogil
    cdef int keep_keys(self, int slot) except -1 nogil
    cdef bint may_have_variants(self, int slot) noexcept nogil
    cdef void class_number(self, int slot) noexcept nogil
    cdef int keep_string(self, TextRange* place, str text) except -1
    cdef unsigned char* allot(self, TextRange* place, Py_ssize_t length) except NULL nogil
    cdef inline TextRange* forms(self, int slot) noexcept nogil
    cdef int follow_user(self, int slot) except -1

cdef inline bint is_noun(int word_class) noexcept nogil:
    return SINGULAR_NOUN <= word_class <= PLURAL_PROPER_NOUN

cdef inline Spelling* spelling_at(Spellings spellings, int slot) noexcept nogil:
    return <Spelling*>spellings.table.records.data + slot

cdef inline bint keeps_space(const Spelling* left, const Spelling* right) noexcept nogil:
    """Would these words be another if they ran together? "plan E", "type 2 3", "are a"."""
    if (left.kinds | right.kinds) & GRAMMAR:
        return not (left.kinds & TAKES_PARTICLE and right.kinds & PARTICLE)
    return right.traits & LONE_LETTER > left.traits & LONE_LETTER or (
        left.traits & DIGIT_LAST != 0 and right.traits & DIGIT_FIRST != 0
    )

cdef inline bint is_proper(int word_class) noexcept nogil:
    return PROPER_NOUN <= word_class <= PLURAL_PROPER_NOUN

cdef bint is_acronym(Text word) noexcept nogil
