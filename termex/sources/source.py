"""The input of a run, as parts that can be read here or on other machines."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property, partial
from itertools import accumulate, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from termex.errors import InputError
from termex.sources.addresses import STANDARD_INPUT, Address, display_name, is_url, same_file
from termex.sources.columns import Column
from termex.sources.files import File, Remote, are_documents, list_documents, list_tables
from termex.sources.formats import DOCUMENTS
from termex.sources.reading import check_options, open_table
from termex.sources.rows import Notes, Rows
from termex.sources.selection import Chosen, Selection, stop
from termex.sources.table import BadRow, OpenTable, ReadOptions

if TYPE_CHECKING:
    from termex.sources.folders import DocumentPart

OnError = Callable[[BadRow], None] | None

# Each run of documents starts a guarded worker, so it should have at least a little to do.
_LEAST_RUN_BYTES, _MOST_RUN_BYTES = 256 << 10, 32 << 20
_OPENING_BYTES = 8 << 10  # what opening a file costs, as if it were so much longer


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

    def rows(self, notes: Notes, on_error: OnError = None) -> Iterator[Rows]:
        """Yield the rows, numbered from 1. Without `on_error`, a bad row raises."""
        with self.open(on_error) as table:
            yield from self.chosen.rows_of(table, notes)


class Source:
    """Tables with like columns, or documents, folders and patterns.

    Nothing is opened until it is needed. The first table then stays open until `close`, since
    standard input cannot be read twice, nor a query cheaply.
    """

    def __init__(
        self,
        addresses: Sequence[Address],
        options: ReadOptions | None = None,
        selection: Selection | None = None,
        remote: Remote | None = None,
    ) -> None:
        self.addresses = [os.fspath(address) for address in addresses]
        self.options, self.selection = options or ReadOptions(), selection or Selection()
        self.name = display_name(addresses[0]) + (" and the rest" if addresses[1:] else "")
        self.is_documents = are_documents(addresses, self.options, remote)
        self.notes = Notes()
        self._remote, self._stack = remote, ExitStack()
        self._on_error: OnError = None
        self._skipped: Counter[str] = Counter()
        self._guesses: list[str] = []
        self.fraction: Callable[[], float | None] = lambda: None

    def __enter__(self) -> "Source":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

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
        runs = _runs(files, count)
        firsts = accumulate(map(len, runs), initial=0)
        return [part._replace(files=run, first=n) for run, n in zip(runs, firsts, strict=False)]

    def rows(self, on_error: OnError = None) -> Iterator[Rows]:
        """Yield the rows of every part in turn, numbered on, and keep `notes` and `fraction`.

        `on_error` takes each row that cannot be processed. Without it a bad row of a table raises,
        and a document that cannot be read is only listed in the notes.
        """
        self._on_error = on_error
        parts = self.parts()
        for done, part in enumerate(parts):
            notes = Notes()
            with ExitStack() as stack:
                if not isinstance(part, TablePart):
                    table = part.open(notes, on_error)
                elif done:
                    table = stack.enter_context(part.open(on_error))
                else:
                    table = self._first
                    stack.callback(self.close)
                self.fraction = partial(_share_read, table, done, len(parts))
                for rows in self._chosen.rows_of(table, notes):
                    yield rows.after(self.notes.rows)
            self.notes += notes

    def messages(self, notes: Notes | None = None, *, needs_text: bool = True) -> list[str]:
        """Return what to say once all is read, from the sum of the parts' notes or from `rows`."""
        notes = notes or self.notes
        lines = list(dict.fromkeys([*self._guesses, *notes.lines]))
        if self.is_documents:
            from termex.documents.summary import Summary

            lines += (Summary(skipped=self._skipped) + (notes.summary or Summary())).lines()
            if needs_text and not notes.rows:
                raise InputError(f"{self.name} gave no text: {' '.join(lines)}")
        return lines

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
            on_error=lambda row: (self._on_error or stop)(row),
        )
        return self._stack.enter_context(opened)

    @cached_property
    def _chosen(self) -> Chosen:
        if self.is_documents:
            from termex.sources.folders import empty_table

            return Chosen.of(empty_table(self.name), self.selection)
        chosen = Chosen.of(self._first, self.selection)
        self._guesses = list(self._first.notes)
        for file in self._files[1:] if chosen.kept or chosen.keeps_all else ():
            if not self._is_remote(file) and _can_be_read_twice(file.address):
                with TablePart([file], self.options, chosen).open() as table:
                    chosen = chosen.widened(table)
        return chosen

    def _is_remote(self, file: File) -> bool:
        return self._remote is not None and self._remote.serves(file.address)


def _can_be_read_twice(address: str) -> bool:
    return is_url(address) or (address != STANDARD_INPUT and Path(address).is_file())


def _share_read(table: OpenTable, done: int, parts: int) -> float | None:
    share = table.fraction()
    return None if share is None else (done + share) / parts


def _runs(files: list[File], count: int) -> list[list[File]]:
    if count == 1:
        return [files]
    sizes = [file.size + _OPENING_BYTES for file in files]
    target = min(max(sum(sizes) // count, _LEAST_RUN_BYTES), _MOST_RUN_BYTES)
    placed = zip(accumulate(sizes, initial=0), files, strict=False)
    runs = groupby(placed, lambda pair: pair[0] // target)
    return [[file for _, file in run] for _, run in runs]
