# cython: boundscheck=False, cdivision=True, infer_types=True
"""The default rules on which words are in no term, and on which go on with the word before.

The tagger says where a phrase ends. These rules overrule it where a word's kind settles the matter.
A number that names or sizes is part of its phrase. A count, a date, a time or a price is not.
"""

import cython
from cython.cimports.libc.string import memcmp, strlen
from cython.cimports.termex.languages.english.dictionary import (
    ADJECTIVE,
    COMMONEST_SHIFT,
    LOWER_CASE,
    NOUN,
    PLURAL_FORM,
    VERB_FORM,
)
from cython.cimports.termex.languages.english.word_kinds import (
    LONGEST_PEEK,
    WordKind,
    fold_into,
    kinds_in_any_case,
    kinds_of,
)
from cython.cimports.termex.native.buffer import Text, grow
from cython.cimports.termex.text.scanner import TokenMark, Usage
from cython.cimports.termex.text.spellings import (
    FOLDED,
    SINGULAR,
    Trait,
    WordClass,
    is_noun,
    is_proper,
)
from cython.cimports.termex.text.tagger import WordRole

MOST_OFTEN_ADJECTIVE = cython.declare(cython.int, 2)

FARTHEST_HEAD = cython.declare(cython.int, 6)  # words, from a number to the noun that it may count


class Surroundings:
    """The words of a passage, as the rules ask about them. Beyond its ends are blank ones."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.joined = Buffer()

    def reads(self, index: cython.int, folded: cython.p_const_char) -> cython.bint:
        token: cython.pointer[Token] = token_at(self, index)
        length: cython.Py_ssize_t = strlen(folded)
        if token.end - token.start != length:
            return False
        return memcmp(self.scanner.spellings.form(token.slot, FOLDED).data, folded, length) == 0

    def is_shortened(self, index: cython.int) -> cython.bint:
        """Is it a word cut short with a period? St. and the F. of a name are, but not U.S."""
        token: cython.pointer[Token] = token_at(self, index)
        end: cython.p_const_uchar = self.scanner.row.data + token.end
        length: cython.Py_ssize_t = token.end - token.start
        return length > 1 and end[-1] == ord(".") and (length == 2 or end[-3] != ord("."))

    def compound_entry(
        self, end: cython.int, link: cython.char, words: cython.int = 2
    ) -> cython.uint:
        """Return the dictionary's entry for the words that end here, with a link between."""
        if end + 1 < words:
            return 0
        self.join(end + 1 - words, end, link)
        return self.scanner.spellings.dictionary.entry(Text(self.joined.data, self.joined.size))

    def kinds_together(self, first: cython.int, last: cython.int) -> cython.uint:
        """Return the kinds of some words, run together."""
        if first < 0 or last >= self.scanner.count:
            return 0
        self.join(first, last, 0)
        return kinds_of(Text(self.joined.data, self.joined.size - self.is_shortened(last)))

    def join(self, first: cython.int, last: cython.int, link: cython.char) -> cython.int:
        self.joined.size = 0
        for index in range(first, last + 1):
            token: Token = self.scanner.tokens[index]
            length: cython.Py_ssize_t = min(token.end - token.start, LONGEST_PEEK)
            if link and index > first:
                grow(self.joined, 1)[0] = link
            fold_into(grow(self.joined, length), self.scanner.row.data + token.start, length)


def bind_or_bar(near: Surroundings, index: cython.int) -> cython.int:
    """Bind a word to the next, or bar it from all terms. This goes before `join_neighbours`."""
    token: cython.pointer[Token] = token_at(near, index)
    word: cython.pointer[Spelling] = word_at(near, index)
    kinds: cython.int = word.kinds
    if kinds & WordKind.SET_NOUN and near.kinds_together(index, index) & WordKind.PREFIX:
        bind_prefix(near, index)
    if kinds & WordKind.TAKES_PARTICLE and word_at(near, index + 1).kinds & WordKind.PARTICLE:
        bind_particle(near, index)
    if near.is_shortened(index) and not kinds & (
        WordKind.NEVER_A_TERM | WordKind.SET_NOUN | WordKind.MONTH
    ):
        bind_abbreviation(near, index)
    is_plain: cython.bint = not (kinds or word.traits & (Trait.USERS_OWN | Trait.LATER_CAPITAL))
    is_short: cython.bint = is_plain and token.end - token.start <= 3
    is_verb: cython.bint = is_plain and token.role & WordRole.VERB
    if word.traits & Trait.LONE_LETTER:
        bind_parts(near, index)
    elif is_short and is_noun(token.tag) and not word.entry & (NOUN | ADJECTIVE | PLURAL_FORM):
        bind_parts(near, index - is_noun(token_at(near, index - 1).tag))
    elif is_verb and near.scanner.row.data[token.end - 1] == ord("g"):
        bind_activity(near, index)
    is_letter: cython.bint = word.traits & Trait.LONE_LETTER and word.traits & Trait.CAPITAL
    if is_letter and follows_label(near, index) and not near.reads(index, b"i"):
        token.tag, token.role = WordClass.PROPER_NOUN, WordRole.JOINS
    if token.tag == WordClass.OTHER:
        return 0
    if is_date_or_price(near, index):
        bar(token, Verdict.DATE_OR_AMOUNT)
    elif names_no_subject(near, index):
        bar(token, Verdict.NO_SUBJECT)


def bind_prefix(near: Surroundings, index: cython.int) -> cython.void:
    """Make a phrase of "can I auto renew", but not of "my auto broke"."""
    token: cython.pointer[Token] = token_at(near, index)
    following: cython.pointer[Spelling] = word_at(near, index + 1)
    is_verb: cython.bint = token_at(near, index + 1).role & WordRole.VERB != 0 or (
        following.traits & Trait.HYPHENATED != 0 or following.kinds & WordKind.TAKES_PARTICLE != 0
    )
    is_plain: cython.bint = not (following.entry & VERB_FORM or following.kinds & WordKind.GRAMMAR)
    if is_verb and is_plain and not token[1].marks & (TokenMark.NO_WORD | TokenMark.PIECE):
        token.tag, token[1].tag = (
            token.tag or WordClass.SINGULAR_NOUN,
            token[1].tag or WordClass.SINGULAR_NOUN,
        )
        token.role, token[1].role = token.role & WordRole.JOINS, WordRole.JOINS


def bind_particle(near: Surroundings, index: cython.int) -> cython.int:
    """Make one noun of "my top up" and "a log in", but not of "a sign in the window"."""
    token: cython.pointer[Token] = token_at(near, index)
    determined: cython.bint = word_at(near, index - 1).kinds & WordKind.DETERMINER
    plural: cython.bint = word_at(near, index + 1).traits & Trait.GUESSED_PLURAL != 0
    if not (token.tag or determined or plural):
        return 0
    if not near.kinds_together(index, index + 1) & WordKind.PHRASAL_NOUN:
        return 0
    if not plural and not token[1].tag:
        following: cython.pointer[Spelling] = word_at(near, index + 2)
        has_object: cython.bint = (
            following.kinds & WordKind.DETERMINER != 0
            or following.traits & (Trait.CAPITAL | Trait.DIGIT_FIRST) != 0
            or near.reads(index + 2, b"of")
            or near.reads(index + 2, b"this")
        )
        modified: cython.bint = determined or token_at(near, index - 1).tag != WordClass.OTHER
        if has_object and not (modified and near.reads(index + 1, b"up")):
            return 0
    if not token.tag:
        token.role = WordRole.JOINS
    token.tag, token.role = WordClass.SINGULAR_NOUN, token.role & WordRole.JOINS
    token[1].tag, token[1].role = WordClass.SINGULAR_NOUN + plural, WordRole.JOINS
    token[1].usage, token[1].form = Usage.BOUND, SINGULAR * plural
    if is_noun(token_at(near, index + 2).tag) and not plural:
        token[2].role |= WordRole.JOINS


def bind_parts(near: Surroundings, index: cython.int) -> cython.int:
    """Make one noun of a word that lacks its hyphen: "t shirt", "x ray", "wi fi"."""
    token: cython.pointer[Token] = token_at(near, index)
    if word_at(near, index).kinds & WordKind.GRAMMAR or token.usage & Usage.BOUND:
        return 0
    if not is_noun(token_at(near, index + 1).tag) or follows_label(near, index):
        return 0
    entry: cython.uint = near.compound_entry(index + 1, ord("-"))
    if is_noun(token.tag) and not word_at(near, index).traits & Trait.LONE_LETTER:
        entry |= near.compound_entry(index + 1, 0)
    if entry & NOUN:
        token.tag = token.tag if is_noun(token.tag) else WordClass.SINGULAR_NOUN
        token[1].role, token[1].usage = WordRole.JOINS, Usage.BOUND


def bind_activity(near: Surroundings, index: cython.int) -> cython.int:
    """Make a noun of an -ing verb that ends a known compound: "bill of lading"."""
    token: cython.pointer[Token] = token_at(near, index)
    words: cython.int = 2 + near.reads(index - 1, b"of")
    if not is_noun(token_at(near, index + 1 - words).tag) or token_at(near, index + 1).tag:
        return 0
    has_object: cython.bint = word_at(near, index + 1).kinds & WordKind.DETERMINER
    if not (token.tag or has_object) and near.compound_entry(index, ord(" "), words) & NOUN:
        token.tag, token.role = WordClass.SINGULAR_NOUN, WordRole.JOINS


def bind_abbreviation(near: Surroundings, index: cython.int) -> cython.void:
    """Join an abbreviation to the name that follows it: St. Louis, E. coli."""
    token: cython.pointer[Token] = token_at(near, index)
    following: cython.pointer[Token] = token_at(near, index + 1)
    initial: cython.bint = token.end - token.start == 2
    if following.end and (initial or word_at(near, index + 1).traits & Trait.CAPITAL):
        token.tag = WordClass.PROPER_NOUN
        following.tag = following.tag if is_noun(following.tag) else WordClass.PROPER_NOUN
        before: cython.int = token_at(near, index - 1).tag
        in_name: cython.bint = is_proper(before) and (initial or token.role & WordRole.JOINS)
        modified: cython.bint = before >= WordClass.PLAIN_ADJECTIVE and not initial
        token.role = WordRole.JOINS * (in_name or modified)
        following.role = WordRole.JOINS


def names_no_subject(near: Surroundings, index: cython.int) -> cython.bint:
    word: cython.pointer[Spelling] = word_at(near, index)
    token: cython.pointer[Token] = token_at(near, index)
    if not word.kinds & WordKind.NEVER_A_TERM:
        return word.kinds & WordKind.SET_NOUN != 0 and is_in_set_phrase(near, index)
    named: cython.bint = token.tag == WordClass.PROPER_NOUN
    if not word.traits & (Trait.LOWER_LETTER | Trait.DOTTED) and token.end - token.start == 2:
        return not (named and goes_on(near, index + 1) and is_proper(token[1].tag)) and (
            not named or word.entry & ADJECTIVE != 0 or token.marks & TokenMark.OPENING != 0
        )  # MS Word
    if named and word.entry & NOUN and token.role & WordRole.JOINS:  # USA Today
        return not is_proper(token_at(near, index - 1).tag)
    # multiple sclerosis
    is_modifier: cython.bint = is_noun(token_at(near, index + 1).tag)
    return not (is_modifier and near.compound_entry(index + 1, ord(" ")))


def is_in_set_phrase(near: Surroundings, index: cython.int) -> cython.bint:
    """Tell "in order to" and "Figure 3" from "in case studies" and "the loads of"."""
    before: cython.int = word_at(near, index - 1).kinds
    if word_at(near, index + 1).traits & Trait.DIGIT_FIRST:
        return near.kinds_together(index, index) & WordKind.CROSS_REFERENCE != 0
    if is_noun(token_at(near, index + 1).tag) and before & WordKind.PREPOSITION:
        return False
    kinds: cython.uint = near.kinds_together(index - 1, index)
    kinds |= near.kinds_together(index - 2, index) | near.kinds_together(index - 1, index + 1)
    if not (token_at(near, index - 1).tag or before & WordKind.DETERMINER):
        kinds |= near.kinds_together(index, index + 1)
    return kinds & WordKind.SET_PHRASE != 0


def join_neighbours(near: Surroundings, index: cython.int) -> cython.void:
    """Settle whether a word goes on with its neighbours, and whether it is a term alone."""
    token: cython.pointer[Token] = token_at(near, index)
    word: cython.pointer[Spelling] = word_at(near, index)
    if token.tag == WordClass.NUMBER:
        join_number(near, index)
    elif word.traits & Trait.DIGIT_FIRST and word.fixed_class != WordClass.PLAIN_ADJECTIVE:
        if is_noun(token_at(near, index + 1).tag) and not is_proper(token.tag):  # 3.5mm cable
            token[1].role |= WordRole.JOINS
    elif word.kinds & WordKind.WEEKDAY:
        before: cython.int = token_at(near, index - 1).tag
        if is_noun(before) and not is_proper(before):  # the jacket Monday
            token.role &= ~WordRole.JOINS
    if not word.traits & Trait.USERS_OWN and is_no_term_alone(near, index):
        token.usage |= Usage.NOT_ALONE


def is_no_term_alone(near: Surroundings, index: cython.int) -> cython.bint:
    token: cython.pointer[Token] = token_at(near, index)
    word: cython.pointer[Spelling] = word_at(near, index)
    if (
        word.traits & Trait.LONE_LETTER
        or word.kinds & WordKind.FRAGMENT
        or near.is_shortened(index)
    ):
        return True
    if word.kinds & WordKind.UNIT and word_at(near, index - 1).traits & Trait.DIGIT_LAST:
        return token.end - token.start <= 3 and not near.reads(index, b"day")  # 3.5 mm
    if word.kinds & WordKind.PLACEHOLDER:
        typed_so: cython.bint = word.traits & Trait.LATER_CAPITAL != 0 or near.reads(index, b"null")
        return typed_so or near.scanner.count <= 3 or not word.entry & NOUN
    if token.tag != WordClass.PROPER_NOUN or not goes_on(near, index + 1):
        return False
    # The New of New York, and the European of European Union.
    adjective: cython.bint = word.entry >> COMMONEST_SHIFT & 3 == MOST_OFTEN_ADJECTIVE
    return adjective or word.entry & (ADJECTIVE | LOWER_CASE) == ADJECTIVE


def is_date_or_price(near: Surroundings, index: cython.int) -> cython.bint:
    """Is this word part of "December 31", "10:30" or "$5"?"""
    word: cython.pointer[Spelling] = word_at(near, index)
    before: cython.pointer[Spelling] = word_at(near, index - 1)
    after: cython.pointer[Spelling] = word_at(near, index + 1)
    if word.kinds & WordKind.MONTH:
        return (before.traits | after.traits) & Trait.DIGIT_FIRST != 0
    if not word.traits & Trait.DIGIT_FIRST or word.traits & Trait.USERS_OWN:
        return False
    if word.kinds & WordKind.COUNT or (before.kinds | after.kinds) & WordKind.MONTH:
        return True
    return token_at(near, index - 1).marks & TokenMark.NO_WORD != 0 and (
        near.reads(index - 1, b"$")
        or near.reads(index - 1, b"\xc2\xa3")  # £
        or near.reads(index - 1, b"\xe2\x82\xac")  # €
    )


def join_number(near: Surroundings, index: cython.int) -> cython.void:
    token: cython.pointer[Token] = token_at(near, index)
    if follows_name(near, index):
        token.role |= WordRole.JOINS
        if follows_label(near, index) and is_noun(token_at(near, index + 1).tag):
            token[1].role |= WordRole.JOINS  # type 2 diabetes
        return
    if not opens_phrase(near, index):
        bar(token, Verdict.DATE_OR_AMOUNT)
        return
    token[1].role |= WordRole.JOINS
    if word_at(near, index + 1).kinds & WordKind.UNIT:
        token[2].role |= WordRole.JOINS


def follows_name(near: Surroundings, index: cython.int) -> cython.bint:
    """Does this number end a name, as in Windows 11 or error 404, but not "the bank 3 times"?"""
    before: cython.int = token_at(near, index - 1).tag
    is_version: cython.bint = is_proper(before) and word_at(near, index).traits & Trait.DOTTED != 0
    counts: cython.bint = before == WordClass.SINGULAR_NOUN and is_plural(near, index + 1)
    return (
        is_noun(before)
        and word_at(near, index).traits & Trait.NUMERAL != 0
        and (goes_on(near, index) or is_version or follows_label(near, index))
        and before != WordClass.PLURAL_NOUN
        and not word_at(near, index - 1).kinds & (WordKind.UNIT | WordKind.WEEKDAY)
        and not word_at(near, index + 1).kinds & WordKind.UNIT
        and not near.reads(index + 1, b"%")
        and not counts
        and token_at(near, index + 1).tag != WordClass.NUMBER
    )


def follows_label(near: Surroundings, index: cython.int) -> cython.bint:
    token: cython.pointer[Token] = token_at(near, index - 1)
    word: cython.p_const_uchar = near.scanner.row.data + token.start
    return (
        is_noun(token.tag)
        and kinds_in_any_case(word, token.end - token.start) & WordKind.LABEL != 0
    )


def opens_phrase(near: Surroundings, index: cython.int) -> cython.bint:
    """Does this number start a phrase, as in 3.5 mm jack or 2004 budget, but not "2 hours"?"""
    head: cython.int = index + 1
    first: cython.int = token_at(near, head).tag
    if first == WordClass.OTHER or first == WordClass.NUMBER:
        return False
    in_digits: cython.bint = word_at(near, index).traits & Trait.NUMERAL
    if word_at(near, head).kinds & WordKind.UNIT:
        sized: cython.bint = goes_on(near, head + 1) and is_noun(token_at(near, head + 1).tag)
        return sized and not is_plural(near, head) and not near.reads(index, b"one")
    if word_at(near, index - 1).kinds & WordKind.DETERMINER and is_year(near, index):
        return True
    if not goes_on(near, head) or near.reads(index, b"1") or near.reads(index, b"one"):
        return False
    while head < index + FARTHEST_HEAD and goes_on(near, head + 1) and not is_plural(near, head):
        head += 1
    if is_plural(near, head):
        return is_year(near, index)
    # two factor authentication
    modifies: cython.bint = head > index + 1 and first == WordClass.SINGULAR_NOUN
    return in_digits or (modifies and not word_at(near, index).kinds & WordKind.UNIT)


def is_year(near: Surroundings, index: cython.int) -> cython.bint:
    word: Text = near.scanner.spellings.form(token_at(near, index).slot, FOLDED)
    recent: cython.bint = memcmp(word.data, b"19", 2) == 0 or memcmp(word.data, b"20", 2) == 0
    return word.length == 4 and recent and memcmp(word.data + 2, b"00", 2) != 0


def is_plural(near: Surroundings, index: cython.int) -> cython.bint:
    """Could a number count it? "diabetes" looks plural to the tagger, but has no singular."""
    tag: cython.int = token_at(near, index).tag
    word: cython.pointer[Spelling] = word_at(near, index)
    has_singular: cython.bint = word.traits & (Trait.KNOWN_PLURAL | Trait.GUESSED_PLURAL)
    if tag not in (WordClass.PLURAL_NOUN, WordClass.PLURAL_PROPER_NOUN):
        return False
    return has_singular or near.scanner.row.data[token_at(near, index).end - 1] not in b"sS"
