"""`--where`: which rows of a table are read."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from termex.errors import InputError, OptionError
from termex.options import Period
from termex.run.notes import note_count
from termex.sources.columns import as_text
from termex.sources.table import OpenTable
from termex.terms.periods.calendar import Calendar, periods_of
from termex.terms.periods.marks import settle

_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<>": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_EQUALITIES = ("=", "==", "!=", "<>")
_NUMBER = re.compile(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d\d?)?")
_SCALE = re.compile(r"(?:/| out of )\d\d?\d?(?!\d|/)")  # of 4/5
_CONDITION = re.compile(
    rf"\s*('.+?'|\".+?\"|.+?)\s*({'|'.join(_COMPARISONS)})\s*(?![<>=])(['\"]?)(.*?)\3\s*"
)


class Condition(NamedTuple):
    """`dates` is the order of the column's dates, if the user gave it."""

    column: str
    sign: str
    value: str
    dates: str | None = None

    @classmethod
    def parse(cls, text: str, dates: str | None = None) -> "Condition":
        if not (match := _CONDITION.fullmatch(text)) or match[1][-1] in "<>=!":
            raise OptionError(
                f'--where cannot read "{text}". Write a column, then =, !=, <, <=, > or >=, then '
                'a value, all in quotes: --where "rating<=2".'
            )
        return cls(match[1].strip("\"'"), match[2], match[4], dates)

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{self.value}"

    def failing(self, table: OpenTable) -> Callable[[list[Any]], set[int]]:
        """Return what gives the places of the cells that fail, for each batch in turn."""
        kind, bound, read = self._reading(table)
        compare = _COMPARISONS[self.sign]
        lack = f'no {kind} in "{self.column}", to compare with {self.value}.'

        def places(cells: list[Any]) -> set[int]:
            values = read(cells)
            if self.sign in _EQUALITIES:
                return {n for n, value in enumerate(values) if not compare(value, bound)}
            unread = sum(value in (None, "") for value in values)
            note_count(unread, f"1 row has {lack}", f"{{count}} rows have {lack}")
            return {n for n, v in enumerate(values) if v in (None, "") or not compare(v, bound)}

        return places

    def _reading(self, table: OpenTable) -> tuple[str, Any, Callable[[list[Any]], Sequence[Any]]]:
        """Return the kind of the comparison, the value as that kind, and a reader of cells."""
        sample = [cell for cell in table.sample(table.find(self.column)) if _as_words(cell)]
        has_numbers = 2 * sum(_as_number(str(cell)) is not None for cell in sample) > len(sample)
        is_number = _NUMBER.fullmatch(self.value)
        if (has_numbers and is_number) or not (dated := self._period(sample)):
            if is_number:
                return "number", Decimal(self.value), lambda c: [*map(_as_number, map(as_text, c))]
            if self.sign not in _EQUALITIES and (has_numbers or _has_period(sample, "year")):
                kind = "numbers" if has_numbers else "dates"
                raise OptionError(f'"{self.column}" holds {kind}, and "{self.value}" is none.')
            return "text", _as_words(self.value), lambda cells: list(map(_as_words, cells))
        if ":" in self.value:
            raise OptionError(f'--where compares whole days. Leave the time out of "{self}".')
        every, period = dated
        calendar, seen = Calendar(every, self.dates), Counter[str]()

        def periods(cells: list[Any]) -> list[str | None]:
            seen.update(marks := calendar.marks(cells))
            if not any(map(_as_words, cells)):
                return [None] * len(cells)
            return list(map(settle(seen)[0].get, marks))

        return "date", period, periods

    def _period(self, sample: list[Any]) -> tuple[str, str] | None:
        """Return the shortest kind of period that the value names, and that period.

        The column's own dates show how to read a value such as 03/04/25.
        """
        for every in get_args(Period):
            if _has_period([self.value], every) and (not sample or _has_period(sample, every)):
                return every, periods_of([self.value, *sample], every, self.dates)[0] or ""
        return None


def _has_period(cells: list[Any], every: str) -> bool:
    return any(not mark.startswith("|||") for mark in Calendar(every).marks(cells))


@lru_cache(maxsize=4096)
def _as_number(text: str) -> Decimal | None:
    if _NUMBER.fullmatch(text):
        return Decimal(text)
    from termex.rules.numbers import parse_number

    with suppress(InputError):
        return parse_number(_SCALE.sub("", text[:100]) if text.count("/") < 2 else "")
    return None


def _as_words(cell: Any) -> str:
    return " ".join(as_text(None if cell != cell else cell).casefold().split())
