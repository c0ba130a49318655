"""Choose a table's text, group and other columns, and turn its cells into `Rows`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any, NamedTuple

from termex.errors import InputError, NotFoundError
from termex.run.batch import is_missing
from termex.run.notes import note, note_count
from termex.run.rows import Rows
from termex.sources.columns import Column, as_text, common_kind, fold
from termex.sources.table import BadRow, Cells, OpenTable
from termex.sources.tables.text_column import find_text

# In a table of documents, the text of a row with the flag set is an error message.
DOCUMENT_PATH, DOCUMENT_TEXT, DOCUMENT_FAILED = "file_path", "text_content", "read_or_parse_error"
_TRUE = {"true", "t", "1", "-1", "1.0", "yes"}
_TEXT_TYPES = {str, type(None)}
_ARROW_TEXT_TYPES = ("string", "large_string", "string_view")


class Selection(NamedTuple):
    """Columns by name. With no `text`, the one that is clearly text. `keep=None` is the rest.

    `suggested` are the text's names elsewhere, such as in an SSIS package. They stand in for
    `text` except in documents and in a single column, where there is nothing to choose.
    With `cited`, documents keep their paths, pages and sections. `flag` is the option of `text`.
    With `keeps_text`, the rest is every column. Rows must meet the conditions of `where`.
    """

    text: Sequence[str] = ()
    by: str | None = None
    keep: Sequence[str] | None = ()
    suggested: Sequence[str] = ()
    cited: bool = False
    flag: str = "--column"
    keeps_text: bool = False
    where: Sequence[Any] = ()

    @property
    def wanted(self) -> list[str]:
        others = [*filter(None, [self.by]), *(self.keep or ()), *(c.column for c in self.where)]
        return [*(self.text or self.suggested), *others]


class Chosen(NamedTuple):
    """The columns that a selection comes to in all the tables of a source."""

    text: list[str]
    by: Column | None
    kept: list[Column]
    keeps_all: bool
    where: Sequence[Any]

    @classmethod
    def of(cls, table: OpenTable, selection: Selection) -> "Chosen":
        """Choose in the first table, and note a guess."""
        by = [] if selection.by is None else [table.find(selection.by)]
        documents = _optional(table, DOCUMENT_TEXT)
        has_choice = len(table.columns) > 1 and not documents
        names = selection.text or (selection.suggested if has_choice else ())
        try:
            text = list(dict.fromkeys(map(table.find, names)))
        except NotFoundError as error:
            advice = "" if selection.text else f" Choose with {selection.flag}."
            raise NotFoundError(f"{error}{advice}") from None
        text = text or documents or [find_text(table, besides=by, flag=selection.flag)]
        if has_choice and not names:
            note(f'{table.name}: reading the column "{table.names[text[0]]}".')
        if selection.keep is None:
            kept = [n for n in range(len(table.columns)) if selection.keeps_text or n not in text]
        else:
            kept = list(map(table.find, selection.keep))
        if selection.cited and documents:
            kept = list(dict.fromkeys([*_optional(table, DOCUMENT_PATH), *kept]))
        return cls(
            [table.names[index] for index in text],
            table.columns[by[0]] if by else None,
            [table.columns[index] for index in kept],
            selection.keep is None,
            [
                each._replace(column=table.names[table.find(each.column)])
                for each in selection.where
            ],
        )

    @property
    def wanted(self) -> list[str]:
        named = filter(None, [self.by, *(() if self.keeps_all else self.kept)])
        return [*self.text, *(column.name for column in named), *(c.column for c in self.where)]

    def widened(self, table: OpenTable) -> "Chosen":
        """Return these columns with the kinds, and the further columns, of another table."""
        kept = [
            column
            if index is None
            else column._replace(kind=common_kind({column.kind, table.columns[index].kind}))
            for column, index in zip(self.kept, _matched(table, self.kept), strict=True)
        ]
        return self._replace(kept=kept + self._unknown_in(table))

    def _unknown_in(self, table: OpenTable) -> list[Column]:
        known = {*map(fold, self.text), *(fold(column.name) for column in self.kept)}
        return [c for c in table.columns if self.keeps_all and fold(c.name) not in known]

    def rows_of(self, table: OpenTable) -> Iterator[Rows]:
        """Yield the table's rows. A column that only other tables have is None."""
        if unknown := self._unknown_in(table):
            raise InputError(
                f'{table.name} has the column "{unknown[0].name}", which the first table lacks. '
                "Name the columns to pass through with --keep."
            )
        text = list(map(table.find, self.text))
        by = [table.find(self.by.name)] if self.by else []
        is_documents = fold(DOCUMENT_TEXT) in map(fold, self.text)
        failed = _optional(table, DOCUMENT_FAILED) if is_documents else []
        kept = _matched(table, self.kept)
        needed = [*text, *by, *failed]
        optional = [index for index in kept if index is not None]
        unread = 0
        for cells in table.batches(needed, optional=optional, where=self.where):
            if failed:
                count = len(cells.numbers)
                cells = _without_unread(table, cells, len(needed) - 1)
                unread += count - len(cells.numbers)
            cells = _with_text(table, cells, self.text)
            count = len(cells.numbers)
            if last_number := cells.last_number or (count and cells.numbers[-1]):
                passed = map(cells.values, range(len(needed), len(cells.columns)))
                yield Rows(
                    _joined(cells, len(text)),
                    _groups(cells.values(len(text))) if by else None,
                    [[None] * count if index is None else next(passed) for index in kept],
                    cells.numbers,
                    table.name,
                    places=cells.places,
                    last_number=last_number,
                )
        start, end = f"{table.name}: left out", f"with {DOCUMENT_FAILED} set."
        note_count(unread, f"{start} 1 row {end}", f"{start} {{count}} rows {end}")


class Stopped(InputError):
    """A bad row has nowhere to go."""


def stop(row: BadRow) -> None:
    """What becomes of a table's bad row, unless the user gives it a place."""
    raise Stopped(f"{row} Fix it, or set such rows aside with --errors FILE.")


def _matched(table: OpenTable, columns: list[Column]) -> list[int | None]:
    """Find each column by its name or else its folded name. Namesakes are taken in turn."""
    places: dict[Any, list[int]] = defaultdict(list)
    for index, name in enumerate(table.names):
        places[name].append(index)
        places[fold(name), "folded"].append(index)
    turns = {key: cycle(found) for key, found in places.items()}
    found = (turns.get(c.name) or turns.get((fold(c.name), "folded")) for c in columns)
    return [next(turn) if turn else None for turn in found]


def _without_unread(table: OpenTable, cells: Cells, flag: int) -> Cells:
    flags, messages = cells.values(flag), cells.values(0)
    unread = {n for n, value in enumerate(flags) if as_text(value).strip().lower() in _TRUE}
    for n in sorted(unread):
        reason = "Its document could not be read."
        with suppress(Stopped):  # Such a row is counted, and never ends the run.
            table.request.on_error(
                BadRow(table.name, cells.numbers[n], None, reason, as_text(messages[n]))
            )
    return cells.without(unread)


def _with_text(table: OpenTable, cells: Cells, names: list[str]) -> Cells:
    """Make text of the first columns, and set aside the rows where that fails."""
    columns = list(cells.columns)
    faults: dict[int, BadRow] = {}
    for position, name in enumerate(names):
        if _is_text(columns[position]):
            continue
        columns[position] = texts = list(cells.values(position))
        for n, value in enumerate(texts):
            try:
                texts[n] = _text_of(value)
            except ValueError:
                what = "bytes that are not UTF-8" if isinstance(value, bytes) else "nested data"
                reason = f'Its "{name}" holds {what}, not text.'
                faults[n] = BadRow(table.name, cells.numbers[n], None, reason, as_text(value))
    for n in sorted(faults):
        table.request.on_error(faults[n])
    return cells._replace(columns=columns).without(faults)


def _optional(table: OpenTable, name: str) -> list[int]:
    with suppress(NotFoundError):
        return [table.find(name)]
    return []


def _is_text(column: Any) -> bool:
    if isinstance(column, list):
        return set(map(type, column)) <= _TEXT_TYPES
    return str(column.type) in _ARROW_TEXT_TYPES


def _text_of(value: Any) -> str | None:
    """Spell a number or a date as a CSV file would hold it."""
    if isinstance(value, dict | list | tuple):
        raise ValueError
    if isinstance(value, bytes):
        return value.decode()
    return None if is_missing(value) else as_text(value)


def _joined(cells: Cells, count: int) -> Any:
    """Make one text of several columns. No phrase crosses a blank line."""
    if count == 1:
        return cells.columns[0]
    rows = zip(*map(cells.values, range(count)), strict=True)
    return ["\n\n".join(filter(None, row)) for row in rows]


def _groups(values: list[Any]) -> list[Any]:
    """Nested data names its group as text."""
    if {dict, list}.isdisjoint(map(type, values)):
        return values
    return [as_text(value) if isinstance(value, dict | list) else value for value in values]
