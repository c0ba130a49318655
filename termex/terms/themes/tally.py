"""The rows of each theme, kept apart by group."""

from collections import Counter
from collections.abc import Hashable
from math import inf
from typing import Any

from termex.errors import InputError
from termex.options import Options
from termex.results import OTHER_THEME, Subject, Themes
from termex.terms.tally import Tally, note_undated_rows

RATING_STEPS = 10**6  # Whole numbers add up to the same in any order.

Example = tuple[float, int, str]  # the least is the best


class ThemeCounts:
    """One group's sums for each theme, and its best example of each."""

    def __init__(self) -> None:
        self.sums: Counter[tuple[str, str]] = Counter()
        self.examples: dict[str, Example] = {}
        self.rows, self.first_row = 0, inf

    def __len__(self) -> int:
        return len(self.examples)

    def add(self, theme: str, first: int, rows: int, ratings: list[Any], example: Example) -> None:
        sums = {"rows": rows, "rated": len(ratings), "rating": sum(ratings)}
        self.sums.update({(theme, name): value for name, value in sums.items()})
        self.examples[theme] = min(example, self.examples.get(theme, example))
        self.rows, self.first_row = self.rows + rows, min(self.first_row, first)

    def update(self, other: "ThemeCounts") -> None:
        self.sums.update(other.sums)
        for theme, example in other.examples.items():
            self.examples[theme] = min(example, self.examples.get(theme, example))
        self.rows, self.first_row = self.rows + other.rows, min(self.first_row, other.first_row)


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
        counts: Any
        lines = []
        for group, counts in groups if by else [(None, self[None])]:
            sums = counts.sums
            for theme in [*sorted(cells, key=lambda name: -sums[name, "rows"]), OTHER_THEME]:
                rows, count = sums[theme, "rows"], sums[theme, "rated"]
                rating = sums[theme, "rating"] / (RATING_STEPS * count) if count else None
                example = counts.examples[theme][2] if rows else ""
                share = rows / (counts.rows or 1)
                lines.append((theme, rows, share, cells.get(theme, ""), example, rating, group))
        found = Themes(*map(list, zip(*lines, strict=True)))
        if rated and any(found.rows) and all(rating is None for rating in found.ratings):
            raise InputError("No row has a number for its rating. Check that column.")
        found.choose_columns(by, rated)
        found.options, found.subject = options, Subject("the text", "group" if by else None)
        return found
