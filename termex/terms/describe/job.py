"""Count what some rows say of each term of a list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from termex.options import DEFAULT_THRESHOLD
from termex.results import Column, Groups, Records
from termex.run.batch import Batch
from termex.terms.describe.sayings import SayingCounter
from termex.terms.describe.tones import tone_of
from termex.terms.job import PipelineJob
from termex.terms.tally import Tally, note_foreign_rows


class Description(NamedTuple):
    term: str
    said: str
    rows: int
    tone: str


class Descriptions(Records[Description], record=Description):
    """What is said of each term, with the most rows first, and among those the most mentions."""

    terms: list[str]
    rows: list[int]


class DescribedGroups(Groups):
    schema = [Column("Group", "any"), *Descriptions.schema]  # noqa: RUF012


class Sayings:
    """The rows and the mentions of each (group, term, key, wording). `tally` counts all rows."""

    def __init__(self) -> None:
        self.counts: dict[tuple[Any, ...], tuple[int, int]] = {}
        self.tally = Tally()

    def add(self, saying: tuple[Any, ...], rows: int, mentions: int) -> None:
        known = self.counts.get(saying, (0, 0))
        self.counts[saying] = known[0] + rows, known[1] + mentions

    def absorb(self, other: "Sayings") -> None:
        for saying, counts in other.counts.items():
            self.add(saying, *counts)
        self.tally.absorb(other.tally)


class DescribeJob(PipelineJob):
    """Give it its `terms` with `replace`. Its result is `Descriptions` or `DescribedGroups`."""

    schema = Descriptions.schema
    new_total = Sayings
    terms: Sequence[str] = ()
    is_grouped = False

    def new_worker(self) -> SayingCounter:
        return SayingCounter(super().new_worker())

    def step(self, counter: SayingCounter, batch: Batch, sayings: Sayings) -> None:
        if self.options.every and batch.groups:
            batch.groups = sayings.tally.marks(batch.groups, self.options.every, self.options.dates)
        counter.set_terms(self.terms, self.options.case_sensitive, is_brief=batch.count == 1)
        sayings.tally.count(counter.pipeline, batch, counter)
        for place, *saying, rows, mentions in counter.take():
            sayings.add((batch.groups[place] if self.is_grouped else None, *saying), rows, mentions)
        note_foreign_rows(counter.pipeline.take_foreign_rows())

    def result(self, sayings: Sayings) -> Descriptions | DescribedGroups:
        tally = sayings.tally
        periods = tally.settle_periods()[0] if self.options.every else {}
        lines = defaultdict(list)
        for (group, *saying), counts in sayings.counts.items():
            lines[periods.get(group, group) if self.is_grouped else None].append((*saying, *counts))
        least = self.options.threshold or min(DEFAULT_THRESHOLD, tally.total().rows)
        places = {term: place for place, term in enumerate(self.terms)}
        if not self.is_grouped:
            return self.ranked(lines[None], least, places)
        groups = DescribedGroups()
        groups.options = self.options
        for group, own in tally.periods() if periods else tally.in_order():
            found: Any = self.ranked(lines[group], least, places)
            groups[group], found.row_count = found, own.rows
        return groups

    def ranked(self, lines: Iterable[tuple], least: int, places: dict[str, int]) -> Descriptions:
        """Count the inflections of a saying together, under their commonest wording."""
        merged: dict[tuple[str, str], tuple[Counter[str], list[int]]] = {}
        for term, key, wording, rows, mentions in sorted(lines):
            wordings, totals = merged.setdefault((term, key), (Counter(), [0, 0]))
            wordings[wording] += rows
            totals[:] = totals[0] - rows, totals[1] - mentions
        ranked: list[Any] = sorted(
            (*totals, places[term], max(wordings, key=wordings.__getitem__), key)
            for (term, key), (wordings, totals) in merged.items()
            if -totals[0] >= least
        )
        found = [
            (self.terms[place], said, -rows, tone_of(self.terms[place], said, key))
            for rows, _, place, said, key in ranked
        ]
        return Descriptions(*map(list, zip(*found, strict=True)))
