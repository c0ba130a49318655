"""Cut a mailbox into its messages, without holding more than one."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator

from termex.documents import refusals
from termex.documents.formats import GZIP, MAILBOX_SEPARATOR
from termex.documents.reading import opened

_LONGEST_SEPARATOR = 20_000  # with the headers that show it to be one
# Thunderbird only flags a message that is deleted or moved, until the folder is compacted.
_DELETED = re.compile(rb"(?:[^\r\n].*\n){0,9}?X-Mozilla-Status: [\da-f]{3}[89a-f]\b", re.I)
_ESCAPED = re.compile(rb"\n>(?=>*From )")


def messages_at(name: str) -> Iterator[bytes]:
    """Yield the messages of a file of any size, which may be gzipped."""
    with opened(name, most_bytes=math.inf) as file:
        if file.peek(2).startswith(GZIP):
            with refusals.as_damage(gzip.BadGzipFile, zlib.error):
                yield from messages_in(gzip.GzipFile(fileobj=file))
        else:
            yield from messages_in(file)


def messages_in(file: io.BufferedIOBase) -> Iterator[bytes]:
    held, has_feeds = bytearray(b"\n"), False  # Old Macintosh programs end lines with a return.
    while piece := file.read(refusals.MEGABYTE):
        searched, start = max(len(held) - _LONGEST_SEPARATOR, 0), 0
        has_feeds = has_feeds or b"\n" in piece
        held += piece if has_feeds else piece.replace(b"\r", b"\n")
        for begin, end in [match.span() for match in MAILBOX_SEPARATOR.finditer(held, searched)]:
            yield from _message(held[start:begin])
            start = end
        del held[:start]
        if len(held) > refusals.MAX_FILE_BYTES:
            raise refusals.too_large()
    yield from _message(held)


def _message(stored: bytearray) -> Iterator[bytes]:
    if stored and not stored.isspace() and not _DELETED.match(stored):
        yield _ESCAPED.sub(b"\n", bytes(stored).lstrip())
