"""Where a result goes."""

import os
import sys
from typing import NamedTuple

from termex.errors import OptionError
from termex.outputs.formats import CSV, DATABASE, FORMATS, OutputFormat
from termex.sources import addresses
from termex.sources.addresses import Address


class Destination(NamedTuple):
    """A file, a table at a database URL, or, with no target, standard output.

    `exact` keeps CSV and TSV files free of the `'` that stops a spreadsheet running a cell.
    """

    target: Address | None
    table: str = "terms"
    overwrite: bool = False
    append: bool = False
    compression: str | None = None
    exact: bool = False

    def __str__(self) -> str:
        if self.target is None:
            return "standard output"
        name = addresses.display_name(self.target)
        return f'table "{self.table}" of {name}' if self.is_database else name

    @property
    def suffix(self) -> str:
        return "" if self.target is None else addresses.suffix_of(self.target)

    @property
    def format(self) -> OutputFormat:
        return DATABASE if self.is_database else FORMATS.get(self.suffix, CSV)

    @property
    def is_database(self) -> bool:
        return self.target is not None and addresses.format_of(self.target) == "sql"

    @property
    def is_terminal(self) -> bool:
        return self.target is None and sys.stdout.isatty()

    @property
    def is_gzipped(self) -> bool:
        return self.target is not None and addresses.is_gzipped(self.target)

    @property
    def compressions(self) -> tuple[str, ...]:
        return ("gzip",) if self.is_gzipped else self.format.compressions

    @property
    def codec(self) -> str:
        """The compression that was asked for, or else the format's default."""
        return self.compression or self.compressions[0]

    def beside(self, label: str) -> "Destination":
        """Return the place of a second table: `facts_label.csv` for `facts.csv`."""
        if self.target is None:
            raise OptionError(f"The {label} table needs a file or a database. Give one with -o.")
        if self.is_database:
            closer = self.table[-1] if self.table.endswith(("]", '"', "`")) else ""
            return self._replace(table=f"{self.table.removesuffix(closer)}_{label}{closer}")
        path = os.fspath(self.target)
        end = len(path) - len(self.suffix) - (3 if self.is_gzipped else 0)
        return self._replace(target=f"{path[:end]}_{label}{path[end:]}")
