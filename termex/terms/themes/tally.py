"""The rows of each theme, kept apart by group."""

from collections.abc import Hashable, Iterable
from math import inf
from typing import Any, NamedTuple

from termex.errors import InputError
from termex.options import Options
from termex.results import OTHER_THEME, Subject, Themes
from termex.terms.tally import Tally

RATING_STEPS = 10**6  # Whole numbers add up to the same in any order.
MOST_EXAMPLES = 3


class ThemeExample(NamedTuple):
    """The least is the best. `origin` is what the source's `cite` gives."""

    demerit: float
    row: int
    text: str
    group: Hashable
    origin: Any


class ThemeSums(NamedTuple):
    rows: int = 0
    rated: int = 0
    rating: int = 0
    first_row: float = inf
    examples: tuple[ThemeExample, ...] = ()

    @property
    def mean_rating(self) -> float | None:
        return self.rating / (RATING_STEPS * self.rated) if self.rated else None


def added(parts: Iterable[ThemeSums]) -> ThemeSums:
    rows, rated, rating, first_rows, examples = zip(ThemeSums(), *parts, strict=True)
    distinct: dict[str, ThemeExample] = {}
    for example in sorted(each for own in examples for each in own):
        distinct.setdefault(example.text, example)
    best = tuple(distinct.values())[:MOST_EXAMPLES]
    return ThemeSums(sum(rows), sum(rated), sum(rating), min(first_rows), best)


class ThemeCounts(dict[str, ThemeSums]):
    @property
    def rows(self) -> int:
        return sum(sums.rows for sums in self.values())

    @property
    def first_row(self) -> float:
        return min(sums.first_row for sums in self.values())

    def update(self, other: Any) -> None:  # type: ignore[override]
        for theme, new in other.items():
            self[theme] = added([self[theme], new]) if theme in self else new

    def ranked(self, cells: dict[str, str]) -> list[tuple[str, str, ThemeSums]]:
        """Return each theme with its terms and its sums, largest first and with Other last."""
        lines = [(theme, terms, self.get(theme, ThemeSums())) for theme, terms in cells.items()]
        lines.sort(key=lambda line: -line[2].rows)
        return [*lines, (OTHER_THEME, "", self.get(OTHER_THEME, ThemeSums()))]


class ThemeTally(Tally):
    """It merges, and orders its groups and periods, as the tally of terms does."""

    def __reduce__(self) -> tuple[Any, ...]:
        return ThemeTally, (dict(self),)

    def __missing__(self, group: Hashable) -> Any:
        return self.setdefault(group, ThemeCounts())  # type: ignore[arg-type]

    def overall(self, cells: dict[str, str], rated: bool) -> list[tuple[str, str, ThemeSums]]:
        """Return each theme's terms and sums, in all groups together."""
        total = ThemeCounts()
        for counts in self.values():
            total.update(counts)
        if rated and total.rows and not any(sums.rated for sums in total.values()):
            raise InputError("No row has a number for its rating. Check that column.")
        return total.ranked(cells)

    def themes(self, cells: dict[str, str], options: Options, by: bool, rated: bool) -> Themes:
        """Return a line for each group and theme. `cells` has each theme's terms."""
        if options.every:
            self.settle_periods()
        self.overall(cells, rated)
        groups: Any = self.periods() if options.every else self.in_order()
        lines = []
        for group, counts in groups or [(None, ThemeCounts())] * (not by):
            total = counts.rows or 1
            for theme, terms, sums in counts.ranked(cells):
                example = sums.examples[0].text if sums.examples else ""
                share, mean = sums.rows / total, sums.mean_rating
                lines.append((theme, sums.rows, share, terms, example, mean, group))
        found = Themes(*map(list, zip(*lines, strict=True))).choose_columns(by, rated)
        found.options, found.subject = options, Subject("the text", "group" if by else None)
        return found
