"""Gather the blocks of a file and of the files embedded in it."""

from dataclasses import dataclass, field
from typing import Any

from termex.documents import formats, limits, refusals
from termex.documents.blocks import Block, lines_of
from termex.documents.embedded import MAX_DEPTH, BlockOrFile, Embedded
from termex.errors import DocumentError

_MOST_BYTES_PER_CHARACTER = 4
_GAP = 2  # characters between two lines
# These hold no text, so nothing is lost with them.
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"\xd7\xcd\xc6\x9a")
_PICTURE_EXTENSIONS = {"bmp", "emf", "emz", "gif", "heic", "ico", "jpg", "png", "svg", "wmf", "wmz"}
_LISTS = ("csv", "tsv")  # As attachments they are read a line at a time.


@dataclass
class Unpacker:
    """Reads a file and its embedded files. `left_out` names those that it could not."""

    max_characters: int
    left_out: list[str] = field(default_factory=list)
    _characters: int = -_GAP

    def blocks(self, data: bytes, name: str) -> list[Block]:
        kind, content = formats.identify(data, name)
        if kind == "zip":
            raise refusals.unsupported("a ZIP archive", "Unpack it")
        return self._read(kind, content, 0)

    def _read(self, kind: str, content: Any, depth: int) -> list[Block]:
        most_bytes = _MOST_BYTES_PER_CHARACTER * (self.max_characters + 1)
        if kind in formats.PLAIN_TEXT and len(content) > most_bytes:
            raise refusals.too_long(self.max_characters)
        found: list[Any] = formats.reader_of(kind)(content)
        if hasattr(content, "embedded"):  # Containers keep objects alike, whatever their format.
            found += content.embedded()
        # HTML's text is shorter than its markup, and counting a filing's cells takes time.
        if depth or kind != "html" or len(content) > self.max_characters:
            self._count([len(line.text) for line in lines_of(found)])
        return self._expanded(found, depth + 1) if Embedded in map(type, found) else found

    def _count(self, lengths: list[int]) -> None:
        self._characters += sum(lengths) + _GAP * len(lengths)
        if self._characters > self.max_characters:
            raise refusals.too_long(self.max_characters)

    def _expanded(self, found: list[BlockOrFile], depth: int) -> list[Block]:
        blocks: list[Block] = []
        for item in found:
            if not isinstance(item, Embedded):
                blocks.append(item)
                continue
            name = item.name
            try:
                name, content = _opened(item)
                blocks += self._embedded(name, content, depth)
            except DocumentError as error:
                self.left_out.append(f"{' '.join(name.split())}: {error}")
            limits.check()
            self._count([])  # Its limits are the whole file's.
        return blocks

    def _embedded(self, name: str, data: Any, depth: int) -> list[Block]:
        extension = formats.extension_of(name)
        is_picture = isinstance(data, bytes) and data.startswith(_PICTURES)
        if not data or is_picture or extension in _PICTURE_EXTENSIONS:
            return []
        if depth > MAX_DEPTH:
            raise DocumentError(f"It lies more than {MAX_DEPTH} files deep. Save it on its own.")
        kind, content = ("log", data) if extension in _LISTS else formats.identify(data, name)
        if kind in ("txt", "xml") and extension not in formats.EXTENSIONS:
            raise DocumentError("It is no document that termex reads. Save it as PDF.")
        return self._read(kind, content, depth)


def _opened(item: Embedded) -> tuple[str, Any]:
    """Return an inserted file without the container in which Office wraps it."""
    content = item.load()
    if isinstance(content, bytes) and content.startswith(formats.COMPOUND_FILE):
        content = formats.module("compound_file").opened(content)
    return content.unwrapped(item.name) if hasattr(content, "unwrapped") else (item.name, content)
