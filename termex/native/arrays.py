"""Read named arrays from one file: a line of JSON that lists them, then their bytes."""

import json
import mmap
from functools import cache
from pathlib import Path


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
