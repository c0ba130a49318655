"""Share batches among threads, each with stages of its own that stay warm between calls."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from queue import SimpleQueue
from typing import Any, TypeVar

from termex.run.batch import Batch

Result = TypeVar("Result")

MOST_THREADS = 8  # by default; one thread reads the rows, and cannot feed more


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_threads() -> int:
    return min(usable_cores(), MOST_THREADS)


class Crew:
    """Lends out the workers that `hire` makes, which have a `cancelled` flag.

    It has no lock, so it survives a fork. A worker whose job fails is not used again.
    """

    def __init__(self, hire: Callable[[], Any], threads: int | None) -> None:
        self.hire = hire
        self.threads = threads or usable_threads()
        self.idle = [hire()]

    def borrow(self) -> Any:
        """Return a worker, to be appended to `idle` when its job is done."""
        try:
            return self.idle.pop()
        except IndexError:
            return self.hire()

    def map(self, job: Callable[[Any, Batch], Result], work: Iterable[Batch]) -> Iterator[Result]:
        """Yield `job(worker, batch)` for each batch, in order.

        Only the calling thread reads `work`, since a database cursor may insist on that.
        """
        workers: dict[int, Any] = {}

        def run(batch: Batch) -> Result:
            thread = threading.get_ident()
            if thread not in workers:
                workers[thread] = self.borrow()
            return job(workers[thread], batch)

        work = iter(work)
        first = list(islice(work, min(self.threads, 2)))
        if len(first) < 2:
            yield from map(run, chain(first, work))
        else:
            yield from self._map_in_threads(run, chain(first, work), workers)
        self.idle += workers.values()

    def _map_in_threads(
        self, run: Callable[[Batch], Result], work: Iterable[Batch], workers: dict[int, Any]
    ) -> Iterator[Result]:
        """`concurrent.futures` would do, but takes as long to import as a megabyte to count."""
        tasks: SimpleQueue[Any] = SimpleQueue()
        answers: deque[SimpleQueue[Any]] = deque()
        threads: list[threading.Thread] = []

        def serve() -> None:
            for batch, answer in iter(tasks.get, None):
                try:
                    answer.put((run(batch) if answers else None, None))
                except BaseException as error:
                    answer.put((None, error))

        def take() -> Result:
            result, error = answers[0].get()
            answers.popleft()
            if error is not None:
                raise error
            return result

        try:
            for batch in work:
                answers.append(SimpleQueue())
                tasks.put((batch, answers[-1]))
                if len(threads) < self.threads:
                    threads.append(threading.Thread(target=serve, name="termex", daemon=True))
                    threads[-1].start()
                if len(answers) > 3 * self.threads:
                    yield take()
            while answers:
                yield take()
        except BaseException:
            answers.clear()  # The tasks that wait are then passed over.
            for worker in list(workers.values()):
                worker.cancelled = True
            raise
        finally:
            for _ in threads:
                tasks.put(None)
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
