"""Threads inside a server process. They count, and never call PostgreSQL."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import plpy

from termex.terms.threads import usable_threads

Part = TypeVar("Part")

_SIGNALS = signal.valid_signals()
_HAS_MASKS = hasattr(signal, "pthread_sigmask")


def granted_threads() -> int:
    """Return as many as the processes that the server would give to a parallel query."""
    setting = "SELECT pg_catalog.current_setting('max_parallel_workers_per_gather') AS workers"
    workers = int(plpy.execute(setting)[0]["workers"])
    return min(workers + 1, usable_threads()) if _HAS_MASKS else 1


@contextmanager
def kept_from_threads(parts: Iterator[Part]) -> Iterator[Iterator[Part]]:
    """Block signals except while a part is fetched. Threads that start meanwhile never get any.

    The server's handlers, as for a cancel or a timeout, assume that they run in its own thread.
    """
    if not _HAS_MASKS:
        yield parts
        return

    def fetch() -> Part | None:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        try:
            return next(parts, None)
        finally:
            signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)

    usual = signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
    try:
        yield iter(fetch, None)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
