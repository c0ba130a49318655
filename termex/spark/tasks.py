"""What an executor does for any job: the steps of one part, or the result of one share."""

import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pyspark import cloudpickle

from termex.run.job import Job
from termex.run.notes import Notes
from termex.run.rows import Rows
from termex.run.runner import Runner
from termex.run.source import Source

PART_BITS = 34  # A row's place is its number, with that of its part above these bits.

# A task that holds this many terms hands them on, to bound its memory.
_MOST_TERMS = 400_000
_unpickle = lru_cache(maxsize=2)(pickle.loads)


class Dealt(NamedTuple):
    """One share of a task's total."""

    share: int
    total: Any


class Task:
    """A job and its source's filter, as they are sent to the executors.

    Spark reuses its Python workers, so each prepares them once for all of its tasks. Totals are
    dealt into so many `shares`.
    """

    def __init__(self, job: Job, filter: Any = None, shares: int = 1) -> None:
        self._pickled, self._shares = cloudpickle.dumps((job, filter)), shares

    def run(self, chunks: Iterable[Rows], part: int, notes: Notes) -> Iterator[Any]:
        """Yield a part's rows with their columns, and its `Dealt` totals. Steps add to `notes`."""
        job, filter = _unpickle(self._pickled)
        source = Source(chunks, first_row=part << PART_BITS)
        source.filter = filter
        full: list[Any] = []

        def deal() -> Iterator[Dealt]:
            while full:
                yield from map(Dealt._make, enumerate(job.shares(full.pop(), self._shares)))

        for rows, columns in notes.during(Runner().steps(job, source, full.append, _MOST_TERMS)):
            if columns is not None:
                yield rows, columns
            yield from deal()
        yield from deal()

    def reduce(self, batches: Any, sides: int) -> Iterator[tuple[int, Any, Notes]]:
        """Yield the job's result for each share, from rows of its number, side and total."""
        job, _ = _unpickle(self._pickled)
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        for share, members in groupby(rows, itemgetter(0)):
            totals = [job.new_total() for _ in range(sides)]
            for _, side, item in members:
                totals[side].absorb(pickle.loads(item).total)
            with Notes() as notes:
                result = job.result(*totals)
            yield share, result, notes
