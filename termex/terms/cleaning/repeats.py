"""The two passes of `clean`: count the pieces of all rows, then blank what is repeated.

The result does not depend on the order of rows, on batches or on the order of merging.
"""

from array import array
from collections import defaultdict

from termex.native.hash_map import hash_of_key
from termex.run.batch import Batch
from termex.terms.cleaning.repeat_table import Repeats, deal, list_records, reduce_records

BUCKET_BITS = 6  # One bucket is reduced at a time, which keeps its hash map small.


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

    def repeats(self) -> Repeats:
        return Repeats(b"".join(map(reduce_records, self.buckets.values())), self.rows)
