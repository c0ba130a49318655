"""Tell the rows that share one set of borders from the lines of one row's cells."""

from itertools import pairwise

from termex.documents.layout.geometry import Span
from termex.languages.english.figures import is_figure

_PADDED = 1.4  # font sizes between baselines, which is more than within a paragraph


def row_tops(cells: list[list[Span]], edges: list[float]) -> list[float]:
    """Return the first baseline of each row. `edges` say where each cell's text must wrap."""
    figures = [[span for span in cell if is_figure(span.text)] for cell in cells[1:]]
    with_figure = {id(label) for label in cells[0] if any(_beside(label, c) for c in figures)}
    labels = _openings(cells[0], edges[0], with_figure)
    if len(with_figure) < 2:
        others = [_openings(*pair, set()) for pair in zip(cells[1:], edges[1:], strict=True)]
        level = [label for label in labels if any(_beside(label, cell) for cell in others)]
        is_padded = all(b.y - a.y >= _PADDED * b.size for a, b in pairwise(level))
        # Two addresses side by side, or a row of tall headers, are level too.
        is_many = len(level) > 4 or (len(level) > 2 and len(cells) > 2 and not labels[0].bold)
        if len(level) < 2 or not (is_padded or is_many):
            return []
    tops = [label.y for label in labels]
    # A second figure under one label, such as a total with none of its own, starts a row too.
    fullest: list[Span] = max(figures, key=len, default=[])
    for above, below in pairwise(fullest):
        reach = below.size / 2
        if not any(above.y + reach < top < below.y + reach for top in tops):
            tops += [below.y] * (below.y > above.y + reach)
    return sorted(tops)


def _beside(span: Span, cell: list[Span]) -> bool:
    return any(span.shares_line(other) for other in cell)


def _openings(cell: list[Span], edge: float, with_figure: set[int]) -> list[Span]:
    """Return the spans that do not go on from the line above."""
    openings = cell[:1]
    for above, span in pairwise(cell):
        if above.shares_line(span):
            continue
        first_word = (span.right - span.left) * (span.text.find(" ") + 1 or len(span.text))
        is_full = above.right + first_word / len(span.text) > edge and id(above) not in with_figure
        wraps = (span.text[0].islower() or is_full) and span.y - above.y < _PADDED * span.size
        if not wraps or {id(above), id(span)} <= with_figure:
            openings.append(span)
    return openings
