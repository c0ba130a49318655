"""The counts of an input, kept apart by group."""

from collections.abc import Hashable

from termex.errors import RowTypeError
from termex.terms.batch import Batch
from termex.terms.counts import Counts
from termex.terms.pipeline import Pipeline


class Tally(dict[Hashable, Counts]):
    """Rows that have no group are counted under None."""

    size = 0  # how many terms `count` has added since the tally was last emptied

    def count(self, pipeline: Pipeline, batch: Batch) -> None:
        try:
            targets = [self[group] for group in batch.groups or [None]]
        except TypeError as error:
            raise RowTypeError(f"by has a value that cannot name a group: {error}.") from None
        distinct = set(targets)
        self.size -= sum(map(len, distinct))
        pipeline.count(batch, targets)
        self.size += sum(map(len, distinct))

    def __missing__(self, group: Hashable) -> Counts:
        self[group] = Counts()
        return self[group]

    def absorb(self, other: "Tally") -> None:
        """Add another's counts, and leave it empty."""
        other.size = 0
        while other:
            group, counts = other.popitem()
            if group not in self:
                self[group] = counts
            elif len(counts) > len(self[group]):
                counts.update(self[group])
                self[group] = counts
            else:
                self[group].update(counts)

    def total(self) -> Counts:
        """Return the counts of all groups together."""
        if len(self) == 1:
            return next(iter(self.values()))
        total = Counts()
        for counts in self.values():
            total.update(counts)
        return total

    def in_order(self) -> list[tuple[Hashable, Counts]]:
        """Return the groups in the order of their first rows."""
        return sorted(self.items(), key=lambda item: item[1].first_row)
