"""What runs in the process that reads documents for a connection."""

import signal
from functools import lru_cache
from typing import Any

from termex.documents.batch import DocumentTask, Held
from termex.documents.document import Document
from termex.documents.sections import Section
from termex.documents.term_texts import storable_text
from termex.errors import DocumentError, InputError, TermexError


def answer(task: tuple[Any, ...]) -> str | TermexError | None:
    """Take a document with its mapping and name, then a function of it and further arguments."""
    content, mapping, file_name, question, *arguments = task
    # This process began with the signals of the thread that started it, which takes none.
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    try:
        found = question(_read(content, mapping, file_name), *arguments)
    except InputError as error:
        return type(error)(f"{file_name}: {error}") if file_name else error
    except TermexError as error:
        return error
    return found and storable_text(found)


def _find(document: Document, heading: str | list[str]) -> Section | None:
    path = [heading] if isinstance(heading, str) else heading
    return next(iter(document.find_sections(*path)), None)


def section_of(document: Document, heading: Any) -> str | None:
    found = _find(document, heading)
    return None if found is None else found.text


def cell_of(document: Document, row: Any, column: Any, after: Any, heading: Any) -> str | None:
    place = document if heading is None else _find(document, heading)
    return None if place is None else place.cell(row=row, column=column, after=after)


@lru_cache(maxsize=1)  # A query often takes several values from each document.
def _read(content: str | bytes, mapping: str | None, file_name: str) -> Document:
    if isinstance(content, str):
        # The mark outranks a charset that the text declares, which no longer holds.
        content, file_name = content.encode("utf-8-sig"), file_name or "document.html"
    document, cause = DocumentTask(lambda document: document, mapping)(Held(file_name, content))
    if cause is not None:
        raise DocumentError(cause)
    return document
