"""The OLE container of older Office files, and the drawing records that they hold."""

import io
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import olefile

from termex.documents import refusals
from termex.documents.embedded import Embedded

_FORMATS = {"worddocument": "doc", "powerpoint document": "ppt", "workbook": "xls", "book": "xls"}
_FORMATS |= dict.fromkeys(["__properties_version1.0", "__substg1.0_001a001e"], "msg")
_UNREAD = {
    "persistentstorage directory": "a PowerPoint 95 presentation",
    "pp40": "a PowerPoint 4 presentation",
    "visiodocument": "a Visio drawing",
    "equation native": "an equation",
    "perfectoffice_main": "a WordPerfect document",
    "starwriterdocument": "a StarOffice document",
    "mn0": "a Works document",
}
_WRAPPED = {"package", "package_stream", "embeddedodf", "contents"}
_PACKAGE_HEADER = re.compile(rb"\x02\0([^\0]*)\0[^\0]*\0\0\0\x03\0")
_DAMAGE = (OSError, ValueError, IndexError, OverflowError, struct.error)  # as olefile tells of it
_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_SECTOR, _TABLE_SECTOR, _END = 4096, 0xFFFFFFFD, 0xFFFFFFFE
_ENCRYPTION_STREAMS = {"encryptedpackage", "encryptedsummary", "\tdrmcontent"}
_read_header, _HEADER_SIZE = struct.Struct("<HHI").unpack_from, 8
_CONTAINER = 0xF

SHAPE_PROPERTIES = 0xF00B
_WORD_ART_TEXT = 0x00C0
_HAS_TAIL = 0x8000


def opened(data: bytes) -> "CompoundFile":
    try:
        file = olefile.OleFileIO(io.BytesIO(data))
    except _DAMAGE as error:
        raise refusals.corrupt(f"perhaps truncated: {error}") from None
    return CompoundFile(data, file, file.root, [])


class CompoundFile:
    """One storage of the container, with its streams by their names in lower case."""

    def __init__(self, whole: bytes, file: Any, storage: Any, path: list[str]) -> None:
        self._whole, self._file, self._storage, self._path = whole, file, storage, path
        self.sizes = {
            entry.name.lower(): entry.size
            for entry in storage.kids
            if entry.entry_type == olefile.STGTY_STREAM
        }
        if sum(self.sizes.values()) > len(whole):
            raise refusals.truncated()

    def read(self, name: str) -> bytes:
        """Return a stream, which is empty if the file has none of that name."""
        if not self.sizes.get(name):
            return b""
        with refusals.as_damage(*_DAMAGE):
            content = self._file.openstream([*self._path, name]).read()
        if len(content) < self.sizes[name]:
            raise refusals.truncated()
        return content

    def storages(self) -> Iterator[tuple[str, "CompoundFile"]]:
        for entry in self._storage.kids:
            if entry.entry_type == olefile.STGTY_STORAGE:
                path = [*self._path, entry.name]
                yield entry.name.lower(), CompoundFile(self._whole, self._file, entry, path)

    @property
    def workbook(self) -> bytes:
        return self.read("workbook") or self.read("book")

    @property
    def data(self) -> bytes:
        """The workbook alone, as a file: a library reads the first one that it meets."""
        return _holding("Workbook", self.workbook)

    def identify(self) -> tuple[str, "CompoundFile"]:
        streams = self.sizes.keys()
        if streams & _ENCRYPTION_STREAMS:
            raise refusals.encrypted()
        if newer := dict(self.storages()).get("pp97_dualstorage"):  # saved for 95 and 97 at once
            return "ppt", newer
        for stream, kind in _UNREAD.items():
            if stream in streams:
                raise refusals.unsupported(kind, "Save it as PDF")
        for stream, kind in _FORMATS.items():
            if stream in streams:
                return kind, self
        if self._file.parsing_issues or not streams:
            raise refusals.corrupt("perhaps truncated: it holds no document")
        raise refusals.unsupported(
            "from a program other than Word, Excel, PowerPoint or Outlook", "Save it as PDF"
        )

    def embedded(self) -> Iterator[Embedded]:
        """Yield the objects of a Word or Excel file."""
        for name, storage in self.storages():
            if name == "objectpool":
                yield from (Embedded.of("An object", inner) for _, inner in storage.storages())
            elif name.startswith("mbd"):
                yield Embedded.of("An object", storage)

    def unwrapped(self, name: str) -> tuple[str, "bytes | CompoundFile"]:
        """Return the name and content of what this object holds. A link or a control holds none."""
        if "\x03ocxname" in self.sizes:
            return name, b""
        if not self.sizes.keys() & {*_FORMATS, *_UNREAD}:
            if native := self.read("\x01ole10native"):
                return packaged_file(native[4:], name)
            for stream in self.sizes.keys() & _WRAPPED:
                return name, self.read(stream)
        return name, self if any(stream[:1] >= " " for stream in self.sizes) else b""


def packaged_file(data: bytes, name: str) -> tuple[str, bytes]:
    """Return the name and bytes of a file that Windows' packager inserted as an icon."""
    if header := _PACKAGE_HEADER.match(data):
        start = header.end() + 4 + integer(data, header.end())  # past a third spelling of its path
        return header[1].decode("cp1252", "replace"), data[start + 4 :][: integer(data, start)]
    return name, b"" if data.startswith(b"BM") else data  # Paint's pictures are stored bare.


def _holding(name: str, stream: bytes) -> bytes:
    """Return a container of one stream, by [MS-CFB]: header, directory, table of sectors, data."""
    stream = stream.ljust(_SECTOR, b"\0")  # A shorter one would need a second table.
    count = -(-len(stream) // _SECTOR)
    tables = count // (_SECTOR // 4 - 2) + 1
    first = 1 + tables
    chain = [_END, *[_TABLE_SECTOR] * tables, *range(first + 1, first + count), _END]
    fields = (0x3E, 4, 0xFFFE, 12, 6, 1, tables, 0, 0, _SECTOR, _END, 0, _END, 0, *range(1, first))
    header = _SIGNATURE + struct.pack(f"<16x5H6x{9 + tables}I", *fields)
    directory = b"".join(
        struct.pack("<64sHBB3i36xIQ", label.encode("utf-16-le"), 2 * len(label) + 2, *entry)
        for label, entry in (
            ("Root Entry", (5, 1, -1, -1, 1, _END, 0)),
            (name, (2, 1, -1, -1, -1, first, len(stream))),
        )
    )
    return (
        header.ljust(512, b"\xff").ljust(_SECTOR, b"\0")
        + directory.ljust(_SECTOR, b"\0")
        + struct.pack(f"<{len(chain)}I", *chain).ljust(tables * _SECTOR, b"\xff")
        + stream.ljust(count * _SECTOR, b"\0")
    )


def unpacked(layout: str, data: bytes | memoryview, offset: int = 0) -> tuple[Any, ...]:
    with refusals.as_damage(struct.error):
        return struct.unpack_from(layout, data, offset)


@dataclass(slots=True)
class Node:
    """A typed stretch of a stream: an atom of data, or a container of further records."""

    kind: int
    instance: int
    is_container: bool
    body: memoryview

    def children(self, kind: int | None = None) -> Iterator["Node"]:
        return records(self.body, kind)

    def child(self, kind: int) -> "Node | None":
        return next(records(self.body, kind), None)

    def descendants(self, kind: int) -> Iterator["Node"]:
        for child in self.children():
            if child.kind == kind:
                yield child
            elif child.is_container:
                yield from child.descendants(kind)

    def integer(self, offset: int, size: int = 4) -> int:
        return integer(self.body, offset, size)

    def text(self) -> str:
        return str(self.body, "utf-16-le", "replace")


def records(data: memoryview, wanted: int | None = None) -> Iterator[Node]:
    stop, size = 0, len(data)
    while (start := stop + _HEADER_SIZE) <= size:
        options, kind, length = _read_header(data, stop)
        stop = start + length
        if wanted is None or kind == wanted:
            yield Node(kind, options >> 4, options & 0xF == _CONTAINER, data[start:stop])


def integer(data: bytes | memoryview, offset: int, size: int = 4, *, signed: bool = False) -> int:
    return int.from_bytes(data[offset : offset + size], "little", signed=signed)


def shape_properties(table: Node) -> dict[int, int]:
    """Return a shape's properties. Where one has a tail of data, its value is the tail's size."""
    count = min(table.instance, len(table.body) // 6)
    return dict(struct.iter_unpack("<HI", table.body[: 6 * count]))


def word_art(table: Node) -> list[str]:
    """Return the lines of the WordArt that a shape's properties hold, if any."""
    start = 6 * table.instance
    for key, size in shape_properties(table).items():
        if key & _HAS_TAIL:
            if key & 0x3FFF == _WORD_ART_TEXT:
                return str(table.body[start : start + size], "utf-16-le", "replace").splitlines()
            start += size
    return []
