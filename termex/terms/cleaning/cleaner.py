# cython: boundscheck=False, wraparound=False, cdivision=True
"""Blank the boilerplate in batches, or only measure it.

Rows are judged one by one in their order, so batches and threads make no difference.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.termex.native.buffer import ROW_END, Buffer, Text
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.cleaning.mail import mark_mail
from cython.cimports.termex.terms.cleaning.pieces import PieceKind, RowPiece, split
from cython.cimports.termex.terms.cleaning.repeats import Repeats

from termex.run.rows import Chunk, batches

# So many bytes are studied before any row is judged, so that the first rows lose their footers too.
STUDIED_BYTES = cython.declare(cython.int, 2 << 20)
ONE_ROW_IN = 32  # is measured for a warning, after the first batch
MUCH = 0.2
FEWEST_BYTES_TO_WARN = 2_000
_NAMES = {
    PieceKind.QUOTE: "quoted replies",
    PieceKind.SIGNATURE: "signatures",
    PieceKind.DISCLAIMER: "disclaimers",
    PieceKind.REPEAT: "repeated paragraphs",
    PieceKind.COPY: "copies of long rows",
}


@cython.cfunc
@cython.exceptval(check=False)
def blank(
    row: Text, pieces: cython.pointer[RowPiece], count: cython.int, to: cython.p_uchar
) -> cython.p_uchar:
    """Write the row's own text at `to`, which is not past it, and return where that ends.

    Each character that is left out becomes a line break, so that offsets in characters hold.
    """
    at: cython.p_const_uchar = row.data
    index: cython.int = 0
    while index < count:
        if pieces[index].kind == PieceKind.OWN:
            index += 1
            continue
        start: cython.p_const_uchar = pieces[index].text.data + pieces[index].own
        memmove(to, at, start - at)
        to += start - at
        at = start
        index += 1
        while index < count and pieces[index].kind != PieceKind.OWN and not pieces[index].own:
            index += 1
        if index == count:
            return to
        while at < pieces[index].text.data:
            if at[0] & 0xC0 != 0x80:
                to[0] = ord("\n")
                to += 1
            at += 1
    if to != at:
        memmove(to, at, row.data + row.length - at)
    return to + (row.data + row.length - at)


@cython.final
@cython.cclass
class Cleaner:
    """Serves one input. `sizes` has the bytes that got each kind.

    `pieces` holds those of the studied rows until they are judged, and `counts` how many each has.
    """

    repeats: Repeats
    pieces: Buffer
    counts: Buffer
    judged_pieces: cython.Py_ssize_t
    studied_rows: cython.longlong
    studied_bytes: cython.longlong
    judged_rows: cython.longlong
    watched_rows: cython.longlong
    sizes: cython.longlong[8]
    copies: cython.longlong

    def __init__(self) -> None:
        self.repeats = Repeats()
        self.pieces, self.counts = Buffer(), Buffer()

    def clean(self, work: Iterable[Batch]) -> Iterator[Batch]:
        """Yield the batches without their boilerplate."""
        work, held = iter(work), []
        for batch in work:
            held.append(batch)
            if not self.study(batch):
                break
        for batch in chain(held, work):
            self.judge(batch, True)
            yield batch

    def clean_chunks(self, chunks: Iterable[Any]) -> Iterator[Any]:
        """Do the same to named tuples that have some `texts`."""
        waiting: deque[Any] = deque()

        def read() -> Iterator[Chunk]:
            for chunk in chunks:
                waiting.append(chunk)
                yield Chunk(chunk.texts)

        texts: list[str] = []
        for batch in self.clean(batches(read())):
            texts += batch.strings()
            while waiting and len(texts) >= (size := len(waiting[0].texts)):
                yield waiting.popleft()._replace(texts=texts[:size])
                del texts[:size]

    def watch(self, texts: Any) -> None:
        """Measure the start of a chunk of texts, as far as the sample has room."""
        self.watched_rows += len(texts)
        if self.judged_rows * ONE_ROW_IN < self.watched_rows:
            for batch in islice(batches([Chunk(texts)]), 1):
                self.judge(batch, False)

    def account(self) -> str | None:
        """Say what `clean` left out, if anything."""
        shares = self._shares()
        if not shares:
            return None
        parts = [f"{_NAMES[kind]} {_percent(share)}" for kind, share in shares.items()]
        rows = "1 row was a copy" if self.copies == 1 else f"{self.copies:,} rows were copies"
        return (
            f"Left out {_percent(sum(shares.values()))} of the text: {', '.join(parts)}."
            + f" {rows}." * (self.copies > 0)
        )

    def warning(self) -> str | None:
        """Say if `watch` saw much that `clean` would leave out."""
        shares = self._shares()
        share = sum(shares.values())
        if share < MUCH or sum(self.sizes) < FEWEST_BYTES_TO_WARN:
            return None
        names = [_NAMES[kind] for kind, part in shares.items() if part >= share / 10]
        return (
            f"About {_percent(share)} of the text is repeated or boilerplate: {', '.join(names)}."
        )

    def _shares(self) -> dict[int, float]:
        """Return the share of the text that got each kind, largest first."""
        sizes: list = self.sizes
        found = sorted(filter(sizes.__getitem__, _NAMES), key=sizes.__getitem__, reverse=True)
        return {kind: sizes[kind] / sum(sizes) for kind in found}

    @cython.cfunc
    def learn(self, row: Text, number: cython.longlong) -> cython.int:
        """Add a row's pieces to `pieces`, and return how many there are."""
        count: cython.int = split(row, self.pieces)
        pieces = cython.cast(cython.pointer[RowPiece], self.pieces.data + self.pieces.size) - count
        mark_mail(row, pieces, count)
        self.repeats.look_up(pieces, count)
        self.repeats.learn(pieces, count, number)
        return count

    @cython.cfunc
    def study(self, batch: Batch) -> cython.bint:
        """Learn what is repeated, and say whether there is room for more."""
        index: cython.int
        for index in range(batch.count):
            if self.studied_bytes >= STUDIED_BYTES:
                return False
            self.studied_rows += 1
            self.studied_bytes += batch.row(index).length + 1
            count: cython.int = self.learn(batch.row(index), self.studied_rows)
            self.counts.append(cython.address(count), cython.sizeof(count))
        return True

    @cython.cfunc
    def judge(self, batch: Batch, blanks: cython.bint) -> cython.int:
        ends = cython.cast(cython.p_Py_ssize_t, batch.ends.data)
        to: cython.p_uchar = batch.texts.data
        start: cython.Py_ssize_t = 0
        index: cython.int
        count: cython.int
        piece: RowPiece
        for index in range(batch.count):
            row: Text = Text(batch.texts.data + start, ends[index] - start)
            start = ends[index] + 1
            self.judged_rows += 1
            if self.judged_rows <= self.studied_rows:
                count = cython.cast(cython.p_int, self.counts.data)[self.judged_rows - 1]
            else:
                self.repeats.forget()
                self.pieces.size = self.judged_pieces = 0
                count = self.learn(row, self.judged_rows)
            pieces = cython.cast(cython.pointer[RowPiece], self.pieces.data) + self.judged_pieces
            self.judged_pieces += count
            self.copies += self.repeats.mark(pieces, count, self.judged_rows)
            for piece in pieces[:count]:
                self.sizes[cython.cast(cython.int, piece.kind)] += piece.text.length - piece.own
                self.sizes[cython.cast(cython.int, PieceKind.OWN)] += piece.own
            if blanks:
                to = blank(row, pieces, count, to)
                ends[index] = to - batch.texts.data
                to[0] = ROW_END
                to += 1
        if blanks:
            batch.texts.size = to - batch.texts.data
        return 0


def _percent(share: float) -> str:
    return "under 1%" if share < 0.005 else f"{share:.0%}"
