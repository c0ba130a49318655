"""Charts of the top terms and of themes, drawn with Matplotlib."""

import io
import re
import warnings
from heapq import nlargest
from pathlib import Path
from textwrap import fill
from typing import Any

from termex.errors import OptionError
from termex.extras import require
from termex.options import check_count
from termex.outputs.report import wording
from termex.results import OTHER_THEME, Groups, Result, Terms, Themes
from termex.run.notes import note
from termex.sources.columns import as_text
from termex.terms.periods.trends import THIN_ROWS

TOP_TERMS = 20
TOP_TERMS_OF_A_GROUP = 8
MOST_GROUPS = 12

_BAR, _GREY = "#2f6fde", "#a3abb8"
_QUIET = 0.7  # an opacity, which suits light and dark styles alike
_COLUMNS = 3
_LONGEST_LABEL = 40
_LONGEST_LABEL_IN_A_PANEL = 28
_INCHES_A_BAR = 0.28
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


def render(result: Result, suffix: str) -> bytes:
    """Return a PNG or SVG file. This needs no display, and leaves pyplot alone."""
    if not isinstance(result, Terms | Groups | Themes):
        raise OptionError("A chart shows ranked terms or themes. Save this result as a table.")
    title, measure = None, "Score"
    if result.subject and result.options:
        title = wording.title(result.subject, result.options, isinstance(result, Themes))
        measure = wording.measure_of(result.options, result.subject.against).title
    file = io.BytesIO()
    with warnings.catch_warnings(record=True, action="always") as complaints:
        matplotlib = require("matplotlib", extra="plot")
        from matplotlib.figure import Figure

        figure = Figure()
        if isinstance(result, Themes):
            plot_themes(result, title, figure)
        elif isinstance(result, Groups):
            plot_groups(result, TOP_TERMS_OF_A_GROUP, MOST_GROUPS, title, measure, figure)
        else:
            plot_terms(result, TOP_TERMS, None, title, measure, figure)
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "termex"}):
            metadata = {"Date": None} if suffix == ".svg" else None
            figure.savefig(file, format=suffix[1:], dpi=150, metadata=metadata)
    # An SVG file is drawn with the fonts of whatever shows it.
    if suffix == ".png" and any("missing from" in str(each.message) for each in complaints):
        note(
            "No installed font has all of the chart's characters. A .svg or .html file shows them."
        )
    return file.getvalue()


def plot_terms(
    terms: Terms, top: int, axes: Any, title: str | None, measure: str = "Score", figure: Any = None
) -> Any:
    """Draw bars on the caller's axes, or else on a whole figure."""
    check_count("top", top)
    terms = terms[:top]
    if axes is None:
        axes = _laid_out(figure, 8, 1.3 + _INCHES_A_BAR * len(terms), title).add_subplot()
        axes.set_xlabel(measure, loc="left", size=9, alpha=_QUIET)
    elif title:
        axes.set_title(title, loc="left", **_literal([title]))
    _draw_bars(axes, terms)
    return axes


def plot_themes(themes: Themes, title: str | None, figure: Any = None) -> Any:
    """Draw bars, or a grid of shares with a column for each group."""
    names, groups, rest = themes.by_group(MOST_GROUPS)
    width = max(8, 3 + 0.75 * len(groups))
    figure = _laid_out(figure, width, 1.3 + _INCHES_A_BAR * len(names), title)
    axes = figure.add_subplot()
    shares = [[own[name].share for own in groups.values()] for name in names]
    if not themes.is_grouped:
        _draw_bars(axes, Terms(names, [share for (share,) in shares]), spell=_percent)
        if names[-1:] == [OTHER_THEME]:
            axes.patches[-1].set_color(_GREY)
        axes.set_xlabel(f"Share of {sum(themes.rows):,} rows", loc="left", size=9, alpha=_QUIET)
        return axes
    sizes = [*map(themes.sizes.__getitem__, groups)]
    for column, (own, size) in enumerate(zip(groups.values(), sizes, strict=True)):
        for row, line in enumerate(map(own.__getitem__, names)):
            text = _percent(line.share) if size >= THIN_ROWS else f"{line.rows} of {size}"
            axes.text(column, row, text, ha="center", va="center", size=9, color="black")
            shares[row][column] *= size >= THIN_ROWS
    darkest = 2 * max(map(max, shares), default=0) or 1  # Pale cells keep their figures legible.
    axes.imshow(shares or [[0]], cmap="Blues", vmin=0, vmax=darkest, aspect="auto")
    labels = [fill(_label(as_text(group) or "(none)", 24), 11) for group in groups]
    axes.set_xticks(range(len(groups)), labels, size=9, **_literal(labels))
    axes.set_yticks(range(len(names)), [*map(_label, names)], **_literal(names))
    axes.tick_params(length=0, pad=6, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    _add_note(figure, f"Share of the rows of each {themes.options.every or 'group'}. {rest}")
    return axes


def plot_groups(
    groups: Groups,
    top: int,
    most: int,
    title: str | None,
    measure: str = "Score",
    figure: Any = None,
) -> list[Any]:
    """Draw the groups that have the most terms, in their own order."""
    if "Score" not in dict(groups.schema):
        raise OptionError("A chart of groups shows ranked terms. Save this result as a table.")
    check_count("top", top)
    check_count("max_groups", most)
    fullest = set(nlargest(most, groups, key=lambda group: len(groups[group])))
    shown = [(as_text(g) or "(none)", terms[:top]) for g, terms in groups.items() if g in fullest]
    shown = shown or [("", Terms())]
    columns = min(len(shown), _COLUMNS)
    rows = -(-len(shown) // columns)
    slots = max(len(terms) for _, terms in shown)
    height = 0.9 + rows * (0.7 + _INCHES_A_BAR * slots)
    figure = _laid_out(figure, max(8, 4.6 * columns), height, title)
    which = f" These are the {most} groups with the most terms, of {len(groups):,}."
    _add_note(figure, f"{measure}. Each chart has its own scale.{which * (len(groups) > most)}")
    panels = []
    grid = figure.add_gridspec(rows, columns, hspace=0.06, wspace=0.04)
    for place, (name, terms) in enumerate(shown):
        part = figure.add_subfigure(grid[place])
        _add_title(part, _label(name), size=10)
        panels.append(part.add_subplot())
        _draw_bars(panels[-1], terms, slots, _LONGEST_LABEL_IN_A_PANEL)
    return panels


def _laid_out(figure: Any, width: float, height: float, title: str | None) -> Any:
    """Return the figure at this size. Without one, pyplot makes one that it can show."""
    figure = figure or require("matplotlib.pyplot", extra="plot").figure()
    figure.set_size_inches(width, height)
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.08)
    if title:
        _add_title(figure, _label(title, round(8.5 * width)), size=13)
    return figure


def _add_title(figure: Any, title: str, size: int) -> None:
    figure.suptitle(title, x=0.015, ha="left", size=size, weight="bold", **_literal([title]))


def _add_note(figure: Any, note: str) -> None:
    figure.supxlabel(note, x=0.015, ha="left", size=9, alpha=_QUIET)


def _draw_bars(
    axes: Any, terms: Terms, slots: int = 0, longest: int = _LONGEST_LABEL, spell: Any = None
) -> None:
    """`slots` leaves room for more bars, so that those of neighbouring charts are as thick."""
    places = range(len(terms))
    bars = axes.barh(places, terms.scores, height=0.68, color=_BAR)
    axes.bar_label(bars, [*map(spell or _number, terms.scores)], padding=4, size=9, alpha=_QUIET)
    axes.set_yticks(
        places, [_label(term, longest) for term in terms.terms], **_literal(terms.terms)
    )
    axes.set_ylim(max(slots, len(terms), 1) - 0.5, -0.5)
    axes.set_xlim(0, 1.18 * (max(terms.scores, default=0) or 1))
    axes.set_xticks([])
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    if not terms:
        axes.text(0, 0, "No terms", alpha=_QUIET, va="center")


def _literal(texts: list[str]) -> dict[str, Any]:
    """Return settings that show texts as they are: in any script, and with no $formulas$."""
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    usual = FontProperties()
    families, letters = [*usual.get_family()], filter(str.isprintable, "".join(texts))
    missing = set(map(ord, letters)).difference(get_font(findfont(usual)).get_charmap())
    for font in (font for font in fontManager.ttflist if font.style == "normal"):
        # Matplotlib's list outlasts a font that is removed, and its last resort draws boxes.
        if missing and "Last Resort" not in font.name and Path(font.fname).exists():
            found = missing.intersection(get_font(font.fname).get_charmap())
            families += [font.name] if found else []
            missing -= found
    return {"parse_math": False, "usetex": False, "family": families}


def _label(text: str, most: int = _LONGEST_LABEL) -> str:
    return _UNPRINTABLE.sub(" ", text if len(text) <= most else text[: most - 1] + "…")


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 or not share else "<1%"


def _number(score: float) -> str:
    return f"{score:,.0f}" if score >= 100 or score == int(score) else f"{score:.1f}"
