"""What is drawn apart from its words: underlines, and in browsers' files, raised marks."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from termex.documents.layout.geometry import Span, Stroke
from termex.documents.raised import with_marks

_LONGEST_MARK = 6  # characters, as in "(1)(2)"
_baseline, _start = attrgetter("y"), attrgetter("start")


def mark_underlines(spans: list[Span], level: list[Stroke]) -> None:
    """Mark the spans that have a stroke of their own width beneath them."""
    from_left = sorted(level, key=_start)
    starts = [stroke.start for stroke in from_left]
    for span in spans:
        left, slack = span.left, 0.4 * span.size
        first = bisect_right(starts, left - slack)
        for position, _, end in from_left[first : bisect_left(starts, left + slack, first)]:
            if -0.5 <= position - span.y < 0.3 * span.size and abs(end - span.right) < slack:
                span.underline, span.run_in = True, len(span.text)


def attach_marks(spans: list[Span]) -> list[Span]:
    """Return the spans, with each small raised one moved into the text that it follows."""
    if not spans:
        return spans
    usual_size = sorted([span.size for span in spans])[len(spans) * 3 // 4]
    marks = [
        span for span in spans if span.size < 0.85 * usual_size and len(span.text) <= _LONGEST_MARK
    ]
    from_top = sorted(spans, key=_baseline)
    attached = set()
    for mark in marks:
        first = bisect_left(from_top, mark.y + 0.15 * mark.size, key=_baseline)
        for host in from_top[first : bisect_right(from_top, mark.y + mark.size, key=_baseline)]:
            follows = host.left < mark.left < host.right + 0.4 * host.size
            if follows and mark.size < 0.85 * host.size and id(host) not in attached:
                _insert(mark, host)
                attached.add(id(mark))
                break
    return [span for span in spans if id(span) not in attached]


def _insert(mark: Span, host: Span) -> None:
    """Add the mark to the nearest end of a word, since the host has no positions of letters."""
    text = host.text
    estimate = len(text) * (mark.left - host.left) / (host.right - host.left or 1)
    ends = [len(text), *(at for at, character in enumerate(text) if character == " ")]
    at = min(ends, key=lambda end: abs(end - estimate))
    printed = with_marks([text[:at], mark.text, text[at:]], [False, True, False])[1]
    host.text = text[:at] + printed + text[at:]
    if host.run_in >= at:
        host.run_in += len(printed)
