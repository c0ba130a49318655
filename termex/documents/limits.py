"""What one file may use while it is read. All that is embedded in it draws on the same budget.

A worker process is stopped from outside. In the caller's own process nothing can do that, so the
readers call `check` between the steps of their work.
"""

import gc
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from termex.documents import refusals
from termex.errors import DocumentError
from termex.extras import require

_SECONDS_BETWEEN_LOOKS = 0.25  # Most files are read before the first look at memory.


@dataclass
class Budget:
    timeout: float = math.inf
    memory_limit: float = math.inf
    most_unpacked: int | None = None
    unpacked: int = 0

    def __post_init__(self) -> None:
        self._start = self._last_look = time.monotonic()
        self._least_memory = math.inf

    def unpack(self, size: int) -> None:
        """Count bytes that are about to be unpacked."""
        most = self.most_unpacked or refusals.MAX_UNPACKED_BYTES
        if self.unpacked + size > most:
            megabytes = most // refusals.MEGABYTE
            raise DocumentError(f"The file unpacks to more than {megabytes:,} MB. Split it.")
        self.unpacked += size
        self.check()

    def check(self) -> None:
        now = time.monotonic()
        if now - self._start > self.timeout:
            raise refusals.too_slow(self.timeout)
        if now - self._last_look > _SECONDS_BETWEEN_LOOKS and self.memory_limit < math.inf:
            self._last_look = now
            memory = require("psutil", extra="documents").Process().memory_info().rss
            self._least_memory = min(self._least_memory, memory)  # That much is the caller's.
            if memory - self._least_memory > self.memory_limit * refusals.MEGABYTE:
                raise refusals.too_much_memory(self.memory_limit)


_BUDGET: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def within(budget: Budget) -> Iterator[None]:
    token = _BUDGET.set(budget)
    try:
        yield
    finally:
        _BUDGET.reset(token)


def current() -> Budget:
    """Return the budget of the file that is being read, or else a new one."""
    return _BUDGET.get() or Budget()


def check() -> None:
    """Refuse the file if it has run out of time or memory."""
    if budget := _BUDGET.get():
        budget.check()


@contextmanager
def collection_paused() -> Iterator[None]:
    """Pause the garbage collector: reading makes many objects, and all of them live on."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
