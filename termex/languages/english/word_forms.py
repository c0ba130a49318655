# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""A word's singular, and the key that its variants share.

Variants are such as top-up and topup, U.S. and US, or colour and color.
"""

import cython
from cython.cimports.libc.string import memcmp, strlen
from cython.cimports.termex.languages.characters import is_capital, is_digit, is_letter
from cython.cimports.termex.languages.english.dictionary import RULE_SHIFT, PluralRule
from cython.cimports.termex.languages.english.word_kinds import WordKind, kinds_of

LONGEST_LAST_PART = cython.declare(cython.int, 16)


def ends_with(word: Text, ending: cython.p_const_char) -> cython.bint:
    size: cython.Py_ssize_t = strlen(ending)
    return word.length > size and memcmp(word.data + word.length - size, ending, size) == 0


def guess(cut: cython.int, ending: cython.p_const_char) -> Stemming:
    return Stemming(cut, Text(cython.cast(cython.p_const_uchar, ending), strlen(ending)), True)


def listed(entry: cython.uint, dictionary: Dictionary) -> Stemming:
    rule: cython.pointer[cython.const[PluralRule]] = dictionary.rules + (entry >> RULE_SHIFT & 0xFF)
    return Stemming(rule.cut, Text(cython.address(rule.ending[0]), rule.length), False)


def has_suffix_in_y(word: Text) -> cython.bint:
    """Is this unknown word in -ies the plural of one in -y, like "modality" and not "selfie"?"""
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


def add_key(word: Text, folded: Text, dictionary: Dictionary, out: Buffer) -> cython.int:
    """Append the key, in the case that `word` has. `keeps_space` has the same rules for phrases."""
    text: cython.p_const_uchar = word.data
    if folded.length != word.length:  # a few letters change their width with their case
        folded = word
    start: cython.Py_ssize_t = 0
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


def add_part(part: Text, folded: Text, dictionary: Dictionary, out: Buffer) -> cython.int:
    american: Text = dictionary.american(folded)
    if american.data == folded.data:
        out.append(part.data, part.length)
    else:
        kept: cython.p_uchar = out.extend(american.length)
        for index in range(american.length):
            kept[index] = american.data[index] - 32 * is_capital(part.data[min(index, 1)])
    if kinds_of(american) & WordKind.DIFFERENT_WORD:
        out.append(b"~", 1)  # so that coop is not co-op
