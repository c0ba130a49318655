"""Name each of the documents that a caller gives, in whatever form."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from termex.decoding import encode
from termex.documents.batch import Held, storable
from termex.documents.document import Document
from termex.documents.walk import Walk
from termex.errors import RowTypeError

FactInput = str | Held | Document  # a string here is a file's path
Named = tuple[Any, FactInput]

_BYTES = bytes | bytearray | memoryview


def name_sources(documents: Any) -> Iterator[Named]:
    """Yield each document with its name: a file's path, a dictionary's key, or a position."""
    if names := getattr(documents, "column_names", None) or list(getattr(documents, "columns", ())):
        raise RowTypeError(f"Give one column of the table. It has: {', '.join(map(str, names))}.")
    if hasattr(documents, "items"):
        yield from ((key, held(value, key)) for key, value in documents.items())
    elif to_list := getattr(documents, "to_pylist", None) or getattr(documents, "to_list", None):
        yield from ((row, held(value, row)) for row, value in enumerate(to_list()))
    else:
        is_one = isinstance(documents, str | _BYTES) or hasattr(documents, "read")
        listed = documents if isinstance(documents, Iterable) and not is_one else [documents]
        for position, value in enumerate(listed):
            if _is_path(value):
                yield from ((storable(path), path) for path in Walk(value))
            else:
                yield position, held(value, position)


def held(value: Any, name: Any) -> FactInput:
    """Take a value as a document's content. Text in a table never opens a file."""
    if isinstance(value, Document):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "read"):
        value = value.read()
    if isinstance(value, _BYTES):
        return Held("", bytes(value))
    if isinstance(value, str):
        if value.startswith("\\x"):  # how CSV and JSON files hold bytes
            with suppress(ValueError):
                return Held("", bytes.fromhex(value[2:]))
        return Held("", encode(value))
    if value is None or str(value) in ("nan", "<NA>"):
        return Held("", b"")
    raise RowTypeError(
        f"Document {name} is of type {type(value).__name__}. Give HTML, text or a file's bytes."
    )


def _is_path(value: Any) -> bool:
    if isinstance(value, str):
        return bool(value) and "<" not in value and "\n" not in value
    return isinstance(value, os.PathLike)
