"""Write Parquet, a row group at a time."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, BinaryIO

from termex.errors import InputError
from termex.extras import require
from termex.outputs.destination import Destination
from termex.outputs.writers import Sink
from termex.sources.columns import DECIMAL_PRECISION, DECIMAL_SCALE, Column

_ROW_GROUP_BYTES = 32 << 20


@contextmanager
def open_writer(file: BinaryIO, columns: Sequence[Column], out: Destination) -> Iterator[Sink]:
    pa = require("pyarrow", extra="arrow")
    parquet = require("pyarrow.parquet", extra="arrow")
    types = {
        "text": pa.string(),
        "integer": pa.int64(),
        "float": pa.float64(),
        "decimal": pa.decimal128(DECIMAL_PRECISION, DECIMAL_SCALE),
        "boolean": pa.bool_(),
        "date": pa.date32(),
        "datetime": pa.timestamp("us"),
        "instant": pa.timestamp("us", "UTC"),
        "time": pa.time64("us"),
        "bytes": pa.binary(),
    }
    schema = pa.schema([(column.name, types[column.kind]) for column in columns])
    plain: dict[Any, Callable[[list[Any]], list[Any]]] = {
        pa.string(): _text_buffers,
        pa.int64(): lambda values: [array("q", values)],
        pa.float64(): lambda values: [array("d", values)],
    }
    group: list[Any] = []
    size = 0

    def to_array(values: list[Any], field: Any) -> Any:
        try:
            # `pa.array` imports pandas, which takes longer than most runs.
            if field.type in plain and None not in values:
                buffers = map(pa.py_buffer, plain[field.type](values))
                return pa.Array.from_buffers(field.type, len(values), [None, *buffers])
            return pa.array(values, field.type)
        except (pa.ArrowException, OverflowError, TypeError) as error:
            raise InputError(
                f'Column "{field.name}" of {out} has a value that {field.type} cannot hold '
                f"({error}). Write to CSV instead."
            ) from None

    def write(values: list[list[Any]]) -> None:
        nonlocal size
        group.append(pa.Table.from_arrays(list(map(to_array, values, schema)), schema=schema))
        size += group[-1].nbytes
        if size >= _ROW_GROUP_BYTES:
            writer.write_table(pa.concat_tables(group))
            group.clear()
            size = 0

    # Parquet's only Deflate codec is the one it calls GZIP.
    codec = "gzip" if out.codec == "deflate" else out.codec
    with parquet.ParquetWriter(file, schema, compression=codec) as writer:
        yield write
        if group:
            writer.write_table(pa.concat_tables(group))


def _text_buffers(texts: list[str]) -> list[Any]:
    """Return Arrow's offsets and data."""
    encoded = list(map(str.encode, texts))
    return [array("i", accumulate(map(len, encoded), initial=0)), b"".join(encoded)]
