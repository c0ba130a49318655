"""Where a sentence ends. The scanner has its own rule, on bytes, in boundaries.py."""

import re
from collections.abc import Iterator

from termex.languages.english import word_lists as lists

# A capital after "etc." starts a new sentence.
_ALWAYS = frozenset(f"{lists.ABBREVIATIONS} {lists.COMPANY_FORMS}".split()) - {"etc"}
_WITH_CAPITAL = frozenset(lists.BEFORE_NAMES.split()) | {"no"}
_BEFORE_NUMBERS = frozenset(f"{lists.BEFORE_NUMBERS} {lists.BEFORE_AMOUNTS}".split())
_LONGEST = max(map(len, _ALWAYS | _WITH_CAPITAL | _BEFORE_NUMBERS))

_LAST_WORD = re.compile(r"(?<![\w&/-])[A-Za-z]+\Z")
_INITIAL_OR_CONSONANTS = re.compile(r"[A-Z]|[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]+")  # J, Rd
_NUMBER_FOLLOWS = re.compile(r"\.\s+(?:[A-Z]+ )?\S*\d")  # No. 5, or No. AB-12
# In "5. 3. 2024" and "$1. 5 million", the periods are within one value.
_STOP = re.compile(
    r"""[.!?](?!(?<=\d\.) \d[\d.,]*+(?! (?![mb]illion)[^\W\d]))[”")]?(?= +[^a-z ]|\Z)"""
)
_CLOSING = tuple(".:;!?")


def is_abbreviation(text: str, end: int) -> bool:
    """Tell whether the word before `end` takes a period that does not end a sentence."""
    if not (match := _LAST_WORD.search(text, max(end - _LONGEST, 0), end)):
        return False
    word = match[0].lower()
    if word in _ALWAYS or _INITIAL_OR_CONSONANTS.fullmatch(match[0]):
        return True
    if word in _WITH_CAPITAL and not match[0].islower():
        return True
    return word in _BEFORE_NUMBERS and _NUMBER_FOLLOWS.match(text, end) is not None


def sentence_ends(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Yield each mark that ends a sentence, with any quotation mark or bracket after it."""
    for stop in _STOP.finditer(text, start):
        if stop[0][0] != "." or not is_abbreviation(text, stop.start()):
            yield stop


def first_sentence(text: str) -> str:
    """Return the first sentence, without the mark that ends it."""
    stop = next(sentence_ends(text), None)
    return text[: stop.start()] + stop[0][1:].strip(")") if stop else text


def is_finished(line: str) -> bool:
    """Tell whether a line stops at the end of a sentence or a clause."""
    return line.rstrip('”")').endswith(_CLOSING)
