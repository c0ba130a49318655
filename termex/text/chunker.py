# cython: boundscheck=False, wraparound=False, cdivision=True
"""Find the nouns and noun phrases among tagged tokens."""

import cython
from cython.cimports.termex.languages.english.dictionary import NOUN
from cython.cimports.termex.native.buffer import Buffer, grow
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Scanner, Tie, Token
from cython.cimports.termex.text.spellings import (
    Trait,
    WordClass,
    is_noun,
    is_proper,
    spelling_at,
)
from cython.cimports.termex.text.tagger import Role
from cython.cimports.termex.text.verdicts import Verdict

# Words. These keep the work on a long run linear.
LONGEST_INNER = cython.declare(cython.int, 12)
LONGEST_NESTED = cython.declare(cython.int, 4)


class Chunker:
    """Fills `found` with the candidates of the scanner's passage, run by run.

    `nested` makes terms of the phrases inside longer ones.
    """

    def __init__(self, scanner: Scanner, mode: str, max_length: int, nested: bool) -> None:
        self.scanner = scanner
        self.nouns = mode != "phrases"
        self.phrases = mode != "nouns"
        self.max_length = min(max_length, 2**31 - 1)
        self.nested = nested
        self.worst = Verdict.KEPT
        self.found, self.runs = Buffer(), Buffer()

    def chunk(self) -> cython.int:
        """Return the number of candidates."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        runs: cython.int = self.find_runs()
        starts: cython.p_int = cython.cast(cython.p_int, self.runs.data)
        ends: cython.p_int = starts + self.scanner.count + 1
        self.found.size = 0
        index: cython.int
        for index in range(runs):
            if ends[index] - starts[index] == 1 and is_noun(tokens[starts[index]].tag):
                self.add(starts[index], ends[index], Verdict.KEPT, True)
            else:
                self.chunk_run(starts[index], ends[index])
        return self.found.size // cython.sizeof(Candidate)

    def find_runs(self) -> cython.int:
        """List the starts and then the ends of the runs, with no branch. Return how many."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        count: cython.int = self.scanner.count
        self.runs.size = 0
        starts = cython.cast(
            cython.p_int, self.runs.extend(2 * (count + 1) * cython.sizeof(cython.int))
        )
        ends: cython.p_int = starts + count + 1
        started: cython.Py_ssize_t = 0
        ended: cython.Py_ssize_t = 0
        was_in: cython.int = 0
        index: cython.int
        for index in range(count):
            is_in: cython.int = tokens[index].tag != WordClass.OTHER
            goes_on: cython.int = was_in & is_in & (tokens[index].role & Role.JOINS != 0)
            starts[started] = ends[ended] = index
            started += is_in - goes_on
            ended += was_in - goes_on
            was_in = is_in
        ends[ended] = count
        return started

    def chunk_run(self, start: cython.int, end: cython.int) -> cython.int:
        """Take a run of nouns, adjectives and numbers that go on with each other."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        first_noun: cython.int = start
        while not is_noun(tokens[first_noun].tag):
            first_noun += 1
            if first_noun == end:
                return self.note(start, end, Verdict.NO_NOUN, False)
        while self.scanner.ssis and self.is_number_word(start):
            self.note(start, start + 1, Verdict.LEADING_NUMBER, False)
            start += 1
        while not is_noun(tokens[end - 1].tag) and tokens[end - 1].tag != WordClass.NUMBER:
            self.note(end - 1, end, Verdict.TRAILING_ADJECTIVE, False)
            end -= 1

        self.add(start, end, Verdict.KEPT, True)
        if end - start > 1 + self.is_bound(start + 1):
            self.add_nouns(start, end)
            if end - start > 2 and (self.nested or (self.worst and not self.scanner.ssis)):
                self.add_inner_phrases(start, end)
        return 0

    def add_nouns(self, start: cython.int, end: cython.int) -> cython.int:
        """Add those inside a phrase. A modifier such as "real-time" counts for "real time"."""
        index: cython.int = start
        while index < end:
            token: cython.pointer[Token] = self.scanner.tokens + index
            width: cython.int = 1 + self.is_bound(index + 1)
            if index + width < end and self.is_joined_modifier(index):
                self.add(index, index + 1, Verdict.INSIDE, False)
            elif is_noun(token.tag):
                self.add(index, index + width, Verdict.KEPT, False)
            index += width
        return 0

    def add_inner_phrases(self, start: cython.int, end: cython.int) -> cython.int:
        tokens: cython.pointer[Token] = self.scanner.tokens
        longest: cython.int = LONGEST_NESTED if self.scanner.ssis else LONGEST_INNER
        last: cython.int
        first: cython.int
        for last in range(start + 1, end):
            noun: cython.bint = is_noun(tokens[last].tag)
            numbered: cython.bint = tokens[last].tag == WordClass.NUMBER and not self.scanner.ssis
            if not (noun or numbered) or self.is_bound(last + 1):
                continue
            for first in range(max(start, last + 1 - longest), last - self.is_bound(last)):
                if last + 1 - first == end - start or self.is_bound(first):
                    continue
                if (
                    self.nested
                    and noun
                    and last - first < LONGEST_NESTED
                    and not self.is_number_word(first)
                ):
                    self.add(first, last + 1, Verdict.KEPT, False)
                elif not self.scanner.ssis:
                    self.add(first, last + 1, Verdict.INSIDE, False)
        return 0

    def add(
        self, start: cython.int, end: cython.int, verdict: Verdict, whole: cython.bint
    ) -> cython.int:
        """Note a candidate with this verdict, unless the options or its words give a worse one."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        index: cython.int
        if verdict == Verdict.KEPT and not self.is_in_mode(start, end):
            verdict = Verdict.NOT_IN_MODE
        if end - start > self.max_length and not self.is_one_word(start, end):
            verdict = Verdict.TOO_LONG
        elif tokens[start].ties & tokens[end - 1].ties & Tie.NOT_ALONE and end - start <= 2:
            verdict = Verdict.NOT_A_TERM_ALONE
        else:
            for index in range(start, end):
                if 0 < tokens[index].excluded <= end - index:
                    verdict = Verdict.EXCLUDED
        return self.note(start, end, verdict, whole)

    def is_one_word(self, start: cython.int, end: cython.int) -> cython.bint:
        return end - start == 1 or (end - start == 2 and self.is_bound(start + 1))

    def is_in_mode(self, start: cython.int, end: cython.int) -> cython.bint:
        return self.nouns if self.is_one_word(start, end) else self.phrases

    def note(
        self, start: cython.int, end: cython.int, verdict: Verdict, whole: cython.bint
    ) -> cython.int:
        if verdict <= self.worst:
            added: cython.p_uchar = grow(self.found, cython.sizeof(Candidate))
            cython.cast(cython.pointer[Candidate], added)[0] = Candidate(
                start, end, verdict, whole, -1
            )
        return 0

    def is_joined_modifier(self, index: cython.int) -> cython.bint:
        """Is it hyphenated only because a noun follows? "tip-speed" is, and "e-mail" is not."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling = spelling_at(self.scanner.spellings, token.slot)
        if self.scanner.ssis or not spelling.traits & Trait.HYPHENATED:
            return False
        named: cython.bint = spelling.traits & (
            Trait.NUMERAL | Trait.USERS_OWN | Trait.LATER_CAPITAL
        )
        return not is_noun(token.tag) or not (
            named or is_proper(token.tag) or spelling.entry & NOUN != 0
        )

    def is_bound(self, index: cython.int) -> cython.bint:
        return index < self.scanner.count and self.scanner.tokens[index].ties & Tie.BOUND

    def is_number_word(self, index: cython.int) -> cython.bint:
        token: Token = self.scanner.tokens[index]
        return (
            token.tag == WordClass.NUMBER
            and not spelling_at(self.scanner.spellings, token.slot).traits & Trait.NUMERAL
        )
