"""Read an Avro container file of records."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from termex.errors import InputError
from termex.extras import require
from termex.sources.columns import Column
from termex.sources.table import SAMPLE_ROWS, Cells, OpenTable, Request, next_batch_size

_KINDS = {
    "int": "integer",
    "long": "integer",
    "float": "float",
    "double": "float",
    "boolean": "boolean",
    "bytes": "bytes",
    "fixed": "bytes",
    "decimal": "decimal",
    "date": "date",
    "time": "time",
    "timestamp": "instant",
    "local-timestamp": "datetime",
}


def open_rows(request: Request) -> OpenTable:
    avro = require("fastavro", extra="avro")
    file = request.open()
    with _damage_errors(request):
        reader = avro.reader(file)
        columns = [Column(f["name"], _kind_of(f["type"])) for f in reader.writer_schema["fields"]]
        first = list(islice(reader, SAMPLE_ROWS))

    def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        getters = [itemgetter(columns[index].name) for index in indexes]
        records, count = first, 0
        while records:
            values = [list(map(get, records)) for get in getters]
            yield Cells(values, range(count + 1, count + 1 + len(records)))
            count += len(records)
            with _damage_errors(request):
                records = list(islice(reader, next_batch_size(list(zip(*values, strict=True)))))

    def sample(index: int) -> list[Any]:
        return [record[columns[index].name] for record in first]

    size = Path(request.source).stat().st_size
    return OpenTable(request, columns, sample, read, lambda: file.tell() / size if size else None)


@contextmanager
def _damage_errors(request: Request) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # A damaged block fails in whichever codec or decoder meets it first.
        raise InputError(
            f"Cannot read {request.name} as Avro records ({error!r}). Is the file whole?"
        ) from None


def _kind_of(schema: Any) -> str:
    if isinstance(schema, list):
        kinds = {_kind_of(branch) for branch in schema if branch != "null"}
        return kinds.pop() if len(kinds) == 1 else "text"
    if isinstance(schema, dict):
        logical = schema.get("logicalType", "").removesuffix("-millis").removesuffix("-micros")
        return "text" if logical == "uuid" else _KINDS.get(logical) or _kind_of(schema["type"])
    return _KINDS.get(schema, "text")
