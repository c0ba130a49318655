# cython: boundscheck=False, wraparound=False, cdivision=True
"""A word's key, which all its variants share: top-up and topup, U.S. and US, colour and color."""

import cython
from cython.cimports.termex.languages.characters import is_capital, is_digit, is_letter
from cython.cimports.termex.languages.english.dictionary import Dictionary
from cython.cimports.termex.languages.english.word_kinds import WordKind, kinds_of
from cython.cimports.termex.native.buffer import Buffer, Text, decode, encode, view


def add_key(word: Text, folded: Text, dictionary: Dictionary, out: Buffer) -> cython.int:
    """Append the key, in the case that `word` has. `keeps_space` has the same rules for phrases."""
    text: cython.p_const_uchar = word.data
    if folded.length != word.length:  # a few letters change their width with their case
        folded = word
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t
    for end in range(1, word.length + 1):
        if end < word.length and text[end] not in b"-. ":
            continue
        if end + 1 < word.length and text[end] == ord(".") and is_digit(text[end + 1]):
            continue
        size: cython.Py_ssize_t = end - start
        add_part(Text(text + start, size), Text(folded.data + start, size), dictionary, out)
        start = end + 1
        if start < word.length and text[end] != ord("."):
            lone: cython.bint = start + 1 == word.length and is_letter(text[start]) and size > 1
            if lone or (is_digit(text[end - 1]) and is_digit(text[start])):
                out.append(b" ", 1)
        elif start >= word.length:
            break
    return 0


def add_part(part: Text, folded: Text, dictionary: Dictionary, out: Buffer) -> cython.int:
    american: Text = dictionary.american(folded)
    index: cython.Py_ssize_t
    if american.data == folded.data:
        out.append(part.data, part.length)
    else:
        kept: cython.p_uchar = out.extend(american.length)
        for index in range(american.length):
            kept[index] = american.data[index] - 32 * is_capital(part.data[min(index, 1)])
    if kinds_of(american) & WordKind.DIFFERENT_WORD:
        out.append(b"~", 1)  # so that coop is not co-op
    return 0


def key_of(word: str, dictionary: Dictionary) -> str:
    """Return the key of a word in any case."""
    folded = encode(word.lower())
    out: Buffer = Buffer()
    add_key(view(folded), view(folded), dictionary, out)
    return decode(Text(out.data, out.size))
