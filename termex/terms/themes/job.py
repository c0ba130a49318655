"""Label rows by a codebook: each row for itself, or counted by theme."""

import re
from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from termex.errors import RowTypeError
from termex.results import OTHER_THEME, Records, Themes
from termex.run.batch import Batch
from termex.run.job import Columns, Job
from termex.run.notes import note_count
from termex.run.rows import values
from termex.terms.tally import note_foreign_rows
from termex.terms.themes.codebook import Codebook
from termex.terms.themes.evidence import Evidence, EvidenceReader
from termex.terms.themes.labeller import OTHER, Labeller
from termex.terms.themes.tally import RATING_STEPS, ThemeExample, ThemeSums, ThemeTally

_EXAMPLE_LENGTHS = 40, 160  # characters that read well on a slide
_RATING = re.compile(r"\s*([-+]?\d{1,9}(?:[.,]\d+)?)(?![\d.,])")
_UNRATED = [f"{rows} no number for a rating." for rows in ("1 row has", "{count} rows have")]


class Label(NamedTuple):
    row: int
    theme: str
    because: str


class Labels(Records[Label], record=Label):
    """Each row's theme, and the words that decided."""


class LabelJob(Job):
    """Give it its `codebook` with `replace`."""

    schema, records = Labels.schema, Labels
    codebook: Codebook

    def new_worker(self) -> EvidenceReader:
        return EvidenceReader(self.options)

    @cached_property
    def lines(self) -> Codebook:
        """A tie goes to the earlier line, so their order must owe nothing to names or sizes."""
        return Codebook(sorted(self.codebook, key=lambda line: line.terms))

    @cached_property
    def labeller(self) -> Labeller:
        reader = self.workers.borrow()
        labeller = Labeller(reader, [line.terms for line in self.lines])
        self.workers.give_back(reader)
        return labeller

    def label(self, reader: EvidenceReader, batch: Batch) -> tuple[Evidence, Any, Any, Any, list]:
        """Return the evidence, its listed terms, and each row's line, score and theme."""
        evidence = reader.of_batch(batch)
        note_foreign_rows(reader.pipeline.take_foreign_rows())
        matches = self.labeller.matches(evidence)
        lines, scores = self.labeller.label(evidence, matches)
        names = [*(line.name for line in self.lines), OTHER_THEME]
        labelled = zip(evidence.texts, lines.tolist(), strict=True)
        themes = [names[line] if text.strip() else None for text, line in labelled]
        return evidence, matches, lines, scores, themes

    def step(self, reader: EvidenceReader, batch: Batch, total: Any) -> Columns | None:
        evidence, matches, lines, _, themes = self.label(reader, batch)
        because: list[Any] = [None] * batch.count
        for row, start, end in self.labeller.reasons(evidence, matches, lines):
            words = evidence.texts[row][start:end]
            because[row] = words if because[row] is None else f"{because[row]}, {words}"
        return [list(range(batch.first_row, batch.first_row + batch.count)), themes, because]


class ThemesJob(LabelJob):
    """Its result is `Themes`. The rows' one kept column, if any, has their ratings.

    With `gives_labels`, its steps return the rows' themes. `cite` is that of the source.
    """

    records = None  # type: ignore[assignment]
    new_total = ThemeTally
    is_grouped = is_rated = gives_labels = False
    most_examples = 1
    cite: Any = None

    def step(self, reader: EvidenceReader, batch: Batch, tally: Any) -> Columns | None:
        evidence, _, lines, scores, themes = self.label(reader, batch)
        groups = batch.groups or [None] * batch.count
        if self.options.every:
            groups = tally.marks(groups, self.options.every, self.options.dates)
        members: dict[tuple[Hashable, str], list[int]] = {}
        try:
            for row, key in enumerate(zip(groups, themes, strict=True)):
                members.setdefault(key, []).append(row)
        except TypeError as error:
            raise RowTypeError(f"by has a value that cannot name a group: {error}.") from None
        ratings = [*map(_rating, values(batch.rows.kept[0], "rating"))] if self.is_rated else []
        lengths = np.fromiter(map(len, evidence.texts), int, batch.count)
        fit = np.minimum(lengths / _EXAMPLE_LENGTHS[0], _EXAMPLE_LENGTHS[1] / (lengths + 1))
        demerits = (-np.where(lines == OTHER, 1, scores) * fit.clip(0, 1) ** 0.5).tolist()
        citations, first = self.cite and self.cite(batch.rows), batch.first_row
        for (group, theme), rows in members.items():
            if theme is None:
                continue
            examples: dict[str, ThemeExample] = {}
            for n in sorted(rows, key=demerits.__getitem__):
                text, origin = _excerpt(evidence.texts[n]), citations and citations.of(n, 0)
                examples.setdefault(text, ThemeExample(demerits[n], first + n, text, group, origin))
                if len(examples) == self.most_examples:
                    break
            rated = [r for n in rows for r in ratings[n : n + 1] if r is not None]
            sums = len(rows), len(rated), sum(rated), first + rows[0], tuple(examples.values())
            tally[group].update({theme: ThemeSums(*sums)})
            note_count((len(rows) - len(rated)) * self.is_rated, *_UNRATED)
        return [themes] if self.gives_labels else None

    def result(self, tally: ThemeTally) -> Themes:
        return tally.themes(self.codebook.cells(), self.options, self.is_grouped, self.is_rated)


def _rating(cell: Any) -> int | None:
    """Read the number that a cell opens with, as in "4/5" or "4,5 stars", in RATING_STEPS."""
    number = _RATING.match(f"{cell:f}" if isinstance(cell, float) else str(cell))
    return round(float(number[1].replace(",", ".")) * RATING_STEPS) if number else None


def _excerpt(text: str) -> str:
    text = " ".join(text[: 4 * _EXAMPLE_LENGTHS[1]].split())
    most = 2 * _EXAMPLE_LENGTHS[1]
    return text if len(text) <= most else text[:most].rpartition(" ")[0] + " …"
