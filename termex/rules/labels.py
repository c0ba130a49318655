"""Find the value that follows a label: in its line, in the next cell, or on the next line."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from termex.documents.raised import MARKS, RAISED
from termex.documents.tables.entries import WORDS
from termex.documents.tables.table import Table
from termex.languages.english import word_lists as lists
from termex.languages.english.figures import CURRENCY, is_figure
from termex.languages.english.sentences import first_sentence, is_abbreviation
from termex.rules.booleans import BOX
from termex.rules.hits import FoundText
from termex.rules.named_values import code_after
from termex.rules.numbers import NUMBER_WORD
from termex.rules.passages import CELL_END, CELL_LINE_END, Passage, Passages
from termex.rules.phrases import REACH, Sentence
from termex.rules.prose import values_in_sentence, values_under
from termex.rules.rule_file import ValuePlace

# Only the best kind that a document has is used, so a mention in a sentence is no rival to a field.
_FIELD, _LOOSE_FIELD, _SENTENCE, _DISTANT, _UNDER_HEADING = range(5)
_BESIDE, _BENEATH = range(2)  # where the values of a table's first row stand

_LONG_VALUE = 1000  # a longer one ends where its label comes again
_LONGEST_TYPED_VALUE = 300
_WIDEST_ROW = 20  # cells
_OPENING = re.compile(
    r"(?:[\n\t\v;|]|(?<=[a-z]{3})(?P<stop>\.) )\W{0,3}(?:(?:\d[\d.]{0,8}|\w[.)])\W{0,3})?\Z"
)
_EARLIER_FIELD = re.compile(r":[^\n\t\v]+\Z")
_SEPARATOR = re.compile(
    rf"""[*†‡{RAISED}]*+\.?(?!\.)
    (?: [ ]in (?=[ ]{CURRENCY}) )? (?: [ ]{CURRENCY} (?=[ ]?[:\t]) )?
    (?: [ ]?\( (?: (?:[^()\d\n]|(?<![\d,.])000){{1,40}} \) | [^()\n]{{1,40}} \)(?=[ ]?[:\t]) ) )?
    [^\S\n\t\v]*
    (?P<mark> [:=?] (?:[ ]?[.…_]{{2,}})? | [-–—](?=\s) | (?:[.…_][ ]?){{2,}} )?
    [^\S\n\t\v]*""",
    re.X,
)
_LINE = re.compile(r"[^\n\t\v]*")
_CELL = re.compile(r"[^\n\t]*")
_INDEX_ENTRY = re.compile(
    r"""[”"]?(?:[ .]{2,}|[ .]*\t[\t .]*)
    (?: (?:Section|§)\s?\d[\d.]* | \d[\d.]*\([a-z]+\) ) (?:\(\w+\))* \t*$""",
    re.X | re.M,
)
_COUNTS = frozenset(lists.COUNTS.split())
_DIGIT, _YEAR = re.compile(r"\d"), re.compile(r"(?:19|20)\d\d")
_CELL_BREAK = re.compile(r"[\t\v]")
_CAPTION = re.compile(r"[\n\t\v]\([^\n\t]+\)[\n\t\v]?")
_ANOTHER_FIELD = re.compile(r"[^\W\d][^:.\d]{1,40}:(?:\s|\Z)")
_LINK = re.compile(r"(?:(?:(is|are|was|were|shall be|will be)|of|on|at)\b:? ?)*", re.I)
_YES_OR_NO = re.compile(rf"{BOX}|yes\b|no\W*\Z", re.I)
# A word processor's reader leaves one space of a gap, so "812 745" in a row may be two columns.
_COLUMN_GAP = re.compile(r"(?<=\d) (?=\d{3}(?!\d|,\d\d?\b))(?![\d ]+,\d\d?\b)")
_STATEMENT = re.compile(
    r"(?:\(\w+\) |[\d.]+ )?[A-Z](?=(?:\S* ){7}).*?\b(?:shall|will|is|are|agrees?|must)\b"
)
_CLAUSE_END = re.compile(
    rf""";  |  ,[ ](?=[a-z])
    | (?<=[\d%])[ ]\((?=[^\W\d])(?!in[ ]\w+s\)|(?:{NUMBER_WORD})\b)
    | (?<=[\d)%])[ ](?=[A-Z][a-z]+(?:[ ][A-Za-z]+){{0,3}}:)  # another field""",
    re.X,
)


def find_labelled(
    passages: Passages,
    start: int,
    place: ValuePlace,
    *,
    others: Sequence[re.Pattern[str]],
    type_name: str,
) -> list[FoundText]:
    """Return the value of each use of a label. A value ends where one of the `others` begins."""
    found: dict[int, list[FoundText]] = {}
    assert place.label is not None
    matches = list(place.label.finditer(passages.text, start))
    for match, following in zip_longest(matches, matches[1:]):
        is_indexed = type_name != "text" and _INDEX_ENTRY.match(passages.text, match.end())
        is_listed = passages.index_at(match.start()) in passages.listed
        if is_indexed or is_listed or not _fits(match, place):
            continue
        limit = max(following.start(), match.end() + _LONG_VALUE) if following else sys.maxsize
        for kind, hit in _follow(passages, match, limit, others, type_name):
            text = _before_other_label(hit.text, others)
            if type_name != "text" and hit.source is None:
                text = _first_clause(text[:_LONGEST_TYPED_VALUE])
            if hit.table is None or not (hit.headers or match[0] in hit.labels[-1]):
                # With any note in brackets, such as "(in thousands)".
                hit.labels = (match[0] + _take(_SEPARATOR, passages.text, match.end()),)
            hit.text = text.strip(" \xa0_…|;")
            found.setdefault(kind, []).append(hit)
    return found[min(found)] if found else []


def _fits(label: re.Match[str], place: ValuePlace) -> bool:
    """Tell whether a label's sentence has a word of the rule's `with`, and none of `without`."""
    text, (start, end), needed, barred = label.string, label.span(), place.needed, place.barred
    if needed and not needed.search(text, max(start - REACH, 0), end + REACH):
        return False
    sentence = Sentence(text, start, end, "\n").text if needed or barred else ""
    return bool(not needed or needed.search(sentence)) and not (barred and barred.search(sentence))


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
    earlier = "\n" * (match.start() < REACH) + text[max(match.start() - REACH, 0) : match.start()]
    opens = _opens_statement(earlier[-24:])
    separator = _SEPARATOR.match(text, match.end())
    mark, end = (separator["mark"], separator.end()) if separator else (None, match.end())
    rest = _take(_LINE, text, end, limit)
    is_typed = type_name not in ("text", "boolean")
    is_next_field = mark and match[0][:1].isupper() and _EARLIER_FIELD.search(earlier)
    if is_typed and (clause := _clause_under(passages, index, match, opens, rest)) is not None:
        for value in values_under(clause, match[0], type_name):
            yield _UNDER_HEADING, replace(passage.hit(value, clause.text), in_prose=True)
    elif is_typed and opens and not mark and is_figure(MARKS.sub("", rest)):
        value = _COLUMN_GAP.sub(" and ", rest)
        yield _SENTENCE, passage.hit(value, rest, passages.lines_above(index))
    elif not is_typed and rest and not mark and (value := _in_sentence(rest, opens, type_name)):
        code = code_after(match[0], value)  # Invoice no. 22/51 of 3 May
        yield _SENTENCE, passage.hit(code if code and value[len(code) :][:2].islower() else value)
    elif not (is_next_field or (opens and (mark or not rest))):
        if type_name == "text" or (is_typed and not mark):
            sentence = Sentence(text, *match.span())
            for closeness, value in values_in_sentence(sentence, type_name):
                hit = replace(passage.hit(value, sentence.text), in_prose=True)
                yield _SENTENCE + closeness, hit
    else:
        kind = _FIELD if opens and (mark or text.startswith(CELL_END, end)) else _LOOSE_FIELD
        if rest or (mark and mark.endswith("_")):  # A line to write on is a blank value.
            above = passages.lines_above(index, only_captions=mark == ":")
            yield kind, passage.hit(rest, above=above)
            return
        table = passage.table if passage.row == 0 else None
        cell = text.count(CELL_END, passages.starts[index], end) if table else 0
        layouts = {_BESIDE} if table is None else _layouts(table, cell, others)
        if is_typed and (figures := _figures_beside(passage, match[0], type_name)):
            yield from ((kind, hit) for hit in figures)
        elif _BESIDE in layouts:
            hit = _beyond(passages, index, end)
            hit.above = passages.lines_above(index, only_captions=mark == ":")
            yield kind, hit
        if _BENEATH in layouts and table is not None:
            yield from ((_FIELD, hit) for hit in _beneath(passage, table, cell))


def _opens_statement(before: str) -> bool:
    """Tell whether a line, a cell or a sentence starts after this text, its number aside."""
    match = _OPENING.search(before)
    return match is not None and not (match["stop"] and is_abbreviation(before, match.start()))


def _clause_under(
    passages: Passages, index: int, label: re.Match[str], opens: bool, rest: str
) -> Sentence | None:
    """Return the first sentence of the prose that the label is the title of, if it is one."""
    text, passage = passages.text, passages.items[index]
    start, below = text.find(rest, label.end()), passages.starts[index + 1]
    is_run_in = opens and rest[:1].isupper() and text[label.end() : start].strip()
    if not rest and passage.table is None and (opens or passage.is_heading):
        start = below
    elif not (is_run_in or (passage.is_heading and start == below)):
        return None
    clause = Sentence(text[start : start + REACH], 0, 0)
    is_prose = _STATEMENT.match(clause.text) and not _ANOTHER_FIELD.match(clause.text)
    return clause if is_prose else None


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


def _take(stretch: re.Pattern[str], text: str, start: int, limit: int = sys.maxsize) -> str:
    match = stretch.match(text, start, limit)
    return match[0] if match else ""


def _in_sentence(rest: str, opens: bool, type_name: str) -> str:
    """Return the value in `the premium is $5`, and nothing for `premium tax is due in 5 days`."""
    link = _LINK.match(rest)
    value = first_sentence(rest[link.end() if link else 0 :].partition(";")[0])
    if type_name == "boolean":
        return value.partition(" and ")[0] if _YES_OR_NO.match(value) else ""
    is_bare_field = opens and (rest[0].isupper() or _DIGIT.search(rest[:5])) and ":" not in rest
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


def _figures_beside(passage: Passage, label: str, type_name: str) -> list[FoundText]:
    """Return each figure of a row that sums several columns, unless those are periods."""
    table = passage.table if passage.row else None
    cells = table.rows[passage.row] if table else passage.text.split(CELL_END, _WIDEST_ROW)
    headers = table.rows[max(table.header_count - 1, 0)] if table else [""] * len(cells)
    pairs = zip(cells[:_WIDEST_ROW], headers, strict=False)
    row = [(cell, header) for cell, header in pairs if cell and label not in cell]
    is_sum = "total" in label.lower() and row[1:] and all(_DIGIT.search(cell) for cell, _ in row)
    is_counted = type_name == "money" and row and _is_count(row[0][1])
    if not (is_sum or is_counted) or any(_YEAR.search(header) for _, header in row):
        return []
    if type_name == "money":  # A count is none.
        row = [("" if _is_count(header) else cell, header) for cell, header in row]
    return [replace(passage.hit(cell), headers=(header,) * bool(header)) for cell, header in row]


def _is_count(header: str) -> bool:
    return not _COUNTS.isdisjoint(header.lower().split())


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
