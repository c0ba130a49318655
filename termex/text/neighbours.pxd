from termex.text.surroundings cimport Surroundings

cdef int judge(Surroundings near, int index) except -1 nogil
cdef void bind_prefix(Surroundings near, int index) noexcept nogil
cdef int bind_particle(Surroundings near, int index) except -1 nogil
cdef int bind_parts(Surroundings near, int index) except -1 nogil
cdef void bind_abbreviation(Surroundings near, int index) noexcept nogil
cdef bint names_no_subject(Surroundings near, int index) except -1 nogil
cdef bint is_in_set_phrase(Surroundings near, int index) except -1 nogil
cdef void tie(Surroundings near, int index) noexcept nogil
cdef bint is_no_term_alone(Surroundings near, int index) noexcept nogil
