cimport cython

from termex.native.buffer cimport Buffer
from termex.text.scanner cimport Scanner, Token, Verdict, spelling_of
from termex.text.spellings cimport OTHER, Spelling
from termex.text.tagger cimport JOINS

@cython.final
cdef class Surroundings:
    cdef Scanner scanner
    cdef Buffer joined
    cdef Spelling nothing
    cdef Token nowhere

    cdef bint reads(self, int index, const char* folded) noexcept nogil
    cdef bint is_shortened(self, int index) noexcept nogil
    cdef unsigned int compound_entry(self, int end, char link, int words=*) except? 1 nogil
    cdef unsigned int kinds_together(self, int first, int last) except? 1 nogil
    cdef int join(self, int first, int last, char link) except -1 nogil

cdef inline Token* token_at(Surroundings near, int index) noexcept nogil:
    return near.scanner.tokens + index if 0 <= index < near.scanner.count else &near.nowhere

cdef inline Spelling* word_at(Surroundings near, int index) noexcept nogil:
    if 0 <= index < near.scanner.count:
        return spelling_of(near.scanner, index)
    return &near.nothing

cdef inline bint goes_on(Surroundings near, int index) noexcept nogil:
    return token_at(near, index).tag != OTHER and token_at(near, index).role & JOINS != 0

cdef inline void bar(Token* token, Verdict verdict) noexcept nogil:
    token.barred = verdict << 4 | token.tag
    token.tag = OTHER

cdef int bind_or_bar(Surroundings near, int index) except -1 nogil
cdef void bind_prefix(Surroundings near, int index) noexcept nogil
cdef int bind_particle(Surroundings near, int index) except -1 nogil
cdef int bind_parts(Surroundings near, int index) except -1 nogil
cdef int bind_activity(Surroundings near, int index) except -1 nogil
cdef void bind_abbreviation(Surroundings near, int index) noexcept nogil
cdef bint names_no_subject(Surroundings near, int index) except -1 nogil
cdef bint is_in_set_phrase(Surroundings near, int index) except -1 nogil
cdef void join_neighbours(Surroundings near, int index) noexcept nogil
cdef bint is_no_term_alone(Surroundings near, int index) noexcept nogil

cdef bint is_date_or_price(Surroundings near, int index) noexcept nogil
cdef void join_number(Surroundings near, int index) noexcept nogil
cdef bint follows_name(Surroundings near, int index) noexcept nogil
cdef bint follows_label(Surroundings near, int index) noexcept nogil
cdef bint opens_phrase(Surroundings near, int index) noexcept nogil
cdef bint is_year(Surroundings near, int index) noexcept nogil
cdef bint is_plural(Surroundings near, int index) noexcept nogil
