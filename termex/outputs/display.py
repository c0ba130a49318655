"""Show the start of a result in a terminal."""

from collections.abc import Hashable
from itertools import chain, islice, zip_longest
from typing import Any

from termex.outputs.terminal import console, counted, grid
from termex.results import Groups, Result, Terms, Theme, Themes
from termex.run.notes import note
from termex.sources.columns import as_text

_SHOWN_ROWS = 30
_TOP_TERMS = 20
_TOP_TERMS_OF_A_GROUP = 5
_MOST_GROUPS = 12
_BESIDE_A_TERM = ("Score", "Rows", "Share")
_NUMBERS = ("integer", "float", "decimal")


def show(result: Result) -> int:
    """Return how many lines the whole result has."""
    if isinstance(result, Terms | Groups) and result.options and not result.options.details:
        return _show_ranking(result)
    if isinstance(result, Themes):
        return _show_themes(result)
    names = [column.name for column in result.schema]
    shown: list[list[str]] = []
    count = 0
    for columns in result.chunks():
        count += len(columns[0])
        rows = islice(zip(*columns, strict=True), _SHOWN_ROWS - len(shown))
        shown += ([*map(_cell, names, row)] for row in rows)
    console().print(grid(names, shown, numeric=[kind in _NUMBERS for _, kind in result.schema]))
    if count > len(shown):
        note(f"These are the first {len(shown)} of {count:,} rows. -o FILE saves them all.")
    return count


def _show_ranking(result: Terms | Groups) -> int:
    """Show the top phrases beside the top nouns."""
    is_grouped = isinstance(result, Groups)
    groups: dict[Hashable, Terms] = result if isinstance(result, Groups) else {None: result}
    total = sum(map(len, groups.values()))
    most = result.options.top or (_TOP_TERMS_OF_A_GROUP if is_grouped else _TOP_TERMS)
    tops = {
        group: {"Phrase": _top(terms, True, most), "Noun": _top(terms, False, most)}
        for group, terms in islice(((g, t) for g, t in groups.items() if t), _MOST_GROUPS)
    }
    sides = [side for side in ("Phrase", "Noun") if any(top[side] for top in tops.values())]
    rows: list[list[str]] = []
    for group, top in tops.items():
        if is_grouped:
            size = counted(groups[group].row_count, "row")
            rows += [[]] * bool(rows) + [[f"{as_text(group) or '(none)'} ({size}):"]]
        blank = [""] * (1 + len(_BESIDE_A_TERM))
        rows += ([*chain(*line)] for line in zip_longest(*map(top.get, sides), fillvalue=blank))  # type: ignore[arg-type]
    if rows:
        header = [name for side in sides for name in (side, *_BESIDE_A_TERM)]
        console().print(grid(header, rows, numeric=[name in _BESIDE_A_TERM for name in header]))
    shown = sum(len(side) for top in tops.values() for side in top.values())
    where = f" in {counted(len(groups), 'group')}" if is_grouped else ""
    if shown < total:
        note(f"These are {shown} of {total:,} terms{where}. -o FILE saves them all.")
    return total


def _show_themes(themes: Themes) -> int:
    width = console().width - max(map(len, themes.themes), default=0)
    cell = 14 if any(themes.ratings) else 10
    header, rows, rest = theme_table(themes, max(width // cell, 1), max(min(width - 31, 60), 30))
    console().print(grid(header, rows, numeric=[name not in ("Theme", "Terms") for name in header]))
    note(f"{rest}-o FILE saves every term and an example. That file can be edited, for --codebook.")
    return len(themes)


def theme_table(themes: Themes, groups: int, room: int) -> tuple[list[str], list[list[str]], str]:
    """Return a header, cells, and a word on what is left out.

    Each theme has its share in some groups, or else its figures and the terms that fit the room.
    """
    if themes.is_grouped:
        names, lines, rest = themes.by_group(groups)
        rows = [[name, *(_share(own[name]) for own in lines.values())] for name in names]
        sizes = (f"{sum(line.rows for line in own.values()):,}" for own in lines.values())
        header = ["Theme", *(as_text(group) or "(none)" for group in lines)]
        return header, [*rows, ["All rows", *sizes]], rest
    columns = themes.to_dict()
    del columns["Example"]
    columns["Terms"] = [f"{terms}, "[:room].rpartition(", ")[0] for terms in columns.pop("Terms")]
    table = zip(*columns.values(), strict=True)
    return [*columns], [[*map(_cell, columns, line)] for line in table], ""


def _share(line: Theme) -> str:
    return f"{line.share:.1%}" + ("" if line.rating is None else f" ({line.rating:.1f})")


def _top(terms: Terms, is_phrase: bool, most: int) -> list[list[str]]:
    details = terms.details
    rows = zip(terms.terms, terms.scores, details["Rows"], details["Share"], strict=True)
    chosen = islice((row for row in rows if (" " in row[0]) == is_phrase), most)
    return [[term, *map(_cell, _BESIDE_A_TERM, numbers)] for term, *numbers in chosen]


def _cell(name: str, value: Any) -> str:
    if isinstance(value, float) and name.endswith("Share"):
        return f"{value:.1%}"
    if isinstance(value, float) and name in ("Score", "Ratio", "Rating"):
        return f"{value:,.2f}" if name == "Rating" else f"{value:,.2f}".removesuffix(".00")
    return f"{value:,}" if name in ("Rows", "Frequency") and type(value) is int else as_text(value)
