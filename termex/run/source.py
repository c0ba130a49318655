"""The rows that a job reads."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from termex.run.batch import FULL_BYTES, Batch
from termex.run.notes import Notes
from termex.run.rows import Rows, batches
from termex.run.spool import Spool


class Source:
    """Some `Rows`, numbered from `first_row`. After `hold`, it can be read more than once.

    `filter` changes each batch before a job's step, in that step's thread or on its machine.
    `cite` gives the citations of some rows. Both can be pickled.
    """

    name = ""
    filter: Callable[[Batch], None] | None = None
    cite: Callable[[Rows], Any] | None = None
    on_batch: Callable[[Batch], None] | None = None
    batch_bytes = FULL_BYTES
    times_read = 0
    _spool: Spool | None = None

    def __init__(
        self, chunks: Iterable[Rows] = (), *, can_be_reread: bool = False, first_row: int = 0
    ) -> None:
        self._chunks, self._can_be_reread, self._first_row = chunks, can_be_reread, first_row

    def can_be_reread(self) -> bool:
        return self._can_be_reread

    def rows(self) -> Iterable[Rows]:
        return self._chunks

    def hold(self, may_change: bool = False) -> None:
        """Prepare to be read again. What cannot be, such as a pipe, is spooled as it is read."""
        if self._spool is None and (may_change or not self.can_be_reread()):
            self._spool = Spool()
            self._groups: list[list[Any]] = []  # A user's object may not equal its copy.

    def batches(self) -> Iterator[Batch]:
        """Yield the rows. Only the first reading makes notes."""
        self.times_read += 1
        if self.times_read == 1:
            yield from self._first_reading()
        elif self._spool is None:
            yield from Notes().during(batches(self.rows(), self._first_row, self.batch_bytes))
        else:
            for batch, groups in zip(self._spool, self._groups, strict=True):
                batch.groups = groups
                yield batch

    def _first_reading(self) -> Iterator[Batch]:
        for batch in batches(self.rows(), self._first_row, self.batch_bytes):
            if self._spool is not None:
                groups, batch.groups = batch.groups, []
                self._spool.append(batch)
                self._groups.append(groups)
                batch.groups = groups
            if self.on_batch is not None:
                self.on_batch(batch)
            yield batch
