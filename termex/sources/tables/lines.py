"""Stream a text file, gzipped or not and in any encoding, as blocks of whole lines of UTF-8."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from termex.decoding import codec_named, decode, guess_encoding, is_utf8, is_wide
from termex.errors import DocumentError, InputError, StorageError
from termex.run.notes import note
from termex.sources.addresses import STANDARD_INPUT
from termex.sources.table import BATCH_BYTES, Request

MAX_ROW_LENGTH = 500_000_000

# Stands for bytes that do not decode. No decoder gives half a surrogate pair.
_DAMAGE = "\udcff"
codecs.register_error("termex.mark", lambda error: (_DAMAGE, error.end))

_OTHER_FORMATS = {
    b"PK\3\4": "Unzip it or, if it is a workbook, try --format excel",
    b"\xd0\xcf\x11\xe0": "Try --format excel",
    b"PAR1\x15": "Try --format parquet",
}
_GZIP = b"\x1f\x8b"
_HEAD_LINES = 1000
_LEAST_HEAD_LINES, _MOST_HEAD_BYTES = 20, 16 << 20


class Lines:
    def __init__(self, file: Any, request: Request) -> None:
        self._file, self._name = file, request.name
        given = request.options.encoding
        self._encoding, self._is_guess = given and codec_named(given), given is None
        self._size = os.fstat(file.fileno()).st_size if request.source != STANDARD_INPUT else 0
        self.is_damaged = False
        self._blocks = self._recoded()
        self._first = next(self._blocks, b"").removeprefix(codecs.BOM_UTF8)
        for block in self._blocks:  # Long rows take several blocks to show their pattern.
            if len(self._first) > _MOST_HEAD_BYTES or self._first.count(b"\n") > _LEAST_HEAD_LINES:
                self._blocks = chain([block], self._blocks)
                break
            self._first += block
        lines = io.TextIOWrapper(io.BytesIO(self._first), "utf-8", "surrogatepass", newline="")
        self.head = list(islice(lines, _HEAD_LINES))

    def blocks(self, skip: int = 0) -> Iterator[bytes]:
        """Yield each block, without the first `skip` lines."""
        return chain([self._first[len(encoded("".join(self.head[:skip]))) :]], self._blocks)

    def fraction(self) -> float | None:
        return self._file.tell() / self._size if self._size else None

    def damage_in(self, text: str) -> str | None:
        """Return why this text is not what the file holds, if it is not."""
        if not self.is_damaged or _DAMAGE not in text:
            return None
        return f"It is not valid {self._encoding}. Name the file's encoding with --encoding."

    def _recoded(self) -> Iterator[bytes]:
        pieces = self._read()
        first = next(pieces, b"")
        if self._is_guess and first.startswith(codecs.BOM_UTF8):
            self._encoding, self._is_guess = "utf-8", False
        elif self._is_guess and is_wide(first):
            self._encoding, self._is_guess = self._guess(first), False
        pieces = chain([first], pieces)
        if not self._is_guess and self._encoding != "utf-8":
            return self._whole_lines(self._from_known(pieces))
        return map(self._from_unknown, self._whole_lines(pieces))

    def _from_known(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        try:
            for text in codecs.iterdecode(pieces, str(self._encoding), "termex.mark"):
                yield self._marked(text)
        except UnicodeError as error:
            raise InputError(f"{self._name} is not valid {self._encoding}: {error}.") from None

    def _from_unknown(self, block: bytes) -> bytes:
        """ASCII reads the same in every candidate, so a guess waits for bytes that need one."""
        if is_utf8(block):
            return block
        if self._encoding is None:
            self._encoding = self._guess(block)
            note(
                f"{self._name} is not all UTF-8 and is read as {self._encoding}, which is a guess. "
                "If letters look wrong, give --encoding."
            )
        return self._marked(decode(block, self._encoding, "termex.mark"))

    def _guess(self, block: bytes) -> str:
        try:
            return guess_encoding(block)
        except DocumentError:
            raise InputError(
                f"{self._name} does not look like text. Give its --format or its --encoding."
            ) from None

    def _marked(self, text: str) -> bytes:
        self.is_damaged = self.is_damaged or _DAMAGE in text
        return encoded(text)

    def _whole_lines(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        unfinished: list[Any] = []
        for piece in pieces:
            # A last CR may yet be followed by LF.
            if end := (piece.rfind(b"\n") + 1) or (piece.rfind(b"\r", 0, -1) + 1):
                unfinished.append(memoryview(piece)[:end])
                yield drain(unfinished)
            elif len(unfinished) * BATCH_BYTES > MAX_ROW_LENGTH:
                raise InputError(f"{self._name} has a line of over 500 MB. Split it up.")
            unfinished.append(piece[end:])
        if any(unfinished):
            yield drain(unfinished)

    def _read(self) -> Iterator[bytes]:
        stream = self._file
        try:
            if stream.peek(len(_GZIP)).startswith(_GZIP):
                stream = gzip.GzipFile(fileobj=stream, mode="rb")
            piece = _read_piece(stream)
            for signature, advice in _OTHER_FORMATS.items():
                if piece.startswith(signature):
                    raise InputError(f"{self._name} is not text. {advice}.")
            while piece:
                yield piece
                piece = _read_piece(stream)
        except (OSError, EOFError, zlib.error) as error:
            raise StorageError(f"Cannot read {self._name}: {error}. Is the file whole?") from None


def _read_piece(stream: Any) -> bytes:
    # One call of `read` would miss a signal that came between two pieces of a slow pipe.
    pieces, size = [], 0
    while piece := stream.read1(BATCH_BYTES - size):
        pieces.append(piece)
        size += len(piece)
    return b"".join(pieces)


def drain(pieces: list[bytes]) -> bytes:
    """Join the pieces and empty the list, so that a long row is not held twice."""
    block = b"".join(pieces)
    pieces.clear()
    return block


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def split_lines(block: bytes) -> list[str]:
    """Return the lines, with their ends. Only CR and LF end one."""
    return [line.decode("utf-8", "surrogatepass") for line in block.splitlines(keepends=True)]
