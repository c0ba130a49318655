"""The OLE container of .doc and .ppt files, and the drawing records that both hold."""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass

import olefile

from termex.documents import refusals

_FORMATS = {"worddocument": "doc", "powerpoint document": "ppt"}
_ENCRYPTION_STREAMS = {"encryptedpackage", "encryptedsummary", "\tdrmcontent"}
_read_header, _HEADER_SIZE = struct.Struct("<HHI").unpack_from, 8
_CONTAINER = 0xF

SHAPE_PROPERTIES = 0xF00B
_WORD_ART_TEXT = 0x00C0
_HAS_TAIL = 0x8000


class CompoundFile:
    """The streams at the top of the container, by their names in lower case."""

    def __init__(self, data: bytes) -> None:
        try:
            self._file = olefile.OleFileIO(io.BytesIO(data))
        except (OSError, ValueError, struct.error) as error:
            raise refusals.corrupt(f"perhaps truncated: {error}") from None
        self.sizes = {
            entry.name.lower(): entry.size
            for entry in self._file.root.kids
            if entry.entry_type == olefile.STGTY_STREAM
        }
        if sum(self.sizes.values()) > len(data):
            raise refusals.truncated()

    def read(self, name: str) -> bytes:
        """Return a stream, which is empty if the file has none of that name."""
        if not self.sizes.get(name):
            return b""
        content = self._file.openstream(name).read()
        if len(content) < self.sizes[name]:
            raise refusals.truncated()
        return content


def identify(data: bytes) -> tuple[str, CompoundFile]:
    file = CompoundFile(data)
    streams = file.sizes.keys()
    if streams & _ENCRYPTION_STREAMS:
        raise refusals.encrypted()
    for stream, kind in _FORMATS.items():
        if stream in streams:
            return kind, file
    if streams & {"workbook", "book"}:
        raise refusals.unsupported("an Excel 97-2003 workbook", "Save it as .xlsx")
    raise refusals.corrupt("perhaps truncated: it holds no Word or PowerPoint document")


@dataclass(slots=True)
class Record:
    """A typed stretch of a stream: an atom of data, or a container of further records."""

    kind: int
    instance: int
    is_container: bool
    body: memoryview

    def children(self, kind: int | None = None) -> Iterator["Record"]:
        return records(self.body, kind)

    def child(self, kind: int) -> "Record | None":
        return next(records(self.body, kind), None)

    def descendants(self, kind: int) -> Iterator["Record"]:
        for child in self.children():
            if child.kind == kind:
                yield child
            elif child.is_container:
                yield from child.descendants(kind)

    def integer(self, offset: int, size: int = 4) -> int:
        return integer(self.body, offset, size)

    def text(self) -> str:
        return str(self.body, "utf-16-le", "replace")


def records(data: memoryview, wanted: int | None = None) -> Iterator[Record]:
    stop, size = 0, len(data)
    while (start := stop + _HEADER_SIZE) <= size:
        options, kind, length = _read_header(data, stop)
        stop = start + length
        if wanted is None or kind == wanted:
            yield Record(kind, options >> 4, options & 0xF == _CONTAINER, data[start:stop])


def integer(data: bytes | memoryview, offset: int, size: int = 4, *, signed: bool = False) -> int:
    return int.from_bytes(data[offset : offset + size], "little", signed=signed)


def shape_properties(table: Record) -> dict[int, int]:
    """Return a shape's properties. Where one has a tail of data, its value is the tail's size."""
    count = min(table.instance, len(table.body) // 6)
    return dict(struct.iter_unpack("<HI", table.body[: 6 * count]))


def word_art(table: Record) -> list[str]:
    """Return the lines of the WordArt that a shape's properties hold, if any."""
    start = 6 * table.instance
    for key, size in shape_properties(table).items():
        if key & _HAS_TAIL:
            if key & 0x3FFF == _WORD_ART_TEXT:
                return str(table.body[start : start + size], "utf-16-le", "replace").splitlines()
            start += size
    return []
