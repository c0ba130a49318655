"""Find the tables of figures in typed text, whose columns are made of spaces."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from termex.documents.blocks import Line, RawTable
from termex.documents.layout.aligned_tables import join_wrapped_labels
from termex.documents.layout.columns import PatchRow, make_table
from termex.documents.layout.geometry import Patch, Span, Stroke
from termex.languages.english.figures import CURRENCY_SIGNS, FIGURE

_VALUE = rf"(?:{FIGURE}|[{CURRENCY_SIGNS}]? *(?:-0-|[-–—]{{1,3}}|[Nn]/?[AaMm]))(?!\S)"
_VALUES = re.compile(_VALUE)
_ONLY_VALUES = re.compile(rf"{_VALUE}(?: +{_VALUE})*+")
_LEADER = re.compile(r"(?: ?\.){3,}+")
_PIECE = re.compile(rf"(?:[{CURRENCY_SIGNS}] +(?=[\d(.—–-]))?\S+(?: \S+)*")
_MARKER = re.compile(r"(?:[A-Za-z]{4,7} )?\w{1,4}\.(?:\d+\.?)?|\(\w+\)")
_STROKE = re.compile(r"[-=_]{2,}")
_RULE = re.compile(r"[-=_ ]*[-=_]{4}[-=_ ]*")
_MOST_BETWEEN = 4  # lines of labels alone
_MOST_HEADERS = 7
_WIDEST = 300
_SPACE, _SIZE, _LEADING = 6.0, 10.0, 12.0  # points


class TypedLine:
    """A line as `typed` and its stripped `text`. It `opens` a paragraph if a blank one precedes."""

    def __init__(self, typed: str, text: str, paragraph: Line, opens: bool) -> None:
        self.typed = typed.rstrip().expandtabs()
        self.text, self.paragraph, self.opens = text, paragraph, opens
        self.start = len(self.typed) - len(self.typed.lstrip())


class _TypedCell(NamedTuple):
    start: int
    end: int
    text: str


def find_tables(lines: list[TypedLine]) -> Iterator[tuple[int, int, RawTable]]:
    """Yield each table after the places of its first line and of the line that follows it."""
    rows: list = []  # the places of the rows with figures
    done = 0
    for place in [*(n for n, line in enumerate(lines) if _has_figures(line)), None]:
        if rows and (place is None or not _goes_on(lines, rows[-1], place)):
            if found := _table(lines, rows, done):
                yield found
                done = found[1]
            rows = []
        rows.append(place)


def _has_figures(line: TypedLine) -> bool:
    text = line.text
    if text[-1] not in "0123456789)%-–—*xAaMm" or len(text) > _WIDEST:
        return False
    pieces = _pieces(line) if "  " in text or "\t" in text or ".." in text else []
    return len(pieces) > 1 and bool(_VALUES.fullmatch(pieces[-1].text)) and _is_row(line, pieces)


def _is_row(line: TypedLine, pieces: list[_TypedCell]) -> bool:
    """Tell whether a line is a table's row. Prose may end in a figure too, but has no gap."""
    gaps = [after.start - before.end for before, after in pairwise(pieces)]
    is_label_long = sum(not _VALUES.fullmatch(piece.text) for piece in pieces) > 2
    return not _RULE.fullmatch(line.text) and max(gaps) > (5 if is_label_long else 1)


def _pieces(line: TypedLine) -> list:
    """Split a line at its gaps, and between figures that all but touch."""
    pieces: list = []
    for match in _PIECE.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), line.typed)):
        if len(pieces) == 1 and _MARKER.fullmatch(pieces[0].text) and match[0][0].isalpha():
            pieces[0] = _TypedCell(pieces[0].start, match.end(), f"{pieces[0].text} {match[0]}")
            continue
        is_figures = pieces and _ONLY_VALUES.fullmatch(match[0])
        for part in _VALUES.finditer(match.string, *match.span()) if is_figures else [match]:
            text = part[0].lstrip()
            start = part.end() - len(text)
            pieces.append(
                _TypedCell(start, part.end(), text.replace(" ", "") if is_figures else text)
            )
    return pieces


def _goes_on(lines: list[TypedLine], last: int, place: int) -> bool:
    """Tell whether only rules and short labels stand between two rows of figures."""
    if place - last > 3 * _MOST_BETWEEN:
        return False
    between = [line for line in lines[last + 1 : place] if not _RULE.fullmatch(line.text)]
    edge = _pieces(lines[place])[-1].start
    return len(between) <= _MOST_BETWEEN and all(
        len(line.typed) < edge and line.start < edge / 3 and not line.text.endswith(".")
        for line in between
    )


def _table(lines: list[TypedLine], rows: list, earliest: int) -> tuple[int, int, RawTable] | None:
    split = [_pieces(lines[place]) for place in rows]
    if len(rows) < 2 or all(pieces[0].text.endswith(":") and len(pieces) < 3 for pieces in split):
        return None  # a form's fields
    values = [piece for row in split for piece in row[1:] if _VALUES.fullmatch(piece.text)]
    figures = min([piece.start for piece in values])
    start, end = _first_line(lines, rows[0], earliest, figures), rows[-1] + 1
    end += end < len(lines) and bool(_RULE.fullmatch(lines[end].text))
    printed: list[PatchRow] = []
    strokes = []
    for line in lines[start:end]:
        if _RULE.fullmatch(line.text):
            y, drawn = _LEADING * (len(printed) - 0.5), _STROKE.finditer(line.typed)
            strokes += [Stroke(y, _SPACE * each.start(), _SPACE * each.end()) for each in drawn]
        elif pieces := _pieces(line):
            printed.append([_patch(piece, len(printed), line) for piece in pieces])
    placed = make_table(join_wrapped_labels(printed), strokes)
    table = cast(RawTable, placed.block) if placed else None
    return (start, end, table) if table and sum(map(len, split)) >= 1.2 * table.width else None


def _patch(piece: _TypedCell, row: int, line: TypedLine) -> Patch:
    """Return a piece where a typewriter would put it."""
    span = Span(piece.text, _SPACE * piece.start, _SPACE * piece.end, _LEADING * row, _SIZE)
    span.bold = line.paragraph.style.bold
    return Patch(span)


def _first_line(lines: list[TypedLine], first: int, earliest: int, figures: int) -> int:
    """Take in the headers above the first row of figures, and the labels between the two."""
    start = first
    labels = 0
    for place in range(first - 1, max(earliest, first - 2 * _MOST_HEADERS) - 1, -1):
        line = lines[place]
        if _RULE.fullmatch(line.text):
            continue
        pieces = _pieces(line)
        if (
            pieces
            and pieces[-1].start >= max(figures - 12, 0.7 * figures)
            and (len(pieces) == 1 or (_is_row(line, pieces) and not line.text.endswith(".")))
        ):
            start, labels = place, _MOST_BETWEEN
        elif len(line.typed) < figures and labels < _MOST_BETWEEN and line.start < figures / 3:
            labels += 1
            start = place if line.text.endswith(":") and start == place + 1 else start
        else:
            break
    return start
