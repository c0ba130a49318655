"""Judge a column of dates by itself, ahead of a job whose result comes only later."""

from collections import Counter

from termex.run.batch import Batch
from termex.run.job import Job
from termex.terms.periods.calendar import Calendar


class MarkCounts(Counter[str]):
    """The rows with text that have each mark."""

    absorb = Counter.update


class DatesJob(Job):
    new_total = MarkCounts

    def new_worker(self) -> Calendar:
        return Calendar(self.options.every, self.options.dates)

    def step(self, calendar: Calendar, batch: Batch, counts: MarkCounts) -> None:
        for mark, text in zip(calendar.marks(batch.groups), batch.strings(), strict=True):
            counts[mark] += bool(text.strip())
