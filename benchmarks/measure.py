"""Timing and table printing for every benchmark."""

import time
from collections.abc import Callable, Iterable


def best_time(
    job: Callable[[], object], *, runs: int = 3, clock: Callable[[], float] = time.perf_counter
) -> float:
    """Return the seconds of the fastest run."""
    times = []
    for _ in range(runs):
        start = clock()
        job()
        times.append(clock() - start)
    return min(times)


def print_table(title: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a Markdown table under a heading."""
    names = list(header)
    print(f"\n### {title}\n")
    for row in (names, ["---"] * len(names), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
