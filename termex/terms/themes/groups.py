"""Sort the rows of a sample into groups that are about one thing."""

from typing import Any

import numpy as np

from termex.terms.themes.sparse import SparseMatrix
from termex.terms.themes.vectors import on_grid, unit
from termex.terms.themes.vocabulary import Vocabulary

_WORD_AXES = 100
_NEAREST = 20
_NEAR_COPY = 0.9  # a cosine
_RUNS = 5
_BLOCK = 500  # rows that are compared with all others at once


class RowSpace:
    """Describes each row by its words' vectors and by the words themselves.

    `weights` say how much each row counts. Near copies, such as form letters, share a little.
    """

    def __init__(self, vocabulary: Vocabulary, copies: Any) -> None:
        self.vocabulary, self._chance = vocabulary, np.random.RandomState(0)
        self._meanings = vocabulary.evidence.row_vectors
        self.points = on_grid(np.hstack([self._meanings, self._reduced_words()]))
        size, count = len(self.points), min(_NEAREST, len(self.points) // 12) + 1
        nearest, near_copies = [], []
        for start in range(0, size, _BLOCK):
            likeness = self.points[start : start + _BLOCK] @ self.points.T
            near_copies.append((likeness > _NEAR_COPY) @ copies.astype(np.float32))
            # This takes half the time of `argpartition`, and settles ties.
            keys = (likeness * 2**16).astype(np.int32) * size + np.arange(size, dtype=np.int32)
            nearest.append(np.sort(np.partition(keys, -count)[:, -count:]) % size)
        rows, family = np.repeat(np.arange(size), count), np.concatenate(near_copies)
        self._neighbours = SparseMatrix(rows, np.vstack(nearest).ravel(), 1 / count, (size, size))
        self._copies = copies
        self._own_share = np.minimum((copies[:, None] - 1) / count, 1).astype(np.float32)
        self.weights = copies * np.minimum(2 / np.sqrt(np.maximum(family, 1)), 1) * (family > 0)

    def _reduced_words(self) -> Any:
        """Project the rows' words on their main directions, which power iteration finds."""
        vocabulary, entries = self.vocabulary, self.vocabulary.entries
        values = entries.values * (vocabulary.weights * vocabulary.typical.is_word)[entries.columns]
        values /= vocabulary.evidence.row_lengths[entries.rows]
        shared = values > 0
        used, columns = np.unique(entries.columns[shared], return_inverse=True)
        shape = entries.shape[0], len(used)
        words = SparseMatrix(entries.rows[shared], columns, values[shared], shape)
        axes = self._chance.standard_normal((len(used), min(_WORD_AXES, *shape)))
        for _ in range(2):
            axes = (words.T @ (words @ axes)).astype(np.float64)
            squares = axes.T @ axes
            squares += 1e-12 * np.trace(squares) * np.eye(len(squares))
            axes = axes @ np.linalg.inv(np.linalg.cholesky(squares)).T
        return unit(words @ axes)

    def around(self, values: Any) -> Any:
        """Return for each row the mean of its nearest rows' values. Its copies are the nearest."""
        return self._own_share * values + (1 - self._own_share) * (self._neighbours @ values)

    def members(self, groups: Any, count: int) -> SparseMatrix:
        """Return the weight of each row in each group. A row of group -1 is in none."""
        weights = self.weights * (groups >= 0)
        return SparseMatrix(groups % count, np.arange(len(groups)), weights, (count, len(groups)))

    def centres(self, groups: Any, count: int) -> Any:
        """Return the direction of each group's word vectors."""
        return on_grid(self.members(groups, count) @ self._meanings)

    def rows_with(self, chosen: Any) -> tuple[Any, float]:
        """Return how many of the chosen rows have each term, and how many they are."""
        entries, weights = self.vocabulary.entries, self.weights * chosen
        own = np.flatnonzero(weights[entries.rows])
        amounts = np.minimum(entries.values[own], 1) * weights[entries.rows[own]]
        return np.bincount(entries.columns[own], amounts, entries.shape[1]), max(weights.sum(), 1)

    def merged(self, groups: Any, fewest: int, least: float) -> Any:
        """Merge the groups that stand out from all rows alike, with a cosine of `least` or more."""
        kept, groups = np.unique(groups, return_inverse=True)
        departures = self.points - np.average(self.points, axis=0, weights=self.weights)
        departures[:, self._meanings.shape[1] :] /= 2  # Other words may mean the same.
        centres = on_grid(self.members(groups, len(kept)) @ departures)
        likeness = centres @ centres.T - 2 * np.eye(len(kept))
        for _ in range(len(kept) - fewest):
            one, other = np.unravel_index(likeness.argmax(), likeness.shape)
            if likeness[one, other] < least:
                break
            groups[groups == other] = one
            # A third group joins them only if it is like both.
            likeness[one] = likeness[:, one] = np.minimum(likeness[one], likeness[other])
            likeness[other] = likeness[:, other] = -1
        return np.unique(groups, return_inverse=True)[1]

    def cluster(self, count: int) -> Any:
        """Return each row's group: what several runs agree on, with rows blurred by neighbours."""
        points = on_grid(self.around(unit(self.around(self.points))))
        runs = (self.sharpen(self._k_means(points, count), rounds=2) for _ in range(_RUNS))
        votes = np.hstack([np.eye(count, dtype=np.float32)[groups] for groups in runs])
        return self.sharpen(self._k_means(on_grid(votes), count), rounds=6)

    def _k_means(self, points: Any, count: int) -> Any:
        """Each first centre is the best of a few rows that lie far from the others."""
        distances = np.ones(len(points))
        centres: Any = []
        while len(centres) < count and (odds := distances * self.weights).any():
            tried = self._chance.choice(len(points), 6, p=odds / odds.sum())
            nearer = np.minimum(distances, (1 - points[tried] @ points.T).clip(0))
            best = (nearer * self.weights).sum(axis=1).argmin()
            distances = np.where(nearer[best] > 0.01, nearer[best], 0)
            centres.append(points[tried[best]])
        for _ in range(6):
            groups = (points @ np.transpose(centres)).argmax(axis=1)
            centres = on_grid(self.members(groups, len(centres)) @ points)
        return groups

    def sharpen(self, groups: Any, rounds: int, leaning: Any = 0) -> Any:
        """Move each row to the group whose other rows make its terms most likely."""
        entries, rows = self.vocabulary.entries, np.arange(len(groups))
        count = np.shape(leaning)[1] if np.ndim(leaning) else groups.max() + 1
        values = entries.values * self.vocabulary.weights[entries.columns]
        values /= np.bincount(entries.rows, values + 1e-9)[entries.rows]
        terms = SparseMatrix(entries.rows, entries.columns, values, entries.shape)
        usual = np.bincount(entries.columns, values * self.weights[entries.rows], entries.shape[1])
        usual = usual / self.weights.sum() + 1e-12
        one_copy = (self.weights / self._copies)[entries.rows]
        prior = self.weights.sum() / count / 2
        for _ in range(rounds):
            sums = terms.T @ (self.members(groups, count).T @ np.eye(count))
            sizes = np.bincount(groups, self.weights, count) + prior
            odds = terms @ np.log((sums / usual[:, None] + prior) / sizes)
            group = groups[entries.rows]
            others = np.maximum(sums[entries.columns, group] - values * one_copy, 0)
            without = np.log((others / usual[entries.columns] + prior) / (sizes[group] - one_copy))
            odds[rows, groups] = np.bincount(entries.rows, values * without, len(rows))
            odds += 2 * (self._meanings @ self.centres(groups, count).T)
            groups = (odds + leaning).argmax(axis=1)
        return groups
