"""Keep named arrays in one file: a line of JSON that lists them, then their bytes."""

import json
import mmap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

ALIGNMENT = 64


def save(path: Path, arrays: Mapping[str, Any]) -> None:
    """Write any objects that have the buffer protocol."""
    index = {}
    body = bytearray()
    for name, array in arrays.items():
        view = memoryview(array)
        index[name] = (view.format, len(body), view.nbytes)
        body += view.tobytes() + bytes(-view.nbytes % ALIGNMENT)
    header = json.dumps(index).encode()
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)  # a process that has the old file mapped keeps it
    path.write_bytes(header + b" " * (-(len(header) + 1) % ALIGNMENT) + b"\n" + body)
    load.cache_clear()


@cache
def load(path: Path) -> dict[str, memoryview]:
    """Return each array, flat and read-only. Only the pages that are used get read."""
    with path.open("rb") as file:
        header = file.readline()
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    body = memoryview(data)[len(header) :]
    return {
        name: body[start : start + size].cast(kind)
        for name, (kind, start, size) in json.loads(header).items()
    }
