cimport cython


cdef enum:
    LONGEST_SHORT = 20  # characters

cdef bint is_alphanumeric(Py_UCS4 character) noexcept
cpdef str trimmed(str part)
cpdef double allowance(str short_form) except? -1
cdef str singular(str short_form)
cdef str long_key(str long_form)

cdef enum:
    LONGEST_LONG = 200  # characters
    MOST_STEPS = 400

# A run of letters or of digits.
cdef struct LetterRun:
    int start
    int token      # where the run of characters that holds it starts
    double unused  # the cost of taking no letter from it
    double before  # that cost for all the words before it
    bint weak      # no long form starts with it

# A place that a letter of the short form can be taken from, and the cheapest way on from there.
cdef struct Step:
    int letter
    int place
    double cost

@cython.final
cdef class LetterMatcher:
    cdef Py_ssize_t start
    cdef unsigned int letters[LONGEST_SHORT]
    cdef double missing[LONGEST_SHORT + 1]  # the cost of leaving out all the letters before each
    cdef int letter_count
    cdef unsigned int characters[LONGEST_LONG]  # folded, or 0 between words
    cdef int length
    cdef int word_at[LONGEST_LONG]
    cdef LetterRun words[LONGEST_LONG + 1]
    cdef int word_count
    cdef Step steps[MOST_STEPS]

    cdef double fit(self, str short_form, str text, Py_ssize_t start, Py_ssize_t end, bint whole) except -1
    cdef bint read_short(self, str short_form) noexcept
    cdef int read_words(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    cdef double take_letters(self, bint whole) noexcept
    cdef int opening(self, Step step) noexcept
    cdef double cost_to_end(self, int letter, int place) noexcept
    cdef double cost_through(self, Step step, Step later) noexcept
    cdef double cost_to_open(self, Step step, bint whole) noexcept
    cdef bint has_initials_in_any_order(self, bint whole) noexcept

cdef unsigned int folded(Py_UCS4 character) noexcept
