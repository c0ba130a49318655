"""Count terms where the text lies, and deal the counts out to shares of the vocabulary.

A table of counts has a `share` and an `item`, which is a pickled list of groups with their packed
counts. A term's share follows from its key, and every share gets the totals of every group.
"""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import pyarrow
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame, SparkSession, functions

from termex.api.extract import Extractor
from termex.run.rows import Chunk
from termex.spark.shipping import Shipped
from termex.terms.counts import pack_shares
from termex.terms.tally import Tally

PART_BITS = 34  # A row's place is its number, with that of its part above these bits.

_USUAL_SHARES = 200
# After each round of rows, a task that holds this many terms hands them on, to bound its memory.
_MOST_TERMS = 400_000
_ROUND_BYTES = 16 << 20


def share_count(session: SparkSession) -> int:
    partitions = str(session.conf.get("spark.sql.shuffle.partitions"))
    return int(partitions) if partitions.isdecimal() else _USUAL_SHARES  # It may be "auto".


def count_frame(
    frame: DataFrame,
    extractor: Extractor,
    text: Column,
    group: Column | None = None,
    order: Sequence[Any] = (),
) -> DataFrame:
    """Return a table of counts. Rows count as first by `order`, then by the frame's own order."""
    columns = [text.alias("text"), *([] if group is None else [group.alias("group")])]
    if order:
        order = [*order, functions.monotonically_increasing_id()]
        keys = {
            f"key{n}": functions.col(k) if isinstance(k, str) else k for n, k in enumerate(order)
        }
        keyed = frame.select(*columns, *(key.alias(name) for name, key in keys.items()))
        rows = keyed.orderBy(*keys).drop(*keys)
    else:
        rows = frame.select(*columns)
    shipped, shares = Shipped(extractor), share_count(frame.sparkSession)

    def count(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        chunks = (
            (b[0], b[1].to_pylist() if b.num_columns > 1 else None, b.nbytes) for b in batches
        )
        part = TaskContext.get().partitionId()  # type: ignore[union-attr]
        for tally in count_rounds(shipped.get(), chunks, part):
            yield pyarrow.record_batch([range(shares), deal(tally, shares)], ["share", "item"])

    return rows.mapInArrow(count, "share long, item binary")


def count_rounds(
    extractor: Extractor, chunks: Iterator[tuple[Any, Any, int]], part: int
) -> Iterator[Tally]:
    """Yield partial counts of a part's chunks, which are texts, their groups and their size."""
    row = part << PART_BITS

    def one_round(rest: Iterable[tuple[Any, Any, int]]) -> Iterator[Chunk]:
        nonlocal row
        room = _ROUND_BYTES
        for texts, groups, size in rest:
            yield Chunk(texts, groups, range(row, row + len(texts)))
            room, row = room - size, row + len(texts)
            if room <= 0:
                return

    tally = Tally()
    for first in chunks:
        tally.absorb(extractor.count(one_round(chain([first], chunks))))
        if sum(map(len, tally.values())) >= _MOST_TERMS:
            yield tally
            tally = Tally()
    if tally:
        yield tally


def deal(tally: Tally, shares: int) -> list[bytes]:
    """Return each share's item."""
    packed = zip(*(pack_shares(counts, shares) for counts in tally.values()), strict=True)
    return [pickle.dumps(list(zip(tally, share, strict=True))) for share in packed]
