# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Mark the quotes, signatures and disclaimers of mail among a row's pieces.

Quick looks at a piece's bytes spare ordinary text the patterns, which have the last word.
"""

from bisect import bisect_right

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.terms.cleaning.pieces import NEW_LINE, NEW_PARAGRAPH, PieceKind, text_of

from termex.terms.cleaning import headers, signatures
from termex.terms.cleaning.conventions import CONVENTION, OPENINGS, disclaimer_length

LONGEST_CONTACT_LINE = cython.declare(cython.int, signatures.LONGEST_LINE)
LONGEST_LINE = cython.declare(cython.int, 300)  # bytes of a line or a note that patterns are shown
LONGEST_LABEL = cython.declare(cython.int, 24)
LONGEST_MESSAGE = cython.declare(cython.int, 10_000)  # past it, a document cites a mail
MOST_SIGNATURE_PIECES = cython.declare(cython.int, 14)
WIDE_COLON = cython.declare(cython.p_const_char, b"\xef\xbc\x9a")  # of Chinese and Japanese
MAY_OPEN = cython.declare(cython.uchar[65536])
IS_COMMON = cython.declare(cython.uchar[65536])


def marked_pieces(batch: Batch) -> BatchPieces:
    found: BatchPieces = BatchPieces(batch)
    for index in range(batch.count):
        mark_mail(batch.row(index), found.first(index), found.count(index))
    return found


def is_contact_line(piece: RowPiece) -> cython.bint:
    """Could it be a name, a title or an address? They have few words of three small letters."""
    text = piece.text
    if text.length > LONGEST_CONTACT_LINE:
        return False
    words: cython.int = 0
    letters: cython.int = 0  # of the word so far, or -1 if it is no plain word
    for index in range(text.length):
        byte = text.data[index]
        if byte == ord(" "):
            words += letters > 2
            letters = 0
        elif ord("a") <= byte <= ord("z"):
            letters += letters >= 0
        elif byte not in b".,!?'" or (byte == ord(".") and index + 1 < text.length):
            letters = -1
    return words + (letters > 2) <= (0 if text.data[text.length - 1] in b".!?" else 2)


def opening_of(text: cython.p_const_uchar) -> cython.ushort:
    """Hash the first word or symbol in any letter case, and after a common word the next too."""
    code: cython.ushort = 0
    for _ in range(2):
        while 0 < text[0] <= ord(" "):
            text += 1
        code = code * 31 + (text[0] | 32)
        while ord("a") <= text[0] | 32 <= ord("z") and ord("a") <= text[1] | 32 <= ord("z"):
            code = code * 31 + (text[1] | 32)
            text += 1
        text += 1
        if not IS_COMMON[code] or text[0] > ord(" "):
            break
    return code


for _word in {words.split()[0] for words in OPENINGS if b" " in words}:
    IS_COMMON[opening_of(_word)] = True
for _word in OPENINGS:
    MAY_OPEN[opening_of(_word)] = True


def quote_mark(piece: RowPiece) -> cython.int:
    """Return the length of the ">" that it opens a line with, and the spaces after that, or 0."""
    text = piece.text.data
    length: cython.int = 1 if text[0] == ord(">") else 4 * (memcmp(text, b"&gt;", 4) == 0)
    while 0 < length < piece.text.length and text[length] <= ord(" "):
        length += 1
    return length if piece.breaks else 0


def ends_with_colon(text: Text) -> cython.bint:
    end = text.data + text.length
    return (end - 1)[0] == ord(":") or (text.length > 2 and memcmp(end - 3, WIDE_COLON, 3) == 0)


def has_address_or_time(row: Text) -> cython.bint:
    for index in range(row.length):
        byte = row.data[index]
        if byte == ord("@") or (byte == ord(":") and ord("0") <= row.data[index + 1] <= ord("9")):
            return True
    return False


def has_label(text: Text) -> cython.bint:
    for length in range(2, min(text.length, LONGEST_LABEL) + 1):
        if ends_with_colon(Text(text.data, length)):
            return True
    return False


def mark_mail(row: Text, pieces: Pieces, count: cython.int) -> cython.int:
    """Set the kind of each piece that a convention of mail marks."""
    for index in range(count):
        piece = pieces[index]
        if MAY_OPEN[opening_of(piece.text.data)] or quote_mark(piece) or (index and piece.breaks):
            mail: MailMarker = MailMarker.__new__(MailMarker)
            mail.row, mail.pieces, mail.count = row, pieces, count
            mail.has_address_or_time = count > 1 and has_address_or_time(row)
            return mail.mark()
    return 0


@cython.final
@cython.cclass
class MailMarker:
    """One row, read from the top. A forwarded message in it is read as a mail of its own.

    Each `take_` method looks at the piece `index`. If it knows the piece, it sets kinds, moves
    `index` past them and returns True.
    """

    row: Text
    pieces: Pieces
    count: cython.int
    has_address_or_time: cython.bint  # without either, only a "From" can open a header
    index: cython.int
    content: bytes
    lines: list  # made when first needed, with an empty one between paragraphs
    line_starts: list  # the first piece of each line, and then `count`
    start: cython.int  # the first piece of the present message
    own: cython.Py_ssize_t  # the bytes of that message that stay, so far
    own_start: cython.int  # the piece after the last one that is left out
    quote_end: cython.int  # the piece after the last header or quote
    fields_end: cython.int  # the piece after the labelled lines that were last read
    signature_end: cython.int  # the piece that the lines below a sign-off cannot reach
    is_forward: cython.bint  # a mark or a subject has said that the next mail is passed on

    @cython.cfunc
    def mark(self) -> cython.int:
        while self.index < self.count:
            piece = self.pieces + self.index
            if piece.kind != PieceKind.OWN:
                self.index += 1
            elif not (
                self.take_convention()
                or self.take_quote()
                or self.take_fields()
                or self.take_attribution()
                or self.take_signature_line()
            ):
                if piece.breaks and piece.text.data[0] == ord("P") and piece.text.data[1] in b"S.":
                    self.close_message(self.index)  # at a postscript
                self.own += piece.text.length
                self.index += 1
        return self.close_message(self.count)

    @cython.cfunc
    def take_quote(self) -> cython.bint:
        """Take a run of ">" lines, which stay if the writer forwards, cites or typed them."""
        start = self.index
        if not self.is_quoted(start):
            return False
        end = start
        while self.is_quoted(end):
            end = self.next_break(end, NEW_LINE)
        if not start or start > self.quote_end:
            found = self.match(self.pieces[start].text.data + quote_mark(self.pieces[start]))
            if found is not None and found.lastgroup == "forward":
                self.unquote(start)
                return self.take_convention()
            above = decode(self.pieces[start - 1].text) if start > self.own_start else ""
            first, last = self.line_of(start), self.line_of(end - 1)
            if headers.is_typed(self.lines[first : last + 1], above, not self.quote_end):
                self.own += text_of(self.pieces, start, end).length
                self.index = end
                return True
        self.close_message(start)
        return self.leave_out(PieceKind.QUOTE, start, end)

    @cython.cfunc
    def take_convention(self) -> cython.bint:
        """Take a set phrase, and what it leads."""
        start = self.index
        if not MAY_OPEN[opening_of(self.pieces[start].text.data)]:
            return False
        found = self.match(self.pieces[start].text.data)
        if found is None:
            return False
        stop = self.row.data + cython.cast(cython.Py_ssize_t, found.end())
        end = start + 1
        while end < self.count and self.pieces[end].text.data < stop:
            end += 1
        last = self.pieces[end - 1].text
        rest = decode(Text(stop, max(0, last.data + last.length - stop))).strip(" ,-_")
        convention = found.lastgroup
        below = decode(self.pieces[end].text) if end < self.count else ""
        if convention == "sign_off":
            if not self.own or (rest and not signatures.is_signature_line(rest)):
                return False
            if rest or signatures.may_sign(below):
                self.signature_end = end + MOST_SIGNATURE_PIECES
            return self.leave_out(PieceKind.SIGNATURE, start, end)
        phrase = found[0].decode(errors="replace")
        if convention == "attribution" and not headers.is_attribution(phrase, rest, below):
            return False
        if convention == "disclaimer":
            # Later lines may be the writer's, so they go only if other rows have them too.
            line = range(end, self.next_break(end - 1, NEW_LINE))
            length = disclaimer_length([rest, *[decode(self.pieces[at].text) for at in line]])
            if not length:
                return False
            self.close_message(start)
            return self.leave_out(PieceKind.DISCLAIMER, start, end + length - 1)
        self.close_message(start)
        if convention == "device":
            return self.leave_out(PieceKind.SIGNATURE, start, end)
        self.is_forward |= convention == "forward"
        if rest and self.keeps_earlier_mail(start):  # The last piece has words of that message.
            self.start, self.own = end - 1, 0
            return end - 1 > start and self.leave_out(PieceKind.QUOTE, start, end - 1)
        self.leave_out(PieceKind.QUOTE, start, end)
        may_have_header: cython.bint = convention == "original" and end < self.count
        if may_have_header and (self.take_fields() or self.take_attribution()):
            return True
        return self.take_earlier_mail(start, convention != "attribution")

    @cython.cfunc
    def take_fields(self) -> cython.bint:
        """Take a header of labelled lines, with the lines above it that name its sender."""
        piece = self.pieces + self.index
        if not piece.breaks or self.index < self.fields_end or not has_label(piece.text):
            return False
        if not (self.has_address_or_time or MAY_OPEN[opening_of(piece.text.data)]):
            return False
        number = self.line_of(self.index)
        fields = headers.read_fields(self.lines, number, self.line_from(self.quote_end))
        self.fields_end = self.line_starts[fields.end]
        if not fields.is_header:
            return False
        start: cython.int = self.line_starts[fields.start]
        self.close_message(start)
        self.leave_out(PieceKind.QUOTE, start, self.fields_end)
        self.is_forward |= fields.is_forward
        self.take_earlier_mail(start, True)
        self.is_forward = fields.is_forward
        # The row's own header has a subject that its sender wrote.
        if not start and fields.subject is not None:
            subject: cython.int = self.line_starts[fields.subject]
            for start in range(subject, self.next_break(subject, NEW_LINE)):
                self.pieces[start].kind = PieceKind.OWN
        return True

    @cython.cfunc
    def take_attribution(self) -> cython.bint:
        """Take a line such as "2025-05-03 9:14 Ann <ann@example.com>:", which may have wrapped."""
        if not self.pieces[self.index].breaks:
            return False
        end = self.next_break(self.index, NEW_LINE)
        line = text_of(self.pieces, self.index, end)
        if end == self.count or line.length > LONGEST_LINE or not ends_with_colon(line):
            return False
        last = self.line_of(self.index)
        first = headers.attribution_start(self.lines, last, self.line_from(self.quote_end))
        text = " ".join(self.lines[first : last + 1])
        if not headers.is_attribution(text, "", decode(self.pieces[end].text)):
            return False
        start: cython.int = self.line_starts[first]
        self.close_message(start)
        self.leave_out(PieceKind.QUOTE, start, end)
        return self.take_earlier_mail(start, False)

    @cython.cfunc
    def take_signature_line(self) -> cython.bint:
        """Take a name, a title or an address below a sign-off."""
        if self.index >= self.signature_end:
            return False
        if signatures.is_signature_line(decode(self.pieces[self.index].text)):
            return self.leave_out(PieceKind.SIGNATURE, self.index, self.index + 1)
        self.signature_end = 0
        return False

    @cython.cfunc
    def take_earlier_mail(self, header: cython.int, may_forward: cython.bint) -> cython.bint:
        """Take the rest of the row as a quote, unless ">" marks the quote or the text stays."""
        self.signature_end = 0
        if self.is_forward and may_forward:
            self.unquote(self.index)
        elif self.is_quoted(self.index):
            return True
        elif not self.keeps_earlier_mail(header):
            return self.leave_out(PieceKind.QUOTE, self.index, self.count)
        self.start, self.own = self.index, 0
        return True

    @cython.cfunc
    def keeps_earlier_mail(self, header: cython.int) -> cython.bint:
        """Is the text below a header forwarded, or cited, or the row's only message?"""
        if self.is_forward or header <= self.start or not 0 < self.own < LONGEST_MESSAGE:
            return True
        above = self.pieces[header - 1]
        is_led_in = above.kind == PieceKind.OWN and ends_with_colon(above.text)
        return is_led_in or headers.POINTER.search(self.line_text(self.start, header)) is not None

    @cython.cfunc
    def close_message(self, end: cython.int) -> cython.int:
        """Mark a signature with no sign-off, if the writer's words end with one."""
        if end <= self.own_start or self.own >= LONGEST_MESSAGE:
            return 0
        if not is_contact_line(self.pieces[end - 1]):
            return 0
        first = self.line_from(max(self.own_start, end - MOST_SIGNATURE_PIECES))
        stop = self.line_of(end - 1) + 1
        if first == stop:
            return 0
        lines = self.lines[first:stop]
        # A row that is all name and address is no signature, but such lines above a header are.
        is_in_mail: cython.bint = self.start < self.own_start or end < self.count
        if is_in_mail and self.line_starts[first] == self.own_start:
            first, lines = first - 1, ["", *lines]
        if (start := first + signatures.signature_start(lines)) < stop:
            self.leave_out(PieceKind.SIGNATURE, self.line_starts[start], end)

    @cython.cfunc
    def unquote(self, index: cython.int) -> None:
        """Take one ">" off each line of a run, as some programs forward a mail as a quote."""
        while self.is_quoted(index):
            piece = self.pieces + index
            mark = quote_mark(piece[0])
            end = self.next_break(index, NEW_LINE)
            if mark < piece.text.length:
                piece.text = Text(piece.text.data + mark, piece.text.length - mark)
            else:
                piece.kind = PieceKind.QUOTE
            number = self.line_of(index)
            self.lines[number] = "" if piece.kind else self.line_text(index, end)
            index = end

    @cython.cfunc
    def leave_out(self, kind: PieceKind, start: cython.int, end: cython.int) -> cython.bint:
        """Leave out some pieces, which may have been counted as the writer's, and move past."""
        for index in range(start, end):
            if index < self.index and self.pieces[index].kind == PieceKind.OWN:
                self.own -= self.pieces[index].text.length
            self.pieces[index].kind = kind
        self.index, self.own_start = max(self.index, end), end
        if kind == PieceKind.QUOTE:
            self.quote_end = end
        return True

    @cython.cfunc
    def match(self, at: cython.p_const_uchar) -> object:
        if self.content is None:
            self.content = self.row.data[: self.row.length]
        return CONVENTION.match(self.content, at - self.row.data)

    @cython.cfunc
    def is_quoted(self, index: cython.int) -> cython.bint:
        piece = self.pieces + index
        return index < self.count and piece.kind == PieceKind.OWN and quote_mark(piece[0]) > 0

    @cython.cfunc
    def next_break(self, index: cython.int, breaks: cython.int) -> cython.int:
        """Return the first piece after this one that opens a line, or a paragraph."""
        index += 1
        while index < self.count and self.pieces[index].breaks < breaks:
            index += 1
        return index

    @cython.cfunc
    def line_text(self, start: cython.int, end: cython.int) -> str:
        line = text_of(self.pieces, start, end)
        return decode(Text(line.data, min(line.length, LONGEST_LINE)))

    @cython.cfunc
    def line_of(self, index: cython.int) -> cython.int:
        """Return the number in `lines` of a piece's line."""
        if self.lines is None:
            self.lines, self.line_starts = [], []
            start: cython.int = 0
            while start < self.count:
                end = self.next_break(start, NEW_LINE)
                if start and self.pieces[start].breaks >= NEW_PARAGRAPH:
                    self.lines.append("")
                    self.line_starts.append(start)
                self.lines.append(self.line_text(start, end))
                self.line_starts.append(start)
                start = end
            self.line_starts.append(self.count)
        return bisect_right(self.line_starts, index) - 1

    @cython.cfunc
    def line_from(self, index: cython.int) -> cython.int:
        """Return the number of the first line that starts at or after a piece."""
        return self.line_of(index) + (not self.pieces[index].breaks)
