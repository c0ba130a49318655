"""Read one document."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from termex.decoding import encode
from termex.documents import limits, refusals
from termex.documents.document import Document
from termex.documents.unpacking import Unpacker
from termex.errors import (
    DocumentError,
    FaultError,
    MissingFileError,
    OptionError,
    StorageError,
    TermexError,
)
from termex.run.notes import Notes

DocumentInput = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]


def read(
    source: DocumentInput,
    *,
    mapping: Any = None,
    max_characters: int = refusals.MAX_CHARACTERS,
    timeout: float = refusals.TIMEOUT,
    memory_limit: float = refusals.MEMORY_LIMIT,
) -> Document:
    """Read a document from a path, from bytes or from an open file.

    `mapping` names the rules that nest its sections: `10-K`, `10-Q`, `8-K` or a TOML file.
    A corrupt, truncated or encrypted document raises a DocumentError. So does one that is longer
    than `max_characters`, or takes more than `timeout` seconds or `memory_limit` megabytes.
    """
    require_positive(int, max_characters=max_characters)
    require_positive(int | float, timeout=timeout, memory_limit=memory_limit)
    label = (
        os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    )
    name = label if isinstance(label, str) else ""
    if mapping is not None:
        from termex.documents.mapping import load_mapping

        mapping = load_mapping(mapping)
    try:
        budget = limits.Budget(timeout, memory_limit)
        data = _bytes_of(source)
        return read_bytes(data, name, mapping=mapping, max_characters=max_characters, budget=budget)
    except (StorageError, DocumentError, FaultError) as error:
        if not name:
            raise
        raise type(error)(f"{name}: {error}") from error.__cause__


def _bytes_of(source: DocumentInput) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if "\n" in name or name.lstrip().startswith("<"):
            raise OptionError("A string is read as a path. Pass content as bytes: text.encode().")
        return load(name)
    if not hasattr(source, "read"):
        raise OptionError(f"read takes a path, bytes or an open file, not {type(source).__name__}.")
    content = source.read()
    return encode(content) if isinstance(content, str) else content


def read_bytes(
    data: bytes,
    name: str = "",
    *,
    mapping: Any = None,
    max_characters: int = refusals.MAX_CHARACTERS,
    budget: limits.Budget | None = None,
) -> Document:
    """Read a document held in memory. Its name hints at the format.

    Readers raise a DocumentError for damage. Anything else that they raise is our own fault.
    """
    unpacker = Unpacker(max_characters)
    budget = budget or limits.Budget()
    try:
        with limits.within(budget), limits.collection_paused(), Notes() as notes:
            blocks = unpacker.blocks(data, name)
    except (TermexError, MemoryError):
        raise
    except RecursionError:
        raise refusals.too_deep() from None
    except Exception as error:
        raise refusals.fault(repr(error)) from error
    document = Document(blocks, mapping=mapping)
    document.left_out, document.notes = unpacker.left_out, list(notes)
    return document


def require_positive(kind: Any, **options: Any) -> None:
    for name, value in options.items():
        if not isinstance(value, kind) or not value > 0:
            raise OptionError(f"{name} cannot be {value!r}. Give a number above 0.")


def load(name: str) -> bytes:
    with opened(name, refusals.MAX_FILE_BYTES) as file:
        return file.read()


@contextmanager
def opened(name: str, most_bytes: float) -> Iterator[io.BufferedReader]:
    """Open a file. An error gives the cause and leaves the name to the caller."""
    path = Path(name)
    kind = "file"
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            kind = "folder"
            os.scandir(path).close()
            raise DocumentError("This is a folder. Read it with read_folder or `termex text`.")
        if not stat.S_ISREG(status.st_mode):
            raise DocumentError("This is a pipe or a device, not a file.")
        if status.st_size > most_bytes:
            raise refusals.too_large()
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise MissingFileError("There is no such file. Check the path or the link.") from None
    except OSError as error:
        raise StorageError(f"The {kind} cannot be read: {error.strerror}.") from None
