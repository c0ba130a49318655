"""Find the tables of figures in typed text, whose columns are made of spaces."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from termex.documents.blocks import Cell, Line, RawTable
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
_MOST_COLUMNS = 40
_WIDEST = 300
_POINTS_PER_SPACE = 6.0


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
    columns = _columns(split)
    if not 1 < len(columns) <= _MOST_COLUMNS or sum(len(row) for row in split) < 1.2 * len(columns):
        return None
    values = [piece for row in split for piece in row[1:] if _VALUES.fullmatch(piece.text)]
    figures = min([piece.start for piece in values])
    start, end = _first_line(lines, rows[0], earliest, figures), rows[-1] + 1
    table = []
    for place in range(start, end):
        line = lines[place]
        if not _RULE.fullmatch(line.text):
            pieces = _pieces(line)
            if place < rows[0]:
                pieces = _widened(pieces, lines[place + 1], columns)
            table.append(_cells(pieces, columns, line.paragraph))
            if len(table) > 1 and _label_wraps(*table[-2:]):
                table[-1][0].lines = [_joined(table.pop(-2)[0].lines[0], table[-1][0].lines[0])]
    return (
        start,
        end + (end < len(lines) and bool(_RULE.fullmatch(lines[end].text))),
        RawTable(table),
    )


def _label_wraps(above: list, row: list) -> bool:
    if not (above[0].lines and row[0].lines) or any(cell.lines for cell in above[1:]):
        return False
    return row[0].text[0].islower() and not above[0].text.endswith(":")


def _joined(first: Line, rest: Line) -> Line:
    return Line(f"{first.text} {rest.text}", first.style, first.role)


def _columns(rows: list) -> list:
    """Return the start and end of each column, from the fullest rows first."""
    columns: list = []
    for pieces in sorted(rows, key=len, reverse=True):
        for start, end, _ in pieces:
            met = [column for column in columns if column[0] < end and start < column[1]]
            if not met and len(columns) <= _MOST_COLUMNS:
                columns.append([start, end])
            elif len(met) == 1:
                met[0][:] = min(start, met[0][0]), max(end, met[0][1])
    columns.sort()
    # Indented labels may miss each other, and are one column all the same.
    figures = min([pieces[1].start for pieces in rows])
    labels = [column for column in columns if column[0] < figures and column[1] <= figures]
    is_labelled = any(not _VALUES.fullmatch(row[0].text) for row in rows)
    if is_labelled and len(labels) > 1:
        last = max([row[0].end for row in rows if not _VALUES.fullmatch(row[0].text)])
        labels = [column for column in labels if column[0] < last]
        columns[: len(labels)] = [[labels[0][0], labels[-1][1]]]
    return columns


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


def _widened(headers: list[_TypedCell], below: TypedLine, columns: list) -> list:
    """Stretch each header over the rule beneath it, or over its share of the columns."""
    strokes = [match.span() for match in _STROKE.finditer(below.typed)]
    own = [header for header in headers if header.start >= columns[0][1]]
    widened = headers[: len(headers) - len(own)]
    share, rest = divmod(len(columns) - 1, len(own) or 1)
    spans_several = any(len(_met(header, columns)) != 1 for header in own)
    for number, header in enumerate(own):
        under = [
            (start, end) for start, end in strokes if start < header.end and header.start < end
        ]
        start, end = header[:2]
        if _RULE.fullmatch(below.text) and len(under) == 1 and len(strokes) >= len(own):
            start, end = max(under[0][0], columns[0][1]), under[0][1]
        elif share and spans_several and not rest:
            start, end = columns[1 + number * share][0], columns[(number + 1) * share][1]
        widened.append(_TypedCell(start, end, header.text))
    return widened


def _met(piece: _TypedCell, columns: list) -> list:
    return [
        at for at, (start, end) in enumerate(columns) if start < piece.end and piece.start < end
    ]


def _cells(pieces: list[_TypedCell], columns: list, source: Line) -> list:
    cells: list = []
    filled = 0
    for piece in pieces:
        met = _met(piece, columns) or [
            min(range(len(columns)), key=lambda at: _distance(piece, columns[at]))
        ]
        if piece.start >= columns[0][1] and len(met) > 1 and not met[0]:
            del met[0]
        style = source.style._replace(indent=_POINTS_PER_SPACE * piece.start * (not met[0]))
        line = Line(piece.text, style, source.role)
        if met[0] < filled:
            cells[-1].lines[0].text += f" {piece.text}"
            continue
        cells += [Cell() for _ in range(filled, met[0])]
        filled = met[-1] + 1 if met[0] else 1
        cells.append(Cell([line], filled - met[0]))
    return cells + [Cell() for _ in range(filled, len(columns))]


def _distance(piece: _TypedCell, column: list) -> int:
    return max(column[0] - piece.end, piece.start - column[1])
