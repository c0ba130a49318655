# cython: boundscheck=False, wraparound=False, cdivision=True
"""The candidates that the domain score and keywords have beyond nouns and their phrases."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.english.dictionary import (
    COMMONEST_SHIFT,
    GENERIC,
    LOWER_CASE,
    NOUN,
    VERB_FORM,
)
from cython.cimports.termex.languages.english.word_kinds import GRAMMAR
from cython.cimports.termex.text.chunker import Candidate, Chunker
from cython.cimports.termex.text.scanner import Scanner, Tie, Token
from cython.cimports.termex.text.spellings import (
    Spelling,
    Trait,
    WordClass,
    is_noun,
    spelling_at,
)
from cython.cimports.termex.text.tagger import Role
from cython.cimports.termex.text.verdicts import Verdict
from cython.cimports.termex.text.wider import AND, FOR, IS, OF, ON, THE, short_word

MOSTLY_ADJECTIVE = cython.declare(cython.int, 2)  # the bits at COMMONEST_SHIFT
MOST_LINKS = cython.declare(cython.int, 3)  # in a name
LONGEST_PART = cython.declare(cython.int, 5)  # words between them


def goes_on(scanner: Scanner, index: cython.int) -> cython.bint:
    """Is this token in one run of nouns and adjectives with the one before it?"""
    if not 0 < index < scanner.count:
        return False
    token: cython.pointer[Token] = scanner.tokens + index
    return token.tag and scanner.tokens[index - 1].tag and token.role & Role.JOINS


class Wider:
    """Adds to what the chunker has found. With SSIS's rules that is "noun of noun" alone."""

    def __init__(self, chunker: Chunker) -> None:
        self.scanner = chunker.scanner
        self.chunker = chunker
        self.adjectives = chunker.nouns and chunker.phrases and not self.scanner.ssis

    def widen(self) -> cython.int:
        """Return the number of all the passage's candidates."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        index: cython.int
        for index in range(self.scanner.count):
            if tokens[index].tag == WordClass.PLAIN_ADJECTIVE:
                if self.adjectives and self.is_of_a_field(index):
                    self.chunker.add(index, index + 1, Verdict.KEPT, False)
            elif tokens[index].role & Role.VERB:
                if self.is_activity(index):
                    self.chunker.add(
                        index - 1, index + 1, Verdict.KEPT, not goes_on(self.scanner, index - 1)
                    )
            elif (
                0 < index < self.scanner.count - 1
                and is_noun(tokens[index - 1].tag)
                and spelling_at(self.scanner.spellings, tokens[index].slot).kinds & GRAMMAR
                and not self.add_names(index)
                and short_word(self.scanner, index) == OF
            ):
                self.add_of_phrase(index)
        return self.chunker.found.size // cython.sizeof(Candidate)

    def add_of_phrase(self, link: cython.int) -> cython.int:
        """Join the nouns on each side of "of": "conflict of interest"."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        if not is_noun(tokens[link + 1].tag) or tokens[link - 1].ties & Tie.BOUND:
            return 0
        if goes_on(self.scanner, link + 2):
            return 0
        return self.chunker.add(
            link - 1, link + 2, Verdict.KEPT, not goes_on(self.scanner, link - 1)
        )

    def add_names(self, link: cython.int) -> cython.int:
        """Add "Court of Justice", and with "of the European Union". Return how many there are."""
        if self.scanner.ssis or not self.is_named(link - 1):
            return 0
        start: cython.int = link - 1
        while (
            link - start < LONGEST_PART
            and goes_on(self.scanner, start)
            and self.is_named(start - 1)
        ):
            start -= 1
        after_the: cython.bint = short_word(self.scanner, start - 1) == THE
        if start > 1 and self.is_named(start - 2) and self.name_after(start - 1) == link:
            return 1  # it is the tail of a longer name
        end: cython.int = self.name_after(link)
        if end and short_word(self.scanner, link) == AND:
            # "the Food and Drug Administration" is one name, and "Google and Apple" are two.
            entry: cython.int = spelling_at(
                self.scanner.spellings, self.scanner.tokens[start].slot
            ).entry
            if not after_the or start < link - 1 or end < link + 3 or not entry & LOWER_CASE:
                return 0
        found: cython.int = 0
        while end and found < MOST_LINKS:
            # "and" may join two names. It is in one after "on", as in "Office on Drugs and Crime".
            following: cython.int = self.name_after(end)
            if short_word(self.scanner, end) == AND and (
                short_word(self.scanner, link) == OF or following != end + 2
            ):
                following = 0
            self.chunker.add(start, end, Verdict.KEPT, True)
            link, end = end, following
            found += 1
        return found

    def name_after(self, link: cython.int) -> cython.int:
        """If a link and capitalised words that end in a noun start here, return their end, or 0."""
        if link + 1 >= self.scanner.count:
            return 0
        token: cython.pointer[Token] = self.scanner.tokens + link
        word: cython.uint = short_word(self.scanner, link)
        if word not in (OF, ON, FOR, AND) and not (
            token.end - token.start == 7
            and memcmp(self.scanner.row.data + token.start, b"against", 7) == 0
        ):
            return 0
        start: cython.int = link + 1 + (short_word(self.scanner, link + 1) == THE and word != AND)
        end: cython.int = start
        while self.is_named(end) and (end == start or goes_on(self.scanner, end)):
            end += 1
            if end - start > LONGEST_PART:
                return 0
        if end == start or goes_on(self.scanner, end):
            return 0
        return end if is_noun(self.scanner.tokens[end - 1].tag) else 0

    def is_named(self, index: cython.int) -> cython.bint:
        """Has it a capital of its own?"""
        if index >= self.scanner.count:
            return False
        token: cython.pointer[Token] = self.scanner.tokens + index
        return (
            token.tag != WordClass.OTHER
            and spelling_at(self.scanner.spellings, token.slot).traits & Trait.CAPITAL
            and not token.ties & Tie.UNSURE_CAPITAL
        )

    def is_activity(self, index: cython.int) -> cython.bint:
        """Is it the verb of "question answering"? One that has an object is not."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        if not index or self.scanner.tokens[index - 1].tag != WordClass.SINGULAR_NOUN:
            return False
        if token.end - token.start < 6 or memcmp(self.scanner.row.data + token.end - 3, b"ing", 3):
            return False
        if self.scanner.ssis or self.scanner.tokens[index - 1].ties & Tie.BOUND:
            return False
        return index + 1 == self.scanner.count or (
            short_word(self.scanner, index + 1) in (ord("."), ord(","), ord("("), IS, AND)
        )

    def is_of_a_field(self, index: cython.int) -> cython.bint:
        """Has this adjective an ending of those that name a subject, as "meteorological" does?"""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        if token.end - token.start < 5 or spelling.entry & (VERB_FORM | GENERIC):
            return False
        if spelling.entry & NOUN and spelling.entry >> COMMONEST_SHIFT & 3 != MOSTLY_ADJECTIVE:
            return False
        if spelling.traits & Trait.HYPHENATED:
            return False
        ending: cython.p_const_uchar = self.scanner.row.data + token.end - 4
        if ending[3] == ord("l"):
            return ending[2] == ord("a")
        if ending[3] == ord("c"):
            return ending[2] in b"ia"
        if ending[3] == ord("y"):
            return ending[2] == ord("r") and ending[1] in b"ao"
        if ending[3] == ord("t"):
            return ending[2] == ord("n") and ending[1] in b"ae"
        return (
            memcmp(ending + 1, b"lar", 3) == 0
            or memcmp(ending + 1, b"ive", 3) == 0
            or memcmp(ending + 1, b"ous", 3) == 0
        )
