"""Find the numbers in the margin of a pleading, a transcript or a draft, which count its lines."""

from itertools import pairwise

from termex.documents.layout.geometry import Span

_FEWEST = 4
_PROSE = 25  # characters in a line


def split_line_numbers(spans: list[Span]) -> tuple[list[Span], list[Span]]:
    """Return the other spans, and the line numbers from the top down."""
    figures = [span for span in spans if len(span.text) <= 4 and span.text.isdecimal()]
    if len(figures) < _FEWEST:
        return spans, []
    known = set(map(id, figures))
    words = [span for span in spans if id(span) not in known]
    lines = [span for span in words if len(span.text) > _PROSE]
    if not lines:
        return spans, []
    left, right = min([line.left for line in lines]), max([line.right for line in lines])
    numbers = []
    for margin in ([f for f in figures if f.right < left], [f for f in figures if f.left > right]):
        series = _longest_series(sorted(margin, key=lambda span: span.y))
        if len(series) >= _FEWEST and _count_lines(series, words):
            numbers += series
    found = set(map(id, numbers))
    return [span for span in spans if id(span) not in found], numbers


def _longest_series(figures: list[Span]) -> list[Span]:
    """Return the most figures in one column that rise by one, or by five."""
    runs = [figures[:1]]
    for above, figure in pairwise(figures):
        is_in_line = figure.left < above.right and above.left < figure.right
        if not (is_in_line and int(figure.text) - int(above.text) in (1, 5, 10)):
            runs.append([])
        runs[-1].append(figure)
    return max(runs, key=len)


def _count_lines(series: list[Span], words: list[Span]) -> bool:
    """Tell whether numbers count lines of prose or blank lines, and not a table's rows."""
    beside = [[span for span in words if number.shares_line(span)] for number in series]
    if sum(len(line) > 2 for line in beside) * 4 > len(series):
        return False
    blank = sum(not line for line in beside)
    running_on = sum(
        line[-1].text[0].islower() and len(line[-1].text) > _PROSE for line in beside if line
    )
    return (blank + running_on) * 4 >= len(series)
