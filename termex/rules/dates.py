"""Read a document's date, and never guess between day and month, or between centuries."""

import re
from datetime import date

from termex.errors import AmbiguousError, InputError, OptionError
from termex.languages.english.dates import (
    DATE_ORDERS,
    ORDINAL,
    Spelled,
    century_before,
    dates_in,
    is_far_ahead,
)
from termex.rules.readings import only, quoted

PAST, FUTURE = SHORT_YEARS = ("past", "future")

_LAST_DOUBTFUL_YEAR = 2049  # from 50 on, two digits that lie far ahead mean the last century
_EARLIER_DAY = re.compile(rf"(?<![\w:./-])\d\d?{ORDINAL} ?(?:[-–&]|to|or|and) ?\Z", re.I)
_DAY_BEFORE_NAME = re.compile(r"\d\d?\D+[a-z]", re.I)


def parse_date(text: str, order: str | None = None, short_years: str | None = None) -> date:
    """Return the one date in the text.

    `order` is "day first" or "month first", and decides a date that can be read both ways.
    `short_years` is "past" or "future", and decides the century of a year of two digits.
    No date raises an InputError. Several dates, or two readings, raise an AmbiguousError.
    """
    if order is not None and order not in DATE_ORDERS:
        raise OptionError(f'order cannot be {order!r}. Give "day first" or "month first".')
    if short_years is not None and short_years not in SHORT_YEARS:
        raise OptionError(f'short_years cannot be {short_years!r}. Give "past" or "future".')
    text = " ".join(text.split())
    return only((_date(spelled, order, short_years) for spelled in dates_in(text)), text, "date")


def _date(spelled: Spelled, order: str | None, short_years: str | None) -> date:
    match = spelled.match
    earlier = match.string[max(match.start() - 12, 0) : match.start()]
    if _DAY_BEFORE_NAME.match(match[0]) and _EARLIER_DAY.search(earlier):
        raise AmbiguousError(f"{quoted(match.string)} holds more than one date.")
    days = [*dict.fromkeys(spelled.readings.values())]
    if not days:
        raise InputError(f"{quoted(match[0])} is not in the calendar.")
    if len(days) > 1 and order is not None:
        days = [spelled.readings[order]]
    if spelled.has_short_year:
        days = [_in_its_century(day, match[0], short_years) for day in days]
    if len(days) > 1:
        raise AmbiguousError(
            f"{quoted(match[0])} is {days[0]} or {days[1]}. "
            'Set dates = "day first" or "month first".'
        )
    return days[0]


def _in_its_century(day: date, text: str, short_years: str | None) -> date:
    if short_years is not None:
        return century_before(day) if short_years == PAST and day > date.today() else day
    if not is_far_ahead(day):
        return day
    if day.year > _LAST_DOUBTFUL_YEAR:
        return century_before(day)
    raise AmbiguousError(
        f"{quoted(text)} lies in {day.year - 100} or {day.year}. "
        'Set short_years = "past" or "future" in the fact.'
    )
