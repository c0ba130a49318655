"""A document as Markdown."""

import re
from collections.abc import Iterator

from termex.documents.blocks import Line
from termex.documents.sections import Container
from termex.documents.tables.table import Table

_MARKUP = re.compile(r"[\\`*_\[\]<|~#]|&(?=#?\w+;)|^[-+=>]")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?= |$)")
_DEEPEST = 6


def markdown_of(document: Container) -> str:
    """Return headings, paragraphs and tables. Running headers follow a rule at the end."""
    return "".join(f"{block}\n\n" for block in _blocks(document)).removesuffix("\n")


def _blocks(document: Container) -> Iterator[str]:
    for _, item in document.walk():
        if isinstance(item, Line):
            yield _escape(item.text)
        elif isinstance(item, Table):
            yield "\n".join(f"| {' | '.join(row)} |" for row in _rows(item))
        else:
            yield f"{'#' * min(len(item.path), _DEEPEST)} {_escape(item.title)}"
    if running := document.running:
        yield "---"
        yield _escape(" · ".join(running))


def _rows(table: Table) -> Iterator[list[str]]:
    """Return a table's Markdown. It has one header row, so stacked headers are joined."""
    yield [_escape(name) for name in table.columns]
    yield ["---"] * table.grid.width
    for number in range(table.header_count, len(table.rows)):
        label, *cells = map(_escape, table.rows[number])
        yield ["&emsp;" * len(table.parent_labels(number)) + label, *cells]


def _escape(text: str) -> str:
    """Keep text from being read as markup."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", text)
