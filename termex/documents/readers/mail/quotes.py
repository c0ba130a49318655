"""Write what a message quotes as plain mail does: in whole lines that start with ">"."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate
from operator import attrgetter

from termex.documents.blocks import PLAIN, Line

_FLOWED_LINE = re.compile(r"((?:>(?: ?>)*)?) ?(.*)")  # The last space is RFC 3676's stuffing.
_SIGNATURE_MARK = "-- "
_DEEPEST = 10  # Deeper quotes get no further marks.

_QUOTE_NAME = re.compile(r"_quote|\bcite\b|iosymail", re.I)  # such as gmail_quote
_OUTLOOK_HEADER = re.compile(r"divRplyFwdMsg|border-top: ?solid")
_FORWARD_MARK = re.compile(r"^\W{0,80}(?:begin )?forwarded (?:message|e-?mail)\b", re.I | re.M)
# "On 3 May at 16:10, Pat wrote:" has two signs of three: a time, an address and a verb.
_ATTRIBUTION_SIGN = re.compile(
    r"(?P<time>\d:\d\d|\d/\d\d?/\d\d|, \d{4})|(?P<address>\w@\w)"
    r"|\b(?P<verb>wrote|schrieb|écrit|escribió|scritto|schreef|skrev|escreveu)\b"
)
_TIME = re.compile(r"\d:\d\d")
_LABEL = r"[^\W\d][\w -]{0,20}:"
_FIELD = re.compile(_LABEL)
_SENDER = re.compile(r"(?:from|von|de|van|da|fra|från|od) ?:", re.I)
_FIELD_COUNTS = range(3, 10)  # of a header
_PLAIN_HEADER = re.compile(
    rf"^(?: ?-{{3}}.*-\s*\n)?{_SENDER.pattern}.*(?:(?:\n\S.*){{0,5}}?\n{_LABEL}.*){{2,8}}",
    re.I | re.M,
)


class Purpose(Enum):
    """What a subject says of its message."""

    REPLY = auto()
    FORWARD = auto()
    UNKNOWN = auto()


def unflowed(text: str, *, deletes_space: bool) -> str:
    """Join the lines of `format=flowed` text (RFC 3676). A space at the end says: this goes on."""
    pieces: list[str] = []
    open_depth = None  # of the line above, if it goes on
    for line in text.replace("\r\n", "\n").split("\n"):
        marks, words = _FLOWED_LINE.findall(line)[0]
        depth, is_mark = marks.count(">"), words == _SIGNATURE_MARK
        if depth != open_depth or is_mark or not words:
            pieces.append("\n" + _quoted("", depth))
        is_flowed = words.endswith(" ") and not is_mark
        pieces.append(words[:-1] if is_flowed and deletes_space else words)
        open_depth = depth if is_flowed else None
    return "".join(pieces)[1:]


def with_header_quoted(forward: str) -> str:
    """Mark the header of a plain forward that Outlook wrote, to tell it from a reply's.

    Only the subject shows which it is, and a row's text does not keep its "FW:".
    """
    header = _PLAIN_HEADER.search(forward)
    is_dated = header and _TIME.search(header[0])
    if not (header and is_dated) or _FORWARD_MARK.search(forward, 0, header.end()):
        return forward
    return forward[: header.start()] + _quoted(header[0], 1) + forward[header.end() :]


def _quoted(text: str, depth: int) -> str:
    prefix = ">" * min(depth, _DEEPEST) + " " if depth else ""
    return prefix + text.replace("\n", "\n" + prefix)


class MailQuotes:
    """Gathers the lines and elements of HTML mail, and marks those that are quoted."""

    def __init__(self, purpose: Purpose) -> None:
        self.lines: list[Line] = []
        self._purpose = purpose
        self._quotes: list[range] = []
        self._introduced: set[str] = set()  # the styles of quotes that follow an attribution
        self._header_ends: set[int] = set()  # of the elements that hold just a header
        self._outlook_header: range | None = None  # one whose message has not ended

    def add_line(self, line: Line, linked: int) -> None:
        self.lines.append(line)

    def add_region(self, tag: str, start: int, attributes: dict[str, str]) -> None:
        span, header = range(start, len(self.lines)), self._outlook_header
        if not span:
            return
        # Outlook marks only the header. The earlier message fills the rest of its parent.
        is_quote = self._is_quote(tag, start, attributes)
        if header and span.start <= header.start and (is_quote or span.stop > header.stop):
            self._end_outlook_quote()
        is_header = self._is_header(span)
        if is_header:
            self._header_ends.add(span.stop)
        if is_quote:
            self._quotes.append(span)
        elif is_header and not header and self._purpose is Purpose.REPLY:
            names = f"{attributes.get('id', '')} {attributes.get('style', '')}"
            self._outlook_header = span if _OUTLOOK_HEADER.search(names) else None

    def mark(self) -> None:
        self._end_outlook_quote()
        steps = [0] * (len(self.lines) + 1)
        for quote in self._without_forwarded(sorted(self._quotes, key=attrgetter("start", "stop"))):
            steps[quote.start] += 1
            steps[quote.stop] -= 1
        for line, depth in zip(self.lines, accumulate(steps), strict=False):
            if depth:
                line.text, line.style, line.run_in = _quoted(line.text, depth), PLAIN, 0
                line.margin = 0  # As typed text, it is joined to none of the sender's own lines.

    def _is_quote(self, tag: str, start: int, attributes: dict[str, str]) -> bool:
        """Tell whether an element quotes. A bare `blockquote` needs an attribution."""
        names = f"{attributes.get('class', '')} {attributes.get('type', '')}"
        if tag != "blockquote":
            return "yahoo_quoted" in names
        if _QUOTE_NAME.search(names):
            return True
        style = attributes.get("style", "")
        if self._is_attribution(start - 1):
            self._introduced.add(style)
        return style in self._introduced

    def _is_attribution(self, number: int) -> bool:
        text = self.lines[number].text[-300:] if number >= 0 else ""
        signs = {match.lastgroup for match in _ATTRIBUTION_SIGN.finditer(text)}
        return text.endswith(":") and len(signs) > 1

    def _is_header(self, span: range) -> bool:
        return (
            len(span) in _FIELD_COUNTS
            and _SENDER.match(self.lines[span.start].text) is not None
            and self._header_end(span.start) == span.stop
        )

    def _end_outlook_quote(self) -> None:
        if self._outlook_header:
            self._quotes.append(range(self._outlook_header.start, len(self.lines)))
            self._outlook_header = None

    def _without_forwarded(self, quotes: list[range]) -> list[range]:
        """Leave out the quotes that wrap a forwarded message, as Apple Mail's do."""
        openings = list(self._forward_openings())
        starts = {number for lines in openings for number in (*lines, lines.stop)}
        kept = []
        # A mark in another language is the line above the header.
        for above in (opening.start - 1 for opening in openings if opening.start):
            if self.lines[above].text[-1] == ":" and not self._is_attribution(above):
                starts.add(above)
        if self._purpose is Purpose.FORWARD:
            if quotes and not (openings and openings[0].start <= quotes[0].start):
                starts.add(quotes[0].start)
            if openings and _SENDER.match(self.lines[openings[0].start].text):
                kept.append(openings[0])  # as in `with_header_quoted`
        for quote in quotes:
            if quote.start in starts:
                starts.add(quote.stop)
            else:
                kept.append(quote)
        return kept

    def _forward_openings(self) -> Iterator[range]:
        """Yield each mark of a forwarded message with the header below it, or the header alone."""
        start = 0
        while start < len(self.lines):
            text = self.lines[start].text
            stop = start + 1
            if _FORWARD_MARK.match(text):
                stop = self._header_end(stop)
                if not self._is_attribution(start - 1):
                    yield range(start, stop)
            elif _SENDER.match(text) and self._purpose is not Purpose.REPLY:
                stop = self._header_end(stop)
                is_dated = any(_TIME.search(line.text) for line in self.lines[start:stop])
                if is_dated and stop - start in _FIELD_COUNTS:
                    yield range(start, stop)
            start = stop

    def _header_end(self, number: int) -> int:
        """Return the line after a run of fields. The body may open with a label too: "Note:"."""
        while number < len(self.lines) and _FIELD.match(self.lines[number].text):
            number += 1
            if number in self._header_ends:
                break
        return number
