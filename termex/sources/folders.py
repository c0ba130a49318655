"""Documents as a source: the one loop from files to outcomes, rows and records."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from termex.documents.batch import DocumentOutcome, Held, batches_of, map_documents
from termex.documents.document import Document
from termex.documents.formats import extension_for, extension_of
from termex.documents.mailboxes import messages_at
from termex.documents.summary import Summary, is_empty
from termex.documents.term_texts import term_texts, whole_text, with_left_out
from termex.documents.walk import is_folder
from termex.errors import OptionError, TermexError
from termex.run.notes import note
from termex.run.rows import DocumentPlace, Rows
from termex.sources.columns import KINDS, Column
from termex.sources.files import File
from termex.sources.formats import DOCUMENTS
from termex.sources.selection import DOCUMENT_PATH, DOCUMENT_TEXT, Chosen
from termex.sources.table import (
    BATCH_BYTES,
    BadRow,
    Cells,
    OpenTable,
    ReadOptions,
    Request,
    cells_of,
    refuse,
)

_MOST_ROWS = 50


class FileRecord(NamedTuple):
    """One file. If reading failed, `text_content` holds the cause."""

    doc_index: int
    file_path: str
    file_extension: str
    text_content: str
    read_or_parse_error: bool
    is_empty: bool


RECORD_COLUMNS = [Column(name, KINDS[kind]) for name, kind in FileRecord.__annotations__.items()]


def empty_table(name: str) -> OpenTable:
    """Return the columns that documents have."""
    request = Request(name, name, DOCUMENTS, ReadOptions(), (), False, False, refuse, ExitStack())
    columns = [Column(DOCUMENT_PATH), Column(DOCUMENT_TEXT)]
    return OpenTable(request, columns, lambda _: [], lambda *_: iter(()))


class DocumentPart(NamedTuple):
    """A run of documents, after `first` others. `limits` are those of `map_documents`."""

    files: Sequence[File]
    limits: dict[str, Any]
    chosen: Chosen | None = None
    section: str | None = None
    cited: bool = False
    first: int = 0
    source: str = ""  # its name, for the summary

    @classmethod
    def checked(cls, options: ReadOptions, chosen: Chosen, cited: bool) -> "DocumentPart":
        """Return a part with no files yet, having checked the options and read the mapping."""
        if options.section is not None and not options.section.strip():
            raise OptionError('section is blank. Give a title, such as "Risk Factors" or item1a.')
        limits = dict(options.limits or {})
        if options.mapping is not None:
            from termex.documents.mapping import load_mapping

            limits["mapping"] = load_mapping(options.mapping)
        map_documents(whole_text, [], **limits)
        return cls([], limits, chosen, options.section, cited)

    def outcomes(
        self,
        function: Callable[[Document], Any],
        summary: Summary | None = None,
        *,
        by_message: bool = False,
    ) -> Iterator[DocumentOutcome]:
        """Yield what the function gives for each file, or why it gave nothing.

        `summary` counts the embedded files that were left out.
        """
        ahead, behind = tee(item for file in self.files for item in _documents(file, by_message))
        sources = (source for _, source, error in ahead if error is None)
        read = map_documents(partial(with_left_out, function), sources, **self.limits)
        for name, _, refusal in behind:
            found, error = (None, refusal) if refusal else next(read)[1:]
            value, left_out, notes = found or (None, [], [])
            if summary:
                summary.add_left_out(name, left_out)
                summary.add_notes(name, notes)
            yield DocumentOutcome(name, value, error)
        next(read, None)  # Let the workers go.

    def records(self) -> Iterator[FileRecord]:
        """Yield the whole text of each file, or the cause of its failure."""
        summary = Summary(self.source)
        for index, (name, text, error) in enumerate(self.outcomes(whole_text, summary), self.first):
            if error is None:
                summary.add_text(name, text)
                yield FileRecord(index, name, extension_of(name), text, False, is_empty(text))
            else:
                summary.add_problem(name, error)
                # A folder that cannot be listed has a row too, and "v1.2" has no extension.
                extension = "" if is_folder(Path(name)) else extension_of(name)
                yield FileRecord(index, name, extension, error, True, False)
        note(summary)

    def rows(self, on_error: Callable[[BadRow], None] | None) -> Iterator[Rows]:
        assert self.chosen is not None
        with self.open(on_error) as table:
            yield from self.chosen.rows_of(table)

    @contextmanager
    def open(self, on_error: Callable[[BadRow], None] | None) -> Iterator[OpenTable]:
        """Give the documents as a table. A file that gives no row goes to `on_error`."""
        summary = Summary(self.source)

        def texts() -> Iterator[tuple[str, str, DocumentPlace]]:
            function = partial(term_texts, self.section, self.cited)
            for name, found, error in self.outcomes(function, summary, by_message=True):
                if found is None:
                    cause = error or f'The document has no section "{self.section}".'
                    summary.add_problem(name, cause, lacking=error is None)
                    if on_error:
                        on_error(BadRow(name, None, None, cause, ""))
                else:
                    summary.add_text(name, next((t for t, _ in found if not is_empty(t)), ""))
                    yield from ((name, text, DocumentPlace(name, marks)) for text, marks in found)

        def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
            count = 0
            for rows in batches_of(texts(), lambda row: len(row[1]), _MOST_ROWS, BATCH_BYTES):
                cells = cells_of(rows, indexes, range(count + 1, count + 1 + len(rows)))
                yield cells._replace(places=[place for *_, place in rows])
                count += len(rows)

        yield empty_table("")._replace(
            read=read, fraction=lambda: min(summary.total / (len(self.files) or 1), 1)
        )
        note(summary)


def _documents(file: File, by_message: bool) -> Iterator[tuple[str, str | Held, str | None]]:
    """Yield the name, source and error of the file, or of each message if it is a mailbox."""
    if file.error or not (by_message and extension_for(file.address) == "mbox"):
        yield file.name, file.address, file.error
        return
    try:
        for number, message in enumerate(messages_at(file.address), 1):
            yield f"{file.name}#{number}", Held("message.eml", message), None
    except TermexError as error:
        yield file.name, file.address, str(error)
