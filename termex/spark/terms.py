"""Extract and look up terms in a column of a DataFrame."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Unpack

import pyarrow
from pyspark.sql import DataFrame, functions, types

from termex.api.extract import Extractor
from termex.api.lookup import Lookup
from termex.errors import OptionError
from termex.options import OPTIONS, OWN_SIDES, ExtractOptions, LookupOptions
from termex.sources.columns import distinct_names
from termex.spark.counting import count_frame
from termex.spark.frames import column_of, entries_of, field_of, group_of, is_frame, text_of
from termex.spark.periods import period_of
from termex.spark.scoring import rank_counts, spell_counts
from termex.spark.shipping import Shipped
from termex.terms.tally import Tally


def extract(
    frame: DataFrame,
    column: str,
    *,
    order_by: Any = None,
    by: str | None = None,
    per_row: bool = False,
    against: DataFrame | str | None = None,
    **options: Unpack[ExtractOptions],
) -> DataFrame:
    """Return the terms of a column as `Term` and `Score`, best first.

    order_by: a column or a list of them, ascending, that says which spelling of a term is the
        first. It sorts the text. By default the frame's own order counts.
    by: a column. The result starts with it, and has the terms for each of its values.
    per_row: give each row's own terms, in the shape that `lookup` gives.
    against: rank by contrast with the same column of another DataFrame, with "rest", or with
        "earlier" periods.

    The options are those of `termex.extract`. A list of terms may be a DataFrame.
    """
    extractor = Extractor(**_for_a_task(options))
    extractor.options.check_place("Spark")
    extractor.options.check_question(by, per_row, against)
    if not (
        is_frame(against) or (isinstance(against, str | None) and against in (None, *OWN_SIDES))
    ):
        raise OptionError('against must be a Spark DataFrame, "rest" or "earlier".')
    text = text_of(frame, column)
    order = [] if order_by is None else order_by
    order = order if isinstance(order, list | tuple) else [order]
    group = None if by is None else group_of(frame, by)
    if group is not None and extractor.options.every:
        group = period_of(frame, text, group, extractor.options)
    counts = count_frame(frame, extractor, text, group, order)
    if per_row:
        return _per_row(frame, column, extractor, spell_counts(counts))
    if not isinstance(against, str | None):
        against = count_frame(against, extractor, text_of(against, column))
    kind = None if group is None else frame.select(group).schema[0].dataType
    ranked = rank_counts(counts, extractor, kind, against)
    if by is None:
        return ranked.drop("Group")
    *names, label = distinct_names(["Term", "Score", field_of(frame, by).name])
    return ranked.toDF(label, *names)


def lookup(
    frame: DataFrame,
    column: str,
    terms: Any,
    *,
    keep: str | Sequence[str] | None = None,
    **options: Unpack[LookupOptions],
) -> DataFrame:
    """Return `Term`, `Frequency` and the other columns for each row and listed term in it.

    `terms` is as for `termex.lookup`, or a DataFrame. `keep` names the columns that pass through,
    by default all but the text. Rows stay in the frame's order.
    """
    match = Lookup(entries_of(terms, "terms"), **_for_a_task(options))
    match.options.check_place("Spark")
    return _match_rows(frame, column, Shipped(match), [keep] if isinstance(keep, str) else keep)


def _for_a_task(options: Any) -> Any:
    """Fetch the lists that are DataFrames. A task has one thread, since Spark runs one a core."""
    lists = [name for name in options if name in OPTIONS and OPTIONS[name].kind == "terms"]
    return {"threads": 1, **options, **{name: entries_of(options[name], name) for name in lists}}


def _per_row(frame: DataFrame, column: str, extractor: Extractor, spelled: DataFrame) -> DataFrame:
    """Find the keys of each row's terms, and join them to their spellings."""
    keyed = _match_rows(frame, column, Shipped(partial(_keys_of, extractor)), None)
    others = [f"_{n}" for n in range(1, len(keyed.columns))]
    placed = keyed.toDF("key", *others).withColumn("place", functions.monotonically_increasing_id())
    # Sorting reads its input twice, which costs little after a join that shuffles.
    joined = placed.join(spelled.hint("merge"), "key").orderBy("place")
    return joined.select("spelling", *others).toDF(*keyed.columns)


def _keys_of(extractor: Extractor, texts: Any) -> Any:
    return extractor.count_each(texts, Tally())


def _match_rows(
    frame: DataFrame, column: str, match: Shipped, keep: Sequence[str] | None
) -> DataFrame:
    text = field_of(frame, column)
    if keep is None:
        kept = [field for field in frame.schema if field.name != text.name]
    else:
        kept = [field_of(frame, name) for name in keep]
    names = distinct_names(["Term", "Frequency", *(field.name for field in kept)])
    kinds = [types.StringType(), types.LongType(), *(field.dataType for field in kept)]
    schema = types.StructType(list(map(types.StructField, names, kinds)))
    rows = frame.select(text_of(frame, column), *map(column_of, kept))
    rows = rows.toDF(*(f"_{n}" for n in range(len(kept) + 1)))  # mapInArrow trips on dots
    return rows.mapInArrow(partial(_match_partition, match, names), schema)


def _match_partition(
    match: Shipped, names: list[str], batches: Iterator[pyarrow.RecordBatch]
) -> Iterator[pyarrow.RecordBatch]:
    for batch in batches:
        texts, *kept = batch.columns
        found = match.get()(texts).to_arrow()
        rows, terms, frequencies = (column.combine_chunks() for column in found.columns)
        passed = [column.take(rows) for column in kept]
        yield pyarrow.record_batch([terms, frequencies, *passed], names=names)
