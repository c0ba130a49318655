"""Worker processes in which a crash, a hang or runaway memory costs one task alone.

The standard pools fail every pending task when a worker dies, cannot stop one task, and on
Windows and macOS run the caller's script again. These workers are fresh interpreters that import
only what the job needs.
"""

import contextlib
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Any, NamedTuple, cast

from termex.documents import refusals
from termex.documents.worker import GREETING
from termex.errors import OptionError
from termex.extras import require

_START = """import sys
sys.path[:] = sys.argv[2:]
from termex.documents.worker import serve
serve(float(sys.argv[1]))"""
_WATCH_SECONDS = 0.05
_BATCHES_AHEAD = 16  # for each worker; this bounds the results that wait behind a slow task
_CRASHED = str(refusals.fault("its reader crashed"))


class WorkerFailure(NamedTuple):
    """The result of a task that took its worker down."""

    cause: str


def run_guarded(
    job: Callable[[Any], Any],
    batches: Iterable[Sequence[Any]],
    *,
    workers: int,
    timeout: float,
    memory_limit: float,
) -> Iterator[tuple[Any, Any]]:
    """Yield each task with `job(task)` or a failure, in order. Limits are seconds and megabytes."""
    closing = threading.Event()
    pickled_job = pickle.dumps(job)
    pool = [Worker(pickled_job, timeout, memory_limit, closing) for _ in range(workers)]
    idle = pool.copy()  # Last in, first out: a small job starts few processes.

    def run(batch: Sequence[Any]) -> list[tuple[Any, Any]]:
        worker = idle.pop()  # There is one for each thread.
        try:
            return list(zip(batch, worker.run(batch), strict=False))
        finally:
            idle.append(worker)

    def watch() -> None:
        while not closing.wait(_WATCH_SECONDS):
            for worker in pool:
                worker.enforce_limits()

    threading.Thread(target=watch, daemon=True).start()
    threads = ThreadPoolExecutor(workers)
    pending: deque[Future[list[tuple[Any, Any]]]] = deque()
    try:
        for batch in batches:
            pending.append(threads.submit(run, batch))
            while pending and (len(pending) >= _BATCHES_AHEAD * workers or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        closing.set()
        for worker in pool:
            worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in pool:
            worker.stop()


class Worker:
    """One process, started on first use and again after each loss."""

    def __init__(
        self, job: bytes, timeout: float, memory_limit: float, closing: threading.Event
    ) -> None:
        self._psutil = require("psutil", extra="documents")
        self._job = job
        self._timeout = timeout
        self._memory_limit = memory_limit
        self._closing = closing
        self._child: subprocess.Popen[bytes] | None = None
        self._process: Any = None
        self._busy_since: float | None = None
        self._kill_cause: str | None = None  # set when a limit is passed
        self._is_fresh = True

    def run(self, batch: Sequence[Any]) -> list[Any]:
        results: list[Any] = []
        while len(results) < len(batch):
            if self._child is None:
                self._start()
            if self._closing.is_set():
                break
            try:
                self._send(pickle.dumps(batch[len(results) :], pickle.HIGHEST_PROTOCOL))
                while len(results) < len(batch):
                    self._busy_since = time.monotonic()
                    results.append(pickle.load(self._replies))
                    self._is_fresh = False
            except (EOFError, OSError, pickle.UnpicklingError):
                # Earlier tasks may have left the damage or the memory, so only a new process
                # proves a task to be at fault.
                if self._is_fresh or self._has_timed_out():
                    results.append(WorkerFailure(self._kill_cause or _CRASHED))
                self.stop()
            finally:
                self._busy_since = None
        return results

    def enforce_limits(self) -> None:
        process = self._process
        if self._busy_since is None or process is None:
            return
        with contextlib.suppress(self._psutil.Error):
            if self._has_timed_out():
                self._kill_cause = str(refusals.too_slow(self._timeout))
                process.kill()
            elif process.memory_info().rss > self._memory_limit * refusals.MEGABYTE:
                self._kill_cause = str(refusals.too_much_memory(self._memory_limit))
                process.kill()

    def kill(self) -> None:
        if (process := self._process) is not None:
            with contextlib.suppress(self._psutil.Error):
                process.kill()

    def stop(self) -> None:
        self.kill()
        if self._child is not None:
            with contextlib.suppress(OSError), self._child:  # Leaving closes the pipes and waits.
                self._child.kill()
        self._child = self._process = None

    def _has_timed_out(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > self._timeout

    def _start(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, [self._timeout, *sys.path])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._requests = cast(IO[bytes], self._child.stdin)
        self._replies = cast(IO[bytes], self._child.stdout)
        self._kill_cause, self._is_fresh = None, True
        greeting = next((line for line in self._replies if line.startswith(GREETING)), None)
        if greeting is None:
            raise OptionError(f"{sys.executable} cannot start a worker. Install termex for it.")
        self._process = self._psutil.Process(int(greeting.removeprefix(GREETING)))
        self._send(self._job)
        if failure := pickle.load(self._replies):
            raise OptionError(
                f"A worker cannot load its job: {failure}. Define the function in a module."
            )

    def _send(self, message: bytes) -> None:
        self._requests.write(message)
        self._requests.flush()
