from termex.text.surroundings cimport Surroundings

cdef bint is_date_or_price(Surroundings near, int index) noexcept nogil
cdef void tie_number(Surroundings near, int index) noexcept nogil
cdef bint follows_name(Surroundings near, int index) noexcept nogil
cdef bint follows_label(Surroundings near, int index) noexcept nogil
cdef bint opens_phrase(Surroundings near, int index) noexcept nogil
cdef bint is_year(Surroundings near, int index) noexcept nogil
cdef bint is_plural(Surroundings near, int index) noexcept nogil
