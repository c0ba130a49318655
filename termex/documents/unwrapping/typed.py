"""Read typed text, where spaces and line breaks are the only layout, as paragraphs and tables."""

import re
from itertools import pairwise
from operator import itemgetter

from termex.documents.blocks import Line, PageBreak, Role
from termex.documents.unwrapping.breaks import has_columns, is_prose, is_wrapped, opens_clause
from termex.documents.unwrapping.captions import find_captioned
from termex.documents.unwrapping.columns import TypedLine, find_tables
from termex.documents.unwrapping.hyphens import open_ended
from termex.documents.unwrapping.pages import typed_pages

_RULE = re.compile(r"[-=~_][-=~_ ]{2,}")
_FOOTER = re.compile(r"(?:.{3,60}\| *|Page |[A-Z]-|- ?)?\d{1,3}(?: ?-| of \d+)?")
_PAGE_NUMBER = re.compile(r"- ?(?:\d{1,3}|[ivx]{1,4}) ?-|Page \d{1,3}(?: of \d+)?")
_LEAST_WIDTH = 45
_MOST_FOOTER_LINES = 3


def read_typed(paragraphs: list, ends_page: bool) -> list:
    """Return the blocks of some typed paragraphs that follow each other."""
    blocks: list = []
    lines: list[TypedLine] = []
    for paragraph in paragraphs:
        text = " " * paragraph.margin + paragraph.text.replace("\xa0", " ")
        for number, page in enumerate(typed_pages(text)):
            if number:
                blocks += [*_page_blocks(lines, True), PageBreak()]
                lines = []
            is_first = True
            for typed in page.split("\n"):
                if typed.startswith("- --"):  # EDGAR puts "- " before a dash that opens a line.
                    typed = typed[2:]
                if stripped := typed.strip():
                    lines.append(TypedLine(typed, stripped, paragraph, is_first))
                is_first = not stripped
    return blocks + _page_blocks(lines, ends_page)


def _page_blocks(lines: list[TypedLine], is_ended: bool) -> list:
    """Set the page numbers aside, of which a text that has lost its page breaks has many."""
    if lines and _FOOTER.fullmatch(lines[-1].text):
        lines[-1].opens = True  # A page number just under the text is a paragraph of its own.
    blocks: list = []
    done = 0
    for place in range(len(lines)):
        if place >= done and _is_page_number(lines, place, is_ended):
            blocks += _body_blocks(lines[done:place])
            done = len(lines) if is_ended and _is_footer(lines[place + 1 :]) else place + 1
            blocks += [Line(line.text, role=Role.RUNNING) for line in lines[place:done]]
    return blocks + _body_blocks(lines[done:])


def _is_page_number(lines: list[TypedLine], place: int, is_ended: bool) -> bool:
    """Tell whether a number stands alone under prose. A bare one must be centred, or last."""
    line = lines[place]
    text = line.text
    if len(text) > 15 or not line.opens or (place + 1 < len(lines) and not lines[place + 1].opens):
        return False
    is_placed = 30 < line.start < 50 or (is_ended and place + 1 == len(lines))
    is_bare = text.isdecimal() and len(text) < 4
    if not (place and (is_placed if is_bare else _PAGE_NUMBER.fullmatch(text))):
        return False
    above = lines[place - 1].text
    return (above[-1] in ".;" or is_prose(above)) and not has_columns(above)


def _is_footer(lines: list[TypedLine]) -> bool:
    """Tell whether the lines under a page number are a footer, such as a file's name."""
    if len(lines) > _MOST_FOOTER_LINES:
        return False
    return not any(is_prose(line.text) or opens_clause(line.text) for line in lines)


def _body_blocks(lines: list[TypedLine]) -> list:
    blocks: list = []
    done = 0
    tables = sorted([*find_tables(lines), *find_captioned(lines)], key=itemgetter(0))
    for start, end, table in [*tables, (len(lines), len(lines), None)]:
        if start < done:
            continue
        opening = [place for place in range(done, start) if place == done or lines[place].opens]
        for first, stop in pairwise([*opening, start]):
            blocks += _paragraphs(lines[first:stop])
        if table is not None:
            blocks.append(table)
        done = end
    return blocks


class _JoinedLines:
    """Typed lines that are one line to a reader."""

    def __init__(self, line: TypedLine) -> None:
        self.pieces = [line.text]
        self.first = self.last = line
        self.underlined = 0  # how much of its opening is

    def stands_alone(self, above: str) -> bool:
        text = self.pieces[0]
        if len(self.pieces) > 1 or self.underlined:
            return True
        is_sentence = len(text) > _LEAST_WIDTH and text[0].isupper() and is_prose(text)
        # After an unfinished line, a number may be a reference or that of a house.
        is_doubtful = len(above) > _LEAST_WIDTH or text.partition(" ")[0].isdecimal()
        if not (above[-1:].islower() and is_doubtful) and opens_clause(text):
            return not has_columns(text) or is_prose(text)
        return (is_sentence or text.isupper()) and not has_columns(text)


def _paragraphs(lines: list[TypedLine]) -> list:
    """Make a line of each stretch of prose and each title. Forms, lists and code stay as typed."""
    blocks: list = []
    kept: list = []
    above = ""
    for run in _runs(lines):
        if run.stands_alone(above):
            blocks += [*_as_typed(kept), _as_prose(run)]
            kept = []
        else:
            kept.append(run.first)
        above = "" if not kept and run.pieces[0].istitle() else run.last.text
    return blocks + _as_typed(kept)


def _runs(lines: list[TypedLine]) -> list:
    runs: list = []
    run: _JoinedLines | None = None
    lengths = sorted([len(line.typed) for line in lines])
    usual = lengths[-1 - len(lengths) // 8]  # A few lines may pass the margin.
    width = max(0.85 * usual, _LEAST_WIDTH)
    for place, line in enumerate(lines):
        text = line.text
        if _RULE.fullmatch(text):
            length = _underlined(run.last, line) if run is not None else 0
            if run and length and run.underlined + 1 >= len(earlier := "".join(run.pieces[:-1])):
                run.underlined = len(earlier) + length
            if length or "_" not in text:  # Other underscores are a blank to write on.
                continue
        if run is not None and (_title_goes_on(run, lines, place) or _goes_on(run, line, width)):
            run.pieces[-1] = open_ended(run.pieces[-1])
            run.pieces.append(text)
            run.last = line
        else:
            run = _JoinedLines(line)
            runs.append(run)
    return runs


def _title_goes_on(run: _JoinedLines, lines: list[TypedLine], place: int) -> bool:
    """Tell whether a long, underlined title goes on in a line that is underlined too."""
    if run.underlined < _LEAST_WIDTH or run.underlined < len("".join(run.pieces)):
        return False
    line = lines[place]
    if place + 1 == len(lines) or run.last.text[-1] == "." or opens_clause(line.text):
        return False
    return bool(_RULE.fullmatch(lines[place + 1].text) and _underlined(line, lines[place + 1]))


def _goes_on(run: _JoinedLines, line: TypedLine, width: float) -> bool:
    above = run.last.text
    below = line.text
    first_word = below.find(" ") + 1 or len(below) + 1
    is_full = len(run.last.typed) + first_word > width
    if run.underlined >= len(above) and len(run.pieces) == 1 and not below.isupper():
        return False
    if above[-1] in ".:" and line.start > run.last.start + 1 and len(run.pieces) > 1:
        return False  # the indent of a paragraph's first line
    # A value that is too long for its line goes on beneath its own start.
    if line.start > run.last.start + 3 and run.last.typed[line.start - 2 : line.start] == "  ":
        is_hanging = run.last.typed[line.start : line.start + 1].strip()
        above = run.last.typed[line.start :] if is_hanging else above
    return is_wrapped(above, below, is_full)


def _underlined(line: TypedLine, rule: TypedLine) -> int:
    """Return where in the line the words end that a rule lies under, or 0 if it fits none."""
    stroke = rule.text
    end = len(rule.typed) - line.start
    before = line.text[: max(end - len(stroke), 0)]
    if "  " in stroke or len(before.split()) > 2 or not 2 < end <= len(line.text) + 3:
        return 0
    if "_" in stroke and (line.text.endswith(":") or end < len(line.text) - 3):
        return 0
    return min(end + (line.text[end : end + 1] in ".:"), len(line.text))


def _as_prose(run: _JoinedLines) -> Line:
    source = run.first.paragraph
    opening = run.pieces[0]
    text = "".join(run.pieces)
    if "  " in text or "\t" in text:
        # The gap after a form's label stays.
        kept = len(opening) if has_columns(opening) else 0
        text = text[:kept] + " ".join(text[kept:].split())
    style, run_in = source.style, _run_in(run.first)
    if run.underlined:
        run_in = len(" ".join("".join(run.pieces)[: run.underlined].split()))
    if run_in >= len(text):
        style, run_in = style._replace(underline=run.underlined > 0 or style.underline), 0
    return Line(text, style, source.role, run_in, source.linked)


def _run_in(line: TypedLine) -> int:
    source = line.paragraph
    if not source.run_in or not source.text.startswith(line.text):
        return 0
    return len(" ".join(source.text[: source.run_in].split()))


def _as_typed(lines: list[TypedLine]) -> list:
    if not lines:
        return []
    source = lines[0].paragraph
    text = "\n".join([line.typed for line in lines]).lstrip()
    run_in = source.run_in if source.text.startswith(text) else 0
    return [Line(text, source.style, source.role, run_in, source.linked)]
