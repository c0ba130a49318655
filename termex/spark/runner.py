"""Do a command's work on Spark. Executors read and count, and the driver writes."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby, islice, starmap
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow
from pyspark import StorageLevel
from pyspark.sql import DataFrame, SparkSession, types

from termex.api.extract import Extractor
from termex.errors import OptionError
from termex.results import Groups, Result, Stream, Terms
from termex.runner import Item, Runner, count_each
from termex.sources.addresses import STANDARD_INPUT, format_of, is_url
from termex.sources.columns import common_kind, kinds_in
from termex.sources.rows import Notes, Rows
from termex.sources.selection import Selection
from termex.sources.source import Source
from termex.sources.table import BATCH_BYTES, BadRow, ReadOptions
from termex.spark.counting import PART_BITS, count_rounds, deal, share_count
from termex.spark.hadoop import FileSystems, without_file_scheme
from termex.spark.parts import map_parts, task_count
from termex.spark.scoring import rank_counts
from termex.spark.session import running
from termex.spark.shipping import Shipped
from termex.terms.counts import Counts
from termex.terms.tally import Tally

# Takes a part, its notes, what takes its bad rows, and its number.
Work = Callable[[Any, Notes, Any, int], Iterator[Any]]

# An item with a share is partial counts, and any other is for the driver.
_ITEMS = {"part": "long", "number": "long", "share": "long", "item": "binary"}
_VALUES_PER_TASK = 40
_ROWS_AT_ONCE = 20_000


class _Dealt(NamedTuple):
    share: int
    item: bytes


class SparkRunner(Runner):
    place = "Spark"
    cores = 1  # Spark runs a task on each.

    def __init__(self, master: str, settings: Mapping[str, str]) -> None:
        super().__init__()
        self._running = running(master, settings)
        self._staged: dict[Path, str] = {}  # the URL that each local path stands for

    @cached_property
    def _session(self) -> SparkSession:
        """Spark starts on first use, so that most mistakes are reported without that wait."""
        return self.enter_context(self._running)

    @cached_property
    def _systems(self) -> FileSystems:
        return self.enter_context(FileSystems(self._session))

    def open(
        self, addresses: Sequence[str], options: ReadOptions, selection: Selection | None = None
    ) -> Source:
        if STANDARD_INPUT in addresses:
            raise OptionError("Executors cannot read standard input. Save it to a file.")
        addresses = [self._check_unused(without_file_scheme(address)) for address in addresses]
        remote = self._systems if any(map(is_url, addresses)) else None
        source = self.enter_context(Source(addresses, options, selection, remote))
        for file in source.files() if self._staged else ():
            self._check_unused(file.address)
        return source

    def fetch(self, address: str) -> str:
        address = self._check_unused(without_file_scheme(address))
        return self._systems.fetch(address) if self._serves(address) else address

    def stage(self, address: str, overwrite: bool) -> str:
        address = without_file_scheme(address)
        if not self._serves(address):
            return address
        self._check_unused(address)
        draft = self._systems.stand_in(address)
        if format_of(draft) == "sql":
            raise OptionError(f"SQLite cannot write to {address}. Choose a file, such as .parquet.")
        self._systems.check_output(address, overwrite=overwrite)
        self._staged[draft], self._overwrite = address, overwrite
        return str(draft)

    def replaced(self, staged: str) -> str | None:
        for draft, url in self._staged.items():
            if Path(staged).parent == draft.parent:
                url = url.removesuffix(draft.name) + Path(staged).name
                return self._systems.fetch(url) if self._systems.exists(url) else None
        return super().replaced(staged)

    def publish(self) -> list[str]:
        # A command may write a second file beside its output.
        files = {
            url.removesuffix(draft.name) + file.name: file
            for draft, url in self._staged.items()
            for file in sorted(draft.parent.iterdir())
        }
        if files:
            self._systems.upload(files, overwrite=self._overwrite)
        return [*files]

    def _check_unused(self, address: str) -> str:
        if address in self._staged.values():
            raise OptionError(f"{address} is already in use in this run. Choose another output.")
        return address

    def _serves(self, address: str) -> bool:
        return is_url(address) and self._systems.serves(address)

    def map(self, source: Source, job: Callable[[Any], Item]) -> Iterator[tuple[Rows, Item]]:
        items = self._items(source, partial(_map_part, Shipped(job)))
        for rows, found in self._received(source, _in_order(items)):
            yield rows.after(source.notes.rows), found
            self.on_progress(len(rows.numbers), None)

    def _count_each(self, source: Source, extractor: Extractor, totals: Tally) -> Iterator[Any]:
        items = self._items(source, partial(_count_each_part, Shipped(extractor)))
        for item in self._received(source, _in_order(items)):
            if isinstance(item, Counts):
                totals[None].update(item)
            else:
                yield item[0].after(source.notes.rows), item[1]

    def map_documents(
        self, source: Source, job: Callable[[Any, Notes], Iterator[Item]]
    ) -> Iterator[Item]:
        items = self._items(source, lambda part, notes, *_: job(part, notes))
        for item in self._received(source, _in_order(items)):
            yield item
            self.on_progress(1, None)

    def map_values(
        self, values: Iterable[Any], job: Callable[[Iterable[Any]], Iterator[Item]]
    ) -> Iterator[Item]:
        values, tasks = iter(values), task_count(self._session)
        while wave := list(islice(values, _VALUES_PER_TASK * tasks)):
            yield from self._session.sparkContext.parallelize(wave).mapPartitions(job).collect()
            self.on_progress(len(wave), None)

    def rank(
        self, source: Source, extractor: Extractor, against: Source | str | None, counted: bool
    ) -> Result:
        other: Any = against
        other_totals: Any = against
        if isinstance(against, Source):
            other, other_totals = self._count_parts(against, extractor)
        counts, totals = self._count_parts(source, extractor)
        if extractor.options.every:
            totals.settle_periods()
        # Ranking no terms gives the result's shape and its notes, or the error.
        rank = extractor.rank if source.by is None else extractor.rank_groups
        empty = rank(totals, other_totals, counted=counted)
        numbers = {group: n for n, group in enumerate(empty)}
        kind = None if source.by is None else types.LongType()
        ranked = rank_counts(counts, extractor, kind, other, counted, numbers)
        rows = ranked.toLocalIterator(prefetchPartitions=True)
        return _filled(empty, rows) if counted else _streamed(empty, rows)

    def _count_parts(self, source: Source, extractor: Extractor) -> tuple[DataFrame, Tally]:
        """Return a table of counts, and each group's totals."""
        shares = share_count(self._session)
        items = self._items(source, partial(_count_part, Shipped(extractor), shares))
        self.callback(items.persist(StorageLevel.DISK_ONLY).unpersist)
        totals = Tally()
        for own in self._received(source, sorted(items.where("share < 0").collect())):
            totals.absorb(Tally(own))
        return items.where("share >= 0"), totals

    def _items(self, source: Source, work: Work) -> DataFrame:
        parts = source.parts(task_count(self._session))
        task = partial(_pickle_items, work, self.on_error is not None)
        return map_parts(self._session, parts, task, ", ".join(map(" ".join, _ITEMS.items())))

    def _received(self, source: Source, rows: Iterable[Any]) -> Iterator[Any]:
        """Yield the items, but keep the notes and the bad rows."""
        for *_, pickled in rows:
            item = pickle.loads(pickled)
            if isinstance(item, Notes):
                source.notes += item
            elif isinstance(item, BadRow) and self.on_error:
                self.on_error(item)
            else:
                yield item


def _in_order(items: DataFrame) -> Iterator[Any]:
    """All partitions are computed at once, and few are held at a time."""
    # Sorting reads its input twice. After a shuffle, that no longer means doing the work twice.
    ordered = items.repartition("part", "number").orderBy("part", "number")
    return ordered.toLocalIterator(prefetchPartitions=True)


def _pickle_items(
    work: Work, sets_rows_aside: bool, number: int, part: Any
) -> Iterator[pyarrow.RecordBatch]:
    """Yield what the work gives for a part, its bad rows among that, and then its notes."""
    notes = Notes()
    bad: list[BadRow] = []

    def items() -> Iterator[Any]:
        for item in work(part, notes, bad.append if sets_rows_aside else None, number):
            yield from (*bad, item)
            bad.clear()
        yield from (*bad, notes)

    for index, item in enumerate(items()):
        share, data = item if isinstance(item, _Dealt) else (-1, pickle.dumps(item))
        yield pyarrow.record_batch([[number], [index], [share], [data]], [*_ITEMS])


def _map_part(job: Shipped, part: Any, notes: Notes, on_error: Any, _: int) -> Iterator[Any]:
    for rows in part.rows(notes, on_error):
        yield rows._replace(texts=[]), job.get()(rows.texts)


def _count_each_part(
    extractor: Shipped, part: Any, notes: Notes, on_error: Any, number: int
) -> Iterator[Any]:
    totals = Tally()
    yield from count_each(part.rows(notes, on_error), extractor.get(), totals, number << PART_BITS)
    yield totals.total()


def _count_part(
    shipped: Shipped, shares: int, part: Any, notes: Notes, on_error: Any, number: int
) -> Iterator[Any]:
    """Yield partial counts, and their groups' totals."""
    calendar = shipped.get().calendar()
    chunks = (
        (
            rows.texts,
            calendar.marks(rows.groups) if calendar and rows.groups else rows.groups,
            BATCH_BYTES,
        )
        for rows in part.rows(notes, on_error)
    )
    for tally in count_rounds(shipped.get(), chunks, number):
        yield from starmap(_Dealt, enumerate(deal(tally, shares)))
        totals = {group: Counts() for group in tally}
        for group, own in totals.items():
            for name in ("rows", "words", "foreign", "first_row"):
                setattr(own, name, getattr(tally[group], name))
        yield totals


def _filled(empty: Terms | Groups, rows: Iterable[Any]) -> Terms | Groups:
    each = list(empty.values()) if isinstance(empty, Groups) else [empty]
    for number, members in groupby(rows, itemgetter(0)):
        _, *columns = zip(*members, strict=True)
        for column, values in zip(each[number or 0].columns(), columns, strict=True):
            column += values
    return empty


def _streamed(empty: Terms | Groups, rows: Iterator[Any]) -> Stream:
    schema, groups = list(empty.schema), list(empty) if isinstance(empty, Groups) else None

    def chunks() -> Iterator[list[list[Any]]]:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            numbers, *columns = map(list, zip(*some, strict=True))
            yield columns if groups is None else [[groups[n] for n in numbers], *columns]

    if groups is not None:
        schema[0] = schema[0]._replace(kind=common_kind(kinds_in(groups)))
    stream = Stream(schema, chunks())
    stream.notes = empty.notes
    return stream
