"""The counts of an input, kept apart by group."""

from collections.abc import Hashable
from contextlib import suppress
from math import isfinite
from typing import Any

from termex.errors import InputError, RowTypeError
from termex.run.batch import Batch
from termex.run.notes import note_count
from termex.terms.counts import Counts, pack_shares, unpack
from termex.terms.pipeline import Pipeline


class Tally(dict[Hashable, Counts]):
    """Rows that have no group are counted under None."""

    size = 0  # how many terms `count` has added since the tally was last emptied
    _calendar: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return self.shares(1)[0].__reduce__()

    def shares(self, count: int, wording: Any = None) -> list["PackedTally"]:
        """Deal the terms out by their keys. Each share has every group, with its totals."""
        packed = [
            (key, own.first_row, pack_shares(own, count, wording)) for key, own in self.items()
        ]
        return [PackedTally((*head, shares[n]) for *head, shares in packed) for n in range(count)]

    def marks(self, dates: list[Any], every: str, order: str | None) -> list[str]:
        """Return the groups to count some dates under, until `settle_periods`."""
        from termex.terms.periods.calendar import Calendar

        self._calendar = self._calendar or Calendar(every, order)
        return self._calendar.marks(dates)

    def count(self, pipeline: Pipeline, batch: Batch, follower: Any = None) -> None:
        try:
            targets = [self[group] for group in batch.groups or [None]]
        except TypeError as error:
            raise RowTypeError(f"by has a value that cannot name a group: {error}.") from None
        distinct = set(targets)
        self.size -= sum(map(len, distinct))
        if follower is None:
            pipeline.count(batch, targets)
        else:
            follower.count(pipeline, batch, targets)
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

    @property
    def foreign_rows(self) -> int:
        return sum(counts.foreign for counts in self.values())

    def settle_periods(self) -> tuple[dict[str, str | None], str]:
        """Merge a calendar's marks into their periods, and return what `settle` does."""
        from termex.terms.periods.marks import settle

        marked: dict[Any, Counts] = dict(self)
        periods, order = settle({mark: counts.rows for mark, counts in marked.items()})
        self.clear()
        for mark, period in periods.items():
            self.absorb(Tally({period: marked[mark]}))
        note_undated_rows(self[None].rows if None in self else 0)
        return periods, order

    def periods(self) -> list[tuple[Hashable, Counts]]:
        """Return the periods in date order, without the rows that have no date."""
        named: list[Any] = [group for group in self if group is not None]
        return [(period, self[period]) for period in sorted(named)]

    def in_order(self) -> list[tuple[Hashable, Counts]]:
        """Return numbers and dates in their order, and other groups in that of their first rows."""
        groups = sorted(self, key=lambda group: self[group].first_row)
        named = [group for group in groups if group is not None]
        if ranks := _as_numbers(named) or _as_dates(named):
            rank_of = dict(zip(named, ranks, strict=True))
            groups = [*sorted(named, key=rank_of.__getitem__), *[None] * (None in self)]
        return [(group, self[group]) for group in groups]


class PackedTally(list[tuple[Any, ...]]):
    """Each group with its first row and its packed counts. It is unpickled as a `Tally`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (list(self),)


def _unpacked(groups: list[tuple[Hashable, int, bytes]]) -> Tally:
    tally = Tally()
    for group, first_row, packed in groups:
        if not unpack(packed, tally[group]):
            raise InputError("The executors have different releases of termex.")
        tally[group].first_row = first_row
    return tally


def note_foreign_rows(rows: int) -> None:
    rest = "not in English, and gave no terms. See --language, or language= in Python."
    note_count(rows, f"1 row is {rest}", f"{{count}} rows are {rest}")


def note_undated_rows(rows: int) -> None:
    one = "1 row has no date that can be read, and is in no period."
    note_count(rows, one, "{count} rows have no date that can be read, and are in no period.")


def _as_numbers(groups: list[Any]) -> list[Any] | None:
    """A file of text holds its numbers as text."""
    with suppress(ValueError, TypeError, OverflowError):
        numbers = [float(group) for group in groups]
        return numbers if all(map(isfinite, numbers)) else None
    return None


def _as_dates(groups: list[Any]) -> list[Any] | None:
    texts = list(map(str, groups))
    if not all(any(map(str.isdigit, text)) for text in texts):
        return None
    from termex.terms.periods.calendar import periods_of

    for every in ("day", "month", "quarter"):
        with suppress(InputError):
            if None not in (periods := periods_of(texts, every)):
                return list(zip(periods, texts, strict=True))
    return None
