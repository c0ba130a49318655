"""Rank or spell a table of counts on the executors, which each take shares of the vocabulary."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow
from pyspark.sql import DataFrame, Window, functions, types
from pyspark.sql.pandas.types import to_arrow_type

from termex.api.extract import Extractor
from termex.errors import InputError
from termex.results import Groups
from termex.spark.shipping import Shipped
from termex.terms.counts import unpack
from termex.terms.speller import Speller
from termex.terms.tally import Tally


def rank_counts(
    counts: DataFrame,
    extractor: Extractor,
    group_type: types.DataType | None,
    against: DataFrame | str | None,
    counted: bool = False,
    numbers: Mapping[Any, int] | None = None,
) -> DataFrame:
    """Return `Group`, `Term` and `Score`, in order. `against` is other counts, or a side's name.

    With `numbers`, the groups are as a source gave them, and the result has their numbers.
    """
    shipped, top = Shipped(extractor), extractor.options.top
    side, other = (against, None) if isinstance(against, str | None) else (None, against)
    schema = types.StructType().add("Group", group_type or types.LongType())
    schema.add("Term", "string").add("Score", "double")
    if counted:
        schema.add("Frequency", "long").add("Rows", "long").add("Share", "double")

    def rank(tally: Tally, outside: Tally | None) -> dict[str, list[Any]]:
        extractor, against = shipped.get(), side or outside
        if group_type is None:
            return Groups({None: extractor.rank(tally, against, counted=counted)}).to_dict()
        if numbers is not None and extractor.options.every:
            tally.settle_periods()
        found = extractor.rank_groups(tally, against, counted=counted).to_dict()
        return found if numbers is None else found | {"Group": [numbers[g] for g in found["Group"]]}

    ranked = _map_shares(counts, other, rank, schema)
    order = functions.desc("Score"), "Term"
    if top is None:
        # Sorting reads its input twice. After a shuffle, that no longer means scoring twice.
        return ranked.repartition("Term").orderBy("Group", *order)
    place = functions.row_number().over(Window.partitionBy("Group").orderBy(*order))
    best = ranked.withColumn("place", place).where(f"place <= {top:d}").drop("place")
    return best.orderBy("Group", *order)


def spell_counts(counts: DataFrame) -> DataFrame:
    """Return each `key` with its one `spelling`."""

    def spell(tally: Tally, _: None) -> dict[str, list[Any]]:
        total = tally.total()
        keys = total.keys()
        return {"key": keys, "spelling": Speller(total).spell(keys)}

    schema = types.StructType().add("key", "string").add("spelling", "string")
    return _map_shares(counts, None, spell, schema)


def _map_shares(
    counts: DataFrame,
    other: DataFrame | None,
    work: Callable[[Tally, Any], dict[str, list[Any]]],
    schema: types.StructType,
) -> DataFrame:
    """Add up each share's counts and other counts, and return the columns that the work gives."""
    has_other = other is not None
    items = counts.select("share", functions.lit(0).alias("side"), "item")
    if other is not None:
        items = items.union(other.select("share", functions.lit(1), "item"))

    def task(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        for _, members in groupby(rows, itemgetter(0)):
            tallies = Tally(), Tally()
            for _, side, item in members:
                for group, packed in pickle.loads(item):
                    if not unpack(packed, tallies[side][group]):
                        raise InputError("The executors have different releases of termex.")
            found = work(tallies[0], tallies[1] if has_other else None)
            arrays = [
                pyarrow.array(found.get(f.name, []), to_arrow_type(f.dataType)) for f in schema
            ]
            yield from pyarrow.table(arrays, schema.names).to_batches()

    return items.repartition("share").sortWithinPartitions("share").mapInArrow(task, schema)
