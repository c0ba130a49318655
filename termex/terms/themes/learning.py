"""Write the lists of terms: for the themes that a sample has, or for those of a codebook."""

from typing import Any

import numpy as np

from termex.errors import InputError
from termex.run.notes import note
from termex.terms.themes.codebook import Codebook, Line
from termex.terms.themes.evidence import EvidenceReader
from termex.terms.themes.groups import RowSpace
from termex.terms.themes.labeller import OTHER, Labeller
from termex.terms.themes.names import name_groups, synonyms
from termex.terms.themes.sample import Sample
from termex.terms.themes.vectors import unit
from termex.terms.themes.vocabulary import Vocabulary

FEWEST_ROWS = 30
FEWEST_THEMES, MOST_THEMES = 5, 20  # unless the user says how many
LIST_LENGTH = 50

_SEEDS = 10  # the first terms of a user's list, whose words pick the rows to learn from
_WEAK_FIT = 0.27
_ONE_THING, _RELATED = 0.52, 0.25  # cosines of two groups
_MANY_ROWS = 0.12
_POOR_NAME = 0.18
_MOST_OTHER = 0.2


class Learner:
    def __init__(self, reader: EvidenceReader, sample: Sample) -> None:
        self._reader, self._evidence = reader, reader.of_texts(sample.texts)
        self._copies = sample.copies
        self._vocabulary = Vocabulary(self._evidence, sample.copies, reader.is_english)
        if not self._vocabulary.typical.is_word.any():
            raise InputError("The rows share no words to learn from. Check --column or --language.")
        self._space = RowSpace(self._vocabulary, sample.copies)

    def find(self, top: int | None) -> Codebook:
        """Return so many themes, or as many as the rows have."""
        space, groups = self._space, self._groups(top)
        blank = [()] * (groups.max() + 1)
        lists = self._lists(groups, blank)
        if not any(lists):
            raise InputError("The rows are too alike, or share too few words, to have themes.")
        labels = Labeller(self._reader, lists).label(self._evidence)[0]
        names = name_groups(self._vocabulary, space, labels, len(lists))
        if top is None:
            groups = synonyms(self._reader, space, labels, names)[groups]
            vague = self._vaguest(labels, [name.fit for name in names])
            lists = self._lists(np.where(np.isin(groups, vague), OTHER, groups), blank)
        lines = (Line(name.text, terms) for name, terms in zip(names, lists, strict=True))
        found = Codebook(line for line in lines if line.name and line.terms)
        if top and len(found) < top:
            note(f"The rows are too few or too alike for {top:,} themes, and have {len(found):,}.")
        return found

    def extend(self, codebook: Codebook) -> Codebook:
        """Add the terms of the rows that the lists pick, and of the rows that are like those."""
        space, given = self._space, [line.terms for line in codebook]
        sums, likeness = Labeller(self._reader, given).scores(self._evidence)
        sums = sums / self._evidence.row_lengths[:, None]
        scores = sums + 1.2 * self._word_by_word(given)
        scores += space.around(scores + space.around(scores))
        scores -= 0.4 * np.average(scores, axis=0, weights=space.weights)
        groups = space.sharpen(scores.argmax(axis=1), rounds=2, leaning=scores / 2)
        # Rows that nothing near them fits have a theme that the codebook lacks.
        fit = sums + likeness / 2
        fit = (fit + space.around(fit + space.around(fit))).max(axis=1)
        lists = self._lists(np.where(fit >= _WEAK_FIT, groups, OTHER), given)
        return Codebook(Line(line.name, terms) for line, terms in zip(codebook, lists, strict=True))

    def _groups(self, top: int | None) -> Any:
        """Start from many groups, and merge those that are about one thing."""
        space = self._space
        usual = np.clip(round(space.weights.sum() ** 0.5 / 2), FEWEST_THEMES, MOST_THEMES)
        if top is None:
            return space.merged(space.cluster(usual), FEWEST_THEMES, _ONE_THING)
        if top < usual:
            # If the rows have many more subjects, k-means would put strangers together.
            groups = space.merged(space.cluster(usual), top, _RELATED)
            places = np.argsort(np.argsort(-np.bincount(groups, space.weights), kind="stable"))
            if np.average(places[groups] >= top, weights=space.weights) > _MANY_ROWS:
                return np.where(places[groups] < top, places[groups], OTHER)
        return space.cluster(top)

    def _vaguest(self, labels: Any, fits: list[float]) -> list[int]:
        """Return the groups that no name fits, as far as Other has room for their rows."""
        dropped: list[int] = []
        for group in np.argsort(fits, kind="stable").tolist():
            other = np.average(np.isin(labels, [OTHER, group, *dropped]), weights=self._copies)
            has_room = other <= _MOST_OTHER and len(fits) - len(dropped) > FEWEST_THEMES
            if fits[group] < _POOR_NAME and has_room:
                dropped.append(group)
        return dropped

    def _word_by_word(self, lists: list[tuple[str, ...]]) -> Any:
        """Return how far each row has a like word for every word of each list."""
        seeds = self._reader.of_terms([", ".join(terms[:_SEEDS]) for terms in lists])
        _, words, columns = np.unique(seeds.words["topic"], return_index=True, return_inverse=True)
        wanted = np.zeros((len(lists), len(words)))
        wanted[seeds.rows, columns] = seeds.weights
        found = self._evidence.sum_of_likeness(seeds.vectors(words))
        return np.sqrt(found / self._evidence.row_lengths[:, None]) @ unit(wanted).T

    def _lists(self, groups: Any, given: list[Any]) -> list[tuple[str, ...]]:
        """Add each group's most telling words and pairs to the terms that it is given."""
        vocabulary, space, lists = self._vocabulary, self._space, []
        typical, codes = vocabulary.typical, vocabulary.typical.code
        (everywhere, rows), (outside, _) = space.rows_with(True), space.rows_with(groups == OTHER)
        worth = np.where(
            typical.is_word, vocabulary.forms > 0, np.minimum(vocabulary.forms / 1.5, 1)
        )
        worth *= np.sqrt(vocabulary.weights) * (typical.last - typical.first < 2)
        for group, own in enumerate(given):
            inside, size = space.rows_with(groups == group)
            share, elsewhere = inside / size, (everywhere - inside + 0.5) / (rows - size + 1)
            telling = worth * share**0.75 * np.log(share / elsewhere + 1e-9)
            # A minor term must not draw in the rows that have no theme.
            telling *= (inside > 1.5 * outside) | (share > 0.4)
            telling[np.isin(codes, self._reader.of_terms(own).clauses().code)] = 0
            best = np.flatnonzero(telling > 0)
            best = best[np.argsort(-telling[best], kind="stable")[:LIST_LENGTH]]
            written = [vocabulary.wording(term, 4) for term in best.tolist()]
            # A term is kept only if it reads back as itself.
            read = self._reader.of_terms(written)
            terms = read.clauses()
            places = read.rows[terms.first]
            same = places[terms.code == codes[best[places]]]
            lists.append((*own, *dict.fromkeys(written[place] for place in same)))
        return lists
