# cython: boundscheck=False, wraparound=False, cdivision=True, auto_pickle=False, binding=False
"""Count the pieces of rows, and blank those that are repeated from row to row.

A run is the pieces of a paragraph that nearly always come together. So a footer is one run, and a
short message before it is another, even if many people type that message.
"""

import cython
from cython.cimports.libc.limits import LLONG_MAX
from cython.cimports.libc.string import memmove
from cython.cimports.termex.native.buffer import ROW_END, Buffer, Text, address
from cython.cimports.termex.native.hash_map import HashMap, hash_text
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.cleaning.pieces import (
    FEWEST_OWN,
    NEW_PARAGRAPH,
    BatchPieces,
    PieceKind,
    Pieces,
    RowPiece,
    is_contact_line,
)
from cython.cimports.termex.terms.cleaning.repeat_table import PieceRecord, RepeatedPiece

LONG = cython.declare(cython.uint, 100)  # bytes; two people do not type so many alike
MANY_ROWS = cython.declare(cython.int, 5)  # from here on no copy stays, and parts of lines go too
SHORTEST_SIGNATURE = cython.declare(cython.int, 20)
SHORTEST_FOOTER = cython.declare(cython.int, 50)
FOOTER_SHARE = cython.declare(cython.double, 0.2)  # of all rows
TOGETHER = cython.declare(cython.double, 0.9)
MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
ENDING = cython.declare(cython.uint, 16)  # bytes
SHORT = cython.declare(cython.uint, 0xFFFF)  # the most that a field of 16 bits holds


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def as_key(hash: cython.p_ulonglong) -> Text:
    return Text(cython.cast(cython.p_const_uchar, hash), cython.sizeof(cython.ulonglong))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ending_of(text: Text) -> cython.ulonglong:
    """Return 16 bits that are the same for a footer and for a piece that ends with it."""
    length: cython.Py_ssize_t = min(text.length, ENDING)
    return hash_text(Text(text.data + text.length - length, length)) >> 48


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def length_of(pieces: Pieces, start: cython.int, end: cython.int) -> cython.Py_ssize_t:
    return pieces[end - 1].text.data + pieces[end - 1].text.length - pieces[start].text.data


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_kind(kind: PieceKind, pieces: Pieces, start: cython.int, end: cython.int) -> cython.void:
    index: cython.int
    for index in range(start, end):
        if pieces[index].number >= 0:
            pieces[index].kind, pieces[index].own = kind, 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hash_row(pieces: Pieces, count: cython.int) -> PieceRecord:
    """Hash the writer's own pieces. Return a hash of them all, and their size as its `rank`."""
    row: PieceRecord = PieceRecord(0, 0, 0)
    place: cython.int = 0
    index: cython.int
    for index in range(count):
        if pieces[index].kind == PieceKind.OWN:
            pieces[index].hash = hash_text(pieces[index].text) >> 1 << 1
            row.hash = (row.hash ^ row.hash >> 32) * MIXER + pieces[index].hash | 1
            row.rank += pieces[index].text.length + 1
            pieces[index].place, place = place, place + 1
    return row


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank_in(row: PieceRecord, place: cython.ulonglong) -> cython.ulonglong:
    """Rank a copy of a piece by how early it comes, then by its row's size and hash."""
    return min(place, SHORT) << 48 | min(row.rank, SHORT) << 32 | row.hash >> 32


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank(row: Text, pieces: Pieces, count: cython.int, to: cython.p_uchar) -> cython.p_uchar:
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


def list_records(batch: Batch, group_hashes: object) -> tuple[bytes, int]:
    """Return a `PieceRecord` for each piece and each long row, and the number of rows with text."""
    found: BatchPieces = BatchPieces(batch)
    groups = cython.cast(cython.p_const_ulonglong, address(group_hashes))
    records: Buffer = Buffer()
    in_row: HashMap = HashMap()
    rows: cython.int = 0
    number: cython.int
    index: cython.int
    with cython.nogil:
        for number in range(batch.count):
            pieces: Pieces = found.first(number)
            count: cython.int = found.count(number)
            row: PieceRecord = hash_row(pieces, count)
            rows += count > 0
            in_row.clear()
            for index in range(count):
                piece: cython.pointer[RowPiece] = pieces + index
                known: cython.int = in_row.count
                if piece.kind or in_row.add(as_key(cython.address(piece.hash))) < known:
                    continue
                record: PieceRecord = PieceRecord(piece.hash, rank_in(row, piece.place), 0)
                record.detail = pieces[index + 1].hash >> 32 << 32 if index + 1 < count else 0
                record.detail |= ending_of(piece.text) << 16 | min(piece.text.length, SHORT)
                records.append(cython.address(record), cython.sizeof(record))
            if row.rank > LONG:
                row.rank = hash_text(batch.row(number)) ^ groups[number] * MIXER
                row.detail = batch.number(number)
                records.append(cython.address(row), cython.sizeof(row))
    return records.data[: records.size], rows


def deal(records: object, count: cython.uint, shift: cython.int) -> dict[int, bytes]:
    """Return the records in so many parts, by the bits of their hashes above `shift`."""
    parts: list = [Buffer() for _ in range(count)]
    record: PieceRecord
    part: Buffer
    size: cython.Py_ssize_t = len(records) // cython.sizeof(PieceRecord)
    for record in cython.cast(cython.pointer[PieceRecord], address(records))[:size]:
        part = parts[(record.hash >> shift) % count]
        part.append(cython.address(record), cython.sizeof(record))
    return {index: part.data[: part.size] for index, part in enumerate(parts) if part.size}


def reduce_records(records: object) -> bytes:
    """Return a `RepeatedPiece` for each hash that several of the records have."""
    first = cython.cast(cython.pointer[PieceRecord], address(records))
    size: cython.Py_ssize_t = len(records) // cython.sizeof(PieceRecord)
    table: RepeatTable = RepeatTable()
    repeated: Buffer = Buffer()
    record: PieceRecord
    entry: cython.pointer[RepeatedPiece]
    number: cython.int
    with cython.nogil:
        # A vote finds the follower of more than half, if there is one. The count is then exact.
        for record in first[:size]:
            entry = table.entry(table.pieces.add(as_key(cython.address(record.hash))))
            is_less: cython.bint = record.rank < entry.least.rank or (
                record.rank == entry.least.rank and record.detail < entry.least.detail
            )
            if is_less or not entry.rows:
                entry.least = record
            entry.rows += 1
            if not entry.followed:
                entry.follower = record.detail >> 32
            entry.followed += 1 if entry.follower == record.detail >> 32 else -1
        for number in range(table.pieces.count):
            table.entry(number).followed = 0
        for record in first[:size]:
            entry = table.entry(table.find(record.hash))
            entry.followed += entry.follower == record.detail >> 32
        for number in range(table.pieces.count):
            if table.entry(number).rows > 1:
                repeated.append(table.entry(number), cython.sizeof(RepeatedPiece))
    return repeated.data[: repeated.size]


class RepeatTable:
    """`pieces` has a `RepeatedPiece` for each hash, after one of zeros for all that occur once.

    `footers` has the number of the commonest piece with each ending. `rows` counts those with text.
    """

    def __init__(self) -> None:
        self.pieces = HashMap(cython.sizeof(RepeatedPiece))
        self.pieces.add(Text(cython.cast(cython.p_const_uchar, cython.address(MIXER)), 0))
        self.footers = HashMap(cython.sizeof(cython.int))
        self.rows = 0

    def entries(self) -> bytes:
        return self.pieces.records.data[cython.sizeof(RepeatedPiece) : self.pieces.records.size]

    def add(self, entries: bytes, rows: int) -> None:
        self.rows += rows
        size: cython.Py_ssize_t = len(entries) // cython.sizeof(RepeatedPiece)
        entry: RepeatedPiece
        for entry in cython.cast(cython.pointer[RepeatedPiece], address(entries))[:size]:
            hash: cython.ulonglong = entry.least.hash
            number: cython.int = self.pieces.add(as_key(cython.address(hash)))
            self.entry(number)[0] = entry
            if hash & 1 or entry.rows < MANY_ROWS or entry.least.detail & SHORT < ENDING:
                continue
            ending: cython.ulonglong = entry.least.detail >> 16 & SHORT
            place: cython.int = self.footers.add(as_key(cython.address(ending)))
            footer = cython.cast(cython.p_int, self.footers.records.data) + place
            rival: RepeatedPiece = self.entry(footer[0])[0]
            if entry.rows > rival.rows or (entry.rows == rival.rows and hash < rival.least.hash):
                footer[0] = number

    def clean(self, batch: Batch) -> tuple[list[int], int]:
        """Blank a batch. Return the bytes of each `PieceKind`, and how many rows were copies."""
        found: BatchPieces = BatchPieces(batch)
        sizes = cython.declare(cython.longlong[6], [0, 0, 0, 0, 0, 0])
        copies: cython.int = 0
        ends = cython.cast(cython.p_Py_ssize_t, batch.ends.data)
        to: cython.p_uchar = batch.texts.data
        start: cython.Py_ssize_t = 0
        index: cython.int
        piece: RowPiece
        with cython.nogil:
            for index in range(batch.count):
                pieces: Pieces = found.first(index)
                count: cython.int = found.count(index)
                copies += self.mark(pieces, count, batch.number(index))
                for piece in pieces[:count]:
                    sizes[cython.cast(cython.int, piece.kind)] += piece.text.length - piece.own
                    sizes[0] += piece.own
                to = blank(Text(batch.texts.data + start, ends[index] - start), pieces, count, to)
                start, ends[index] = ends[index] + 1, to - batch.texts.data
                to[0] = ROW_END
                to += 1
        batch.texts.size = to - batch.texts.data
        return [sizes[index] for index in range(6)], copies

    def entry(self, number: cython.int) -> cython.pointer[RepeatedPiece]:
        return cython.cast(cython.pointer[RepeatedPiece], self.pieces.records.data) + number

    def find(self, hash: cython.ulonglong) -> cython.int:
        return max(self.pieces.find(as_key(cython.address(hash))), 0)

    def mark(self, pieces: Pieces, count: cython.int, number: cython.ulonglong) -> cython.bint:
        """Set the kinds of a row's repeated parts, and say whether all of it is a copy."""
        row: PieceRecord = hash_row(pieces, count)
        rarest: cython.longlong = LLONG_MAX
        index: cython.int
        for index in range(count):
            if pieces[index].kind == PieceKind.OWN:
                pieces[index].number = self.find(pieces[index].hash)
                rarest = min(rarest, self.entry(pieces[index].number).rows)
        self.mark_paragraphs(pieces, count, row)
        self.mark_run_on(pieces, count)
        self.mark_closing(pieces, count)
        same: cython.int = self.find(row.hash) if rarest else 0
        if not same or self.entry(same).least.detail == number:
            return False
        # A copy must be long without the boilerplate that other rows have too.
        size: cython.longlong = row.rank
        for index in range(count):
            is_left_out: cython.bint = pieces[index].number >= 0 and pieces[index].kind
            if is_left_out and TOGETHER * self.entry(pieces[index].number).rows > rarest:
                size -= pieces[index].text.length + 1
        if size > LONG:
            set_kind(PieceKind.COPY, pieces, 0, count)
        return size > LONG

    def run_end(self, pieces: Pieces, start: cython.int, count: cython.int) -> cython.int:
        end: cython.int = start + 1
        while end < count and pieces[end].number > 0 and pieces[end].breaks < NEW_PARAGRAPH:
            one: cython.pointer[RepeatedPiece] = self.entry(pieces[end - 1].number)
            most: cython.longlong = max(one.rows, self.entry(pieces[end].number).rows)
            if one.follower != pieces[end].hash >> 32 or one.followed < TOGETHER * most:
                break
            end += 1
        return end

    def mark_paragraphs(self, pieces: Pieces, count: cython.int, row: PieceRecord) -> cython.void:
        """Mark each long run that other rows have, but for one copy if it is a message."""
        own: cython.Py_ssize_t = 0
        start: cython.int = 0
        end: cython.int
        index: cython.int
        while start < count:
            end = start + 1
            if pieces[start].number >= 0:
                end = self.run_end(pieces, start, count)
                is_whole: cython.bint = pieces[start].breaks and (
                    end == count or pieces[end].breaks
                )
                fewest: cython.int = 2 if is_whole else MANY_ROWS
                length: cython.Py_ssize_t = length_of(pieces, start, end)
                if self.entry(pieces[start].number).rows >= fewest and length >= LONG:
                    set_kind(PieceKind.REPEAT, pieces, start, end)
                else:
                    own += length
            start = end
        end = 0
        for index in range(count):
            if pieces[index].kind != PieceKind.REPEAT:
                continue
            if index >= end:
                start, end = index, self.run_end(pieces, index, count)
            entry: cython.pointer[RepeatedPiece] = self.entry(pieces[index].number)
            is_message: cython.bint = entry.rows < MANY_ROWS or own < FEWEST_OWN
            if is_message and entry.least.rank == rank_in(row, pieces[index].place):
                set_kind(PieceKind.OWN, pieces, start, end)
                own += length_of(pieces, start, end)

    def mark_run_on(self, pieces: Pieces, count: cython.int) -> cython.void:
        """Cut a footer from a message that ends with no stop, in a row with no line breaks."""
        index: cython.int
        for index in range(count if self.footers.count else 0):
            piece: cython.pointer[RowPiece] = pieces + index
            ending: cython.ulonglong = ending_of(piece.text)
            place: cython.int = self.footers.find(as_key(cython.address(ending)))
            if piece.kind or place < 0:
                continue
            number: cython.int = cython.cast(cython.p_int, self.footers.records.data)[place]
            footer: PieceRecord = self.entry(number).least
            length: cython.Py_ssize_t = footer.detail & SHORT
            own: cython.Py_ssize_t = piece.text.length - length
            if own > 0 and hash_text(Text(piece.text.data + own, length)) >> 1 == footer.hash >> 1:
                piece.number, number = number, piece.number
                end: cython.int = self.run_end(pieces, index, count)
                piece.number = number
                if length_of(pieces, index, end) - own >= LONG:
                    set_kind(PieceKind.REPEAT, pieces, index, end)
                    piece.own = own

    def mark_closing(self, pieces: Pieces, count: cython.int) -> cython.void:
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
            rows: cython.longlong = self.entry(pieces[start].number).rows
            closes: cython.bint = False
            if own >= FEWEST_OWN and rows >= MANY_ROWS:
                closes = pieces[start].breaks > 0
                for index in range(start, end):
                    closes &= is_contact_line(pieces + index)
                share: cython.double = rows / cython.cast(cython.double, self.rows)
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
