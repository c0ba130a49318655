"""Join printed lines into paragraphs."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from termex.documents.blocks import Line, Style
from termex.documents.layout.geometry import BULLETS, LIST_MARKER, Box, Placed, Span
from termex.documents.unwrapping.hyphens import ends_in_hyphen, open_ended
from termex.languages.english.sentences import is_finished

_LABEL = re.compile(r"[A-Z][\w /'’#.-]{1,40}: ")
_NUMBERED = re.compile(rf"(?:{LIST_MARKER.pattern}|\d+(?:\.\d+)+\.?) ")
_LONG_LINE = 30  # characters
_style = lru_cache(maxsize=4096)(Style)


class TextBounds(NamedTuple):
    """Where lines may run, and how far apart they are in font sizes."""

    left: float
    right: float
    centre: float
    leading: float


def measure_text(runs: list[list[Span]], sheet: Box) -> TextBounds:
    lines = [line for run in runs for line in run]
    left = min([line.left for line in lines], default=sheet.left)
    # A page of short lines still has a margin, most likely as wide as the left one.
    right = max([line.right for line in lines] + [sheet.right - (left - sheet.left)])
    # A line that opens in lower case continues a sentence, so it shows the spacing of lines.
    leadings = []
    for above, line in pairwise(lines):
        if 0.8 * line.size < line.y - above.y < 2.6 * line.size and line.text[0].islower():
            leadings.append((line.y - above.y) / line.size)
    leadings.sort()
    leading = leadings[len(leadings) // 2] if leadings else 1.25
    return TextBounds(left, right, (sheet.left + sheet.right) / 2, leading)


def join_lines(spans: list[Span]) -> list[Span]:
    """Return a span for each printed line."""
    lines: list[Span] = []
    for span in spans:
        if lines and lines[-1].shares_line(span) and span.left > lines[-1].left:
            lines[-1] = lines[-1].join(span)
        else:
            lines.append(span)
    return lines


def cell_lines(spans: list[Span], left: float, right: float) -> list[Line]:
    """Return the paragraphs of a table's cell, indented from `left`."""
    if len(spans) == 1 and not spans[0].run_in:  # as most cells are
        span = spans[0]
        return [Line(span.text, _style(span.size, indent=_indent(span, left)), linked=span.linked)]
    lines = join_lines(spans)
    return [_line(group, left, False) for group in _group(lines, right, 1.25, narrow=True)]


def paragraphs(lines: list[Span], measure: TextBounds) -> list[Placed]:
    return [
        Placed(_line(group, measure.left, _is_centered(group, measure)), group[0].y, group[-1].y)
        for group in _group(lines, measure.right, measure.leading)
    ]


def _group(
    lines: list[Span], right: float, leading: float, *, narrow: bool = False
) -> list[list[Span]]:
    groups: list[list[Span]] = []
    for stack in _stacks(lines, leading):
        margin = right if narrow or len(stack) == 1 else _margin(stack, right)
        if not (groups and _flows_on(groups[-1][-1], stack[0])):
            groups.append([])
        for line in stack:
            if line is not stack[0] and not _continues(groups[-1], line, margin):
                groups.append([])
            groups[-1].append(line)
    return groups


def _stacks(lines: list[Span], leading: float) -> list[list[Span]]:
    """Split the lines wherever the size changes or the space is more than a line's."""
    stacks = [[line] for line in lines[:1]]
    for above, line in pairwise(lines):
        if (
            abs(line.size - above.size) > 0.6
            or line.left > above.right
            or line.right < above.left
            or not 0 < line.y - above.y < line.size * (leading + 0.25)
        ):
            stacks.append([])
        stacks[-1].append(line)
    return stacks


def _margin(stack: list[Span], right: float) -> float:
    """Return the edge of the stack's own column if its lines show one, else the page's."""
    widest = max([line.right for line in stack])
    full = [
        line
        for line in stack
        if widest - line.right < 3 * line.size and len(line.text) > _LONG_LINE
    ]
    wraps = any(line.text[0].islower() for line in stack[1:]) and not stack[0].text[0].islower()
    return widest if len(full) > 2 or (full and wraps) else right


def is_unfinished(text: str) -> bool:
    """Is this a long line that stops in the middle of a sentence?"""
    return len(text) > _LONG_LINE and not is_finished(text)


def _flows_on(above: Span, line: Span) -> bool:
    """Does a sentence run on from the foot of one column to the head of the next?"""
    return (
        line.y < above.y
        and line.left > above.right
        and line.size == above.size
        and line.text[0].islower()
        and is_unfinished(above.text)
    )


def _continues(group: list[Span], line: Span, margin: float) -> bool:
    above: Span = group[-1]
    text = line.text
    if line.marked or text[0] in BULLETS:
        return False
    if ends_in_hyphen(above.text):
        return True
    closed = is_finished(above.text)
    if text[0].islower() and is_unfinished(above.text):
        return True
    # A writer ended the line above if this line's first word would have fitted on it.
    first_word = text.find(" ") + 1 or len(text) + 1
    needed = (first_word + 2) * 1.15 * (line.right - line.left) / len(text)
    centered = abs(line.left + line.right - above.left - above.right) < 2 < line.left - above.left
    if above.right + needed < margin and not (centered and margin - above.right < 8 * line.size):
        return False
    if (above.bold and not line.run_in and len(group) == 1) or (
        line.run_in and not above.run_in and closed
    ):
        return False
    if _NUMBERED.match(text) and (closed or _NUMBERED.match(group[0].text)):
        return False
    if _LABEL.match(text) and _LABEL.match(above.text):
        return False
    # Only a paragraph's first line is indented differently from the next.
    return len(group) == 1 or centered or abs(line.left - above.left) < 0.6 * line.size


def _is_centered(group: list[Span], measure: TextBounds) -> bool:
    centres = measure.centre, (measure.left + measure.right) / 2
    return any(line.left - measure.left > 2 * line.size for line in group) and all(
        any(abs((line.left + line.right) / 2 - centre) < 0.6 * line.size for centre in centres)
        for line in group
    )


def _indent(span: Span, left: float) -> float:
    return (span.left - left + 0.5) // 1 if span.left > left else 0.0


def _line(group: list[Span], left: float, centered: bool) -> Line:
    first = group[0]
    pieces = [open_ended(line.text) for line in group[:-1]] + [group[-1].text]
    text, run_in, start = "".join(pieces), first.run_in, 0
    bold, italic, underline, linked = first.bold, first.italic, first.underline, first.linked
    for (above, line), piece in zip(pairwise(group), pieces, strict=False):
        if run_in == start + len(above.text) and line.run_in:
            run_in = start + len(piece) + line.run_in
        start += len(piece)
        bold, italic = bold and line.bold, italic and line.italic
        underline, linked = underline and line.underline, linked or line.linked
    indent = 0.0 if centered else _indent(first, left)
    code = first.code and group[-1].code
    style = _style(first.size, bold, italic, underline, centered=centered, indent=indent, code=code)
    return Line(text, style, run_in=0 if run_in >= len(text) else run_in, linked=linked)
