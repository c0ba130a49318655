"""Find the amount, number or date that a sentence gives for a label.

A value counts only if the words between the two tie it to the label. So `a base salary at an annual
rate of $5` gives one, and `besides his base salary, a car allowance of $5` does not.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from termex.documents.raised import MARKS
from termex.languages.english import word_lists as lists
from termex.languages.english.dates import DATE
from termex.languages.english.figures import CURRENCY
from termex.languages.english.sentences import first_sentence, last_sentence
from termex.rules.numbers import CURRENCY_NAME, NUMBER_WORD, SCALE_WORD, SHORT_SCALES, amounts_in

# How closely a sentence ties a value to its label.
DIRECT, DISTANT = range(2)
Tied = tuple[int, list[str]]

_REACH = 400  # characters either side of a label
_BREAK = re.compile(r"[\n\t;]")
_NUMBER_WORD = re.compile(rf"\b(?:{NUMBER_WORD})\b")
_DIGIT = re.compile(r"\d")
_SCALE = rf"(?:[ -]?(?:(?:{SCALE_WORD}|hundred|thou|grand)s?|{'|'.join(SHORT_SCALES)})\b)"
# A stray space or letter stays in the figure, so that it is found doubtful and not cut short.
_DIGITS = rf"\.?\d(?:\w|[.,'’/]\d|(?:, | ,| )\d{{3}}\b|\. \d\d\b| \d/\d)*+{_SCALE}?"
_FIGURE = rf"(?<![\w.,/]){_DIGITS}"
_IN_WORDS = (
    rf"(?:(?:{NUMBER_WORD}|hundred|{SCALE_WORD}|half)\b(?:[ ,-]+|(?=\())(?:and )?"
    rf"(?:\w\w/100\w* )?){{1,14}}"
)
_MONEY = (
    rf"(?:{CURRENCY} ?){{1,2}}[-−(]?{_DIGITS}(?:\){_SCALE}?)?"
    rf"|{_FIGURE} ?(?:{CURRENCY}|{CURRENCY_NAME}|cents\b|pence\b|¢)|\b\d[\d.]*[pc]\b"
)
_PERCENT = rf"{_FIGURE}\)? ?(?:%|per ?cent\b|basis points\b|bps\b)"
_NUMBER = rf"(?:{CURRENCY} ?)?{_FIGURE}(?: ?%)?"
_FOUND = {"money": _MONEY, "percent": _PERCENT, "integer": _NUMBER, "decimal": _NUMBER}
_RANGE = re.compile(
    rf" ?(?:[-–—]|to|or|through|×) ?(?:{CURRENCY} ?)?{_FIGURE}(?: ?%)?[^,;]{{0,20}}", re.I
)
_SHARED_SCALE = re.compile(rf" and {CURRENCY}[\d.]+ (?:{SCALE_WORD})")  # $1.2 and $1.5 million
_SPELLED = re.compile(r"([a-z ,-]+ (?:thousand|hundred)) dollars ?", re.I)
_WHOLE = re.compile(r"(\$) ?([\d,]+)(?:\.00)?")
_OTHER_END = re.compile(rf" and (?:{CURRENCY} ?)?{_FIGURE}(?: ?%)?", re.I)
_REFERENCE = re.compile(
    r"\b(?:section|article|paragraph|clause|exhibit|schedule)s? \d[\w.]*(?:\(\w+\))*", re.I
)

_CHANGES = frozenset(lists.CHANGE_WORDS.split())
_VERB = frozenset(lists.LINKING_VERBS.split())
_TIE = _VERB | _CHANGES | frozenset(lists.LINKING_WORDS.split())
_MODIFIER = re.compile(rf"(?:{'|'.join(lists.MODIFIER_OPENERS.split())})\b")
_ANOTHER = re.compile(rf"\b(?:{'|'.join(lists.OTHER_SUBJECT_OPENERS.split())})\b")
_CHANGED = re.compile(rf"\b(?:{'|'.join(sorted(_CHANGES))})\b", re.I)
_OWNED = re.compile(
    r"\b(?:[A-Z]\w+|services?|employment|term|year|period|hereunder|rendered|\d{4})\Z"
)
_AS_OBJECT = re.compile(
    r"(?<!amount )(?<!rate )(?<!total )(?<!value )(?<!date )(?<!sum )\b(?:of|on|to|in|from|than)"
    r"(?: (?:the|his|her|its|such|your|\S+['’]s))?"
    r"(?: (?:annual|then|current))* \Z",
    re.I,
)
# After these the label names a part of the thing, a change in it, or another thing of its kind.
_AS_PART = re.compile(
    r"\b(?:(?:(?:increase|raise|reduction|decrease|change|portion|balance|part|excess|remainder)s?"
    r" (?:in|of|to)|based (?:up)?on)(?: the| his| her| its| such| your|(?: \S+){1,2}['’]s)?"
    r"(?: annual)?|unpaid|accrued|remaining|deferred|additional|pro-?rated|prior|previous"
    r"|former) \Z",
    re.I,
)
_ON_THE_WAY = re.compile(  # what "rose" passes on its way "to" the new value
    rf" (?:(?:by|from) )?(?:approximately )?(?:{_MONEY}|{_PERCENT})(?: (?:per|a) \w+)?"
    rf"(?:,? \(?or (?:{_MONEY}|{_PERCENT})[,)]?)?(?= to )",
    re.I,
)
_DIFFERENCE = re.compile(r" (?:per annum )?(?:higher|lower|more|less than|greater|above|below)\b")
_PER_PART = re.compile(r"\bper (?:\w+ ){0,2}(?:share|unit|employee)\b")
# The values of a series each have their own time, and those of a sum their own form.
_TERM = (
    r"(?: (?:per|a) \w+)?,? (?:(?:for|in|during|from|through|until|effective|commencing|beginning)"
    r"\b|thereafter|respectively)"
)
_NEXT_TERM = re.compile(
    rf"{_TERM}[^$€£%;]{{0,70}}?(?:,|,? and|,? plus) (?:\(\w{{1,3}}\) )?|,? and (?=\S+, respect)"
)
_HAS_TERM = re.compile(_TERM)
_SUPPOSED = re.compile(r"\b(?:if|assum(?:e|es|ing)|example|compared (?:to|with))\b[^,]*\Z", re.I)
_SIGNS = {"(pound)": "£", "(euro)": "€", "(yen)": "¥"}  # as EDGAR's plain text spells them
_SPELLED_SIGN = re.compile(r"\((?:pound|euro|yen)\)(?= ?\d)", re.I)
_ASIDE_FROM = re.compile(
    r"(?<=\w)(?:,? (?:subject to|provided|plus|but|together with|in addition to)"
    r"|,? and (?:\w+ ){0,2}(?:shall|will|may|an?)) "
)
_OTHER_PAYMENT = re.compile(r"\b(?:bonus|allowance|increase|reimburse|severance)", re.I)
_AS_MEASURE = re.compile(r"(?:(?:%|percent|months?|years?)\)?['’]?(?: of)?|times)(?: \S+){0,2} \Z")
_ASIDE = re.compile(r"\((?:[^()$€£%]|\(\w+\))*\)|, [^,$€£%]{3,120},(?= )")
_WORD = re.compile(r"[\w'’-]+")
_DEFINES = re.compile(
    r"\((?:[\w ,]{0,70} )?[“\"'‘]{1,2}(?:[A-Z]\w+ )?\Z|\(the \Z|,? (?:referred to|known) "
    r"(?:\w+ )?as (?:the )?[“\"]?\Z"
)
_NOUN_FOLLOWS = re.compile(r" (?!payable|paid|with|during|plus|that|which|from|after)[a-z]{4}")
_PER_PERIOD = re.compile(
    r"\)?(?:,? (?:per|a|an|each|in|as|his|her|annual\w*|year\w*|annum|month\w*|cash|share|gross"
    r"|aggregate|total|initial|minimum|starting))* "
)
_RELATIVE = re.compile(
    r"\b(?:after|before|following|prior to|(?<!as )of|than|or|by|exceeds?) (?:the )?\Z", re.I
)


def sentence_after(text: str, start: int) -> str:
    """Return the rest of the sentence."""
    return first_sentence(_BREAK.split(_plain(text[start : start + _REACH]), 1)[0])


def _plain(text: str) -> str:
    return _SPELLED_SIGN.sub(lambda name: _SIGNS[name[0].lower()], MARKS.sub("", text))


def values_in_sentence(text: str, label: re.Match[str], type_name: str) -> Tied | None:
    """Return how closely the label's sentence ties values to it, and their texts."""
    start = max(label.start() - _REACH, 0)
    after = sentence_after(text, label.end())
    if not (
        _DIGIT.search(text, start, label.end() + _REACH) or _NUMBER_WORD.search(after[:60].lower())
    ):
        return None
    before = last_sentence(_BREAK.split(_plain(text[start : label.start()]))[-1])
    following = _following(before, after, type_name, label[0].lower().split())
    if following and following[0] == DIRECT:
        return (DISTANT, following[1]) if _SUPPOSED.search(before) else following
    preceding = _preceding(before, after, type_name)
    return (preceding[0], [preceding[1]]) if preceding else following


def values_under(sentence: str, title: str, type_name: str) -> list[str]:
    """Return the values in the sentence that opens a clause, unless they are another thing's."""
    verb = re.search(r"\b(?:shall|will|is|are|agrees?|must)\b", sentence)
    aside = _ASIDE_FROM.search(sentence, verb.end() if verb else 0)
    values = values_in(sentence[: aside.start()] if aside else sentence, type_name)
    other = _OTHER_PAYMENT.search(sentence, 0, values[0].start()) if values else None
    if other and other[0].lower() not in title.lower():
        return []
    # A bare number in a clause may count anything, so there must be no other.
    if type_name in ("integer", "decimal") and len(values_in(sentence, type_name)) > 1:
        return []
    return [with_range(sentence, value) for value in values]


def values_in(sentence: str, type_name: str) -> list[re.Match[str]]:
    """Return what looks like a value of the type. A date's figures are no numbers."""
    if type_name == "date":
        return list(DATE.finditer(sentence))
    for other in (DATE, _REFERENCE):
        sentence = other.sub(lambda match: "X" * len(match[0]), sentence)
    return list(_pattern(type_name).finditer(sentence))


@cache
def _pattern(type_name: str) -> re.Pattern[str]:
    """Return the pattern of a type's values, which may be in words too: `thirty (30)`."""
    found = _FOUND[type_name]
    spelled = rf"\b{_IN_WORDS}(?:(?:{CURRENCY_NAME}|per ?cent) ?)?(?:and [\w -]{{2,20}} cents )?"
    unit = {"money": CURRENCY_NAME, "percent": r"per ?cent\b"}.get(type_name, "")
    return re.compile(
        rf"{spelled}\((?:{found})\)?|{spelled}\({_FIGURE}\) ?{unit}|(?:(?<!\w)[-−(])?(?:{found})\)?"
        rf"|\b(?:(?:{NUMBER_WORD}|hundred|{SCALE_WORD}|half)\b[ -]?){{1,9}}{unit}",
        re.I,
    )


def _following(before: str, after: str, type_name: str, label: list[str]) -> Tied | None:
    after = after.replace(" in no event ", " not ", 1)
    if type_name in ("money", "percent") and _CHANGED.search(before[-60:] + after[:80]):
        after = _ON_THE_WAY.sub("", after, 1)
    values = values_in(after, type_name)
    for place, value in enumerate(values[:3]):
        gap, text = after[: value.start()], with_range(after, value)
        if _DIFFERENCE.match(after, value.end()) or _PER_PART.search(gap):
            return None
        # After a bare comma another clause begins, unless a comma ends the value too.
        is_set_off = after.startswith(",", value.end()) and not _AS_OBJECT.search(before[-60:])
        if gap.strip() == "," and not (is_set_off or type_name == "date"):
            return None
        if text.startswith("(") and before.strip() and not _WORD.search(gap):
            text = text.strip("()")  # "the salary ($5,000) is paid" has no minus
        if gap.count("(") > gap.count(")"):
            gap = gap.replace("(", " ")
        words = [word for word in _WORD.findall(_ASIDE.sub(" ", gap)) if word.lower() not in label]
        closeness = _closeness(before[-60:], words, type_name)
        if closeness is not None:
            return closeness, [text, *_later_terms(after, values[place:])]
    if type_name in ("money", "percent"):  # "The premium is 500." has no sign of its type.
        for value in values_in(after, "decimal")[:1]:
            if _AS_PART.search(before[-60:]) or (values and values[0].start() <= value.start()):
                break
            between = set(_WORD.findall(after[: value.start()]))
            is_bare = not after[value.end() :].strip(" ,.") or after.startswith(
                (",", " and", " per ", " a year", " annually"), value.end()
            )
            if (
                is_bare
                and between <= _VERB - _CHANGES | {"of", "at"}
                and not _AS_OBJECT.search(before[-60:])
            ):
                return DIRECT, [value[0]]
    return None


def _later_terms(sentence: str, values: list[re.Match[str]]) -> Iterator[str]:
    """Yield the rest of `$5 for 2004, $6 for 2005 and $7 thereafter`."""
    for value, following in pairwise(values):
        link = _NEXT_TERM.match(sentence, value.end())
        is_next = link and link.end() == following.start()
        if not (is_next and _HAS_TERM.match(sentence, following.end())):
            return
        yield with_range(sentence, following)


def _closeness(before: str, words: list[str], type_name: str) -> int | None:
    """Return how closely these words tie a later value to a label, or None if they do not."""
    cut = len(words)
    while cut and words[cut - 1].lower() in _TIE:
        cut -= 1
    middle, ties = " ".join(words[:cut]), [word.lower() for word in words[cut:]]
    has_verb = not _VERB.isdisjoint(ties)
    if "and" in ties and not (type_name == "date" and "made" in ties):
        return None
    if type_name != "date" and ties[-1:] in (["in"], ["on"], ["the"], ["a"], ["an"]):
        return None
    if type_name == "date" and "to" in ties and before.endswith("from the "):
        return None
    if _AS_PART.search(before) and not (ties[-1:] == ["to"] and "equal" not in ties):
        return None
    if ("less" in ties and "than" not in ties) or ties[-2:] == ["of", "which"]:
        return None
    if "total" in ties[:1] and before.endswith(" and "):
        return None
    if not _CHANGES.isdisjoint(ties) and "to" not in ties:
        return None  # "Sales rose $5" gives the change.
    if type_name == "money" and _AS_MEASURE.search(before) and ties[:1] != ["of"]:
        return None  # "50% of the fee ($5)"
    # In "the tax on the premium is $5", the premium is not the subject.
    if (has_verb or middle) and _AS_OBJECT.search(before):
        return None
    if not middle:
        return DIRECT
    judged = middle.replace(" and ", " ") if "rate" in ties and " a " not in middle else middle
    if not ties or cut > 25 or _ANOTHER.search(judged):
        return None
    if not (
        _MODIFIER.match(middle)
        or (words[0] in _VERB and re.search(r"\b(?:paid|payable)\b", middle))
    ):
        return None
    is_new_thing = ties[0] == "of" and (re.search(r"\ban?\b", middle) or not _OWNED.search(middle))
    is_tied = has_verb or "of" in ties or "at" in ties
    return DISTANT if is_tied and not is_new_thing else None


def _preceding(before: str, after: str, type_name: str) -> tuple[int, str] | None:
    """Read `$5 (the "Fee")` and `a $5 fee`."""
    definition = _DEFINES.search(before) if after[:1] in "”\"'’)" else None
    if definition:
        before = before[: definition.start()].rstrip() + " "
    values = values_in(before, type_name) if _DIGIT.search(before) else []
    if not values or (_RELATIVE.search(before[: values[-1].start()]) and type_name == "date"):
        return None
    value, gap = values[-1], before[values[-1].end() :]
    if len(values) > 1 and _RANGE.match(before, values[-2].end()):
        return DIRECT, before[values[-2].start() : value.end()]
    has_sign = type_name in ("money", "percent")
    modifies = has_sign and not (gap == " " and _NOUN_FOLLOWS.match(after))
    if (definition or modifies) and _PER_PERIOD.fullmatch(gap):
        return DIRECT if definition else DISTANT, with_range(before, value)
    if (
        definition
        and has_sign
        and len(values) == 1
        and not _ANOTHER.search(_ASIDE.sub("", gap)[:25])
    ):
        return DISTANT, with_range(before, value)
    return None


def _said_otherwise(value: str, figure: str) -> str:
    """Return the figure that the words of `Ninety Dollars ($95)` would have, if it differs."""
    words, digits = _SPELLED.fullmatch(value.partition("(")[0]), _WHOLE.fullmatch(figure)
    said = amounts_in(words[1]) if words and digits else []
    if not (said and digits) or said[0].value == int(digits[2].replace(",", "")):
        return ""
    return f"{digits[1]}{said[0].value:,}"


def with_range(sentence: str, value: re.Match[str]) -> str:
    """Return a value's figures. The rest of `10 to 20` stays, to make it ambiguous."""
    rest = _RANGE.match(sentence, value.end())
    if rest is None and sentence.endswith("between ", 0, value.start()):
        rest = _OTHER_END.match(sentence, value.end())
    if rest is None and value[0][-1].isdigit():
        rest = _SHARED_SCALE.match(sentence, value.end())
    spelled = value[0][0].isalpha() and "(" in value[0]
    text = re.sub(r"^.*\(|\)", "", value[0]) if spelled else value[0]
    if spelled and (other := _said_otherwise(value[0], text)):
        text = f"{other} or {text}"
    text += rest[0] if rest else ""
    if text.count("(") == text.count(")"):
        return text
    return text.lstrip("(") if text.count("(") > text.count(")") else text.removesuffix(")")
