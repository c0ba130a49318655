"""Label each row by that row and some lists of terms alone."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from termex.terms.themes.evidence import Evidence, EvidenceReader, Mentions, longest_of, words_of
from termex.terms.themes.sparse import SparseMatrix
from termex.terms.themes.vectors import unit
from termex.terms.themes.word_reader import WordFlag

OTHER = -1

_LIKENESS_SHARE = 0.3
_ENOUGH_LISTED, _ENOUGH_LIKENESS = 0.08, 0.32  # A row with less than either in all is Other.
_LONG_ROW = 3  # as `row_lengths` measures: about twenty words
_MOST_REASONS = 3


class Labeller:
    """A row's score for a list is the cosine of their terms, plus a part of that of their vectors.

    A term's weight falls with its place in its list. `listed` has that, for each of the `codes`.
    """

    def __init__(self, reader: EvidenceReader, lists: Sequence[Sequence[str]]) -> None:
        evidence = reader.of_terms([term for terms in lists for term in terms])
        terms = evidence.clauses()
        entries = evidence.rows[terms.first]
        lines = np.repeat(np.arange(len(lists)), [*map(len, lists)])[entries]
        places = np.concatenate([np.arange(len(terms)) for terms in lists])[entries]
        weights = 1 / np.sqrt(places + 4)
        self.codes, numbers = np.unique(terms.code, return_inverse=True)
        listed = np.zeros((len(lists), len(self.codes)))
        np.maximum.at(listed, (lines, numbers), weights)
        self.listed, self.longest = unit(listed).T.astype(np.float32, order="C"), longest_of(terms)
        owners, words = words_of(terms)
        amounts = weights[owners] * evidence.affirmed[words]
        self.vectors = evidence.sum_of_vectors(lines[owners], words, amounts, len(lists))

    def matches(self, evidence: Evidence) -> tuple[Mentions, Any]:
        """Return the mentions of listed terms, with their weights as strengths, and those terms."""
        mentions = evidence.mentions(self.longest)
        terms = np.searchsorted(self.codes, mentions.code) % len(self.codes)
        is_listed = self.codes[terms] == mentions.code
        # Where "not work" is listed, it is no evidence of "work".
        denied = np.zeros(len(evidence.words), bool)
        denied[words_of(mentions.take(is_listed & mentions.is_negated))[1]] = True
        denied &= evidence.has(WordFlag.NEGATED)
        is_listed &= mentions.is_negated | (mentions.how_many(denied) == 0)
        mentions = mentions.take(is_listed)
        strength = mentions.strength * evidence.weights_of(mentions)
        return mentions._replace(strength=strength), terms[is_listed]

    def scores(self, evidence: Evidence, matches: Any = None) -> tuple[Any, Any]:
        """Return each row's sum of listed terms, and the likeness of its words, for each list."""
        mentions, terms = matches or self.matches(evidence)
        shape = len(evidence.texts), len(self.codes)
        found = SparseMatrix(evidence.rows[mentions.first], terms, mentions.strength, shape)
        return found @ self.listed, evidence.row_vectors @ self.vectors.T

    def label(self, evidence: Evidence, matches: Any = None) -> tuple[Any, Any]:
        """Return each row's best list or OTHER, and its score for that list."""
        sums, likeness = self.scores(evidence, matches)
        lengths = evidence.row_lengths
        scores = sums / lengths[:, None].astype(np.float32) + _LIKENESS_SHARE * likeness
        best = np.arange(len(scores)), scores.argmax(axis=1)
        # A long row has many other words, which count against it only in part.
        fit = sums[best] / np.minimum(lengths, np.sqrt(_LONG_ROW * lengths)) / _ENOUGH_LISTED
        # Rows and lists from one field are all somewhat alike.
        usual = (likeness.sum(axis=1) - likeness[best]) / max(likeness.shape[1] - 1, 1)
        fit += (likeness[best] - 0.9 * usual) / _ENOUGH_LIKENESS
        return np.where(fit >= 1, best[1], OTHER), scores[best]

    def reasons(self, evidence: Evidence, matches: Any, labels: Any) -> Iterator[tuple[int, ...]]:
        """Yield the row, start and end of the words that decided, each row's most telling first.

        They are listed terms, or else the words that are most like those.
        """
        listed, terms = matches
        lines = labels[evidence.rows[listed.first]]
        # A phrase goes before its own words.
        lengths = listed.last - listed.first + listed.is_negated + 1
        listed = listed._replace(strength=listed.strength * self.listed[terms, lines] * lengths**2)
        listed = listed.take((lines != OTHER) & (listed.strength > 0))
        lacking = labels != OTHER
        lacking[evidence.rows[listed.first]] = False
        words = np.flatnonzero(lacking[evidence.rows] & (evidence.counted > 0))
        wanted = self.vectors[labels[evidence.rows[words]]]
        likeness = (evidence.vectors(words) * wanted).sum(axis=1)
        like = Mentions(words, words, evidence.words["stem"][words], likeness, words < 0)
        found = Mentions(*map(np.concatenate, zip(listed, like, strict=True)))
        found = found.take(np.argsort(-found.strength, kind="stable"))
        for _ in range(_MOST_REASONS):
            rows, best, places = np.unique(evidence.rows[found.first], True, True)
            spans = (column.tolist() for column in (rows, *evidence.spans(found.take(best))))
            yield from zip(*spans, strict=True)
            chosen, stems = found.take(best[places]), evidence.words["stem"]
            is_apart = (found.last < chosen.first) | (chosen.last < found.first)
            for end in (found.first, found.last):
                is_apart &= (stems[end] != stems[chosen.first]) & (stems[end] != stems[chosen.last])
            found = found.take(is_apart & (found.strength > chosen.strength / 3))
