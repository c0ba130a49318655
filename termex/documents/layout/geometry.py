"""Things on a page. Lengths are in points; x runs with the text and y runs down."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from termex.documents.blocks import Line, RawTable

# Baselines closer than this share of the font size are one line, so a footnote mark stays on it.
SAME_LINE = 0.55

BULLETS = "•●○◦▪■□▫‣∙·➢➤►▶❖◆♦✓✔☐☑☒"
LIST_MARKER = re.compile(
    rf"[{BULLETS}o*–—-]|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,4}}|[IVX]{{2,4}})[.)]|\[\d{{1,3}}\]"
)


class Span:
    """Words on one baseline with no wide gap between them.

    `run_in` is the length of its bold or italic opening, which may be all of it. It is `marked`
    if it opens with a list marker that is set apart, and `code` if its font is a typewriter's.
    """

    def __init__(self, text: str, left: float, right: float, y: float, size: float) -> None:
        self.text, self.left, self.right, self.y, self.size = text, left, right, y, size
        self.bold = self.italic = self.underline = self.linked = self.marked = self.code = False
        self.run_in = 0

    @property
    def middle(self) -> float:
        """How far down the page the middle of its letters is."""
        return self.y - self.size / 3

    def shares_line(self, other: Span) -> bool:
        return abs(self.y - other.y) < SAME_LINE * max(self.size, other.size)

    def join(self, other: Span, separator: str = " ") -> Span:
        """Return this span followed by the other, in the style of the one that says more."""
        # A bullet or a currency sign has no style of its own.
        first = self if any(map(str.isalnum, self.text)) else other
        second = other if any(map(str.isalnum, other.text)) else first
        longer = self if len(self.text) > len(other.text) else other
        run_in = self.run_in
        if other.run_in and (first is other or run_in == len(self.text)):
            run_in = len(self.text) + len(separator) + other.run_in
        left, right = min(self.left, other.left), max(self.right, other.right)
        whole = Span(self.text + separator + other.text, left, right, longer.y, longer.size)
        whole.bold, whole.italic = first.bold and second.bold, first.italic and second.italic
        whole.underline = first.underline and second.underline
        whole.code = self.code and other.code
        whole.run_in, whole.linked, whole.marked = run_in, self.linked or other.linked, self.marked
        return whole


class Patch:
    """The lines of one cell, and the area that they cover."""

    def __init__(self, span: Span) -> None:
        self.spans = [span]
        self.left, self.right = span.left, span.right
        self.top = self.bottom = span.y

    def add(self, span: Span) -> None:
        self.spans.append(span)
        self.left, self.right = min(self.left, span.left), max(self.right, span.right)
        self.top, self.bottom = min(self.top, span.y), max(self.bottom, span.y)


class Stroke(NamedTuple):
    """A ruled line: at `position` on one axis, from `start` to `end` along the other."""

    position: float
    start: float
    end: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Frame(NamedTuple):
    """The direction in which text runs, as a unit vector in the file's own coordinates."""

    cos: float
    sin: float

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Return a rectangle of the file as a reader of that text sees it."""
        xs = (left * self.cos + top * self.sin, right * self.cos + bottom * self.sin)
        ys = (left * self.sin - top * self.cos, right * self.sin - bottom * self.cos)
        return Box(min(xs), min(ys), max(xs), max(ys))


@dataclass(slots=True)
class Placed:
    """A finished block, with its first and last baselines."""

    block: Line | RawTable
    top: float
    bottom: float
