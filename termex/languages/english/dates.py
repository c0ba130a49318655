"""Find dates as English text spells them, with each reading that their figures allow."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from termex.languages.english import word_lists

DAY_FIRST, MONTH_FIRST = DATE_ORDERS = ("day first", "month first")
YEAR_FIRST = "year first"  # of 25-03-14, which only a whole column can show

_MONTH_NAMES = word_lists.MONTH_NAMES.split()
_MONTHS = {name[:3]: number for number, name in enumerate(_MONTH_NAMES, 1)}
MONTH = rf"(?a:{'|'.join(_MONTH_NAMES)}|sept|{'|'.join(_MONTHS)})(?![a-z])"
ORDINAL = r"(?:\s?(?:s ?t|[nr] ?d|t ?h))?"  # Text from a PDF may part raised letters.
_DAYS = {name: number for number, name in enumerate(word_lists.ORDINALS.split(), 1)}
_DAYS |= {f"twenty {name}": 20 + number for name, number in _DAYS.items() if number < 10}
_DAYS |= {"thirtieth": 30, "thirty first": 31}
_DAY = rf"\d\d?|(?<!ty.)(?a:{'|'.join(_DAYS).replace(' ', '[ -]')})(?= (?:day|of|\()|,? \d{{4}})"
_DAY_OF = r"(?:\s\(\d\d?\w\w\))?(?:\sday)?(?:\sof)?"
_GAP = r"[\s,./-]{0,4}"
_YEAR = r"[12]\d{3}|['’]?\d\d(?!,\s?\d{4})"
_BEFORE_YEAR = r"(?:[/-]|[\s,.]{1,3}(?=\d{4}|['’]))"
# Each spelling has three groups, in the order of its key. In "??y", day and month may swap.
_SPELLINGS = [
    ("ymd", r"([12]\d{3})(?:[-/.年_]|\. )(\d\d?)(?:[-/.月_]|\. )(\d\d?)"),
    ("ymd", r"((?:19|20)\d\d)([01]\d)([0-3]\d)"),
    ("ymd", rf"([12]\d{{3}})[\s/-]({MONTH})[\s/-](\d\d?)(?!,?\s?\d{{4}})"),
    ("??y", rf"(\d\d?)\s?[-/.‐‑–]\s?(\d\d?)\s?[-/.‐‑–]\s?({_YEAR})"),
    ("dmy", rf"({_DAY}){ORDINAL}{_DAY_OF}{_GAP}({MONTH}){_GAP}({_YEAR})"),
    ("mdy", rf"({MONTH})(?: the)?{_GAP}({_DAY}){ORDINAL}{_BEFORE_YEAR}({_YEAR})"),
]
DATE = re.compile(
    rf"(?<!\w)(?<!\d[./])(?:{'|'.join(pattern for _, pattern in _SPELLINGS)})(?!\d|[./:]\d)", re.I
)
_YEARS_AHEAD = 10


class Spelled(NamedTuple):
    """A date in a text. `readings` holds those that the calendar has, and may be empty.

    Their keys are the orders, or None alone where the spelling shows which figure is the month.
    A year of two digits is read as one from 2000.
    """

    match: re.Match[str]
    readings: dict[str | None, date]
    has_short_year: bool


def dates_in(text: str) -> Iterator[Spelled]:
    for match in DATE.finditer(text):
        last = match.lastindex or 0
        parts = [number_of(part) for part in match.groups()[last - 3 : last]]
        fields = _SPELLINGS[last // 3 - 1][0]
        layouts: dict[str | None, str] = (
            {DAY_FIRST: "dmy", MONTH_FIRST: "mdy"} if fields == "??y" else {None: fields}
        )
        readings = {}
        for order, layout in layouts.items():
            year, month, day = (parts[layout.index(field)] for field in "ymd")
            with suppress(ValueError):
                readings[order] = date(year + 2000 * (year < 100), month, day)
        yield Spelled(match, readings, year < 100)


def number_of(part: str) -> int:
    """Return the number of a month's name, of a day's, or of some figures."""
    if day := _DAYS.get(part.lower().replace("-", " ")):
        return day
    return _MONTHS[part[:3].lower()] if part.isalpha() else int(part.lstrip("'’"))


def is_far_ahead(day: date) -> bool:
    """Tell whether a year of two digits may well mean the century before."""
    today = date.today()
    return (day.year - _YEARS_AHEAD, day.month, day.day) > (today.year, today.month, today.day)


def century_before(day: date) -> date:
    return day.replace(year=day.year - 100)
