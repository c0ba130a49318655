"""Find the headings that only a number marks, as in a typed contract, and those that run in."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from termex.documents.blocks import Block, Line, PageBreak, Role
from termex.documents.outline.heading import NUMBERED, PREDICTED, RUN_IN, STYLED, Heading, part_of
from termex.documents.outline.numbering import Number, is_title, numbers_of, title_end
from termex.documents.tables.continuation import CONTINUED
from termex.languages.english.sentences import is_abbreviation

_LEAST_BODY = 40  # characters, after a title that only a letter or capitals mark
LETTERS = 8  # from this rank on
_CAPITALS = re.compile(
    r"[A-Z][A-Z ,;&'’/-]{6,70}[A-Z](?:\.|:| ?--?) +(?=[A-Z(][^\n]{0,12}[a-z]{2})"
)
_MAY_OPEN = re.compile(
    r"[\d(§\[]|[A-Z][A-Z. )]|In [WwTt]|Executed|[a-z][.)]|ss\.|[ACEINPS][a-z]+\.?\s+[\dA-Z(]"
).match
_CLOSING = re.compile(  # the words before a contract's signatures
    r"(?i:in (?:witness|testimony) (?:where|there)of|[(\[](?:signature|(?:the )?remainder of))"
    r"|(?:EXECUTED|Executed) (?i:as of|this|on|effective|to be)"
)
_BARE = re.compile(r"[\d.]*\d ")
_NO_TITLE = re.compile(r"WHEREAS|NOW|IN WITNESS|RESOLVED|FURTHER|PROVIDED|WARNING")


class ClauseEnd(NamedTuple):
    """A numbered paragraph with no title. It ends the clause before it, and opens no section.

    One with no number ends the `heading`, or else all clauses, as the words before signatures do.
    """

    numbers: list[Number]
    heading: Heading | None = None


OutlineItem = Block | Heading | ClauseEnd


def with_numbered(
    items: list[tuple[int, OutlineItem]], mapped: set[str]
) -> list[tuple[int, OutlineItem]]:
    """Return the items with numbered titles cut from their lines, and every heading's number.

    A line that names one of the `mapped` classes is left alone: the mapping has passed it over.
    """
    found: list[tuple[int, OutlineItem]] = []
    clauses: list[int] = []  # the places of the headings that are found here
    for block, item in items:
        last = found[-1][1] if found else None
        if type(item) is Line and item.role is Role.BODY and not item.linked:
            if titled := _titled(last, item):
                found[-1:] = [(found[-1][0], piece) for piece in titled]
                continue
            may_open = _MAY_OPEN(item.text) and not _is_value(last, item)
            if may_open and item.text.split(None, 1)[0].lower() not in mapped:
                pieces = _split(item)
                clauses += [len(found)] if type(pieces[0]) is Heading else []
                found += [(block, piece) for piece in pieces]
                continue
        elif type(item) is Heading and item.kind == PREDICTED:
            if titled := _titled(last, item.line):
                found[-1] = found[-1][0], titled[0]._replace(depth=min(titled[0].depth, item.depth))
                found += [(block, rest) for rest in titled[1:]]
                continue
            if numbers := numbers_of(item.line.text):
                item = item._replace(numbers=numbers)
        found.append((block, item))
    _drop_lists(found, clauses)
    return found


def _is_value(before: OutlineItem | None, line: Line) -> bool:
    """Tell whether a line is a figure alone, under the few words of its label."""
    is_label = type(before) is Line and before.text.count(" ") < 4 and before.text[-1] != "."
    return is_label and line.text.replace(".", "").isdecimal()


def _split(line: Line) -> list[OutlineItem]:
    text = line.text
    if not (numbers := numbers_of(text)):
        if _CLOSING.match(text):
            return [ClauseEnd([]), line]
        return _run_in_capitals(line) if text[:7].isupper() else [line]
    number = numbers[0]
    is_named = text[0].isalpha() and text[1:2].isalpha() and number.rank < LETTERS
    end = len(text) if number.end == len(text) else title_end(text, number.end, line.run_in)
    title, rest = text[:end].rstrip().rstrip(" -–—\xa0"), text[end:].lstrip(" -–—")
    is_brief = 0 < len(rest) < _LEAST_BODY and not (rest.endswith(".") and rest.count(" ") > 2)
    if title.endswith(":") and is_brief:
        return [ClauseEnd(numbers), line]  # a form's field
    if number.rank >= LETTERS and not is_named:
        name = text[number.end : end].rstrip(".:")
        is_lettered = bool(rest) and not text[1].isdecimal()
        is_clear = (
            is_title(name) or line.run_in > number.end or (is_lettered and name.count(" ") < 3)
        )
        is_footnote = not rest and title.endswith(".") and text[1].isdecimal()
        end *= is_clear and not is_footnote and not is_brief
    elif not number.is_marked:
        is_set_off = is_title(title.rstrip(".")) and (not rest or title.endswith("."))
        end *= bool(line.run_in) or title.isupper() or is_set_off
    if not rest and CONTINUED.search(title):
        return [line]
    if not end or (end == number.end and not is_named and "." not in text):
        is_clause = number.is_marked and (not is_named or not text[number.end :][:1].islower())
        return [ClauseEnd(numbers), line] if is_clause else [line]
    heading = Line(" ".join(title.split()), line.style)
    depth = (RUN_IN, number.rank) if number.rank >= LETTERS and rest else (NUMBERED, number.rank)
    own = Heading(heading, depth, "its number", numbers=numbers, runs_in=bool(rest))
    below = part_of(line, rest)
    # Its first part may start on its line: "12. General. (a) Notices. Each notice ..."
    inner = numbers_of(below[0].text) if below else []
    if inner and inner[0].value <= 1 and inner[0].rank > number.rank:
        pieces = _split(below[0])
        return [own, *(pieces if type(pieces[0]) is Heading else below)]
    return [own, *below]


def _run_in_capitals(line: Line) -> list[OutlineItem]:
    """Split off an opening such as "GOVERNING LAW." Typed text has no bold to mark it with."""
    match = _CAPITALS.match(line.text)
    if not match or len(line.text) - match.end() < 2 * _LEAST_BODY or _NO_TITLE.match(match[0]):
        return [line]
    if "." in match[0] and is_abbreviation(line.text, match[0].index(".")):
        return [line]
    title = Line(match[0].rstrip(" -"), line.style)
    return [
        Heading(title, (RUN_IN, 0), "run-in capitals", runs_in=True),
        *part_of(line, line.text[match.end() :]),
    ]


def _titled(heading: OutlineItem | None, line: Line) -> list[Any]:
    """Join a bare number such as "ARTICLE IV" to a title that opens the next line."""
    if type(heading) is not Heading or not heading.numbers:
        return []
    if heading.numbers[0].end != len(heading.line.text) or numbers_of(line.text):
        return []
    is_whole = is_title(" ".join(line.text[:300].split()).rstrip("."))
    if not (end := len(line.text) if is_whole else title_end(line.text, 0, line.run_in)):
        return []
    title = Line(" ".join([heading.line.text, *line.text[:end].split()]), heading.line.style)
    rest = part_of(line, line.text[end:])
    return [heading._replace(line=title, runs_in=bool(rest)), *rest]


def _drop_lists(items: list[tuple[int, Any]], clauses: list[int]) -> None:
    """Make lines again of numbered titles with nothing under them: a list, or the contents."""
    empty = set()
    for place in reversed(clauses):
        heading, after = items[place][1], _next(items, place)
        following = items[after][1] if after < len(items) else None
        if heading.numbers and isinstance(following, Heading | ClauseEnd):
            is_inner = following.numbers and following.numbers[0].rank > heading.numbers[0].rank
            is_outer = isinstance(following, Heading) and following.depth[0] < STYLED
            if is_outer or (following.numbers and (not is_inner or after in empty)):
                empty.add(place)
        if following is None or not any(map(str.isalpha, heading.line.text[1:])):
            empty.add(place)
    # What follows a list is not under its last entry. One empty clause, though, may be reserved.
    length, listed = 0, set(empty)
    for place in clauses:
        heading, after = items[place][1], _next(items, place)
        is_alone = after == len(items) or items[after][0] != items[place][0]
        if place not in empty and length > 1 and is_alone and heading.numbers:
            listed.update([place] if heading.numbers[0].value > 1 else [])
        is_first = bool(heading.numbers) and heading.numbers[0].value == 1
        length = length + 1 + is_first if place in empty else 0
    for place in listed.union(_strays(items, clauses)):
        block, heading = items[place]
        items[place] = block, heading.line


def _strays(items: list[tuple[int, Any]], clauses: list[int]) -> list[int]:
    """Return those whose bare figure no other counts on from: "12 Harbour Road", "3.5 Million"."""
    bare = [
        place
        for place in clauses
        if (heading := items[place][1]).numbers
        and _BARE.match(heading.line.text)
        and not (heading.runs_in and heading.numbers[0].is_marked)
    ]
    numbers = [item.numbers[0] for _, item in items if getattr(item, "numbers", None)]
    paths = {number.path for number in numbers}
    bare_paths = {items[place][1].numbers[0].path for place in bare}
    parents = {id(n) for n, after in pairwise(numbers) if after.path == (*n.path, "1")}

    def is_counted(number: Number) -> bool:
        outer, value = number.series[3], number.value
        neighbours = {(*outer, str(value - 1)), (*outer, str(value + 1)), outer}
        return not neighbours.isdisjoint(paths if outer else bare_paths) or id(number) in parents

    return [place for place in bare if not is_counted(items[place][1].numbers[0])]


def _next(items: list[tuple[int, OutlineItem]], place: int) -> int:
    """Return the place of the next item of the body."""
    for after in range(place + 1, len(items)):
        item = items[after][1]
        if not (type(item) is PageBreak or (type(item) is Line and item.role is Role.RUNNING)):
            return after
    return len(items)
