from termex.languages.english.dictionary cimport Dictionary
from termex.native.buffer cimport Buffer, Text

cdef int add_key(Text word, Text folded, Dictionary dictionary, Buffer out) except -1 nogil
cdef int add_part(Text part, Text folded, Dictionary dictionary, Buffer out) except -1 nogil
