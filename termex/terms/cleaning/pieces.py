# cython: boundscheck=False, wraparound=False, cdivision=True
"""Cut a row into sentences and lines. It is rough, but far quicker than the scanner."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.native.buffer import Buffer, Text
from cython.cimports.termex.terms.cleaning.pieces import NEW_PARAGRAPH, PieceKind, RowPiece

MAY_END = cython.declare(cython.uchar[256])
MAY_END[:] = [byte in b"\n\r.!?\\_<-\xff" for byte in range(256)]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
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


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def piece_end(start: cython.p_const_uchar, end: cython.p_const_uchar) -> cython.p_const_uchar:
    at: cython.p_const_uchar = start + 1
    while True:
        while not MAY_END[at[0]]:
            at += 1
        if at >= end or break_length(at, end):
            return at
        if at[0] in b".!?" and at[1] == ord(" "):
            return at + 1
        # A rule of dashes sets off an earlier message, in a row that has lost its line breaks.
        if (at - 1)[0] == ord(" ") and memcmp(at, b"---", 3) == 0:
            return at
        at += 1


def split(row: Text, pieces: Buffer) -> cython.int:
    """Add the pieces of a batch's row to the buffer, and return how many there are."""
    at: cython.p_const_uchar = row.data
    end: cython.p_const_uchar = row.data + row.length
    breaks: cython.int = NEW_PARAGRAPH
    count: cython.int = 0
    while at < end:
        length: cython.int = break_length(at, end)
        if length or at[0] <= ord(" "):
            breaks += length > 0
            at += length or 1
            continue
        if at[0] == ord("=") and (memcmp(at, b"=09", 3) == 0 or memcmp(at, b"=20", 3) == 0):
            at += 3  # an indent, in mail that was exported as quoted-printable
            continue
        text: Text = Text(at, piece_end(at, end) - at)
        at += text.length
        while text.data[text.length - 1] <= ord(" "):
            text.length -= 1
        piece = cython.cast(cython.pointer[RowPiece], pieces.extend(cython.sizeof(RowPiece)))
        piece[0] = RowPiece(text, breaks, PieceKind.OWN, 0, 0, -1)
        breaks = 0
        count += 1
    return count


def plain_words(text: Text) -> cython.int:
    """Count the words of three or more small letters. Names, titles and addresses have few."""
    words: cython.int = 0
    letters: cython.int = 0  # of the word so far, or -1 if it is no plain word
    index: cython.Py_ssize_t
    for index in range(text.length):
        byte: cython.uchar = text.data[index]
        if byte == ord(" "):
            words += letters > 2
            letters = 0
        elif ord("a") <= byte <= ord("z"):
            letters += letters >= 0
        elif byte not in b".,!?'" or (byte == ord(".") and index + 1 < text.length):
            letters = -1
    return words + (letters > 2)
