"""Count the rows of each theme, and what they say, in one pass."""

from typing import Any, NamedTuple

from termex.run.batch import Batch
from termex.terms.describe.job import DescribeJob, Sayings
from termex.terms.themes.job import ThemesJob
from termex.terms.themes.tally import MOST_EXAMPLES, ThemeTally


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
