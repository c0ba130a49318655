"""A table of a document, cleaned on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from termex.documents.blocks import Line, RawTable, lines_of, text_of
from termex.documents.tables.grid import TableGrid, parents_of
from termex.extras import require


@dataclass(eq=False)
class Table:
    """Rows and columns of text, with spans laid out and split numbers joined.

    `preface` holds the last few lines before it, and `section` is what holds it. `previous`
    is a table that it directly follows, whose headers may stand over it too.
    """

    raw: RawTable
    preface: Sequence[Line] = ()
    section: Any = None
    previous: "Table | None" = None

    def extend(self, parts: "Sequence[Table]") -> None:
        """Take in the rows that go on over the next pages."""
        self.raw = RawTable([row for part in (self, *parts) for row in part.raw.rows])
        vars(self).pop("grid", None)

    @cached_property
    def grid(self) -> TableGrid:
        return TableGrid(self.raw.rows)

    @cached_property
    def rows(self) -> list[list[str]]:
        """Every row, the headers first. A header stands over each of its columns; a value once."""
        grid = self.grid
        rows = [[""] * grid.width for _ in grid.rows]
        for number, row in enumerate(grid.rows):
            spread = number < grid.header_count
            for entry in row:
                for column in range(entry.start, entry.end if spread else entry.start + 1):
                    rows[number][column] = entry.text
        return rows

    @property
    def header_count(self) -> int:
        return self.grid.header_count

    @cached_property
    def parents(self) -> list[int | None]:
        """For each row, the number of the row that it is indented under."""
        return parents_of(self.grid.rows, self.header_count)

    @cached_property
    def headed(self) -> "Table":
        """The table whose headers stand over this one: itself, or one that it continues."""
        table = self
        while not table.header_count and table.previous:
            table = vars(table.previous).get("headed", table.previous)
            if table.grid.width != self.grid.width:
                return self
        return table

    @property
    def columns(self) -> list[str]:
        """The name of each column: its headers from the top down."""
        headers = self.headed.rows[: self.headed.header_count]
        return [
            " ".join(dict.fromkeys(row[column] for row in headers if row[column]))
            for column in range(self.grid.width)
        ]

    @property
    def text(self) -> str:
        return text_of(lines_of([self.raw]))

    def parent_labels(self, row: int) -> list[str]:
        """Return the labels that a row stands under, the outermost first."""
        parent = self.parents[row]
        return [] if parent is None else [*self.parent_labels(parent), self.rows[parent][0]]

    def to_dict(self) -> dict[str, Any]:
        return {"table": self.rows, "header_count": self.header_count, "parents": self.parents}

    def to_pandas(self) -> Any:
        """Return the rows under the headers, as printed. Parent labels, if any, are the index."""
        pandas = require("pandas", extra="frames")
        body = range(self.header_count, len(self.rows))
        parents = [" > ".join(self.parent_labels(row)) for row in body]
        return pandas.DataFrame(
            self.rows[self.header_count :],
            columns=self.columns if self.headed.header_count else None,
            index=pandas.Index(parents, name="Parent") if any(parents) else None,
        )

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows)} rows and {self.grid.width} columns>"
