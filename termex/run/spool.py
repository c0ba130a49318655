"""Keep things for later: in memory at first, and then in a temporary file that has no name."""

import os
import pickle
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from termex.errors import StorageError, TermexError

MOST_IN_MEMORY = 64 << 20  # bytes


class Spool:
    """A list of picklable things that only grows, and gives back copies. Threads may share it."""

    def __init__(self) -> None:
        self._items: list[bytes | tuple[int, int]] = []  # or their place and size in the file
        self._size = 0
        self._file: Any = None
        self._lock = threading.Lock()

    def append(self, item: Any) -> int:
        """Return the item's index."""
        pickled = pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        with self._lock:
            self._size += len(pickled)
            self._items.append(pickled if self._size <= MOST_IN_MEMORY else self._write(pickled))
            return len(self._items) - 1

    def __getitem__(self, index: int) -> Any:
        pickled: Any = self._items[index]
        if not isinstance(pickled, bytes):
            with self._lock:
                self._file.seek(pickled[0])
                pickled = self._file.read(pickled[1])
        return pickle.loads(pickled)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self._items)))

    def _write(self, pickled: bytes) -> tuple[int, int]:
        from tempfile import TemporaryFile

        with scratch_errors():
            if self._file is None:
                self._file = TemporaryFile(prefix="termex-")  # noqa: SIM115
                # Closing the buffer would try a failed write again.
                weakref.finalize(self, self._file.raw.close)
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(pickled)
            self._file.flush()
        return start, len(pickled)


@contextmanager
def scratch_errors() -> Iterator[None]:
    """Name the temporary folder, whose disk may be full while the output's is not."""
    try:
        yield
    except TermexError:
        raise
    except OSError as error:
        from tempfile import gettempdir

        raise StorageError(
            f"Cannot write a temporary file in {gettempdir()}: {error.strerror or error}. "
            "Make room, or set TMPDIR to another folder."
        ) from error
