"""Tell the entries of a table of contents or a cross-reference index from real headings."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from termex.documents.blocks import Role
from termex.documents.outline.candidates import HeadingMatch
from termex.documents.outline.numbering import roman_value
from termex.documents.outline.rows import LONGEST_TITLE, DocumentRows

_MOST_ROWS_BETWEEN = 60
_LONG_INDEX = 10
_PROSE = re.compile(
    r"(?:none|not applicable|n/a|omitted)\W*$|.*\b(?:is|are|was|has|have|see)\b", re.I
)


def position(candidate: HeadingMatch) -> tuple:
    """Return what sorts numbers such as 1, 1a, 2, 5.07 and iv in their order."""
    pieces = re.findall(r"\d{1,9}|[^\W\d]+", " ".join(candidate.numbers))
    if len(pieces) == 1 and set(pieces[0]) <= set("ivxl"):
        return ((roman_value(pieces[0]), ""),)
    return tuple((int(piece), "") if piece.isdecimal() else (0, piece) for piece in pieces)


def listed(candidates: list[HeadingMatch], rows: DocumentRows) -> set[HeadingMatch]:
    """Return the candidates that only list a section."""
    found = {candidate for candidate in candidates if candidate.paged == 2}
    for _, group in groupby(candidates, lambda candidate: rows.blocks[candidate.row]):
        members = list(group)
        if _is_index(members, rows):
            found.update(members)
    runs = list(_runs(candidates, rows))
    for run in runs:
        paged = [place for place, candidate in enumerate(run) if candidate.paged]
        if len(paged) >= 2 and len(paged) * 3 >= len(run):
            found.update(_stretch(run, paged))
    # With no page numbers to tell by, a list names headings that come later and far apart.
    last_run = {
        identity: number
        for number, run in enumerate(runs)
        for candidate in run
        if candidate not in found and not candidate.continued
        for identity in (_identity(candidate), (candidate.rule, candidate.numbers, ""))
    }
    for number, run in enumerate(runs):
        again = [n for n, entry in enumerate(run) if last_run.get(_identity(entry), 0) > number]
        homes = {(run[n].rule.level, last_run[_identity(run[n])]) for n in again}
        apart = len(homes) > len({level for level, _ in homes})
        if apart and len(again) * 2 > len(run):
            found.update(_stretch(run, again))
    return found


def _identity(candidate: HeadingMatch) -> tuple:
    named = candidate.rule.order == "restarting"
    return candidate.rule, candidate.numbers, candidate.first_word if named else ""


def _stretch(run: list[HeadingMatch], places: list[int]) -> list[HeadingMatch]:
    """Return a run from its first sure entry to its last, with the headings just above them."""
    first, last = places[0], places[-1]
    while first and run[first - 1].rule.level < run[first].rule.level:
        if not any(other.rule is run[first - 1].rule for other in run[first:]):
            break  # A part may open with a list of its own items.
        first -= 1
    # What follows is listed too, until a heading of a higher level starts the body.
    while last + 1 < len(run) and (
        not run[last + 1].numbers or run[last + 1].lines[0].style == run[last].lines[0].style
    ):
        if run[last + 1].numbers and run[last + 1].rule.level < run[last].rule.level:
            break
        last += 1
    return run[first : last + 1]


def _is_index(members: list[HeadingMatch], rows: DocumentRows) -> bool:
    """Tell whether the candidates of one table are its entries, whatever else it says."""
    if len(members) < 2 or not any(member.row in rows.in_cells for member in members):
        return False
    spanned = rows.lines[members[0].row : members[-1].row + 1]
    if sum(len(line.text) for row in spanned for line in row) > 400 * len(members):
        return False
    paged = sum(candidate.paged == 2 for candidate in members)
    if paged >= 2 and paged * 3 >= len(members):
        return True
    answered = sum(_prose_between(first, second, rows) for first, second in pairwise(members))
    return len(members) >= _LONG_INDEX and answered * 2 < len(members)


def _runs(candidates: list[HeadingMatch], rows: DocumentRows) -> Iterator[list[HeadingMatch]]:
    """Yield stretches of candidates in rising order with no prose between them."""
    run: list[HeadingMatch] = []
    latest: dict = {}
    for candidate in candidates:
        if candidate.lines[0].role is Role.RUNNING:
            continue
        rule, place = candidate.rule, position(candidate)
        repeats = rule in latest and place <= latest[rule] and not candidate.doubtful
        if run and (repeats or _prose_between(run[-1], candidate, rows)):
            yield run
            run, latest = [], {}
        run.append(candidate)
        latest = {
            other: last
            for other, last in latest.items()
            if not (other.order == "restarting" and other.level > rule.level and candidate.numbers)
        }
        latest[rule] = place
    yield run


def _prose_between(first: HeadingMatch, second: HeadingMatch, rows: DocumentRows) -> bool:
    if second.row - first.row > _MOST_ROWS_BETWEEN:
        return True
    if first.row != second.row and len(first.text) - first.end > LONGEST_TITLE:
        return True
    for row in rows.lines[first.row + 1 : second.row]:
        text = row[-1].text
        if row[0].role is not Role.BODY or text[-1].isdigit() or row[0].linked:
            continue
        if len(text) > LONGEST_TITLE or (_PROSE.match(text) and len(row) <= 2):
            return True
    return False
