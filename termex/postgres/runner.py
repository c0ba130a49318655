"""Run any job inside a server process, over a caller's query. Threads never call PostgreSQL."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import plpy

from termex.run.job import Job
from termex.run.runner import Runner
from termex.run.workers import usable_threads

_HAS_MASKS = hasattr(signal, "pthread_sigmask")


@contextmanager
def signals_blocked() -> Iterator[None]:
    """Threads that start meanwhile never get a signal.

    The server's handlers, as for a cancel or a timeout, assume that they run in its own thread.
    """
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()) if _HAS_MASKS else ()
    try:
        yield
    finally:
        if _HAS_MASKS:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


class ServerRunner(Runner):
    starting_threads = staticmethod(signals_blocked)

    def __init__(self) -> None:
        setting = "SELECT pg_catalog.current_setting('max_parallel_workers_per_gather') AS workers"
        self._granted = int(plpy.execute(setting)[0]["workers"]) + 1

    def threads(self, job: Job) -> int:
        """Return as many as the processes that the server would give to a parallel query.

        Lines for each row get one, since the caller may stop asking for them at any time.
        """
        return min(self._granted, usable_threads()) if _HAS_MASKS and not job.records else 1
