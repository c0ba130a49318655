# cython: boundscheck=False, cdivision=True
"""A number that names or sizes is part of its phrase. A count, a date, a time or a price is not."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.english.word_kinds import WordKind, kinds_in_any_case
from cython.cimports.termex.native.buffer import Text
from cython.cimports.termex.text.scanner import Mark, Token
from cython.cimports.termex.text.spellings import (
    FOLDED,
    Spelling,
    Trait,
    WordClass,
    is_noun,
    is_proper,
)
from cython.cimports.termex.text.surroundings import (
    Surroundings,
    bar,
    goes_on,
    token_at,
    word_at,
)
from cython.cimports.termex.text.tagger import Role
from cython.cimports.termex.text.verdicts import Verdict

FARTHEST_HEAD = cython.declare(cython.int, 6)  # words, from a number to the noun that it may count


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
    return token_at(near, index - 1).marks & Mark.NO_WORD != 0 and (
        near.reads(index - 1, b"$")
        or near.reads(index - 1, b"\xc2\xa3")  # £
        or near.reads(index - 1, b"\xe2\x82\xac")  # €
    )


def tie_number(near: Surroundings, index: cython.int) -> cython.void:
    token: cython.pointer[Token] = token_at(near, index)
    if follows_name(near, index):
        token.role |= Role.JOINS
        if follows_label(near, index) and is_noun(token_at(near, index + 1).tag):
            token[1].role |= Role.JOINS  # type 2 diabetes
        return
    if not opens_phrase(near, index):
        bar(token, Verdict.DATE_OR_AMOUNT)
        return
    token[1].role |= Role.JOINS
    if word_at(near, index + 1).kinds & WordKind.UNIT:
        token[2].role |= Role.JOINS


def follows_name(near: Surroundings, index: cython.int) -> cython.bint:
    """Windows 11 and error 404 do, but not "the bank 3 times"."""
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
    """3.5 mm jack and 2004 budget do, but not "2 hours" or "40 steel valves"."""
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
    ends_in_s: cython.bint = tag and near.scanner.row.data[
        token_at(near, index).end - 1
    ] | 32 == ord("s")
    plural: cython.bint = tag == WordClass.PLURAL_NOUN or tag == WordClass.PLURAL_PROPER_NOUN
    return plural and (has_singular or not ends_in_s)
