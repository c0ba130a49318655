"""A table that is being read, whatever its format."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from termex.errors import InputError, unreadable
from termex.run.notes import note
from termex.run.rows import DocumentPlace
from termex.sources.addresses import STANDARD_INPUT, Address
from termex.sources.columns import Column, common_kind, find_name_or_number, kinds_in

SAMPLE_ROWS = 200
# Batches are large enough to hide the cost of a call, and small enough to stay in the cache.
BATCH_BYTES = 1 << 20


class ReadOptions(NamedTuple):
    """What a source's name and content may not tell.

    For documents, `limits` are those of `map_documents`, and `outputs` are the run's own files,
    which may lie in the folder from an earlier run.
    """

    table: str | None = None
    query: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    format: str | None = None
    header: bool = True
    section: str | None = None
    mapping: str | None = None
    extensions: str | Iterable[str] | None = None
    limits: dict[str, Any] | None = None
    outputs: Sequence[Address] = ()


class BadRow(NamedTuple):
    """A row that cannot be processed. Rows and lines count from 1; empty rows do not count."""

    source: str
    row: int | None
    line: int | None
    reason: str
    content: str

    def __str__(self) -> str:
        line = "" if self.line is None else f" (line {self.line})"
        return f"{self.source}, row {self.row}{line}: {self.reason}"


def refuse(row: BadRow) -> None:
    raise InputError(str(row))


class Request(NamedTuple):
    """All that a reader is told. What it puts on the `stack` is closed with the table."""

    source: Address
    name: str
    format: str
    options: ReadOptions
    wanted: Sequence[str]
    every_column: bool
    is_term_list: bool
    on_error: Callable[[BadRow], None]
    stack: ExitStack
    within: str = ""  # as for a `File`

    def open(self) -> Any:
        """Return the source as a binary stream."""
        if self.source == STANDARD_INPUT:
            return sys.stdin.buffer
        try:
            return self.stack.enter_context(Path(self.source).open("rb"))
        except OSError as error:
            raise unreadable(self.name, error) from None


class Cells(NamedTuple):
    """Some rows, as a list or an Arrow array for each column, and the rows' numbers.

    Documents also have `places`. `last_number` is that of a later row that was left out, if any.
    """

    columns: Sequence[Any]
    numbers: Sequence[int]
    places: Sequence[DocumentPlace] = ()
    last_number: int = 0

    def values(self, position: int) -> list[Any]:
        """Return one column as Python values."""
        column = self.columns[position]
        return column if isinstance(column, list) else column.to_pylist()

    def without(self, rows: Collection[int]) -> "Cells":
        """Return the batch without the rows at these positions."""
        if not rows:
            return self
        lists = [*map(self.values, range(len(self.columns))), self.numbers, self.places]
        *columns, numbers, places = (
            [value for n, value in enumerate(values) if n not in rows] for values in lists
        )
        return self._replace(columns=columns, numbers=numbers, places=places)


class OpenTable(NamedTuple):
    """An open source, which can be read once.

    `sample(index)` gives a column's first values. `read(indexes, reach)` is the format's reader,
    for which a row is whole if it has `reach` cells. `fraction()` is the share read, if known.
    `attached` are the files of the databases that a query has open.
    """

    request: Request
    columns: Sequence[Column]
    sample: Callable[[int], list[Any]]
    read: Callable[[Sequence[int], int], Iterator[Cells]]
    fraction: Callable[[], float | None] = lambda: None
    attached: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.request.name

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str) -> int:
        """Return the index of the column with this name, in any case, or of this number."""
        return find_name_or_number(name, self.names, owner=self.name, noun="column")

    def batches(
        self, indexes: Sequence[int], *, optional: Sequence[int] = (), where: Sequence[Any] = ()
    ) -> Iterator[Cells]:
        """Yield these columns and then the `optional` ones, which a short row may lack.

        `where` has the `Condition`s that a row must meet.
        """
        tested = [self.find(condition.column) for condition in where]
        batches = self.read([*indexes, *optional, *tested], max(indexes, default=-1) + 1)
        return self._meeting(where, batches) if where else batches

    def _meeting(self, where: Sequence[Any], batches: Iterator[Cells]) -> Iterator[Cells]:
        tests = list(enumerate((condition.failing(self) for condition in where), -len(where)))
        read = met = 0
        for cells in batches:
            kept = cells.without({n for place, test in tests for n in test(cells.values(place))})
            read, met = read + len(cells.numbers), met + len(kept.numbers)
            yield kept._replace(last_number=max(cells.numbers[-1:], default=0))
        note(f"{self.name}: {' and '.join(map(str, where))} holds in {met:,} of {read:,} rows.")


def cells_of(
    rows: Sequence[Sequence[Any]], indexes: Sequence[int], numbers: Sequence[int]
) -> Cells:
    """Turn rows into columns."""
    return Cells([[row[index] for row in rows] for index in indexes], numbers)


def infer_columns(names: Sequence[str], chunks: Iterable[Sequence[Sequence[Any]]]) -> list[Column]:
    """Give each column the kind that holds its values in all the chunks of rows."""
    kinds: list[set[str]] = [set() for _ in names]
    for rows in chunks:
        for found, values in zip(kinds, zip(*rows, strict=True), strict=False):
            found |= kinds_in(values)
    return [Column(name, common_kind(found)) for name, found in zip(names, kinds, strict=True)]


def sampler(rows: Sequence[Sequence[Any]]) -> Callable[[int], list[Any]]:
    """Return a table's `sample` for its first rows."""
    first = rows[:SAMPLE_ROWS]
    return lambda index: [row[index] for row in first if index < len(row)]


def next_batch_size(rows: Sequence[Sequence[Any]]) -> int:
    """Return how many rows like these fill a batch."""
    some = rows[:: len(rows) // 20 + 1]
    size = sum(len(v) if isinstance(v, str | bytes) else 8 for row in some for v in row)
    return max(1, min(BATCH_BYTES * len(some) // (size + 1), 10 * len(rows), 20_000))
