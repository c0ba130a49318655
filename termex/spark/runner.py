"""Run any job on Spark. Executors read and work, and the driver gets the result."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import pyarrow
from pyspark import StorageLevel
from pyspark.sql import DataFrame, SparkSession, functions

from termex.run.job import Columns, Job
from termex.run.notes import Notes
from termex.run.rows import Rows
from termex.run.runner import Runner
from termex.sources.table import BadRow
from termex.spark.frames import FrameSource
from termex.spark.parts import map_parts, task_count
from termex.spark.tasks import Dealt, Task

# An item with a share is part of a total, and any other is for the driver.
_ITEMS = {"part": "long", "number": "long", "share": "long", "item": "binary"}
_SCHEMA = ", ".join(map(" ".join, _ITEMS.items()))
_USUAL_SHARES = 200
_VALUES_PER_TASK = 40


class _PartEnd(NamedTuple):
    """The notes of reading a part and those of its steps, and the number of its last row."""

    reading: Notes
    steps: Notes
    last_row: int


class SparkRunner(Runner):
    """`session` gives the session. It is asked only when there is work."""

    is_local = False
    cores = 1  # Spark runs a task on each.

    def __init__(self, session: Callable[[], SparkSession]) -> None:
        self._session = session

    def fold(self, job: Job, *sources: Any, quiet: bool = False) -> Any:
        items = [self._totals(job, source).persist(StorageLevel.DISK_ONLY) for source in sources]
        try:
            for source, own in zip(sources, items, strict=True):
                for _ in self._received(source, sorted(own.where("share < 0").collect()), quiet):
                    pass
            results = self._results(job, items, _pickled_results, "share long, result binary")
            shares = [pickle.loads(result) for _, result in sorted(results.collect())]
        finally:
            for own in items:
                own.unpersist()
        if not shares:
            return job.result(*(job.new_total() for _ in sources))
        if not quiet:  # Every share has the totals of all rows, and so the same notes.
            shares[0][1].pass_on()
        return job.join([result for result, _ in shares])

    def map(
        self, job: Job, source: Any, total: Any, *, quiet: bool = False
    ) -> Iterator[tuple[Rows, Columns]]:
        items = self._items(source, partial(_job_items, Task(job, source.filter)))
        for item in self._received(source, _in_order(items), quiet):
            if isinstance(item, Dealt):
                total.absorb(item.total)
            else:
                yield item[0].after(source.last_row), item[1]
                source.on_progress(item[0].size, None)

    def map_documents(self, source: Any, read: Callable[[Any], Iterator[Any]]) -> Iterator[Any]:
        items = self._items(source, partial(_document_items, read))
        for item in self._received(source, _in_order(items)):
            yield item
            source.on_progress(1, None)

    def map_values(
        self, values: Iterable[Any], read: Callable[[Iterable[Any]], Iterator[Any]]
    ) -> Iterator[Any]:
        values, tasks = iter(values), task_count(self._session())
        while wave := list(islice(values, _VALUES_PER_TASK * tasks)):
            yield from self._session().sparkContext.parallelize(wave).mapPartitions(read).collect()

    def _totals(self, job: Job, source: Any) -> DataFrame:
        """Return items that hold the shares of each task's totals."""
        partitions = str(self._session().conf.get("spark.sql.shuffle.partitions"))
        shares = int(partitions) if partitions.isdecimal() else _USUAL_SHARES  # It may be "auto".
        return self._items(source, partial(_job_items, Task(job, source.filter, shares)))

    def _results(
        self, job: Job, items: Sequence[DataFrame], write: Callable[..., Any], schema: Any
    ) -> DataFrame:
        """Return what `write(share, result, notes)` gives for each share of the sources' totals."""
        sides = [
            own.where("share >= 0").select("share", functions.lit(side).alias("side"), "item")
            for side, own in enumerate(items)
        ]
        dealt = sides[0].union(sides[1]) if sides[1:] else sides[0]
        task, count = Task(job), len(sides)

        def reduce(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
            for share in task.reduce(batches, count):
                yield from write(*share)

        return dealt.repartition("share").sortWithinPartitions("share").mapInArrow(reduce, schema)

    def _items(self, source: Any, work: Callable[..., Iterator[Any]]) -> DataFrame:
        """Return the items that `work(part, number, on_error)` gives for each part."""
        if isinstance(source, FrameSource):
            return source.map_parts(partial(_pickled_items, work, False), _SCHEMA)
        task = partial(_pickled_items, work, source.on_error is not None)
        return map_parts(self._session(), source.parts(task_count(self._session())), task, _SCHEMA)

    def _received(self, source: Any, rows: Iterable[Any], quiet: bool = False) -> Iterator[Any]:
        """Yield the items, but for the notes and the bad rows, which count at the first reading."""
        source.times_read, source.last_row = source.times_read + 1, 0
        for *_, pickled in rows:
            item = pickle.loads(pickled)
            if isinstance(item, _PartEnd):
                source.last_row += item.last_row
                if source.times_read == 1:
                    item.reading.pass_on()
                if not quiet:
                    item.steps.pass_on()
            elif not isinstance(item, BadRow):
                yield item
            elif source.times_read == 1:
                source.on_error(item)


def _in_order(items: DataFrame) -> Iterator[Any]:
    """All partitions are computed at once, and few are held at a time."""
    # Sorting reads its input twice. After a shuffle, that no longer means doing the work twice.
    ordered = items.repartition("part", "number").orderBy("part", "number")
    return ordered.toLocalIterator(prefetchPartitions=True)


def _pickled_items(
    work: Callable[..., Iterator[Any]], sets_rows_aside: bool, number: int, part: Any
) -> Iterator[pyarrow.RecordBatch]:
    """Yield what the work gives for a part, with its bad rows among that."""
    bad: list[BadRow] = []

    def items() -> Iterator[Any]:
        for item in work(part, number, bad.append if sets_rows_aside else None):
            yield from (*bad, item)
            bad.clear()

    for index, item in enumerate(items()):
        share = item.share if isinstance(item, Dealt) else -1
        yield pyarrow.record_batch([[number], [index], [share], [pickle.dumps(item)]], [*_ITEMS])


def _job_items(task: Task, part: Any, number: int, on_error: Any) -> Iterator[Any]:
    reading, steps, last_row = Notes(), Notes(), 0

    def chunks() -> Iterator[Rows]:
        nonlocal last_row
        for rows in reading.during(part.rows(on_error)):
            last_row = rows.last_number
            yield rows

    yield from task.run(chunks(), number, steps)
    yield _PartEnd(reading, steps, last_row)


def _document_items(read: Callable[[Any], Iterator[Any]], part: Any, *_: Any) -> Iterator[Any]:
    notes = Notes()
    yield from notes.during(read(part))
    yield _PartEnd(notes, Notes(), 0)


def _pickled_results(share: int, result: Any, notes: Notes) -> Iterator[pyarrow.RecordBatch]:
    yield pyarrow.record_batch([[share], [pickle.dumps((result, notes))]], ["share", "result"])
