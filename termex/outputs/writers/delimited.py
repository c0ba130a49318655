"""Write CSV and TSV in UTF-8, quoted as RFC 4180 has it.

Joining whole columns is several times faster than `csv.writer`, which also leaves a lone
carriage return unquoted before Python 3.13.
"""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import is_not
from typing import Any, BinaryIO

from termex.outputs.destination import Destination
from termex.outputs.writers import Sink
from termex.run.notes import note_count
from termex.sources.columns import Column, as_text
from termex.sources.tables.spreadsheet import disarm


@contextmanager
def open_writer(file: BinaryIO, columns: Sequence[Column], out: Destination) -> Iterator[Sink]:
    delimiter = "\t" if out.suffix in (".tsv", ".txt") else ","
    # A program at the other end of a pipe wants the values themselves.
    exact = out.exact or (out.target is None and not _is_saved(file))
    disarmed = 0
    # The header waits for the first rows, so that a run that fails at once pipes nothing.
    pending = [[column.name] for column in columns]

    def needs_quotes(text: str) -> bool:
        return delimiter in text or '"' in text or "\n" in text or "\r" in text

    def spell(values: list[Any]) -> list[str]:
        nonlocal disarmed
        types = set(map(type, values))
        if types <= {int, float}:
            return list(map(str, values))
        cells = values if types == {str} else list(map(as_text, values))
        if not exact:
            given, cells = cells, disarm(cells)
            disarmed += sum(map(is_not, given, cells))
        if not needs_quotes("".join(cells)):
            return cells
        return ['"' + c.replace('"', '""') + '"' if needs_quotes(c) else c for c in cells]

    def write(values: list[list[Any]]) -> None:
        for chunk in filter(None, (pending, values)):
            lines = map(delimiter.join, zip(*map(spell, chunk), strict=True))
            file.write(("\n".join(lines) + "\n").encode(errors="backslashreplace"))
        pending.clear()

    yield write
    write([])
    rest = "that a spreadsheet would run as a formula. --exact leaves them as they are."
    note_count(disarmed, f"Put ' before 1 cell {rest}", f"Put ' before {{count}} cells {rest}")


def _is_saved(stream: BinaryIO) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False
