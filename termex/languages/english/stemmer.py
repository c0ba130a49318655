# cython: boundscheck=False, wraparound=False, cdivision=True
"""How a word would be made singular if it were a plural noun."""

import cython
from cython.cimports.libc.string import memcmp, strlen
from cython.cimports.termex.languages.characters import is_capital
from cython.cimports.termex.languages.english.dictionary import RULE_SHIFT, Dictionary, Rule
from cython.cimports.termex.languages.english.stemmer import Stemming
from cython.cimports.termex.native.buffer import Text

LONGEST_LAST_PART = cython.declare(cython.int, 16)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def ends_with(word: Text, ending: cython.p_const_char) -> cython.bint:
    size: cython.Py_ssize_t = strlen(ending)
    return word.length > size and memcmp(word.data + word.length - size, ending, size) == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def guess(cut: cython.int, ending: cython.p_const_char) -> Stemming:
    return Stemming(cut, Text(cython.cast(cython.p_const_uchar, ending), strlen(ending)), True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listed(entry: cython.uint, dictionary: Dictionary) -> Stemming:
    rule: cython.pointer[cython.const[Rule]] = dictionary.rules + (entry >> RULE_SHIFT & 0xFF)
    return Stemming(rule.cut, Text(cython.address(rule.ending[0]), rule.length), False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_suffix_in_y(word: Text) -> cython.bint:
    """New words in -y have a learned suffix, as in "modality". The others are like "selfie"."""
    stem: Text = Text(word.data, word.length - 3)
    return stem.length > 4 and (
        ends_with(stem, b"it")
        or ends_with(stem, b"og")
        or ends_with(stem, b"c")
        or ends_with(stem, b"r")
        or ends_with(stem, b"h")
        or ends_with(stem, b"om")
        or ends_with(stem, b"op")
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def regular(word: Text) -> Stemming:
    if word.length < 4 or not ends_with(word, b"s"):
        return guess(0, b"")
    if ends_with(word, b"ss") or ends_with(word, b"us") or ends_with(word, b"sis"):
        return guess(0, b"")
    if ends_with(word, b"ics") or ends_with(word, b"itis"):  # a field or a disease
        return guess(0, b"")
    if ends_with(word, b"ies") and has_suffix_in_y(word):
        return guess(3, b"y")
    if (
        ends_with(word, b"sses")
        or ends_with(word, b"xes")
        or ends_with(word, b"shes")
        or (ends_with(word, b"ches") and not ends_with(word, b"caches"))
    ):
        return guess(2, b"")
    return guess(1, b"")


def stemming_of(
    written: Text, folded: Text, entry: cython.uint, dictionary: Dictionary
) -> Stemming:
    if ends_with(written, b"s") and written.length > 2:
        before: cython.p_const_uchar = written.data + written.length - 3
        if is_capital(before[0]) and is_capital(before[1]):  # PCs, APIs
            return Stemming(1, Text(before, 0), False)
    if entry:
        return listed(entry, dictionary)
    # A joined word takes its number from its last part: "sales-men", "log_files".
    start: cython.Py_ssize_t = folded.length
    while start and folded.data[start - 1] != ord("-") and folded.data[start - 1] != ord("_"):
        start -= 1
    if start:
        entry = dictionary.entry(Text(folded.data + start, folded.length - start))
        if entry >> RULE_SHIFT & 0xFF or (entry and folded.length - start > 3):
            return listed(entry, dictionary)
    if ends_with(folded, b"ies"):  # "nanobodies", "subfamilies"
        for start in range(max(2, folded.length - LONGEST_LAST_PART), folded.length - 5):
            entry = dictionary.entry(Text(folded.data + start, folded.length - start))
            if entry >> RULE_SHIFT & 0xFF:
                return listed(entry, dictionary)
    return regular(folded)
