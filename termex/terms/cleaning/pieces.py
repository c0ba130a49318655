# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Cut rows into sentences and lines. The cutting is rough, but far quicker than the scanner."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.run.batch import Batch

MAY_END = cython.declare(cython.uchar[256])
MAY_END[:] = [byte in b"\n\r.!?\\_<-\xff" for byte in range(256)]


def break_length(at: cython.p_const_uchar, end: cython.p_const_uchar) -> cython.int:
    """Return the length of a line break, as it is typed or as an export writes it, or 0."""
    if at[0] == ord("\n"):
        return 1
    if at[0] == ord("\r"):
        return 1 + (at[1] == ord("\n"))
    if at[0] == ord("\\"):
        return 4 if memcmp(at, b"\\r\\n", 4) == 0 else 2 * (at[1] == ord("n"))
    if at[0] == ord("_") and memcmp(at, b"_x000D_", 7) == 0:
        return 7 + (at[7] == ord("\n"))
    if at[0] == ord("<") and memcmp(at, b"<br", 3) == 0:
        length: cython.int = 3 + (at[3] == ord(" "))
        length += at[length] == ord("/")
        return length + 1 if at + length < end and at[length] == ord(">") else 0
    return 0


def piece_end(at: cython.p_const_uchar, end: cython.p_const_uchar) -> cython.p_const_uchar:
    while True:
        at += 1
        while not MAY_END[at[0]]:
            at += 1
        if at >= end or break_length(at, end):
            return at
        if at[0] in b".!?" and at[1] == ord(" "):
            return at + 1
        # A rule of dashes sets off an earlier message, in a row that has lost its line breaks.
        if (at - 1)[0] == ord(" ") and memcmp(at, b"---", 3) == 0:
            return at


def split(row: Text, pieces: Buffer) -> cython.int:
    """Add the pieces of a batch's row to the buffer."""
    at = row.data
    end = row.data + row.length
    breaks: cython.int = NEW_PARAGRAPH
    while at < end:
        length = break_length(at, end)
        if length or at[0] <= ord(" "):
            breaks += length > 0
            at += length or 1
            continue
        if at[0] == ord("=") and (memcmp(at, b"=09", 3) == 0 or memcmp(at, b"=20", 3) == 0):
            at += 3  # an indent, in mail that was exported as quoted-printable
            continue
        text = Text(at, piece_end(at, end) - at)
        at += text.length
        while text.data[text.length - 1] <= ord(" "):
            text.length -= 1
        piece = cython.cast(Pieces, pieces.extend(cython.sizeof(RowPiece)))
        piece[0] = RowPiece(text, breaks, PieceKind.OWN, 0, 0, 0, -1)
        breaks = 0


def text_of(pieces: Pieces, start: cython.int, end: cython.int) -> Text:
    last = pieces[end - 1].text
    return Text(pieces[start].text.data, last.data + last.length - pieces[start].text.data)


class BatchPieces:
    """The pieces of all rows of a batch. `starts` has each row's first, and then their number."""

    def __init__(self, batch: Batch) -> None:
        self.pieces, self.starts = Buffer(), Buffer()
        self.starts.pad_to((batch.count + 1) * cython.sizeof(cython.int))
        starts = cython.cast(cython.p_int, self.starts.data)
        with cython.nogil:
            for index in range(batch.count):
                split(batch.row(index), self.pieces)
                starts[index + 1] = self.pieces.size // cython.sizeof(RowPiece)

    def first(self, row: cython.int) -> Pieces:
        start = cython.cast(cython.p_int, self.starts.data)[row]
        return cython.cast(Pieces, self.pieces.data) + start

    def count(self, row: cython.int) -> cython.int:
        return self.first(row + 1) - self.first(row)
