# cython: boundscheck=False, wraparound=False, cdivision=True
"""Find the text that is repeated from row to row.

A run is the pieces of a paragraph that nearly always come together. So a footer is one run, and a
short message before it is another, even if many people type that message.
"""

import cython
from cython.cimports.libc.limits import UINT_MAX
from cython.cimports.termex.native.buffer import Text
from cython.cimports.termex.native.hash_map import BLOCK, HashMap, hash_text
from cython.cimports.termex.terms.cleaning.mail import is_contact_line
from cython.cimports.termex.terms.cleaning.pieces import (
    FEWEST_OWN,
    NEW_PARAGRAPH,
    PieceKind,
    RowPiece,
)
from cython.cimports.termex.terms.cleaning.repeats import Seen

LONG = cython.declare(cython.int, 100)  # bytes; two people do not type so many alike
MANY_ROWS = cython.declare(
    cython.uint, 5
)  # from here on, the first copy goes too, and so does a part of a line
SHORTEST_SIGNATURE = cython.declare(cython.int, 20)
SHORTEST_FOOTER = cython.declare(cython.int, 50)
FOOTER_SHARE = cython.declare(cython.double, 0.2)  # of all rows
TOGETHER = cython.declare(cython.double, 0.85)
# Past this many pieces the rare ones are forgotten, which keeps the table small and quick.
MOST_PIECES = cython.declare(cython.int, 100_000)
MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def as_key(hash: cython.p_ulonglong) -> Text:
    return Text(cython.cast(cython.p_const_uchar, hash), cython.sizeof(cython.ulonglong))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def length_of(
    pieces: cython.pointer[RowPiece], start: cython.int, end: cython.int
) -> cython.Py_ssize_t:
    return pieces[end - 1].text.data + pieces[end - 1].text.length - pieces[start].text.data


@cython.cfunc
@cython.exceptval(check=False)
def set_kind(
    kind: PieceKind, pieces: cython.pointer[RowPiece], start: cython.int, end: cython.int
) -> cython.void:
    index: cython.int
    for index in range(start, end):
        if pieces[index].number >= 0:
            pieces[index].kind, pieces[index].own = kind, 0


class Repeats:
    """`pieces` has a `Seen` for the hash of each piece, and `rows` the hash of each long row.

    Pieces that have a kind already are passed over, and keep the number -1.
    """

    def __init__(self) -> None:
        self.pieces = HashMap(cython.sizeof(Seen))
        self.rows = HashMap()
        self.rows_seen = self.footer_length = self.footer_hash = 0

    def seen(self, piece: cython.pointer[RowPiece]) -> cython.pointer[Seen]:
        return cython.cast(cython.pointer[Seen], self.pieces.records.data) + piece.number

    def look_up(self, pieces: cython.pointer[RowPiece], count: cython.int) -> cython.int:
        keys = cython.declare(Text[BLOCK])
        numbers = cython.declare(cython.int[BLOCK])
        owners = cython.declare(cython.int[BLOCK])
        size: cython.int = 0
        index: cython.int
        place: cython.int
        for index in range(count):
            if pieces[index].kind == PieceKind.OWN:
                pieces[index].hash = hash_text(pieces[index].text)
                keys[size], owners[size] = as_key(cython.address(pieces[index].hash)), index
                size += 1
            if size == BLOCK or index == count - 1:
                self.pieces.add_block(keys, size, numbers)
                for place in range(size):
                    pieces[owners[place]].number = numbers[place]
                size = 0
        return 0

    def learn(
        self, pieces: cython.pointer[RowPiece], count: cython.int, row: cython.longlong
    ) -> cython.int:
        """Count a row's pieces, and vote on what follows each. Rows are numbered from 1."""
        self.rows_seen += count > 0
        index: cython.int
        for index in range(count):
            if pieces[index].number < 0 or self.seen(pieces + index).last_row == row:
                continue
            seen: cython.pointer[Seen] = self.seen(pieces + index)
            seen.first_row = seen.first_row or row
            seen.last_row = row
            seen.rows += 1
            follower: cython.uint = pieces[index + 1].hash >> 32 if index + 1 < count else 0
            if not seen.lead:
                seen.follower = follower
            seen.lead += 1 if seen.follower == follower else -1
        return 0

    def forget(self) -> cython.int:
        """Drop the rarest pieces if there are too many, until half of the room is free."""
        if self.pieces.count <= MOST_PIECES:
            return 0
        fewest: cython.uint = 2
        number: cython.int
        while self.pieces.count > MOST_PIECES // 2:
            kept: HashMap = HashMap(cython.sizeof(Seen))
            for number in range(self.pieces.count):
                seen: Seen = cython.cast(cython.pointer[Seen], self.pieces.records.data)[number]
                if seen.rows >= fewest:
                    place: cython.int = kept.add(self.pieces.key(number))
                    cython.cast(cython.pointer[Seen], kept.records.data)[place] = seen
            self.pieces = kept
            fewest *= 2
        return 0

    def mark(
        self, pieces: cython.pointer[RowPiece], count: cython.int, row: cython.longlong
    ) -> cython.int:
        """Give verdicts to the repeated parts of a row. Return 1 if all of it is a copy."""
        self.mark_paragraphs(pieces, count, row)
        self.mark_run_on(pieces, count)
        self.mark_closing(pieces, count)
        if not self.is_copy(pieces, count):
            return 0
        set_kind(PieceKind.COPY, pieces, 0, count)
        return 1

    def run_end(
        self, pieces: cython.pointer[RowPiece], start: cython.int, count: cython.int
    ) -> cython.int:
        end: cython.int = start + 1
        while end < count and pieces[end].number >= 0 and pieces[end].breaks < NEW_PARAGRAPH:
            one: cython.pointer[Seen] = self.seen(pieces + end - 1)
            most: cython.uint = max(one.rows, self.seen(pieces + end).rows)
            if one.follower != pieces[end].hash >> 32 or one.lead < TOGETHER * most:
                break
            end += 1
        return end

    def mark_paragraphs(
        self, pieces: cython.pointer[RowPiece], count: cython.int, row: cython.longlong
    ) -> cython.int:
        """Mark each long run that other rows have, but for its first copy if it is a message."""
        own: cython.Py_ssize_t = 0
        start: cython.int = 0
        end: cython.int
        while start < count:
            end = start + 1
            if pieces[start].number >= 0:
                end = self.run_end(pieces, start, count)
                is_whole: cython.bint = pieces[start].breaks and (
                    end == count or pieces[end].breaks
                )
                fewest: cython.uint = 2 if is_whole else MANY_ROWS
                if (
                    self.seen(pieces + start).rows >= fewest
                    and length_of(pieces, start, end) >= LONG
                ):
                    set_kind(PieceKind.REPEAT, pieces, start, end)
                else:
                    own += length_of(pieces, start, end)
            start = end
        start = 0
        while start < count:
            end = start + 1
            if pieces[start].kind == PieceKind.REPEAT:
                end = self.run_end(pieces, start, count)
                seen: cython.pointer[Seen] = self.seen(pieces + start)
                if seen.first_row == row and (seen.rows < MANY_ROWS or own < FEWEST_OWN):
                    set_kind(PieceKind.OWN, pieces, start, end)
                    own += length_of(pieces, start, end)
            start = end
        return 0

    def mark_closing(self, pieces: cython.pointer[RowPiece], count: cython.int) -> cython.int:
        """Mark the short runs that many rows close with, after a message of their own.

        They must follow other boilerplate, be contact lines, or be in a large share of all rows.
        """
        own: cython.Py_ssize_t = 0
        closing: cython.int = count  # where the runs that close the row start
        start: cython.int = 0
        index: cython.int
        while start < count:
            if pieces[start].kind != PieceKind.OWN:
                own += pieces[start].own
                start += 1
                continue
            end: cython.int = self.run_end(pieces, start, count)
            length: cython.Py_ssize_t = length_of(pieces, start, end)
            rows: cython.uint = self.seen(pieces + start).rows
            closes: cython.bint = False
            if own >= FEWEST_OWN and rows >= MANY_ROWS:
                closes = pieces[start].breaks > 0
                for index in range(start, end):
                    closes &= is_contact_line(pieces + index)
                share: cython.double = rows / cython.cast(cython.double, self.rows_seen)
                if pieces[start].breaks and share >= FOOTER_SHARE:
                    closes |= length >= SHORTEST_FOOTER or length * share >= SHORTEST_SIGNATURE
                if pieces[start - 1].kind not in (PieceKind.OWN, PieceKind.QUOTE):
                    closes = True
            closing = min(closing, start) if closes else count
            own += length
            start = end
        if closing < count and length_of(pieces, closing, count) >= SHORTEST_SIGNATURE:
            for index in range(closing, count):
                if pieces[index].kind == PieceKind.OWN:
                    pieces[index].kind = PieceKind.SIGNATURE
        return 0

    def mark_run_on(self, pieces: cython.pointer[RowPiece], count: cython.int) -> cython.void:
        """Cut a footer from a message that ends with no stop, in a row with no line breaks."""
        index: cython.int
        for index in range(count):
            piece: cython.pointer[RowPiece] = pieces + index
            own: cython.Py_ssize_t = piece.text.length - self.footer_length
            if piece.kind == PieceKind.OWN and self.footer_length and own > 0:
                if hash_text(Text(piece.text.data + own, self.footer_length)) == self.footer_hash:
                    piece.kind, piece.own = PieceKind.REPEAT, own
            elif piece.kind == PieceKind.REPEAT and not (piece.breaks or pieces[index - 1].kind):
                self.footer_length, self.footer_hash = piece.text.length, piece.hash

    def is_copy(self, pieces: cython.pointer[RowPiece], count: cython.int) -> cython.int:
        """Has the row come before, and is it long without the boilerplate that others have?"""
        hash = cython.declare(cython.ulonglong[1])
        hash[0] = 0
        total: cython.Py_ssize_t = 0
        rarest: cython.uint = UINT_MAX
        index: cython.int
        for index in range(count):
            if pieces[index].number >= 0:
                hash[0] = (hash[0] ^ hash[0] >> 32) * MIXER + pieces[index].hash
                total += pieces[index].text.length + 1
                rarest = min(rarest, self.seen(pieces + index).rows)
        known: cython.int = self.rows.count
        if total <= LONG or self.rows.add(as_key(hash)) == known:
            return False
        for index in range(count):
            is_left_out: cython.bint = pieces[index].number >= 0 and pieces[index].kind
            if is_left_out and TOGETHER * self.seen(pieces + index).rows > rarest:
                total -= pieces[index].text.length + 1
        return total > LONG
