"""Find the value that follows a label: in its line, in the next cell, or on the next line."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from termex.documents.outline.numbering import NUMBER
from termex.documents.raised import MARKS, RAISED
from termex.documents.tables.entries import WORDS
from termex.documents.tables.table import Table
from termex.languages.english.dates import MONTH
from termex.languages.english.figures import CURRENCY, is_figure
from termex.languages.english.sentences import first_sentence, is_abbreviation
from termex.rules.booleans import BOX
from termex.rules.hits import FoundText
from termex.rules.numbers import NUMBER_WORD
from termex.rules.passages import CELL_END, CELL_LINE_END, Passage, Passages
from termex.rules.prose import sentence_after, values_in_sentence, values_under

# Only the best kind that a document has is used, so a mention in a sentence is no rival to a field.
_FIELD, _LOOSE_FIELD, _SENTENCE, _DISTANT, _UNDER_HEADING = range(5)
_BESIDE, _BENEATH = range(2)  # where the values of a table's first row stand

_REACH = 200  # characters before a label that show whether it opens its line
_LONG_VALUE = 1000  # a longer one ends where its label comes again
_LONGEST_TYPED_VALUE = 300
_OPENING = re.compile(
    r"(?:[\n\t\v;|]|(?<=[a-z]{3})(?P<stop>\.) )\W{0,3}(?:(?:\d[\d.]{0,8}|\w[.)])\W{0,3})?\Z"
)
_EARLIER_FIELD = re.compile(r":[^\n\t\v]+\Z")
_SEPARATOR = re.compile(
    rf"""[*†‡{RAISED}]*+\.?(?!\.)
    (?: [ ]?\( (?: (?:[^()\d\n]|(?<![\d,.])000){{1,40}} \) | [^()\n]{{1,40}} \)(?=[ ]?[:\t]) ) )?
    [^\S\n\t\v]*
    (?P<mark> [:=?] (?:[ ]?[.…_]{{2,}})? | [-–—](?=\s) | (?:[.…_][ ]?){{2,}} )?
    [^\S\n\t\v]*""",
    re.X,
)
_LINE = re.compile(r"[^\n\t\v]*")
_CELL = re.compile(r"[^\n\t]*")
_ENTRY_END = re.compile(
    r"""[”"]?(?:[ .]{2,}|[ .]*\t[\t .]*)(?: \d{1,3} | (?P<clause>
        (?:Section|§)\s?\d[\d.]*(?:\(\w+\))* | \d[\d.]*\([a-z]+\)(?:\(\w+\))* ) )\t*\Z""",
    re.X,
)
_CELL_BREAK = re.compile(r"[\t\v]")
_CAPTION = re.compile(r"[\n\t\v]\([^\n\t]+\)[\n\t\v]?")
_ANOTHER_FIELD = re.compile(r"[^\W\d][^:.\d]{1,40}:(?:\s|\Z)")
_LINK = re.compile(r"(?:(?:(is|are|was|were|shall be|will be)|of|on|at)\b:? ?)*", re.I)
_VALUE = re.compile(
    rf"[(\-−]?(?:(?:the )?\d|{CURRENCY}|{MONTH}\W+\d|{BOX}|(?:{NUMBER_WORD}|yes)\b|no\W*\Z)", re.I
)
# A word processor's reader leaves one space of a gap, so "812 745" in a row may be two columns.
_COLUMN_GAP = re.compile(r"(?<=\d) (?=\d{3}(?!\d|,\d\d?\b))(?![\d ]+,\d\d?\b)")
_STATEMENT = re.compile(
    r"(?:\(\w+\) |[\d.]+ )?[A-Z](?=(?:\S* ){7}).*?\b(?:shall|will|is|are|agrees?|must)\b"
)
_CLAUSE_END = re.compile(
    r""";  |  ,[ ](?=[a-z])
    | (?<=[\d%])[ ]\((?=[^\W\d])(?!in[ ]\w+s\))
    | (?<=[\d)%])[ ](?=[A-Z][a-z]+(?:[ ][A-Za-z]+){0,3}:)  # another field""",
    re.X,
)


def find_labelled(
    passages: Passages,
    start: int,
    label: re.Pattern[str],
    *,
    others: Sequence[re.Pattern[str]],
    type_name: str,
) -> list[FoundText]:
    """Return what follows each use of the label. A value ends where one of the `others` begins."""
    found: dict[int, list[FoundText]] = {}
    matches = list(label.finditer(passages.text, start))
    titles = (m.start() for m in matches if passages.items[passages.index_at(m.start())].is_heading)
    last_title = max(titles, default=-1)
    for match, following in zip_longest(matches, matches[1:]):
        if _is_listed(passages, match, type_name, last_title):
            continue
        limit = max(following.start(), match.end() + _LONG_VALUE) if following else sys.maxsize
        for kind, hit in _follow(passages, match, limit, others, type_name):
            text = _before_other_label(hit.text, others)
            if type_name != "text" and hit.source is None:
                text = _first_clause(text[:_LONGEST_TYPED_VALUE])
            if hit.table is None or not (hit.headers or match[0] in hit.labels[-1]):
                hit.labels = (_as_printed(match),)
            hit.text = text.strip(" \xa0_…|;")
            found.setdefault(kind, []).append(hit)
    return found[min(found)] if found else []


def _first_clause(text: str) -> str:
    """Return the clause that holds a typed value. A last period may be an abbreviation's."""
    clause = _CLAUSE_END.split(text, 1)[0]
    sentence = first_sentence(clause)
    return clause if clause == f"{sentence}." else sentence


def _follow(
    passages: Passages,
    match: re.Match[str],
    limit: int,
    others: Sequence[re.Pattern[str]],
    type_name: str,
) -> Iterator[tuple[int, FoundText]]:
    text = passages.text
    index = passages.index_at(match.start())
    passage = passages.items[index]
    if (captioned := _captioned(passages, index, match)) is not None:
        yield _FIELD, passage.hit(captioned)
        return
    earlier = ("\n" * (match.start() < _REACH)) + text[
        max(match.start() - _REACH, 0) : match.start()
    ]
    opens = _opens_statement(earlier[-24:])
    separator = _SEPARATOR.match(text, match.end())
    mark, end = (separator["mark"], separator.end()) if separator else (None, match.end())
    rest = _take(_LINE, text, end, limit)
    is_typed = type_name not in ("text", "boolean")
    if is_typed and (clause := _clause_under(passages, index, match, opens, rest)) is not None:
        for value in values_under(clause, match[0], type_name):
            yield _UNDER_HEADING, replace(passage.hit(value, clause), in_prose=True)
    elif is_typed and opens and not mark and is_figure(MARKS.sub("", rest)):
        value = _COLUMN_GAP.sub(" and ", rest)
        yield _SENTENCE, passage.hit(value, rest, passages.lines_above(index))
    elif is_typed and not mark and (rest or not opens):
        if tied := values_in_sentence(text, match, type_name):
            for value in tied[1]:
                yield _SENTENCE + tied[0], replace(passage.hit(value, value), in_prose=True)
    elif rest and not mark:
        if value := _in_sentence(rest, opens, type_name == "text"):
            yield _SENTENCE, passage.hit(value)
    elif opens or _is_field(match, mark, earlier):
        kind = _FIELD if opens and (mark or text.startswith(CELL_END, end)) else _LOOSE_FIELD
        if rest or (mark and mark.endswith("_")):  # A line to write on is a blank value.
            above = passages.lines_above(index, only_captions=mark == ":")
            yield kind, passage.hit(rest, above=above)
            return
        table = passage.table if passage.row == 0 else None
        cell = text.count(CELL_END, passages.starts[index], end) if table else 0
        layouts = {_BESIDE} if table is None else _layouts(table, cell, others)
        if _BESIDE in layouts:
            hit = _beyond(passages, index, end)
            hit.above = passages.lines_above(index, only_captions=mark == ":")
            yield kind, hit
        if _BENEATH in layouts and table is not None:
            yield from ((_FIELD, hit) for hit in _beneath(passage, table, cell))


def _opens_statement(before: str) -> bool:
    """Tell whether a line, a cell or a sentence starts after this text, its number aside."""
    match = _OPENING.search(before)
    return match is not None and not (match["stop"] and is_abbreviation(before, match.start()))


def _is_field(label: re.Match[str], mark: str | None, earlier: str) -> bool:
    """Tell whether a label in the middle of a line opens the next of that line's fields."""
    return bool(mark and label[0][:1].isupper() and _EARLIER_FIELD.search(earlier))


def _clause_under(
    passages: Passages, index: int, label: re.Match[str], opens: bool, rest: str
) -> str | None:
    """Return the first sentence of the prose that the label is the title of, if it is one."""
    text, passage = passages.text, passages.items[index]
    start, below = text.find(rest, label.end()), passages.starts[index + 1]
    is_run_in = opens and rest[:1].isupper() and text[label.end() : start].strip()
    if not rest and passage.table is None and (opens or passage.is_heading):
        start = below
    elif not (is_run_in or (passage.is_heading and start == below)):
        return None
    sentence = sentence_after(text, start)
    return sentence if _STATEMENT.match(sentence) and not _ANOTHER_FIELD.match(sentence) else None


def _is_listed(passages: Passages, label: re.Match[str], type_name: str, last_title: int) -> bool:
    """Tell whether a label's line is an entry of the contents, or of an index of defined terms.

    `last_title` is the last place where the label stands in a heading.
    """
    text, index = passages.text, passages.index_at(label.start())
    entry = _ENTRY_END.match(text, label.end(), passages.starts[index + 1] - 1)
    if entry is None or passages.items[index].is_heading:
        return False
    if entry["clause"]:
        return type_name != "text"
    # Before a heading "Employees", the row "Employees 25" may well count them.
    is_numbered = NUMBER.match(passages.items[index].text) is not None
    return label.start() < last_title and (is_numbered or type_name in ("money", "date"))


def _captioned(passages: Passages, index: int, label: re.Match[str]) -> str | None:
    """Return what stands over a label that is alone in brackets, as on a filing's cover."""
    text, passage = passages.text, passages.items[index]
    start = label.start() - (not label[0].startswith("("))
    end = label.end() + (not label[0].endswith(")"))
    if start < 1 or not _CAPTION.fullmatch(text[start - 1 : end + 1]):
        return None
    if text[start - 1] == CELL_LINE_END:
        return _CELL_BREAK.split(text[passages.starts[index] : start - 1])[-1]
    if passage.table is not None and passage.row:
        caption = text[start:end].replace(CELL_LINE_END, " ")
        above, own = passage.table.rows[passage.row - 1 : passage.row + 1]
        return above[own.index(caption)] if caption in own else ""
    previous = passages.items[index - 1].text if index else ""
    return "" if CELL_END in previous + passage.text or _ANOTHER_FIELD.match(previous) else previous


def _as_printed(label: re.Match[str]) -> str:
    """Return the label with any note in brackets, such as "(in thousands)"."""
    return label[0] + _take(_SEPARATOR, label.string, label.end())


def _take(stretch: re.Pattern[str], text: str, start: int, limit: int = sys.maxsize) -> str:
    match = stretch.match(text, start, limit)
    return match[0] if match else ""


def _in_sentence(rest: str, opens: bool, is_text: bool) -> str:
    """Return the value in `the premium is $5`, and nothing for `premium tax is due in 5 days`."""
    link = _LINK.match(rest)
    value = first_sentence(rest[link.end() if link else 0 :].partition(";")[0])
    if not is_text:
        return value.partition(" and ")[0] if _VALUE.match(value) else ""
    is_bare_field = opens and (rest[0].isupper() or _VALUE.match(rest)) and ":" not in rest
    return value if (link and link[1]) or is_bare_field else ""


def _beyond(passages: Passages, index: int, end: int) -> FoundText:
    """Return the next cell or line, or no text if that is another field."""
    passage, text = passages.items[index], passages.text
    if text.startswith((CELL_END, CELL_LINE_END), end):
        value = _take(_CELL, text, end + 1)
        if value.strip() == ":":
            value = _take(_CELL, text, end + len(value) + 2)
        is_field = value.endswith(":") or (
            text[end] == CELL_LINE_END and _ANOTHER_FIELD.match(value)
        )
        return passage.hit("" if is_field else value.replace(CELL_LINE_END, " ").removeprefix(":"))
    if passage.table is None and index + 1 < len(passages.items):
        below = passages.items[index + 1]
        if below.table is None and not below.is_heading and not _ANOTHER_FIELD.match(below.text):
            return below.hit(below.text)
    return passage.hit("")


def _layouts(table: Table, cell: int, labels: Sequence[re.Pattern[str]]) -> set[int]:
    """Tell a header row from a first row of fields, which is often bold too. Both may fit."""
    top, *body = table.rows
    if len(table.grid.rows[0]) < 2 or not (body and all(top)):
        return {_BESIDE}

    def is_label(text: str) -> bool:
        return text.endswith(":") or any(label.fullmatch(text) for label in labels)

    if any(map(str.isdigit, "".join(top))):
        return {_BESIDE}
    below = table.grid.rows[1:]
    # Fields would have their labels in every other column.
    lacks_labels = all(any(e.kind != WORDS and not e.start % 2 for e in row) for row in below)
    has_colon = ":" in "".join(top)
    if not _is_first_row_set_off(table):
        return {_BENEATH} if lacks_labels and len(top) > 2 and not has_colon else {_BESIDE}
    if len(top) % 2 or cell % 2 or any(map(is_label, top[1::2])):
        return {_BENEATH}
    if has_colon or any(is_label(text) for row in body for text in row[::2]):
        return {_BESIDE}
    if len(top) > 2 and (lacks_labels or table.grid.rows[0][0].cell.header):
        return {_BENEATH}
    if len({row[1].kind for row in below if len(row) > 1}) > 1:
        return {_BESIDE}
    has_figures = all(any(map(str.isdigit, "".join(row[::2]))) for row in body)
    return {_BENEATH} if has_figures else {_BESIDE, _BENEATH}


def _is_first_row_set_off(table: Table) -> bool:
    return [
        all(cell.header or cell.lines[0].style.bold for cell in row if cell.lines)
        for row in table.raw.rows[:2]
    ] == [True, False]


def _beneath(header: Passage, table: Table, cell: int) -> list[FoundText]:
    column = table.grid.rows[0][: cell + 1][-1].start
    return [
        FoundText(row[column], header.section, table, (row[0],), (table.rows[0][column],))
        for row in table.rows[1:]
    ]


def _before_other_label(value: str, others: Sequence[re.Pattern[str]]) -> str:
    for other in others:
        if other.fullmatch(value):
            return ""
        if ":" in value:
            fields = (m for m in other.finditer(value) if value.startswith((":", " :"), m.end()))
            if field := next(fields, None):
                value = value[: field.start()].rstrip(" ,")
    return value
