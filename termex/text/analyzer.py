# cython: boundscheck=False, wraparound=False, cdivision=True
"""Give each token its class, and choose the form in which it enters a term."""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.termex.languages.english.dictionary import (
    ADJECTIVE,
    ALSO_ACRONYM,
    FUNCTION_WORD,
    SINGULAR_NAME,
)
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.native.buffer import Buffer, Text, decode, prefetch
from cython.cimports.termex.text.capitals import Capitals
from cython.cimports.termex.text.foreign_rows import opens_foreign_row
from cython.cimports.termex.text.neighbours import judge, tie
from cython.cimports.termex.text.scanner import LONGEST_PASSAGE, Mark, Token, tagger_context
from cython.cimports.termex.text.spellings import (
    SINGULAR,
    WRITTEN,
    Spelling,
    Trait,
    WordClass,
    is_noun,
    is_proper,
    spelling_at,
)
from cython.cimports.termex.text.surroundings import Surroundings
from cython.cimports.termex.text.tagger import Role, Tagger
from cython.cimports.termex.text.tokenizer import Tokenizer
from cython.cimports.termex.text.verdicts import Verdict

AHEAD = cython.declare(cython.int, 48)  # how far prefetching runs before the work

# From a passage, and the start and end of each of its tokens, to their classes.
OutsideTagger = Callable[[str, list[tuple[int, int]]], Sequence[int]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def overrule(
    tag: cython.int, spelling: cython.pointer[Spelling], capital_is_proper: cython.bint
) -> cython.int:
    """Return a word's class after the rules that go before the tagger's opinion."""
    if spelling.fixed_class != WordClass.ANY_CLASS:
        return spelling.fixed_class
    if spelling.entry & FUNCTION_WORD:
        acronym: cython.bint = (
            spelling.entry & ALSO_ACRONYM and not spelling.traits & Trait.LOWER_LETTER
        )
        return tag if acronym or tag == WordClass.NUMBER else WordClass.OTHER
    if capital_is_proper and spelling.traits & Trait.CAPITAL:
        plural: cython.bint = tag == WordClass.PLURAL_NOUN or tag == WordClass.PLURAL_PROPER_NOUN
        return WordClass.PLURAL_PROPER_NOUN if plural else WordClass.PROPER_NOUN
    return tag


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_stemmed(tag: cython.int, spelling: cython.pointer[Spelling]) -> cython.bint:
    """A proper noun is stemmed only if the dictionary has it, and not as a name of its own."""
    guessed: cython.bint = (spelling.traits & Trait.GUESSED_PLURAL != 0) & (
        tag == WordClass.PLURAL_NOUN
    )
    named: cython.bint = (spelling.entry & SINGULAR_NAME != 0) & (
        spelling.traits & Trait.CAPITAL != 0
    )
    known: cython.bint = (spelling.traits & Trait.KNOWN_PLURAL != 0) & is_noun(tag)
    return guessed | (known & (not (named & (tag == WordClass.PROPER_NOUN))))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has_rules(tag: cython.int, spelling: cython.pointer[Spelling]) -> cython.bint:
    """Most words are of no kind that neighbours.py says anything about."""
    traits: cython.int = spelling.traits & (Trait.DIGIT_FIRST | Trait.DOTTED | Trait.LONE_LETTER)
    adjective_as_name: cython.bint = (tag == WordClass.PROPER_NOUN) & (
        spelling.entry & ADJECTIVE != 0
    )
    return (spelling.kinds | traits != 0) | (tag == WordClass.NUMBER) | adjective_as_name


class Analyzer:
    """Belongs to one thread at a time. A passage's tokens are in `scanner.tokens`."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        case_sensitive: bool = False,
        outside_tagger: OutsideTagger | None = None,
    ) -> None:
        self.tokenizer = tokenizer
        self.scanner = tokenizer.scanner
        self.spellings = self.scanner.spellings
        self.case_sensitive = case_sensitive
        self.outside_tagger: Any = outside_tagger
        self.tagger = Tagger(self.spellings)
        self.near = Surroundings(self.scanner)
        self.capitals = Capitals(self.scanner, case_sensitive)
        self.context, self.tags = Buffer(), Buffer()
        self.context.extend(2 * LONGEST_PASSAGE * cython.sizeof(cython.int))
        self.tags.extend(LONGEST_PASSAGE)
        self.foreign_rows = 0

    def next_passage(self) -> cython.int:
        """Return the number of tokens, which is 0 when the scanner's rows have no more."""
        if not self.scanner.next_passage():
            if not self.tokenizer.read_ahead():
                return 0
            while self.scanner.next_passage():
                if self.outside_tagger is None:
                    self.tag()
                else:
                    with cython.gil:
                        self.tag_outside()
            self.scanner.taken = 0
            self.scanner.next_passage()
        if self.scanner.opens_row:
            self.is_foreign = not self.scanner.ssis and opens_foreign_row(self.scanner)
            self.foreign_rows += self.is_foreign
        if self.is_foreign:
            self.bar_passage()
        else:
            self.normalize()
        return self.scanner.count

    def tag(self) -> cython.int:
        self.tagger.catch_up()
        tokens: cython.pointer[Token] = self.scanner.tokens
        count: cython.int = self.scanner.count
        slots: cython.p_int = cython.cast(cython.p_int, self.context.data)
        tags: cython.p_uchar = self.tags.data
        self.tagger.tag(slots, tagger_context(tokens, count, slots), tags)
        index: cython.int
        for index in range(count):
            tokens[index].tag = tags[0] & Role.CLASS_BITS
            tokens[index].role = tags[0] & ~Role.CLASS_BITS
            tags += not tokens[index].marks & Mark.HIDDEN
        return 0

    def tag_outside(self) -> cython.int:
        tokens: cython.pointer[Token] = self.scanner.tokens
        count: cython.int = self.scanner.count
        row: cython.p_const_uchar = self.scanner.row.data
        pieces: list[str] = []
        spans, length = [], 0
        end: cython.Py_ssize_t = tokens[0].start
        for index in range(count):
            # spaCy cannot hold a lone surrogate, which `decode` replaces.
            gap = decode(Text(row + end, tokens[index].start - end))
            end = tokens[index].end
            word = decode(Text(row + tokens[index].start, end - tokens[index].start))
            pieces += gap, word
            length += len(gap) + len(word)
            spans.append((length - len(word), length))
        tags = self.outside_tagger("".join(pieces), spans)
        for index, tag in zip(range(count), tags, strict=True):
            tokens[index].tag, tokens[index].role = tag & Role.CLASS_BITS, tag & ~Role.CLASS_BITS
        return 0

    def select_words(self, chosen: cython.p_int) -> cython.int:
        """List the tokens that may enter a term, with no branch to mispredict. Return how many."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        spellings: cython.pointer[Spelling] = spelling_at(self.spellings, 0)
        any_word: cython.int = self.case_sensitive
        last: cython.int = self.scanner.tokens_end - tokens - 1  # the next passages follow this one
        total: cython.Py_ssize_t = 0
        index: cython.int
        for index in range(self.scanner.count):
            token: cython.pointer[Token] = tokens + index
            spelling: cython.pointer[Spelling] = spellings + token.slot
            prefetch(spellings + tokens[min(index + AHEAD, last)].slot)
            is_word: cython.bint = token.marks & (Mark.NO_WORD | Mark.PIECE) == 0
            reasons: cython.int = token.tag | spelling.fixed_class ^ WordClass.ANY_CLASS | any_word
            reasons |= spelling.kinds & (
                WordKind.TAKES_PARTICLE | WordKind.SET_NOUN
            ) | spelling.traits & (Trait.DOTTED | Trait.CAPITAL)
            token.tag *= is_word
            chosen[total] = index
            total += is_word & (reasons != 0)
        return total

    def normalize(self) -> cython.int:
        """Settle each word's class and number. Then apply the rules that few words come under."""
        chosen: cython.p_int = cython.cast(cython.p_int, self.context.data)
        total: cython.int = self.select_words(chosen)
        tokens: cython.pointer[Token] = self.scanner.tokens
        spellings: cython.pointer[Spelling] = spelling_at(self.spellings, 0)
        ssis: cython.bint = self.scanner.ssis
        ruled: cython.p_int = chosen + total
        names: cython.p_int = chosen  # each is written over a word that has been read
        rulings: cython.int = 0
        named: cython.int = 0
        index: cython.int
        for index in chosen[:total]:
            token: cython.pointer[Token] = tokens + index
            spelling: Spelling = spellings[token.slot]
            inside: cython.bint = not token.marks & Mark.OPENING
            tag: cython.int = overrule(
                token.tag, cython.address(spelling), self.case_sensitive & inside
            )
            # The tagger has no opinion on a phrase that it did not see.
            token.role |= Role.JOINS * (ssis | (token.tag == WordClass.OTHER))
            token.tag = tag
            token.form = SINGULAR * is_stemmed(tag, cython.address(spelling))
            ruled[rulings] = names[named] = index
            rulings += has_rules(tag, cython.address(spelling)) & (not ssis)
            named += (spelling.traits & Trait.CAPITAL != 0) | (is_proper(tag) & (token.form != 0))
        for index in ruled[:rulings]:
            judge(self.near, index)
        for index in ruled[:rulings]:
            if tokens[index].tag != WordClass.OTHER:
                tie(self.near, index)
        self.capitals.styled_end = 0
        for index in names[:named]:
            if tokens[index].tag == WordClass.OTHER and not ssis:
                self.capitals.continue_name(index)
            if tokens[index].tag != WordClass.OTHER:
                self.spell_name(index)
        return 0

    def spell_name(self, index: cython.int) -> cython.int:
        """Choose the form of a word that may be a name. United States has no singular."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        if (
            token.form
            and is_proper(token.tag)
            and self.near.compound_entry(index, ord(" ")) & SINGULAR_NAME
        ):
            token.form = WRITTEN
        if spelling_at(self.spellings, token.slot).traits & Trait.CAPITAL:
            if self.scanner.ssis:
                self.capitals.lower_opening(index)
            else:
                self.capitals.weigh(index)
        return 0

    def bar_passage(self) -> cython.void:
        index: cython.int
        for index in range(self.scanner.count):
            token: cython.pointer[Token] = self.scanner.tokens + index
            token.tag = token.role = 0
            token.barred = (Verdict.OTHER_LANGUAGE << 4) * (index == 0)
