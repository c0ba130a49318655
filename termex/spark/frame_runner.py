"""Give the result of any job as a DataFrame, which is computed only when it is used."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import pyarrow
from pyspark.sql import DataFrame, Window, functions, types

from termex.results import Column, Result
from termex.run.job import Job
from termex.run.notes import Notes
from termex.sources.columns import distinct_names
from termex.spark.frames import FrameSource, arrow_arrays, spark_schema
from termex.spark.runner import SparkRunner
from termex.spark.tasks import Dealt, Task


class FrameRunner(SparkRunner):
    def answer(self, job: Job, *sources: Any) -> DataFrame:
        if job.records:
            return self._for_each_row(job, sources[0])
        schema = sources[0].schema_of([Column("Group")] * sources[0].has_groups + [*job.schema])
        return _in_order(self._lazy_fold(job, sources, schema), job, sources[0])

    def frame_of(self, result: Result, job: Job, source: FrameSource) -> DataFrame:
        """Return a result that the driver holds."""
        rows = list(zip(*result.columns(), strict=True))
        frame = self._session().createDataFrame(rows, source.schema_of(result.schema))
        return _in_order(frame, job, source)

    def _lazy_fold(self, job: Job, sources: Sequence[Any], schema: types.StructType) -> DataFrame:
        totals = [self._totals(job, source) for source in sources]
        return self._results(job, totals, partial(_as_arrow, schema), schema)

    def _for_each_row(self, job: Job, source: FrameSource) -> DataFrame:
        """Return the job's columns in the frame's order, with the kept ones in place of the row."""
        own = spark_schema(job.schema[1:])
        names = distinct_names([*own.names, *(field.name for field in source.kept)])
        fields = [*own, *source.passed]
        plain = [f"_{n}" for n in range(len(fields))]  # mapInArrow trips on dots
        schema = types.StructType(list(map(types.StructField, plain, (f.dataType for f in fields))))
        lines = source.map_parts(partial(_lines, Task(job, source.filter), schema), schema)
        if job.is_keyed or source.is_sorted:
            lines = lines.withColumn("place", functions.monotonically_increasing_id())
            if job.is_keyed:
                pairs = spark_schema([Column("_0"), Column("spelled")])
                # Sorting reads its input twice, which costs little after a join that shuffles.
                lines = lines.join(self._lazy_fold(job, [source], pairs).hint("merge"), "_0")
                plain[0] = "spelled"
            lines = lines.orderBy(*plain[len(names) :], "place")
        return lines.select(*plain[: len(names)]).toDF(*names)


def _lines(task: Task, schema: types.StructType, number: int, part: Any) -> Iterator[Any]:
    for item in task.run(part.rows(None), number, Notes()):
        if not isinstance(item, Dealt):
            rows, (places, *columns) = item
            indexes = pyarrow.array([place - rows.first for place in places], "int64")
            kept = [column.take(indexes) for column in rows.kept]
            yield pyarrow.record_batch(arrow_arrays(columns, schema) + kept, schema.names)


def _as_arrow(schema: types.StructType, share: int, result: Result, notes: Notes) -> Any:
    return pyarrow.table(arrow_arrays(result.columns(), schema), schema.names).to_batches()


def _in_order(frame: DataFrame, job: Job, source: FrameSource) -> DataFrame:
    """Sort the lines of all shares, keep the top of each group, and name the groups' column."""
    names = [name for name in job.order if name.lstrip("-") in frame.columns]
    order = [functions.desc(name[1:]) if name[0] == "-" else name for name in names]
    if job.top is not None:
        # Spark warns of a window with no groups, though each share has brought only its top.
        group = "Group" if source.has_groups else functions.length("Term") * 0
        place = functions.row_number().over(Window.partitionBy(group).orderBy(*order))
        frame = frame.withColumn("place", place).where(f"place <= {job.top:d}").drop("place")
    elif order:
        # Sorting reads its input twice. After a shuffle, that no longer means scoring twice.
        frame = frame.repartition(names[-1])
    frame = frame.orderBy(*order) if order else frame
    if not source.has_groups:
        return frame
    *names, label = distinct_names([*frame.columns[1:], source.group_name])
    return frame.toDF(label, *names)
