"""Run a function over many documents, where one bad file never stops the run."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from termex.documents import refusals
from termex.documents.document import Document
from termex.documents.reading import load, read_bytes, require_positive
from termex.errors import TermexError
from termex.run.workers import usable_cores

# Small files travel together, to save on messages; large ones alone, to share out the work.
_BATCH_FILES = 64
_BATCH_BYTES = 256 * 1024
_Item = TypeVar("_Item")


class Held(NamedTuple):
    """A document in memory. The extension of its name hints at the format."""

    name: str
    data: bytes


class DocumentOutcome(NamedTuple):
    """What the function gave for one document, or the cause of its failure."""

    name: str
    value: Any
    error: str | None


@dataclass(frozen=True)
class DocumentTask:
    """Reads one document and applies the function. It returns a value or else an error."""

    function: Callable[[Document], Any]
    mapping: Any = None
    max_characters: int = refusals.MAX_CHARACTERS

    def __call__(self, source: str | Held) -> tuple[Any, str | None]:
        try:
            name, data = source if isinstance(source, Held) else (source, load(source))
            limit = self.max_characters
            document = read_bytes(data, name, mapping=self.mapping, max_characters=limit)
            return self.function(document), None
        except TermexError as error:
            return None, str(error)
        except MemoryError:
            return None, "Reading took more memory than there is. Split the file."
        except Exception as error:
            return None, str(refusals.fault(repr(error)))


def map_documents(
    function: Callable[[Document], Any],
    sources: Iterable[str | os.PathLike[str] | Held],
    *,
    mapping: Any = None,
    workers: int | None = None,
    timeout: float = refusals.TIMEOUT,
    memory_limit: float = refusals.MEMORY_LIMIT,
    max_characters: int = refusals.MAX_CHARACTERS,
) -> Iterator[DocumentOutcome]:
    """Yield the outcome for each source, in order, from worker processes.

    The function must be picklable and live in a module. Each document may take `timeout` seconds,
    and each worker `memory_limit` megabytes.
    """
    # Workers import this module too, and need none of this.
    from termex.documents.pool import WorkerFailure, run_guarded

    workers = usable_cores() if workers is None else workers
    require_positive(int, workers=workers, max_characters=max_characters)
    require_positive(int | float, timeout=timeout, memory_limit=memory_limit)
    if isinstance(mapping, str | os.PathLike):
        from termex.documents.mapping import load_mapping

        mapping = load_mapping(mapping)
    named = (source if isinstance(source, Held) else os.fspath(source) for source in sources)
    results = run_guarded(
        DocumentTask(function, mapping, max_characters),
        batches_of(named, _size, _BATCH_FILES, _BATCH_BYTES),
        workers=workers,
        timeout=timeout,
        memory_limit=memory_limit,
    )
    return (
        DocumentOutcome(
            storable(source.name if isinstance(source, Held) else source),
            *((None, result.cause) if isinstance(result, WorkerFailure) else result),
        )
        for source, result in results
    )


def storable(name: str) -> str:
    """Return a file name with the bytes that are not UTF-8 spelled out, so a table can hold it."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def batches_of(
    items: Iterable[_Item], size_of: Callable[[_Item], int], most_items: int, most_size: int
) -> Iterator[list[_Item]]:
    """Yield the items in lists, each of which ends when it reaches either limit."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) == most_items or size >= most_size:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _size(source: str | Held) -> int:
    if isinstance(source, Held):
        return len(source.data)
    try:
        return os.stat(source).st_size  # noqa: PTH116 (a Path costs more than the call)
    except OSError:
        return 0  # The worker reports it.
