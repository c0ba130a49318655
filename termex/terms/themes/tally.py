"""The rows of each theme, kept apart by group."""

from collections.abc import Hashable
from math import inf
from operator import add
from typing import Any, NamedTuple

from termex.errors import InputError
from termex.options import Options
from termex.results import OTHER_THEME, Subject, Themes
from termex.terms.tally import Tally, note_undated_rows

RATING_STEPS = 10**6  # Whole numbers add up to the same in any order.


class ThemeSums(NamedTuple):
    """`example` has its merit, negated, then its row and its text. The least is kept."""

    rows: int = 0
    rated: int = 0
    rating: int = 0
    first_row: float = inf
    example: tuple[float, int, str] = inf, 0, ""


class ThemeCounts(dict[str, ThemeSums]):
    @property
    def rows(self) -> int:
        return sum(sums.rows for sums in self.values())

    @property
    def first_row(self) -> float:
        return min(sums.first_row for sums in self.values())

    def update(self, other: Any) -> None:  # type: ignore[override]
        for theme, new in other.items():
            old: Any = self.get(theme, ThemeSums())
            self[theme] = ThemeSums(*map(add, old[:3], new[:3]), *map(min, old[3:], new[3:]))


class ThemeTally(Tally):
    """It merges, and orders its groups and periods, as the tally of terms does."""

    def __reduce__(self) -> tuple[Any, ...]:
        return ThemeTally, (dict(self),)

    def __missing__(self, group: Hashable) -> Any:
        return self.setdefault(group, ThemeCounts())  # type: ignore[arg-type]

    def themes(self, cells: dict[str, str], options: Options, by: bool, rated: bool) -> Themes:
        """Return a line for each group and theme. `cells` has each theme's terms."""
        if options.every:
            self.settle_periods()
            note_undated_rows(self[None].rows if None in self else 0)
        groups: Any = self.periods() if options.every else self.in_order()
        lines = []
        for group, counts in groups or [(None, ThemeCounts())] * (not by):
            sums = {theme: counts.get(theme, ThemeSums()) for theme in [*cells, OTHER_THEME]}
            total = counts.rows or 1
            for theme in [*sorted(cells, key=lambda name: -sums[name].rows), OTHER_THEME]:
                rows, count, rating, _, (*_, example) = sums[theme]
                mean = rating / (RATING_STEPS * count) if count else None
                lines.append(
                    (theme, rows, rows / total, cells.get(theme, ""), example, mean, group)
                )
        found = Themes(*map(list, zip(*lines, strict=True)))
        if rated and any(found.rows) and all(rating is None for rating in found.ratings):
            raise InputError("No row has a number for its rating. Check that column.")
        found.choose_columns(by, rated)
        found.options, found.subject = options, Subject("the text", "group" if by else None)
        return found
