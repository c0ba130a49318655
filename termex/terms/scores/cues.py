# cython: boundscheck=False, wraparound=False, cdivision=True
"""What the words around one mention say of its worth as a term."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.english.dictionary import GENERIC, LOWER_CASE
from cython.cimports.termex.languages.english.word_kinds import LINK, PREPOSITION
from cython.cimports.termex.terms.scores.cues import Cue
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Mark, Scanner, Tie, Token
from cython.cimports.termex.text.spellings import (
    SINGULAR,
    Spelling,
    Trait,
    WordClass,
    is_noun,
    spelling_at,
)
from cython.cimports.termex.text.wider import AND, ARE, ET, IS, OF, OR, goes_on, short_word

YEAR_REACH = cython.declare(cython.int, 16)  # tokens
ELLIPSIS = cython.declare(cython.uint, 0xA680E2)  # in UTF-8; it may have cut a word short


def cues_of(scanner: Scanner, candidate: cython.pointer[cython.const[Candidate]]) -> cython.uint:
    """Return a bit for each `Cue`."""
    start: cython.int = candidate.start
    end: cython.int = candidate.end
    last: cython.pointer[Token] = scanner.tokens + end - 1
    before: cython.uint = short_word(scanner, start - 1)
    after: cython.uint = short_word(scanner, end)
    modifies: cython.bint = (
        not candidate.whole and goes_on(scanner, end) and not starts_afresh(scanner, end)
    )
    named: cython.bint = is_named(scanner, end - 1)
    adjective: cython.bint = last.tag == WordClass.PLAIN_ADJECTIVE
    whole: cython.bint = candidate.whole or not (
        modifies or adjective or is_narrowed(scanner, start)
    )
    stops: cython.bint = after in (ord("."), ord(","), AND, OR) or end == scanner.count
    cues: cython.uint = (
        whole << Cue.STANDS_WHOLE
        | modifies << Cue.MODIFIES
        | (after == OF) << Cue.BEFORE_OF
        | (after in (IS, ARE)) << Cue.BEFORE_IS
        | stops << Cue.BEFORE_STOP
        | (after == ord("(")) << Cue.BEFORE_BRACKET
        | (start > 0 and kinds(scanner, start - 1) & PREPOSITION != 0) << Cue.AFTER_PREPOSITION
        | (before in (ord(","), AND, OR)) << Cue.IN_LIST
        | (is_operator(before) or is_operator(after) or after == ELLIPSIS) << Cue.AMONG_SYMBOLS
        | named << Cue.NAMED
        | is_hashtag(scanner, start) << Cue.HASHTAG
        | (end - start > 1 and is_part_named(scanner, start, named)) << Cue.PART_NAMED
        | adjective << Cue.AS_ADJECTIVE
        | (last.form & SINGULAR != 0) << Cue.AS_PLURAL
    )
    if traits(scanner, end - 1) & Trait.CAPITAL:
        cues |= is_cited(scanner, start, end) << Cue.CITED
        cues |= leads_to_year(scanner, end) << Cue.IN_REFERENCE
    if after == ord("(") and is_short_form(scanner, end + 1):
        cues |= abbreviates(scanner, start, end) << Cue.ABBREVIATED
    elif before == ord("(") and end - start == 1 and is_short_form(scanner, start):
        cues |= follows_its_words(scanner, start) << Cue.ABBREVIATED
    return cues


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def traits(scanner: Scanner, index: cython.int) -> cython.int:
    return spelling_at(scanner.spellings, scanner.tokens[index].slot).traits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def kinds(scanner: Scanner, index: cython.int) -> cython.int:
    return spelling_at(scanner.spellings, scanner.tokens[index].slot).kinds


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def initial(scanner: Scanner, index: cython.int) -> cython.int:
    return scanner.row.data[scanner.tokens[index].start] | 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_hashtag(scanner: Scanner, index: cython.int) -> cython.bint:
    place: cython.Py_ssize_t = scanner.tokens[index].start
    return place > 0 and scanner.row.data[place - 1] == ord("#")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_operator(word: cython.uint) -> cython.bint:
    """The last three are a minus, a multiplication sign and "at most", in UTF-8."""
    return word in (ord("="), ord("+"), ord("<"), ord(">"), ord("^"), 0x9288E2, 0x97C3, 0xA489E2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_named(scanner: Scanner, index: cython.int) -> cython.bint:
    unsure: cython.bint = scanner.tokens[index].ties & Tie.UNSURE_CAPITAL
    return traits(scanner, index) & Trait.CAPITAL != 0 and not unsure


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_part_named(scanner: Scanner, start: cython.int, last_named: cython.bint) -> cython.bint:
    if last_named:
        return not traits(scanner, start) & Trait.CAPITAL
    return is_named(scanner, start)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def starts_afresh(scanner: Scanner, index: cython.int) -> cython.bint:
    """Is it a common word with a capital, after a noun with none, as after a title?"""
    spelling: cython.pointer[Spelling] = spelling_at(scanner.spellings, scanner.tokens[index].slot)
    return (
        spelling.traits & (Trait.CAPITAL | Trait.LATER_CAPITAL) == Trait.CAPITAL
        and spelling.entry & LOWER_CASE != 0
        and is_noun(scanner.tokens[index - 1].tag)
        and not traits(scanner, index - 1) & Trait.CAPITAL
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_narrowed(scanner: Scanner, start: cython.int) -> cython.bint:
    """Has its phrase a word before it that says more than "new" or "larger" does?"""
    while goes_on(scanner, start) and not starts_afresh(scanner, start):
        start -= 1
        token: cython.pointer[Token] = scanner.tokens + start
        spelling: cython.pointer[Spelling] = spelling_at(scanner.spellings, token.slot)
        if is_noun(token.tag) or (
            token.tag == WordClass.PLAIN_ADJECTIVE and not spelling.entry & GENERIC
        ):
            return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_year(scanner: Scanner, index: cython.int) -> cython.bint:
    token: cython.pointer[Token] = scanner.tokens + index
    digits: cython.p_const_uchar = scanner.row.data + token.start
    return token.end - token.start == 4 and (
        memcmp(digits, b"19", 2) == 0 or memcmp(digits, b"20", 2) == 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leads_to_year(scanner: Scanner, end: cython.int) -> cython.bint:
    """Does it go on as "INFOCOM, pages 12-19, May 2004" does?"""
    commas: cython.int = 0
    index: cython.int
    for index in range(end, min(end + YEAR_REACH, scanner.count)):
        first: cython.uchar = scanner.row.data[scanner.tokens[index].start]
        if ord("a") <= first <= ord("z") and first != ord("p"):
            if scanner.tokens[index].tag or not kinds(scanner, index) & LINK:
                return False
        elif is_year(scanner, index):
            return commas > 0 or index == end
        commas += first in b",("
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_initial(scanner: Scanner, index: cython.int) -> cython.bint:
    if not 0 <= index < scanner.count or not traits(scanner, index) & Trait.CAPITAL:
        return False
    token: cython.pointer[Token] = scanner.tokens + index
    return scanner.row.data[token.start + 1] == ord(".") and token.end - token.start <= 6


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_cited(scanner: Scanner, start: cython.int, end: cython.int) -> cython.bint:
    """Is it as in "M. Hansen", "Hansen, M.", "Hansen et al", "Hansen [3]" or "Hansen (2008)"?"""
    if not traits(scanner, end - 1) & Trait.LOWER_LETTER:
        return False
    after: cython.uint = short_word(scanner, end)
    if after == ET or (after == ord("[") and end - start == 1) or is_initial(scanner, start - 1):
        return True
    if end - start > 1 and is_initial(scanner, end - 2):
        return initial(scanner, end - 2) != ord("u")  # as in "U.S. Army"
    end += after in (ord(","), ord("("))
    if is_initial(scanner, end):
        return True
    if end >= scanner.count or after not in (ord(","), ord("(")) or end - start > 2:
        return False
    return is_year(scanner, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_short_form(scanner: Scanner, index: cython.int) -> cython.bint:
    """Has it a capital inside, and does its bracket end after it?"""
    closes: cython.bint = short_word(scanner, index + 1) == ord(")")
    return closes and traits(scanner, index) & Trait.LATER_CAPITAL != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def abbreviates(scanner: Scanner, start: cython.int, end: cython.int) -> cython.bint:
    return initial(scanner, start) == initial(scanner, end + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follows_its_words(scanner: Scanner, short_form: cython.int) -> cython.bint:
    index: cython.int
    for index in range(short_form - 2, max(short_form - 10, -1), -1):
        if scanner.tokens[index].marks & Mark.NO_WORD:
            break
        if scanner.tokens[index].tag and initial(scanner, index) == initial(scanner, short_form):
            return True
    return False
