"""Find the scale that a table states for its money, such as "in millions"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain

from termex.documents.sections import Container, Section
from termex.documents.tables.grid import has_value
from termex.documents.tables.table import Table
from termex.languages.english.figures import CURRENCY
from termex.rules.hits import FoundText
from termex.rules.numbers import CURRENCY_NAME, SCALE_WORD, SCALES, SHORT_SCALES

_STATEMENT = re.compile(
    rf"""
    (?: \bin\s | \(\s? | ^ | (?:{CURRENCY}|(?-x:{CURRENCY_NAME})),?\s?(?=[a-z]) | ,\s )
    (?P<name>(?a:{SCALE_WORD})) s?\b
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
_SCALE_AFTER_FIGURE = re.compile(r"\d\)? (\(in [^()]{1,40}\))")
_MAY_STATE = re.compile(r"illion|housand|ILLION|HOUSAND|akh|AKH|rore|RORE|000s?\)")
_HINT = re.compile(rf"{_MAY_STATE.pattern}|000|\(|{CURRENCY}|[A-Z]{{2}}|[Ww]hole")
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
    rf"(?:\d\.\d+|{CURRENCY} ?\d+|\bcents)\)? (?:\w+ ){{0,2}}per\b|par value|numerator"
    r"|\bused (?:in|for|to)\b|\bfor (?:basic|diluted|calculat|comput)",
    re.I,
)
_BASIC_OR_DILUTED = re.compile(r"\W*(?:basic|diluted)(?: and diluted)?\W*", re.I)
_CENTS = re.compile(r"\d?[.,]\d\d(?!\d)|\.\d{4}")


class Scales:
    def __init__(self, document: Container) -> None:
        self._document = document
        self._per_share_labels = cache(_labels_under_per_share)

    def of(self, hit: FoundText) -> int:
        """Return what to multiply an amount by. The nearest statement wins."""
        if hit.table is None:
            if any(map(_names_per_share, hit.labels)):
                return 1
            is_basic = any(map(_BASIC_OR_DILUTED.fullmatch, hit.labels)) and _CENTS.search(hit.text)
            return _first_stated(chain(_own_words(hit), () if is_basic else hit.above)) or 1
        if self._is_per_share(hit, hit.table):
            return 1
        return _first_stated(_surroundings(hit, hit.table)) or self._wider.get(hit.table) or 1

    @cached_property
    def _wider(self) -> dict[Table, int | None]:
        """Find the scales of many tables, as under "Notes to the accounts (in millions)"."""
        scales: dict[Table, int | None] = {}
        _hand_down(self._document, None, scales)
        return scales

    def _is_per_share(self, hit: FoundText, table: Table) -> bool:
        *parents, label = hit.labels
        if any(map(_names_per_share, (label, *hit.headers))):
            return True
        # Below a heading such as "Earnings per share:", the cents show how far it reaches.
        return bool(_CENTS.search(hit.text)) and (
            bool(_BASIC_OR_DILUTED.fullmatch(label))
            or any(map(_names_per_share, parents))
            or label in self._per_share_labels(table)
        )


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


def _first_stated(texts: Iterable[str]) -> int | None:
    return next(filter(None, map(_stated_scale, texts)), None)


def _own_words(hit: FoundText) -> list[str]:
    return [*_SCALE_AFTER_FIGURE.findall(hit.text), *reversed(hit.labels), *reversed(hit.headers)]


def _surroundings(hit: FoundText, table: Table) -> Iterator[str]:
    yield from _own_words(hit)
    for number, row in enumerate(table.rows[: table.header_count + 2]):
        # Another column's header, or another row's label, speaks for that one alone.
        is_caption = len(set(row) - {""}) == 1
        is_header = number < table.header_count or not (number or has_value(table.grid.rows[0]))
        if is_caption or (is_header and not hit.headers):
            yield from dict.fromkeys(row)
        elif number < table.header_count:
            yield row[0]
    yield from (line.text for line in reversed(table.preface))


def _stated_scale(text: str) -> int | None:
    if not _HINT.search(text):
        return None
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


def _names_per_share(label: str) -> bool:
    label = _EXCEPTIONS.sub("", label)
    return bool(_PER_SHARE.search(label)) and not _TOTAL.search(label)


def _labels_under_per_share(table: Table) -> set[str]:
    """Return the labels of the rows that follow such a heading, indented or not."""
    labels = set()
    is_under = False
    for label, *cells in table.rows:
        if label and set(cells) <= {"", label}:
            is_under = _names_per_share(label)
        elif is_under:
            labels.add(label)
    return labels
