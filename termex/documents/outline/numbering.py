"""Read the number that opens a clause or a note, and the title that may follow it."""

import re
from typing import NamedTuple

from termex.languages.english import word_lists as lists
from termex.languages.english.sentences import is_abbreviation

_IN_WORDS, _ORDINALS = [*lists.CARDINALS.split(), "twenty"], lists.ORDINALS.split()
_VALUES = {word: n for words in (_IN_WORDS, _ORDINALS) for n, word in enumerate(words, 1)}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
# The lower a division's rank, the more it holds. Figures rank by how many parts they have.
_RANKS = {"part": -3, "chapter": -2, "article": -1, "item": -1, "note": -1}
_RANKS |= dict.fromkeys(("appendix", "annex", "exhibit", "schedule"), -3)
_ROMAN_RANK, _CAPITAL_RANK, _BRACKET_RANK = 0, 8, 9
NUMBER = re.compile(
    rf"""(?: (?P<word>(?i:{"|".join(_RANKS)}|section|sec\.|clause|paragraph)\s|§\ ?|ss\.)
             \s*(?i:no\.\s*)?\(?
             (?P<named> \d{{1,4}}(?:\.\d{{1,3}})*(?:\.?[A-Z])? | [IVXL]{{1,7}} | [A-Z]
                        | (?i:{"|".join(_VALUES)}) ) (?![\w,]|\.\d) \)?
        | (?P<figures> \d{{1,2}}(?:\.\d{{1,3}})+ | \d{{1,2}}\.[A-K] | \d{{1,2}}\.?\([a-z]\) )
          (?=[.:)]?\s|(?<![A-K])[A-Z][a-zA-Z]{{3}}|\.[A-Z]|\.?\Z)
        | (?P<whole> \d{{1,3}} ) (?=[.)](?:\s|[A-Z][a-zA-Z]|\Z) | \s+[A-Z–—-])
        | (?P<letters> [IVX]{{2,6}} | [A-Za-z] | {"|".join(_ORDINALS).upper()} )
          (?=[.)]\s|\.\Z|(?<=[A-Z]{{5}}):)
        | \( (?P<bracketed> \d\d? | [ivx]{{2,5}} | (?P<twice>[a-z])(?P=twice) | [A-Za-z] ) \) )
        (?P<gap>[\s.:)|–—-]*)""",
    re.X,
)

_SMALL = frozenset(lists.SMALL_IN_TITLES.split())
_NOT_IN_TITLES = re.compile(
    r"\b(?:the|an?|is|are|was|were|be|has|have|shall|will|may|must|can|means|it|you|we|this)\b",
    re.I,
)
_IN_CAPITAL_CLAUSES = re.compile(r"\b(?:SHALL|WILL|HEREBY|ARE)\b(?! \w+$)")
_TITLE_END = re.compile(
    r"(?<!\.[A-Z])[.:](?=\s|\Z)|\.(?=[A-Z][a-z])|\s[–—-]{1,2}\s|--|—|\t|\s{3}|\n|\Z"
)
_SENTENCE = re.compile(
    r"\s(?=(?:This|The|These|Any|All|Each|If|In|No|Neither|Except|Notwithstanding|Nothing|You|We"
    r"|Subject|Upon|During|For|As|It) (?:[a-z]|[A-Z][a-z]+ (?:[a-z]+ [a-z]|shall|will|may|is))"
    r"|THIS (?:[A-Z]+ ){1,2}(?:SHALL|WILL|IS|AND|HAS) )"
)
_CAPITALS = re.compile(r"[^a-z]{4,}?(?=\s[A-Z][a-z]+,? )")
_LISTS_PAGE = re.compile(r"(?:\.\s?\.|\s\s|\t)[\s.]*(?:[A-Z]-)?\d{1,3}\s*(?:\n|\Z)")
_JUSTIFIED = re.compile(r"(?:\w+ {1,4}){1,3}\w+\. ")  # a title whose spaces were stretched
_LONGEST_TITLE = 130
_MOST_PLAIN_WORDS = 6


class Number(NamedTuple):
    """The number of a heading. Those of one series differ in their `value` alone."""

    series: tuple
    value: int
    rank: int
    end: int  # where the title starts
    is_marked: bool  # as a number, by a word or by punctuation

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.series[3], str(self.value))


def numbers_of(text: str) -> list[Number]:
    """Return the readings of the number that opens a text: `(i)` is a letter or a numeral."""
    if not (match := NUMBER.match(text)):
        return []
    word = (match["word"] or "").strip().lower()
    mark = match["named"] or match["figures"] or match["whole"] or match["letters"]
    shape = "()" if match["bracketed"] else ")" if ")" in match["gap"] else ""
    *outer, last = re.split(r"\.?\(|\.|(?<=\d)(?=[A-Z])", (mark or match["bracketed"]).rstrip(")"))
    is_marked = not match["whole"] or bool(match["gap"].strip())
    readings = []
    if last.isdecimal():
        outer, last = ([], outer[0]) if last == "0" and len(outer) == 1 else (outer, last)
        readings.append(("1", int(last), 1 + len(outer)))
    elif last.lower() in _VALUES:
        readings.append(("1", _VALUES[last.lower()], 1))
    else:
        case = "A" if last.isupper() else "a"
        if len(last) == 1 or match["twice"]:  # (aa) follows (z)
            rank = 1 + len(outer) if outer else _CAPITAL_RANK + last.islower()
            readings.append((case, ord(last[0].lower()) - ord("a") + 26 * len(last) - 25, rank))
        if set(last.lower()) <= _ROMAN.keys() and not outer:
            rank = _ROMAN_RANK if last.isupper() else _BRACKET_RANK + 1
            readings.insert(last not in "Ii", (f"{case}i", roman_value(last), rank))
    prefix = tuple(part.lstrip("0") for part in outer)
    return [
        Number(
            (word if word in _RANKS and not outer else "", shape, sort, prefix),
            value,
            _rank(word, shape, sort, rank, bool(outer)),
            match.end(),
            is_marked,
        )
        for sort, value, rank in readings
    ]


def _rank(word: str, shape: str, sort: str, rank: int, has_parts: bool) -> int:
    if word and not has_parts:
        return _RANKS.get(word, 1)
    return max(rank, _BRACKET_RANK) + (sort in "1A") if shape == "()" else rank


def roman_value(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral.lower()]
    signed = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < after else value for value, after in signed)


def title_end(text: str, start: int, run_in: int) -> int:
    """Return where the title ends that starts after a number, or 0 if a sentence starts there."""
    opening = text[start : start + 2 * _LONGEST_TITLE]
    if not (opening[:1].isupper() or opening[:1] == "[" or opening[:1].isdigit()):
        return 0
    stop = _TITLE_END.search(opening)
    assert stop is not None
    if _LISTS_PAGE.match(opening, stop.start()):
        return 0
    if start < run_in <= start + _LONGEST_TITLE:
        return run_in + text.startswith((".", ":"), run_in)
    title = opening[: stop.start()]
    if stop[0].isspace() and not stop[0].strip(" ") and _JUSTIFIED.match(opening):
        stop = _TITLE_END.search(re.sub("  (?= )", "__", opening)) or stop
        title = opening[: stop.start()]
    if is_title(title) or (_is_plain_title(title) and (stop[0] != "." or opening[stop.end() :])):
        return start + stop.start() + (stop[0] in (".", ":"))
    # With no mark to end the title, only the sentence after it shows where it stops.
    for end in (_CAPITALS.match(title), _SENTENCE.search(title)):
        if end and is_title(title[: end.end()].strip()):
            return start + end.end()
    return 0


def is_title(text: str) -> bool:
    """Tell whether a text is short, and has a capital on each word that matters."""
    words = text.split()
    if not (words and len(text) <= _LONGEST_TITLE) or text.endswith((",", ";", " and", " or")):
        return False
    if (text.isupper() and len(words) > 14) or _IN_CAPITAL_CLAUSES.search(text):
        return False
    is_in_capitals = len(words[-1]) > 1 and words[-1].isupper()  # A title may name ACME INC.
    return (
        all(not word[0].islower() or word.strip(",;.") in _SMALL for word in words)
        and any(word.isalpha() and len(word) > 2 for word in re.split(r"\W+", text))
        and (is_in_capitals or not is_abbreviation(text, len(text)))
        and words[-1] not in ("the", "of", "a", "to")
    )


def _is_plain_title(text: str) -> bool:
    """Tell whether a text with one capital is a few words and no sentence: `Governing law`."""
    words = text.split()
    return (
        1 < len(words) <= _MOST_PLAIN_WORDS
        and text[0].isupper()
        and text[-1].isalpha()
        and words[-1] not in _SMALL
        and not (_NOT_IN_TITLES.search(text) or is_abbreviation(text, len(text)))
    )
