"""The aggregate `termex.tally`, and the ranking of its results.

PostgreSQL copies an aggregate's state for each row, so the state is only a handle, and the counts
stay here until the last row is in.
"""

import secrets
from collections.abc import Iterator
from weakref import WeakValueDictionary

from termex.errors import InputError, OptionError
from termex.postgres.options import from_json
from termex.postgres.packing import pack, unpack
from termex.postgres.terms import pairs
from termex.terms.counts import Counts
from termex.terms.rows import Chunk
from termex.terms.tally import Tally

_WAITING_CHARACTERS = 4 << 20
_ROW_CHARACTERS = 100  # what a waiting row costs beside its text
_UNPLACED = 1 << 62  # rows with no place come after the rest, in the order of their arrival


class _Counter:
    """The open tallies that have the same options. Their rows are counted together, in bulk."""

    def __init__(self, options: str) -> None:
        self.options = options
        self.extractor = from_json(options)
        self.tally = Tally()
        self.waiting: list[tuple[str | None, int, int]] = []
        self.characters = 0
        self.unplaced = _UNPLACED

    def count_waiting(self) -> None:
        if self.waiting:
            rows, self.waiting, self.characters = self.waiting, [], 0
            self.tally.absorb(self.extractor.count([Chunk(*zip(*rows, strict=True))]))


_by_handle: dict[int, _Counter] = {}
_by_options: WeakValueDictionary[str, _Counter] = WeakValueDictionary()
_transaction_began = 0.0


def open_tally(options: str | None, began: float) -> int:
    """Return a new handle. `began` is when the transaction did."""
    global _transaction_began
    if began != _transaction_began:
        # A query that failed never closed its tallies.
        _by_handle.clear()
        _by_options.clear()
        _transaction_began = began
    options = options or "{}"
    counter = _by_options[options] = _by_options.get(options) or _Counter(options)
    # A connection may serve several roles, and one must not guess the handle of another.
    handle = secrets.randbits(63)
    _by_handle[handle] = counter
    return handle


def add_row(handle: int, body: str | None, place: int | None) -> int:
    counter = _by_handle[handle]
    if place is None:
        place = counter.unplaced = counter.unplaced + 1
    counter.waiting.append((body, handle, place))
    counter.characters += len(body or "") + _ROW_CHARACTERS
    if counter.characters > _WAITING_CHARACTERS:
        counter.count_waiting()
    return handle


def close_tally(handle: int) -> bytes:
    """Return the options, a NUL and the counts."""
    counter = _by_handle.pop(handle)
    counter.count_waiting()
    return counter.options.encode() + b"\0" + pack(counter.tally.pop(handle))


def rank(tallies: bytes | list[bytes | None]) -> Iterator[tuple[str, float]]:
    total = Counts()
    options = set()
    for tally in [tallies] if isinstance(tallies, bytes) else tallies:
        if tally is not None:
            head, _, packed = tally.partition(b"\0")
            if not unpack(packed, total):
                raise InputError("This is no result of this release's termex.tally. Tally again.")
            options.add(head.decode(errors="replace"))
    if len(options) > 1:
        raise OptionError("These tallies have different options. Give each the same.")
    return pairs(from_json(options.pop()).rank(Tally({None: total}))) if options else iter(())
