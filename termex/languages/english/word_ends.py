# cython: boundscheck=False, wraparound=False, cdivision=True
"""The specification's rules on where a word ends. Each takes a row and a place in it."""

import cython
from cython.cimports.termex.languages.characters import (
    BYTE_KINDS,
    Character,
    Kind,
    character_at,
    is_digit,
)


def word_end(
    text: cython.p_const_uchar, position: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Pass letters, digits and accents, and the hyphens and the like that join them."""
    while True:
        while BYTE_KINDS[text[position]] >= Kind.DIGIT:
            position += 1
        here: Character = character_at(text + position, ascii_only)
        after: cython.Py_ssize_t = position + here.width
        if here.kind < Kind.MARK:
            joins: cython.bint = text[position] == ord("-") or text[position] == ord("_")
            if not joins and here.kind != Kind.APOSTROPHE:
                return position
            following: Kind = character_at(text + after, ascii_only).kind
            after_letter: cython.bint = not is_digit(text[position - 1])
            if joins:
                joins = following == Kind.LETTER or (following == Kind.DIGIT and after_letter)
            else:
                joins = (
                    following == Kind.LETTER
                    and after_letter
                    and not clitic_end(text, after, ascii_only)
                )
            if not joins:
                return position
        position = after


def acronym_end(
    text: cython.p_const_uchar, start: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of single letters with periods between them, or 0."""
    end: cython.Py_ssize_t = start + 1
    while (
        BYTE_KINDS[text[end - 1]] == Kind.LETTER
        and text[end] == ord(".")
        and BYTE_KINDS[text[end + 1]] == Kind.LETTER
        and character_at(text + end + 2, ascii_only).kind < Kind.MARK
    ):
        end += 2
    if end == start + 1:
        return 0
    end += text[end] == ord(".")
    return word_end(text, end, ascii_only) if text[end] == ord("-") else end  # U.S.-based


def clitic_end(
    row: cython.p_const_uchar, position: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of the s, t, d, m, re, ve or ll that follows an apostrophe, or 0."""
    text: cython.p_const_uchar = row + position
    length: cython.int = 0
    if text[0] | 32 in b"stdm":
        length = 1
    elif text[0] | 32 in b"rv":
        length = 2 * (text[1] | 32 == ord("e"))
    elif text[0] | 32 == ord("l"):
        length = 2 * (text[1] | 32 == ord("l"))
    if length and character_at(text + length, ascii_only).kind < Kind.MARK:
        return position + length
    return 0


def split_number_end(
    text: cython.p_const_uchar, position: cython.Py_ssize_t, ascii_only: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of a number such as 3.5 or 10:30 whose first piece ends here, or 0."""
    end: cython.Py_ssize_t = position
    while is_digit(text[end - 1]) and text[end] in b".,:/-_" and is_digit(text[end + 1]):
        end = word_end(text, end + 1, ascii_only)
    return end if end > position else 0
