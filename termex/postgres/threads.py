"""Threads inside a server process. They count, and never call PostgreSQL."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import plpy

from termex.run.workers import usable_threads

Part = TypeVar("Part")

_SIGNALS = signal.valid_signals()
_HAS_MASKS = hasattr(signal, "pthread_sigmask")


def granted_threads() -> int:
    """Return as many as the processes that the server would give to a parallel query."""
    setting = "SELECT pg_catalog.current_setting('max_parallel_workers_per_gather') AS workers"
    workers = int(plpy.execute(setting)[0]["workers"])
    return min(workers + 1, usable_threads()) if _HAS_MASKS else 1


@contextmanager
def signals_blocked() -> Iterator[None]:
    """Threads that start meanwhile never get a signal.

    The server's handlers, as for a cancel or a timeout, assume that they run in its own thread.
    """
    usual = _set_mask(_SIGNALS)
    try:
        yield
    finally:
        _set_mask(usual)


@contextmanager
def kept_from_threads(parts: Iterator[Part]) -> Iterator[Iterator[Part]]:
    """Block signals except while a part is fetched."""

    def fetch() -> Part | None:
        _set_mask(usual)
        try:
            return next(parts, None)
        finally:
            _set_mask(_SIGNALS)

    usual = _set_mask(_SIGNALS)
    try:
        yield iter(fetch, None)
    finally:
        _set_mask(usual)


def _set_mask(signals: Iterable[int]) -> Iterable[int]:
    return signal.pthread_sigmask(signal.SIG_SETMASK, signals) if _HAS_MASKS else ()
