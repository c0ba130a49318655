"""List each row's terms, or every place where a term stands."""

from collections.abc import Sequence
from typing import Any

from termex.results import Column, Matches, Occurrences, Result
from termex.run.batch import Batch
from termex.run.job import Columns
from termex.terms.counts import Counts
from termex.terms.job import CountJob, PipelineJob
from termex.terms.pipeline import Pipeline
from termex.terms.speller import Speller
from termex.terms.tally import Tally, note_foreign_rows


class TermSpellings(Result):
    """The one spelling that each counted key is shown in."""

    schema = (Column("Key"), Column("Term"))

    def __init__(self, counts: Counts) -> None:
        self._counts, self.spell = counts, Speller(counts).spell

    def columns(self) -> list[list[Any]]:
        keys = self._counts.keys()
        return [keys, self.spell(keys)]


class PerRowJob(CountJob):
    """A term has one spelling in all rows, which is known only when all are counted."""

    schema, records, is_keyed = Matches.schema, Matches, True

    def step(self, pipeline: Pipeline, batch: Batch, tally: Tally) -> Columns:
        threshold, top = self.options.threshold or 1, self.options.top
        return pipeline.count_each(batch, tally[None], threshold, top)

    def result(self, tally: Tally) -> TermSpellings:
        note_foreign_rows(tally.foreign_rows)
        return TermSpellings(tally.total())

    def shares(self, tally: Tally, count: int) -> Sequence[Any]:
        return tally.shares(count)


class LocateJob(PipelineJob):
    schema, records = Occurrences.schema, Occurrences

    def step(self, pipeline: Pipeline, batch: Batch, total: None) -> Columns:
        pipeline.take_foreign_rows()
        columns = pipeline.locate(batch)
        note_foreign_rows(pipeline.take_foreign_rows())
        return columns
