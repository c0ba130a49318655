# cython: boundscheck=False, wraparound=False, cdivision=True
"""Memory that grows without the GIL."""

import cython
from cython.cimports.cpython.buffer import (
    Py_buffer,
    PyBUF_SIMPLE,
    PyBuffer_Release,
    PyObject_GetBuffer,
)
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcmp, memcpy, memset

PADDING = cython.declare(bytes, bytes([ROW_END] * SLACK))


class Buffer:
    """The first `size` bytes at `data`. Growing moves them, so hold offsets, not pointers."""

    data: cython.p_uchar
    size: cython.Py_ssize_t
    capacity: cython.Py_ssize_t

    def __dealloc__(self) -> None:
        free(self.data)

    def __reduce__(self) -> tuple:
        return Buffer, (), self.data[: self.size]

    def __setstate__(self, content: bytes) -> None:
        self.append(cython.cast(cython.p_const_char, content), len(content))

    def extend(self, size: cython.Py_ssize_t) -> cython.p_uchar:
        """Add `size` bytes, and return them for the caller to fill."""
        if self.size + size + SLACK > self.capacity:
            capacity: cython.Py_ssize_t = max(2 * self.capacity, self.size + size + SLACK)
            moved: cython.p_void = realloc(self.data, capacity)
            if not moved:
                with cython.gil:
                    raise MemoryError
            self.data = cython.cast(cython.p_uchar, moved)
            self.capacity = capacity
        self.size += size
        return self.data + self.size - size

    def append(self, data: cython.p_const_void, size: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Add a copy of bytes from elsewhere, and return its offset."""
        memcpy(self.extend(size), data, size)
        return self.size - size

    def pad_to(self, size: cython.Py_ssize_t) -> cython.int:
        """Add zeros, if it is shorter than this."""
        lacking: cython.Py_ssize_t = size - self.size
        if lacking > 0:
            memset(self.extend(lacking), 0, lacking)

    def release(self) -> cython.void:
        free(self.data)
        self.data = cython.NULL
        self.size = self.capacity = 0


def compare_texts(one: Text, other: Text) -> cython.int:
    order: cython.int = memcmp(one.data, other.data, min(one.length, other.length))
    return order or (one.length > other.length) - (one.length < other.length)


def decode(text: Text) -> str:
    return PyUnicode_DecodeUTF8(cython.cast(cython.p_char, text.data), text.length, "replace")


def encode(text: str) -> bytes:
    """Return UTF-8 and a slack of ROW_END. Keep it alive while its `view` is in use."""
    return text.encode("utf-8", "surrogatepass") + PADDING


def view(encoded: bytes) -> Text:
    return Text(encoded, len(encoded) - SLACK)


def address(array: object) -> cython.p_const_void:
    """Return where a buffer's bytes lie. The caller keeps the buffer alive."""
    held = cython.declare(Py_buffer)
    PyObject_GetBuffer(array, cython.address(held), PyBUF_SIMPLE)
    start: cython.p_const_void = held.buf
    PyBuffer_Release(cython.address(held))
    return start
