"""Read documents on the executors, into text or facts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from decimal import Context, Decimal
from functools import partial
from typing import Any

import pyarrow
from pyspark.sql import DataFrame, SparkSession, functions, types

from termex.errors import OptionError, RowTypeError
from termex.rules.collection import facts_of_part, stream_facts
from termex.rules.records import EVIDENCE_COLUMNS, Record, fact_columns
from termex.rules.rule_file import load_rules
from termex.rules.sources import held
from termex.sources.addresses import Address
from termex.sources.columns import DECIMAL_PRECISION, DECIMAL_SCALE, distinct_names
from termex.sources.folders import RECORD_COLUMNS, DocumentPart
from termex.sources.formats import DOCUMENTS
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions
from termex.spark.frames import arrow_arrays, column_of, field_of, is_frame, spark_schema
from termex.spark.hadoop import FileSystems, without_file_scheme
from termex.spark.parts import map_parts, task_count


def read_folder(
    path: Address | Iterable[Address],
    *,
    extensions: str | Iterable[str] | None = None,
    session: SparkSession | None = None,
    **limits: Any,
) -> DataFrame:
    """Return the six columns of `termex.read_folder` for each document, in the order of paths.

    `path` is a folder, a file or a pattern, by path or by any URL that Spark reads. The limits are
    `max_characters`, `timeout` and `memory_limit`. By default the active session does the work.
    """
    schema = spark_schema(RECORD_COLUMNS)

    def read(_: int, part: DocumentPart) -> Iterator[pyarrow.RecordBatch]:
        return _batches(list(part.records()), schema)

    return map_parts(*_listed(session, path, extensions, limits), read, schema)


def facts(
    documents: DataFrame | Address | Iterable[Address],
    rules: Any,
    *,
    column: str | None = None,
    id: str | None = None,
    extensions: str | Iterable[str] | None = None,
    session: SparkSession | None = None,
    **limits: Any,
) -> DataFrame:
    """Return a row for each document, in order: `document`, the facts, `error` and `evidence`.

    `documents` is as for `read_folder`, or a DataFrame whose `column` holds HTML, text or files'
    bytes, and whose `id` names each document.
    """
    rules = load_rules(rules)
    name, *values = fact_columns(rules)
    evidence = distinct_names([*(value.name for value in values), "evidence"])[-1]
    found = spark_schema(values).add(evidence, types.ArrayType(spark_schema(EVIDENCE_COLUMNS[1:])))
    if not is_frame(documents):
        if column is not None or id is not None:
            raise OptionError("column and id belong to a DataFrame of documents. Leave them out.")
        schema = types.StructType([*spark_schema([name]), *found])

        def of_files(_: int, part: DocumentPart) -> Iterator[pyarrow.RecordBatch]:
            return _batches([*map(_fact_row, facts_of_part(rules, part))], schema)

        return map_parts(*_listed(session, documents, extensions, limits), of_files, schema)
    held_in, limits = _held_in(documents, column, id), _one_worker(limits)
    stream: Any = partial(stream_facts, rules=rules, **limits)
    DocumentPart.checked(ReadOptions(limits=limits), None, False)  # type: ignore[arg-type]

    def of_column(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        for batch in batches:
            records = stream(
                (key, held(value, key)) for key, value in map(dict.values, batch.to_pylist())
            )
            for facts in _batches([_fact_row(record)[1:] for record in records], found):
                yield pyarrow.record_batch([batch[0], *facts], [name.name, *found.names])

    key = types.StructField(name.name, held_in.schema[0].dataType)
    return held_in.mapInArrow(of_column, types.StructType([key, *found]))


def _listed(
    session: SparkSession | None, path: Any, extensions: Any, limits: dict[str, Any]
) -> tuple[SparkSession, list[DocumentPart]]:
    session = session or SparkSession.getActiveSession()
    if session is None:
        raise OptionError("No Spark session is active. Start one, or pass it as session=.")
    paths = [path] if isinstance(path, str | os.PathLike) else path
    addresses = [without_file_scheme(os.fspath(path)) for path in paths]
    if not addresses:
        return session, []
    options = ReadOptions(format=DOCUMENTS, extensions=extensions, limits=_one_worker(limits))
    source = StoredSource(addresses, options, remote=FileSystems(session))
    return session, source.document_parts(task_count(session))


def _one_worker(limits: dict[str, Any]) -> dict[str, Any]:
    """Spark runs a task on each core."""
    return limits | {"workers": limits.get("workers") or 1}


def _held_in(frame: Any, column: str | None, id: str | None) -> DataFrame:
    """Return the name and the content of each document."""
    if column is None:
        raise OptionError(f"Name the documents' column with column=: {', '.join(frame.columns)}.")
    content = field_of(frame, column)
    if not isinstance(content.dataType, types.StringType | types.BinaryType):
        kind = content.dataType.simpleString()
        raise RowTypeError(f'The column "{content.name}" holds {kind}, not text or bytes.')
    name = functions.monotonically_increasing_id() if id is None else column_of(field_of(frame, id))
    return frame.select(name.alias("name"), column_of(content).alias("content"))


def _fact_row(record: Record) -> tuple[Any, ...]:
    step, context = Decimal(10) ** -DECIMAL_SCALE, Context(prec=2 * DECIMAL_PRECISION)
    values = (v.quantize(step, None, context) if type(v) is Decimal else v for v in record.values())
    return (*values, [tuple(evidence[1:]) for evidence in record.evidence])


def _batches(rows: Sequence[Any], schema: types.StructType) -> Iterator[pyarrow.RecordBatch]:
    arrays = arrow_arrays(zip(*rows, strict=True), schema)
    return iter(pyarrow.table(arrays, schema.names).to_batches() if rows else ())
