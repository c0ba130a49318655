"""Bring a result to the driver piece by piece, for termex's own writers."""

import pickle
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from pyspark import RDD
from pyspark.sql import SparkSession

from termex.rules import Record
from termex.rules.collection import stream_facts
from termex.rules.rule_file import Rules
from termex.rules.sources import Named
from termex.spark.documents import guarded

_HELD_PER_TASK = 100


def in_order(session: SparkSession, items: "RDD[Any]") -> Iterator[Any]:
    """Yield an RDD's items. All partitions are computed at once, and few are held at a time."""

    def placed(partition: int, part: Iterable[Any]) -> Iterator[tuple[tuple[int, int], Any]]:
        return (((partition, number), item) for number, item in enumerate(part))

    return (item for _, item in by_place(session, items.mapPartitionsWithIndex(placed)))


def by_place(
    session: SparkSession, pairs: "RDD[tuple[tuple[int, int], Any]]"
) -> Iterator[tuple[tuple[int, int], Any]]:
    """Yield pairs in the order of their places, which are two numbers each."""
    rows = pairs.map(lambda pair: (*pair[0], pickle.dumps(pair[1])))
    frame = session.createDataFrame(rows, "major long, minor long, item binary")
    # Sorting reads its input twice. After a shuffle, that no longer means doing the work twice.
    ordered = frame.repartition("major", "minor").orderBy("major", "minor")
    for major, minor, item in ordered.toLocalIterator(prefetchPartitions=True):
        yield (major, minor), pickle.loads(item)


def held_facts(
    session: SparkSession, sources: Iterable[Named], rules: Rules, **limits: Any
) -> Iterator[Record]:
    """Yield the facts of documents that the driver reads from a table, a wave at a time."""
    context, limits = session.sparkContext, guarded(limits)
    sources = iter(sources)
    while wave := list(islice(sources, _HELD_PER_TASK * context.defaultParallelism)):
        shared = context.parallelize(wave)
        yield from shared.mapPartitions(lambda part: stream_facts(part, rules, **limits)).collect()
