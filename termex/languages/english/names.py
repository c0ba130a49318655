# cython: boundscheck=False, wraparound=False, cdivision=True
"""The symbols that belong to a word under the default rules: AT&T, C++, Node.js, A/B, 3.5mm."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.characters import (
    is_alphanumeric,
    is_capital,
    is_digit,
    is_letter,
    is_one_of,
    is_small,
)
from cython.cimports.termex.languages.english.word_kinds import (
    WordKind,
    kinds_in_any_case,
    run_length,
    run_start,
)


def link_length(word: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.int:
    """Return how many of the symbols after a word's first `length` bytes are part of it."""
    symbol: cython.uchar = word[length]
    if not is_one_of(symbol, b".,:/-_&+#("):
        return 0
    after: cython.p_const_uchar = word + length + 1
    left: cython.int = length - run_start(word, length)
    right: cython.int = run_length(after)
    before: cython.p_const_uchar = word + length - left
    if not left:
        return 0
    if is_digit(word[length - 1]) and is_digit(after[0]):
        return joins_digits(word, length)
    if symbol == ord("&") and right:  # R&D and AT&T, but not salt&pepper
        if min(left, right) == 1:
            return max(left, right) <= 3 and is_letter(before[0]) and is_letter(after[0])
        return max(left, right) <= 3 and has_no_small_letter(before, left + 1 + right)
    if symbol == ord("+") and is_letter(before[0]):
        if after[0] == ord("+"):
            return 2 * (after[1] != ord("+") and not is_letter(after[1]))
        return not right and is_capital(before[0])  # Disney+
    if symbol == ord("#"):
        return left == 1 and not right and is_letter(before[0])
    if symbol == ord("/") and right:
        if left == right == length == 1 and is_letter(before[0]) and is_letter(after[0]):
            return not is_one_of(after[1], b"+#")  # C/C++ is two
        return kinds_in_any_case(before, left + 1 + right) & WordKind.SLASHED_NAME != 0
    if symbol == ord(".") and right:
        if is_digit(after[0]):
            return left == 1 and (is_capital(before[0]) or before[0] == ord("v"))  # H.264
        if is_capital(after[0]):  # ASP.NET and Ph.D, but not a sentence that lacks its space
            if right == 3 and (memcmp(after, b"NET", 3) == 0 or memcmp(after, b"Net", 3) == 0):
                return has_no_small_letter(before, left)
            if length == 2 and right == 1:
                return memcmp(word, b"Ph.D", 4) == 0
            if is_small(after[1]):
                return 0
        return kinds_in_any_case(after, right) & WordKind.ENDING != 0
    if symbol == ord("(") and is_digit(word[0]):  # 401(k)
        return 3 * (is_small(after[0]) and after[1] == ord(")"))
    return 0


def joins_digits(word: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.bint:
    """3.5, 2,342, 10:30 and 1/2 are one number each, and 1,2 is two."""
    after: cython.p_const_uchar = word + length + 1
    if word[length] == ord(","):
        in_threes: cython.bint = is_digit(after[1]) and is_digit(after[2])
        return is_digit(word[0]) and in_threes and not is_digit(after[3])
    return is_one_of(word[length], b".:/-_" if is_digit(word[0]) else b".-_")


def opens_dotted_name(text: cython.p_const_uchar, position: cython.Py_ssize_t) -> cython.bint:
    """Is this the period of .NET?"""
    name: cython.p_const_uchar = text + position + 1
    return (
        text[position] == ord(".")
        and (position == 0 or text[position - 1] <= ord(" ") or text[position - 1] in b"(/,")
        and name[0] | 32 == ord("n")
        and name[1] | 32 == ord("e")
        and name[2] | 32 == ord("t")
        and not is_alphanumeric(name[3])
    )


def has_no_small_letter(text: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.bint:
    index: cython.Py_ssize_t
    for index in range(length):  # noqa: SIM110
        if is_small(text[index]):
            return False
    return True
