"""The tagger's network in floating point, and its export to termex/text/tagger.py's integers."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexicon.lessons import PADDING
from lexicon.vocabulary import Vocabulary
from termex.text.embeddings import BUCKETS, FORM_ROWS
from termex.text.tagger import SIZES

EMBEDDING, LINE, SCORES, SIDE, PLACES, REACH = SIZES
# As in layers.pxd.
NUMBER_SCORE, VERB_SCORE, JOINS_SCORE, STOP, GUESSES = 2, 3, 5, 6, 7
END_MARK = -128
UNIT, WEIGHT = 16, 64  # integer steps in 1.0; the rows of words and forms have those of a weight
SCORE_SCALE = 2  # a score has half as many steps
LARGEST = 127 / UNIT
MARGIN = 4.5  # wider than the tagger's, which is surer of words that it has been taught
DROPOUT = 0.15
TRUSTED = 50  # a word that is seen this often trains its own row half of the time
WINDOW = torch.arange(2 * SIDE + 1)


class Scores(NamedTuple):
    linear: Tensor  # for each token
    spelling: Tensor  # comparative, superlative and negation, for each token
    doubtful: Tensor  # the tokens that the hidden layer corrects
    hidden: Tensor


class Layer(nn.Linear):
    """A linear layer that learns with its weights rounded as they will be in the model file."""

    def rounded(self) -> Tensor:
        steps = (self.weight * WEIGHT).round().clamp(-127, 127)
        return self.weight + (steps / WEIGHT - self.weight).detach()

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.rounded(), self.bias)

    def by_input(self) -> np.ndarray:
        half_step = WEIGHT / 2  # makes the tagger's shift round to the nearest
        biases = self.bias * WEIGHT * UNIT + half_step
        weights = _integers(self.weight.T * WEIGHT, np.int8)
        return np.concatenate([weights, _integers(biases, np.int16).view(np.int8)])

    def by_output(self) -> np.ndarray:
        half_step = WEIGHT * SCORE_SCALE / 2
        biases = self.bias * WEIGHT * UNIT + half_step
        return _integers(torch.cat([self.rounded().flatten() * WEIGHT, biases]), np.int16)


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.forms = nn.Parameter(0.05 * torch.randn(FORM_ROWS, EMBEDDING))
        self.own = nn.Parameter(torch.zeros(len(vocabulary.counts), EMBEDDING))
        self.patterns = nn.Parameter(torch.zeros(2 * GUESSES**3 + (REACH + 1) ** 2, LINE))
        # Words that training never saw get their rows from spaCy's vectors alone.
        self.from_vectors = nn.Sequential(
            nn.Linear(vocabulary.vectors.shape[1], 192), nn.ReLU(), nn.Linear(192, EMBEDDING)
        )
        self.linear = Layer(EMBEDDING, len(WINDOW) * SCORES + SCORES)
        self.hidden = nn.ModuleList(Layer(EMBEDDING, LINE) for _ in range(PLACES))
        self.scores = Layer(LINE, SCORES)

    def word_rows(self, rows: Tensor) -> Tensor:
        """Return rows of the vocabulary. In training, rare words often lose their own weights."""
        counts = self.vocabulary.counts
        own_rows = rows * (rows < len(counts))
        kept = own_rows > 0
        if self.training:
            kept &= torch.rand(len(rows)) * (counts[own_rows] + TRUSTED) > TRUSTED
        result = self.own.index_select(0, own_rows) * kept[:, None]
        rare = self.vocabulary.has_vector[rows].nonzero()[:, 0]
        with torch.autocast("cpu"):
            guesses = self.from_vectors(self.vocabulary.vectors.index_select(0, rows[rare]))
        return result.index_add(0, rare, guesses.float()).clamp(-127 / WEIGHT, 127 / WEIGHT)

    def embed(self, spellings: Tensor) -> Tensor:
        folded, exact = self.vocabulary.words[spellings].T
        if self.training:  # so that the forms learn to tag unknown words
            counts = self.vocabulary.counts
            seen = counts[folded * (folded < len(counts))]
            known = torch.rand(len(spellings)) * (seen + 20) > 3
            folded, exact = folded * known, exact * known
        forms = functional.embedding_bag(self.vocabulary.forms[spellings], self.forms, mode="sum")
        words = self.word_rows(torch.cat([folded, exact])).view(2, -1, EMBEDDING).sum(0)
        return functional.dropout(_clip(forms + words, -LARGEST), DROPOUT, self.training)

    def forward(self, words: Tensor) -> Scores:
        """Score passages that lie end to end, each followed by a padding."""
        words = functional.pad(words, (REACH, REACH), value=PADDING)
        spellings, slots = words.unique(return_inverse=True)  # the padding's slot is 0
        passages = (words == PADDING).cumsum(0)
        # Each token's row holds its neighbours within reach, and itself in the middle.
        together = passages.unfold(0, 2 * REACH + 1, 1) == passages[REACH:-REACH, None]
        near = slots.unfold(0, 2 * REACH + 1, 1) * together
        embeddings = self.embed(spellings)

        lines = _clip(self.linear(embeddings), -LARGEST) * SCORE_SCALE
        rows = near[:, REACH - SIDE : REACH + SIDE + 1] * (len(WINDOW) + 1) + WINDOW.flip(0)
        linear = lines.view(-1, SCORES).index_select(0, rows.flatten())
        linear = linear.view(-1, len(WINDOW), SCORES).sum(1)
        spelling = lines[:, -SCORES : -SCORES + 3].index_select(0, near[:, REACH])

        guesses, doubtful = _guess(linear.detach())
        guesses = functional.pad(guesses, (REACH, REACH))
        guesses[self.vocabulary.is_stop[words]] = STOP
        guesses = guesses.unfold(0, 2 * REACH + 1, 1)[doubtful]
        guesses[near[doubtful] == 0] = STOP
        correction = self.correct(embeddings, near[doubtful], guesses)
        return Scores(linear, spelling, doubtful, linear[doubtful].detach() + correction)

    def correct(self, embeddings: Tensor, near: Tensor, guesses: Tensor) -> Tensor:
        before, after = guesses[:, :REACH].flip(1), guesses[:, REACH + 1 :]
        verb_before, verb_after = _verb_distance(before), _verb_distance(after)
        digits = GUESSES ** torch.tensor([2, 1, 0])
        patterns = [
            (before[:, :3] * digits).sum(1),
            (after[:, :3] * digits).sum(1) + GUESSES**3,
            verb_before * (REACH + 1) + verb_after + 2 * GUESSES**3,
        ]
        units = functional.embedding_bag(torch.stack(patterns, 1), self.patterns, mode="sum")
        verbs = near.gather(1, REACH - verb_before[:, None])[:, 0] * (verb_before > 0)
        places = [*near.T[REACH - SIDE :][: PLACES - 1], verbs]
        for layer, slots in zip(self.hidden, places, strict=True):
            units = units + _clip(layer(embeddings.index_select(0, slots)), -LARGEST)
        return self.scores(_clip(units, 0))

    @torch.no_grad()
    def export(self) -> dict[str, np.ndarray]:
        """Return the arrays of the model file."""
        self.eval()
        order = np.argsort(self.vocabulary.fingerprints[1:]) + 1
        fingerprints = self.vocabulary.fingerprints[order]
        bucket_starts = np.arange(BUCKETS + 1) * (2**32 // BUCKETS)
        padding = _integers(self.embed(torch.tensor([PADDING])) * UNIT, np.int8)
        return {
            "buckets": np.searchsorted(fingerprints, bucket_starts).astype(np.uint32),
            "fingerprints": fingerprints,
            "words": _integers(self.word_rows(torch.from_numpy(order)) * WEIGHT, np.int8),
            "forms": _integers(self.forms * WEIGHT, np.int8),
            "padding": np.append(padding, np.int8(END_MARK)),
            "linear": self.linear.by_input(),
            "hidden": np.concatenate([layer.by_input() for layer in self.hidden]),
            "patterns": _integers(self.patterns * UNIT, np.int8),
            "scores": self.scores.by_output(),
        }


def _guess(scores: Tensor) -> tuple[Tensor, Tensor]:
    """Return each token's guess, and the tokens that are in doubt."""
    rivals = functional.pad(scores[:, :JOINS_SCORE], (0, 1))
    guesses = rivals.argmax(1)
    no_term = rivals[:, VERB_SCORE:].amax(1, keepdim=True)
    best, second = torch.hstack([rivals[:, :VERB_SCORE], no_term]).topk(2).values.T
    in_term = guesses <= NUMBER_SCORE
    may_join = in_term & in_term.roll(1) & (scores[:, JOINS_SCORE].abs() < MARGIN)
    return guesses, ((best - second < MARGIN) | may_join).nonzero()[:, 0]


def _verb_distance(guesses: Tensor) -> Tensor:
    """Given the guesses on one side, nearest first, return where the sentence has a verb, or 0."""
    first = ((guesses == VERB_SCORE) | (guesses == STOP)).int().argmax(1)
    return (first + 1) * (guesses.gather(1, first[:, None])[:, 0] == VERB_SCORE)


def _clip(values: Tensor, lowest: float) -> Tensor:
    return functional.hardtanh(values, lowest, LARGEST)


def _integers(values: Tensor, kind: type[np.signedinteger]) -> np.ndarray:
    limit = np.iinfo(kind).max
    return values.round().clamp(-limit, limit).flatten().numpy().astype(kind)
