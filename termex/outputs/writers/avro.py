"""Write an Avro container file in which every field may be null."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

from termex.errors import InputError
from termex.extras import require
from termex.outputs.destination import Destination
from termex.outputs.writers import Sink
from termex.sources.columns import DECIMAL_PRECISION, DECIMAL_SCALE, Column, distinct_names

TYPES: dict[str, Any] = {
    "text": "string",
    "integer": "long",
    "float": "double",
    "decimal": {
        "type": "bytes",
        "logicalType": "decimal",
        "precision": DECIMAL_PRECISION,
        "scale": DECIMAL_SCALE,
    },
    "boolean": "boolean",
    "date": {"type": "int", "logicalType": "date"},
    "datetime": {"type": "long", "logicalType": "local-timestamp-micros"},
    "instant": {"type": "long", "logicalType": "timestamp-micros"},
    "time": {"type": "long", "logicalType": "time-micros"},
    "bytes": "bytes",
}


@contextmanager
def open_writer(file: BinaryIO, columns: Sequence[Column], out: Destination) -> Iterator[Sink]:
    avro = require("fastavro.write", extra="avro")
    if out.codec == "snappy":
        require("cramjam", extra="avro")
    names = field_names(columns)
    fields = [
        {"name": name, "type": ["null", TYPES[column.kind]], "default": None}
        for name, column in zip(names, columns, strict=True)
    ]
    schema = {"type": "record", "name": "Row", "namespace": "termex", "fields": fields}
    writer = avro.Writer(file, schema, codec="null" if out.codec == "none" else out.codec)

    def write(values: list[list[Any]]) -> None:
        try:
            for row in zip(*values, strict=True):
                writer.write(dict(zip(names, row, strict=True)))
        except (ValueError, OverflowError) as error:
            raise InputError(
                f"{out} cannot hold one of the values ({error}). Write to CSV instead."
            ) from None

    yield write
    writer.flush()


def field_names(columns: Sequence[Column]) -> list[str]:
    """Return the names in Avro: ASCII letters, digits and `_`, with no digit first."""
    return distinct_names(re.sub(r"^(?=\d)|\W", "_", name, flags=re.ASCII) for name, _ in columns)
