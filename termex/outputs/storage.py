"""Where a command's inputs and outputs lie. On Spark, they may also be at URLs."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions


class Storage(ExitStack):
    """This machine's files, and databases. What it opens is closed when it is."""

    def open(
        self, addresses: Sequence[str], options: ReadOptions, selection: Selection | None = None
    ) -> StoredSource:
        return self.enter_context(StoredSource(addresses, options, selection))

    def fetch(self, address: str) -> str:
        """Return the address at which this process can read a small input."""
        return address

    def stage(self, address: str, overwrite: bool) -> str:
        """Return the address at which this process can write an output, for `publish`."""
        return address

    def replaced(self, staged: str) -> str | None:
        """Return where this process can read the file that an output will replace, if any."""
        return staged if Path(staged).is_file() else None

    def publish(self) -> list[str]:
        """Move the staged outputs to their places, and return those."""
        return []
