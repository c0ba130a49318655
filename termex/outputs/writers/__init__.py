"""A module for each format. Those of tables have `open_writer(file, columns, out)`.

That context manager gives a `Sink`.
"""

from collections.abc import Callable
from typing import Any

# Takes some rows, as one list of values for each column.
Sink = Callable[[list[list[Any]]], None]
