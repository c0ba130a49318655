"""Read dates as documents print them, and never guess between day and month."""

import re
from contextlib import suppress
from datetime import date

from termex.errors import AmbiguousError, InputError, OptionError
from termex.rules.readings import only, quoted

DATE_ORDERS = ("day first", "month first")

_FIRST_YEAR = 1950  # a year of two digits lies in the hundred from this one
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {name[:3]: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
MONTH = rf"(?a:{_MONTH_NAMES.replace(' ', '|')}|sept|{'|'.join(_MONTHS)})(?![a-z])"
_ORDINAL = r"(?:\s?(?:st|nd|rd|th))?"
_GAP = r"[\s,./-]{0,4}"
_YEAR = r"[12]\d{3}|['’]?\d\d(?!,\s?\d{4})"
# Each spelling has three groups, in the order of its key. In "??y", day and month may swap.
_SPELLINGS = [
    ("ymd", r"([12]\d{3})[-/.](\d\d?)[-/.](\d\d?)"),
    ("ymd", r"((?:19|20)\d\d)([01]\d)([0-3]\d)"),
    ("ymd", rf"([12]\d{{3}})[\s/-]({MONTH})[\s/-](\d\d?)(?!,?\s?\d{{4}})"),
    ("??y", rf"(\d\d?)\s?[-/.‐‑–]\s?(\d\d?)\s?[-/.‐‑–]\s?({_YEAR})"),
    ("dmy", rf"(\d\d?){_ORDINAL}(?:\sday)?(?:\sof)?{_GAP}({MONTH}){_GAP}({_YEAR})"),
    ("mdy", rf"({MONTH}){_GAP}(\d\d?){_ORDINAL}(?:[/-]|[\s,.]{{1,3}}(?=\d{{4}}|['’]))({_YEAR})"),
]
_DATE = re.compile(
    rf"(?<!\w)(?<!\d[./])(?:{'|'.join(pattern for _, pattern in _SPELLINGS)})(?!\d|[./:]\d)", re.I
)
_EARLIER_DAY = re.compile(rf"(?<![\w:./-])\d\d?{_ORDINAL} ?(?:[-–&]|to|or|and) ?\Z", re.I)


def parse_date(text: str, order: str | None = None) -> date:
    """Return the one date in the text.

    `order` is "day first" or "month first", and decides a date that can be read both ways.
    No date raises an InputError. Several dates, or two readings, raise an AmbiguousError.
    """
    if order is not None and order not in DATE_ORDERS:
        raise OptionError(f'order cannot be {order!r}. Give "day first" or "month first".')
    text = " ".join(text.split())
    return only((_date(match, order) for match in _DATE.finditer(text)), text, "date")


def _date(match: re.Match[str], order: str | None) -> date:
    last = match.lastindex or 0
    parts = [_number(part) for part in match.groups()[last - 3 : last]]
    fields = _SPELLINGS[last // 3 - 1][0]
    if fields == "dmy" and _EARLIER_DAY.search(match.string[: match.start()][-12:]):
        raise AmbiguousError(f"{quoted(match.string)} holds more than one date.")
    readings = []
    for layout in ("dmy", "mdy") if fields == "??y" else (fields,):
        year, month, day = (parts[layout.index(field)] for field in "ymd")
        if year < 100:
            year = _FIRST_YEAR + (year - _FIRST_YEAR) % 100
        with suppress(ValueError):
            readings.append(date(year, month, day))
    if not readings:
        raise InputError(f"{quoted(match[0])} is not in the calendar.")
    if len(set(readings)) == 1:
        return readings[0]
    if order is None:
        raise AmbiguousError(
            f"{quoted(match[0])} is {readings[0]} or {readings[1]}. "
            'Set dates = "day first" or "month first".'
        )
    return readings[DATE_ORDERS.index(order)]


def _number(part: str) -> int:
    return _MONTHS[part[:3].lower()] if part.isalpha() else int(part.lstrip("'’"))
