"""Find the delimiter of a file: the one that splits its first rows most evenly."""

import csv
import re
from typing import NamedTuple

from termex.errors import OptionError
from termex.sources.table import Request
from termex.sources.tables.headers import Start, find_start, is_value
from termex.sources.tables.lines import MAX_ROW_LENGTH

# The delimiter of a file with one column: a noncharacter, which no text holds.
NO_DELIMITER = "\ufdd0"

_DELIMITERS = ",;\t|"
_SPELLINGS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "none": NO_DELIMITER}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_THOUSANDS = re.compile(r" [$€£]?\d{1,3}(,\d{3})+\b")
_SAMPLE_ROWS = 100
_USUAL_AGREEMENT = 0.7

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))


class Layout(NamedTuple):
    """`rows` are the first that are not empty. `skip` counts the lines above the data.

    `is_spaced` means that a space follows each delimiter of the table's first row.
    """

    delimiter: str
    is_spaced: bool
    rows: list[list[str]]
    start: Start
    skip: int

    @property
    def body(self) -> list[list[str]]:
        return self.rows[self.start.row + self.start.has_header :]

    @property
    def agreement(self) -> float:
        """The share of the table's rows that have as many cells as its first."""
        rows = self.rows[self.start.row :]
        return sum(len(row) == len(rows[0]) for row in rows) / len(rows)


def find_layout(head: list[str], request: Request) -> Layout:
    given = _given_delimiter(request)
    if hint := _EXCEL_HINT.fullmatch("".join(head[:1])):
        layout = _parse(head[1:], given or hint[1], request)
        return layout._replace(skip=layout.skip + 1)
    if given:
        return _parse(head, given, request)
    # Any delimiter that counts is in the header, or else in most rows.
    top = "".join(head[:50])
    candidates = dict.fromkeys("\t" + _DELIMITERS if request.format == "tsv" else _DELIMITERS)
    single = _parse(head, NO_DELIMITER, request)
    split = [_parse(head, delimiter, request) for delimiter in candidates if delimiter in top]
    return max((one for one in split if _is_table(one, single)), key=_merit, default=single)


def _given_delimiter(request: Request) -> str | None:
    given = request.options.delimiter
    if given is None:
        return None
    delimiter = _SPELLINGS.get(given.lower(), given)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise OptionError(f'The delimiter cannot be "{given}". Give one character, tab or none.')
    return delimiter


def _parse(lines: list[str], delimiter: str, request: Request) -> Layout:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    rows: list[list[str]] = []
    ends, prose, gap = [0], [], 0
    for row in reader:
        if len(rows) == _SAMPLE_ROWS:
            break
        if any(map(str.strip, row)):
            written = "".join(lines[ends[-1] : reader.line_num])
            rows.append(row)
            ends.append(reader.line_num)
            prose.append(len(row) > 1 and _is_punctuation(delimiter, written))
        gap = gap or len(rows) * (ends[-1] < reader.line_num)
    # In "Exported on 2 May, by Sales", above rows with bare commas, the comma makes no cells.
    whole = [
        [delimiter.join(row)] if is_prose else row
        for row, is_prose in zip(rows, prose, strict=True)
    ]
    start = find_start(rows, request, gap=gap)
    if not start.is_named and 2 * sum(prose) < len(prose):
        under_titles = find_start(whole, request, gap=gap)
        start = under_titles if under_titles.has_header else start
    is_spaced = bool(rows) and prose[start.row]
    return Layout(delimiter, is_spaced, rows, start, ends[start.row + start.has_header])


def _is_punctuation(delimiter: str, line: str) -> bool:
    """Tell whether each is before a space, or inside a number in a sentence."""
    if line.count(delimiter) == line.count(delimiter + " "):
        return True
    is_near = delimiter == "," and len(line) < 10_000
    return is_near and "," not in _THOUSANDS.sub("", line).replace(", ", "")


def _merit(layout: Layout) -> tuple[bool, float, int]:
    return layout.start.is_named, round(layout.agreement, 1), len(layout.rows[layout.start.row])


def _is_table(layout: Layout, single: Layout) -> bool:
    """Tell columns from the punctuation of a single column of text."""
    start = layout.start
    if not layout.rows or len(layout.rows[start.row]) < 2:
        return False
    agrees = layout.agreement >= _USUAL_AGREEMENT
    if single.start.is_named and single.start.row <= start.row:
        # Either the line with one name is a title, or the rest is text with commas in it.
        return start.is_named and agrees and not layout.is_spaced
    if layout.is_spaced:
        is_numbered = bool(layout.body) and all(is_value(row[0]) for row in layout.body)
        return (start.is_named and (agrees or not start.row)) or (agrees and is_numbered)
    if start.row and not start.is_named:
        # Otherwise the last line of a text could be the header of no rows.
        return agrees and len(layout.body) > start.row // 2
    is_split = 2 * sum(len(row) > 1 for row in layout.rows) > len(layout.rows)
    return agrees or start.is_named or (start.has_header and is_split)
