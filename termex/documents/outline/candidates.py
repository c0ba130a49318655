"""Find the lines and table rows that a mapping's patterns match, and where their titles end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from termex.documents.blocks import Line, Role
from termex.documents.mapping import HeadingRule
from termex.documents.outline.rows import LONGEST_TITLE, DocumentRows
from termex.documents.tables.continuation import CONTINUED
from termex.languages.english.sentences import is_abbreviation

_SEPARATOR = re.compile(r"[\s.:;|–—‑−_-]*")
_SUBDIVISION = re.compile(r"(?:\s?\(\w{1,3}\)(?:,| and)?)+")
_ANSWER = r"(?:None|NONE|Not [Aa]pplicable|NOT APPLICABLE|N/A|Inapplicable|Omitted)\b"
_SENTENCE = r"(?:There|We|See|The Company|The Registrant) [a-z]"
_TITLE_END = re.compile(
    rf"(?<=[a-zA-Z]{{3}})[.:](?=\s+\S)|[\s(–—-]+(?={_ANSWER})|(?=\n[\s-]*[-=]{{4}})"
    rf"|(?:(?<=[a-z])\s+|(?<=[–—-])\s*)(?={_SENTENCE})"
)
_CAPITALS_END = re.compile(r"[^a-z]{8,200}?(?=[\s–—-]{1,9}[A-Z][a-z]+ [a-z]+ [a-z])")
_UNFINISHED = re.compile(r"(?:,|;|\b(?:and|of|on|or|in|with|about|for|the|to))\s*$", re.IGNORECASE)
_PAGES = r"(?:[A-Z]{1,2}-)?\d{1,3}|[ivx]{1,4}"
_PAGE_CELL = re.compile(
    rf"(?:pages? )?(?:{_PAGES})(?:(?:[ ,;&–—-]|and|to|through)+(?:{_PAGES}))*+\W*(?:\(\w\))?", re.I
)
_PAGE_AT_END = re.compile(rf"(\.\s?\.\s?\.\s?|…|\t|\s\s)?\s?(?<![\w-])(?<!Item )(?:{_PAGES})$")
# Words that make a sentence about a section out of what starts like its heading.
_MENTION = re.compile(
    r"\b(?:of|in|to) (?:this|our|the(?: Company['’]s)?) (?:(?i:annual|quarterly|report)|Form|\d{4})"
    r"|\b(?:above|below|herein|hereof|is|are|(?:includ|describ|provid|discuss)es|contains)\b"
    r"|[”\"](?![sS]\b)"
)
_ASIDE = re.compile(r"\([^()]{20,}\)")
_WORD = re.compile(r"[^\W\d]{3,}")


@dataclass(slots=True, eq=False)
class HeadingMatch:
    """A match of a rule. Its title is `text[start:end]`."""

    rule: HeadingRule
    numbers: tuple[str, ...]  # what the pattern's groups took
    also: str
    row: int  # its place among the rows
    lines: list[Line]  # those that `text` is made of
    text: str
    start: int
    name_start: int  # where the title goes on after its number
    end: int
    stands_out: bool = False
    doubtful: bool = False  # a subdivision, a continuation, a mention or a strange title
    paged: int = 0  # 2 if a page number clearly follows it, 1 if one may

    @property
    def name(self) -> str:
        return self.text[self.name_start : self.end]

    @property
    def continued(self) -> bool:
        return bool(CONTINUED.search(self.text[self.start : self.end]))

    @property
    def words(self) -> set[str]:
        return {word.lower() for word in _WORD.findall(self.name) if len(word) > len("and")}

    @property
    def first_word(self) -> str:
        word = _WORD.search(self.name)
        return word[0].lower()[:5] if word else ""


def find_candidates(rows: DocumentRows, rules: tuple[HeadingRule, ...]) -> list[HeadingMatch]:
    found: list[HeadingMatch] = []
    for row, place in rows.matching([rule.pattern.match for rule in rules]):
        if not (found and any(line is rows.lines[row][place] for line in found[-1].lines)):
            found += _in_line(rows, row, place, rules)
    return found


def _in_line(
    rows: DocumentRows, row: int, place: int, rules: tuple[HeadingRule, ...]
) -> Iterator[HeadingMatch]:
    line, *beside = rows.lines[row][place:]
    if line.role is Role.NOTE:
        return
    if "\n" in line.text:
        yield from _in_typed_text(row, line, rules)
        return
    lines = [line]
    last_row = row
    is_bare = len(line.text) <= len("items") and not _match(line.text, 0, rules)
    if is_bare and (number := rows.next_line(row, place)):
        lines.append(number)  # "Item" and its number in cells or lines of their own
        last_row += not beside
        del beside[:1]
    candidate = _candidate(row, lines, 0, rules)
    if candidate is None or (beside and not candidate.numbers and len(beside[0].text) < 40):
        if candidate and _PAGE_CELL.fullmatch(beside[-1].text):
            candidate.paged = 2
            yield candidate
        return  # otherwise "Signature" heads a column
    after = beside[0] if beside else rows.following(last_row)
    unfinished = not candidate.name or _UNFINISHED.search(candidate.text[-LONGEST_TITLE:])
    open_ended = unfinished and candidate.numbers and candidate.end == len(candidate.text)
    if after and open_ended and _names(after, candidate, bool(beside), rules):
        joined = f"{candidate.text} {after.text}"
        longer = _candidate(row, [*lines, after], 0, rules)
        if longer and longer.numbers == candidate.numbers:
            candidate = longer
            after = beside[1] if beside[1:] else None if beside else rows.following(last_row + 1)
        elif beside and candidate.rule.order != "any" and not _match(joined, 0, rules):
            return  # The pattern takes a bare number, but not with this title.
    if beside and beside[-1] is not candidate.lines[-1]:
        candidate.paged = max(candidate.paged, 2 * bool(_PAGE_CELL.fullmatch(beside[-1].text)))
    elif after and after.role is Role.BODY and _PAGE_CELL.fullmatch(after.text):
        candidate.paged = max(candidate.paged, 1)
    if place:
        # After another cell it is a reference, unless that is a heading or a mere mark.
        before = rows.lines[row][0].text
        if not (_match(before, 0, rules) or rows.lines[row][0].style.bold):
            candidate.doubtful, candidate.stands_out = True, False
    yield from _with_inner(candidate, rules)


def _in_typed_text(row: int, line: Line, rules: tuple[HeadingRule, ...]) -> Iterator[HeadingMatch]:
    """Look at each typed line of a paragraph that is in capitals or opens a sentence."""
    opens = True
    for typed in re.finditer(r"\S.*", line.text):
        start = typed.start()
        candidate = None
        if opens or typed[0][:4].isupper():
            candidate = _candidate(row, [line], start, rules, typed.end())
        opens = bool(candidate) or typed[0].isupper() or typed[0].rstrip()[-1] in ".-=_"
        if candidate:
            yield from _with_inner(candidate, rules)


def _with_inner(candidate: HeadingMatch, rules: tuple[HeadingRule, ...]) -> Iterator[HeadingMatch]:
    """Split a line such as "Part I. Item 1. Business" into its two headings."""
    yield candidate
    deeper = tuple(rule for rule in rules if rule.level > candidate.rule.level)
    text = candidate.text
    limit = min(len(text), candidate.name_start + 60) if deeper else 0
    for word in re.finditer(r"\b[A-Z]", text[candidate.name_start : limit].partition("\n")[0]):
        start = candidate.name_start + word.start()
        stop = text.find("\n", start) if "\n" in text[start:] else len(text)
        if inner := _candidate(candidate.row, candidate.lines, start, deeper, stop):
            inner.paged = candidate.paged
            inner.doubtful |= not inner.name or "," in text[candidate.start : start]
            candidate.doubtful |= inner.doubtful
            candidate.end = min(candidate.end, start)
            yield inner
            return


def _match(
    text: str, start: int, rules: tuple[HeadingRule, ...]
) -> tuple[HeadingRule, re.Match[str]] | None:
    opening = text[start : start + 2 * LONGEST_TITLE]
    return next(((rule, match) for rule in rules if (match := rule.pattern.match(opening))), None)


def _names(
    after: Line, candidate: HeadingMatch, beside: bool, rules: tuple[HeadingRule, ...]
) -> bool:
    """Tell whether the line after a bare number or half a title is the rest of it."""
    if _match(after.text, 0, rules) or _PAGE_CELL.fullmatch(after.text):
        return False
    if re.match(_ANSWER, after.text):
        return False
    if beside:
        return True
    line, rule = candidate.lines[0], candidate.rule
    if not candidate.name and any(other.level > rule.level for other in rules):
        return False  # A part often has no title.
    if after.role is not line.role or len(after.text) > 150:
        return False
    known = bool(rule.titles and rule.titles.match(after.text))
    alike = after.style[:4] == line.style[:4] and (line.style.bold or after.capitals)
    if rule.titles and not candidate.name:
        return known and (alike or not _MENTION.search(after.text))
    return alike


def _candidate(
    row: int, lines: list[Line], start: int, rules: tuple[HeadingRule, ...], stop: int = 0
) -> HeadingMatch | None:
    """Return what matches at `start` in the lines' text. `stop` is the end of that typed line."""
    text = " ".join([line.text for line in lines])
    stop = stop or len(text)
    matched = _match(text[start:stop].rstrip(), 0, rules)
    if matched is None:
        return None
    rule, match = matched
    number_end = start + match.end()
    subdivision = _SUBDIVISION.match(text, number_end, stop)
    gap = _SEPARATOR.match(text, subdivision.end() if subdivision else number_end, stop)
    name_start = gap.end() if gap else number_end
    first, last = lines[0], lines[-1]
    style = first.style
    marked = style.bold or style.underline or style.level > 0
    opening = text[name_start : name_start + 1]
    if (
        opening.islower()
        and not (marked and stop - start < LONGEST_TITLE and gap and gap[0].strip())
        and (rule.order != "any" or stop - start > LONGEST_TITLE or text[stop - 1] == ".")
    ):
        return None  # "Item 7 of this report says ..."
    run_in = len(text) - len(last.text) + last.run_in if last.run_in else 0
    end = _title_end(text, name_start, stop, run_in)
    also = match.groupdict().get("also") or ""
    groups = [
        re.sub(r"\s", "", group).lower()
        for number, group in enumerate(match.groups(), 1)
        if group and number != rule.pattern.groupindex.get("also")
    ]
    numbers = tuple(rule.spellings.get(group, re.sub(r"^0(?=\d)", "", group)) for group in groups)
    candidate = HeadingMatch(rule, numbers, also, row, lines, text, start, name_start, end)
    title = text[start:end]
    candidate.stands_out = bool(
        marked or first.run_in or style.capitals or style.centered or match[0].isupper()
    )
    mention = opening == "," or (not marked and _MENTION.search(_ASIDE.sub("", title)))
    strange = rule.titles and candidate.name and not rule.titles.match(candidate.name)
    candidate.doubtful = bool(subdivision or mention or strange or candidate.continued)
    if mention and not candidate.stands_out:
        return None
    if stop - name_start < LONGEST_TITLE and (page := _PAGE_AT_END.search(text, name_start, stop)):
        candidate.paged = 2 if page[1] else 1
    return candidate


def _title_end(text: str, name_start: int, stop: int, run_in: int) -> int:
    """Return where a title gives way to text on the same line."""
    if stop < len(text) and _UNFINISHED.search(text[name_start:stop]):
        stop = len(text[: stop + 1] + text[stop + 1 :].partition("\n")[0])
    if name_start < run_in <= name_start + LONGEST_TITLE:
        stop = min(stop, run_in)
    if capitals := _CAPITALS_END.match(text, name_start, stop):
        stop = capitals.end()
    for found in _TITLE_END.finditer(text, name_start, min(stop, name_start + LONGEST_TITLE)):
        if not (found[0] == "." and is_abbreviation(text, found.start())):
            return found.end() if found[0] in (".", ":") else found.start()
    return stop if stop - name_start <= LONGEST_TITLE else name_start
