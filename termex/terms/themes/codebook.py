"""A codebook: named lists of terms, which define the themes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from termex.errors import OptionError
from termex.results import OTHER_THEME
from termex.run.notes import note
from termex.terms.themes.evidence import EvidenceReader

MOST_LINES, MOST_TERMS = 500, 50_000

_BETWEEN_TERMS = re.compile(r"[,;\n]")
_BETWEEN_WORDS = re.compile(r"[_/.]|(?<=[a-z]{2})(?=[A-Z][a-z]{2})")  # card_arrival, LateFlight


class Line(NamedTuple):
    name: str
    terms: tuple[str, ...]


class Codebook(list[Line]):
    """Lines with one name are scored apart, and share a cell, with a bar between them."""

    @classmethod
    def parse(
        cls, source: str, entries: Iterable[tuple[str, str, str]], reader: EvidenceReader
    ) -> "Codebook":
        """Take the place, the name and the terms of each entry, as text."""
        names: dict[str, str] = {}
        places: dict[Line, str] = {}
        for place, name, cell in entries:
            name = " ".join(name.split())
            if name.casefold() == OTHER_THEME.casefold() or not (name or cell.strip()):
                continue
            if not name:
                raise OptionError(f'{source}, {place}: "{cell[:40]}" has no theme. Give it a name.')
            name = names.setdefault(name.casefold(), name)
            for terms in [*filter(None, map(_split, cell.split("|")))] or [_of_name(name, reader)]:
                places.setdefault(Line(name, terms), place)
        listed = [(place, term) for line, place in places.items() for term in line.terms]
        if len(places) > MOST_LINES or len(listed) > MOST_TERMS:
            raise OptionError(f"{source} has over {MOST_LINES:,} lines or {MOST_TERMS:,} terms.")
        if not listed:
            raise OptionError(f"{source} has no theme with terms. Give each a name and some terms.")
        read = reader.of_terms([term for _, term in listed]).rows
        if len(unread := np.setdiff1d(range(len(listed)), read)):
            place, term = listed[unread[0]]
            raise OptionError(
                f'{source}, {place}: "{term[:40]}" has only small words or marks, which are '
                "not matched. Add a noun, a verb or an adjective, or delete it."
            )
        for line, place in places.items():
            if not line.terms:
                note(f'{source}, {place}: "{line.name}" can match no row. Give it some terms.')
        return cls(places)

    def cells(self) -> dict[str, str]:
        """Return the terms of each theme, as its cell of a table holds them."""
        lists: dict[str, list[str]] = {}
        for name, terms in self:
            lists.setdefault(name, []).append(", ".join(terms))
        return {name: " | ".join(filter(None, own)) for name, own in lists.items()}


def _split(cell: str) -> tuple[str, ...]:
    terms = (" ".join(term.split()) for term in _BETWEEN_TERMS.split(cell))
    return tuple(dict.fromkeys(filter(None, terms)))


def _of_name(name: str, reader: EvidenceReader) -> tuple[str, ...]:
    """Return the words of a name and its pairs of words, the rarest first."""
    words = _BETWEEN_WORDS.sub(" ", name).split()
    evidence = reader.of_terms([" ".join(w if w.isupper() else w.lower() for w in words)])
    found = evidence.mentions(2)
    starts, ends = evidence.spans(found)
    order = np.argsort(-evidence.weights_of(found), kind="stable")
    return _split(",".join(evidence.texts[0][starts[n] : ends[n]] for n in order))
