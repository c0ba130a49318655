"""The further readings of the text that a report needs."""

from collections import Counter
from typing import Any, NamedTuple

from termex.run.batch import Batch
from termex.terms.describe.job import DescribeJob, Sayings
from termex.terms.lookup.job import LookupJob
from termex.terms.themes.job import ThemesJob
from termex.terms.themes.tally import MOST_EXAMPLES, ThemeTally


class PhraseCounts(Counter[tuple[Any, ...]]):
    """Its keys have a phrase, a group, and "rows" or "mentions"."""

    absorb = Counter.update


class PhraseJob(LookupJob):
    """Counts some phrases in each group."""

    records, new_total, numbers = None, PhraseCounts, "last"

    def step(self, finder: Any, batch: Batch, counts: Any) -> Any:
        for row, phrase, mentions in zip(*finder.find(batch), strict=True):
            group = batch.groups[row - batch.first_row] if batch.groups else None
            counts[phrase, group, "rows"] += 1
            counts[phrase, group, "mentions"] += mentions


class ThemeSayings(NamedTuple):
    tally: ThemeTally
    sayings: Sayings

    def absorb(self, other: "ThemeSayings") -> None:
        self.tally.absorb(other.tally)
        self.sayings.absorb(other.sayings)


class ThemeSayingsJob(ThemesJob):
    """Labels the rows, and has `describing` take their themes for groups."""

    describing: DescribeJob
    gives_labels, most_examples = True, MOST_EXAMPLES

    def new_total(self) -> Any:  # type: ignore[override]
        return ThemeSayings(ThemeTally(), Sayings())

    def step(self, reader: Any, batch: Batch, total: ThemeSayings) -> None:
        (batch.groups,) = super().step(reader, batch, total.tally)  # type: ignore[misc]
        counter = self.describing.workers.borrow()
        self.describing.step(counter, batch, total.sayings)
        self.describing.workers.give_back(counter)

    def result(self, total: Any) -> Any:
        return total
