# cython: boundscheck=False, cdivision=True
"""What the rules may ask about the words of a passage. Beyond its ends there are blank ones."""

import cython
from cython.cimports.libc.string import strlen
from cython.cimports.termex.languages.characters import is_capital
from cython.cimports.termex.languages.english.word_kinds import LONGEST_GLIMPSE, fold_into, kinds_of
from cython.cimports.termex.native.buffer import Buffer, Text, grow
from cython.cimports.termex.text.scanner import Scanner, Token
from cython.cimports.termex.text.surroundings import token_at


class Surroundings:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.joined = Buffer()

    def reads(self, index: cython.int, folded: cython.p_const_char) -> cython.bint:
        token: cython.pointer[Token] = token_at(self, index)
        length: cython.Py_ssize_t = strlen(folded)
        if token.end - token.start != length:
            return False
        word: cython.p_const_uchar = self.scanner.row.data + token.start
        same: cython.Py_ssize_t = 0
        while same < length and word[same] + 32 * is_capital(word[same]) == cython.cast(
            cython.uchar, folded[same]
        ):
            same += 1
        return same == length

    def is_shortened(self, index: cython.int) -> cython.bint:
        """St., Inc. and the F. of John F. Kennedy are, but not U.S."""
        token: cython.pointer[Token] = token_at(self, index)
        end: cython.p_const_uchar = self.scanner.row.data + token.end
        length: cython.Py_ssize_t = token.end - token.start
        return length > 1 and end[-1] == ord(".") and (length == 2 or end[-3] != ord("."))

    def compound_entry(self, index: cython.int, link: cython.char) -> cython.uint:
        """Return the dictionary's entry for the two words that end here, with a link between."""
        if index == 0:
            return 0
        self.join(index - 1, index, link)
        return self.scanner.spellings.dictionary.entry(Text(self.joined.data, self.joined.size))

    def kinds_together(self, first: cython.int, last: cython.int) -> cython.uint:
        """Return the kinds of some words, run together."""
        if first < 0 or last >= self.scanner.count:
            return 0
        self.join(first, last, 0)
        return kinds_of(Text(self.joined.data, self.joined.size - self.is_shortened(last)))

    def join(self, first: cython.int, last: cython.int, link: cython.char) -> cython.int:
        index: cython.int
        self.joined.size = 0
        for index in range(first, last + 1):
            token: Token = self.scanner.tokens[index]
            length: cython.Py_ssize_t = min(token.end - token.start, LONGEST_GLIMPSE)
            if link and index > first:
                grow(self.joined, 1)[0] = link
            fold_into(grow(self.joined, length), self.scanner.row.data + token.start, length)
        return 0
