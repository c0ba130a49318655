"""Count what some rows say of each term of a list."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from termex.options import DEFAULT_THRESHOLD
from termex.results import Records
from termex.run.batch import Batch
from termex.terms.describe.sayings import SayingCounter
from termex.terms.job import PipelineJob
from termex.terms.pipeline import Pipeline
from termex.terms.tally import note_foreign_rows


class Description(NamedTuple):
    term: str
    said: str
    rows: int


class Descriptions(Records[Description], record=Description):
    """What is said of each term, with the most rows first."""

    terms: list[str]
    rows: list[int]


class Sayings(Counter[tuple[int, str, str]]):
    """The rows of each term's number, key and wording, as `SayingCounter.take` gives them."""

    absorb = Counter.update


class DescribeJob(PipelineJob):
    """Give it its `terms` with `about`."""

    schema = Descriptions.schema
    new_total = Sayings
    terms: Sequence[str] = ()
    threshold = DEFAULT_THRESHOLD

    def about(self, terms: Sequence[str], threshold: int = DEFAULT_THRESHOLD) -> "DescribeJob":
        return self.replace(terms=tuple(terms), threshold=threshold)

    def new_worker(self) -> SayingCounter:
        return SayingCounter(super().new_worker())

    def step(self, counter: SayingCounter, batch: Batch, sayings: Sayings) -> None:
        counter.set_terms(self.terms, self.options.case_sensitive, is_brief=batch.count == 1)
        counter.read(batch)
        sayings.update(counter.take())
        note_foreign_rows(counter.pipeline.take_foreign_rows())

    def result(self, sayings: Sayings) -> Descriptions:
        """Count the inflections of a saying together, under their commonest wording."""
        merged: dict[tuple[int, str], list[Any]] = {}
        for minus, (number, key, wording) in sorted([(-n, said) for said, n in sayings.items()]):
            merged.setdefault((number, key), [0, number, wording])[0] += minus
        least = self.options.threshold or self.threshold
        found = Descriptions()
        listed, said, rows = found.columns()
        for minus, number, wording in sorted(merged.values()):
            if -minus >= least:
                listed.append(self.terms[number])
                said.append(wording)
                rows.append(-minus)
        return found


class SayingFollower:
    """Does the work of a `DescribeJob` as the follower of a `CountJob`."""

    def __init__(self, job: DescribeJob) -> None:
        self._job = job
        self._counters: dict[Pipeline, SayingCounter] = {}

    def count(self, pipeline: Pipeline, batch: Batch, targets: list[Any]) -> None:
        if pipeline not in self._counters:
            self._counters[pipeline] = SayingCounter(pipeline)
            self._counters[pipeline].set_terms(self._job.terms, self._job.options.case_sensitive)
        self._counters[pipeline].count(batch, targets)

    def sayings(self) -> Sayings:
        total = Sayings()
        for counter in self._counters.values():
            total.update(counter.take())
        return total
