"""Share batches among threads, each with a worker of its own that stays warm between calls."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from queue import SimpleQueue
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

    def take() -> _Answer:
        result, error = answers[0].get()
        answers.popleft()
        if error is not None:
            raise error
        return result

    try:
        for batch in work:
            answers.append(SimpleQueue())
            tasks.put((batch, answers[-1]))
            if len(threads) < most:
                threads.append(threading.Thread(target=serve, name="termex", daemon=True))
                with starting():
                    threads[-1].start()
            if len(answers) > 3 * most:
                yield take()
        while answers:
            yield take()
    except BaseException:
        answers.clear()  # The tasks that wait are then passed over.
        for worker in list(workers.values()):
            if hasattr(worker := getattr(worker, "pipeline", worker), "cancelled"):
                worker.cancelled = True
        raise
    finally:
        for _ in threads:
            tasks.put(None)
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
