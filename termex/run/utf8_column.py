# cython: boundscheck=False, wraparound=False
"""Texts that reach a batch from a file without becoming Python strings."""

from collections.abc import Iterator

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8


class PackedTexts:
    """Valid UTF-8 end to end, with the methods of an Arrow array of large strings.

    `starts` holds 64-bit offsets: of each text in `characters`, and then of the end of the last.
    """

    type = "large_string"

    def __init__(self, starts: bytes, characters: bytes, offset: int = 0) -> None:
        self.starts, self.characters, self.offset = starts, characters, offset

    def __len__(self) -> int:
        return len(self.starts) // 8 - 1 - self.offset

    def __iter__(self) -> Iterator[str]:
        return iter(self.to_pylist())

    def buffers(self) -> tuple[None, bytes, bytes]:
        return None, self.starts, self.characters

    def slice(self, offset: int) -> "PackedTexts":
        return PackedTexts(self.starts, self.characters, self.offset + offset)

    def to_pylist(self) -> list[str]:
        starts = cython.cast(cython.p_const_longlong, cython.cast(cython.p_const_char, self.starts))
        characters: cython.p_const_char = self.characters
        texts = []
        n: cython.Py_ssize_t
        for n in range(self.offset, self.offset + len(self)):
            size: cython.Py_ssize_t = starts[n + 1] - starts[n]
            texts.append(PyUnicode_DecodeUTF8(characters + starts[n], size, cython.NULL))
        return texts
