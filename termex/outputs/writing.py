"""Stream rows to any destination."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

from termex.errors import OptionError
from termex.outputs.destination import Destination
from termex.outputs.guard import check
from termex.outputs.staging import settle, staged_file, write_errors
from termex.outputs.writers import Sink
from termex.sources.columns import Column, conform, distinct_names

_FEW_ROWS = 100  # Many small groups are joined into one chunk.
_BUFFERED_ROWS = 20_000
_BUFFERED_CHARACTERS = 8_000_000


class Writer:
    """Takes rows or columns, and hands them on in chunks. `count` is the rows so far."""

    def __init__(self, out: Destination, columns: Sequence[Column], sink: Sink) -> None:
        self._out, self._columns, self._sink = out, columns, sink
        self._rows: list[Sequence[Any]] = []
        self._characters = 0
        self.count = 0

    def write_row(self, row: Sequence[Any]) -> None:
        self._rows.append(row)
        self.count += 1
        self._characters += sum(len(value) for value in row if type(value) is str)
        if len(self._rows) >= _BUFFERED_ROWS or self._characters >= _BUFFERED_CHARACTERS:
            self.flush()

    def write_rows(self, rows: Iterable[Sequence[Any]]) -> None:
        for row in rows:
            self.write_row(row)

    def write_columns(self, values: Sequence[list[Any]]) -> None:
        """Write one list for each column, all of one length."""
        if len(values[0]) < _FEW_ROWS:
            self.write_rows(zip(*values, strict=True))
            return
        self.flush()
        self.count += len(values[0])
        for start in range(0, len(values[0]), _BUFFERED_ROWS):
            self._hand_on([column[start : start + _BUFFERED_ROWS] for column in values])

    def flush(self) -> None:
        if self._rows:
            rows, self._rows, self._characters = self._rows, [], 0
            self._hand_on([list(column) for column in zip(*rows, strict=True)])

    def _hand_on(self, values: list[list[Any]]) -> None:
        if not self._out.format.is_text:
            values = list(map(conform, values, self._columns))
        with write_errors(self._out):
            self._sink(values)


@contextmanager
def write_table(out: Destination, columns: Sequence[Column]) -> Iterator[Writer]:
    """Give a writer whose rows appear only if the block succeeds."""
    with write_tables([(out, columns)]) as (writer,):
        yield writer


@contextmanager
def write_tables(tables: Sequence[tuple[Destination, Sequence[Column]]]) -> Iterator[list[Writer]]:
    """Give a writer for each table. None appears until all are complete."""
    for out, columns in tables:
        check(out)
        _check_names(out, columns)
    with ExitStack() as staged:
        files, loads, writers = [], [], []
        with ExitStack() as encoders:
            for out, columns in tables:
                if out.is_database:
                    from termex.outputs.writers import sql

                    sql.check_columns(out, columns)
                    loads.append(sql.WaitingRows(out, columns))
                    sink: Sink = loads[-1].add
                else:
                    file = staged.enter_context(staged_file(out))
                    files.append((file, out))
                    sink = encoders.enter_context(_encoder(file, columns, out))
                writers.append(Writer(out, columns, sink))
            yield writers
            for writer in writers:
                writer.flush()
        for file, out in files:
            settle(file, out)
        if loads:
            sql.publish(loads)


def _check_names(out: Destination, columns: Sequence[Column]) -> None:
    names = [column.name for column in columns]
    for name, distinct in zip(names, distinct_names(names), strict=True):
        if name != distinct or not name:
            raise OptionError(f'Each column of {out} needs a name of its own, and "{name}" is not.')


@contextmanager
def _encoder(file: BinaryIO, columns: Sequence[Column], out: Destination) -> Iterator[Sink]:
    with write_errors(out), ExitStack() as stack:
        stream: Any = file
        if out.is_gzipped:
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        yield stack.enter_context(out.format.load().open_writer(stream, columns, out))
