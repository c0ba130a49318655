# cython: language_level=3
"""What every reader yields: a flat list of styled lines, tables and page breaks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

import cython


class Style(NamedTuple):
    """How a line looks. Lengths are in points, and a size of 0 is unknown."""

    size: float = 0.0
    bold: bool = False
    italic: bool = False
    underline: bool = False
    capitals: bool = False  # shown in capitals, whatever was typed
    centered: bool = False
    indent: float = 0.0
    level: int = 0  # the file's own heading level, from 1
    code: bool = False  # in a typewriter's font


PLAIN = Style()


class Role(StrEnum):
    BODY = "body"
    RUNNING = "running"  # a running header or footer, or a page number
    NOTE = "note"  # a footnote, comment, speaker note or window title: never a heading


# Lines and cells are many, and in no circle of references, so the collector need not know of them.
@cython.no_gc
@dataclass
@cython.auto_pickle(True)
@cython.cclass
class Line:
    """A paragraph, heading, list item or log line. Its text is stripped and never empty.

    A line is bold, italic or underlined only if all of its words are. `run_in` is the length of
    an opening stretch that is so when the rest is not. A raised mark is written in raised
    characters, as `raised.py` says. Typed text, as in a text file, keeps its line breaks and
    spaces for `unwrapping/` to read.
    """

    text: str
    style: Style = PLAIN
    role: Role = Role.BODY
    run_in: int = 0
    linked: bool = False  # it links to a place in the same document
    margin: int | None = None  # only typed text has one: the spaces before its first line

    @property
    def capitals(self) -> bool:
        return self.style.capitals or self.text.isupper()


@cython.no_gc
@dataclass
@cython.auto_pickle(True)
@cython.cclass
class Cell:
    """A cell as the file gives it. Cells that a span covers are left out, as in HTML."""

    lines: Sequence[Line] = ()
    colspan: int = 1
    rowspan: int = 1
    header: bool = False  # the file marks it as a header

    @classmethod
    def of(cls, text: str) -> Self:
        """Return a cell of plain text, which may be empty."""
        text = text.strip()
        return cls([Line(text)] if text else ())

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


@dataclass(slots=True)
class RawTable:
    """Rows of cells, before any clean-up."""

    rows: list[list[Cell]]

    @property
    def width(self) -> int:
        return max(sum([cell.colspan for cell in row]) for row in self.rows)


@dataclass(slots=True, frozen=True)
class PageBreak:
    """The end of a page."""


Block = Line | RawTable | PageBreak


def lines_of(blocks: Iterable[Block]) -> Iterator[Line]:
    """Yield every line in reading order, those in cells too."""
    for block in blocks:
        if isinstance(block, Line):
            yield block
        elif isinstance(block, RawTable):
            for row in block.rows:
                for cell in row:
                    yield from cell.lines


def text_of(lines: Iterable[Line]) -> str:
    """Return the lines with blank lines between, so that no phrase runs across two."""
    return "\n\n".join([line.text for line in lines])


def margin_of(typed: str) -> int:
    """Count the spaces before the first line of a typed paragraph."""
    return len(typed[: len(typed) - len(typed.lstrip())].rpartition("\n")[2].expandtabs())
