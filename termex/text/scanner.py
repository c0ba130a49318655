# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Split a row into words and symbols, a passage at a time."""

from typing import Any

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.characters import (
    BYTE_KINDS,
    Character,
    Kind,
    character_at,
    is_digit,
)
from cython.cimports.termex.languages.english.boundaries import (
    acronym_end,
    acronym_ends_sentence,
    clitic_end,
    is_wrapped,
    keeps_period,
    link_length,
    opens_dotted_name,
    split_number_end,
    word_end,
)
from cython.cimports.termex.native.buffer import ROW_END, decode
from cython.cimports.termex.native.hash_map import BLOCK
from cython.cimports.termex.text.addresses import (
    Markup,
    colour_code_length,
    email_or_site_length,
    field_length,
    handle_length,
    mailbox_length,
    markup_at,
    url_length,
)
from cython.cimports.termex.text.spellings import ADDRESS_SLOT, STOP_SLOT

ESCAPE = cython.declare(cython.uchar, 0x1B)
LONGEST_ABBREVIATION = cython.declare(cython.int, 6)


def ends_word(text: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.bint:
    """Does a word of this length surely stop here? That of St. or C# does not."""
    if text[0] <= ord(" ") or text[0] == ROW_END:
        return True
    doubtful: cython.bint = text[0] in b"+#" or (
        text[0] == ord(".") and length <= LONGEST_ABBREVIATION
    )
    return text[0] < 0x80 and text[1] <= ord(" ") and not doubtful


def find_gaps(text: cython.p_const_uchar, size: cython.int, gaps: cython.p_uchar) -> cython.int:
    """List the places of the bytes that are no ASCII letter or digit. Return how many."""
    flags = cython.declare(cython.uchar[WINDOW])
    total: cython.Py_ssize_t = 0
    for index in range(size):
        letter: cython.uchar = (text[index] | 32) - ord("a")
        digit: cython.uchar = text[index] - ord("0")
        flags[index] = (letter > 25) & (digit > 9)
    for index in range(size):
        gaps[total] = index
        total += flags[index]
    return total


class Scanner:
    """Splits rows into tokens, some passages ahead, and gives one passage at a time in `tokens`.

    A passage ends at a blank line or with its row. Under the default rules it also ends at a tab,
    with a line that is not wrapped, and with an acronym that ends its sentence.

    `outside`, if any, takes the texts of some passages, and gives their words as tagged pieces.
    Each row must be followed by the byte ROW_END, and the last by a buffer's slack.
    """

    def __init__(self, spellings: Spellings, ascii_only: bool, outside: Any) -> None:
        self.spellings, self.outside = spellings, outside
        self.ascii_only = ascii_only
        self.ssis = spellings.ssis
        self.typography = Typography(spellings.dictionary)
        self.memory, self.passages = Buffer(), Buffer()
        self.memory.extend((READ_AHEAD + OPENING_TOKENS + LONGEST_PASSAGE) * cython.sizeof(Token))
        self.tokens = cython.cast(cython.pointer[Token], self.memory.data)

    def open(self, row: Text) -> cython.int:
        self.only_end = row.length
        return self.open_rows(row.data, cython.address(self.only_end), 1)

    def open_rows(
        self, text: cython.p_const_uchar, ends: cython.p_const_Py_ssize_t, rows: cython.int
    ) -> cython.int:
        self.text, self.ends, self.rows = text, ends, rows
        self.scanned_rows = self.taken = self.passages.size = 0
        self.row_index = -1
        self.keeps_rows_whole = False
        self.start_row()
        self.typography.clear()
        for index in range(0 if self.ssis else rows):
            self.typography.add(self.row_as_given(index))

    def start_row(self) -> cython.void:
        self.position = self.pieces_end = self.checked_end = self.line_start = self.row_tokens = 0
        self.opening = True

    def row_as_given(self, index: cython.int) -> Text:
        start: cython.Py_ssize_t = self.ends[index - 1] + 1 if index else 0
        return Text(self.text + start, self.ends[index] - start)

    def read_ahead(self) -> cython.int:
        """Scan the next passages, and return how many tokens they have."""
        self.spellings.make_room()
        self.taken = self.passages.size = 0
        tokens = cython.cast(cython.pointer[Token], self.memory.data)
        total: cython.int = 0
        while self.scanned_rows < self.rows and (
            total < READ_AHEAD or 0 < self.row_tokens < OPENING_TOKENS
        ):
            self.take_row(self.scanned_rows)
            self.tokens = tokens + total
            self.scan_passage()
            if self.count:
                added: cython.p_uchar = self.passages.extend(cython.sizeof(PassageRange))
                cython.cast(cython.pointer[PassageRange], added)[0] = PassageRange(
                    self.scanned_rows, total, self.count, self.row_tokens == 0
                )
                total += self.count
                self.row_tokens += self.count
            if self.position >= self.row.length:
                self.scanned_rows += 1
                self.start_row()
        if self.outside is not None and total:
            with cython.gil:
                total = self.ask_outside()
        self.tokens_end = cython.cast(cython.pointer[Token], self.memory.data) + total
        known: cython.int = self.spellings.table.count
        self.give_slots()
        self.spellings.describe_from(known)
        return total

    def ask_outside(self) -> cython.int:
        """Put the words that `outside` gives in place of the tokens, and return how many."""
        texts: list = []
        while self.next_passage():
            texts.append(self.text_and_spans())
        self.taken = 0
        words: Buffer = Buffer()
        for pieces in self.outside(texts):
            self.next_passage()
            passage = cython.cast(cython.pointer[PassageRange], self.passages.data) + self.taken - 1
            passage.first, passage.count = words.size // cython.sizeof(Token), len(pieces)
            for number, start, tag in pieces:
                word = cython.cast(cython.pointer[Token], words.extend(cython.sizeof(Token)))
                word[0] = self.tokens[number]
                word.tag, word.role = tag & 15, tag & ~15
                if start:
                    word.start = word[-1].end = word.start + start
                    word.marks = word.marks & ~TokenMark.OPENING | TokenMark.GLUED
        self.taken = self.memory.size = 0
        self.memory.append(words.data, words.size)
        return words.size // cython.sizeof(Token)

    def text_and_spans(self) -> tuple:
        """Return the passage as a string, and the start and end of each token in that."""
        parts: list[str] = []
        spans, length = [], 0
        end: cython.Py_ssize_t = self.tokens[0].start
        for token in self.tokens[: self.count]:
            gap = decode(Text(self.row.data + end, token.start - end))
            end = token.end
            # A "?" for each byte of a lone surrogate keeps the word's size, by which it is cut.
            word = self.row.data[token.start : end].decode("utf-8", "surrogateescape")
            word = word.encode("utf-8", "replace").decode()
            parts += gap, word
            length += len(gap) + len(word)
            spans.append((length - len(word), length))
        return "".join(parts), spans

    def next_passage(self) -> cython.int:
        """Take the next scanned passage. Return its number of tokens, or 0 if none is left."""
        if self.taken == self.passages.size // cython.sizeof(PassageRange):
            return 0
        passage = cython.cast(cython.pointer[PassageRange], self.passages.data)[self.taken]
        self.taken += 1
        self.take_row(passage.row)
        self.tokens = cython.cast(cython.pointer[Token], self.memory.data) + passage.first
        self.count, self.opens_row = passage.count, passage.opens_row
        return self.count

    def shorten(self, count: cython.int) -> cython.void:
        passages = cython.cast(cython.pointer[PassageRange], self.passages.data)
        self.count = passages[self.taken - 1].count = count

    def take_row(self, index: cython.int) -> cython.void:
        if index != self.row_index:
            self.row = self.given_row = self.row_as_given(index)
            if not self.ssis:
                self.row = self.typography.repaired(index, self.row)
            self.row_index = index
            self.bytes_counted = self.characters_counted = 0

    def offset(self, position: cython.Py_ssize_t, is_end: cython.bint) -> cython.Py_ssize_t:
        """Turn a token's start or end into an index of the user's string, quickly if in order."""
        if self.row.data != self.given_row.data:
            position = self.typography.origin(self.row_index, position, is_end)
        while self.bytes_counted < position:
            self.characters_counted += self.given_row.data[self.bytes_counted] & 0xC0 != 0x80
            self.bytes_counted += 1
        while self.bytes_counted > position:
            self.bytes_counted -= 1
            self.characters_counted -= self.given_row.data[self.bytes_counted] & 0xC0 != 0x80
        return self.characters_counted

    def scan_passage(self) -> cython.void:
        self.count = self.glued = 0
        self.stopped = False
        while self.position < self.row.length and self.count < LONGEST_PASSAGE - WINDOW:
            if not self.scan_window():
                break

    def scan_window(self) -> cython.bint:
        """Take the tokens that start in the next bytes. Say whether the passage goes on.

        Most are plain words with a space after them, and for those no branch depends on the text.
        """
        gaps = cython.declare(cython.uchar[WINDOW])
        text: cython.p_const_uchar = self.row.data
        start: cython.Py_ssize_t = self.position
        total: cython.int = find_gaps(text + start, min(WINDOW, self.row.length - start), gaps)
        index: cython.int = 0
        while True:
            position: cython.Py_ssize_t = self.position
            token: cython.pointer[Token] = self.tokens + self.count
            marks: cython.int = self.glued | TokenMark.OPENING * self.opening
            while index < total and start + gaps[index] < position:
                index += 1
            if position >= self.pieces_end:
                while index < total and text[start + gaps[index]] == ord(" "):
                    end: cython.Py_ssize_t = start + gaps[index]
                    token[0] = Token(position, end, 0, marks, 0, 0, 0, 0, 0, 0)
                    token += end > position
                    marks &= TokenMark.OPENING * (end == position)
                    position = end + 1
                    index += 1
            self.position, self.count = position, token - self.tokens
            self.glued, self.opening = marks & TokenMark.GLUED, marks & TokenMark.OPENING != 0
            if position >= self.row.length or (index == total and position > start):
                return True
            if not self.take_next():
                return False

    def take_next(self) -> cython.bint:
        """Take one token, or some space. Say whether the passage goes on."""
        text: cython.p_const_uchar = self.row.data
        position: cython.Py_ssize_t = self.position
        character: Character = character_at(text + position, self.ascii_only)
        glued: cython.int = self.glued
        self.glued = TokenMark.GLUED
        if character.kind >= Kind.DIGIT or (
            text[position] == ord(".")
            and not self.ssis
            and position >= self.pieces_end
            and opens_dotted_name(text, position)
        ):
            self.position = self.take_word(position, glued)
        elif character.kind == Kind.SPACE:
            self.stopped = text[position] == ord("\t") and not self.ssis
            self.position, self.glued = position + character.width, 0
        elif character.kind == Kind.LINE_BREAK:
            self.position, self.glued = self.take_line_break(position), 0
        else:
            self.position = self.take_symbol(position, glued)
            return self.count <= LONG_PASSAGE or text[self.position] > ord(" ")
        if not self.stopped:
            return True
        self.opening, self.stopped = True, False
        return self.count == 0 or self.keeps_rows_whole

    def emit(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, marks: cython.int
    ) -> cython.void:
        self.tokens[self.count] = Token(start, end, 0, marks, 0, 0, 0, 0, 0, 0)
        self.count += 1

    def give_slots(self) -> cython.int:
        raws = cython.declare(Text[BLOCK])
        tokens = cython.cast(cython.pointer[Token], self.memory.data)
        size: cython.int = 0
        while self.next_passage():
            text: cython.p_const_uchar = self.row.data
            passage: cython.pointer[Token] = self.tokens
            for index in range(self.count):
                raws[size] = Text(
                    text + passage[index].start, passage[index].end - passage[index].start
                )
                size += 1
                if size == BLOCK:
                    self.give_block(raws, size, tokens)
                    tokens += size
                    size = 0
        self.taken = 0
        return self.give_block(raws, size, tokens)

    def give_block(
        self, raws: cython.pointer[Text], size: cython.int, tokens: cython.pointer[Token]
    ) -> cython.int:
        slots = cython.declare(cython.int[BLOCK])
        self.spellings.table.add_block(raws, size, slots)
        for index in range(size):
            tokens[index].slot = slots[index]

    def take_word(self, start: cython.Py_ssize_t, marks: cython.int) -> cython.Py_ssize_t:
        """Emit the word that starts here, and return its end."""
        text: cython.p_const_uchar = self.row.data
        end: cython.Py_ssize_t = start
        while BYTE_KINDS[text[end]] >= Kind.DIGIT:
            end += 1
        if start < self.pieces_end:
            end = word_end(text, end, self.ascii_only)
            self.emit(start, end, marks | TokenMark.PIECE | TokenMark.HIDDEN)
            return end
        if end > start and ends_word(text + end, end - start):
            self.emit(start, end, marks | TokenMark.OPENING * self.opening)
            self.opening = False
            return end
        end = word_end(text, end + (text[start] == ord(".")), self.ascii_only)
        if end < self.row.length and text[end] > ord(" ") and text[end + 1] > ord(" "):
            self.pieces_end = self.address_end(start, end)
            if self.pieces_end:
                marks |= TokenMark.PIECE | TokenMark.AS_ADDRESS
            elif end == start + 1:
                end = acronym_end(text, start, self.ascii_only) or end
            if self.ssis and not self.pieces_end:
                self.pieces_end = split_number_end(text, end, self.ascii_only)
                # The start of a code, as in A23-45, is still a word.
                if self.pieces_end and is_digit(text[start]):
                    marks |= TokenMark.PIECE
        if not self.ssis and not marks & TokenMark.PIECE and text[end] != ROW_END:
            end = self.name_end(start, end)
        self.emit(start, end, marks | TokenMark.OPENING * self.opening)
        self.opening = False
        return end

    def name_end(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Go on over the symbols of a name or a number, and the period of an abbreviation."""
        text: cython.p_const_uchar = self.row.data
        link: cython.int = link_length(text + start, end - start)
        while link:
            end += link
            if BYTE_KINDS[text[end]] >= Kind.DIGIT:
                end = word_end(text, end, self.ascii_only)
            link = link_length(text + start, end - start)
        if text[end] == ord(".") and end - start <= LONGEST_ABBREVIATION:
            return end + keeps_period(text, start, end, self.spellings.dictionary)
        if text[end - 1] == ord("."):
            self.stopped = acronym_ends_sentence(text, start, end, self.spellings.dictionary)
        return end

    def take_line_break(self, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return where the next line's text starts. Stop the passage unless it goes on there."""
        text: cython.p_const_uchar = self.row.data
        following: cython.Py_ssize_t = position + 1
        following += text[position] == ord("\r") and text[following] == ord("\n")
        line_start: cython.Py_ssize_t = self.line_start
        self.line_start = following
        character: Character = character_at(text + following, self.ascii_only)
        while character.kind == Kind.SPACE:
            following += character.width
            character = character_at(text + following, self.ascii_only)
        self.stopped = character.kind == Kind.LINE_BREAK
        if self.count and not self.ssis and not self.stopped and character.kind >= Kind.DIGIT:
            last: cython.pointer[Token] = self.tokens + self.count - 1
            self.stopped = not last.marks & TokenMark.NO_WORD and not is_wrapped(
                text, line_start, last.end, following, self.spellings.dictionary
            )
        return following

    def take_symbol(self, start: cython.Py_ssize_t, marks: cython.int) -> cython.Py_ssize_t:
        """Emit the symbol, or the 's or 're, that starts here, and return its end."""
        text: cython.p_const_uchar = self.row.data
        character: Character = character_at(text + start, self.ascii_only)
        end: cython.Py_ssize_t = start + character.width
        after_token: cython.bint = marks & TokenMark.GLUED and self.count > 0
        after_word: cython.bint = after_token and BYTE_KINDS[text[start - 1]] >= Kind.DIGIT
        markup: Markup = Markup(0, False)
        stand_in: cython.Py_ssize_t = 0
        if start >= self.pieces_end and not self.ssis:
            if text[start] in b"[{<%":
                stand_in = field_length(text + start, self.spellings.dictionary)
            elif text[start] in b"@#" and not after_word:
                stand_in = handle_length(text + start)
        if start >= self.pieces_end and (text[start] == ord("<") or text[start] == ord("&")):
            markup = markup_at(text + start)
        if start < self.pieces_end:
            marks |= TokenMark.PIECE | TokenMark.HIDDEN
        elif markup.length:
            self.pieces_end = start + markup.length
            marks |= TokenMark.PIECE | (
                TokenMark.AS_STOP if markup.parts_sentences else TokenMark.HIDDEN
            )
            self.opening |= markup.parts_sentences
        elif stand_in:
            self.pieces_end = start + stand_in
            marks |= TokenMark.PIECE | TokenMark.AS_ADDRESS
        elif after_token and memcmp(text + start, b"(s)", 3) == 0:  # file(s)
            self.pieces_end = start + 3
            marks |= TokenMark.PIECE | TokenMark.HIDDEN
        elif text[start] == ESCAPE:
            end = start + colour_code_length(text + start)
            marks |= TokenMark.HIDDEN
        elif character.kind == Kind.APOSTROPHE:
            if after_token and clitic_end(text, end, self.ascii_only):
                if text[end] | 32 == ord("t"):
                    self.tokens[self.count - 1].marks |= TokenMark.PIECE
                end = clitic_end(text, end, self.ascii_only)
        else:
            self.opening |= character.kind == Kind.STOP
            # A row of dashes or dots says no more than one does.
            if after_token and text[start] == text[start - 1]:
                marks |= TokenMark.HIDDEN
        self.emit(start, end, marks | TokenMark.NO_WORD)
        return end

    def address_end(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return the end of the address that a word starts, or 0."""
        text: cython.p_const_uchar = self.row.data + start
        length: cython.Py_ssize_t = url_length(text, end - start)
        if not length and start >= self.checked_end:
            mailbox: cython.Py_ssize_t = mailbox_length(text)
            self.checked_end = start + mailbox
            length = email_or_site_length(text, mailbox)
        return start + length if length else 0


def tagger_context(
    tokens: cython.pointer[cython.const[Token]], count: cython.int, slots: cython.p_int
) -> cython.int:
    """Write the slot that the tagger sees for each token that is not hidden. Return how many."""
    shown: cython.int = 0
    for index in range(count):
        marks: cython.int = tokens[index].marks
        slots[shown] = tokens[index].slot
        if marks & (TokenMark.AS_ADDRESS | TokenMark.AS_STOP):
            slots[shown] = ADDRESS_SLOT if marks & TokenMark.AS_ADDRESS else STOP_SLOT
        shown += not marks & TokenMark.HIDDEN
    return shown
