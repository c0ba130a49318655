# cython: boundscheck=False, cdivision=True
"""The default rules on which words are in no term, and on which go on with the word before.

The tagger says where a phrase ends. These rules overrule it where a word's kind settles the matter.
"""

import cython
from cython.cimports.termex.languages.english.dictionary import (
    ADJECTIVE,
    COMMONEST_SHIFT,
    LOWER_CASE,
    NOUN,
    VERB_FORM,
)
from cython.cimports.termex.languages.english.word_kinds import WordKind
from cython.cimports.termex.text.numbers import follows_label, is_date_or_price, tie_number
from cython.cimports.termex.text.scanner import Mark, Tie, Token
from cython.cimports.termex.text.spellings import (
    SINGULAR,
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

MOST_OFTEN_ADJECTIVE = cython.declare(cython.int, 2)


def judge(near: Surroundings, index: cython.int) -> cython.int:
    """Bind a word to the next, or bar it from all terms. Call this for each word before `tie`."""
    token: cython.pointer[Token] = token_at(near, index)
    kinds: cython.int = word_at(near, index).kinds
    if kinds & WordKind.SET_NOUN and near.kinds_together(index, index) & WordKind.PREFIX:
        bind_prefix(near, index)
    if kinds & WordKind.TAKES_PARTICLE and word_at(near, index + 1).kinds & WordKind.PARTICLE:
        bind_particle(near, index)
    if near.is_shortened(index) and not kinds & (
        WordKind.NEVER_A_TERM | WordKind.SET_NOUN | WordKind.MONTH
    ):
        bind_abbreviation(near, index)
    if kinds & WordKind.FRAGMENT or word_at(near, index).traits & Trait.LONE_LETTER:
        bind_parts(near, index)
    letter: cython.int = Trait.LONE_LETTER | Trait.CAPITAL
    if (
        word_at(near, index).traits & letter == letter
        and not near.reads(index, b"i")
        and follows_label(near, index)
    ):
        token.tag, token.role = WordClass.PROPER_NOUN, Role.JOINS
    if token.tag == WordClass.OTHER:
        return 0
    if is_date_or_price(near, index):
        bar(token, Verdict.DATE_OR_AMOUNT)
    elif names_no_subject(near, index):
        bar(token, Verdict.NO_SUBJECT)
    return 0


def bind_prefix(near: Surroundings, index: cython.int) -> cython.void:
    """Make a phrase of "can I auto renew", but not of "my auto broke"."""
    token: cython.pointer[Token] = token_at(near, index)
    following: cython.pointer[Spelling] = word_at(near, index + 1)
    is_verb: cython.bint = token_at(near, index + 1).role & Role.VERB != 0 or (
        following.traits & Trait.HYPHENATED != 0 or following.kinds & WordKind.TAKES_PARTICLE != 0
    )
    is_plain: cython.bint = not (following.entry & VERB_FORM or following.kinds & WordKind.GRAMMAR)
    if is_verb and is_plain and not token[1].marks & (Mark.NO_WORD | Mark.PIECE):
        token.tag, token[1].tag = (
            token.tag or WordClass.SINGULAR_NOUN,
            token[1].tag or WordClass.SINGULAR_NOUN,
        )
        token.role, token[1].role = token.role & Role.JOINS, Role.JOINS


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
        token.role = Role.JOINS
    token.tag, token.role = WordClass.SINGULAR_NOUN, token.role & Role.JOINS
    token[1].tag, token[1].role = WordClass.SINGULAR_NOUN + plural, Role.JOINS
    token[1].ties, token[1].form = Tie.BOUND, SINGULAR * plural
    if is_noun(token_at(near, index + 2).tag) and not plural:
        token[2].role |= Role.JOINS
    return 0


def bind_parts(near: Surroundings, index: cython.int) -> cython.int:
    """Make one noun of a word that lacks its hyphen: "t shirt", "wi fi"."""
    token: cython.pointer[Token] = token_at(near, index)
    if (
        word_at(near, index).kinds & WordKind.GRAMMAR
        or token.ties & Tie.BOUND
        or follows_label(near, index)
    ):
        return 0
    if not is_noun(token_at(near, index + 1).tag):
        return 0
    entry: cython.uint = near.compound_entry(index + 1, ord("-"))
    if not word_at(near, index).traits & Trait.LONE_LETTER:
        entry |= near.compound_entry(index + 1, 0)
    if entry & NOUN:
        token.tag = token.tag if is_noun(token.tag) else WordClass.SINGULAR_NOUN
        token[1].role, token[1].ties = Role.JOINS, Tie.BOUND
    return 0


def bind_abbreviation(near: Surroundings, index: cython.int) -> cython.void:
    """The scanner has left it its period, so a name may go on: St. Louis, E. coli."""
    token: cython.pointer[Token] = token_at(near, index)
    following: cython.pointer[Token] = token_at(near, index + 1)
    initial: cython.bint = token.end - token.start == 2
    if following.end and (initial or word_at(near, index + 1).traits & Trait.CAPITAL):
        token.tag = WordClass.PROPER_NOUN
        following.tag = following.tag if is_noun(following.tag) else WordClass.PROPER_NOUN
        before: cython.int = token_at(near, index - 1).tag
        token.role = Role.JOINS * (
            is_proper(before) if initial else before >= WordClass.PLAIN_ADJECTIVE
        )
        following.role = Role.JOINS


def names_no_subject(near: Surroundings, index: cython.int) -> cython.bint:
    word: cython.pointer[Spelling] = word_at(near, index)
    token: cython.pointer[Token] = token_at(near, index)
    if not word.kinds & WordKind.NEVER_A_TERM:
        return word.kinds & WordKind.SET_NOUN != 0 and is_in_set_phrase(near, index)
    named: cython.bint = token.tag == WordClass.PROPER_NOUN
    if not word.traits & (Trait.LOWER_LETTER | Trait.DOTTED) and token.end - token.start == 2:
        return not (named and goes_on(near, index + 1) and is_proper(token[1].tag)) and (
            not named or word.entry & ADJECTIVE != 0 or token.marks & Mark.OPENING != 0
        )  # MS Word
    if named and word.entry & NOUN and token.role & Role.JOINS:  # USA Today
        return not is_proper(token_at(near, index - 1).tag)
    # multiple sclerosis
    return not (
        is_noun(token_at(near, index + 1).tag) and near.compound_entry(index + 1, ord(" ")) != 0
    )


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


def tie(near: Surroundings, index: cython.int) -> cython.void:
    """Settle whether a word goes on with its neighbours, and whether it is a term alone."""
    token: cython.pointer[Token] = token_at(near, index)
    word: cython.pointer[Spelling] = word_at(near, index)
    if token.tag == WordClass.NUMBER:
        tie_number(near, index)
    elif word.traits & Trait.DIGIT_FIRST and word.fixed_class != WordClass.PLAIN_ADJECTIVE:
        if is_noun(token_at(near, index + 1).tag) and not is_proper(token.tag):  # 3.5mm cable
            token[1].role |= Role.JOINS
    elif word.kinds & WordKind.WEEKDAY:
        before: cython.int = token_at(near, index - 1).tag
        if is_noun(before) and not is_proper(before):  # the jacket Monday
            token.role &= ~Role.JOINS
    if not word.traits & Trait.USERS_OWN and is_no_term_alone(near, index):
        token.ties |= Tie.NOT_ALONE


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
