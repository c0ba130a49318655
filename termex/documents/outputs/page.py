"""A document as a plain page of headings, paragraphs and tables."""

from collections.abc import Iterator
from html import escape

from termex.documents.blocks import Line
from termex.documents.sections import Container
from termex.documents.tables.table import Table

_DEEPEST = 6
_STYLE = "table{border-collapse:collapse}td,th{border:1px solid #bbb;padding:2px 8px}"


def page_of(document: Container, title: str = "Document") -> str:
    return whole_page(title, _STYLE, "\n".join(_elements(document)))


def whole_page(title: str, style: str, body: str) -> str:
    """Return a page that runs no script and loads nothing."""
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
            cells.append(f"<{tag}{span}{indent}>{escape(entry.text)}</{tag}>")
            column = entry.end
        cells += [f"<{tag}></{tag}>"] * (table.grid.width - column)
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return "\n".join(["<table>", *rows, "</table>"])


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
