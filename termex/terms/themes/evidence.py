"""The words and phrases of some rows, as arrays."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from termex.languages.english.dictionary import EntryBits  # type: ignore[attr-defined]
from termex.options import Options
from termex.run.batch import Batch
from termex.run.rows import Rows, batches
from termex.terms.pipeline import Exclusions, Pipeline
from termex.terms.themes.sparse import SparseMatrix
from termex.terms.themes.vectors import on_grid, word_vectors
from termex.terms.themes.word_reader import WordFlag, WordReader
from termex.text.classes import CLASS_NAMES
from termex.text.tagger import WordRole

# The fields of a `RowWord`.
WORD = np.dtype(
    [("stem", "u8")]
    + [(name, "i4") for name in ("row", "topic", "start", "end", "denial")]
    + [(name, "u1") for name in ("commonness", "tag", "flags", "small")]
)
LONGEST_TERM = 12  # words, without the small ones
NO_EVIDENCE = WordFlag.VAGUE | WordFlag.GENERAL

_PHRASE_WEIGHT = 0.55  # Its words may count too.
_NOT = np.uint64(0x9E3779B97F4A7C15)  # what a negation adds to a code


class Mentions(NamedTuple):
    """Runs of words, from `first` to `last`.

    A `code` is the sum of their stems, so "lost bag" is also "my bag was lost". A negated run comes
    twice: with the negation in its code, and without it at less `strength`.
    """

    first: Any
    last: Any
    code: Any
    strength: Any
    is_negated: Any

    @property
    def is_word(self) -> Any:
        return (self.first == self.last) & ~self.is_negated

    def how_many(self, marked: Any) -> Any:
        """Return how many of each run's words are marked."""
        sums = np.append(0, np.cumsum(marked))
        return sums[self.last + 1] - sums[self.first]

    def take(self, chosen: Any) -> "Mentions":
        return Mentions(*(column[chosen] for column in self))


class Evidence:
    """The `WORD`s of some texts."""

    def __init__(self, texts: Sequence[str], words: Any) -> None:
        self.texts, self.words = texts, words
        self.rows = words["row"].astype(np.int64)
        topics, self._places = np.unique(words["topic"], return_inverse=True)
        vectors, lengths = word_vectors(topics)
        self.tones = self.has(WordFlag.PRAISE).astype(int) - self.has(WordFlag.BLAME)
        # Opposites, such as "clean" and "dirty", have like vectors. One more number parts them.
        self._vectors = np.column_stack([vectors, np.zeros(len(topics), np.float32)])

        self._vectors[self._places, -1] = 0.3 * self.tones * (words["topic"] >= 0)
        rarity = np.clip(7 - words["commonness"] / EntryBits.ZIPF_STEPS, 0.5, 4) / 4
        self.weights = np.sqrt(rarity * lengths[self._places])

    def has(self, flags: int) -> Any:
        return self.words["flags"] & flags != 0

    def has_class(self, part: str) -> Any:
        """Return which words are of a class whose name has this part."""
        numbers = [number for number, name in enumerate(CLASS_NAMES) if part in name]
        return np.isin(self.words["tag"] & WordRole.CLASS_BITS, numbers)

    @cached_property
    def shares(self) -> Any:
        """What each word counts for. Four mentions in a row count as two."""
        in_row = self.words["stem"] + self.rows.astype(np.uint64)
        _, places, counts = np.unique(in_row, return_inverse=True, return_counts=True)
        return 1 / np.sqrt(counts[places])

    @cached_property
    def affirmed(self) -> Any:
        """How far each word stands for itself. "Cannot log in" is about logging in."""
        is_quality = self.has_class("adjective") | self.has(WordFlag.PRAISE | WordFlag.BLAME)
        return np.where(self.has(WordFlag.NEGATED), ~is_quality / 2, 1.0)

    @cached_property
    def counted(self) -> Any:
        return self.shares * self.affirmed * ~self.has(NO_EVIDENCE)

    def sum_of_vectors(self, owners: Any, words: Any, amounts: Any, count: int) -> Any:
        """Return the direction of each owner's words."""
        shape = count, len(self._vectors)
        return on_grid(SparseMatrix(owners, self._places[words], amounts, shape) @ self._vectors)

    @cached_property
    def row_vectors(self) -> Any:
        return self.sum_of_vectors(self.rows, slice(None), self.counted, len(self.texts))

    @cached_property
    def row_lengths(self) -> Any:
        squares = self.weights**2 * ~self.has(NO_EVIDENCE)
        return np.sqrt(np.bincount(self.rows, squares, len(self.texts))).clip(0.5)

    def vectors(self, words: Any) -> Any:
        return self._vectors[self._places[words]]

    def sum_of_likeness(self, vectors: Any) -> Any:
        """Return for each row and vector the weighted sum of its words' squared cosines."""
        likeness = (on_grid(self._vectors) @ on_grid(vectors).T).clip(0) ** 2
        shape = len(self.texts), len(likeness)
        return SparseMatrix(self.rows, self._places, self.counted * self.weights, shape) @ likeness

    def mentions(self, longest: int) -> Mentions:
        """Return every run of up to so many words that lies within a clause."""
        goes_on = np.append(~self.has(WordFlag.OPENS_CLAUSE)[1:], False)
        negated = self.has(WordFlag.NEGATED)
        first = last = np.arange(len(self.words))
        code, denied, affirmed = self.words["stem"], negated, self.affirmed
        found = []
        for _ in range(longest):
            share = np.maximum(self.shares[first], self.shares[last])
            found.append(Mentions(first, last, code, share * affirmed, np.zeros_like(denied)))
            found.append(Mentions(first, last, code + _NOT, share, denied).take(denied))
            on = goes_on[last]
            first, last = first[on], last[on] + 1
            code, denied = code[on] + self.words["stem"][last], denied[on] | negated[last]
            affirmed = np.minimum(affirmed[on], self.affirmed[last])
        return Mentions(*map(np.concatenate, zip(*found, strict=True)))

    def clauses(self) -> Mentions:
        """Return the whole clauses, as the terms of a list are read."""
        first = np.flatnonzero(self.has(WordFlag.OPENS_CLAUSE))
        last = np.append(first, len(self.words))[1:] - 1
        denied = np.add.reduceat(self.has(WordFlag.NEGATED), first) > 0
        code = np.add.reduceat(self.words["stem"], first) + _NOT * denied
        return Mentions(first, last, code, np.ones(len(first)), denied)

    def weights_of(self, mentions: Mentions) -> Any:
        """Return the weight of each mention's term: that of its rarer end."""
        weights = np.maximum(self.weights[mentions.first], self.weights[mentions.last])
        return weights * np.where(mentions.is_word, 1, _PHRASE_WEIGHT)

    def spans(self, mentions: Mentions) -> tuple[Any, Any]:
        """Return where each mention starts and ends in its row, with its negation."""
        first = self.words[mentions.first]
        starts = np.where(first["flags"] & WordFlag.NEGATED, first["denial"], first["start"])
        return starts, self.words["end"][mentions.last]


class EvidenceReader:
    """Gives the evidence of rows, without what `exclude` lists. It belongs to one thread."""

    def __init__(self, options: Options) -> None:
        options, excluded = Options(**options.given | {"exclude": ()}), options.exclude
        self.pipeline = Pipeline(options, Exclusions(options))
        self._words, self.is_english = WordReader(self.pipeline), options.is_english
        self._excluded = self.of_terms(excluded).clauses() if excluded else None

    def of_terms(self, texts: Sequence[str]) -> Evidence:
        return Evidence(texts, self.words(texts, are_terms=True))

    def of_texts(self, texts: Sequence[str]) -> Evidence:
        return self._without_excluded(Evidence(texts, self.words(texts)))

    def of_batch(self, batch: Batch) -> Evidence:
        words = np.frombuffer(self._words.read(batch, False), WORD)
        return self._without_excluded(Evidence(batch.strings(), words))

    def words(self, texts: Sequence[str], are_terms: bool = False) -> Any:
        parts = [np.empty(0, WORD)]
        for batch in batches([Rows(texts)]):
            parts.append(np.frombuffer(self._words.read(batch, are_terms), WORD).copy())
            parts[-1]["row"] += batch.first_row
        self.pipeline.take_foreign_rows()
        return np.concatenate(parts)

    def _without_excluded(self, evidence: Evidence) -> Evidence:
        if self._excluded is None:
            return evidence
        found = evidence.mentions(longest_of(self._excluded))
        found = found.take(np.isin(found.code, self._excluded.code))
        words = evidence.words.copy()
        following = found.last[found.last + 1 < len(words)] + 1
        words["flags"][following] |= np.uint8(WordFlag.OPENS_CLAUSE)
        return Evidence(evidence.texts, np.delete(words, words_of(found)[1]))


def longest_of(terms: Mentions) -> int:
    return min((terms.last - terms.first).max(initial=0) + 1, LONGEST_TERM)


def words_of(mentions: Mentions) -> tuple[Any, Any]:
    """Return the mention and the word, for each word of each mention."""
    sizes = mentions.last - mentions.first + 1
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) - np.repeat(np.cumsum(sizes) - mentions.last - 1, sizes)
