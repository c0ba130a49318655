"""What runs any job over any source, and the runner that does so in this process."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from math import inf
from typing import Any

from termex.run.batch import Batch
from termex.run.job import Columns, Job
from termex.run.notes import Notes
from termex.run.rows import Rows
from termex.run.source import Source
from termex.run.spool import Spool

# Past this many terms among them, threads pool their totals, so that memory does not multiply.
TERMS_HELD_APART = 800_000


class Runner:
    """Runs a job here, in its threads. A runner knows no job.

    With `quiet`, a job's own notes are dropped, since another pass will make them.
    """

    is_local = True  # The job's steps share this process's memory.
    cores: int | None = None  # for each task's threads and workers; by default, all
    starting_threads: Any = nullcontext

    def answer(self, job: Job, *sources: Source) -> Any:
        """Run the last job of a call, and return its result or its `RowResults`."""
        return RowResults(self, job, sources[0]) if job.records else self.fold(job, *sources)

    def fold(self, job: Job, *sources: Source, quiet: bool = False) -> Any:
        """Return the job's result for the totals of the sources."""
        totals = [job.new_total() for _ in sources]
        for source, total in zip(sources, totals, strict=True):
            for _ in self.map(job, source, total, quiet=quiet):
                pass
        with Notes() if quiet else nullcontext():
            return job.result(*totals)

    def map(
        self, job: Job, source: Source, total: Any, *, quiet: bool = False
    ) -> Iterator[tuple[Rows, Columns]]:
        """Yield each batch's rows in order, with its step's columns. Steps add to `total`."""
        most = TERMS_HELD_APART / self.threads(job) if self.threads(job) > 1 else inf
        return self.steps(job, source, lambda part: total.absorb(part), most, quiet)

    def map_documents(self, source: Any, read: Callable[[Any], Iterator[Any]]) -> Iterator[Any]:
        """Yield, in order, the one item that `read(part)` gives for each document of a source."""
        (part,) = source.document_parts()
        for done, item in enumerate(read(part), 1):
            yield item
            source.on_progress(1, done / len(part.files))

    def map_values(
        self, values: Iterable[Any], read: Callable[[Iterable[Any]], Iterator[Any]]
    ) -> Iterator[Any]:
        """Yield what `read` gives for the values, of which it may get a stretch at a time."""
        return read(values)

    def threads(self, job: Job) -> int:
        return job.threads

    def steps(
        self,
        job: Job,
        source: Source,
        hand_over: Callable[[Any], None],
        most: float,
        quiet: bool = False,
    ) -> Iterator[tuple[Rows, Columns]]:
        """Do what `map` does, and hand each thread's total over: past `most` terms, and last."""
        totals: dict[int, Any] = {}
        lock = threading.Lock()

        def step(worker: Any, batch: Batch) -> tuple[Rows, Any, Notes]:
            if (thread := threading.get_ident()) not in totals:
                totals[thread] = job.new_total()
            with Notes() as notes:
                if source.filter is not None:
                    source.filter(batch)
                columns = job.step(worker, batch, totals[thread])
            if job.size(totals[thread]) > most:
                with lock:
                    hand_over(totals.pop(thread))
            return batch.rows, columns, notes

        work = source.batches()
        for rows, columns, notes in job.workers.map(
            step, work, self.threads(job), self.starting_threads
        ):
            if notes and not quiet:
                notes.pass_on()
            yield rows, columns
        for total in totals.values():
            if total is not None:
                hand_over(total)


class RowResults:
    """The lines that a job gives for each row. They can be streamed, or gathered, once."""

    def __init__(self, runner: Runner, job: Job, source: Source) -> None:
        self._job, self._total = job, job.new_total()
        self._steps = runner.map(job, source, self._total)

    def __iter__(self) -> Iterator[tuple[Rows, Columns]]:
        """Yield each batch's rows with its columns, whose first has places among those rows."""
        for rows, (places, *columns) in self._spelled() if self._job.is_keyed else self._steps:
            yield rows, [[place - rows.first for place in places], *columns]

    def _spelled(self) -> Iterator[tuple[Rows, Columns]]:
        waiting = Spool()
        for step in self._steps:
            waiting.append(step)
        spell = self._job.result(self._total).spell
        for rows, (places, keys, *columns) in waiting:
            yield rows, [places, spell(keys), *columns]

    def gather(self) -> Any:
        """Return all the lines of a source that was read here, as the job's `records`."""
        found = self._job.records()
        for rows, columns in self._steps:
            found.row_count += rows.size
            for column, more in zip(found.columns(), columns, strict=True):
                column += more
        if self._job.is_keyed:
            keys = found.columns()[1]
            keys[:] = self._job.result(self._total).spell(keys)
        return found
