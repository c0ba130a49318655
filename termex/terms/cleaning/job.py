"""`clean` in two passes: count the pieces of all rows, then filter each batch.

The result does not depend on the order of rows, on batches or on the order of merging.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from termex.native.hash_map import hash_of_key
from termex.options import Options
from termex.run.batch import Batch
from termex.run.job import Job
from termex.run.notes import note
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.cleaning.repeat_table import Repeats, deal, list_records, reduce_records

_BYTES_OF_A_TERM = 100  # for a runner, which weighs totals in terms
_MUCH = 0.2
_FEWEST_BYTES_TO_WARN = 2_000
_ONE_BATCH_IN, _MOST_BATCHES = 32, 16  # are sampled for a warning
_BUCKET_BITS = 6  # One bucket is reduced at a time, which keeps its hash map small.


class PieceCounts:
    """The first pass: 24 bytes for each sentence and each long row, in buckets by their hashes."""

    def __init__(self) -> None:
        self.buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
        self.rows = 0  # that have text

    def __len__(self) -> int:
        """Return about how many bytes it holds."""
        return sum(map(len, self.buckets.values()))

    def add(self, batch: Batch) -> None:
        """Count a batch, whose rows must have the same numbers in the second pass."""
        groups = array("Q", map(hash_of_key, map(str, batch.groups)))
        records, rows = list_records(batch, groups or bytes(8 * batch.count))
        self.rows += rows
        for bucket, part in deal(records, 1 << _BUCKET_BITS, 64 - _BUCKET_BITS).items():
            self.buckets[bucket] += part

    def absorb(self, other: "PieceCounts") -> None:
        self.rows += other.rows
        for bucket, records in other.buckets.items():
            self.buckets[bucket] += records

    def repeated(self) -> tuple[bytes, int]:
        """Return the arguments of `Repeats`."""
        return b"".join(map(reduce_records, self.buckets.values())), self.rows


class PiecesJob(Job):
    new_total = PieceCounts

    def step(self, worker: None, batch: Batch, counts: PieceCounts) -> None:
        counts.add(batch)

    def size(self, counts: PieceCounts) -> int:
        return len(counts) // _BYTES_OF_A_TERM

    def shares(self, counts: PieceCounts, count: int) -> Sequence[PieceCounts]:
        """Return parts that can be reduced apart, since all copies of a piece go to the same."""
        shares = [PieceCounts() for _ in range(count)]
        shares[0].rows = counts.rows
        for bucket, records in counts.buckets.items():
            for share, part in deal(records, count, 32).items():
                shares[share].buckets[bucket] += part
        return shares

    def result(self, counts: PieceCounts) -> tuple[bytes, int]:
        return counts.repeated()

    def join(self, results: Sequence[tuple[bytes, int]]) -> tuple[bytes, int]:
        entries, rows = zip(*results, strict=True)
        return b"".join(entries), sum(rows)


class LeftOut:
    """The note on what `clean` left out of a source. `sizes` are as `Repeats.clean` gives them."""

    def __init__(self, source: str, sizes: Counter[str]) -> None:
        self.source, self.sizes, self.key = source, sizes, (LeftOut, source)

    def __add__(self, other: "LeftOut") -> "LeftOut":
        return LeftOut(self.source, self.sizes + other.sizes)

    def shares(self) -> dict[str, float]:
        """Return the share of the text that each kind of boilerplate has, largest first."""
        total = self.sizes.total() - self.sizes["copies"]
        kinds = sorted((+self.sizes).keys() - {"own", "copies"}, key=lambda k: (-self.sizes[k], k))
        return {kind: self.sizes[kind] / total for kind in kinds}

    def lines(self) -> list[str]:
        if not (shares := self.shares()):
            return [f"{self.source}: --clean found nothing to leave out."] if self.source else []
        parts = ", ".join(f"{kind} {_percent(share)}" for kind, share in shares.items())
        line = f"Left out {_percent(sum(shares.values()))} of the text: {parts}."
        if copies := self.sizes["copies"]:
            line += " 1 row was a copy." if copies == 1 else f" {copies:,} rows were copies."
        return [f"{self.source}: {line}" if self.source else line]


def clean(runner: Runner, source: Source, options: Options) -> None:
    """Read a source once, so that every later reading is without its boilerplate."""
    source.hold()
    repeats = Repeats(*runner.fold(PiecesJob(Options(threads=options.threads)), source))
    source.filter = partial(_filter, repeats, source.name)


def _filter(repeats: Repeats, source: str, batch: Batch) -> None:
    note(LeftOut(source, repeats.clean(batch)))


class BoilerplateSample:
    """Keeps a few batches of a source as it is read, to say if it would be better cleaned."""

    def __init__(self, source: Source) -> None:
        self._name, source.on_batch = source.name, self._add
        self._batches: list[Batch] = []
        self._seen, self._step = 0, _ONE_BATCH_IN

    def _add(self, batch: Batch) -> None:
        if self._seen % self._step == 0:
            self._batches.append(batch)
        if len(self._batches) > _MOST_BATCHES:
            self._batches, self._step = self._batches[::2], 2 * self._step
        self._seen += 1

    def note_much(self) -> None:
        """Call this when the batches have been counted, since it blanks them."""
        counts = PieceCounts()
        for batch in self._batches:
            counts.add(batch)
        sizes = sum(map(Repeats(*counts.repeated()).clean, self._batches), Counter[str]())
        shares = LeftOut(self._name, sizes).shares()
        share = sum(shares.values())
        if share >= _MUCH and sizes.total() >= _FEWEST_BYTES_TO_WARN:
            kinds = ", ".join(kind for kind, part in shares.items() if part >= share / 10)
            note(
                f"{self._name}: About {_percent(share)} of the text is repeated or boilerplate: "
                f"{kinds}. --clean leaves that out."
            )


def _percent(share: float) -> str:
    return "under 1%" if share < 0.005 else f"{share:.0%}"
