# cython: boundscheck=False, cdivision=True, infer_types=True
"""Replace typographic forms, entities and escapes by plain characters before a row is scanned.

Each edit is recorded, so that a place in the new text can be traced to the user's own.
"""

from html.entities import name2codepoint

import cython
from cython.cimports.libc.string import memchr, memcmp, memcpy
from cython.cimports.termex.languages.characters import (
    CodePoint,
    code_point_at,
    is_alphanumeric,
    is_digit,
    is_letter,
    is_one_of,
    is_small,
)
from cython.cimports.termex.languages.english.dictionary import LOWER_CASE, ZIPF_SHIFT, Dictionary
from cython.cimports.termex.languages.english.word_kinds import (
    LONGEST_PEEK,
    PEEK_ROOM,
    PeekedWord,
    WordKind,
    fold_into,
    peek_word,
    run_length,
    run_start,
)
from cython.cimports.termex.native.buffer import ROW_END, Buffer, Text
from cython.cimports.termex.native.hash_map import HashMap, table_of
from cython.cimports.termex.text.addresses import markup_at

NOTHING = cython.declare(cython.int, -1)
LONGEST_PATH_PART = cython.declare(cython.int, 80)
LIGATURES = cython.declare(cython.p_const_char, b"ff fi fl ffifflst st ")  # from U+FB00

# The characters that Windows-1252 has for the bytes from 0x80.
WINDOWS_CHARACTERS = cython.declare(cython.int[32])
for _byte in range(0x80, 0xA0):
    WINDOWS_CHARACTERS[_byte - 0x80] = ord(bytes([_byte]).decode("cp1252", "ignore") or chr(_byte))

ENTITIES = cython.declare(
    HashMap, table_of(name2codepoint | {"apos": 39, "AMP": 38, "LT": 60, "GT": 62})
)


def fix_at(row: cython.p_const_uchar, position: cython.Py_ssize_t, dictionary: Dictionary) -> Fix:
    """Return the fix for a place that `may_need_fix`."""
    text: cython.p_const_uchar = row + position
    if text[0] >= 0x80:
        return character_fix(row, position)
    if text[0] == ord("&"):
        return entity_fix(text)
    if text[0] == ord("<"):
        return inline_tag_fix(text)
    if text[0] == ord("\\"):
        return escape_fix(row, position, dictionary)
    if text[0] == ord("-"):
        return line_end_fix(row, position, dictionary)
    if text[0] == ord("`"):
        return read_as(position > 0 and is_letter(text[-1]) and is_letter(text[1]), ord("'"))
    value: cython.int = number_at(text + 2, 4, 16)  # Excel's _x000D_
    return read_as(7 * (0 <= value <= 0xFF and text[6] == ord("_")), value)


def read_as(taken: cython.Py_ssize_t, code_point: cython.int) -> Fix:
    fix = cython.declare(Fix)
    fix.taken = taken
    fix.length = (
        (code_point >= 0) + (code_point > 0x7F) + (code_point > 0x7FF) + (code_point > 0xFFFF)
    )
    for index in range(fix.length - 1, 0, -1):
        fix.text[index] = 0x80 | code_point & 0x3F
        code_point >>= 6
    fix.text[0] = (code_point | (0xFF00 >> fix.length if fix.length > 1 else 0)) & 0xFF
    return fix


def character_fix(row: cython.p_const_uchar, position: cython.Py_ssize_t) -> Fix:
    text: cython.p_const_uchar = row + position
    found: CodePoint = code_point_at(text)
    value: cython.int = found.value
    inside: cython.bint = position > 0 and is_alphanumeric(text[-1])
    fix = cython.declare(Fix)
    if 0xC2 <= value <= 0xF0:
        return misread_utf8(text, inside)
    inside = inside and is_alphanumeric(text[found.width])
    if value in (0x2010, 0x2011, 0x2043, 0xFE63) or (inside and value in (0x2012, 0x2013, 0x2212)):
        return read_as(found.width, ord("-"))
    if value == 0x2BC or (inside and value in (0xB4, 0x2018, 0x201B, 0x2032)):
        return read_as(found.width, ord("'"))
    if (
        value in (0xAD, 0x34F, 0x61C, 0x180E, 0xFEFF)
        or 0x200B <= value <= 0x200F
        or 0x202A <= value <= 0x202E
        or 0x2060 <= value <= 0x2069
        or 0xFE00 <= value <= 0xFE0F
    ):
        # A soft hyphen that was used stands at the end of a line.
        return read_as(found.width, ord("-") if value == 0xAD and text[2] in b"\r\n" else NOTHING)
    if value in (0xAE, 0x2120, 0x2122):  # trade marks
        return read_as(found.width, ord(" "))
    if value == 0x2028:
        return read_as(found.width, ord("\n"))
    if 0xFF01 <= value <= 0xFF5E:  # full width
        return read_as(found.width, value - 0xFF00 + ord(" "))
    if 0xFB00 <= value <= 0xFB06:
        fix.taken = found.width
        memcpy(fix.text, LIGATURES + 3 * (value - 0xFB00), 3)
        fix.length = 3 - (fix.text[2] == ord(" "))
        return fix
    return read_as(0, NOTHING)


def misread_utf8(text: cython.p_const_uchar, after_letter: cython.bint) -> Fix:
    """Undo the reading of UTF-8 as Windows-1252, but leave "CAFÉ’s" and "café…”" alone."""
    fix = cython.declare(Fix)
    lead: cython.int = code_point_at(text).value
    fix.taken, fix.text[0] = 2, lead
    fix.length = 2 + (lead >= 0xE0) + (lead >= 0xF0)
    if lead < 0xE0 and not (lead <= 0xC5 or lead == 0xC8 or 0xCE <= lead <= 0xD1):
        return read_as(0, NOTHING)
    if after_letter and 0xE2 < lead < 0xEF:
        return read_as(0, NOTHING)
    for index in range(1, fix.length):
        found: CodePoint = code_point_at(text + fix.taken)
        byte: cython.int = windows_byte(found.value)
        if not 0x80 <= byte < 0xC0:
            # Windows-1252 has no character for the last byte of ”, so it is often lost.
            lost: cython.bint = index == 2 and memcmp(fix.text, b"\xe2\x80", 2) == 0
            return read_as(fix.taken * lost, 0x201D)
        fix.text[index] = byte
        fix.taken += found.width
    fix.taken *= code_point_at(fix.text).value >= 0
    return fix


def windows_byte(code_point: cython.int) -> cython.int:
    index: cython.int
    for index in range(32 * (code_point > 0xFF)):
        if WINDOWS_CHARACTERS[index] == code_point:
            return 0x80 + index
    return code_point


def entity_fix(text: cython.p_const_uchar) -> Fix:
    numbered: cython.bint = text[1] == ord("#")
    name: Text = Text(text + 1 + numbered, run_length(text + 1 + numbered))
    value: cython.int
    if not name.length or name.data[name.length] != ord(";"):
        return read_as(5 * (name.length == 4 and memcmp(text, b"&nbsp", 5) == 0), ord(" "))
    if numbered:
        hexadecimal: cython.bint = name.data[0] | 32 == ord("x")
        value = number_at(name.data + hexadecimal, name.length - hexadecimal, 10 + 6 * hexadecimal)
        value = WINDOWS_CHARACTERS[value - 0x80] if 0x80 <= value < 0xA0 else value
    else:
        value = ENTITIES.value(name)
    return read_as((value > 0) * (name.length + numbered + 2), value)


def inline_tag_fix(text: cython.p_const_uchar) -> Fix:
    """Drop a tag such as <b>. A raised mark, or a link that touches another, stays apart."""
    markup = markup_at(text)
    name: cython.p_const_uchar = text + 1 + (text[1] == ord("/"))
    if not markup.length or markup.parts_sentences:
        return read_as(0, NOTHING)
    raised: cython.bint = run_length(name) == 3 and name[2] | 32 == ord("p")
    touching: cython.bint = text[markup.length] == ord("<") and (
        name[0] | 32 == text[markup.length + 1] | 32 == ord("a")
    )
    return read_as(markup.length * (not raised and not touching), NOTHING)


def escape_fix(
    row: cython.p_const_uchar, position: cython.Py_ssize_t, dictionary: Dictionary
) -> Fix:
    text: cython.p_const_uchar = row + position
    if text[1] == ord("'") or text[1] == ord('"'):
        return read_as(2, text[1])
    if not is_one_of(text[1], b"nrtu") or is_in_path(row, position):
        return read_as(0, NOTHING)
    if text[1] == ord("u"):
        value: cython.int = number_at(text + 2, 4, 16)
        return read_as(6 * (value > 0), value)
    # In "logs\new" and "\times" the letter belongs to the word.
    if is_small(text[2]):
        whole: cython.uint = peek_word(text + 1, dictionary).entry >> ZIPF_SHIFT
        if whole > peek_word(text + 2, dictionary).entry >> ZIPF_SHIFT:
            return read_as(0, NOTHING)
    return read_as(2, 10 if text[1] == ord("n") else 13 if text[1] == ord("r") else 9)


def is_in_path(row: cython.p_const_uchar, position: cython.Py_ssize_t) -> cython.bint:
    """Is there a drive, or a backslash that starts no escape, with no space between?"""
    start: cython.Py_ssize_t = position
    while start > max(position - LONGEST_PATH_PART, 0) and row[start - 1] > ord(" "):
        start -= 1
    for index in range(start, position + LONGEST_PATH_PART):
        if row[index] <= ord(" ") or row[index] == ROW_END:
            break
        if row[index] == ord("\\"):
            if not is_one_of(row[index + 1], b"nrtu'\""):
                return True
            if index > 1 and row[index - 1] == ord(":") and run_start(row, index - 1) == index - 2:
                return is_letter(row[index - 2])
    return False


def line_end_fix(
    row: cython.p_const_uchar, position: cython.Py_ssize_t, dictionary: Dictionary
) -> Fix:
    """Join a word that is hyphenated at a line's end. "read-only" keeps its hyphen."""
    text: cython.p_const_uchar = row + position
    taken: cython.int = 1 + (text[1] == ord(" "))
    if position < 2 or not is_letter(text[-1]) or text[taken] not in b"\r\n":
        return read_as(0, NOTHING)
    taken += 1 + (text[taken] == ord("\r") and text[taken + 1] == ord("\n"))
    while text[taken] == ord(" ") and taken < LONGEST_PEEK:
        taken += 1
    start: cython.Py_ssize_t = run_start(row, position)
    first: PeekedWord = peek_word(row + start, dictionary)
    second: PeekedWord = peek_word(text + taken, dictionary)
    if not second.length or first.length + second.length > LONGEST_PEEK:
        return read_as(0, NOTHING)
    room = cython.declare(cython.uchar[PEEK_ROOM])
    fold_into(room, row + start, first.length)
    fold_into(room + first.length, text + taken, second.length)
    if is_small(text[taken]) == is_small(text[-1]) and not is_digit(text[taken]):
        if dictionary.entry(Text(cython.address(room[0]), first.length + second.length)):
            return read_as(taken, NOTHING)
        if not first.entry & second.entry & LOWER_CASE and is_small(text[taken]):
            return read_as(taken, NOTHING)
    suspended: cython.bint = (
        second.kinds & WordKind.GRAMMAR
        and second.length <= 3
        and (is_one_of(text[taken], b"ao") and is_one_of(text[taken + second.length - 1], b"dr"))
    )  # pre- and post-war
    return read_as(taken * (not suspended), ord("-"))


def number_at(text: cython.p_const_uchar, length: cython.int, base: cython.int) -> cython.int:
    """Read the number of a character, or return -1."""
    value: cython.int = 0
    for index in range(length):
        digit: cython.int = text[index] - 48 if is_digit(text[index]) else (text[index] | 32) - 87
        value = value * base + digit
        if not is_alphanumeric(text[index]) or digit >= base or value >= 0x110000:
            return -1
    return -1 if 0xD800 <= value < 0xE000 else value


def flag_suspects(
    text: cython.p_const_uchar, size: cython.Py_ssize_t, flags: cython.p_uchar
) -> cython.void:
    """Mark the bytes that may need a fix, in a loop that becomes vector instructions."""
    for index in range(size):
        flags[index] = may_need_fix(text[index], text[index + 1])


class Typography:
    """Rewrites rows in plain characters. Each has a `Repair`, and is copied only if it changes."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.texts, self.repairs, self.edits = Buffer(), Buffer(), Buffer()
        self.draft = Buffer()

    def clear(self) -> cython.void:
        self.texts.size = self.repairs.size = self.edits.size = 0

    def add(self, row: Text) -> cython.int:
        repair = cython.cast(cython.pointer[Repair], self.repairs.extend(cython.sizeof(Repair)))
        repair.start = -1
        repair.edits[0] = self.edits.size // cython.sizeof(Edit)
        start: cython.Py_ssize_t = self.texts.size
        changed: cython.bint = True
        for turn in range(ROUNDS):
            if changed := changed and self.rewrite(row):
                self.texts.size = start  # in place of the last round's text
                repair.start = self.texts.append(self.draft.data, self.draft.size)
                repair.length = self.draft.size - 1
                row = Text(self.texts.data + start, repair.length)
            repair.edits[turn + 1] = self.edits.size // cython.sizeof(Edit)

    def rewrite(self, row: Text) -> cython.bint:
        """Write the row with its fixes in `draft`, and then ROW_END, unless it needs none."""
        self.draft.size = 0
        copied: cython.Py_ssize_t = 0
        flags = cython.declare(cython.uchar[STRETCH])
        start: cython.Py_ssize_t = 0
        while start < row.length:
            size: cython.Py_ssize_t = min(STRETCH, row.length - start)
            flag_suspects(row.data + start, size, flags)
            flag = cython.cast(cython.p_uchar, memchr(flags, 1, size))
            while flag:
                position: cython.Py_ssize_t = start + (flag - flags)
                if position >= copied:
                    copied = self.fix(row, position, copied)
                flag = cython.cast(cython.p_uchar, memchr(flag + 1, 1, flags + size - flag - 1))
            start += size
        if copied:
            self.draft.append(row.data + copied, row.length - copied)
            self.draft.extend(1)[0] = ROW_END
        return copied > 0

    def fix(
        self, row: Text, position: cython.Py_ssize_t, copied: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Copy the row as far as this place, if it has a fix. Return how much is copied."""
        fix: Fix = fix_at(row.data, position, self.dictionary)
        if not fix.taken:
            return copied
        self.draft.append(row.data + copied, position - copied)
        start: cython.Py_ssize_t = self.draft.append(fix.text, fix.length)
        edit: Edit = Edit(start, self.draft.size, position + fix.taken - self.draft.size)
        self.edits.append(cython.address(edit), cython.sizeof(Edit))
        return position + fix.taken

    def repaired(self, index: cython.int, row: Text) -> Text:
        repair = cython.cast(cython.pointer[Repair], self.repairs.data) + index
        return row if repair.start < 0 else Text(self.texts.data + repair.start, repair.length)

    def origin(
        self, index: cython.int, position: cython.Py_ssize_t, is_end: cython.bint
    ) -> cython.Py_ssize_t:
        """Return where a word's start or end lies in the row as it was given."""
        repair = cython.cast(cython.pointer[Repair], self.repairs.data) + index
        edits = cython.cast(cython.pointer[Edit], self.edits.data)
        for turn in range(ROUNDS - 1, -1, -1):
            low: cython.Py_ssize_t = repair.edits[turn]
            high: cython.Py_ssize_t = repair.edits[turn + 1]
            while low < high:
                middle: cython.Py_ssize_t = (low + high) // 2
                if edits[middle].start < position if is_end else edits[middle].end <= position:
                    low = middle + 1
                else:
                    high = middle
            if low > repair.edits[turn]:
                position = max(position, edits[low - 1].end) + edits[low - 1].shift
        return position
