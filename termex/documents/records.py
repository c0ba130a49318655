"""A folder of documents as a table of text, one record per file."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from termex.documents.batch import MEMORY_LIMIT, TIMEOUT, map_documents
from termex.documents.document import Document
from termex.documents.formats import extension_of
from termex.documents.refusals import MAX_CHARACTERS
from termex.documents.summary import Summary, is_empty
from termex.documents.walk import Location, Walk, is_folder


class Record(NamedTuple):
    """One file. If reading failed, `text_content` holds the cause."""

    doc_index: int
    file_path: str
    file_extension: str
    text_content: str
    read_or_parse_error: bool
    is_empty: bool


class Records(list[Record]):
    """The records of a folder, with the `summary` of the run."""

    summary: Summary


class RecordStream:
    """The records of a folder, read as they are asked for. `summary` is whole at the end."""

    def __init__(self, walk: Walk, **limits: Any) -> None:
        self.summary = Summary(skipped=walk.skipped)
        self._outcomes = enumerate(map_documents(_whole_text, walk, **limits))

    def __iter__(self) -> Iterator[Record]:
        for index, (name, text, error) in self._outcomes:
            if error is None:
                self.summary.add_text(name, text)
            else:
                self.summary.add_problem(name, error)
            record = _record(index, name, text, error)
            # A folder that cannot be listed has a row too, and "v1.2" has no extension.
            yield record._replace(file_extension="") if error and is_folder(Path(name)) else record


def read_folder(
    path: Location | Iterable[Location],
    *,
    extensions: str | Iterable[str] | None = None,
    max_characters: int = MAX_CHARACTERS,
    workers: int | None = None,
    timeout: float = TIMEOUT,
    memory_limit: float = MEMORY_LIMIT,
) -> Records:
    """Return a record for each document in a file, a tree or a wildcard pattern, by path.

    A file that is corrupt, encrypted, longer than `max_characters`, or that takes more than
    `timeout` seconds or `memory_limit` megabytes, gets a record with its error flag set.
    """
    stream = RecordStream(
        Walk(path, extensions),
        max_characters=max_characters,
        workers=workers,
        timeout=timeout,
        memory_limit=memory_limit,
    )
    records = Records(stream)
    records.summary = stream.summary
    return records


def storable_text(text: str) -> str:
    """Databases refuse NUL, and no file format holds half a surrogate pair."""
    return text.replace("\0", "").encode("utf-8", "replace").decode()


def _whole_text(document: Document) -> str:
    return storable_text(document.text)


def _record(index: int, name: str, text: str, error: str | None) -> Record:
    if error is not None:
        return Record(index, name, extension_of(name), error, True, False)
    return Record(index, name, extension_of(name), text, False, is_empty(text))
