"""Judge a column of dates as a whole, from the marks of its values.

Whether 03/04/25 lies in March, in April or in 2003 may show only at the column's end, or on another
machine. So rows are counted under marks, and `settle` turns the column's marks into periods.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from math import log
from typing import NamedTuple

from termex.errors import AmbiguousError, InputError
from termex.languages.english.dates import DATE_ORDERS, DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from termex.terms.periods.days import LIKELY_YEARS

ORDERS = (*DATE_ORDERS, YEAR_FIRST)
IMPOSSIBLE = "-"  # in place of a period: the value is a date, but only in another order
ORDERED = "ordered"  # the kind of a date that depends on the order

_FEW = 0.1  # of a column: so many of its values may be strays
_NEAR = 5  # years; a number that lands so near the likely ones is a date, if most do
_CLEAR_LEAD = 6  # of one reading's fit over another's: 400 to 1


class DateMark(NamedTuple):
    """What the values of one group share: their period in each order, which is "" for no date.

    `kind` is `ORDERED`, what a number counts, the order that the value contradicts, or "".
    `example` is a value to quote. A mark travels as one string.
    """

    day_first: str
    month_first: str
    year_first: str
    kind: str
    example: str

    def __str__(self) -> str:
        return "|".join(self)

    def period(self, order: str) -> str:
        return self[ORDERS.index(order)]


def settle(rows: Mapping[str, int]) -> tuple[dict[str, str | None], str]:
    """Return each mark's period, or None, and the order of the dates, from each mark's rows."""
    column = {DateMark(*mark.split("|", 4)): rows[mark] or 1 for mark in sorted(rows)}
    for mark in column:
        if mark.kind in ORDERS:
            raise InputError(
                f'"{mark.example}" is no date with the {mark.kind}, which --dates (dates= in '
                "Python) says. Correct that row, or the option."
            )
    order = _order_of([mark for mark in column if mark.kind == ORDERED])
    periods = {str(mark): mark.period(order) or None for mark in column}
    if periods and not any(periods.values()):
        example = max(mark.example for mark in column)
        held = f'values such as "{example}"' if example else "no values"
        raise InputError(
            f"No row has a date that lies within one period: the column holds {held}. "
            "Group by a column of whole dates, such as 2025-05-31."
        )
    unlikely = [mark for mark in column if _years_from_likely(mark)]
    if sum(map(column.__getitem__, unlikely)) > _FEW * sum(n for m, n in column.items() if m[0]):
        mark = max(unlikely, key=_years_from_likely)
        raise AmbiguousError(
            f"Numbers such as {mark.example} may count something else: as {mark.kind}, that is "
            f"in {mark.day_first[:4]}. Turn the column into dates, such as 2025-05-31."
        )
    return periods | {str(m): None for m in unlikely if _years_from_likely(m) > _NEAR}, order


def _years_from_likely(mark: DateMark) -> int:
    if mark.kind not in LIKELY_YEARS or not mark.day_first:
        return 0
    year, likely = int(mark.day_first[:4]), LIKELY_YEARS[mark.kind]
    return max(likely.start - year, year + 1 - likely.stop, 0)


def _order_of(marks: Sequence[DateMark]) -> str:
    if _is_year_first(marks):
        return YEAR_FIRST
    not_day, not_month = (_contradicting(marks, order) for order in DATE_ORDERS)
    if not_day and not_month:
        raise AmbiguousError(
            f'The dates have the day first in "{not_month}" and the month first in "{not_day}". '
            "Write them all one way, such as 2025-05-31."
        )
    if not (not_day or not_month):
        for mark in marks:
            if mark.day_first != mark.month_first:
                raise _ambiguous(mark, DATE_ORDERS)
    return MONTH_FIRST if not_day else DAY_FIRST


def _is_year_first(marks: Sequence[DateMark]) -> bool:
    """Tell which end of a date such as 25-03-14 holds the year, or ask."""
    may_be_last = not any(mark.day_first == mark.month_first == IMPOSSIBLE for mark in marks)
    ends = {(mark.year_first[:4], max(mark.day_first, mark.month_first)[:4]) for mark in marks}
    both = [(int(first), int(last)) for first, last in ends if (first + last).isdecimal() and last]
    # A slip may spoil a few dates of a column that has the year first, but not many.
    spoiled = {last for first, last in ends if first == IMPOSSIBLE}
    if not both or (may_be_last and len(spoiled) > _FEW * len({last for _, last in ends})):
        return not may_be_last
    first, last = zip(*both, strict=True)
    is_last_odd = max(last) > date.today().year or not may_be_last
    if is_last_odd and not spoiled and _fit(first) > _fit(last, first) + _CLEAR_LEAD:
        return True
    is_monthly = last[0] % 100 in (1, 15)  # else, one year and some days in a row are far commoner
    if may_be_last and _fit(last) >= _fit(first, last if is_monthly else ()):
        return False
    possible = [order for order in DATE_ORDERS if not _contradicting(marks, order)]
    doubtful = next(mark for mark in marks if mark.year_first[:1].isdecimal())
    raise _ambiguous(doubtful, [YEAR_FIRST, *(possible or DATE_ORDERS)])


def _fit(years: Sequence[int], days: Sequence[int] = ()) -> float:
    """Return the logarithm of how likely a column is to have these years: few, and about now.

    With `days`, allow for the rare column whose dates all fall on one day of the month.
    """
    age = date.today().year - max(years)
    fit = -(len(years) + 1) * log(max(years) - min(years) + 1) - max(age / 4, -age / 2)
    if len(set(days)) == 1:
        fit += max((len(days) - 1) * log(31) - log(100), 0)
    return fit


def _contradicting(marks: Sequence[DateMark], order: str) -> str | None:
    """Return a value that is no date in this order, if there is one."""
    return next((mark.example for mark in marks if mark.period(order) == IMPOSSIBLE), None)


def _ambiguous(mark: DateMark, orders: Sequence[str]) -> AmbiguousError:
    choices = " or ".join(f'"{order}"' for order in orders)
    return AmbiguousError(
        f'Dates such as "{mark.example}" can be read in more than one way. '
        f"Say which comes first: --dates {choices} (dates= in Python)."
    )
