# cython: boundscheck=False, wraparound=False, cdivision=True
"""What the tagger sees of a spelling. Training calls this same code."""

import cython
from cython.cimports.termex.languages.english.dictionary import Dictionary
from cython.cimports.termex.text.features import FORM_FEATURES, ROWS_PER_FEATURE, Features

FORM_ROWS = FORM_FEATURES * ROWS_PER_FEATURE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mix(state: cython.uint, value: cython.uint) -> cython.uint:
    multiplier: cython.uint = 0x2C1B3C6D
    state = (state + value + 1) * multiplier
    return state ^ (state >> 15)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def fingerprint(text: cython.p_const_uchar, length: cython.int) -> cython.uint:
    """Hash a text in which all digits count as one, so that 1999 is as well known as 2004."""
    state: cython.uint = 0
    index: cython.int
    for index in range(length):
        state = mix(state, ord("0") if ord("0") <= text[index] <= ord("9") else text[index])
    return state


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shape(text: cython.p_const_uchar, length: cython.int) -> cython.uint:
    """Hash the first four runs of like characters: McCoy is AaAa, and A23B is A0A."""
    state: cython.uint = length == 1
    runs: cython.int = 0
    previous: cython.int = 0
    kind: cython.int
    index: cython.int
    for index in range(length):
        kind = text[index]
        if kind >= ord("a") and kind <= ord("z"):
            kind = ord("a")
        elif kind >= ord("A") and kind <= ord("Z"):
            kind = ord("A")
        elif kind >= ord("0") and kind <= ord("9"):
            kind = ord("0")
        elif kind >= 0x80:
            kind = previous or 0x80
        if kind != previous and runs < 4:
            state = mix(state, kind)
            runs += 1
        previous = kind
    return state


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def describe(
    text: cython.p_const_uchar,
    length: cython.int,
    folded: cython.p_const_uchar,
    folded_length: cython.int,
    flags: cython.uint,
    dictionary: Dictionary,
) -> Features:
    found = cython.declare(Features)
    hashes = cython.declare(cython.uint[FORM_FEATURES])
    index: cython.int
    size: cython.int
    part: cython.int = folded_length
    while part > 0 and folded[part - 1] != ord("-"):
        part -= 1
    found.spelling = fingerprint(text, length)
    found.folded = fingerprint(folded, folded_length)
    found.last_part = found.folded
    if 0 < part < folded_length:
        found.last_part = fingerprint(folded + part, folded_length - part)
        flags = flags or ~dictionary.flags(folded + part, folded_length - part)

    for index in range(4):
        size = min(index + 1, folded_length)
        hashes[index] = fingerprint(folded + folded_length - size, size)
    hashes[4] = fingerprint(folded, part or min(3, folded_length))
    hashes[5] = shape(text, length)
    hashes[6] = flags
    # A capital says more of a name or of an unknown word than of a common one.
    hashes[7] = mix(mix(hashes[5], flags == 0), min(folded_length, 6))
    for index in range(FORM_FEATURES):
        found.forms[index] = (
            index * ROWS_PER_FEATURE + mix(mix(hashes[index], 0), 0) % ROWS_PER_FEATURE
        )
    return found


def features(spelling: str, folded: str, flags: int, dictionary: Dictionary) -> Features:
    """Return the features of a spelling as a dict."""
    # The dictionary reads up to eight bytes past a word.
    text: bytes = spelling.encode() + bytes(8)
    lower: bytes = folded.encode() + bytes(8)
    return describe(text, len(text) - 8, lower, len(lower) - 8, flags, dictionary)
