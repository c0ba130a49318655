from termex.languages.english.dictionary cimport Dictionary
from termex.native.buffer cimport Buffer, Text

# To make a word singular, cut some bytes from its end and add an ending. A singular cuts none.
cdef struct Stemming:
    int cut
    Text ending
    bint guessed  # the dictionary does not have the word

cdef bint ends_with(Text word, const char* ending) noexcept nogil
cdef Stemming stemming_of(Text written, Text folded, unsigned int entry, Dictionary dictionary) noexcept nogil

cdef int add_key(Text word, Text folded, Dictionary dictionary, Buffer out) except -1 nogil
cdef int add_part(Text part, Text folded, Dictionary dictionary, Buffer out) except -1 nogil

cdef Stemming guess(int cut, const char* ending) noexcept nogil
cdef Stemming listed(unsigned int entry, Dictionary dictionary) noexcept nogil
cdef bint has_suffix_in_y(Text word) noexcept nogil
cdef Stemming regular(Text word) noexcept nogil
