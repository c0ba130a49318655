# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Rows copied end to end as UTF-8, for a thread to read without the GIL."""

from collections.abc import Iterable, Iterator
from numbers import Number
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from cython.cimports.libc.string import memcpy
from cython.cimports.termex.native.buffer import ROW_END, address, decode

from termex.errors import RowTypeError

# Enough work that handing it to a thread costs nothing, and little enough to share out evenly.
FULL_BYTES, FULL_FOR_SPACY = 256 << 10, 32 << 10
FULL_ROWS = cython.declare(cython.int, 16384)


def is_missing(value: object) -> bool:
    """Is this None, a NaN or NaT, or the NA of pandas?"""
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or ((isinstance(value, Number) or type(value).__name__ == "datetime64") and value != value)
    )


@cython.auto_pickle(True)
@cython.cclass
class Batch:
    """`texts` holds each row and then ROW_END, and `ends` where that byte lies.

    Rows are numbered from `first_row`, unless `numbers` gives each its place in the input. `rows`
    has what else the source knows of them.
    """

    def __init__(self, first_row: int = 0, full_bytes: int = FULL_BYTES) -> None:
        self.texts, self.ends, self.numbers = Buffer(), Buffer(), Buffer()
        self.count, self.first_row, self.full_bytes = 0, first_row, full_bytes
        self.groups: list[Any] = []
        self.rows: Any = None

    def fill(self, rows: Iterator[Any]) -> bool:
        """Take rows until the batch is full, and say whether it is."""
        for row in rows:
            if isinstance(row, str):
                self.add_text(row if type(row) is str else str.__str__(row))
            elif is_missing(row) or isinstance(row, Number):
                self.add(b"", 0)
            else:
                raise RowTypeError(
                    f"Row {self.first_row + self.count} is {type(row).__name__}, not text: "
                    f"{ascii(row)[:40]}. Each row must be a string, a number or a missing value."
                )
            if self.is_full():
                return True
        return False

    def fill_from_arrow(self, array: Any) -> bool:
        """Take the first rows of an array of large strings, and say whether the batch is full."""
        validity, offsets, characters = array.buffers()
        valid = cython.cast(cython.p_const_uchar, address(validity) if validity else cython.NULL)
        starts = cython.cast(cython.p_const_longlong, address(offsets))
        text = cython.cast(cython.p_const_uchar, address(characters or b""))
        index: cython.Py_ssize_t
        for index in range(array.offset, array.offset + len(array)):
            present: cython.bint = not valid or valid[index >> 3] >> (index & 7) & 1
            self.add(text + starts[index], starts[index + 1] - starts[index] if present else 0)
            if self.is_full():
                return True
        return False

    def strings(self) -> list[str]:
        return [decode(self.row(index)) for index in range(self.count)]

    def renumber(self, numbers: Iterable[int]) -> None:
        number: cython.longlong
        for _, number in zip(range(self.count), numbers, strict=True):
            self.numbers.append(cython.address(number), cython.sizeof(number))

    def feed(self, scanner: Scanner) -> cython.int:
        ends: cython.p_Py_ssize_t = cython.cast(cython.p_Py_ssize_t, self.ends.data)
        return scanner.open_rows(self.texts.data, ends, self.count)

    def row(self, index: cython.int) -> Text:
        ends: cython.p_Py_ssize_t = cython.cast(cython.p_Py_ssize_t, self.ends.data)
        start: cython.Py_ssize_t = ends[index - 1] + 1 if index else 0
        return Text(self.texts.data + start, ends[index] - start)

    def number(self, index: cython.int) -> cython.longlong:
        if self.numbers.size:
            return cython.cast(cython.p_longlong, self.numbers.data)[index]
        return self.first_row + index

    def add_text(self, text: str) -> cython.int:
        length = cython.declare(cython.Py_ssize_t)
        if text.isascii():
            data: cython.p_const_char = PyUnicode_AsUTF8AndSize(text, cython.address(length))
            return self.add(data, length)
        # The call above would leave a copy on the user's string for as long as that lives.
        encoded: bytes = text.encode("utf-8", "surrogatepass")
        return self.add(cython.cast(cython.p_const_char, encoded), len(encoded))

    def add(self, text: cython.p_const_void, length: cython.Py_ssize_t) -> cython.int:
        end: cython.Py_ssize_t = self.texts.size + length
        kept: cython.p_uchar = self.texts.extend(length + 1)
        memcpy(kept, text, length)
        kept[length] = ROW_END
        self.ends.append(cython.address(end), cython.sizeof(end))
        self.count += 1

    def is_full(self) -> cython.bint:
        return self.texts.size >= self.full_bytes or self.count >= FULL_ROWS


class Utf8Column:
    """Texts that reach a batch from a file without becoming Python strings.

    They are valid UTF-8 end to end, with the methods of an Arrow array of large strings. `starts`
    holds 64-bit offsets: of each text in `characters`, and then of the end of the last.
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

    def slice(self, offset: int) -> "Utf8Column":
        return Utf8Column(self.starts, self.characters, self.offset + offset)

    def to_pylist(self) -> list[str]:
        starts = cython.cast(cython.p_const_longlong, cython.cast(cython.p_const_char, self.starts))
        characters: cython.p_const_char = self.characters
        texts = []
        n: cython.Py_ssize_t
        for n in range(self.offset, self.offset + len(self)):
            size: cython.Py_ssize_t = starts[n + 1] - starts[n]
            texts.append(PyUnicode_DecodeUTF8(characters + starts[n], size, cython.NULL))
        return texts
