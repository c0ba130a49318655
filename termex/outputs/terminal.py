"""Messages, progress and tables for a person. Rich is slow to import, so it loads on first use."""

import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from termex.passwords import hide_passwords
from termex.results import printable

if TYPE_CHECKING:
    import rich.console
    import rich.progress
    import rich.table

_QUIET_SECONDS = 0.5
_CELL_WIDTH = 60


def say(message: str) -> None:
    """Print one line on standard error."""
    print(printable(hide_passwords(message)), file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "2,000 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def console(*, stderr: bool = False) -> "rich.console.Console":
    """Return a console that shows users' text as it is."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def grid(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, numeric: Sequence[bool]
) -> "rich.table.Table":
    """Return a table to print, with numbers set to the right and long cells shortened."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, is_number in zip(header, numeric, strict=True):
        table.add_column(printable(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    return table


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return printable(text if len(text) <= _CELL_WIDTH else text[: _CELL_WIDTH - 1] + "…")


class Progress(ExitStack):
    """A bar on standard error, shown only on a terminal and once the work has proved long."""

    def __init__(self, unit: str) -> None:
        super().__init__()
        self._unit = unit
        self.count = 0
        self._show_at = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._bar: rich.progress.Progress | None = None

    def advance(self, n: int, fraction: float | None) -> None:
        """Count `n` more units. `fraction` is the share done, if that is known."""
        self.count += n
        if time.monotonic() < self._show_at:
            return
        if self._bar is None:
            self._bar = self._start()
        self._bar.update(
            self._bar.task_ids[0],
            total=None if fraction is None else 1,
            completed=fraction or 0,
            count=f"{self.count:,} {self._unit}",
        )

    def _start(self) -> "rich.progress.Progress":
        from rich import progress

        bar = progress.Progress(
            *progress.Progress.get_default_columns(),
            "{task.fields[count]}",
            console=console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=5,
        )
        bar.add_task("Reading", total=None, count="")
        return self.enter_context(bar)
