# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Put a candidate into bytes: as it is shown, and as the key under which it is counted.

Only its last word is made singular.
"""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.termex.languages.characters import is_capital, is_small
from cython.cimports.termex.native.buffer import SLACK, decode, encode, grow, view
from cython.cimports.termex.text.scanner import TokenMark, Verdict, spelling_of
from cython.cimports.termex.text.spellings import (
    KEY,
    WRITTEN,
    Spelling,
    Trait,
    WordClass,
    keeps_space,
    spelling_at,
)

ONE = cython.declare(cython.ulonglong, 1)
LONGEST_INNER = cython.declare(cython.int, 12)  # tokens, as in the chunker


def copy_short(
    target: cython.p_uchar, word: cython.p_const_uchar, fold: cython.bint
) -> cython.void:
    """Copy SLACK bytes, whatever the word's length, which takes a few vector instructions."""
    block = cython.declare(cython.uchar[SLACK])
    shift: cython.uchar = 32 if fold else 0
    for index in range(SLACK):
        block[index] = word[index] + (shift if is_capital(word[index]) else 0)
    memcpy(target, block, SLACK)


def as_in_row(
    scanner: Scanner, token: cython.pointer[Token], form: cython.int, checked: cython.int
) -> Text:
    """Return a word's bytes in the row, if they are that form but for their case, or else NULL.

    The row is in the cache when the word's forms are not. Of the `checked` traits, it must have
    VERBATIM alone.
    """
    plain: cython.int = Trait.PLAIN_S * (form & SINGULAR != 0)
    traits: cython.int = spelling_at(scanner.spellings, token.slot).traits & (checked | plain)
    length: cython.Py_ssize_t = token.end - token.start
    if traits != Trait.VERBATIM | plain or length > SLACK or token.marks & TokenMark.REPLACED:
        return Text(cython.NULL, 0)
    return Text(scanner.row.data + token.start, length - (plain != 0))


def follow_pattern(key: Text, pattern: cython.ulonglong, out: Buffer) -> cython.int:
    """Append the spelling that a pattern makes of a key."""
    if not pattern:
        out.append(key.data, key.length)
        return 0
    written: cython.p_uchar = out.extend(2 * key.length)
    for index in range(key.length):
        written[0] = ord(" ")
        written += pattern >> index & 1
        capital: cython.bint = pattern >> (PATTERN_BYTES + index) & is_small(key.data[index])
        written[0] = key.data[index] - 32 * capital
        written += 1
    out.size = written - out.data


class Wording:
    """Writes the key and the shown spelling of each candidate in the scanner's passage."""

    def __init__(self, scanner: Scanner, case_sensitive: bool) -> None:
        self.scanner = scanner
        self.case = WRITTEN if case_sensitive else FOLDED
        is_english: cython.bint = scanner.spellings.language is None
        self.unspaced = TokenMark.NO_WORD if is_english else TokenMark.GLUED
        self.keys, self.spelling = Buffer(), Buffer()

    def add_key(self, candidate: Candidate, pattern: cython.p_ulonglong) -> cython.Py_ssize_t:
        """Append a key to `keys`, and return its length."""
        start: cython.Py_ssize_t = self.keys.size
        bits: cython.ulonglong = 0
        before: cython.pointer[Spelling] = cython.NULL
        for index in range(candidate.start, candidate.end):
            token: cython.pointer[Token] = self.scanner.tokens + index
            spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
            if before and (self.scanner.ssis or keeps_space(before, spelling)):
                self.keys.append(b" ", 1)
            elif before:
                bits |= ONE << min(self.keys.size - start, IRREGULAR_BIT)
            if token.tag == WordClass.OTHER:  # see `shown`
                bits |= ONE << IRREGULAR_BIT
            place: cython.Py_ssize_t = min(self.keys.size - start, PATTERN_BYTES)
            last: cython.bint = index + 1 == candidate.end
            usage: cython.int = token.usage * last
            form: cython.int = key_form(token) if last else token.form & FOLDED
            word: Text = as_in_row(self.scanner, token, form, Trait.VERBATIM | Trait.RESPELLED)
            if word.data:
                copy_short(grow(self.keys, word.length), word.data, (form | self.case) & FOLDED)
            else:
                word = self.scanner.spellings.form(token.slot, KEY | form | self.case)
                self.keys.append(word.data, word.length)
            own: cython.ulonglong = pattern_of(spelling.traits, form, usage, word.length)
            bits |= own if own >> IRREGULAR_BIT else own << place
            before = spelling
        too_long: cython.bint = bits and self.keys.size - start > PATTERN_BYTES
        pattern[0] = ONE << IRREGULAR_BIT if too_long or bits >> IRREGULAR_BIT else bits
        return self.keys.size - start

    def key(self, candidate: Candidate) -> cython.pointer[Text]:
        """Return a key, which holds until the next call."""
        pattern = cython.declare(cython.ulonglong)
        self.keys.size = 0
        self.last.length = self.add_key(candidate, cython.address(pattern))
        self.last.data = self.keys.data
        return cython.address(self.last)

    def shown(self, candidate: Candidate) -> cython.pointer[Text]:
        """Return a spelling, which holds until the next call."""
        self.spelling.size = 0
        for index in range(candidate.start, candidate.end):
            token: cython.pointer[Token] = self.scanner.tokens + index
            # "bill of rights" keeps its plural, and "work/life" has no spaces.
            linked: cython.bint = index > candidate.start and token[-1].tag == WordClass.OTHER
            is_head: cython.bint = index + 1 == candidate.end and (self.scanner.ssis or not linked)
            form: cython.int = token.form if is_head else token.form & FOLDED
            glued: cython.int = token.marks & self.unspaced
            if index > candidate.start and (glued or token[-1].marks & TokenMark.NO_WORD):
                self.spelling.size -= 1
            word: Text = as_in_row(self.scanner, token, form, Trait.VERBATIM)
            if word.data:
                copy_short(grow(self.spelling, word.length + 1), word.data, form & FOLDED)
            else:
                word = self.scanner.spellings.form(token.slot, form)
                self.spelling.append(word.data, word.length + 1)
            self.spelling.data[self.spelling.size - 1] = ord(" ")
        self.last = Text(self.spelling.data, self.spelling.size - 1)
        return cython.address(self.last)

    def inner_keys(self, spelling: str) -> set:
        """Return the encoded keys of the shorter phrases in a spelling. It takes the scanner."""
        row: bytes = encode(spelling)
        self.scanner.open(view(row))
        self.scanner.read_ahead()
        count: cython.int = self.scanner.next_passage()
        keys: set = set()
        start: cython.int
        form: cython.int
        for end in range(1, count + 1):
            traits: cython.int = spelling_of(self.scanner, end - 1).traits
            joined: cython.bint = traits & Trait.HYPHENATED != 0
            for start in range(max(end - LONGEST_INNER, end == count), end - 1 + joined):
                for form in range(1 + (traits & (Trait.KNOWN_PLURAL | Trait.GUESSED_PLURAL) != 0)):
                    self.scanner.tokens[end - 1].form = SINGULAR * form  # some plurals are kept
                    key: Text = self.key(Candidate(start, end, Verdict.INSIDE, False, 0))[0]
                    keys.add(encode(decode(key)))
        return keys
