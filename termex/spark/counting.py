"""Count terms where the text lies, and have Spark merge the partial counts.

A table of counts has a row for each `group` and `key`, with the term's first `spelling` (null if
it is the key) and its sums. The row whose key is TOTALS holds the group's words under
`frequency`, and its rows that have text under `rows`.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import pyarrow
from pyarrow import compute
from pyspark.sql import Column, DataFrame, functions, types

from termex.extract import Extractor
from termex.spark.shipping import Shipped
from termex.terms.counts import SUM_NAMES, Counts
from termex.terms.rows import Chunk
from termex.terms.tally import Tally

TOTALS = ""

# After each round of text, a task that holds this many terms hands them on, to bound its memory.
_MOST_TERMS = 400_000
_ROUND_BYTES = 16 << 20


def count_terms(
    frame: DataFrame,
    extractor: Extractor,
    text: Column,
    group: Column | None = None,
    order: Sequence[Any] = (),
) -> DataFrame:
    """Return the table of counts. Rows count as first by `order`, then by the frame's own order."""
    place = functions.monotonically_increasing_id()
    rows = frame.select(
        text.alias("text"),
        (functions.lit(None).cast("boolean") if group is None else group).alias("group"),
        (functions.struct(*order, place) if order else place).alias("place"),
    )
    if order:
        # Each task then meets its own first spellings first, and no text leaves its executor.
        rows = rows.sortWithinPartitions("place")
    schema = types.StructType([rows.schema["group"]])
    schema.add("key", "string").add("spelling", "string")
    schema.add("place", rows.schema["place"].dataType)
    for name in SUM_NAMES:
        schema.add(name, "long")
    count = partial(_count_partition, Shipped(extractor), group is not None)
    partial_counts = rows.mapInArrow(count, schema.toNullable())
    # A task has merged its own counts already, so Spark need not try before the shuffle.
    merging = partial_counts.repartition("group", "key").groupBy("group", "key")
    used = SUM_NAMES if extractor.options.nested else ("frequency", "rows")
    return merging.agg(
        functions.min_by("spelling", "place").alias("spelling"),
        *((functions.sum(n) if n in used else functions.lit(0)).alias(n) for n in SUM_NAMES),
    )


def counts_from(rows: dict[str, list[Any]]) -> Counts:
    """Return the `Counts` of one group's rows in the table, which must include its totals."""
    totals = rows["key"].index(TOTALS)
    terms = {name: values[:totals] + values[totals + 1 :] for name, values in rows.items()}
    counts = Counts()
    counts.add_columns(terms | {"first_row": [0] * len(terms["key"])})
    counts.words, counts.rows = rows["frequency"][totals], rows["rows"][totals]
    return counts


def _count_partition(
    extractor: Shipped, is_grouped: bool, batches: Iterator[pyarrow.RecordBatch]
) -> Iterator[pyarrow.RecordBatch]:
    tally = Tally()
    places: list[pyarrow.Array] = []
    for first in batches:
        group_type = first.schema.field("group").type
        tally.absorb(extractor.get().count(_round(chain([first], batches), is_grouped, places)))
        if sum(map(len, tally.values())) >= _MOST_TERMS:
            yield _as_batch(tally, group_type, pyarrow.concat_arrays(places))
            tally, places = Tally(), []
    if tally:
        yield _as_batch(tally, group_type, pyarrow.concat_arrays(places))


def _round(
    batches: Iterator[pyarrow.RecordBatch], is_grouped: bool, places: list[pyarrow.Array]
) -> Iterator[Chunk]:
    """Yield the chunks of one round, with rows numbered by where their places are noted."""
    room, start = _ROUND_BYTES, sum(map(len, places))
    for batch in batches:
        places.append(pyarrow.concat_arrays([batch["place"]]))  # A view would hold the text too.
        groups = batch["group"].to_pylist() if is_grouped else None
        yield Chunk(batch["text"], groups, range(start, start + len(batch)))
        room, start = room - batch.nbytes, start + len(batch)
        if room <= 0:
            return


def _as_batch(
    tally: Tally, group_type: pyarrow.DataType, places: pyarrow.Array
) -> pyarrow.RecordBatch:
    columns: dict[str, list[Any]] = {}
    groups: list[Any] = []
    for group, counts in tally.items():
        totals = {"key": TOTALS, "spelling": TOTALS, "frequency": counts.words, "rows": counts.rows}
        for name, values in counts.to_columns().items():
            columns.setdefault(name, []).extend([*values, totals.get(name, 0)])
        groups += [group] * (len(counts) + 1)
    keys, spellings = (pyarrow.array(columns[n], pyarrow.string()) for n in ("key", "spelling"))
    first_rows = pyarrow.array(columns["first_row"], pyarrow.int64())
    # A word that is counted only for the domain score has no first row.
    first_rows = compute.if_else(compute.less(first_rows, len(places)), first_rows, None)
    return pyarrow.record_batch(
        {
            "group": pyarrow.array(groups, group_type),
            "key": keys,
            "spelling": compute.if_else(compute.equal(keys, spellings), None, spellings),
            "place": places.take(first_rows),
            **{name: pyarrow.array(columns[name], pyarrow.int64()) for name in SUM_NAMES},
        }
    )
