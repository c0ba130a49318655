"""A document as a plain page of headings, paragraphs and tables."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from termex.documents.blocks import Line
from termex.documents.sections import Container
from termex.documents.tables.table import Table
from termex.languages.english.figures import is_figure

_DEEPEST = 6
_CHARACTER_EMS, _PADDING_EMS = 0.7, 0.8  # at their widest


def page_of(document: Container, title: str = "Document") -> str:
    return whole_page(title, "\n".join(_elements(document)))


def whole_page(title: str, body: str, *sheets: str) -> str:
    """Return a page that runs no script and loads nothing. It holds these style sheets too."""
    style = "".join(Path(__file__).with_name(s).read_text("utf-8") for s in ("page.css", *sheets))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{style}</style>
{body}
</html>
"""


def table_element(table: Table) -> str:
    rows = []
    for number, entries in enumerate(table.grid.rows):
        tag = "th" if number < table.header_count else "td"
        depth = len(table.parent_labels(number))
        cells, column = [], 0
        for entry in entries:
            span = f' colspan="{entry.end - entry.start}"' if entry.end > entry.start + 1 else ""
            indent = f' style="padding-left:{depth + 0.5}em"' if depth and not column else ""
            cells += [f"<{tag}></{tag}>"] * (entry.start - column)
            cells.append(
                f"<{tag}{span}{indent}{figure_class(entry.text)}>{escape(entry.text)}</{tag}>"
            )
            column = entry.end
        cells += [f"<{tag}></{tag}>"] * (table.grid.width - column)
        rows.append("".join(cells))
    return fitted_table(table, rows, table.grid.width)


def figure_class(text: str) -> str:
    """Return the attribute that keeps a cell on one line, if it is a figure."""
    return ' class="figure"' if is_figure(text) else ""


def fitted_table(table: Table, rows: Iterable[str], width: int) -> str:
    """Return rows of `width` columns as a table that scrolls on a screen, and fits on paper."""
    characters = sum(max(map(_unbroken, column)) for column in zip(*table.rows, strict=True))
    ems = _CHARACTER_EMS * characters + _PADDING_EMS * width
    size = f"calc((100cqw - {width + 1}px) / {ems:.1f})"  # A border does not shrink.
    markup = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return f'<div class="table"><table style="--fit:{size}">\n{markup}</table></div>'


def _unbroken(text: str) -> int:
    """Return the length of the longest stretch that must stay on one line."""
    return len(text) if is_figure(text) else max(map(len, text.split()), default=0)


def _elements(document: Container) -> Iterator[str]:
    for _, item in document.walk():
        if isinstance(item, Line):
            tag = "pre" if "\n" in item.text else "p"
            yield f"<{tag}>{escape(item.text)}</{tag}>"
        elif isinstance(item, Table):
            yield table_element(item)
        else:
            tag = f"h{min(len(item.path), _DEEPEST)}"
            yield f"<{tag}>{escape(item.title)}</{tag}>"
    if running := document.running:
        yield f"<hr>\n<footer>{escape(' · '.join(running))}</footer>"
