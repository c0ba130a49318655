"""Read a caller's query, with the caller's rights, a part at a time."""

from collections.abc import Iterator
from typing import Any

import plpy

from termex.errors import OptionError
from termex.run.rows import Rows
from termex.run.source import Source

_PART_CHARACTERS = 1 << 20
_MOST_ROWS = 2048


def query_source(query: str | None, count: int, wanted: str, by: str | None = None) -> Source:
    """Return rows of so many columns. `wanted` describes them, and the last is the text."""
    if query is None:
        return Source()
    cursor = plpy.cursor(query)
    # A cursor's rows are dictionaries, which would hide a column that repeats a name.
    names = plpy.execute(f"SELECT * FROM ({query.rstrip().rstrip(';')}\n) AS q LIMIT 0").colnames()
    if not len(names) == len(set(names)) == count or (by and by != names[0]):
        raise OptionError(f"The query must select {wanted}. Its columns are: {', '.join(names)}.")
    return Source(_fetch(cursor, names, bool(by)))


def _fetch(cursor: Any, names: list[str], is_grouped: bool) -> Iterator[Rows]:
    size = 1
    while rows := list(cursor.fetch(size)):
        columns = [[row[name] for row in rows] for name in names]
        characters = sum(len(text) for text in columns[-1] if type(text) is str)
        size = min(2 * size, _MOST_ROWS, 1 + size * _PART_CHARACTERS // (characters + 1))
        yield Rows(columns[-1], columns[0] if is_grouped else None, columns[:-1])
    cursor.close()
