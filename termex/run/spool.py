"""Keep bytes for later: in memory at first, and then in a temporary file that has no name."""

import os
import threading
import weakref
from typing import IO

from termex.errors import StorageError

MOST_IN_MEMORY = 64 << 20

Ticket = bytes | tuple[int, int]  # the bytes themselves, or their place and size in the file


class Archive:
    """Threads may share it."""

    def __init__(self) -> None:
        self._size = 0
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def put(self, content: bytes) -> Ticket:
        with self._lock:
            self._size += len(content)
            if self._size <= MOST_IN_MEMORY:
                return content
            try:
                file = self._file or self._open()
                start = file.seek(0, os.SEEK_END)
                file.write(content)
                file.flush()
            except OSError as error:
                raise StorageError(
                    f"Examples need a temporary copy of the text: {error.strerror}. "
                    "Set TMPDIR to a folder with room for it."
                ) from None
            return start, len(content)

    def get(self, ticket: Ticket) -> bytes:
        if isinstance(ticket, bytes):
            return ticket
        assert self._file is not None
        with self._lock:
            self._file.seek(ticket[0])
            return self._file.read(ticket[1])

    def _open(self) -> IO[bytes]:
        from tempfile import TemporaryFile

        self._file = TemporaryFile(prefix="termex-")  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        return self._file
