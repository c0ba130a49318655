cimport cython

from termex.native.hash_map cimport HashMap

cdef enum:
    FINISHED, START, END, TEXT, COMMENT

@cython.final
cdef class Name:
    cdef str text
    cdef bint is_void
    cdef int rank
    cdef object closes  # the names that end where this one starts, if they are innermost
    cdef object raw_end  # for an element that holds no tags: finds its end tag
    cdef Py_ssize_t innermost  # the depth of the last one that is open, else -1

@cython.final
@cython.no_gc
cdef class Tag:
    cdef Name name
    cdef dict attributes
    cdef bint is_end, closes_itself
    cdef object key  # all that the element's look depends on, once the walker has met it

@cython.final
cdef class HtmlScanner:
    cdef Tag tag
    cdef str text
    cdef bytes source
    cdef const unsigned char* data
    cdef Py_ssize_t position, size
    cdef list open_names, outer_depths, ranked
    cdef Py_ssize_t keep  # how many of the open elements stay open
    cdef Tag due  # starts once the others have ended
    cdef Py_ssize_t raw_stop  # where the text of an element that holds no tags ends
    cdef HashMap numbers  # of tags, as they are written
    cdef list tags
    cdef dict names, references

    cdef int advance(self) except -1
    cdef int read_markup(self) except -1
    cdef Py_ssize_t find(self, int byte, Py_ssize_t start, Py_ssize_t stop) noexcept
    cdef Py_ssize_t pass_tag(self, Py_ssize_t start, dict attributes) except -1
    cdef Tag tag_at(self, Py_ssize_t start, Py_ssize_t stop)
    cdef Name name_of(self, str text)
    cdef void meet_start(self, Tag tag)
    cdef void meet_end(self, Name name)
    cdef bint can_end(self, Name name, int rank) noexcept
    cdef void push(self, Tag tag)
    cdef str text_at(self, Py_ssize_t start, Py_ssize_t stop)
