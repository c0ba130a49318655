"""What one pass over some rows computes. A job knows no runner."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from termex.options import Options
from termex.results import Column
from termex.run.batch import Batch
from termex.run.workers import WorkerPool, usable_threads

Columns = Sequence[list[Any]]


class Job:
    """A worker for each thread, a step for each batch, how totals merge, and the result.

    A job with `records` gives lines for each row: its steps return their columns, the first of
    which has the rows. Any other job adds to a total, which must merge in any order to the same
    result. A job can be pickled, and leaves its cached properties behind.
    """

    schema: Sequence[Column] = ()
    records: Any = None  # the class of its result
    # Its steps also add to a total, whose result can `spell` the keys in their second column.
    is_keyed = False
    # If it has `shares`: what sorts their results' lines ("-" is descending), and how many stay.
    order: Sequence[str] = ()
    top: int | None = None

    def __init__(self, options: Options) -> None:
        self.options = options
        # A spaCy pipeline holds the GIL, so threads would gain nothing.
        self.threads = 1 if options.tagger is not None else options.threads or usable_threads()

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    @cached_property
    def workers(self) -> WorkerPool:
        return WorkerPool(self.new_worker)

    def replace(self, kind: Any = None, **changes: Any) -> Any:
        """Return a job of this or a like kind, with the same workers, which stay warm."""
        job = object.__new__(kind or type(self))
        vars(job).update(vars(self), workers=self.workers, **changes)
        return job

    def new_worker(self) -> Any:
        """Return what one thread works with, if it needs anything."""

    def new_total(self) -> Any:
        """Return an empty total. It can be pickled, and can `absorb` another."""
        return None

    def step(self, worker: Any, batch: Batch, total: Any) -> Columns | None:
        raise NotImplementedError

    def size(self, total: Any) -> int:
        """Return about how many terms a total holds, so that a runner can bound its memory."""
        return 0

    def result(self, *totals: Any) -> Any:
        return totals[0]

    def shares(self, total: Any, count: int) -> Sequence[Any]:
        """Deal a total out by key, so that machines can each work out a share of the result."""
        return [total]

    def join(self, results: Sequence[Any]) -> Any:
        """Return the result, from those of its shares."""
        return results[0]
