"""Judge a column of dates as a whole, from the marks of its values.

Whether 03/04/25 lies in March, in April or in 2003 may show only at the column's end, or on another
machine. So rows are counted under marks, and `settle` turns the column's marks into periods.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from termex.errors import AmbiguousError, InputError
from termex.languages.english.dates import DATE_ORDERS, DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from termex.terms.periods.days import LIKELY_YEARS

ORDERS = (*DATE_ORDERS, YEAR_FIRST)
IMPOSSIBLE = "-"  # in place of a period: the value is a date, but only in another order
ORDERED = "ordered"  # the kind of a date that depends on the order

_LIKELY_SHARE = 0.9  # of the periods that a column's numbers land in
_CLEARLY_ODDER = 8  # years


class Mark(NamedTuple):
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


def settle(marks: Iterable[str]) -> tuple[dict[str, str | None], str]:
    """Return the period of each mark of a whole column, or None, and the order of its dates."""
    column = [Mark(*mark.split("|", 4)) for mark in sorted(set(marks))]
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
    for unit in LIKELY_YEARS:
        _check_numbers([mark for mark in column if mark.kind == unit and mark.day_first], unit)
    return periods, order


def _check_numbers(marks: Sequence[Mark], unit: str) -> None:
    unlikely = [mark for mark in marks if int(mark.day_first[:4]) not in LIKELY_YEARS[unit]]
    if len({m.day_first for m in unlikely}) > (1 - _LIKELY_SHARE) * len({m[0] for m in marks}):
        raise AmbiguousError(
            f"Numbers such as {unlikely[0].example} may count something else: as {unit}, that is "
            f"in {unlikely[0].day_first[:4]}. Turn the column into dates, such as 2025-05-31."
        )


def _order_of(marks: Sequence[Mark]) -> str:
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


def _is_year_first(marks: Sequence[Mark]) -> bool:
    """Tell which end holds the years. The other end holds days, which make odd years."""
    first, last = _years(marks, [YEAR_FIRST]), _years(marks, DATE_ORDERS)
    if not (first and last):
        return any(mark.day_first == mark.month_first == IMPOSSIBLE for mark in marks)
    may_be_first = not _contradicting(marks, YEAR_FIRST)
    may_be_last = not any(mark.day_first == mark.month_first == IMPOSSIBLE for mark in marks)
    last_is_odder = _oddness(last) - _oddness(first)
    if last_is_odder > _CLEARLY_ODDER and (max(last) > date.today().year or not may_be_last):
        if may_be_first:
            return True
    elif may_be_last and (last_is_odder <= 0 or not may_be_first):
        return False
    possible = [order for order in DATE_ORDERS if not _contradicting(marks, order)]
    doubtful = next(mark for mark in marks if mark.year_first[:1].isdecimal())
    raise _ambiguous(doubtful, [YEAR_FIRST, *(possible or DATE_ORDERS)])


def _years(marks: Sequence[Mark], orders: Sequence[str]) -> set[int]:
    periods = {mark.period(order) for mark in marks for order in orders}
    return {int(period[:4]) for period in periods - {"", IMPOSSIBLE}}


def _oddness(years: set[int]) -> float:
    """Return how far some years are from the usual, which is a few that end about now."""
    age = date.today().year - max(years)
    return max(years) - min(years) + (age / 2 if age >= 0 else -5 * age)


def _contradicting(marks: Sequence[Mark], order: str) -> str | None:
    """Return a value that is no date in this order, if there is one."""
    return next((mark.example for mark in marks if mark.period(order) == IMPOSSIBLE), None)


def _ambiguous(mark: Mark, orders: Sequence[str]) -> AmbiguousError:
    choices = " or ".join(f'"{order}"' for order in orders)
    return AmbiguousError(
        f'Dates such as "{mark.example}" can be read in more than one way. '
        f"Say which comes first: --dates {choices} (dates= in Python)."
    )
