# cython: boundscheck=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""A list of terms, kept under the keys that their variants share."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.termex.languages.english.dictionary import ALSO_ACRONYM, LOWER_CASE
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.native.buffer import Buffer, Text
from cython.cimports.termex.native.hash_map import HashMap
from cython.cimports.termex.text.scanner import Mark, Scanner, Token
from cython.cimports.termex.text.spellings import (
    FOLDED,
    KEY,
    SINGULAR,
    WRITTEN,
    Trait,
    spelling_at,
)
from cython.cimports.termex.text.term_list import (
    BASE,
    Demand,
    Listed,
    Reach,
    Stretch,
    has_space_before,
    listed_at,
    sieve_bits,
    sieve_mix,
    sieve_word,
)

LONGEST_ENTRY = 255  # tokens; Token.excluded is one byte


def stretch_of(text: Text) -> Stretch:
    stretch: Stretch = Stretch(0, 1)
    index: cython.Py_ssize_t
    for index in range(text.length):
        stretch = Stretch(stretch.hash * BASE + text.data[index], stretch.power * BASE)
    return stretch


def spaced_bit(scanner: Scanner, index: cython.int, place: cython.Py_ssize_t) -> cython.ulonglong:
    """Mark a space beside a symbol, so that ".NET" is not found in "the end. Net income"."""
    token: cython.pointer[Token] = scanner.tokens + index
    spaced: cython.ulonglong = (token[-1].marks | token.marks) & Mark.NO_WORD != 0
    return (spaced & (token.marks & Mark.GLUED == 0)) << (place & 63)


class TermList:
    """Threads may share it. `keys` has a `Listed` for each key.

    `sieve` is a Bloom filter of the keys and of their every start, so that a walk along the text
    stops at once where no entry can follow, whatever the length of the list.
    """

    def __init__(self, *, case_sensitive: bool, numbers: str) -> None:
        self.keys = HashMap(cython.sizeof(Listed))
        self.key, self.sieve = Buffer(), Buffer()
        self.case = WRITTEN if case_sensitive else FOLDED
        self.inner_number = SINGULAR * (numbers == "none")
        self.last_number = SINGULAR * (numbers != "all")

    def add(self, scanner: Scanner, entry: cython.int) -> cython.int:
        """Add the scanner's passage. Of two entries with the same key, the first stays."""
        tokens: cython.pointer[Token] = scanner.tokens
        count: cython.int = scanner.count
        demands: cython.int = 0
        grammar: cython.bint = False
        token: Token
        if count > 1 and not scanner.ssis and scanner.row.data[tokens[count - 1].start] == ord("."):
            count -= tokens[count - 1].marks & Mark.NO_WORD  # the period of "Inc." comes and goes
        for token in tokens[:count]:
            spelling = spelling_at(scanner.spellings, token.slot)
            demands |= Demand.TAKES_PIECES * (token.marks & Mark.NO_WORD)
            grammar |= spelling.kinds & WordKind.GRAMMAR != 0
        if count > 1 and tokens[1].marks & Mark.NO_WORD:
            first: cython.int = spelling_at(scanner.spellings, tokens[0].slot).kinds
            self.has_grammar_before_symbol |= first & WordKind.GRAMMAR != 0
        if count == 1 and not scanner.ssis and not spelling.traits & Trait.LOWER_LETTER:
            word: cython.uint = scanner.spellings.dictionary.entry(
                scanner.spellings.form(tokens[0].slot, KEY | FOLDED)
            )
            is_word: cython.bint = word & LOWER_CASE and spelling.traits & Trait.DOTTED
            demands |= Demand.NEEDS_CAPITALS * (is_word or word & ALSO_ACRONYM != 0)
        self.add_key(scanner, count, entry, demands, self.last_number)
        if self.last_number != self.inner_number:  # United States has no singular
            self.add_key(scanner, count, entry, demands, WRITTEN)
        if count > 1 and (grammar or self.inner_number) and not scanner.ssis:
            self.add_key(scanner, count, entry, demands | Demand.NEEDS_HYPHEN, self.last_number)
        return 0

    def add_key(
        self,
        scanner: Scanner,
        count: cython.int,
        entry: cython.int,
        demands: cython.int,
        last_number: cython.int,
    ) -> cython.int:
        """With NEEDS_HYPHEN, add the key that the words would have as one hyphenated word."""
        as_one: cython.bint = demands & Demand.NEEDS_HYPHEN
        spaced: cython.ulonglong = 0
        index: cython.int
        self.key.size = 0
        for index in range(count):
            if index and not as_one and has_space_before(scanner, index):
                self.key.append(b" ", 1)
            spaced |= spaced_bit(scanner, index, self.key.size) if index else 0
            number: cython.int = (
                last_number if index + 1 == count else self.inner_number * (not as_one)
            )
            form: cython.int = KEY | self.case | number
            word: Text = scanner.spellings.form(scanner.tokens[index].slot, form)
            self.key.append(word.data, word.length)
        place: cython.int = self.keys.add(Text(self.key.data, self.key.size))
        self.longest_key = max(self.longest_key, self.key.size)
        listed = listed_at(self, place)
        if not listed.entry or (listed.demands & Demand.NEEDS_HYPHEN and not as_one):
            listed.entry, listed.demands = entry + 1, demands
        listed.spaced |= spaced
        return 0

    def finish(self) -> cython.int:
        bits: cython.int = 8
        while 4 << bits < self.keys.keys.size and bits < 28:
            bits += 1
        self.sieve_shift = 64 - bits
        memset(self.sieve.extend(4 << bits), 0, 4 << bits)
        number: cython.int
        index: cython.Py_ssize_t
        for number in range(self.keys.count):
            key: Text = self.keys.key(number)
            hash: cython.uint = 0
            for index in range(key.length):
                hash = hash * BASE + key.data[index]
                self.note(hash, Reach.WHOLE_KEY if index + 1 == key.length else Reach.START_OF_KEY)
        return 0

    def note(self, hash: cython.uint, reach: Reach) -> cython.void:
        sieve_word(self, hash)[0] |= sieve_bits(sieve_mix(hash, reach))
