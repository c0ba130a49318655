# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Count the pieces of rows, and blank those that are repeated from row to row.

A run is the pieces of a paragraph that nearly always come together. So a footer is one run, and a
short message before it is another, even if many people type that message.
"""

from collections import Counter

import cython
from cython.cimports.libc.limits import LLONG_MAX
from cython.cimports.libc.string import memmove
from cython.cimports.termex.native.buffer import ROW_END, Buffer, address
from cython.cimports.termex.native.hash_map import as_key, hash_text
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.cleaning.mail import is_contact_line, marked_pieces
from cython.cimports.termex.terms.cleaning.pieces import (
    FEWEST_OWN,
    NEW_PARAGRAPH,
    BatchPieces,
    text_of,
)

LONG = cython.declare(cython.uint, 100)  # bytes; two people do not type so many alike
MANY_ROWS = cython.declare(cython.int, 5)  # from here on no copy stays, and parts of lines go too
SHORTEST_SIGNATURE = cython.declare(cython.int, 20)
SHORTEST_FOOTER = cython.declare(cython.int, 50)
FOOTER_SHARE = cython.declare(cython.double, 0.2)  # of all rows
TOGETHER = cython.declare(cython.double, 0.9)
MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
ENDING = cython.declare(cython.uint, 16)  # bytes
SHORT = cython.declare(cython.uint, 0xFFFF)  # the most that a field of 16 bits holds
# In the order of `PieceKind`.
KINDS = "own,quoted replies,signatures,disclaimers,repeated paragraphs,copies of long rows"


def ending_of(text: Text) -> cython.ulonglong:
    """Return 16 bits that are the same for a footer and for a piece that ends with it."""
    length = min(text.length, ENDING)
    return hash_text(Text(text.data + text.length - length, length)) >> 48


def set_kind(kind: PieceKind, pieces: Pieces, start: cython.int, end: cython.int) -> cython.void:
    for index in range(start, end):
        if pieces[index].number >= 0:
            pieces[index].kind, pieces[index].own = kind, 0


def hash_row(pieces: Pieces, count: cython.int) -> PieceRecord:
    """Hash the writer's own pieces. Return a hash of them all, and their size as its `rank`."""
    row = PieceRecord(0, 0, 0)
    place: cython.int = 0
    for index in range(count):
        if pieces[index].kind == PieceKind.OWN:
            pieces[index].hash = hash_text(pieces[index].text) >> 1 << 1
            row.hash = (row.hash ^ row.hash >> 32) * MIXER + pieces[index].hash | 1
            row.rank += pieces[index].text.length + 1
            pieces[index].place, place = place, place + 1
    return row


def rank_in(row: PieceRecord, place: cython.ulonglong) -> cython.ulonglong:
    """Rank a copy of a piece by how early it comes, then by its row's size and hash."""
    return min(place, SHORT) << 48 | min(row.rank, SHORT) << 32 | row.hash >> 32


def blank(row: Text, pieces: Pieces, count: cython.int, to: cython.p_uchar) -> cython.p_uchar:
    """Write the row's own text at `to`, which is not past it, and return where that ends.

    Each character that is left out becomes a line break, so that offsets in characters hold.
    """
    at, end = row.data, row.data + row.length
    own_end = to
    for index in range(count):
        if pieces[index].kind != PieceKind.OWN:
            start = pieces[index].text.data + pieces[index].own
            if start > at:
                memmove(to, at, start - at)
                to += start - at
                own_end = to
            at = pieces[index + 1].text.data if index + 1 < count else end
            for offset in range(at - start):
                if start[offset] & 0xC0 != 0x80:
                    to[0] = ord("\n")
                    to += 1
    memmove(to, at, end - at)
    return to + (end - at) if at < end else own_end


def list_records(batch: Batch, group_hashes: object) -> tuple[bytes, int]:
    """Return a `PieceRecord` for each piece and each long row, and the number of rows with text."""
    found: BatchPieces = marked_pieces(batch)
    groups = cython.cast(cython.p_const_ulonglong, address(group_hashes))
    records, in_row = Buffer(), HashMap()
    rows: cython.int = 0
    with cython.nogil:
        for number in range(batch.count):
            pieces = found.first(number)
            count = found.count(number)
            row = hash_row(pieces, count)
            rows += count > 0
            in_row.clear()
            for index in range(count):
                piece = pieces + index
                known = in_row.count
                if piece.kind or in_row.add(as_key(cython.address(piece.hash))) < known:
                    continue
                record = PieceRecord(piece.hash, rank_in(row, piece.place), 0)
                record.detail = pieces[index + 1].hash >> 32 << 32 if index + 1 < count else 0
                record.detail |= ending_of(piece.text) << 16 | min(piece.text.length, SHORT)
                records.append(cython.address(record), cython.sizeof(record))
            if row.rank > LONG:
                row.rank = hash_text(batch.row(number)) ^ groups[number] * MIXER
                row.detail = batch.number(number)
                records.append(cython.address(row), cython.sizeof(row))
    return records.data[: records.size], rows


def deal(records: bytes | bytearray, count: cython.uint, shift: cython.int) -> dict[int, bytes]:
    """Return the records in so many parts, by the bits of their hashes above `shift`."""
    parts = [Buffer() for _ in range(count)]
    size: cython.Py_ssize_t = len(records) // cython.sizeof(PieceRecord)
    for record in cython.cast(cython.pointer[PieceRecord], address(records))[:size]:
        part: Buffer = parts[(record.hash >> shift) % count]
        part.append(cython.address(record), cython.sizeof(record))
    return {index: part.data[: part.size] for index, part in enumerate(parts) if part.size}


def reduce_records(records: bytes | bytearray) -> bytes:
    """Return a `RepeatedPiece` for each hash that several of the records have."""
    first = cython.cast(cython.pointer[PieceRecord], address(records))
    size: cython.Py_ssize_t = len(records) // cython.sizeof(PieceRecord)
    table, repeated = Repeats(), Buffer()
    with cython.nogil:
        # A vote finds the follower of more than half, if there is one. The count is then exact.
        for record in first[:size]:
            entry = table.entry(table.pieces.add(as_key(cython.address(record.hash))))
            least = entry.least
            wins_tie: cython.bint = record.rank == least.rank and record.detail < least.detail
            if record.rank < least.rank or wins_tie or not entry.rows:
                entry.least = record
            entry.rows += 1
            if not entry.votes:
                entry.follower = record.detail >> 32
            entry.votes += 1 if entry.follower == record.detail >> 32 else -1
        for record in first[:size]:
            entry = table.entry(table.find(record.hash))
            entry.followed += entry.follower == record.detail >> 32
        for number in range(table.pieces.count):
            if table.entry(number).rows > 1:
                repeated.append(table.entry(number), cython.sizeof(RepeatedPiece))
    return repeated.data[: repeated.size]


class Repeats:
    """The second pass: what occurs more than once. Threads may share it.

    `pieces` has a `RepeatedPiece` for each hash, after one of zeros for all that occur once.
    `footers` has the number of the commonest piece with each ending. `rows` counts those with text.
    """

    def __init__(self, entries: bytes = b"", rows: int = 0) -> None:
        self.pieces = HashMap(cython.sizeof(RepeatedPiece))
        self.pieces.add(Text(cython.cast(cython.p_const_uchar, cython.address(MIXER)), 0))
        self.footers = HashMap(cython.sizeof(cython.int))
        self.rows = rows
        size: cython.Py_ssize_t = len(entries) // cython.sizeof(RepeatedPiece)
        for entry in cython.cast(cython.pointer[RepeatedPiece], address(entries))[:size]:
            hash = entry.least.hash
            number = self.pieces.add(as_key(cython.address(hash)))
            self.entry(number)[0] = entry
            if hash & 1 or entry.rows < MANY_ROWS or entry.least.detail & SHORT < ENDING:
                continue
            ending: cython.ulonglong = entry.least.detail >> 16 & SHORT
            place = self.footers.add(as_key(cython.address(ending)))
            footer = cython.cast(cython.p_int, self.footers.records.data) + place
            rival = self.entry(footer[0])[0]
            if entry.rows > rival.rows or (entry.rows == rival.rows and hash < rival.least.hash):
                footer[0] = number

    def __reduce__(self) -> tuple[type, tuple[bytes, int]]:
        records = self.pieces.records
        return Repeats, (records.data[cython.sizeof(RepeatedPiece) : records.size], self.rows)

    def clean(self, batch: Batch) -> Counter[str]:
        """Blank a batch in place. Return the bytes of each kind, and the number of "copies"."""
        found: BatchPieces = marked_pieces(batch)
        sizes = cython.declare(cython.longlong[6], [0, 0, 0, 0, 0, 0])
        copies: cython.int = 0
        ends = cython.cast(cython.p_Py_ssize_t, batch.ends.data)
        to = batch.texts.data
        start: cython.Py_ssize_t = 0
        with cython.nogil:
            for index in range(batch.count):
                pieces = found.first(index)
                count = found.count(index)
                copies += self.mark(pieces, count, batch.number(index))
                for piece in pieces[:count]:
                    sizes[cython.cast(cython.int, piece.kind)] += piece.text.length - piece.own
                    sizes[0] += piece.own
                to = blank(Text(batch.texts.data + start, ends[index] - start), pieces, count, to)
                start, ends[index] = ends[index] + 1, to - batch.texts.data
                to[0] = ROW_END
                to += 1
        batch.texts.size = to - batch.texts.data
        return +Counter(dict(zip(KINDS.split(","), list(sizes), strict=True), copies=copies))

    def entry(self, number: cython.int) -> cython.pointer[RepeatedPiece]:
        return cython.cast(cython.pointer[RepeatedPiece], self.pieces.records.data) + number

    def find(self, hash: cython.ulonglong) -> cython.int:
        return max(self.pieces.find(as_key(cython.address(hash))), 0)

    def mark(self, pieces: Pieces, count: cython.int, number: cython.ulonglong) -> cython.bint:
        """Set the kinds of a row's repeated parts, and say whether all of it is a copy."""
        row = hash_row(pieces, count)
        rarest: cython.longlong = LLONG_MAX
        for index in range(count):
            if pieces[index].kind == PieceKind.OWN:
                pieces[index].number = self.find(pieces[index].hash)
                rarest = min(rarest, self.entry(pieces[index].number).rows)
        copies = self.entry(self.find(row.hash) if rarest else 0)
        self.mark_paragraphs(pieces, count, row)
        self.mark_run_on(pieces, count)
        self.mark_closing(pieces, count, max(copies.rows + 1, MANY_ROWS))
        if not copies.rows or copies.least.detail == number:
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
        end = start + 1
        while end < count and pieces[end].number > 0 and pieces[end].breaks < NEW_PARAGRAPH:
            one = self.entry(pieces[end - 1].number)
            most = max(one.rows, self.entry(pieces[end].number).rows)
            if one.follower != pieces[end].hash >> 32 or one.followed < TOGETHER * most:
                break
            end += 1
        return end

    def mark_paragraphs(self, pieces: Pieces, count: cython.int, row: PieceRecord) -> cython.void:
        """Mark each long run that other rows have, but for one copy if it is a message."""
        own: cython.Py_ssize_t = 0
        start: cython.int = 0
        while start < count:
            end = start + 1
            if pieces[start].number >= 0:
                end = self.run_end(pieces, start, count)
                ends_line: cython.bint = end == count or pieces[end].breaks
                fewest: cython.int = 2 if pieces[start].breaks and ends_line else MANY_ROWS
                length = text_of(pieces, start, end).length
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
            entry = self.entry(pieces[index].number)
            is_message: cython.bint = entry.rows < MANY_ROWS or own < FEWEST_OWN
            is_message |= entry.rows == self.entry(self.find(row.hash)).rows  # only copies have it
            if is_message and entry.least.rank == rank_in(row, pieces[index].place):
                set_kind(PieceKind.OWN, pieces, start, end)
                own += text_of(pieces, start, end).length

    def mark_run_on(self, pieces: Pieces, count: cython.int) -> cython.void:
        """Cut a footer from a message that ends with no stop, in a row with no line breaks."""
        for index in range(count if self.footers.count else 0):
            piece = pieces + index
            ending = ending_of(piece.text)
            place = self.footers.find(as_key(cython.address(ending)))
            if piece.kind or place < 0:
                continue
            number = cython.cast(cython.p_int, self.footers.records.data)[place]
            footer = self.entry(number).least
            length: cython.Py_ssize_t = footer.detail & SHORT
            own = piece.text.length - length
            if own > 0 and hash_text(Text(piece.text.data + own, length)) >> 1 == footer.hash >> 1:
                piece.number, number = number, piece.number
                end = self.run_end(pieces, index, count)
                piece.number = number
                if text_of(pieces, index, end).length - own >= LONG:
                    set_kind(PieceKind.REPEAT, pieces, index, end)
                    piece.own = own

    def mark_closing(self, pieces: Pieces, count: cython.int, many: cython.longlong) -> cython.void:
        """Mark the short runs that `many` rows close with, after a message of their own.

        They must follow other boilerplate, be contact lines, or be in a large share of all rows.
        """
        own: cython.Py_ssize_t = 0
        closing = count  # where the runs that close the row start
        start: cython.int = 0
        while start < count:
            if pieces[start].kind != PieceKind.OWN:
                own += pieces[start].own
                start += 1
                continue
            end = self.run_end(pieces, start, count)
            length = text_of(pieces, start, end).length
            rows = self.entry(pieces[start].number).rows
            closes: cython.bint = False
            if own >= FEWEST_OWN and rows >= many:
                closes = pieces[start].breaks > 0
                for index in range(start, end):
                    closes &= is_contact_line(pieces[index])
                share = rows / cython.cast(cython.double, self.rows)
                if pieces[start].breaks and share >= FOOTER_SHARE:
                    closes |= length >= SHORTEST_FOOTER or length * share >= SHORTEST_SIGNATURE
                closes |= pieces[start - 1].kind not in (PieceKind.OWN, PieceKind.QUOTE)
            closing = min(closing, start) if closes else count
            own += length
            start = end
        if closing < count and text_of(pieces, closing, count).length >= SHORTEST_SIGNATURE:
            for index in range(closing, count):
                if pieces[index].kind == PieceKind.OWN:
                    pieces[index].kind = PieceKind.SIGNATURE
