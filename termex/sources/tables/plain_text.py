"""Read plain text: a row for each line, or for each paragraph of wrapped prose."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from termex.languages.english.sentences import is_finished
from termex.run.notes import note
from termex.sources.columns import Column
from termex.sources.table import SAMPLE_ROWS, BadRow, Cells, OpenTable, Request
from termex.sources.tables import delimited
from termex.sources.tables.layouts import NO_DELIMITER, Layout, find_layout
from termex.sources.tables.lines import Lines, split_lines

_WRAP_WIDTHS = range(50, 121)
_LONG_WORD = 15
_LONGEST_HEADER = 100_000


def open_rows(request: Request) -> OpenTable:
    lines = Lines(request.open(), request)
    # Searching a line of megabytes for columns would take far longer than finding its terms.
    is_prose = len("".join(lines.head[:1])) > _LONGEST_HEADER and not request.wanted
    layout = find_layout([] if is_prose and not request.options.delimiter else lines.head, request)
    if _is_delimited(layout, request):
        return delimited.table_of(lines, layout, request)
    head = lines.head[:SAMPLE_ROWS]
    is_wrapped = not request.is_term_list and _is_wrapped(head)
    if is_wrapped:
        note(f"{request.name}: the lines are wrapped, so a paragraph is a row.")

    def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        count, blocks = 0, map(split_lines, lines.blocks())
        for block in _paragraphs(blocks) if is_wrapped else blocks:
            texts = [line.rstrip("\r\n") for line in block if not line.isspace()]
            cells = Cells([texts] * len(indexes), range(count + 1, count + 1 + len(texts)))
            count += len(texts)
            damaged = set()
            for n, text in enumerate(texts if lines.is_damaged else ()):
                if reason := lines.damage_in(text):
                    request.on_error(BadRow(request.name, cells.numbers[n], None, reason, text))
                    damaged.add(n)
            yield cells.without(damaged)

    return OpenTable(request, [Column("text")], lambda _: head, read, lines.fraction)


def _is_delimited(layout: Layout, request: Request) -> bool:
    """Excel and SSIS also give the name .txt to their delimited exports."""
    if request.options.delimiter is not None:
        return True
    if layout.delimiter == NO_DELIMITER or layout.is_spaced or layout.start.row:
        return layout.start.is_named and bool(request.wanted)
    is_regular = all(len(row) == len(layout.rows[0]) for row in layout.body)
    if layout.start.is_named:
        return is_regular or bool(request.wanted)
    is_long = len(layout.body) > 1
    return is_regular and is_long and layout.start.has_header


def _is_wrapped(head: list[str]) -> bool:
    """Tell whether most lines that have another under them run to one margin, mid-sentence."""
    lines = [line.rstrip() for line in head]
    upper = [line for line, below in pairwise(lines) if line and below]
    margin = max(map(len, upper), default=0)
    if margin not in _WRAP_WIDTHS or "" not in lines[1:-1]:
        return False
    wrapped = sum(len(line) >= margin - _LONG_WORD and not is_finished(line) for line in upper)
    return wrapped > 0.6 * len(upper)


def _paragraphs(blocks: Iterable[list[str]]) -> Iterator[list[str]]:
    paragraph: list[str] = []
    for block in blocks:
        finished = []
        for line in block:
            if not line.isspace():
                paragraph.append(line)
            elif paragraph:
                finished.append("".join(paragraph))
                paragraph.clear()
        yield finished
    if paragraph:
        yield ["".join(paragraph)]
