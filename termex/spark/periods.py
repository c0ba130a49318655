"""Group a DataFrame's dates into periods."""

import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial

import pyarrow
from pyspark.sql import Column, DataFrame, functions

from termex.options import Options
from termex.terms.periods.calendar import Calendar
from termex.terms.periods.marks import settle
from termex.terms.tally import undated_note


def period_of(frame: DataFrame, text: Column, dates: Column, options: Options) -> Column:
    """Return each row's period. The dates are read once before, to settle their order."""
    if frame.select(dates).dtypes[0][1].startswith(("date", "timestamp")):
        dates = functions.to_date(dates)  # in the session's zone
    rows = frame.select(dates.alias("date"), (functions.trim(text) != "").alias("has_text"))
    counted: Counter[str] = Counter()
    count = partial(_count_marks, Calendar(options.every, options.dates))
    for mark, number in rows.mapInArrow(count, "mark string, rows long").collect():
        counted[mark] += number
    settled, order = settle(counted)
    if undated := sum(counted[mark] for mark, period in settled.items() if period is None):
        warnings.warn(undated_note(undated), stacklevel=3)
    calendar = Calendar(options.every, options.dates or order)
    # Spark reads a function's annotations, and takes one with none as from Series to Series.
    periods = functions.pandas_udf(lambda days: type(days)(calendar.periods(days)), "string")  # type: ignore[call-overload]
    return periods(dates)


def _count_marks(
    calendar: Calendar, batches: Iterator[pyarrow.RecordBatch]
) -> Iterator[pyarrow.RecordBatch]:
    """Yield each mark with the number of its rows that have text."""
    for dates, has_text in batches:
        counts: Counter[str] = Counter()
        for mark, counts_too in zip(calendar.marks(dates), has_text.to_pylist(), strict=True):
            counts[mark] += bool(counts_too)
        columns = [pyarrow.array([*counts], "string"), pyarrow.array([*counts.values()], "int64")]
        yield pyarrow.record_batch(columns, ["mark", "rows"])
