"""Read the documents of a folder into records."""

import os
from collections.abc import Iterable

from termex.documents.refusals import MAX_CHARACTERS, MEMORY_LIMIT, TIMEOUT
from termex.documents.summary import Summary
from termex.run.notes import Notes, note
from termex.sources.addresses import Address
from termex.sources.files import list_documents
from termex.sources.folders import DocumentPart, FileRecord
from termex.sources.table import ReadOptions


class FileRecords(list[FileRecord]):
    """The records of a folder, with the `summary` of the run."""

    summary: Summary


def read_folder(
    path: Address | Iterable[Address],
    *,
    extensions: str | Iterable[str] | None = None,
    max_characters: int = MAX_CHARACTERS,
    workers: int | None = None,
    timeout: float = TIMEOUT,
    memory_limit: float = MEMORY_LIMIT,
) -> FileRecords:
    """Return a record for each document in a file, a tree or a wildcard pattern, by path.

    A file that is corrupt, encrypted, longer than `max_characters`, or that takes more than
    `timeout` seconds or `memory_limit` megabytes, gets a record with its error flag set.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else path
    options = ReadOptions(extensions=extensions)
    files, skipped = list_documents([os.fspath(each) for each in paths], options, None)
    limits = {"workers": workers, "timeout": timeout, "memory_limit": memory_limit}
    part = DocumentPart(files, limits | {"max_characters": max_characters})
    with Notes() as notes:
        note(Summary(skipped=skipped))
        records = FileRecords(part.records())
    records.summary = notes.records[Summary().key]
    return records
