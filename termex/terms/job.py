"""Count the terms of some rows, and rank them."""

from collections.abc import Sequence
from functools import cached_property
from heapq import merge
from itertools import islice
from typing import Any

from termex.options import DEFAULT_THRESHOLD
from termex.results import Groups, Terms
from termex.run.batch import Batch
from termex.run.job import Job
from termex.terms.pipeline import Exclusions, Pipeline
from termex.terms.ranking import Ranker
from termex.terms.tally import Tally
from termex.text.tokenizer import Tokenizer


class PipelineJob(Job):
    @cached_property
    def exclusions(self) -> Exclusions:
        return Exclusions(self.options)

    def new_worker(self) -> Any:
        return Pipeline(self.options, self.exclusions)


class CountJob(PipelineJob):
    """Its result is the `Tally`.

    A `follower` learns more in the same pass: `follower.count(pipeline, batch, targets)` is called
    in place of the pipeline's own.
    """

    follower: Any = None

    def new_total(self) -> Tally:
        return Tally()

    def step(self, pipeline: Pipeline, batch: Batch, tally: Tally) -> Any:
        if self.options.every and batch.groups:
            batch.groups = tally.marks(batch.groups, self.options.every, self.options.dates)
        tally.count(pipeline, batch, self.follower)

    def size(self, tally: Tally) -> int:
        return tally.size


class ExtractJob(CountJob):
    """Its result is `Terms` or `Groups`. A second source is the other side of a comparison.

    `side` is "rest" or "earlier". `counted` adds the columns Frequency, Rows and Share.
    """

    schema = Terms.schema
    order = ("Group", "-Score", "Term")
    is_grouped = False
    side: str | None = None
    threshold = DEFAULT_THRESHOLD
    counted = False
    evidence: Any = None
    for_report = False

    @property
    def top(self) -> int | None:  # type: ignore[override]
        return self.options.top

    def result(self, tally: Tally, other: Tally | None = None) -> Terms | Groups:
        ranker = Ranker(self.options, self.counted, self.evidence, self.for_report)
        if self.is_grouped:
            return ranker.rank_groups(tally, self.side or other)
        return ranker.rank(tally, other, self.threshold)

    def shares(self, tally: Tally, count: int) -> Sequence[Any]:
        tokenizer = Tokenizer(self.options, merges=False)
        return tally.shares(count, tokenizer.wording(self.options.case_sensitive))

    def join(self, results: Sequence[Any]) -> Any:
        """Every share has every group, and the totals of all rows."""
        if self.is_grouped:
            for group in results[0]:
                self._join([groups[group] for groups in results])
            results[0].series = {term: own for each in results for term, own in each.series.items()}
        else:
            self._join(results)
        return results[0]

    def _join(self, shares: Sequence[Terms]) -> None:
        lines = [list(zip(*terms.columns(), strict=True)) for terms in shares]
        best = list(islice(merge(*lines, key=lambda line: (-line[1], line[0])), self.top))
        for index, column in enumerate(shares[0].columns()):
            column[:] = [line[index] for line in best]
