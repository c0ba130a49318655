# cython: boundscheck=False, wraparound=False, cdivision=True
"""Rewrite rows in plain characters before they are scanned, and keep the way back."""

import cython
from cython.cimports.libc.string import memchr
from cython.cimports.termex.languages.english.dictionary import Dictionary
from cython.cimports.termex.native.buffer import ROW_END, Buffer, Text
from cython.cimports.termex.text.lookalikes import Fix, fix_at, may_need_fix
from cython.cimports.termex.text.typography import ROUNDS, STRETCH, Edit, Repair


def flag_suspects(
    text: cython.p_const_uchar, size: cython.Py_ssize_t, flags: cython.p_uchar
) -> cython.void:
    """Mark the bytes that may need a fix, in a loop that becomes vector instructions."""
    index: cython.Py_ssize_t
    for index in range(size):
        flags[index] = may_need_fix(text[index], text[index + 1])


class Typography:
    """`repairs` has a `Repair` for each row that was added. Only a row that changes is copied."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.texts, self.repairs, self.edits = Buffer(), Buffer(), Buffer()
        self.draft, self.next_draft = Buffer(), Buffer()

    def clear(self) -> cython.void:
        self.texts.size = self.repairs.size = self.edits.size = 0

    def add(self, row: Text) -> cython.int:
        repair = cython.cast(cython.pointer[Repair], self.repairs.extend(cython.sizeof(Repair)))
        repair.start = -1
        repair.edits[0] = self.edits.size // cython.sizeof(Edit)
        changed: cython.bint = True
        turn: cython.int
        for turn in range(ROUNDS):
            if turn % 2:
                changed = changed and self.rewrite(row, self.next_draft)
                row = Text(self.next_draft.data, self.next_draft.size - 1) if changed else row
            else:
                changed = changed and self.rewrite(row, self.draft)
                row = Text(self.draft.data, self.draft.size - 1) if changed else row
            repair.edits[turn + 1] = self.edits.size // cython.sizeof(Edit)
        if repair.edits[1] > repair.edits[0]:
            repair.start, repair.length = self.texts.append(row.data, row.length + 1), row.length
        return 0

    def rewrite(self, row: Text, out: Buffer) -> cython.bint:
        """Write the row with its fixes, and then ROW_END, unless it needs none."""
        out.size = 0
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
                    copied = self.fix(row, position, copied, out)
                flag = cython.cast(cython.p_uchar, memchr(flag + 1, 1, flags + size - flag - 1))
            start += size
        if copied:
            out.append(row.data + copied, row.length - copied)
            out.extend(1)[0] = ROW_END
        return copied > 0

    def fix(
        self, row: Text, position: cython.Py_ssize_t, copied: cython.Py_ssize_t, out: Buffer
    ) -> cython.Py_ssize_t:
        """Copy the row as far as this place, if it has a fix. Return how much is copied."""
        fix: Fix = fix_at(row.data, position, self.dictionary)
        if not fix.taken:
            return copied
        out.append(row.data + copied, position - copied)
        out.append(fix.text, fix.length)
        edit: Edit = Edit(out.size - fix.length, out.size, position + fix.taken - out.size)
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
        turn: cython.int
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
