"""List the abbreviations that some rows define."""

from typing import NamedTuple

from termex.results import Records
from termex.run.batch import Batch
from termex.run.job import Job
from termex.terms.abbreviations.uses import AbbreviationCounts


class Abbreviation(NamedTuple):
    short: str
    long: str
    frequency: int


class Abbreviations(Records[Abbreviation], record=Abbreviation):
    """Each meaning of each short form, the most used first."""

    shorts: list[str]
    longs: list[str]
    frequencies: list[int]


class AbbreviationsJob(Job):
    schema = Abbreviations.schema
    new_total = AbbreviationCounts

    def step(self, worker: None, batch: Batch, counts: AbbreviationCounts) -> None:
        counts.add_batch(batch)

    def result(self, counts: AbbreviationCounts) -> Abbreviations:
        found = Abbreviations(*counts.listed(self.options.threshold or 1))
        return found if self.options.top is None else found[: self.options.top]
