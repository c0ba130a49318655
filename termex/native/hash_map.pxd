cimport cython

from termex.native.buffer cimport Buffer, Text, prefetch

cdef enum:
    BLOCK = 128  # the most keys that are looked up together
    LONGEST_SHORT_KEY = 11

# A short key itself and its length, or else a hash of a long one and a tail of all ones.
cdef struct KeyDigest:
    unsigned long long head
    unsigned int tail

cdef struct HashSlot:
    unsigned long long head
    unsigned int tail
    unsigned int number  # the key's number plus one, or 0 if the slot is empty

@cython.final
cdef class HashMap:
    cdef HashSlot* slots
    cdef int bits
    cdef int count
    cdef Buffer keys
    cdef Buffer ends
    cdef Buffer records
    cdef Py_ssize_t record_size

    cdef int find(self, Text key) noexcept nogil
    cdef unsigned int value(self, Text key) noexcept nogil
    cdef int add(self, Text key) except -1 nogil
    cdef int add_block(self, const Text* keys, int count, int* numbers) except -1 nogil
    cdef Text key(self, int number) noexcept nogil
    cdef int clear(self) except -1 nogil
    cdef inline int add_digested(self, Text key, KeyDigest digest) except -1 nogil
    cdef inline HashSlot* probe(self, Text key, KeyDigest digest) noexcept nogil
    cdef int insert(self, HashSlot* slot, Text key, KeyDigest digest) except -1 nogil
    cdef int resize(self, int bits) except -1 nogil

cdef HashMap table_of(dict values)
cdef unsigned long long hash_text(Text text) noexcept nogil

cdef inline Text as_key(unsigned long long* hash) noexcept nogil:
    return Text(<const unsigned char*>hash, sizeof(unsigned long long))

cdef inline void fetch_record(HashMap table, int number) noexcept nogil:
    cdef size_t start = <size_t>table.records.data + number * table.record_size
    prefetch(<void*>start)
    prefetch(<void*>(start + table.record_size - 1))

cdef unsigned long long scramble(unsigned long long value) noexcept nogil
cdef unsigned long long hash_from(unsigned long long state, Text text) noexcept nogil
cdef KeyDigest digest_of(Text key) noexcept nogil
cdef size_t home_of(unsigned long long head, unsigned long long tail, int bits) noexcept nogil
