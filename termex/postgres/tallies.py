"""The aggregate `termex.tally`, and the ranking of its results.

PostgreSQL copies an aggregate's state for each row, so the state is only a handle, and the counts
stay here until the last row is in.
"""

import secrets
from collections import OrderedDict
from weakref import WeakValueDictionary

from termex.errors import InputError, OptionError
from termex.postgres.options import from_json
from termex.run.job import Columns
from termex.run.rows import Rows
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.counts import Counts, pack, unpack
from termex.terms.job import CountJob
from termex.terms.tally import Tally

_WAITING_CHARACTERS = 4 << 20
_ROW_CHARACTERS = 100  # what a waiting row costs beside its text
_KEPT_BYTES = 32 << 20
_UNPLACED = 1 << 62  # rows with no place come after the rest, in the order of their arrival


class _OpenTallies:
    """The open tallies that have the same options. Their rows are counted together, in bulk."""

    def __init__(self, options: str) -> None:
        self.options = options
        self.job = from_json(options).job.replace(CountJob)
        self.tally = Tally()
        self.waiting: list[tuple[str | None, int, int]] = []
        self.characters = 0
        self.unplaced = _UNPLACED

    def count_waiting(self) -> None:
        if self.waiting:
            rows, self.waiting, self.characters = self.waiting, [], 0
            texts, handles, places = zip(*rows, strict=True)
            source = Source([Rows(texts, handles, positions=places)])
            self.tally.absorb(Runner().fold(self.job, source))


class _Transaction:
    """The tallies of a transaction. A query that fails leaves its own open, until the next one."""

    def __init__(self, began: float) -> None:
        self.began = began
        self.counters: WeakValueDictionary[str, _OpenTallies] = WeakValueDictionary()
        self.open: dict[int, _OpenTallies] = {}
        # A join that scans a hash aggregate again asks for each result again.
        self.closed: OrderedDict[int, bytes] = OrderedDict()
        self.closed_bytes = 0

    def keep(self, handle: int, result: bytes) -> None:
        while self.closed_bytes > _KEPT_BYTES:
            self.closed_bytes -= len(self.closed.popitem(last=False)[1])
        self.closed[handle] = result
        self.closed_bytes += len(result)


_current = _Transaction(0)


def open_tally(options: str | None, began: float) -> int:
    """Return a new handle. `began` is when the transaction did."""
    global _current
    if began != _current.began:
        _current = _Transaction(began)
    options = options or "{}"
    counter = _current.counters[options] = _current.counters.get(options) or _OpenTallies(options)
    # A connection may serve several roles, and one must not guess the handle of another.
    handle = secrets.randbits(63)
    _current.open[handle] = counter
    return handle


def add_row(handle: int, body: str | None, place: int | None) -> int:
    counter = _current.open[handle]
    if place is None:
        place = counter.unplaced = counter.unplaced + 1
    counter.waiting.append((body, handle, place))
    counter.characters += len(body or "") + _ROW_CHARACTERS
    if counter.characters > _WAITING_CHARACTERS:
        counter.count_waiting()
    return handle


def close_tally(handle: int) -> bytes:
    """Return the options, a NUL and the counts."""
    if counter := _current.open.pop(handle, None):
        counter.count_waiting()
        _current.keep(handle, counter.options.encode() + b"\0" + pack(counter.tally.pop(handle)))
    elif handle not in _current.closed:
        raise InputError("These tallies are too many to read twice. Use WITH ... AS MATERIALIZED.")
    return _current.closed[handle]


def rank(tallies: bytes | list[bytes | None] | None) -> Columns:
    total = Counts()
    options = set()
    for tally in [tallies] if isinstance(tallies, bytes) else tallies or []:
        if tally is not None:
            head, _, packed = tally.partition(b"\0")
            if not unpack(packed, total):
                raise InputError("This is no result of this release's termex.tally. Tally again.")
            options.add(head.decode(errors="replace"))
    if len(options) > 1:
        raise OptionError("These tallies have different options. Give each the same.")
    return from_json(options.pop() if options else "{}").job.result(Tally({None: total})).columns()
