"""Rows of text: as sources give them and users pass them, and as batches."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import islice
from numbers import Number
from operator import itemgetter
from typing import Any, NamedTuple

from termex.errors import InputError, RowTypeError
from termex.extras import require
from termex.run.batch import FULL_BYTES, Batch, Utf8Column, is_missing


class DocumentPlace(NamedTuple):
    """The file of a document's row. `marks` name its pages or sections, after where each starts."""

    file: str
    marks: Sequence[tuple[int, str]] = ()


class Rows(NamedTuple):
    """Some rows of an input. `texts` is an iterable of strings, or a column of any library.

    `groups` names each row's group, and `kept` has the columns that pass through. `source` names
    the rows' table. `numbers` are those that a user sees, and go on from `offset`, where the
    earlier tables ended. `last_number` is that of the last row that was read, kept or not.
    `positions` gives each row's place, if they do not come in order.

    A batch keeps its own rows without their texts. Their place is then `first`, and their number
    `size`.
    """

    texts: Any
    groups: Iterable[Any] | None = None
    kept: Sequence[Any] = ()
    numbers: Sequence[int] = ()
    source: str = ""
    offset: int = 0
    places: Sequence[DocumentPlace] = ()
    positions: Iterable[int] | None = None
    first: int = 0
    size: int = 0
    last_number: int = 0

    def after(self, count: int) -> "Rows":
        """Return these rows of a part, numbered on from the `count` rows of the earlier parts."""
        if isinstance(self.numbers, range):
            numbers: Sequence[int] = range(self.numbers.start + count, self.numbers.stop + count)
        else:
            numbers = [number + count for number in self.numbers]
        return self._replace(numbers=numbers, offset=count)

    def origin(self, index: int, offset: int = 0) -> tuple[str, str]:
        """Return a row's file, and where in that the row lies, or its character at that offset."""
        if not self.places:
            return self.source, f", row {self.numbers[index] - self.offset}"
        file, marks = self.places[index]
        passed = bisect_right(marks, offset, key=itemgetter(0))
        return file, f", {label}" if passed and (label := marks[passed - 1][1]) else ""

    def of_batch(self, batch: Batch, start: int) -> "Rows":
        """Return the rows of a batch that starts so far into these."""
        own = slice(start, start + batch.count)
        kept = [column[own] for column in self.kept]
        where = self.numbers[own], self.source, self.offset, self.places[own]
        return Rows((), None, kept, *where, None, batch.first_row, batch.count)


def is_single(rows: Any) -> bool:
    """Is this one row, not a collection of them?"""
    return isinstance(rows, str | Number) or is_missing(rows)


def as_rows(rows: Any, name: str = "rows") -> Any:
    """Return a collection of rows, or say what is wrong with the argument of that name."""
    if is_single(rows):
        return (rows,)
    columns = _column_names(rows)
    if hasattr(type(rows), "__arrow_c_stream__"):
        if _library(rows) in ("pandas", "polars"):
            rows, columns = (
                (rows[columns[0]], None) if columns and not columns[1:] else (rows, columns)
            )
        elif len(columns or ()) < 2 and not hasattr(rows, "chunks"):
            return _ArrowStream(rows, name)
    if columns is not None:
        raise _whole_table(name, columns)
    if isinstance(rows, bytes | bytearray | os.PathLike) or not isinstance(rows, Iterable):
        raise RowTypeError(
            f"{name} must be a string, an iterable of strings or a column, not "
            f"{type(rows).__name__}. To get the text of a file, use termex.read."
        )
    return rows


def _whole_table(name: str, columns: Iterable[Any]) -> RowTypeError:
    listed = ", ".join(map(str, columns))
    return RowTypeError(f"{name} is a whole table. Pass one of its columns: {listed}.")


class _ArrowStream:
    """The one column of anything that streams as Arrow, such as a DuckDB relation."""

    def __init__(self, stream: Any, name: str) -> None:
        pyarrow = require("pyarrow", extra="arrow")
        try:
            reader = pyarrow.RecordBatchReader.from_stream(stream)
        except pyarrow.ArrowInvalid:  # It is a bare column.
            self.chunks = pyarrow.chunked_array(stream).chunks
            return
        if len(reader.schema) != 1:
            raise _whole_table(name, reader.schema.names)
        self.chunks = (batch[0] for batch in reader)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.to_pylist())

    def to_pylist(self) -> list[Any]:
        return [value for array in self.chunks for value in array.to_pylist()]


def _library(value: Any) -> str:
    return type(value).__module__.partition(".")[0]


def aligned(by: Any, rows: Any, name: str = "by") -> Any:
    """Return a pandas Series in the order of the rows' index, as `groupby` would take it."""
    is_labelled = _library(by) == _library(rows) == "pandas" and hasattr(by, "loc")
    if not (is_labelled and hasattr(rows, "loc")) or by.index.equals(rows.index):
        return by
    if not (by.index.is_unique and rows.index.isin(by.index).all()):
        raise InputError(
            f"The index of {name} does not name each row once. Give both the same index, or pass "
            f"{name}.to_numpy() to match them by position."
        )
    return by.loc[rows.index]


def _column_names(table: Any) -> list[Any] | None:
    if isinstance(table, Mapping):
        return list(table)
    # Asking the type keeps a pandas Series from answering with a row labelled "columns".
    names = (name for name in ("column_names", "columns") if hasattr(type(table), name))
    return list(getattr(table, name)) if (name := next(names, None)) else None


def values(column: Any, name: str) -> Iterable[Any]:
    """Return a column's values as Python objects."""
    column = as_rows(column, name)
    # A stream is read at once, since DuckDB ends it when the next query starts.
    return column.to_pylist() if hasattr(column, "to_pylist") else column


def as_groups(cells: list[Any]) -> list[Any]:
    """Return each value's group: text is trimmed, and None stands for every missing value."""
    try:
        groups = {value: _as_group(value) for value in set(cells)}
    except TypeError:  # A value cannot be hashed. Counting says so.
        return list(map(_as_group, cells))
    return list(map(groups.__getitem__, cells))


def _as_group(value: Any) -> Any:
    if isinstance(value, str):
        # Nobody sees the space that would part "Router " from "Router".
        return value if value and value == value.strip() else value.strip() or None
    return None if is_missing(value) else value


def batches(chunks: Iterable[Rows], row: int = 0, size: int = FULL_BYTES) -> Iterator[Batch]:
    """Yield all the rows, numbered from `row`, in batches of about `size` bytes."""
    for rows in chunks:
        groups = None if rows.groups is None else iter(rows.groups)
        positions = None if rows.positions is None else iter(rows.positions)
        first = row
        for batch in _batches(rows.texts, row, size):
            batch.rows = rows.of_batch(batch, row - first)
            row += batch.count
            if groups is not None:
                batch.groups = as_groups(list(islice(groups, batch.count)))
                if len(batch.groups) < batch.count:
                    raise InputError("by has fewer values than there are rows. Give one for each.")
            if positions is not None:
                batch.renumber(islice(positions, batch.count))
            yield batch
        if groups is not None and list(islice(groups, 1)):
            raise InputError("by has more values than there are rows. Give one for each.")
        for column in rows.kept:
            if len(column) != row - first:
                raise InputError(
                    f"There are {row - first:,} rows, but {len(column):,} values for them."
                )


def _batches(texts: Any, row: int, size: int) -> Iterator[Batch]:
    for part in _parts(texts):
        full = True
        while full:
            batch = Batch(row, size)
            if isinstance(part, Iterator):
                full = batch.fill(part)
            else:
                full = len(part) > 0 and batch.fill_from_arrow(part)
                part = part.slice(batch.count)
            row += batch.count
            if batch.count:
                yield batch


def _parts(texts: Any) -> Iterator[Any]:
    """Yield iterators of rows, or Arrow arrays of large strings where the text lies in Arrow."""
    if not _is_arrow(texts):
        yield texts if isinstance(texts, Utf8Column) else iter(texts)
        return
    import pyarrow

    if not isinstance(texts, _ArrowStream):
        texts = pyarrow.chunked_array([texts] if isinstance(texts, pyarrow.Array) else texts)
    for array in texts.chunks:
        if pyarrow.types.is_dictionary(array.type):
            array = array.dictionary_decode()
        if array.type == pyarrow.large_string():
            yield array
        elif array.type in (pyarrow.string(), pyarrow.string_view()):
            yield array.cast(pyarrow.large_string())
        else:
            yield iter(array.to_pylist())


def _is_arrow(column: Any) -> bool:
    library = _library(column)
    if library == "pandas":
        return hasattr(column, "__arrow_c_stream__") and (
            getattr(column.dtype, "storage", None) == "pyarrow"
        )
    if library == "polars":
        return str(column.dtype) == "String" and find_spec("pyarrow") is not None
    return library == "pyarrow" or isinstance(column, _ArrowStream)
