"""Find the text that stands in a rule's place."""

import re
from collections.abc import Iterator
from functools import cache, partial

from termex.documents.document import Document
from termex.documents.labels import Label, Wanted, quoted
from termex.documents.sections import Container, Section, without_summaries
from termex.errors import NotFoundError
from termex.languages.english.figures import UNREAD
from termex.rules.boxes import find_boxes
from termex.rules.hits import FoundText
from termex.rules.labels import find_labelled
from termex.rules.names import pattern_of
from termex.rules.passages import CELL_END, CELL_LINE_END, Passages
from termex.rules.rule_file import Rules, ValuePlace
from termex.rules.scales import Scales

_ANY_HEADER = re.compile("")


class FactFinder:
    """Searches one document. What it prepares for one rule, it keeps for the next."""

    def __init__(self, document: Document, rules: Rules) -> None:
        self._scales = Scales(document)
        self._labels = rules.labels
        self._scopes = cache(partial(_best_sections, document))
        self._passages = cache(partial(Passages, known={}))

    def find(self, place: ValuePlace, type_name: str) -> list[FoundText]:
        """Return the hits in reading order, or raise a NotFoundError that says what is missing."""
        scopes = self._scopes(place.section)
        if not scopes:
            raise NotFoundError(f"There is no section {quoted(place.section)}.")
        if not place.wanted and len(scopes) > 1:
            scopes = [*without_summaries([scope for scope in scopes if isinstance(scope, Section)])]
        hits = [hit for scope in scopes for hit in self._hits(scope, place, type_name)]
        if not hits:
            within = f"section {quoted(place.section)}" if place.section else "the document"
            raise NotFoundError(f"Nothing in {within} matches {place.wanted}.")
        if type_name == "money":
            for hit in hits:
                hit.scale = self._scales.of(hit)
        return hits

    def _hits(self, scope: Container, place: ValuePlace, type_name: str) -> list[FoundText]:
        if place.row:
            return list(_cells(scope, place))
        if isinstance(scope, Section) and not place.wanted:
            return [FoundText(scope.text, scope)]
        passages, start = self._passages(scope), 0
        if place.after:
            if not (after := pattern_of(place.after).search(passages.text)):
                return []
            start = after.end()
        if place.label:
            return find_labelled(passages, start, place, others=self._labels, type_name=type_name)
        if place.box:
            return find_boxes(passages, start, place.box)
        assert place.pattern is not None
        return list(_matches(passages, start, place.pattern))


def _best_sections(document: Document, path: tuple[Wanted, ...]) -> list[Container]:
    """Return those that the path names equally well, less any inside another of them."""
    if not path:
        return [document]
    found = document.find_sections(*path)
    label = Label(path[-1], "section")
    best = [section for section in found if section.rank(label) == found[0].rank(label)]
    inner = {id(item) for section in best[:-1] for _, item in section.walk()}
    return [section for section in best if id(section) not in inner]


def _cells(scope: Container, place: ValuePlace) -> Iterator[FoundText]:
    column = _ANY_HEADER if place.column is None else place.column
    for cell in scope.find_cells(row=place.row, column=column, after=place.after):
        if place.column is not None or cell.text not in cell.labels:
            yield FoundText(
                cell.text, cell.table.section, cell.table, (*cell.labels,), (*cell.headers,)
            )


def _matches(passages: Passages, start: int, pattern: re.Pattern[str]) -> Iterator[FoundText]:
    """Find a pattern's values: its first group that matched, or else the whole match."""
    for match in pattern.finditer(passages.text, start):
        groups = (number for number, text in enumerate(match.groups(), 1) if text is not None)
        group = next(groups, 0)
        if text := match[group].replace(CELL_LINE_END, " ").strip():
            around = passages.text[max(match.start(group) - 2, 0) : match.end(group) + 1]
            text = around if UNREAD in around and any(map(str.isdigit, text)) else text
            index = passages.index_at(match.start(group))
            hit = passages.items[index].hit(text, match[0])
            if CELL_END in passages.items[index].text:
                hit.above = passages.lines_above(index)
            yield hit
