"""Share batches among threads, each with a worker of its own that stays warm between calls."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from termex.run.batch import Batch

_Answer = TypeVar("_Answer")

MOST_THREADS = 8  # by default; one thread reads the rows, and cannot feed more


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_threads() -> int:
    return min(usable_cores(), MOST_THREADS)


class WorkerPool:
    """Lends out the workers that `new_worker` makes.

    A worker, or its `pipeline`, may have a `cancelled` flag that ends a long step early.
    It has no lock, so it survives a fork. A worker whose step fails is not used again.
    """

    def __init__(self, new_worker: Callable[[], Any]) -> None:
        self._new_worker = new_worker
        self._idle: list[Any] = []
        self.give_back = self._idle.append

    def borrow(self) -> Any:
        """Return a worker, for `give_back` when its work is done."""
        try:
            return self._idle.pop()
        except IndexError:
            return self._new_worker()

    def map(
        self,
        step: Callable[[Any, Batch], _Answer],
        work: Iterable[Batch],
        threads: int,
        starting: Callable[[], Any],
    ) -> Iterator[_Answer]:
        """Yield `step(worker, batch)` for each batch, in order.

        Only the calling thread reads `work`, since a database cursor may insist on that. Threads
        start inside `with starting()`.
        """
        workers: dict[int, Any] = {}

        def run(batch: Batch) -> _Answer:
            thread = threading.get_ident()
            if thread not in workers:
                workers[thread] = self.borrow()
            return step(workers[thread], batch)

        work = iter(work)
        first = list(islice(work, min(threads, 2)))
        if len(first) < 2:
            yield from map(run, chain(first, work))
        else:
            yield from _map_in_threads(run, chain(first, work), workers, threads, starting)
        self._idle += workers.values()


def _map_in_threads(
    run: Callable[[Batch], _Answer],
    work: Iterable[Batch],
    workers: dict[int, Any],
    most: int,
    starting: Callable[[], Any],
) -> Iterator[_Answer]:
    from concurrent.futures import ThreadPoolExecutor

    answers: deque[Any] = deque()
    with ThreadPoolExecutor(most, "termex") as pool:
        try:
            for batch in work:
                with starting():
                    answers.append(pool.submit(run, batch))
                if len(answers) > 3 * most:
                    yield answers.popleft().result()
            while answers:
                yield answers.popleft().result()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in list(workers.values()):
                if hasattr(worker := getattr(worker, "pipeline", worker), "cancelled"):
                    worker.cancelled = True
            raise
