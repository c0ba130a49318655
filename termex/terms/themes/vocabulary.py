"""The words and phrases that a sample's rows share, and how those rows write them."""

import re
from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np

from termex.languages.english import word_lists as lists
from termex.languages.english.dictionary import EntryBits  # type: ignore[attr-defined]
from termex.terms.themes.evidence import Evidence, words_of
from termex.terms.themes.sparse import SparseMatrix
from termex.terms.themes.word_reader import WordFlag
from termex.text.classes import CLASS_NAMES
from termex.text.tagger import WordRole

LONGEST = 3  # words in a phrase, without the small ones

_COMMON = 3.5 * EntryBits.ZIPF_STEPS
_LINKS = {*lists.PREPOSITIONS.split(), "and", "or"}  # the small words that a term shows
_PRONOUNS = lists.PRONOUNS.split()


class Vocabulary:
    """Each term has a number. `entries` has how much each row has of each term.

    A word must be in two rows, and a phrase in three, with their `copies`. A word that fits any
    subject is a term only with another, as in "wait time".
    """

    def __init__(self, evidence: Evidence, copies: Any, is_english: bool) -> None:
        self.evidence, self.is_english, found = evidence, is_english, evidence.mentions(LONGEST)
        sizes, stems = found.last - found.first + 1, evidence.words["stem"]
        found = found.take(
            (found.how_many(evidence.has(WordFlag.VAGUE)) == 0)
            & (found.how_many(evidence.has(WordFlag.GENERAL)) < sizes + found.is_negated)
            & (found.strength > 0)
            & ((stems[found.first] != stems[found.last]) | (sizes == 1))
        )
        found = found.take(np.argsort(found.code, kind="stable"))
        rows = evidence.rows[found.first]
        opens_term = np.diff(found.code, prepend=~found.code[:1]) != 0
        opens_row = opens_term | (np.diff(rows, prepend=-1) != 0)
        terms = np.cumsum(opens_term) - 1
        kept = np.bincount(terms, opens_row * copies[rows])[terms] >= np.where(found.is_word, 2, 3)
        self.mentions, self.rows = found.take(kept), rows[kept]
        self.starts = np.flatnonzero(np.append(opens_term[kept], True))
        self.typical = self.mentions.take(self.starts[:-1])  # a mention of each term
        self.weights = evidence.weights_of(self.typical)
        self.tones = np.sign(self.typical.how_many(evidence.tones)) * ~self.typical.is_negated
        pairs = np.flatnonzero(opens_row[kept])
        self.entries = SparseMatrix(
            self.rows[pairs],
            np.cumsum(opens_term[kept])[pairs] - 1,
            np.add.reduceat(self.mentions.strength, pairs),
            (len(evidence.texts), len(self.weights)),
        )

    @cached_property
    def forms(self) -> Any:
        """How well each term reads, where a noun has 1. A whole noun phrase reads best."""
        evidence, found = self.evidence, self.mentions
        words, is_noun = evidence.words, evidence.has_class("noun")
        follows = np.append(False, words["start"][1:] - words["end"][:-1] == 1)
        in_phrase = is_noun | evidence.has_class("adjective")
        joins = follows & in_phrase & np.roll(in_phrase, 1) & (words["tag"] & WordRole.JOINS != 0)
        is_phrase = found.first < found.last
        forms = np.where(is_phrase, 2.6, 1) * np.where(found.is_negated, 1.4, 1)
        for faults, cost in (
            (found.how_many(is_noun) == 0, 0.6),
            (found.how_many(~follows) - ~follows[found.first], 0.8),
            (found.how_many(evidence.has(WordFlag.GENERAL)), 0.5),
            (found.how_many(~evidence.has(WordFlag.BLAND)) == 0, 0.4),
            (is_phrase & (joins[found.first] | np.append(joins, False)[found.last + 1]), 0.5),
            # A term that drops its rows' negation would say the opposite.
            ((found.how_many(evidence.has(WordFlag.NEGATED)) > 0) & ~found.is_negated, -1.0),
        ):
            forms = forms * cost**faults
        return np.add.reduceat(forms, self.starts[:-1]).clip(0) / np.diff(self.starts)

    def vectors(self, terms: Any) -> Any:
        owners, words = words_of(self.typical.take(terms))
        return self.evidence.sum_of_vectors(owners, words, 1, len(terms))

    def wording(self, term: int, most: int, among: Any = None) -> str:
        """Return a term's commonest wording in some of its mentions, in the rows of `among`."""
        places = np.arange(self.starts[term], self.starts[term + 1])
        places = places if among is None else places[among[self.rows[places]]]
        some = self.mentions.take(places[:: len(places) // most + 1])
        written = Counter(map(self._written, some.first, some.last, some.is_negated))
        folded = Counter(text.lower() for text in written.elements()).most_common(1)[0][0]
        return next(text for text, _ in written.most_common() if text.lower() == folded)

    def _written(self, first: int, last: int, is_negated: bool) -> str:
        """Write "hasn't arrived" as "not arrived", and "lost my bag" as "lost bag"."""
        parts: list[str] = []
        words, previous = self.evidence.words[first : last + 1].tolist(), None
        for _, row, _, start, end, denial, commonness, tag, flags, _ in words:
            text = self.evidence.texts[row]
            word = " ".join(text[start:end].split())
            if not self.is_english:  # Its small words stay, since which may go is not known.
                denied = denial if is_negated and flags & WordFlag.NEGATED else start
                return " ".join(text[denied : words[-1][4]].split())
            if is_negated and flags & WordFlag.NEGATED:
                said = [each for each in _words(text[denial:start]) if each not in _PRONOUNS]
                if not tag & WordRole.VERB or word.lower().endswith(("ed", "ing")):
                    said = [each for each in said if each in ("no", "never", "without")] or ["not"]
                parts += said
                is_negated = False
            elif previous is not None:
                gap = _words(text[previous:start])
                links = [each for each in gap if each in _LINKS][:1]
                parts += links + [each for each in gap[-1:] if links and each in ("a", "an")]
            parts.append(_in_case(word, tag) if commonness > _COMMON else word)
            previous = end
        return " ".join(parts)


def _in_case(word: str, tag: int) -> str:
    """Lower a common word's capitals, unless they are those of a name or an acronym."""
    is_shouted = word.isupper() and word.isalpha() and len(word) > 3
    is_name = "proper" in CLASS_NAMES[tag & WordRole.CLASS_BITS] or word[1:] != word[1:].lower()
    return word if is_name and not is_shouted else word.lower()


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("’", "'"))
