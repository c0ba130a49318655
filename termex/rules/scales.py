"""Find the scale that a table states for its money, such as "in millions"."""

import re
from collections.abc import Iterator

from termex.documents.tables.table import Table
from termex.rules.numbers import CURRENCY, CURRENCY_NAME, SCALES, SHORT_SCALES
from termex.rules.passages import Hit

_NAME = "thousand|million|billion|trillion"
_STATEMENT = re.compile(
    rf"""
    (?: \bin\s | \(\s? | ^ | (?:{CURRENCY}|(?-x:{CURRENCY_NAME})),?\s?(?=[a-z]) | ,\s )
    (?P<name>(?a:{_NAME})) s?\b
    (?! \s(?:of\s(?!(?:\w+\s){{0,2}}(?:{CURRENCY}|(?-x:{CURRENCY_NAME})))
        | shares | units | tons | tonnes | barrels) )
    | (?: {CURRENCY}\s?(?:in\s)? | \( | \bin\s ) ['’]? (?P<zeros>000(?:,000)?) (?![\d,.]\d|\d)
    | {CURRENCY}\s?(?:in\s)?['’]? (?P<short>(?a:{"|".join(SHORT_SCALES)})) \b(?![-&'’])
    """,
    re.I | re.X,
)
_EXCEPTIONS = re.compile(r"\b(?:except|excluding|other than)\b[^;)]*", re.I)
_CLAUSE = re.compile(r";|(?<=s),|(?<=s) and ", re.I)
_COUNTS = re.compile(r"\b(?:shares?|units|volumes?)\b", re.I)
_MONEY = re.compile(rf"{CURRENCY}|{CURRENCY_NAME}|amounts and|income", re.I)

_PERIOD = "year|annum|month|quarter|week|day|period|cent|the|books?|statements?"
_PER_SHARE = re.compile(
    rf"\bper[ -](?!(?:{_PERIOD})\b)|/ ?share|\b[ED]PS\b|\b(?:exercise|share|stock|strike) price"
    r"|average grant[- ]date fair value",
    re.I,
)
# These only mention an amount per share: "Dividends ($0.25 per share)", "Income used for EPS".
_TOTAL = re.compile(
    r"(?:\d\.\d+|[$€£] ?\d+|\bcents)\)? (?:\w+ ){0,2}per\b|par value|numerator"
    r"|\bused (?:in|for|to)\b|\bfor (?:basic|diluted|calculat|comput)",
    re.I,
)
_BASIC_OR_DILUTED = re.compile(r"\W*(?:basic|diluted)(?: and diluted)?\W*", re.I)
_CENTS = re.compile(r"\d?[.,]\d\d(?!\d)|\.\d{4}")


def scale_of(hit: Hit) -> int:
    """Return what to multiply an amount by. The nearest statement wins."""
    if hit.table is None:
        return 1
    own = [_EXCEPTIONS.sub("", text) for text in (*hit.labels[-1:], *hit.headers[::-1])]
    if any(map(_is_per_share, own)) or _is_under_per_share(hit, hit.table):
        return 1
    return next(filter(None, map(_stated_scale, _surroundings(hit, hit.table))), 1)


def _surroundings(hit: Hit, table: Table) -> Iterator[str]:
    yield from reversed(hit.labels)
    yield from reversed(hit.headers)
    for number, row in enumerate(table.rows[: table.header_count + 2]):
        # Another column's header, or another row's label, speaks for that one alone.
        if number < max(table.header_count, 1) or len(set(filter(None, row))) == 1:
            yield from row if len(set(filter(None, row))) == 1 or not hit.headers else row[:1]
    yield from (line.text for line in reversed(table.preface))


def _stated_scale(text: str) -> int | None:
    for clause in _CLAUSE.split(_EXCEPTIONS.sub("", text)):
        match = _STATEMENT.search(clause.strip())
        if match is None:
            continue
        subject = match.string[: match.start()][-30:]
        if _COUNTS.search(subject) and not _MONEY.search(subject):
            continue
        if match["name"]:
            return SCALES[match["name"].lower() + "s"]
        if match["zeros"]:
            return 10 ** match["zeros"].count("0")
        return SHORT_SCALES[match["short"].lower()]
    return None


def _is_per_share(label: str) -> bool:
    return bool(_PER_SHARE.search(label)) and not _TOTAL.search(label)


def _is_under_per_share(hit: Hit, table: Table) -> bool:
    """Is this a figure with cents under a heading such as "Earnings per share:"?"""
    if not (hit.labels and _CENTS.search(hit.text)):
        return False
    if _BASIC_OR_DILUTED.fullmatch(hit.labels[-1]) or any(map(_is_per_share, hit.labels[:-1])):
        return True
    heading = ""
    for row in table.rows:
        if row[0] == hit.labels[-1] and _is_per_share(heading):
            return True
        if row[0] and set(row[1:]) <= {"", row[0]}:
            heading = _EXCEPTIONS.sub("", row[0])
    return False
