"""Write one JSON object a line."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, BinaryIO

from termex.outputs.destination import Destination
from termex.outputs.writers import Sink
from termex.sources.columns import Column, as_text

_encode = json.JSONEncoder(ensure_ascii=False, default=as_text).encode


@contextmanager
def open_writer(file: BinaryIO, columns: Sequence[Column], out: Destination) -> Iterator[Sink]:
    members = (_encode(column.name).replace("%", "%%") + ": %s" for column in columns)
    line = "{" + ", ".join(members) + "}\n"

    def write(values: list[list[Any]]) -> None:
        rows = zip(*map(_spell_column, values), strict=True)
        file.write("".join(map(line.__mod__, rows)).encode(errors="backslashreplace"))

    yield write


def _spell_column(values: list[Any]) -> Iterator[str]:
    types = set(map(type, values))
    if types == {str}:
        return map(json.encoder.encode_basestring, values)
    return map(str if types == {int} else _spell, values)


def _spell(value: Any) -> str:
    if isinstance(value, float | Decimal):
        # A decimal keeps its digits. JSON has no NaN or infinity.
        return as_text(value) if math.isfinite(value) else "null"
    return _encode(value)
