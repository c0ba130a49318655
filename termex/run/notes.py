"""The one channel for what a user should be told of a run, such as a guessed encoding.

Code at any depth calls `note`, and whoever speaks to the user collects with `with Notes()`. Notes
are counted records, so those of threads, files and machines add up.
"""

import sys
import warnings
from collections.abc import Hashable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, Protocol, Self, TypeVar

_Yielded = TypeVar("_Yielded")


class Countable(Protocol):
    """What can be noted. Two with one `key` add up to one."""

    @property
    def key(self) -> Hashable: ...

    def __add__(self, other: Any) -> Self: ...

    def lines(self) -> list[str]: ...


class Note:
    """A sentence, said once. If `count` is above 1, `many` is said, with it for "{count}"."""

    def __init__(self, one: str, many: str = "", count: int = 1) -> None:
        self.key, self.count = (one, many or one), count

    def __add__(self, other: "Note") -> "Note":
        return Note(*self.key, self.count + other.count)

    def lines(self) -> list[str]:
        one, many = self.key
        return [one if self.count == 1 else many.replace("{count}", f"{self.count:,}")]


class Notes:
    """Some notes, which iterate as sentences. In a `with` block, it takes all that are made."""

    def __init__(self) -> None:
        self.records: dict[Hashable, Any] = {}

    def __enter__(self) -> Self:
        self._token = _COLLECTING.set(self)
        return self

    def __exit__(self, *_: Any) -> None:
        _COLLECTING.reset(self._token)
        del self._token  # It cannot be pickled.

    def __iter__(self) -> Iterator[str]:
        return (line for record in self.records.values() for line in record.lines())

    def __bool__(self) -> bool:
        return bool(self.records)

    def add(self, record: Countable) -> None:
        earlier = self.records.get(record.key)
        self.records[record.key] = record if earlier is None else earlier + record

    def during(self, items: Iterable[_Yielded]) -> Iterator[_Yielded]:
        """Yield the items, and take the notes that making them gives."""
        items = iter(items)
        while True:
            with self:
                try:
                    item = next(items)
                except StopIteration:
                    return
            yield item

    def pass_on(self) -> None:
        """Hand the notes to whoever collects, or else warn at the line that called termex."""
        if (outer := _COLLECTING.get()) is not None:
            for record in self.records.values():
                outer.add(record)
            return
        for line in self:
            level = 0
            while sys._getframe(level).f_globals.get("__name__", "").startswith("termex."):
                level += 1
            warnings.warn(line, stacklevel=level + 1)


_COLLECTING: ContextVar[Notes | None] = ContextVar("notes", default=None)


def note(record: Countable | str) -> None:
    """Tell the user, if anyone collects."""
    if (notes := _COLLECTING.get()) is not None:
        notes.add(Note(record) if isinstance(record, str) else record)


def note_count(count: int, one: str, many: str) -> None:
    if count:
        note(Note(one, many, count))
