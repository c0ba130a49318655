"""Read one value of a column of dates: typed, exported or counted from an epoch."""

import re
from contextlib import suppress
from datetime import date, timedelta
from time import time
from typing import Any

from termex.languages.english.dates import (
    DATE_ORDERS,
    MONTH,
    YEAR_FIRST,
    Spelled,
    century_before,
    dates_in,
    is_far_ahead,
    number_of,
)

# The first and the last day that a value may mean: a month or a year alone covers many.
Days = tuple[date, date]
# Under each order that is possible, under what a number counts, or else under None.
Readings = dict[str | None, Days]

_YEAR, _MONTH, _SHORT_DATE = "a year", "a year and month", "a date with no century"
_EXCEL_DAY, _TIME, _TICKS = "Excel's day number", "a time since 1970", ".NET's ticks"
_THIS_YEAR = date.today().year
# Other systems count from other days, which shows only in the years that their numbers land in:
# days since 1970 would be Excel's days of the 1950s, and seconds since 2001 times of the 1990s.
LIKELY_YEARS = {
    _YEAR: range(1500, _THIS_YEAR + 11),
    _MONTH: range(1913, _THIS_YEAR + 11),
    _SHORT_DATE: range(0),  # 200325 shows that 200311 beside it is no month
    _EXCEL_DAY: range(1970, _THIS_YEAR + 11),
    _TIME: range(1997, _THIS_YEAR + 3),
    _TICKS: range(1997, _THIS_YEAR + 3),
}

EPOCH = date(1970, 1, 1).toordinal()
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()
_YEARS = range(1000, 3000)  # Databases fill a blank with the year 1 or 9999.
# What Access, Excel and SQL Server give for an empty date.
_BLANKS = (date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1753, 1, 1))
_NUMBER = re.compile(r"(?:/Date\()?(\d{1,19}(?:\.\d+)?(?:e\+?\d\d?)?)(?:(?:[-+]\d{4})?\)/)?", re.I)
_ZONE = re.compile(r"(?<!\S)(?:(?:[A-Z]{1,2}[SD]?T|UTC|[AP]M)?[-+]\d{4}|[A-Z]{1,3}T|UTC|[AP]M) ")
_PART_OF_YEAR = re.compile(
    rf"(?P<year>[12]\d{{3}})[-/. ]?"
    rf"(?:(?P<month>\d\d?|{MONTH})|Q(?P<quarter>[1-4])|W(?P<week>\d\d))",
    re.I,
)
_YEAR_LAST = re.compile(
    rf"(\d\d?|{MONTH}|Q[1-4])[-/., ]{{1,2}}([12]\d{{3}})|({MONTH}|Q[1-4])(?:-| ?['’])(\d\d)", re.I
)


def read_text(text: str) -> Readings:
    """Return the readings of the first date in a text whose time of day has been taken out."""
    text = " ".join(text.split())
    if number := _NUMBER.fullmatch(text):
        return read_number(int(number[1]) if number[1].isdecimal() else float(number[1]))
    # Twitter and Unix put the zone between the day and the year.
    for spelled in dates_in(_ZONE.sub("", text)):
        days = _with_short_year(spelled) if spelled.has_short_year else spelled.readings
        return {order: (day, day) for order, day in days.items() if day not in _BLANKS}
    return _part_of_year(text)


def _with_short_year(spelled: Spelled) -> dict[str | None, date]:
    """Return the readings of a date whose first figures may be the year as well as its last."""
    days = dict(spelled.readings)
    first, month, last = filter(None, spelled.match.groups())
    if first.isdecimal() and len(first) == 2 and last.isdecimal():
        if None in days:
            days = dict.fromkeys(DATE_ORDERS, days[None])
        with suppress(ValueError):
            days[YEAR_FIRST] = date(2000 + int(first), number_of(month), int(last))
    return {order: century_before(day) if is_far_ahead(day) else day for order, day in days.items()}


def read_number(number: float) -> Readings:
    """Tell by its size what a number counts."""
    if not 1500 <= number < 1e19:
        return {}
    whole = int(number)
    if whole < 2200:
        return {_YEAR: (date(whole, 1, 1), date(whole, 12, 31))} if whole == number else {}
    if 20_000 <= whole < 80_000:
        return _counting(_EXCEL_DAY, read_ordinal(_EXCEL_EPOCH + whole))
    figures = str(whole)
    if len(figures) == 6 and figures.startswith(("19", "20")):
        as_month = _counting(_MONTH, _part_of_year(figures))
        return as_month or _counting(_SHORT_DATE, read_text(f"20{figures}T"))
    if len(figures) in (8, 12, 14) and figures.startswith(("19", "20")):
        return read_text(f"{figures[:8]}T")
    # 2025031409 is an hour of a day, for as long as so many seconds have not passed.
    may_be_hour = len(figures) == 10 and figures[:2] == "20" and whole % 100 < 24
    if may_be_hour and whole > time() and (day := read_text(f"{figures[:8]}T")):
        return day
    if 62 * 10**16 <= whole < 65 * 10**16:
        return _counting(_TICKS, read_ordinal(1 + whole // 10**7 // 86_400))
    # Seconds, or their thousandths, millionths or billionths, from 1973 to 2100.
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**8 <= whole // per_second < 4_102_444_800:
            return _counting(_TIME, read_ordinal(EPOCH + whole // per_second // 86_400))
    return {}


def _counting(unit: str, readings: Readings) -> Readings:
    return {unit: readings[None]} if readings else {}


def read_ordinal(ordinal: int) -> Readings:
    with suppress(ValueError, OverflowError):
        if (day := date.fromordinal(ordinal)).year in _YEARS and day not in _BLANKS:
            return {None: (day, day)}
    return {}


def _part_of_year(text: str) -> Readings:
    if turned := _YEAR_LAST.fullmatch(text):
        text = f"{turned[2]} {turned[1]}" if turned[1] else f"20{turned[4]} {turned[3]}"
    if not (match := _PART_OF_YEAR.fullmatch(text)):
        return {}
    year = int(match["year"])
    if turned and turned[4] and is_far_ahead(date(year, 1, 1)):
        year -= 100
    try:
        if match["week"]:
            monday = date.fromisocalendar(year, int(match["week"]), 1)
            return {None: (monday, monday + timedelta(6))}
        last = number_of(match["month"]) if match["month"] else 3 * int(match["quarter"])
        return {None: (date(year, last if match["month"] else last - 2, 1), date(year, last, 28))}
    except ValueError:
        return {}


def as_dates(column: Any) -> Any:
    """Return a typed column of times as a list of their days, and any other column as it is."""
    if (days := _days_since_epoch(column)) is None:
        return column
    dates = {day: read_ordinal(EPOCH + day).get(None) for day in set(days) - {None}}
    return [span[0] if (span := dates.get(day)) else None for day in days]


def _days_since_epoch(column: Any) -> list[Any] | None:
    """Return the days of a typed column of dates, each in its own zone. For others, None."""
    library = type(column).__module__.partition(".")[0]
    if library == "polars" and str(column.dtype).startswith("Date"):
        return column.dt.date().to_physical().to_list()
    if library == "pyarrow" and str(getattr(column, "type", "")).startswith(("date", "timestamp")):
        return column.cast("date32", safe=False).cast("int32").to_pylist()
    if library in ("pandas", "numpy") and str(column.dtype).startswith("datetime64"):
        if getattr(column.dtype, "tz", None):
            column = getattr(column, "dt", column).tz_localize(None)
        stamps = column.to_numpy() if library == "pandas" else column
        return stamps.astype("datetime64[D]").view("int64").tolist()
    return None
