"""Sections, and the ways to look into one or into a whole document."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from termex.documents.blocks import Line, RawTable, lines_of, text_of
from termex.documents.labels import Fit, Label, Wanted, letters_of, quoted
from termex.documents.outline.heading import Heading
from termex.documents.outline.numbering import NUMBER
from termex.documents.raised import RAISED
from termex.documents.tables.lookup import FoundCell, Labels, Query
from termex.documents.tables.table import Table
from termex.errors import AmbiguousError, NotFoundError, OptionError

_SUMMARY = re.compile(r"summary|overview|contents|index|highlights", re.IGNORECASE)
_BETWEEN_SUBJECTS = re.compile(r" ?[;/] ?|,? (?:and|&) |, ", re.IGNORECASE)
_LISTED = 8


class Container:
    """Lines, tables and sections in reading order: a document or one of its sections."""

    contents: "list[Line | Table | Section]"

    @property
    def sections(self) -> "list[Section]":
        """The sections directly under it."""
        return [item for item in self.contents if isinstance(item, Section)]

    @property
    def tables(self) -> list[Table]:
        """Every table under it, at any depth."""
        return [item for _, item in self.walk() if isinstance(item, Table)]

    @property
    def running(self) -> list[str]:
        """The running headers, footers and page numbers, which are in no section."""
        return []

    def walk(self) -> "Iterator[tuple[Container, Line | Table | Section]]":
        """Yield everything under it in reading order, each after what directly holds it."""
        for item in self.contents:
            yield self, item
            if type(item) is Section:
                yield from item.walk()

    @cached_property
    def _all_sections(self) -> "dict[Section, str]":
        """Every section, with the letters of its names, by which a search passes over most."""
        return {
            item: letters_of(
                item.title + item.standardized_title + "".join(item.heading.other_names)
            )
            for _, item in self.walk()
            if isinstance(item, Section)
        }

    def find_sections(self, *path: Wanted) -> "list[Section]":
        """Return the sections at the end of a path, the closest fit first, then in order.

        Each step is a title, a standardized title or a pattern, and may pass over levels. One
        text may hold several steps, as in `partii/item1`.
        """
        if not path:
            raise OptionError("Give the title of a section.")
        found = self._find(path[0])
        if len(path) > 1:
            found = [inner for section in found for inner in section.find_sections(*path[1:])]
        return list(dict.fromkeys(found))

    def section(self, *path: Wanted) -> "Section":
        """Return the first of `find_sections`."""
        if found := self.find_sections(*path):
            return found[0]
        from difflib import get_close_matches

        titles = [section.title for section in self._all_sections]
        near = get_close_matches(str(path[-1]), titles, _LISTED) or titles[:_LISTED]
        hint = f"Its titles include: {', '.join(map(quoted, near))}" if near else "It has none"
        raise NotFoundError(f"The document has no section {quoted(path)}. {hint}.")

    def find_cells(
        self, *, row: Labels, column: int | Labels, after: Wanted | None = None
    ) -> list[FoundCell]:
        """Return every cell that `cell` would choose from, in reading order."""
        query = Query(row, column)
        return query.run(self.tables if after is None else self._table_after(after))

    def cell(self, *, row: Labels, column: int | Labels, after: Wanted | None = None) -> str | None:
        """Return a cell's text as printed, or None.

        `row` is a label, or a list of labels with the parent first. `column` is an index from 0,
        a header, or a list of headers that all stand above the cell. `after` picks the first
        table that follows that text. Matches that hold different values are an AmbiguousError.
        """
        values: dict[str, FoundCell] = {}
        for found in self.find_cells(row=row, column=column, after=after):
            # Statements print $ and % on their first and last rows only.
            values.setdefault(re.sub(rf"[\s$%{RAISED}]", "", found.text), found)
        # A dash fills a cell that has no value, and is no more a rival than a blank one.
        for dash in [text for text in values if not text.strip("-–—−")][: len(values) - 1]:
            del values[dash]
        if len(values) > 1:
            listed = "; ".join(map(_describe, list(values.values())[:_LISTED]))
            more = f"; and {len(values) - _LISTED} more" if len(values) > _LISTED else ""
            raise AmbiguousError(
                f"Row {quoted(row)}, column {quoted(column)} has {len(values)} values: "
                f"{listed}{more}. Add a parent row, a header, a section or `after`."
            )
        return next((found.text for found in values.values()), None)

    def _find(self, wanted: Wanted) -> "list[Section]":
        label = Label(wanted, "A section's title")
        ranked = [
            (rank, item)
            for item, letters in self._all_sections.items()
            if label.letters in letters and (rank := item.rank(label))
        ]
        if not ranked and isinstance(wanted, str):
            first, _, rest = wanted.replace(" > ", "/").strip("/").partition("/")
            if first.strip() and rest.strip():
                return self.find_sections(first, rest)
        found = [section for _, section in sorted(ranked, key=lambda pair: -pair[0])]
        chapters = without_summaries(found)
        return list(dict.fromkeys(chapters + found))

    def _table_after(self, wanted: Wanted) -> list[Table]:
        """Return the table after the text. A line that is that text outranks one that holds it."""
        label = Label(wanted, "after")
        best, chosen = Fit.NONE, []
        seen = label.fit(self.title) if isinstance(self, Section) else Fit.NONE
        for _, item in self.walk():
            if not isinstance(item, Table):
                seen = max(seen, label.fit(item.text if isinstance(item, Line) else item.title))
                continue
            # A caption is often the table's own first row.
            top = [*lines_of([RawTable(item.raw.rows[:1])])]
            if len(top) == 1:
                seen = max(seen, label.fit(top[0].text))
            if min(seen, Fit.NEAR) > best:
                best, chosen = min(seen, Fit.NEAR), [item]
            seen = Fit.NONE
        return chosen


class Section(Container):
    """A heading and all that is under it.

    `kind` is the mapping's class, else `predicted header`, which has no `standardized_title`.
    """

    def __init__(self, heading: Heading, block: int, path: tuple[str, ...]) -> None:
        self.heading = heading
        self.block = block  # the place of its heading among the document's blocks
        self.title = heading.line.text
        self.standardized_title = heading.standardized_title
        self.kind = heading.kind
        self.path = (*path, self.title)
        self.contents = []

    @property
    def text(self) -> str:
        """All that is under the heading, without running headers and page numbers."""
        return text_of(line for _, line in titled_lines(self))

    def rank(self, label: Label) -> int:
        """Return how well a label names this section: 0 for not at all, 4 at best."""
        if self.standardized_title:
            names = [self.title, self.standardized_title, *self.heading.other_names]
            return 4 * any(label.fit(name) > Fit.PART for name in names)
        if label.fit(self.title) > Fit.PART:
            return 3
        number = NUMBER.match(self.title)
        halves = (number[0], self.title[number.end() :]) if number else ()
        if any(label.fit(half) > Fit.PART for half in halves):
            return 2
        # A clause often covers several subjects: "Governing Law; Venue".
        subjects = _BETWEEN_SUBJECTS.split(halves[1]) if halves else ()
        return int(any(" " in one and label.fit(one) > Fit.PART for one in subjects))

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "standardized_title": self.standardized_title,
            "class": self.kind,
            "contents": dicts_of(self.contents),
        }

    def __repr__(self) -> str:
        return f"<Section {self.title!r}>"


def titled_lines(container: Container) -> Iterator[tuple[str, Line]]:
    """Yield every line under it, headings and cells too, each after the title of its section."""
    for holder, item in container.walk():
        if isinstance(item, Section):
            yield item.title, item.heading.line
        else:
            title = holder.title if isinstance(holder, Section) else ""
            for line in lines_of([item.raw if isinstance(item, Table) else item]):
                yield title, line


def without_summaries(sections: list[Section]) -> list[Section]:
    """Leave out those that only sum up or announce a far longer one of the same title."""
    if len(sections) < 2:
        return sections
    lengths = [len(section.text) for section in sections]
    longest, most = sections[lengths.index(max(lengths))], max(lengths)

    def is_summary(section: Section, length: int) -> bool:
        if section.standardized_title or most < 2 * length or section is longest:
            return False
        is_lesser = section.heading.depth > longest.heading.depth
        is_listed = any(_SUMMARY.search(title) for title in {*section.path} - {*longest.path})
        return is_listed or (is_lesser and most > 3 * length) or most > max(10 * length, 2000)

    return [s for s, length in zip(sections, lengths, strict=True) if not is_summary(s, length)]


def dicts_of(contents: list[Line | Table | Section]) -> list[dict[str, Any]]:
    return [{"text": item.text} if isinstance(item, Line) else item.to_dict() for item in contents]


def _describe(found: FoundCell) -> str:
    section = found.table.section
    place = [section.title[:60]] if isinstance(section, Section) else []
    return f"{quoted(found.text)} ({' > '.join([*place, *found.labels, *found.headers])})"
