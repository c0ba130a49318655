"""Find the header among a table's first rows, by the rules that docs/storage.md states."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from termex.run.notes import note, note_count
from termex.sources.columns import fold, listed
from termex.sources.table import Request

Row = Sequence[str]

_TEXT_NAMES = re.compile(
    r"(?!no )([\w-]+ )?"
    r"(text|body|content|comment|message|description|review|feedback|note|summary|"
    r"abstract|answer|response|narrative|remark|tweet|sentence)s?"
)
_TERM_NAMES = re.compile(r"(term|((key|stop|noise) ?)?word|phrase|exclusion)s?|search term|exclude")
# In lower case, these are more likely the first entry of a list.
_CAPITALISED_TERM_NAMES = {"name", "text", "value", "entry", "entries"}
# A number, a date, a code such as T-1042, or an e-mail address.
_VALUE = re.compile(
    r"[-+$€£(#]?\d[\d\s.,:/TZ+%)-]*|(\d\d?[ -][A-Z][a-z]+|[A-Z][a-z]+ \d\d?,)[ -]\d\d[\d :]*"
    r"|[A-Z]+[-_]\d+|[A-Z]+\d{3,}|[\w.+-]+@[\w.-]+"
)
# "Printed:" before its value, or a comment.
_REMARK = re.compile(r"[^:]{1,40}: *($|[,;\t|])|# |```")
_MISSING = {"-", "?", "n/a", "na", "nan", "none", "null", "unknown"}
_YEAR = re.compile(r"(19|20)\d\d")
_LONGEST_NAME = 200
_WORDS_IN_A_NAME = 3
_MOST_TITLE_ROWS = 30


class Start(NamedTuple):
    """Where a table starts. `is_named` means that its header has a name that was looked for."""

    row: int
    has_header: bool
    is_named: bool = False
    is_sure: bool = True


def find_start(rows: Sequence[Row], request: Request, *, gap: int = 0) -> Start:
    """Return where the table starts among its first rows that are not empty.

    `gap` of them lie above the first empty one. Rows are titles only if a header follows them.
    """
    if not request.options.header or not rows:
        return Start(0, False)
    wanted = {fold(name) for name in request.wanted if not name.isdecimal()}
    counts = sorted(map(filled, rows[len(rows) // 2 :]))
    full = counts[3 * len(counts) // 4]
    guess = None
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        # pandas leaves the first name out.
        is_full = filled(row) >= full or (extent(row) >= full and filled(row[1:]) >= full / 2)
        if wanted and not wanted.isdisjoint(map(fold, row)) and (is_full or filled(row) > 1):
            return Start(index, True, True)
        if not is_full or _is_remark(row):
            continue
        start = _judged(index, rows, request)
        if full == 1 and index == gap and start.is_named:
            guess = start
        guess = guess or start
        # A row as full as the others is a title only above a name that the user gave.
        is_settled = start.is_named or (full > 1 and start.has_header and start.is_sure)
        if is_settled or any(map(_is_sentence, row)) or not (wanted or index < gap):
            break
    # A row of several cells may be a header with gaps, or data, so only a sure header passes it.
    titles = rows[: guess.row] if guess and not guess.is_sure else ()
    if guess and guess.has_header and all(filled(row) < 2 or _is_remark(row) for row in titles):
        return guess
    # Rows that are fuller than the header have too many cells.
    first = _judged(0, rows, request)
    return first if filled(rows[0]) > 1 else Start(0, False)


def _judged(index: int, rows: Sequence[Row], request: Request) -> Start:
    """Tell a header from data by the cells under it. In doubt it is data."""
    row, below = rows[index], [other for other in rows[index + 1 :] if other != rows[index]]
    columns = [
        (cell.strip(), [value for r in below if n < len(r) and (value := r[n].strip())])
        for n, cell in enumerate(row)
        if cell.strip()
    ]
    usual = [values for cell, values in columns if is_usual_name(cell, request)]
    has_sentence = any(_is_sentence(cell) for cell, _ in columns)
    over_values = [cell for cell, values in columns if values and all(map(is_value, values))]
    figures = sum(is_value(cell) and not _YEAR.fullmatch(cell) for cell in over_values)
    words = sum(not is_value(cell) and fold(cell) not in _MISSING for cell in over_values)
    if words > figures and len(columns) > 1:
        is_sure = not has_sentence and bool(usual or not request.is_term_list)
        return Start(index, True, bool(usual), is_sure)
    if figures or has_sentence:
        return Start(index, False)
    first, is_single = columns[0][0], len(columns) == 1
    are_names = all(_is_name(cell, values) for cell, values in columns)
    if (names_text := any(map(_are_texts, usual))) or (usual and are_names):
        is_doubtful = " " in first or (request.is_term_list and not _TERM_NAMES.match(fold(first)))
        return Start(index, True, True, not is_doubtful if is_single else names_text or not index)
    if request.is_term_list or not are_names:
        return Start(index, False)
    is_over_text = any(_are_texts(values) for _, values in columns)
    are_words = not any(" " in cell or is_value(cell) for cell, _ in columns)
    if extent(row) == 1:
        return Start(index, is_over_text and (are_words or first.endswith("?")), is_sure=False)
    return Start(index, is_over_text or are_words, is_sure=is_over_text and are_words and not index)


def _is_remark(row: Row) -> bool:
    return filled(row) <= 2 and _REMARK.match(row[0]) is not None


def _is_name(cell: str, values: list[str]) -> bool:
    """Tell a few words that the column does not repeat, or a question above its answers."""
    if cell.endswith("?"):
        return not any(value.endswith("?") for value in values)
    return len(cell.split()) <= _WORDS_IN_A_NAME and cell not in values


def _are_texts(values: list[str]) -> bool:
    long = sum(
        len(v.split(maxsplit=_WORDS_IN_A_NAME)) > _WORDS_IN_A_NAME or _is_sentence(v)
        for v in values
    )
    return 2 * long >= len(values) > 0


def _is_sentence(cell: str) -> bool:
    cell = cell.strip()
    return cell.endswith((".", "!")) and len(cell.split(maxsplit=2)) > 2


def is_value(cell: str) -> bool:
    return len(cell) < _LONGEST_NAME and _VALUE.fullmatch(cell.strip()) is not None


def is_usual_name(name: str, request: Request) -> bool:
    if len(name) > _LONGEST_NAME:
        return False
    if not request.is_term_list:
        return _TEXT_NAMES.fullmatch(fold(name)) is not None
    is_plain = fold(name) in _CAPITALISED_TERM_NAMES and not name.islower()
    return is_plain or _TERM_NAMES.fullmatch(fold(name)) is not None


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def extent(row: Row) -> int:
    """Return the number of cells up to the last that is filled."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def column_names(rows: Sequence[Row], start: Start, request: Request) -> list[str]:
    """Return the names of the columns, and note what was passed over or assumed."""
    if not rows:
        return list(request.wanted) or ["1"]
    first, notes = rows[start.row], []
    if start.row:
        notes.append(f"skipped {start.row} title row{'s' * (start.row > 1)} above the header.")
    if request.options.header and not start.has_header:
        noun = "terms" if request.is_term_list else "text"
        notes.append(
            f"the first row is read as data. If it is the header, name the column of {noun}."
        )
    elif not start.is_sure:
        keep = (
            "If it is a term, use a .txt file." if request.is_term_list else "--no-header keeps it."
        )
        notes.append(f'"{listed([c for c in first if c.strip()])}" is read as the header. {keep}')
    for sentence in notes:
        note(f"{request.name}: {sentence}")
    if start.has_header:
        return [cell.strip("\ufeff").strip() or str(n) for n, cell in enumerate(first, 1)]
    return [str(number) for number in range(1, len(first) + 1)]


def note_repeats(count: int, request: Request) -> None:
    start = f"{request.name}: skipped"
    one, many = "1 row that repeats the header.", "{count} rows that repeat the header."
    note_count(count, f"{start} {one}", f"{start} {many}")
