"""Draw a sample of the distinct rows, which does not depend on their order.

One pass counts copies. The next keeps the rows whose hashes, divided by their copies, are least.
"""

from heapq import nsmallest
from typing import Any, NamedTuple

import numpy as np

from termex.native.hash_map import hash_of_key
from termex.options import Options
from termex.run.batch import Batch
from termex.run.job import Job
from termex.run.runner import Runner
from termex.run.source import Source

SIZE = 8000
LONGEST_ROW = 4000  # characters; the rest of a row is labelled, but not learned from

_BUCKETS = 1 << 18


class Sample(NamedTuple):
    """Some texts, what each stands for, and how many rows of the input have text."""

    texts: list[str]
    copies: Any
    rows: int


def draw_sample(runner: Runner, source: Source, options: Options) -> Sample:
    source.hold()
    copies = runner.fold(_CopiesJob(options), source, quiet=True).buckets
    # A bucket also has the other rows that fell into it.
    usual = np.median(copies)
    beyond_chance = np.maximum(copies - usual - 4 * np.sqrt(usual), 1).astype(np.float32)
    drawn = runner.fold(_DrawJob(options).replace(copies=beyond_chance), source, quiet=True)
    drawn.trim()
    counts = np.array([drawn[key] for key in sorted(drawn)])
    texts = [text for _, text in sorted(drawn)]
    return Sample(texts, np.ceil(counts * drawn.bound), int(copies.sum()))


def _hashed(batch: Batch) -> tuple[list[str], Any]:
    texts = [text[:LONGEST_ROW] for text in map(str.strip, batch.strings()) if text]
    return texts, np.fromiter(map(hash_of_key, texts), np.uint64, len(texts))


class _Copies:
    def __init__(self) -> None:
        self.buckets = np.zeros(_BUCKETS, np.int64)

    def absorb(self, other: "_Copies") -> None:
        self.buckets += other.buckets


class _CopiesJob(Job):
    new_total = _Copies

    def step(self, worker: None, batch: Batch, copies: _Copies) -> None:
        np.add.at(copies.buckets, _hashed(batch)[1] % _BUCKETS, 1)


class _Draw(dict[tuple[float, str], int]):
    """The copies of each (priority, text). None with a priority below `bound` is missing."""

    bound = 1.0

    def absorb(self, other: "_Draw") -> None:
        for key, copies in other.items():
            self[key] = self.get(key, 0) + copies
        self.bound = min(self.bound, other.bound)
        self.trim()

    def trim(self) -> None:
        if len(self) > SIZE:
            self.bound = min(self.bound, nsmallest(SIZE + 1, self)[-1][0])
        for key in [key for key in self if key[0] >= self.bound]:
            del self[key]


class _DrawJob(Job):
    new_total = _Draw
    copies: Any

    def step(self, worker: None, batch: Batch, drawn: _Draw) -> None:
        texts, hashes = _hashed(batch)
        priorities = (hashes >> 11) / 2**53 / self.copies[hashes % _BUCKETS]
        for row in np.flatnonzero(priorities < drawn.bound).tolist():
            key = float(priorities[row]), texts[row]
            drawn[key] = drawn.get(key, 0) + 1
        if len(drawn) > 2 * SIZE:
            drawn.trim()
