"""Tables with no borders, which show as lines whose gaps fall in the same places."""

import re
from itertools import pairwise, zip_longest

from termex.documents.layout.columns import PatchRow, make_table
from termex.documents.layout.geometry import LIST_MARKER, Patch, Placed, Span, Stroke
from termex.documents.layout.pairs import beside_labels
from termex.documents.layout.paragraphs import is_unfinished, join_lines
from termex.documents.outline.numbering import NUMBER
from termex.languages.english.figures import CURRENCY_SIGNS, is_figure

_MAX_LINES_IN_ROW = 12
_ROW_GAP = 3.2  # font sizes from one baseline to the next
_HEADER_GAP = 2.2
_PROSE = 30  # characters in a line
_YEAR = re.compile(r"\d{4}")


def find_aligned_tables(spans: list[Span], level: list[Stroke]) -> list[list[Span] | Placed]:
    """Return runs of whole lines, and the tables between them."""
    rows = _rows(beside_labels(_join_fragments(spans)))
    lines: list[Span] = []
    parts: list[list[Span] | Placed] = [lines]
    done = end = 0
    for index, first in enumerate(rows):
        if index < end or len(first) == 1:
            continue
        end = _table_end(rows, index)
        start = _table_start(rows, index, end, done)
        region = rows[start:end]
        if _is_prose(region) and not _is_headed(region, level):
            lines += _lines(rows[done:start])
            for side in range(len(first)):
                lines += _lines([row[side : side + 1] for row in region])
            done = end
        elif table := make_table(join_wrapped_labels(region), level):
            lines += _lines(rows[done:start])
            lines = []
            parts += table, lines
            done = end
    lines += _lines(rows[done:])
    return parts


def _lines(rows: list[PatchRow]) -> list[Span]:
    lines = []
    for row in rows:
        if len(row) == 1:
            lines += row[0].spans
        else:
            lines += join_lines([span for patch in row for span in patch.spans])
    return lines


def _join_fragments(spans: list[Span]) -> list[Span]:
    """Join a list marker to its item, and a currency sign or closing bracket to its figure."""
    joined: list[Span] = []
    for span, after in zip_longest(spans, spans[1:]):
        last: Span | None = joined[-1] if joined else None
        if last is None or span.left < last.left or not last.shares_line(span):
            joined.append(span)
        elif last.text in CURRENCY_SIGNS or span.text in (")", "%", ")%", "%)"):
            joined[-1] = last.join(span, "")
        elif (
            len(last.text) < 14
            and span.left - last.right < 5 * span.size
            and (len(joined) == 1 or not joined[-2].shares_line(last))
            and (LIST_MARKER.fullmatch(last.text) or _is_clause(last, span, after))
        ):
            joined[-1] = last.join(span)
            joined[-1].marked = True
        else:
            joined.append(span)
    return joined


def _is_clause(number: Span, text: Span, after: Span | None) -> bool:
    """Is this the number of a heading or of a clause, and the rest of its line?"""
    if not text.text[0].isupper() or (after is not None and text.shares_line(after)):
        return False
    if number.text.isdecimal():
        return number.bold and text.bold and len(number.text) < 3
    return NUMBER.fullmatch(number.text) is not None


def _rows(spans: list[Span]) -> list[PatchRow]:
    """Group spans that stand side by side, whether drawn line by line or cell by cell."""
    rows = [[Patch(span)] for span in spans[:1]]
    for span, after in pairwise(spans[1:] + spans[-1:]):
        row = rows[-1]
        if span.left >= row[-1].right - 1 and (count := _rows_beside(rows, span)):
            rows[-count:] = [_stack(rows[-count:])]
            rows[-1].append(Patch(span))
        elif len(row) > 1 and _wraps_within(row, span, after):
            row[-1].add(span)
        else:
            rows.append([Patch(span)])
    return rows


def _rows_beside(rows: list[PatchRow], span: Span) -> int:
    """Count the last rows that the span stands to the right of, if they can be one row."""
    reach = 0.8 * span.size
    count = 0
    for row in reversed(rows[-_MAX_LINES_IN_ROW - 1 :]):
        if max(patch.bottom for patch in row) < span.y - reach or row[-1].right - 1 > span.left:
            break
        if count and len(rows[-count]) > 1:
            break
        count += 1
    # Those before the last may be the page's other column, which was drawn first.
    for first in (count, min(count, 1)):
        if 0 < first <= _MAX_LINES_IN_ROW and _is_one_cell(rows[-first:], span):
            return first
    return 0


def _is_one_cell(rows: list[PatchRow], span: Span) -> bool:
    """Do the rows run down the page, from near the span's line?"""
    is_near = min(patch.top for patch in rows[0]) - span.y <= 6 * span.size
    return is_near and all(a[-1].top < b[-1].top + span.size for a, b in pairwise(rows))


def _stack(rows: list[PatchRow]) -> PatchRow:
    """Merge lines that proved to be one cell's into the row where that cell began."""
    first = rows[0]
    for row in rows[1:]:
        for span in row[0].spans:
            first[-1].add(span)
    return first


def _wraps_within(row: PatchRow, span: Span, after: Span) -> bool:
    """Is the span the next line of the row's last cell, and not one of several headers under it?"""
    cell = row[-1]
    return (
        row[-2].right < span.left < cell.right
        and not (span.right < after.left < cell.right and span.shares_line(after))
        and 0 < span.y - cell.bottom < 1.45 * span.size
        and (
            span.y < max(patch.bottom for patch in row) + span.size / 2
            or (any(map(str.isalpha, cell.spans[-1].text)) and not cell.spans[-1].text[0].isdigit())
        )
    )


def _gap(above: PatchRow, below: PatchRow) -> float:
    """Return the font sizes between two rows. A label may reach down beside the next row."""
    beside = above[1:] if above[0].right < below[0].left and len(above) > 1 else above
    distance = min([patch.top for patch in below]) - max([patch.bottom for patch in beside])
    return distance / below[0].spans[0].size


def _table_end(rows: list[PatchRow], first: int) -> int:
    """Follow the rows down, past lone labels, as far as the last with several cells."""
    end = first + 1
    gutter = rows[first][-1].left
    for index in range(first + 1, len(rows)):
        row = rows[index]
        if not 0 < _gap(rows[index - 1], row) < _ROW_GAP or index - end > 3:
            break
        if len(row) > 1:
            if _introduces(rows[end:index], row):
                break
            end, gutter = index + 1, row[1].left
        elif row[0].left < gutter - 3 * row[0].spans[0].size and row[0].right > gutter + 20:
            break
    return end


def _introduces(lone_rows: list[PatchRow], row: PatchRow) -> bool:
    """Does a sentence stand between the table so far and the headers of another?"""
    sentences = [lone[0] for lone in lone_rows if len(lone[0].spans[0].text) > _PROSE]
    return bool(sentences) and row[0].left > sentences[-1].left + 100


def join_wrapped_labels(rows: list[PatchRow]) -> list[PatchRow]:
    """Make one row of a label that takes several lines, whichever of them holds the figures."""
    gutter = min(row[1].left for row in rows if len(row) > 1)
    joined = rows[:1]
    for row in rows[1:]:
        above = joined[-1]
        if min(len(above), len(row)) == 1 and _label_wraps(above, row[0], gutter):
            label = Patch(above[0].spans[0])
            for span in (*above[0].spans[1:], *row[0].spans):
                label.add(span)
            joined[-1] = [label, *above[1:], *row[1:]]
        elif len(above) == 1 and above[0].right < gutter <= row[0].left and _are_sunk(row, above):
            joined[-1] = [*above, *row]
        else:
            joined.append(row)
    return joined


def _are_sunk(row: PatchRow, label: PatchRow) -> bool:
    """Are these the label's figures, set at the foot of a row that is taller than it?"""
    texts = (patch.spans[0].text for patch in row)
    return _gap(label, row) < 1.45 and all(
        text == "—" or (is_figure(text) and not _YEAR.match(text)) for text in texts
    )


def _label_wraps(above: PatchRow, label: Patch, gutter: float) -> bool:
    last, first = above[0].spans[-1], label.spans[0]
    is_cut = first.text.split()[0].islower() and not last.text.endswith(":")
    if not (
        (is_unfinished(last.text) or (is_cut and len(above) == 1))
        and first.y - last.y < 1.45 * first.size
        and -1 < first.left - above[0].left < 3 * first.size
        and first.bold == last.bold
    ):
        return False
    return first.text[0].islower() or (len(above) == 1 and gutter - last.right < 5 * first.size)


def _table_start(rows: list[PatchRow], first: int, end: int, earliest: int) -> int:
    """Take in the lone headers that stand over the columns and clear of the labels."""
    left = min(row[0].left for row in rows[first:end])
    labels = max(row[0].right for row in rows[first:end] if row[0].left < left + 20)
    start = first
    while start > max(earliest, first - 3):
        row = rows[start - 1]
        if len(row) > 1 or row[0].left < labels or not 0 < _gap(row, rows[start]) < _HEADER_GAP:
            break
        # A centred title may clear short labels too, but a header lies over a row of headers.
        if rows[first][0].left < left + 20 and not rows[first][-1].spans[0].bold:
            break
        start -= 1
    return start


def _is_headed(region: list[PatchRow], level: list[Stroke]) -> bool:
    """Is the first row bold, with one rule under all of it?"""
    first = region[0]
    return all(patch.spans[0].bold for patch in first) and any(
        0 < position - first[0].bottom < first[0].spans[0].size
        and start < first[0].right < first[-1].left < end
        for position, start, end in level
    )


def _is_prose(region: list[PatchRow]) -> bool:
    """Are these columns of running text?"""
    sides = [[span for row in region for span in row[side].spans] for side in (0, -1)]
    # A few lines are prose only if nearly each goes on from the one above.
    least = 0.4 * len(sides[1]) if len(sides[1]) > 4 else 0.6 * (len(sides[1]) - 1)
    return (
        len(sides[1]) > 1
        and all(
            sum(len(span.text) > _PROSE for span in side) > min(0.6 * len(side), len(side) - 1.5)
            and sum(span.text[0].islower() for span in side) > least * len(side) / len(sides[1])
            for side in sides
        )
        and all(len(row) <= len(region[0]) for row in region)
    )
