"""The columns of a user's DataFrame, and its rows as a source."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from uuid import uuid4

import pyarrow
from pyspark import StorageLevel, TaskContext
from pyspark.sql import Column, DataFrame, functions, types
from pyspark.sql.pandas.types import to_arrow_type

from termex.errors import OptionError, RowTypeError
from termex.run.rows import Rows
from termex.run.source import Source
from termex.sources.columns import DECIMAL_PRECISION, DECIMAL_SCALE, find_name
from termex.sources.selection import DOCUMENT_FAILED, DOCUMENT_TEXT

_TYPES = {
    "text": types.StringType(),
    "integer": types.LongType(),
    "float": types.DoubleType(),
    "decimal": types.DecimalType(DECIMAL_PRECISION, DECIMAL_SCALE),
    "boolean": types.BooleanType(),
    "date": types.DateType(),
}
_OUTER_SPACE = r"(?U)\A[\s\x1c-\x1f]+|(?<![\s\x1c-\x1f])[\s\x1c-\x1f]+\z"  # as Python strips it


class _FramePart(NamedTuple):
    """A partition, whose columns are the text, the group if there is one, and the kept ones."""

    batches: Iterator[pyarrow.RecordBatch]
    has_groups: bool

    def rows(self, on_error: None) -> Iterator[Rows]:
        for batch in self.batches:
            texts, *kept = batch.columns
            yield Rows(texts, kept.pop(0).to_pylist() if self.has_groups else None, kept)


class FrameSource(Source):
    """A column of text. `keep` names the columns that pass through, and None all the others.

    With `order`, its rows are sorted, and `passed` ends with their place in the frame's own order.
    With `are_dates`, the groups will be periods.
    """

    _is_held = False

    def __init__(
        self,
        frame: DataFrame,
        column: str,
        *,
        by: str | None = None,
        keep: Sequence[str] | None = (),
        order: Sequence[Any] = (),
        are_dates: bool = False,
    ) -> None:
        super().__init__(can_be_reread=True)
        text = field_of(frame, column)
        others = [field for field in frame.schema if field.name != text.name]
        self.kept = others if keep is None else [field_of(frame, name) for name in keep]
        self.has_groups, self.is_sorted = by is not None, bool(order)
        columns = [_text_of(frame, text), *map(column_of, self.kept)]
        if by is not None:
            field = field_of(frame, by)
            group = _group_of(field)
            if are_dates and field.dataType.typeName().startswith(("date", "timestamp")):
                group = functions.to_date(group)  # in the session's zone
            columns.insert(1, group)
            self.group_name = field.name
            self._group_type = (
                types.StringType() if are_dates else frame.select(group).schema[0].dataType
            )
        columns += [functions.monotonically_increasing_id()] * self.is_sorted
        names = [f"_{n}" for n in range(len(columns))]  # mapInArrow trips on dots
        keys = [f"key{n}" for n in range(len(order))]
        self._frame = frame.select(*columns, *order).toDF(*names, *keys)
        if order:
            self._frame = self._frame.orderBy(*keys, names[-1]).drop(*keys)
        self.passed = self._frame.schema.fields[1 + self.has_groups :]

    def hold(self, may_change: bool = False) -> None:
        """Spark's order of rows may vary, and a second pass knows a row by its place."""
        if not self._is_held:
            # Spark finds a cache by its plan, and would give these rows to a later call too.
            own = self._frame.where(functions.lit(uuid4().hex).isNotNull())
            self._frame, self._is_held = own.persist(StorageLevel.DISK_ONLY), True

    def map_parts(self, work: Callable[[int, Any], Iterator[Any]], schema: Any) -> DataFrame:
        """Return the Arrow batches that the work gives for each partition's number and rows."""
        has_groups = self.has_groups

        def task(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
            number = TaskContext.get().partitionId()  # type: ignore[union-attr]
            return work(number, _FramePart(batches, has_groups))

        return self._frame.mapInArrow(task, schema)

    def schema_of(self, columns: Sequence[Any]) -> types.StructType:
        """Return the schema of a result, which starts with the groups if there are any."""
        schema = spark_schema(columns[self.has_groups :])
        if not self.has_groups:
            return schema
        return types.StructType([types.StructField("Group", self._group_type), *schema])


def spark_schema(columns: Iterable[Any]) -> types.StructType:
    return types.StructType([types.StructField(name, _TYPES[kind]) for name, kind in columns])


def arrow_arrays(columns: Iterable[Sequence[Any]], schema: types.StructType) -> list[pyarrow.Array]:
    pairs = zip(columns, schema, strict=False)
    return [pyarrow.array(values, to_arrow_type(field.dataType)) for values, field in pairs]


def is_frame(value: Any) -> bool:
    """In Spark 3.5, a DataFrame of Spark Connect is no `DataFrame`."""
    return hasattr(type(value), "mapInArrow")


def field_of(frame: DataFrame, name: str) -> types.StructField:
    if not is_frame(frame):
        raise RowTypeError(f"Give a Spark DataFrame, not {type(frame).__name__}.")
    if not isinstance(name, str):
        raise OptionError(f"Give the name of a column, not {type(name).__name__}.")
    return frame.schema[find_name(name, frame.columns, owner="The DataFrame", noun="column")]


def column_of(field: types.StructField) -> Column:
    """Return the column of this very name, whatever dots or backticks it holds."""
    return functions.col("`" + field.name.replace("`", "``") + "`")


def _text_of(frame: DataFrame, field: types.StructField) -> Column:
    """Return a column as text. A number has none, nor has a document that could not be read."""
    if isinstance(field.dataType, types.NumericType | types.NullType):
        return functions.lit(None).cast("string")
    if not isinstance(field.dataType, types.StringType):
        raise RowTypeError(
            f'The column "{field.name}" holds {field.dataType.simpleString()}, not text. '
            "Cast it to string."
        )
    text = column_of(field).cast("string")
    if field.name == DOCUMENT_TEXT and DOCUMENT_FAILED in frame.columns:
        return functions.when(functions.col(DOCUMENT_FAILED).cast("boolean"), None).otherwise(text)
    return text


def _group_of(field: types.StructField) -> Column:
    """Return a column to group by, with text trimmed, and NaN and "" as missing values."""
    if isinstance(field.dataType, types.StringType):
        trimmed = functions.regexp_replace(column_of(field), _OUTER_SPACE, "")
        return functions.when(trimmed != "", trimmed)
    if isinstance(field.dataType, types.FloatType | types.DoubleType):
        return functions.when(~functions.isnan(column_of(field)), column_of(field))
    if not isinstance(field.dataType, types.AtomicType):
        raise RowTypeError(
            f'The column "{field.name}" holds {field.dataType.simpleString()}, which names no '
            "group. Cast it to string."
        )
    return column_of(field)


def entries_of(terms: Any, name: str) -> Any:
    """Fetch a term list that is a DataFrame: its only column, or else the one named Term."""
    if not is_frame(terms):
        return terms
    if len(terms.columns) > 1 and "term" not in map(str.lower, terms.columns):
        raise RowTypeError(f"{name} has several columns. Select one: {', '.join(terms.columns)}.")
    field = terms.schema[0] if len(terms.columns) == 1 else field_of(terms, "Term")
    return [entry for (entry,) in terms.select(column_of(field)).collect()]
