# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="attr-defined, has-type"
"""Tell the capitals of names from those of a sentence's start, a heading or shouting."""

import cython
from cython.cimports.termex.languages.english.dictionary import CAPITALISED, LOWER_CASE
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.text.capitals import Style
from cython.cimports.termex.text.scanner import Mark, Scanner, Tie, Token
from cython.cimports.termex.text.spellings import (
    FOLDED,
    SINGULAR,
    Spelling,
    Trait,
    WordClass,
    is_proper,
    spelling_at,
)
from cython.cimports.termex.text.tagger import Role

LONGEST_NAME = cython.declare(cython.int, 6)


def is_common_word_with_capital(spelling: cython.pointer[cython.const[Spelling]]) -> cython.bint:
    capitals: cython.int = spelling.traits & (Trait.CAPITAL | Trait.LATER_CAPITAL)
    listed: cython.bint = spelling.entry & LOWER_CASE or spelling.traits & Trait.USERS_OWN
    return capitals == Trait.CAPITAL and listed


class Capitals:
    """Is asked about the capitalised words of a passage in order, once `styled_end` is 0."""

    def __init__(self, scanner: Scanner, case_sensitive: bool) -> None:
        self.scanner = scanner
        self.case_sensitive = case_sensitive

    def lower_opening(self, index: cython.int) -> cython.void:
        """The specification's rule: lower a capital that is due to a word's place alone."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        if token.marks & Mark.OPENING and not is_proper(token.tag):
            # In a title such as "Printer Error", the capital is not due to its place.
            in_title: cython.bint = (
                not self.case_sensitive
                and self.has_capital(index + 1)
                and is_common_word_with_capital(spelling_at(self.scanner.spellings, token[1].slot))
            )
            token.form |= FOLDED * (is_common_word_with_capital(spelling) and not in_title)

    def continue_name(self, index: cython.int) -> cython.void:
        """In prose, a verb has no capital after a name: "Does Google Pay offer it?"."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        if token.marks & Mark.OPENING or token.barred or not token.role & Role.VERB:
            return
        plain: cython.bint = (
            is_common_word_with_capital(spelling) and not spelling.kinds & WordKind.GRAMMAR
        )
        named: cython.bint = self.has_capital(index - 1) and is_proper(
            self.scanner.tokens[index - 1].tag
        )
        if (
            plain
            and named
            and not spelling.traits & Trait.USERS_OWN
            and self.style_at(index) == Style.PROSE
        ):
            token.tag, token.role = WordClass.PROPER_NOUN, Role.JOINS

    def weigh(self, index: cython.int) -> cython.void:
        """The default rules: choose the form to show, and say how far to trust it."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        style: Style = Style.PROSE if self.case_sensitive else self.style_at(index)
        listed: cython.int = spelling.entry & (LOWER_CASE | CAPITALISED)
        proper: cython.bint = is_proper(token.tag)
        if style == Style.SHOUTING or self.is_shouted(index):
            token.ties |= Tie.UNSURE_CAPITAL
            doubtful: cython.bint = listed & CAPITALISED or token.end - token.start <= 3
            token.form |= FOLDED * (listed & LOWER_CASE != 0 and not (proper and doubtful))
            return
        if style == Style.HEADING:  # its words are lowered together, unless they end as a name does
            proper = self.ends_as_name(index) or (proper and listed != LOWER_CASE)
        opens: cython.bint = token.marks & Mark.OPENING and (
            self.case_sensitive or not self.has_capital(index + 1)
        )
        if (opens or style == Style.HEADING) and not spelling.traits & Trait.LATER_CAPITAL:
            token.ties |= Tie.UNSURE_CAPITAL * (listed != CAPITALISED)
            common: cython.bint = is_common_word_with_capital(spelling) or (
                not listed and spelling.traits & Trait.HYPHENATED
            )
            token.form |= FOLDED * (common and not proper)
        if not token.form & FOLDED:
            self.keep_plural(index, style)

    def keep_plural(self, index: cython.int, style: Style) -> cython.void:
        """A name is shown with its plural, as Google Maps is, and counted with its singular."""
        token: cython.pointer[Token] = self.scanner.tokens + index
        spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
        proper: cython.bint = is_proper(token.tag)
        if spelling.traits & Trait.GUESSED_PLURAL:
            # Chromebooks is a plural only if Chromebook is there too, and Kubernetes is none.
            acronym: cython.bint = self.scanner.row.data[token.end - 1] != ord("s")
            if not acronym and (proper or spelling.entry or not token.marks & Mark.OPENING):
                token.form &= ~SINGULAR
                token.ties |= Tie.KEEPS_PLURAL | Tie.UNSURE_FORM
        elif token.form & SINGULAR and not spelling.traits & Trait.LATER_CAPITAL:
            in_name: cython.bint = self.has_capital(index - 1)
            before: cython.pointer[Token] = token - (index > 0)
            counted: cython.bint = before.barred & Role.CLASS_BITS == WordClass.NUMBER
            alone: cython.bint = proper and not token.marks & Mark.OPENING and not counted
            if spelling.entry & LOWER_CASE and (in_name or alone):
                token.form &= ~SINGULAR
                token.ties |= Tie.KEEPS_PLURAL | Tie.UNSURE_FORM * (style != Style.PROSE)

    def ends_as_name(self, index: cython.int) -> cython.bint:
        tokens: cython.pointer[Token] = self.scanner.tokens
        last: cython.int = min(index + LONGEST_NAME, self.scanner.count - 1)
        while index < last and tokens[index + 1].tag and tokens[index + 1].role & Role.JOINS:
            index += 1
        return is_proper(tokens[index].tag)

    def is_shouted(self, index: cython.int) -> cython.bint:
        """Are there two common words in capitals here, one of them too long for an acronym?"""
        tokens: cython.pointer[Token] = self.scanner.tokens
        if (
            self.case_sensitive
            or spelling_at(self.scanner.spellings, tokens[index].slot).traits & Trait.LOWER_LETTER
        ):
            return False
        words: cython.int = 0
        longest: cython.Py_ssize_t = 0
        token: Token
        for token in tokens[max(index - 1, 0) : min(index + 2, self.scanner.count)]:
            spelling = spelling_at(self.scanner.spellings, token.slot)
            letters: cython.int = spelling.traits & (Trait.LOWER_LETTER | Trait.LATER_CAPITAL)
            if spelling.entry & LOWER_CASE and letters == Trait.LATER_CAPITAL:
                words += 1
                longest = max(longest, token.end - token.start)
        return words > 1 and longest > 4

    def has_capital(self, index: cython.int) -> cython.bint:
        """Is there a capitalised word here that may be in a term?"""
        if not 0 <= index < self.scanner.count or self.scanner.tokens[index].tag == WordClass.OTHER:
            return False
        slot: cython.int = self.scanner.tokens[index].slot
        return spelling_at(self.scanner.spellings, slot).traits & Trait.CAPITAL != 0

    def style_at(self, index: cython.int) -> Style:
        """Read the sentence around a word, as far as the first word that only prose would have."""
        if index < self.styled_end:
            return self.style
        tokens: cython.pointer[Token] = self.scanner.tokens
        start: cython.int = index
        while start > self.styled_end and not tokens[start].marks & Mark.OPENING:
            start -= 1
        traits: cython.int = 0
        longest: cython.Py_ssize_t = 0
        # What was passed on the way back is the rest of a sentence that proved to be prose.
        prose: cython.bint = start > 0 and not tokens[start].marks & Mark.OPENING
        end: cython.int = start
        while (
            not prose
            and end < self.scanner.count
            and (end == start or not tokens[end].marks & Mark.OPENING)
        ):
            if not tokens[end].marks & (Mark.NO_WORD | Mark.PIECE):
                spelling = spelling_at(self.scanner.spellings, tokens[end].slot)
                traits |= spelling.traits * (not spelling.traits & Trait.DIGIT_FIRST)
                longest = max(longest, tokens[end].end - tokens[end].start)
                small: cython.bint = (
                    spelling.traits
                    & (Trait.CAPITAL | Trait.LATER_CAPITAL | Trait.NUMERAL | Trait.LOWER_LETTER)
                    == Trait.LOWER_LETTER
                )
                prose = small and not spelling.kinds & (WordKind.DETERMINER | WordKind.LINK)
            end += 1
        self.styled_end = max(end, index + 1)
        shouted: cython.bint = not traits & Trait.LOWER_LETTER and longest > 3
        self.style = Style.PROSE if prose else Style.SHOUTING if shouted else Style.HEADING
        return self.style
