"""Read a Parquet file, which may be one part of a folder. Columns stay Arrow arrays."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

from termex.errors import InputError
from termex.extras import require
from termex.sources.columns import DECIMAL_SCALE, Column
from termex.sources.table import BATCH_BYTES, SAMPLE_ROWS, Cells, OpenTable, Request

pa = require("pyarrow", extra="arrow")
parquet = require("pyarrow.parquet", extra="arrow")

_KINDS = (
    (lambda kind: pa.types.is_integer(kind) and kind != pa.uint64(), "integer"),
    (pa.types.is_floating, "float"),
    (lambda kind: pa.types.is_decimal(kind) and kind.scale <= DECIMAL_SCALE, "decimal"),
    (pa.types.is_boolean, "boolean"),
    (pa.types.is_date, "date"),
    (lambda kind: pa.types.is_timestamp(kind) and kind.tz, "instant"),
    (pa.types.is_timestamp, "datetime"),
    (pa.types.is_time, "time"),
    (lambda kind: pa.types.is_binary(kind) or pa.types.is_large_binary(kind), "bytes"),
)
_MOST_ROWS = 20_000
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


def open_rows(request: Request) -> OpenTable:
    with _damage_errors(request):
        # Without a buffer, a whole row group is read at once. Spark's INT96 dates overflow in ns.
        file = parquet.ParquetFile(
            request.source,
            buffer_size=BATCH_BYTES,
            pre_buffer=False,
            coerce_int96_timestamp_unit="us",
        )
    request.stack.enter_context(file)
    stored = [Column(field.name, _kind_of(field.type)) for field in file.schema_arrow]
    keys = {k: v for k, v in _partition(request.within) if k not in file.schema_arrow.names}
    columns = stored + [Column(k, "text" if type(v) is str else "integer") for k, v in keys.items()]
    size = sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
    step = max(1, min(_MOST_ROWS, BATCH_BYTES * file.metadata.num_rows // (size + 1)))
    count = 0

    def batches(names: list[str], rows: int) -> Iterator[Any]:
        with _damage_errors(request):
            chosen = [name for name in dict.fromkeys(names) if name not in keys]
            yield from file.iter_batches(rows, columns=chosen, use_threads=False)

    def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        nonlocal count
        names = [columns[index].name for index in indexes]
        for batch in batches(names, step):
            arrays = [[keys[n]] * len(batch) if n in keys else _plain(batch[n]) for n in names]
            count += len(batch)
            yield Cells(arrays, range(count + 1 - len(batch), count + 1))

    def sample(index: int) -> list[Any]:
        if index >= len(stored) or columns[index].kind != "text":
            return []
        batch = next(batches([columns[index].name], min(SAMPLE_ROWS, step)), None)
        return [] if batch is None else batch.column(0).to_pylist()

    return OpenTable(request, columns, sample, read, lambda: count / (file.metadata.num_rows or 1))


@contextmanager
def _damage_errors(request: Request) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"Cannot read {request.name} as Parquet: {str(error).strip()}") from None


def _partition(path: str) -> Iterator[tuple[str, str | int | None]]:
    """Yield the columns that folders such as `year=2024` stand for. `007` stays text."""
    for key, is_column, text in (folder.partition("=") for folder in path.split("/")[:-1]):
        if is_column:
            is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text)
            value = None if text == _NO_VALUE else unquote(text)
            yield unquote(key), int(text) if is_number else value


def _kind_of(kind: Any) -> str:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return next((name for test, name in _KINDS if test(kind)), "text")


def _plain(array: Any) -> Any:
    """Undo a dictionary encoding, and drop the nanoseconds that `datetime` cannot hold."""
    if pa.types.is_dictionary(array.type):
        array = array.dictionary_decode()
    if pa.types.is_timestamp(array.type) and array.type.unit == "ns":
        return array.cast(pa.timestamp("us", array.type.tz), safe=False)
    return array
