"""Draw a sample of the distinct rows, which does not depend on their order.

One pass counts copies. The next keeps the rows whose hashes, divided by their copies, are least.
"""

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

_BUCKETS = 1 << 19


class Sample(NamedTuple):
    """Some texts, what each stands for, and how many rows of the input have text."""

    texts: list[str]
    copies: Any
    rows: int


def draw_sample(runner: Runner, source: Source, options: Options) -> Sample:
    source.hold()
    job = _DrawJob(options)
    counts = runner.fold(job, source, quiet=True).counts
    usual = np.median(counts)  # A bucket also has the other rows that fell into it.
    copies = np.maximum(counts - usual - 4 * np.sqrt(usual), 1).astype(np.float32)
    draw = runner.fold(job.replace(copies=copies), source, quiet=True)
    drawn = sorted(draw.rows)
    weights = np.ceil([copies * draw.bound for _, _, copies in drawn])
    return Sample([text for _, text, _ in drawn], weights, int(counts.sum()))


class _Draw:
    """The rows in each bucket of hashes, or each (priority, text, copies) that is below `bound`."""

    def __init__(self) -> None:
        self.counts, self.bound = np.zeros(_BUCKETS, np.int64), 1.0
        self.rows: set[tuple[float, str, float]] = set()

    def absorb(self, other: "_Draw") -> None:
        self.counts += other.counts
        self.rows, self.bound = self.rows | other.rows, min(self.bound, other.bound)
        self.trim()

    def trim(self) -> None:
        ordered = sorted(self.rows)
        self.bound = min([self.bound, *(row[0] for row in ordered[SIZE : SIZE + 1])])
        self.rows = {row for row in ordered if row[0] < self.bound}


class _DrawJob(Job):
    """It counts until it is given the `copies` for each bucket."""

    new_total = _Draw
    copies: Any = None

    def step(self, worker: None, batch: Batch, draw: _Draw) -> None:
        texts = [text[:LONGEST_ROW] for text in map(str.strip, batch.strings()) if text]
        hashes = np.fromiter(map(hash_of_key, texts), np.uint64, len(texts))
        if self.copies is None:
            np.add.at(draw.counts, hashes % _BUCKETS, 1)
            return
        copies = self.copies[hashes % _BUCKETS].astype(float)
        priorities = (hashes >> 11) / 2**53 / copies
        chosen = np.flatnonzero(priorities < draw.bound)
        draw.rows.update((priorities[n], texts[n], copies[n]) for n in chosen)
        if len(draw.rows) > 2 * SIZE:
            draw.trim()
