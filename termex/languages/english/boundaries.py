# cython: boundscheck=False, wraparound=False, cdivision=True
"""Which periods and line breaks end a phrase under the default rules.

`text` is a row, and each function looks a bounded way around a place in it.
"""

import cython
from cython.cimports.termex.languages.characters import (
    is_alphanumeric,
    is_capital,
    is_digit,
    is_one_of,
    is_small,
)
from cython.cimports.termex.languages.english.boundaries import Line
from cython.cimports.termex.languages.english.dictionary import (
    CAPITALISED,
    LOWER_CASE,
    PLURAL_FORM,
    Dictionary,
)
from cython.cimports.termex.languages.english.word_kinds import (
    Glimpse,
    WordKind,
    glimpse,
    kinds_in_any_case,
    run_length,
    run_start,
)
from cython.cimports.termex.native.buffer import ROW_END

# In bytes. Prose is wrapped at some width between these.
NARROWEST = cython.declare(cython.int, 40)
WIDEST = cython.declare(cython.int, 160)
LONGEST_LABEL = cython.declare(cython.int, 24)


def keeps_period(
    text: cython.p_const_uchar,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    dictionary: Dictionary,
) -> cython.bint:
    """Is the period after this word that of an abbreviation, in a sentence that goes on?"""
    initial: cython.bint = end - start == 1 and is_capital(text[start])
    kinds: cython.uint = kinds_in_any_case(text + start, end - start)
    if not initial and kinds < WordKind.BEFORE_NAME:
        return False
    following: cython.p_const_uchar = next_word(text + end + 1)
    if is_digit(following[0]):
        return kinds & WordKind.BEFORE_NUMBER != 0
    word: Glimpse = glimpse(following, dictionary)
    if not word.length:
        return False
    if kinds & WordKind.ABBREVIATION:
        return is_small(following[0])
    if word.length == 1 and following[1] == ord("."):  # J. K. Rowling
        return is_capital(following[0])
    if word.kinds & WordKind.GRAMMAR:
        return False
    if not initial:
        named: cython.bint = is_capital(following[0]) or not is_common_word(word)
        return named and kinds & WordKind.BEFORE_NAME != 0
    if is_small(following[0]):  # E. coli
        return not word.entry & LOWER_CASE or (start > 0 and text[start - 1] == ord(" "))
    if start < 2 or text[start - 1] != ord(" "):  # as likely the letter of a list
        return not word.entry & LOWER_CASE
    # "vitamin C. Prices rose", but "Michael J. Fox"
    return not is_common_word(word) and (
        is_capital(text[run_start(text, start - 1)])
        or word.entry & (LOWER_CASE | CAPITALISED) != LOWER_CASE
    )


def acronym_ends_sentence(
    text: cython.p_const_uchar,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    dictionary: Dictionary,
) -> cython.bint:
    """Tell "in the U.S. Prices are high" from "the U.S. Army" and "U.S. Steel"."""
    following: cython.p_const_uchar = next_word(text + end)
    if not is_capital(following[0]) or is_capital(following[1]):
        return False
    word: Glimpse = glimpse(following, dictionary)
    if word.kinds & WordKind.GRAMMAR:
        return following[word.length] != ord(".")
    if not word.entry & LOWER_CASE or word.kinds & WordKind.INSTITUTION:
        return False
    if is_small(text[start]):  # 5 p.m.
        return is_one_of(text[end - 2], b"mM")
    after: cython.p_const_uchar = next_word(following + word.length)
    if run_length(after) == 3 and after[0] == ord("a") and after[3] == ord(" "):
        after += 4  # U.S. Food and Drug Administration
    before: cython.Py_ssize_t = run_start(text, max(start - 1, 0))
    modifies: cython.bint = start == 0 or not (
        is_capital(text[before])
        or text[start - 2 * (start > 1)] == ord(",")
        or kinds_in_any_case(text + before, start - 1 - before) & WordKind.DETERMINER
    )
    opens: cython.bint = not modifies or (start > 0 and word.entry & PLURAL_FORM != 0)
    return opens and (is_small(after[0]) or after[0] == ord(","))


def is_wrapped(
    text: cython.p_const_uchar,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    following: cython.Py_ssize_t,
    dictionary: Dictionary,
) -> cython.bint:
    """Does the line from `start` to `end`, which stops at a word, go on at `following`?"""
    length: cython.Py_ssize_t = end - start
    small: cython.bint = is_small(text[following]) or text[following] >= 0x80
    if starts_with_label(text + following):
        return False
    if small and length >= NARROWEST:
        return True
    last: cython.Py_ssize_t = run_start(text, end)
    if is_small(text[last]) and kinds_in_any_case(text + last, end - last) & WordKind.GRAMMAR:
        return True
    this: Line = line_at(text + start)
    rest: Line = line_at(text + following)
    if small:
        return length > NARROWEST // 3 and rest.has_stop and not this.has_label
    if not NARROWEST <= length <= WIDEST or not (rest.has_stop or rest.length >= NARROWEST):
        return False
    if not is_capital(text[following]):  # a number, unless it is that of a list
        return not is_one_of(text[following + run_length(text + following)], b".)")
    word: Glimpse = glimpse(text + following, dictionary)
    if not this.has_prose:  # shouting, but not a heading
        return not rest.has_prose and is_capital(text[following + 1]) and is_capital(text[end - 1])
    if word.kinds & WordKind.GRAMMAR:
        return False
    return is_capital(text[last]) or not is_common_word(word)


def is_common_word(word: Glimpse) -> cython.bint:
    """Would it have a capital only at the start of a sentence?"""
    return word.entry & (LOWER_CASE | CAPITALISED) == LOWER_CASE


def starts_with_label(text: cython.p_const_uchar) -> cython.bint:
    spaces: cython.int = 0
    index: cython.int
    for index in range(LONGEST_LABEL):
        spaces += text[index] == ord(" ")
        if spaces > is_capital(text[0]) * 2 or not (
            is_alphanumeric(text[index]) or is_one_of(text[index], b" -")
        ):
            return text[index] == ord(":") and text[index + 1] <= ord(" ")
    return False


def line_at(text: cython.p_const_uchar) -> Line:
    line: Line = Line(0, False, starts_with_label(text), False)
    while line.length < WIDEST and text[0] != ROW_END and text[0] not in b"\r\n":
        if text[0] in b".?!;":
            line.has_stop |= not is_alphanumeric(text[1])
        elif text[0] == ord(" ") and is_small(text[1]):
            line.has_prose |= run_length(text + 1) > 3 or not kinds_in_any_case(
                text + 1, run_length(text + 1)
            ) & (WordKind.LINK | WordKind.DETERMINER)
        line.length += 1
        text += 1
    return line


def next_word(text: cython.p_const_uchar) -> cython.p_const_uchar:
    """Pass a few spaces, and the break of a wrapped line."""
    breaks: cython.int = 0
    _: cython.int
    for _ in range(8):
        breaks += text[0] == ord("\n")
        if breaks > 1 or text[0] not in b" \r\n":
            break
        text += 1
    return text
