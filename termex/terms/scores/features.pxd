cimport cython

from termex.languages.english.dictionary cimport DIMENSIONS, Dictionary, Topic, Topics
from termex.native.buffer cimport Buffer, Text
from termex.native.hash_map cimport HashMap
from termex.terms.counts cimport Counts
from termex.text.chunker cimport Candidate
from termex.text.scanner cimport Scanner

# The number of each bit. weights.py names them in lower case.
cpdef enum MentionCue:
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
    AS_PLURAL
    ABBREVIATED        # it is one side of "heart failure (HF)"
    HASHTAG
    CUES

cdef unsigned int cues_of(Scanner scanner, const Candidate* candidate) noexcept nogil

cdef enum:
    MOST_WORDS = 8  # of a phrase, whose stems are kept
    FIELD_LENGTH = 4096

cdef struct WordFeatures:
    float commonness  # log10 of its uses in a billion words of general English
    float generality  # as a Topic has it
    float affinity    # the cosine between its vector and the field's
    unsigned int field_number  # of the field that is meant
    const Topic* topic
    unsigned int stem  # a hash
    unsigned char is_unknown
    unsigned char is_link      # "of", "the"
    unsigned char is_code      # it has a digit or a symbol, or is too short to be more than one
    unsigned char is_generic
    unsigned char is_name      # the dictionary has it only with a capital
    unsigned char is_activity  # "tagging"
    unsigned char is_abstract  # "detection", "stability"
    unsigned char is_participle  # "designed"
    unsigned char is_hyphenated

# Means are taken over its words, links apart.
cdef struct PhraseFeatures:
    int words
    WordFeatures first
    WordFeatures head
    float generality
    float affinity
    float unknown
    bint has_link
    bint has_code
    bint is_acronym
    unsigned int stems[MOST_WORDS]

@cython.final
cdef class PhraseReader:
    cdef Dictionary dictionary
    cdef Topics topics
    cdef object language  # None for English
    cdef HashMap words
    cdef Buffer folded
    cdef short field[DIMENSIONS]  # of FIELD_LENGTH, or all 0
    cdef unsigned int field_number  # whoever sets `field` adds one to this

    cdef int read(self, Text spelling, PhraseFeatures* phrase) except -1 nogil
    cdef bint is_compound(self, const PhraseFeatures* phrase) noexcept nogil
    cdef WordFeatures* word(self, Text folded) except NULL nogil
    cdef void describe(self, Text folded, WordFeatures* word) noexcept nogil
    cdef int describe_other(self, Text folded, WordFeatures* word) except -1
    cdef unsigned int entry_of_parts(self, Text folded) noexcept nogil

cdef enum:
    CONTEXT_STEPS = 64  # to a point
    FIELD_RECORDS = 7   # DIMENSIONS / WIDE_SUMS

# What each use of a spelling adds to the field's vector.
cdef struct FieldWeight:
    const Topic* topic  # NULL until the spelling has been weighed
    short strength

@cython.final
cdef class FieldCounter:
    cdef Scanner scanner
    cdef Topics topics
    cdef Buffer weights  # by slot
    cdef long long generation  # of the slots
    cdef int points[2][512]  # of the cues in the low nine bits, and in the rest
    cdef unsigned int stamp  # of the Counts that `records` are numbers in
    cdef int records[FIELD_RECORDS]
    cdef Py_ssize_t list_start  # in the row, of its latest references
    cdef Py_ssize_t list_end

    cdef int find_references(self) except -1 nogil
    cdef int count(self, const Candidate* found, int size, Counts counts) except -1 nogil
    cdef int count_topics(self, Counts counts) except -1 nogil
    cdef void weigh(self, int slot, FieldWeight* weight) noexcept nogil

cdef void read_field(Counts counts, short* field) noexcept nogil

cdef int initial(Scanner scanner, int index) noexcept nogil
cdef bint is_operator(unsigned int word) noexcept nogil
cdef bint starts_afresh(Scanner scanner, int index) noexcept nogil
cdef bint is_narrowed(Scanner scanner, int start) noexcept nogil
cdef bint is_year(Scanner scanner, int index) noexcept nogil
cdef bint leads_to_year(Scanner scanner, int end) noexcept nogil
cdef bint is_initial(Scanner scanner, int index) noexcept nogil
cdef bint is_cited(Scanner scanner, int start, int end) noexcept nogil
cdef bint is_short_form(Scanner scanner, int index) noexcept nogil
cdef bint follows_its_words(Scanner scanner, int short_form) noexcept nogil
cdef bint is_code(Text word) noexcept nogil
