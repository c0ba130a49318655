"""What the public calls return: columns with a schema, which every output reads."""

import os
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, overload

from termex.extras import require

Item = TypeVar("Item")

SHOWN_ROWS = 20
OTHER_THEME = "Other"
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+"
_TYPES: dict[str, type] = {"text": str, "integer": int, "float": float}
_KINDS = {python: kind for kind, python in _TYPES.items()} | {float | None: "float", Any: "any"}


class Column(NamedTuple):
    """A name and the kind of value under it: one of `KINDS`, or "instant" (a zoned datetime).

    In a result it may also be "any", which leaves it to the values.
    """

    name: str
    kind: str = "text"


# The columns that `details` may add, in their order.
DETAILS = {
    "Frequency": "integer",
    "Rows": "integer",
    "Share": "float",
    "OtherShare": "float",
    "Ratio": "float",
    "Variants": "text",
    "Abbreviation": "text",
    "Example": "text",
    "Source": "text",
}


class Subject(NamedTuple):
    """What a result is about, for a title. `against` is the name of another input, or "rest"."""

    source: str
    by: str | None = None
    against: str | None = None
    is_cleaned: bool = False


class Result:
    """Columns with a schema.

    `notes` are the `Notes` of the run. `options` are those that made the result, and `evidence`
    is what a report shows beside it.
    """

    # The outputs stand on results, so the package hands them in from above.
    outputs: ClassVar[Callable[[str], Any]]

    schema: Sequence[Column]
    notes: Iterable[str] = ()
    subject: Subject | None = None
    options: Any = None
    evidence: Any = None

    def columns(self) -> Sequence[list[Any]]:
        """Return a list for each column of the schema."""
        raise NotImplementedError

    def chunks(self) -> Iterator[Sequence[list[Any]]]:
        """Yield the columns a stretch of rows at a time."""
        yield self.columns()

    def save(self, destination: str | os.PathLike[str], **options: Any) -> None:
        """Write a file of any format that `-o` writes, or a table at a database URL.

        The options are `overwrite`, `append`, `table`, `compression` and `exact`.
        """
        Result.outputs("saving").save(self, destination, **options)

    def to_dict(
        self, *, term_column: str = "Term", score_column: str = "Score"
    ) -> dict[str, list[Any]]:
        """Return each column as a list. The other conversions take the same two names."""
        names = {"Term": term_column, "Score": score_column}
        headers = (names.get(name, name) for name, _ in self.schema)
        return dict(zip(headers, self.columns(), strict=True))

    def to_pandas(self, **names: str) -> Any:
        pandas = require("pandas", extra="frames")
        return pandas.DataFrame(
            {
                name: pandas.Series(values, dtype=None if None in values else kind)
                for name, values, kind in self._typed(names)
            }
        )

    def to_polars(self, **names: str) -> Any:
        polars = require("polars", extra="frames")
        return polars.DataFrame([polars.Series(*column) for column in self._typed(names)])

    def to_arrow(self, **names: str) -> Any:
        arrow = require("pyarrow", extra="arrow")
        kinds = {str: arrow.string(), int: arrow.int64(), float: arrow.float64(), None: None}
        return arrow.table(
            {name: arrow.array(values, kinds[kind]) for name, values, kind in self._typed(names)}
        )

    def _typed(self, names: dict[str, str]) -> Iterator[tuple[str, list[Any], Any]]:
        for (name, values), column in zip(self.to_dict(**names).items(), self.schema, strict=True):
            yield name, values, _TYPES.get(column.kind)

    def _shown(self) -> tuple[list[list[str]], str]:
        """Return the header and the first rows as text, and a line about the rest."""
        columns = self.columns()
        rows = zip(*(column[:SHOWN_ROWS] for column in columns), strict=True)
        cells = [[_as_text(value) for value in row] for row in rows]
        more = len(columns[0]) - SHOWN_ROWS
        return [[c.name for c in self.schema], *cells], f"... and {more:,} more" * (more > 0)

    def __repr__(self) -> str:
        rows, rest = self._shown()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pads = [str.rjust if kind in ("integer", "float") else str.ljust for _, kind in self.schema]
        lines = (zip(pads, row, widths, strict=True) for row in rows)
        table = ["  ".join(pad(cell, width) for pad, cell, width in line) for line in lines]
        return "\n".join(line.rstrip() for line in [*table, rest] if line)

    def _repr_html_(self) -> str:
        from html import escape

        (header, *rows), rest = self._shown()
        head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
        body = "".join(
            "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{rest}"


def _as_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}".rstrip("0").rstrip(".")
    return "" if value is None else printable(str(value))


def printable(text: str) -> str:
    """Return one line that cannot steer the terminal."""
    return re.sub(_CONTROLS, " ", text)


class Stream(Result):
    """A result that may be too large to hold. It can be read once."""

    def __init__(self, schema: Sequence[Column], chunks: Iterable[Sequence[list[Any]]]) -> None:
        self.schema, self._chunks = schema, chunks

    @classmethod
    def of_rows(cls, schema: Sequence[Column], rows: Iterable[Sequence[Any]]) -> Self:
        """Take few rows at a time, since each may hold a whole document."""
        rows = iter(rows)
        return cls(schema, iter(lambda: [*map(list, zip(*islice(rows, 50), strict=True))], []))

    def chunks(self) -> Iterator[Sequence[list[Any]]]:
        return iter(self._chunks)


class Records(Result, Sequence[Item]):
    """A sequence of named tuples, which is stored as a list for each field.

    `class Matches(Records[Match], record=Match)` takes its schema from `Match`: the field `term`
    gives the column `Term` and the list `terms`.
    """

    row_count = 0  # how many rows of text a result with a `row` field was made from
    _make: ClassVar[Any]  # gives an item for its values

    def __init_subclass__(cls, record: Any = None) -> None:
        if record is None:
            return
        fields = record.__annotations__
        if "_make" not in vars(cls):
            cls._make = record._make
        cls.schema = [Column(f.title().replace("_", ""), _KINDS[fields[f]]) for f in fields]
        for index, field in enumerate(fields):
            plural = field[:-1] + "ies" if field.endswith("y") else field.removesuffix("s") + "s"
            setattr(cls, plural, property(lambda self, index=index: self._lists[index]))  # type: ignore[misc]

    def __init__(self, *columns: list[Any]) -> None:
        self._lists = columns or tuple([] for _ in self.schema)

    def columns(self) -> Sequence[list[Any]]:
        return self._lists

    def __len__(self) -> int:
        return len(self._lists[0])

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Item | Self:
        if not isinstance(index, slice):
            return type(self)._make(column[index] for column in self._lists)
        part = type(self)()
        vars(part).update(vars(self), _lists=tuple(column[index] for column in self._lists))
        return part

    def __iter__(self) -> Iterator[Item]:
        return map(type(self)._make, zip(*self._lists, strict=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Records | list | tuple):
            return NotImplemented
        return list(self) == list(other)


class RowRecords(Records[Item]):
    """Records that start with a `row` and a `term`, in row order."""

    rows: list[int]
    terms: list[str]

    def to_lists(self) -> list[list[str]]:
        """Return a plain list of terms for each row of the input, to be a column beside it."""
        lists: list[list[str]] = [[] for _ in range(self.row_count)]
        for row, term in zip(self.rows, self.terms, strict=True):
            lists[row].append(term)
        return lists


class Term(NamedTuple):
    term: str
    score: float


class Terms(Records[tuple[str, float]], record=Term):
    """(term, score) pairs, best first, and ties in the order of their terms.

    `row_count` is the number of rows with text that they were counted in.
    """

    terms: list[str]
    scores: list[float]
    ranked: Any  # where their counts lie, until the extractor has added the details

    def __contains__(self, item: object) -> bool:
        """Take a term or a pair."""
        return item in (self.terms if isinstance(item, str) else iter(self))

    def __iter__(self) -> Iterator[tuple[str, float]]:
        return zip(self.terms, self.scores, strict=True)

    @staticmethod
    def _make(values: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(values)[:2]

    @property
    def details(self) -> dict[str, list[Any]]:
        """The columns after the term and the score."""
        return {c.name: values for c, values in zip(self.schema[2:], self._lists[2:], strict=True)}

    def add_details(self, **columns: list[Any]) -> None:
        """Add columns that `DETAILS` names, each with a value for each term."""
        columns = self.details | columns
        names = sorted(columns, key=list(DETAILS).index)
        self.schema = [*self.schema[:2], *(Column(name, DETAILS[name]) for name in names)]
        self._lists = (self.terms, self.scores, *map(columns.__getitem__, names))

    def plot(self, top: int = 20, *, title: str | None = None, ax: Any = None) -> Any:
        """Draw the top terms as bars, on `ax` if given, and return the Matplotlib axes."""
        return Result.outputs("report.charts").plot_terms(self, top, ax, title)


class RowTerms(Terms):
    """The terms of a single string. They print on one line, to fit a cell of a data frame."""

    def __str__(self) -> str:
        (_, *rows), rest = self._shown()
        return f"{', '.join(f'{term}: {score}' for term, score, *_ in rows)} {rest}".rstrip()


class Groups(Result, dict[Hashable, Terms]):
    """The terms of each group: numbers and dates in their order, others in that of first rows."""

    series: Mapping[str, Sequence[int]] = {}  # for a terminal: the top terms' rows in each period

    @cached_property
    def schema(self) -> list[Column]:  # type: ignore[override]
        return [Column("Group", "any"), *next(iter(self.values()), Terms).schema]

    @property
    def sizes(self) -> dict[Hashable, int]:
        """The number of rows with text in each group."""
        return {group: terms.row_count for group, terms in self.items()}

    def chunks(self) -> Iterator[Sequence[list[Any]]]:
        return ([[group] * len(terms), *terms.columns()] for group, terms in self.items())

    def columns(self) -> list[list[Any]]:
        pieces = list(zip(*self.chunks(), strict=True)) or [() for _ in self.schema]
        return [list(chain.from_iterable(piece)) for piece in pieces]

    def plot(self, top: int = 8, *, title: str | None = None, max_groups: int = 12) -> Any:
        """Draw the groups that have the most terms side by side, and return a list of axes."""
        return Result.outputs("report.charts").plot_groups(self, top, max_groups, title)


class Theme(NamedTuple):
    theme: str
    rows: int
    share: float
    terms: str
    example: str
    rating: float | None
    group: Any


class Themes(Records[Theme], record=Theme):
    """Themes, largest first and with Other last, of all rows or of each group.

    `labels` has each input row's theme, or None if the row has no text.
    """

    themes: list[str]
    rows: list[int]
    ratings: list[float | None]
    labels: list[str | None]

    def choose_columns(self, is_grouped: bool, is_rated: bool) -> Self:
        *usual, rating, group = Themes.schema
        self.schema = [*[group] * is_grouped, *usual, *[rating] * is_rated]
        self.is_grouped = is_grouped
        return self

    def columns(self) -> Sequence[list[Any]]:
        first = [self._lists[-1]] if self.is_grouped else []
        return [*first, *self._lists][: len(self.schema)]

    @property
    def sizes(self) -> Counter[Any]:
        """The number of rows with text in each group."""
        sizes = Counter[Any]()
        for line in self:
            sizes[line.group] += line.rows
        return sizes

    def by_group(self, most: int) -> tuple[list[str], dict[Any, dict[str, Theme]], str]:
        """Return the themes, their lines in the latest periods or largest groups, and a caveat."""
        totals, lines = Counter[str](), dict[Any, dict[str, Theme]]()
        for line in self:
            totals[line.theme] += line.rows if line.theme != OTHER_THEME else -1
            lines.setdefault(line.group, {})[line.theme] = line
        shown = [*lines][-most:] if self.options.every else dict(self.sizes.most_common(most))
        noun = self.options.every or "group"
        rest = f"These are {most} of {len(lines):,} {noun}s. " if len(lines) > most else ""
        return [*dict(totals.most_common())], {g: lines[g] for g in lines if g in shown}, rest

    def plot(self, *, title: str | None = None) -> Any:
        """Draw the shares, as bars or as a grid of groups, and return the Matplotlib axes."""
        return Result.outputs("report.charts").plot_themes(self, title)


class Match(NamedTuple):
    row: int
    term: str
    frequency: int


class Matches(RowRecords[Match], record=Match):
    """How often each term occurs in each row, in row order."""

    frequencies: list[int]


class Occurrence(NamedTuple):
    row: int
    term: str
    start: int
    end: int


class Occurrences(RowRecords[Occurrence], record=Occurrence):
    """Every occurrence of a term, in text order, with each phrase before its own nouns."""

    starts: list[int]
    ends: list[int]


class Word(NamedTuple):
    text: str
    start: int
    end: int
    tag: str
    stem: str
    sentence: int


class Words(Records[Word], record=Word):
    """The words of a text in order, without its punctuation."""
