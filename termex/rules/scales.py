"""Find the scale that a table states for its money, such as "in millions"."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from termex.documents.sections import Container, Section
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
    | (?P<units> \(in\s(?:whole\s|actual\s)?(?-x:{CURRENCY_NAME}) | \bwhole\sdollars )
    """,
    re.I | re.X,
)
_EXCEPTIONS = re.compile(r"\b(?:except|excluding|other than)\b[^;()]*", re.I)
_CLAUSE = re.compile(r";|(?<=s),|(?<=s) and ", re.I)
_COUNTS = re.compile(r"\b(?:shares?|units|volumes?|tons|tonnes|barrels)\b", re.I)
_MONEY = re.compile(rf"{CURRENCY}|{CURRENCY_NAME}|amounts and|income", re.I)
_MAY_STATE = re.compile(r"illion|housand|ILLION|HOUSAND|000s?\)")
_FOR_ALL = re.compile(
    r"\b(?:tables|tabular|all (?:\w+ )?(?:amounts|figures)|unless otherwise|amounts \w+ in this)\b",
    re.I,
)
_NOTES = re.compile(r"notes to\b", re.I)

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


class WiderScales:
    """The scales that hold for many tables, as under "Notes to the accounts (in millions)"."""

    def __init__(self, document: Container) -> None:
        self._document = document

    def of(self, table: Table) -> int | None:
        return self._scales.get(table)

    @cached_property
    def _scales(self) -> dict[Table, int | None]:
        scales: dict[Table, int | None] = {}
        _hand_down(self._document, None, scales)
        return scales


def _hand_down(holder: Container, scale: int | None, scales: dict[Table, int | None]) -> int | None:
    """Note the scale in force at each table, and return the one in force at the end."""
    of_table_above = None
    for place, item in enumerate(holder.contents):
        if isinstance(item, Table):
            # With no text between them, two tables share what was said above the first.
            scales[item] = (None if item.preface else of_table_above) or scale
            of_table_above = _first_stated(line.text for line in item.preface[::-1]) or scales[item]
        elif isinstance(item, Section):
            last = _hand_down(item, _stated_scale(item.title) or scale, scales)
            # The notes' own headings often look as large as the heading above them all.
            if _NOTES.match(item.title) or _is_bracketed(item.title):
                scale = last
        elif _MAY_STATE.search(item.text):
            is_subtitle = isinstance(holder, Section) and place < 2 and _is_bracketed(item.text)
            if is_subtitle or _FOR_ALL.search(item.text):
                scale = _stated_scale(item.text) or scale
    return scale


def _is_bracketed(text: str) -> bool:
    return text.startswith("(") and text.endswith(")")


def scale_of(hit: Hit, wider: WiderScales) -> int:
    """Return what to multiply an amount by. The nearest statement wins."""
    if hit.table is None:
        return 1
    own = [_EXCEPTIONS.sub("", text) for text in (*hit.labels[-1:], *hit.headers[::-1])]
    if any(map(_is_per_share, own)) or _is_under_per_share(hit, hit.table):
        return 1
    return _first_stated(_surroundings(hit, hit.table)) or wider.of(hit.table) or 1


def _first_stated(texts: Iterable[str]) -> int | None:
    return next(filter(None, map(_stated_scale, texts)), None)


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
        if match["units"]:
            return 1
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
