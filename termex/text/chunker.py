# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Find the nouns and noun phrases among tagged tokens."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.english.dictionary import (
    COMMONEST_SHIFT,
    GENERIC,
    LOWER_CASE,
    NOUN,
    VERB_FORM,
)
from cython.cimports.termex.languages.english.word_kinds import GRAMMAR, PREPOSITION
from cython.cimports.termex.native.buffer import Buffer, Text, grow
from cython.cimports.termex.native.hash_map import HashMap, table_of
from cython.cimports.termex.text.scanner import Scanner, Token, Usage, Verdict, spelling_of
from cython.cimports.termex.text.spellings import (
    FOLDED,
    Spelling,
    Trait,
    WordClass,
    is_noun,
    is_proper,
    spelling_at,
)
from cython.cimports.termex.text.tagger import WordRole

from termex.languages.english import word_lists

# Words. These keep the work on a long run linear.
LONGEST_INNER = cython.declare(cython.int, 12)
LONGEST_NESTED = cython.declare(cython.int, 4)

MOSTLY_ADJECTIVE = cython.declare(cython.int, 2)  # the bits at COMMONEST_SHIFT
MOST_LINKS = cython.declare(cython.int, 3)  # in a name
LONGEST_PART = cython.declare(cython.int, 5)  # words between them

A = cython.declare(cython.uint, 0x61)  # as `short_word` gives them
AN = cython.declare(cython.uint, 0x6E61)
LIMITERS = cython.declare(HashMap, table_of(dict.fromkeys(word_lists.LIMITERS.split(), 1)))
FIELD_ENDINGS = cython.declare(HashMap, table_of(dict.fromkeys(word_lists.OF_A_FIELD.split(), 1)))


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
        language = scanner.spellings.language
        self.head_first = language is not None and language.grammar.adjectives_follow
        self.worst = Verdict.KEPT
        self.found, self.runs = Buffer(), Buffer()

    def chunk(self) -> cython.int:
        """Return the number of candidates."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        runs: cython.int = self.find_runs()
        starts: cython.p_int = cython.cast(cython.p_int, self.runs.data)
        ends: cython.p_int = starts + self.scanner.count + 1
        self.found.size = 0
        for index in range(runs):
            start: cython.int = starts[index]
            end: cython.int = ends[index]
            if index + 1 < runs and self.goes_over(start, end):
                starts[index + 1] = start
            elif end - start == 1 and is_noun(tokens[start].tag):
                self.add(start, end, Verdict.KEPT, True)
            else:
                self.chunk_run(start, end)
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
        for index in range(count):
            is_in: cython.int = tokens[index].tag != WordClass.OTHER
            joins: cython.int = was_in & is_in & (tokens[index].role & WordRole.JOINS != 0)
            starts[started] = ends[ended] = index
            started += is_in - joins
            ended += was_in - joins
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
                return self.record(start, end, Verdict.NO_NOUN, False)
        while self.scanner.ssis and self.is_number_word(start):
            self.record(start, start + 1, Verdict.LEADING_NUMBER, False)
            start += 1
        while not self.may_end(end - 1):
            self.record(end - 1, end, Verdict.TRAILING_ADJECTIVE, False)
            end -= 1

        if start < first_noun and not self.scanner.ssis and is_denied(self.scanner, start):
            self.record(start, first_noun, Verdict.NO_NOUN, False)
            start = first_noun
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

    def add_inner_phrases(self, start: cython.int, end: cython.int) -> cython.int:
        tokens: cython.pointer[Token] = self.scanner.tokens
        longest: cython.int = LONGEST_NESTED if self.scanner.ssis else LONGEST_INNER
        for last in range(start + 1, end):
            numbered: cython.bint = tokens[last].tag == WordClass.NUMBER
            if (
                not self.may_end(last)
                or (numbered and self.scanner.ssis)
                or self.is_bound(last + 1)
            ):
                continue
            for first in range(max(start, last + 1 - longest), last - self.is_bound(last)):
                if last + 1 - first == end - start or self.is_bound(first) or not tokens[first].tag:
                    continue
                if (
                    self.nested
                    and not numbered
                    and (not self.head_first or (first == start and is_noun(tokens[first].tag)))
                    and last - first < LONGEST_NESTED
                    and not self.is_number_word(first)
                ):
                    self.add(first, last + 1, Verdict.KEPT, False)
                elif not self.scanner.ssis:
                    self.add(first, last + 1, Verdict.INSIDE, False)

    def add(
        self, start: cython.int, end: cython.int, verdict: Verdict, whole: cython.bint
    ) -> cython.int:
        """Record a candidate with this verdict, unless the options or its words give worse."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        if verdict == Verdict.KEPT and not (self.nouns if end - start == 1 else self.phrases):
            verdict = Verdict.NOT_IN_MODE
        if end - start > self.max_length and end - start > 1 + self.is_bound(start + 1):
            verdict = Verdict.TOO_LONG
        elif tokens[start].usage & tokens[end - 1].usage & Usage.NOT_ALONE and end - start <= 2:
            verdict = Verdict.NOT_A_TERM_ALONE
        else:
            for index in range(start, end):
                if 0 < tokens[index].excluded <= end - index:
                    verdict = Verdict.EXCLUDED
        return self.record(start, end, verdict, whole)

    def may_end(self, index: cython.int) -> cython.bint:
        tag: cython.int = self.scanner.tokens[index].tag
        return is_noun(tag) or tag == WordClass.NUMBER or (self.head_first and tag)

    def goes_over(self, start: cython.int, slash: cython.int) -> cython.bint:
        """Does the run go on, as in "work/life balance", but not in "credit card/debit card"?"""
        token: cython.pointer[Token] = self.scanner.tokens + slash
        if self.head_first:  # "taux de change"
            return not token.tag and token.role & WordRole.JOINS and is_noun(token[1].tag)
        return (
            self.scanner.row.data[token.start] == ord("/")
            and not self.scanner.ssis
            and goes_on(self.scanner, slash + 2)
            and is_noun(token[-1].tag)
            and is_noun(token[1].tag)
            and is_noun(token[2].tag)
            and not is_proper(token[1].tag)
            and (slash - start == 1 or not is_noun(token[-2].tag))
        )

    def record(
        self, start: cython.int, end: cython.int, verdict: Verdict, whole: cython.bint
    ) -> cython.int:
        if verdict <= self.worst:
            added: cython.p_uchar = grow(self.found, cython.sizeof(Candidate))
            cython.cast(cython.pointer[Candidate], added)[0] = Candidate(
                start, end, verdict, whole, -1
            )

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
        return index < self.scanner.count and self.scanner.tokens[index].usage & Usage.BOUND

    def is_number_word(self, index: cython.int) -> cython.bint:
        is_number: cython.bint = self.scanner.tokens[index].tag == WordClass.NUMBER
        return is_number and not spelling_of(self.scanner, index).traits & Trait.NUMERAL


def is_denied(scanner: Scanner, index: cython.int) -> cython.bint:
    """Is it the adjective of "not a very good", but not of "no good" or "not only good"?"""
    tokens: cython.pointer[Token] = scanner.tokens
    before: cython.int = index - 1
    while before > 0 and not tokens[before].role & WordRole.NEGATION:
        is_article: cython.bint = short_word(scanner, before) in (A, AN) or (
            short_word(scanner, before) == THE and tokens[index].tag == WordClass.SUPERLATIVE
        )
        if not (is_article or tokens[before].role & WordRole.ADVERB):
            return False
        before -= 1
    if before < 0 or ~tokens[before].role & (WordRole.NEGATION | WordRole.ADVERB):
        return False
    following: Text = scanner.spellings.form(tokens[before + 1].slot, FOLDED)
    return tokens[index].tag != WordClass.NUMBER and not LIMITERS.value(following)


def goes_on(scanner: Scanner, index: cython.int) -> cython.bint:
    """Is this token in one run of nouns and adjectives with the one before it?"""
    if not 0 < index < scanner.count:
        return False
    token: cython.pointer[Token] = scanner.tokens + index
    return token.tag and scanner.tokens[index - 1].tag and token.role & WordRole.JOINS


class WideChunker:
    """Adds the candidates that the domain score and keywords have beyond nouns and their phrases.

    With SSIS's rules that is "noun of noun" alone.
    """

    def __init__(self, chunker: Chunker) -> None:
        self.scanner = chunker.scanner
        self.chunker = chunker
        self.any_link = False
        self.adjectives = chunker.nouns and chunker.phrases and not self.scanner.ssis

    def widen(self) -> cython.int:
        """Return the number of all the passage's candidates."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        for index in range(self.scanner.count):
            if tokens[index].tag == WordClass.PLAIN_ADJECTIVE:
                if self.adjectives and self.is_of_a_field(index):
                    self.chunker.add(index, index + 1, Verdict.KEPT, False)
            elif tokens[index].role & WordRole.VERB:
                if self.is_activity(index):
                    self.chunker.add(
                        index - 1, index + 1, Verdict.KEPT, not goes_on(self.scanner, index - 1)
                    )
            elif (
                0 < index < self.scanner.count - 1
                and is_noun(tokens[index - 1].tag)
                and spelling_of(self.scanner, index).kinds & GRAMMAR
                and not self.add_names(index)
                and (self.any_link or short_word(self.scanner, index) == OF)
                and spelling_of(self.scanner, index).kinds & PREPOSITION
            ):
                self.add_of_phrase(index)
        return self.chunker.found.size // cython.sizeof(Candidate)

    def add_of_phrase(self, link: cython.int) -> cython.int:
        """Join the nouns on each side of a preposition: "conflict of interest"."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        if not is_noun(tokens[link + 1].tag) or tokens[link - 1].usage & Usage.BOUND:
            return 0
        if goes_on(self.scanner, link + 2):
            return 0
        verdict: Verdict = Verdict.KEPT if short_word(self.scanner, link) == OF else Verdict.INSIDE
        return self.chunker.add(link - 1, link + 2, verdict, not goes_on(self.scanner, link - 1))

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
            entry: cython.int = spelling_of(self.scanner, start).entry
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
        is_word: cython.bint = index < self.scanner.count and self.scanner.tokens[index].tag
        return is_word and has_own_capital(self.scanner, index)

    def is_activity(self, index: cython.int) -> cython.bint:
        """Is it the verb of "question answering"? One that has an object is not."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        if not index or self.scanner.tokens[index - 1].tag != WordClass.SINGULAR_NOUN:
            return False
        if token.end - token.start < 6 or memcmp(self.scanner.row.data + token.end - 3, b"ing", 3):
            return False
        if self.scanner.ssis or self.scanner.tokens[index - 1].usage & Usage.BOUND:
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
        end: cython.p_const_uchar = self.scanner.row.data + token.end
        return (FIELD_ENDINGS.value(Text(end - 2, 2)) or FIELD_ENDINGS.value(Text(end - 3, 3))) != 0
