"""Show the start of a result in a terminal."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import chain, islice, zip_longest
from typing import Any

from termex.outputs.report.subjects import Trends, changes, rises_and_falls
from termex.outputs.report.wording import trend_words
from termex.outputs.terminal import console, counted, grid
from termex.results import Groups, Result, Terms, Theme, Themes
from termex.run.notes import note
from termex.sources.columns import as_text
from termex.terms.periods.trends import THIN_ROWS, Timeline

_SHOWN_ROWS = 30
_TOP_TERMS = 20
_TOP_TERMS_OF_A_GROUP = 5
_MOST_GROUPS = 12
_MOST_TRENDS = 6
_BESIDE_A_TERM = ("Score", "Rows", "Share")
_NUMBERS = ("integer", "float", "decimal")


def show(result: Result) -> None:
    """Print a table, and note what it leaves out."""
    if type(result) in (Terms, Groups) and result.options and not result.options.details:
        return _show_ranking(result)  # type: ignore[arg-type]
    if isinstance(result, Themes):
        return _show_themes(result)
    names = [column.name for column in result.schema]
    shown: list[list[str]] = []
    count = 0
    chunks: Any = result.chunks()
    is_dated = isinstance(result, Groups) and result.options and result.options.every
    for columns in reversed([*chunks]) if is_dated else chunks:
        count += len(columns[0])
        rows = islice(zip(*columns, strict=True), _SHOWN_ROWS - len(shown))
        shown += ([*map(_cell, names, row)] for row in rows)
    console().print(grid(names, shown, numeric=[kind in _NUMBERS for _, kind in result.schema]))
    if count > len(shown):
        note(f"These are the first {len(shown)} of {count:,} rows. -o FILE saves them all.")


def _show_ranking(result: Terms | Groups) -> None:
    """Show the top phrases beside the top nouns."""
    is_grouped = isinstance(result, Groups)
    groups: dict[Hashable, Terms] = result if isinstance(result, Groups) else {None: result}
    every, total = result.options.every, sum(map(len, groups.values()))
    groups = dict(reversed(groups.items())) if every else groups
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
            size += ", too few for shares" * _is_thin(groups[group])
            rows += [[]] * bool(rows) + [[f"{as_text(group) or '(none)'} ({size}):"]]
        blank = [""] * (1 + len(_BESIDE_A_TERM))
        rows += ([*chain(*line)] for line in zip_longest(*map(top.get, sides), fillvalue=blank))  # type: ignore[arg-type]
    if rows:
        header = [name for side in sides for name in (side, *_BESIDE_A_TERM)]
        console().print(grid(header, rows, numeric=[name in _BESIDE_A_TERM for name in header]))
    if every:
        timeline = Timeline([*result.sizes.values()])  # type: ignore[union-attr]
        _show_trends(changes(result.series, timeline, result.options, {}), [*result])  # type: ignore[union-attr]
    shown = sum(len(side) for top in tops.values() for side in top.values())
    where = f" in {counted(len(groups), every or 'group')}" if is_grouped else ""
    if shown < total:
        note(f"These are {shown} of {total:,} terms{where}. -o FILE saves them all.")


def _show_themes(themes: Themes) -> None:
    """Show each theme's share in some groups, or else its figures and the terms that fit."""
    width, rest = console().width - max(map(len, themes.themes), default=0), ""
    if themes.is_grouped:
        names, lines, rest = themes.by_group(max(width // (15 if any(themes.ratings) else 11), 1))
        lines = dict(reversed(lines.items())) if themes.options.every else lines
        sizes = [*map(themes.sizes.__getitem__, lines)]
        header = ["Theme", *(as_text(group) or "(none)" for group in lines)]
        rows = [[n, *map(_share, (own[n] for own in lines.values()), sizes)] for n in names]
        rows.append(["All rows", *map("{:,}".format, sizes)])
    else:
        columns, room = themes.to_dict(), max(min(width - 31, 60), 30)
        del columns["Example"]
        columns["Terms"] = [f"{t}, "[:room].rpartition(", ")[0] for t in columns.pop("Terms")]
        header = [*columns]
        rows = [[*map(_cell, columns, line)] for line in zip(*columns.values(), strict=True)]
    console().print(grid(header, rows, numeric=[name not in ("Theme", "Terms") for name in header]))
    if themes.options.every:
        timeline, series = Timeline([*themes.sizes.values()]), defaultdict(list)
        for line in themes:
            series[line.theme].append(line.rows)
        trends = [(name, trend) for name in names[:-1] if (trend := timeline.trend(series[name]))]
        _show_trends(rises_and_falls(trends), [*themes.sizes])
    note(f"{rest}-o FILE saves every term and an example. That file can be edited, for --codebook.")


def _show_trends(changing: tuple[Trends, Trends], periods: list[Any]) -> None:
    for title, trends in zip(("Rising", "Falling"), changing, strict=True):
        rows = [[n, f"{t.now:.1%}", *trend_words(t, periods).split(", ")] for n, t in trends]
        if rows:
            numeric = [False, True, False, False]
            console().print(
                "", grid([title, "Share", "", ""], rows[:_MOST_TRENDS], numeric=numeric)
            )


def _share(line: Theme, size: int) -> str:
    share = f"{line.share:.1%}" if size >= THIN_ROWS else f"{line.rows} of {size}"
    return share + ("" if line.rating is None else f" ({line.rating:.1f})")


def _is_thin(terms: Terms) -> bool:
    return bool(terms.options.every) and terms.row_count < THIN_ROWS


def _top(terms: Terms, is_phrase: bool, most: int) -> list[list[str]]:
    shares = [None] * len(terms) if _is_thin(terms) else terms.details["Share"]
    rows = zip(terms.terms, terms.scores, terms.details["Rows"], shares, strict=True)
    chosen = islice((row for row in rows if (" " in row[0]) == is_phrase), most)
    return [[term, *map(_cell, _BESIDE_A_TERM, numbers)] for term, *numbers in chosen]


def _cell(name: str, value: Any) -> str:
    if isinstance(value, float) and name.endswith("Share"):
        return f"{value:.1%}"
    if isinstance(value, float) and name in ("Score", "Ratio", "Rating"):
        return f"{value:,.2f}" if name == "Rating" else f"{value:,.2f}".removesuffix(".00")
    return f"{value:,}" if name in ("Rows", "Frequency") and type(value) is int else as_text(value)
