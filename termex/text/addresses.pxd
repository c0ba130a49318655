from termex.languages.english.dictionary cimport Dictionary

cdef struct Markup:
    Py_ssize_t length  # 0 if there is none
    bint parts_sentences

cdef Py_ssize_t url_length(const unsigned char* text, Py_ssize_t word_length) noexcept nogil
cdef Py_ssize_t mailbox_length(const unsigned char* text) noexcept nogil
cdef Py_ssize_t email_or_site_length(const unsigned char* text, Py_ssize_t mailbox) noexcept nogil
cdef Markup markup_at(const unsigned char* text) noexcept nogil
cdef Py_ssize_t handle_length(const unsigned char* text) noexcept nogil
cdef Py_ssize_t field_length(const unsigned char* text, Dictionary dictionary) noexcept nogil
cdef Py_ssize_t colour_code_length(const unsigned char* text) noexcept nogil

cdef Py_ssize_t name_length(const unsigned char* text, const char* symbols) noexcept nogil
cdef Py_ssize_t extend_url(const unsigned char* text, Py_ssize_t known) noexcept nogil
cdef Py_ssize_t entity_length(const unsigned char* text) noexcept nogil
cdef Py_ssize_t tag_length(const unsigned char* text) noexcept nogil
