# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Say which of the lists in word_lists.py a word is in."""

import cython
from cython.cimports.termex.languages.characters import is_alphanumeric, is_capital
from cython.cimports.termex.native.hash_map import HashMap, table_of

from termex.languages.english import word_lists as lists

_kinds: dict[str, int] = {}


def enter(kind: cython.uint, words: str) -> None:
    for word in words.split():
        _kinds[word] = _kinds.get(word, 0) | kind


enter(WordKind.GRAMMAR, lists.GRAMMAR_WORDS)
enter(WordKind.DETERMINER, lists.DETERMINERS)
enter(WordKind.PREPOSITION, lists.PREPOSITIONS)
enter(WordKind.SMALL_IN_HEADING, lists.SMALL_IN_HEADINGS)
enter(WordKind.NEVER_A_TERM, f"{lists.QUANTIFIERS} {lists.TITLES} {lists.DAYS_FROM_NOW}")
enter(WordKind.NEVER_A_TERM, lists.FILLERS)
enter(WordKind.SET_NOUN | WordKind.CROSS_REFERENCE, lists.CROSS_REFERENCES)
enter(WordKind.PLACEHOLDER, lists.PLACEHOLDERS)
enter(WordKind.FRAGMENT, lists.FRAGMENTS)
enter(WordKind.LABEL, lists.LABELS)
enter(WordKind.SET_NOUN | WordKind.PREFIX, lists.PREFIXES)
enter(WordKind.SET_NOUN | WordKind.CLOCK, lists.CLOCK_WORDS)
enter(WordKind.SET_NOUN | WordKind.ZONE, lists.ZONE_WORDS)
enter(WordKind.FIELD, lists.FIELD_WORDS)
enter(WordKind.MONTH, lists.MONTHS)
enter(WordKind.WEEKDAY, lists.WEEKDAYS)
enter(WordKind.UNIT, lists.UNITS)
enter(WordKind.COUNT_ENDING, lists.COUNT_ENDINGS)
enter(WordKind.DIFFERENT_WORD, lists.DIFFERENT_WORDS)
enter(WordKind.FOREIGN, lists.FOREIGN_WORDS)
enter(WordKind.BEFORE_NAME, lists.BEFORE_NAMES)
enter(WordKind.BEFORE_NUMBER, lists.BEFORE_NUMBERS)
enter(WordKind.ABBREVIATION, lists.ABBREVIATIONS)
enter(WordKind.INSTITUTION, lists.INSTITUTIONS)
enter(WordKind.ENDING, lists.ENDINGS)
enter(WordKind.SLASHED_NAME, lists.SLASHED_NAMES)
for _phrase in lists.SET_PHRASES.split(","):
    enter(WordKind.SET_NOUN, _phrase.partition("*")[2].split()[0])
    enter(WordKind.SET_PHRASE, "".join(_phrase.replace("*", "").split()))
for _noun in lists.PHRASAL_NOUNS.split():
    _verb, _particle = _noun.split("-")
    enter(WordKind.TAKES_PARTICLE, _verb)
    enter(WordKind.PARTICLE, f"{_particle} {_particle}s")
    enter(WordKind.PHRASAL_NOUN, f"{_verb}{_particle} {_verb}{_particle}s")
KINDS = cython.declare(HashMap, table_of(_kinds))


def kinds_of(folded: Text) -> cython.uint:
    return KINDS.value(folded)


def kinds_in_any_case(text: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.uint:
    room = cython.declare(cython.uchar[PEEK_ROOM])
    return kinds_of(fold_into(room, text, length))


def run_length(text: cython.p_const_uchar) -> cython.int:
    """Count the ASCII letters and digits that start here, up to LONGEST_PEEK."""
    length: cython.int = 0
    while length < LONGEST_PEEK and is_alphanumeric(text[length]):
        length += 1
    return length


def run_start(text: cython.p_const_uchar, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Return where those that stop at `end` start, looking no further back."""
    start: cython.Py_ssize_t = end
    while start > max(end - LONGEST_PEEK, 0) and is_alphanumeric(text[start - 1]):
        start -= 1
    return start


def fold_into(room: cython.p_uchar, text: cython.p_const_uchar, length: cython.Py_ssize_t) -> Text:
    """Copy up to LONGEST_PEEK bytes in lower case."""
    length = min(length, LONGEST_PEEK)
    for index in range(length):
        room[index] = text[index] + 32 * is_capital(text[index])
    return Text(room, length)


def peek_word(text: cython.p_const_uchar, dictionary: Dictionary) -> PeekedWord:
    room = cython.declare(cython.uchar[PEEK_ROOM])
    folded: Text = fold_into(room, text, run_length(text))
    return PeekedWord(folded.length, kinds_of(folded), dictionary.entry(folded))
