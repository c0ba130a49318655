"""Find the stretches of a sentence that look like a value of some type."""

import re

from termex.languages.english.dates import DATE
from termex.languages.english.figures import CURRENCY, UNREAD
from termex.rules import numbers
from termex.rules.durations import DURATION

Mention = re.Match[str]

_AMOUNT = re.compile(
    rf"(?-x:{numbers.SPELLED_OUT}(?: ?\([^()]*\d[^()]*\)(?: {numbers.CURRENCY_NAME})?)?)"
    rf"| (?![-–]\s) ,? {numbers.NUMBER.pattern}",
    re.I | re.X,
)
_SIGNS = {"money": numbers.ANY_CURRENCY, "percent": numbers.PERCENT}
# The 500 of "The premium is 500" needs no sign of its type.
_BARE = re.compile(r"(?<= is | be | of | at )(?!(19|20)\d\d\b)\d+([,.]\d+)*+(?=,|\Z| (and|per|a) )")
# The other end of a range, another figure, or stray characters. They make a value doubtful.
_RIVAL = re.compile(
    rf" ?(?:[-–—]|to|or|through|×) ?(?:{CURRENCY} ?)?\d[^,;]{{0,20}}|\. \d\d?\b(?: [mb]illion)?"
    r"|(?:[,.]?\w|(?:, | ,)\d{3}| \d|/\d| (?:hundred|thou|grand)\b)*",
    re.I,
)
_MORE_TIME = re.compile(rf"(?<=\w),?\ (?:and\ )?(?:{DURATION.pattern})", DURATION.flags)


def mentions_in(sentence: str, type_name: str) -> list[Mention]:
    """Return what looks like a value of the type. A date's figures are no numbers."""
    if type_name in ("date", "duration"):
        return list((DATE if type_name == "date" else DURATION).finditer(sentence))
    amounts = list(_AMOUNT.finditer(DATE.sub(lambda date: "X" * len(date[0]), sentence)))
    if not (sign := _SIGNS.get(type_name)):
        return amounts
    return [each for each in amounts if sign.search(each[0])] or list(_BARE.finditer(sentence))


def text_of(mention: Mention) -> str:
    """Return a mention with whatever casts doubt on it, such as the rest of `10 to 20`."""
    sentence, (start, end) = mention.string, mention.span()
    if UNREAD in (around := sentence[max(start - 4, 0) : end + 8]):
        return around
    rival = _MORE_TIME.match(sentence, end) if mention.re is DURATION else None
    rival = rival or _RIVAL.match(sentence, end)
    text = mention[0] + (rival[0] if rival else "")
    if text.count("(") == text.count(")"):
        return text
    return text.lstrip("(") if text.count("(") > text.count(")") else text.removesuffix(")")
