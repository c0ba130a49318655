from termex.text.scanner cimport Scanner

cdef bint opens_foreign_row(Scanner scanner) noexcept nogil
