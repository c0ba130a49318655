"""Files and databases as a source, in parts that can be read here or on other machines."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property, partial
from itertools import accumulate, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from termex.run.notes import Notes, note
from termex.run.rows import Rows
from termex.run.source import Source
from termex.sources.addresses import (
    STANDARD_INPUT,
    Address,
    display_name,
    format_of,
    is_url,
    same_file,
)
from termex.sources.citations import Citations
from termex.sources.columns import Column
from termex.sources.files import File, Remote, are_documents, list_documents, list_tables
from termex.sources.formats import DOCUMENTS
from termex.sources.reading import check_options, open_table
from termex.sources.selection import Chosen, Selection, stop
from termex.sources.table import BadRow, OpenTable, ReadOptions

if TYPE_CHECKING:
    from termex.sources.folders import DocumentPart

OnError = Callable[[BadRow], None] | None

# Each run of documents starts a guarded worker, so it should have at least a little to do.
_LEAST_RUN_BYTES, _MOST_RUN_BYTES = 256 << 10, 32 << 20
_OPENING_BYTES = 8 << 10  # what opening a file costs, as if it were so much longer
_SLOW_FORMATS = ("excel", "access", "sql")


class TablePart(NamedTuple):
    """One file or query. `files` holds just that."""

    files: Sequence[File]
    options: ReadOptions
    chosen: Chosen

    def open(self, on_error: OnError = None) -> AbstractContextManager[OpenTable]:
        return open_table(
            self.files[0],
            self.options,
            wanted=self.chosen.wanted,
            every_column=bool(self.chosen.kept) or self.chosen.keeps_all,
            on_error=on_error or stop,
        )

    def rows(self, on_error: OnError) -> Iterator[Rows]:
        """Yield the rows, numbered from 1. Without `on_error`, a bad row raises."""
        with self.open(on_error) as table:
            yield from self.chosen.rows_of(table)


class StoredSource(Source, ExitStack):
    """Tables with like columns, or documents, folders and patterns.

    Nothing is opened until it is needed. The first table then stays open until the end, since
    standard input cannot be read twice, nor a query cheaply.

    `on_error` takes each row that cannot be processed. Without it a bad row of a table raises, and
    a document that cannot be read is only listed in the notes. `on_progress` takes the number of
    rows that were just read, and the share that is done. `last_row` is the number of the last.
    """

    on_error: OnError = None
    on_progress: Callable[[int, float | None], None] = staticmethod(lambda *_: None)
    last_row = 0

    def __init__(
        self,
        addresses: Sequence[Address],
        options: ReadOptions | None = None,
        selection: Selection | None = None,
        remote: Remote | None = None,
    ) -> None:
        Source.__init__(self)
        ExitStack.__init__(self)
        self.addresses = [os.fspath(address) for address in addresses]
        self.options, self.selection = options or ReadOptions(), selection or Selection()
        self.name = display_name(addresses[0]) + (" and the rest" if addresses[1:] else "")
        self.is_documents = are_documents(addresses, self.options, remote)
        self._remote = remote
        self._skipped: Counter[str] = Counter()

    def files(self) -> list[File]:
        """Return every file that the addresses stand for. None is opened."""
        return self._files

    @property
    def kept(self) -> list[Column]:
        """The columns that pass through."""
        return self._chosen.kept

    @property
    def by(self) -> Column | None:
        return self._chosen.by

    @property
    def cite(self) -> Any:  # type: ignore[override]
        return partial(Citations, self.kept, len(self.addresses) == 1)

    @property
    def attached(self) -> Sequence[str]:
        """The files of the databases that a query has open."""
        return self._first.attached if self.options.query else ()

    def parts(self, count: int = 1) -> "Sequence[TablePart | DocumentPart]":
        """Return a part for each table, or about `count` runs of documents of equal size."""
        if not self.is_documents:
            return [TablePart([file], self.options, self._chosen) for file in self._files]
        return self.document_parts(count)

    def document_parts(self, count: int = 1) -> "list[DocumentPart]":
        from termex.sources.folders import DocumentPart

        names = {os.path.basename(output): output for output in self.options.outputs}  # noqa: PTH119
        files = [
            file
            for file in self._files
            if not any(n in file.address and same_file(file.address, o) for n, o in names.items())
        ]
        part = DocumentPart.checked(self.options, self._chosen, self.selection.cited)
        part, runs = part._replace(source=self.name), _runs(files, count)
        firsts = accumulate(map(len, runs), initial=0)
        return [part._replace(files=run, first=n) for run, n in zip(runs, firsts, strict=False)]

    def can_be_reread(self) -> bool:
        """Only files that are read as a stream are worth reading again."""
        formats = {self.options.format or format_of(file.address) for file in self._files}
        is_slow = self.is_documents or not formats.isdisjoint(_SLOW_FORMATS)
        return not is_slow and all(_is_file(file.address) for file in self._files)

    def rows(self) -> Iterator[Rows]:
        """Yield the rows of every part in turn, numbered on."""
        parts, self.last_row = self.parts(), 0
        is_again = self.times_read > 1
        on_error = (lambda _: None) if is_again and self.on_error else self.on_error
        for done, part in enumerate(parts):
            with ExitStack() as stack:
                if done or is_again or self.is_documents:
                    table = stack.enter_context(part.open(on_error))
                else:
                    table = self._first
                    stack.callback(self.close)
                earlier = self.last_row
                for rows in self._chosen.rows_of(table):
                    self.last_row = earlier + rows.last_number
                    yield rows.after(earlier)
                    share = table.fraction()
                    if not is_again:
                        self.on_progress(len(rows.numbers), share and (done + share) / len(parts))

    def note_skipped(self) -> None:
        """Count the files of other kinds in the summary of the documents."""
        if self.is_documents:
            from termex.documents.summary import Summary

            note(Summary(self.name, skipped=self._skipped))

    @cached_property
    def _files(self) -> list[File]:
        if not self.is_documents:
            return list_tables(self.addresses, self.options, self._remote)
        check_options(self.options, self.name, DOCUMENTS)
        files, self._skipped = list_documents(self.addresses, self.options, self._remote)
        return files

    @cached_property
    def _first(self) -> OpenTable:
        file = self._files[0]
        if self._remote and self._is_remote(file) and not file.error:
            file = file._replace(address=self._remote.fetch(file.address))
        opened = open_table(
            file,
            self.options,
            wanted=self.selection.wanted,
            every_column=self.selection.keep is None or bool(self.selection.keep),
            on_error=lambda row: (self.on_error or stop)(row),
        )
        return self.enter_context(opened)

    @cached_property
    def _chosen(self) -> Chosen:
        if self.is_documents:
            from termex.sources.folders import empty_table

            return Chosen.of(empty_table(self.name), self.selection)
        chosen = Chosen.of(self._first, self.selection)
        for file in self._files[1:] if chosen.kept or chosen.keeps_all else ():
            if not self._is_remote(file) and (is_url(file.address) or _is_file(file.address)):
                with Notes(), TablePart([file], self.options, chosen).open() as table:
                    chosen = chosen.widened(table)
        return chosen

    def _is_remote(self, file: File) -> bool:
        return self._remote is not None and self._remote.serves(file.address)


def _is_file(address: str) -> bool:
    return address != STANDARD_INPUT and Path(address).is_file()


def _runs(files: list[File], count: int) -> list[list[File]]:
    if count == 1:
        return [files]
    sizes = [file.size + _OPENING_BYTES for file in files]
    target = min(max(sum(sizes) // count, _LEAST_RUN_BYTES), _MOST_RUN_BYTES)
    placed = zip(accumulate(sizes, initial=0), files, strict=False)
    runs = groupby(placed, lambda pair: pair[0] // target)
    return [[file for _, file in run] for _, run in runs]
