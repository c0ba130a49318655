# cython: language_level=3, infer_types=True
"""Group a column of dates into periods such as 2025-05, which sort in date order."""

from collections import Counter
from datetime import date
from numbers import Real
from time import time
from typing import Any

import cython

from termex.languages.english.dates import DATE_ORDERS, DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from termex.run.rows import values
from termex.terms.periods.days import LIKELY_YEARS, as_dates, read_number, read_ordinal, read_text
from termex.terms.periods.marks import IMPOSSIBLE, ORDERED, ORDERS, DateMark, settle

_LABELS = {
    "day": lambda day: day.isoformat(),
    "week": lambda day: "{}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: day.isoformat()[:7],
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}
_MOST_REMEMBERED = 100_000
_LONGEST_DATE = 200  # characters
NOW = cython.declare(cython.double, time())


class Calendar:
    """Gives each value of one column its `DateMark`, in one batch or many."""

    def __init__(self, every: str, dates: str | None = None) -> None:
        self._every = every
        self._order = dates
        self._shown = ""  # day or month first, once a date has proved it
        self._examples: dict[tuple, str] = {}
        self._marks: dict[Any, str] = {}  # of each `key_of`

    def marks(self, column: Any) -> list:
        keys = [key_of(value) for value in column]
        if len(self._marks) > _MOST_REMEMBERED:
            self._marks.clear()
        marks: dict = self._marks
        fresh = {key: _read(key) for key in dict.fromkeys(keys) if key not in marks}
        for readings in fresh.values():
            if not self._shown and (DAY_FIRST in readings) != (MONTH_FIRST in readings):
                self._shown = DAY_FIRST if DAY_FIRST in readings else MONTH_FIRST
        for key, readings in fresh.items():
            marks[key] = str(self._mark(key, readings))
        return [marks[key] for key in keys]

    def periods(self, column: Any) -> list:
        """Return each value's period, if the calendar was given the order."""
        return [mark.partition("|")[0] or None for mark in self.marks(column)]

    def _mark(self, key: Any, readings: dict) -> DateMark:
        label = _LABELS[self._every]
        periods = {
            way: label(first)
            for way, (first, last) in readings.items()
            if label(first) == label(last)
        }
        kind, period = next(iter(periods.items()), (None, ""))
        if kind not in ORDERS:
            fields = [period, period, period, kind or ""]
        elif not self._order:
            fields = [*self._in_each_order(periods, readings), ORDERED]
        else:
            period = self._in_each_order(periods, readings)[ORDERS.index(self._order)]
            fields = ["", "", "", self._order] if period == IMPOSSIBLE else [period] * 3 + [""]
        return DateMark(*fields, self._example(key, fields))  # type: ignore[call-arg]

    def _in_each_order(self, periods: dict, readings: dict) -> list:
        # 31/04/25 is a slip of the hand, and no proof that the year comes first.
        if [*readings] == [YEAR_FIRST] and 1 <= readings[YEAR_FIRST][0].year % 100 <= 31:
            periods = dict.fromkeys(DATE_ORDERS, "") | periods
        # The other order will not be used, and would only make more groups.
        if self._shown and not self._order and DAY_FIRST in periods and MONTH_FIRST in periods:
            periods = periods | dict.fromkeys(DATE_ORDERS, periods[self._shown])
        return [periods.get(order, IMPOSSIBLE) for order in ORDERS]

    def _example(self, key: Any, fields: list) -> str:
        """Return the first value that a message would say the same of. That keeps groups few."""
        day_first, month_first, _, kind = fields
        year = day_first[:4] if kind in LIKELY_YEARS else ""
        possible = [field == IMPOSSIBLE for field in fields]
        alike = kind, year, bool(day_first), day_first == month_first, *possible
        if not self._examples.get(alike):
            self._examples[alike] = " ".join(key.split())[:40] if type(key) is str else ""
        return self._examples[alike]


def periods_of(column: Any, every: str, dates: str | None = None) -> list[str | None]:
    marks = Calendar(every, dates).marks(values(as_dates(column), "by"))
    return list(map(settle(Counter(marks))[0].get, marks))


def span(first: str, last: str, every: str) -> list[str]:
    """Return every period from one to another, in order."""
    start, end = date(int(first[:4]), 1, 1), date(int(last[:4]), 12, 31)
    labels = map(
        _LABELS[every], map(date.fromordinal, range(start.toordinal(), end.toordinal() + 1))
    )
    return [label for label in dict.fromkeys(labels) if first <= label <= last]


def _read(key: Any) -> dict:
    if type(key) is str:
        return read_text(key)
    return read_number(key) if type(key) is float else read_ordinal(key)


@cython.cfunc
def key_of(value: object) -> object:
    """Return what one day's values share: a text, the day's ordinal, or its seconds as a float."""
    if type(value) is str:
        return key_of_text(value)
    if isinstance(value, date):
        return value.toordinal() if value == value else ""  # pandas' NaT is a date
    if type(value) is int or type(value) is float or isinstance(value, Real):
        return key_of_number(value)
    return "" if value is None else key_of_text(str(value))


@cython.cfunc
def key_of_number(number: Any) -> object:
    """Times since 1970 are all different, so they are cut to their day without being read."""
    if not -9e18 < number < 9e18:
        return ""
    size: cython.double = number
    if 19e12 <= size < 21e12:  # as 20250531233000
        return str(int(number) // 10**6)
    seconds: cython.double = size
    while seconds >= 1e12:
        seconds /= 1000
    if 1e9 <= seconds < NOW:
        return cython.cast(cython.long, seconds / 86_400) * 86_400.0
    if 20_000 <= size < 80_000 or size == cython.cast(cython.longlong, size) or size > 1e8:
        return str(int(number))
    return str(number)


@cython.cfunc
def key_of_text(text: str) -> object:
    length: cython.Py_ssize_t = len(text)
    if length > _LONGEST_DATE:
        return text[:_LONGEST_DATE]
    if length > 10 and text[4] == "-" and text[7] == "-" and text[10] in "T ":
        return text[:10]
    if length > 10 and text[8] == "T" and text[:8].isdecimal():
        return text[:8]
    if length > 10 and text[10] == "." and text[:10].isdecimal():
        return key_of_number(int(text[:10]))
    for place in range(length):
        if text[place] == ":" and place and text[place - 1].isdecimal():
            return without_time(text, place)
    if 9 < length < 20 and text.isdecimal():
        return key_of_number(int(text))
    return text


@cython.cfunc
def without_time(text: str, colon: cython.Py_ssize_t) -> str:
    start: cython.Py_ssize_t = colon
    end: cython.Py_ssize_t = colon
    while start and text[start - 1].isdecimal():
        start -= 1
    if colon - start > 2:  # A web server's log has a colon after the year.
        return text[:colon]
    while end < len(text) and text[end] in "0123456789:.":
        end += 1
    return f"{text[:start]} {text[end:]}"
