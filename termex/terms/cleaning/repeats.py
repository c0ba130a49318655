"""The two passes of `clean`: count the pieces of all rows, then blank what is repeated.

The result does not depend on the order of rows, on batches or on the order of merging.
"""

from array import array
from collections import Counter, defaultdict

from termex.native.hash_map import hash_of_key
from termex.run.batch import Batch
from termex.terms.cleaning.repeat_table import RepeatTable, deal, list_records, reduce_records

BUCKET_BITS = 6  # One bucket is reduced at a time, which keeps its hash map small.
# In the order of `PieceKind`.
KINDS = "own,quoted replies,signatures,disclaimers,repeated paragraphs,copies of long rows"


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
        for bucket, part in deal(records, 1 << BUCKET_BITS, 64 - BUCKET_BITS).items():
            self.buckets[bucket] += part

    def absorb(self, other: "PieceCounts") -> None:
        self.rows += other.rows
        for bucket, records in other.buckets.items():
            self.buckets[bucket] += records

    def shares(self, count: int) -> list["PieceCounts"]:
        """Return parts that can be reduced apart, since all copies of a piece go to the same."""
        shares = [PieceCounts() for _ in range(count)]
        shares[0].rows = self.rows
        for bucket, records in self.buckets.items():
            for share, part in deal(records, count, 32).items():
                shares[share].buckets[bucket] += part
        return shares

    def repeats(self) -> "Repeats":
        return Repeats(b"".join(map(reduce_records, self.buckets.values())), self.rows)


class Repeats:
    """The second pass: what occurs more than once. Threads may share it once it is whole."""

    def __init__(self, entries: bytes = b"", rows: int = 0) -> None:
        self.table = RepeatTable()
        self.table.add(entries, rows)

    def __reduce__(self) -> tuple[type["Repeats"], tuple[bytes, int]]:
        return Repeats, (self.table.entries(), self.table.rows)

    def absorb(self, other: "Repeats") -> None:
        """Add those of another share of the same input."""
        self.table.add(other.table.entries(), other.table.rows)

    def clean(self, batch: Batch) -> Counter[str]:
        """Blank a batch in place. Return the bytes of each kind, and the number of "copies"."""
        sizes, copies = self.table.clean(batch)
        return +Counter(dict(zip(KINDS.split(","), sizes, strict=True)), copies=copies)
