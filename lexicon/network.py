"""The tagger's network in floating point, and its export to termex/english/tagger.py's integers."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexicon.lessons import PADDING
from lexicon.vocabulary import Vocabulary
from termex.english.features import FORM_ROWS
from termex.english.tagger import BUCKETS, SIZES

EMBEDDING, WINDOW, HIDDEN, SCORES = SIZES
UNIT, WEIGHT = 16, 64  # integer steps in 1.0
LARGEST = 127 / UNIT
DROPOUT = 0.2
TRUSTED = 50  # a word that is seen this often trains its own row half of the time
PLACES = torch.arange(WINDOW)


class Layer(nn.Linear):
    """A linear layer that learns with its weights rounded as they will be in the model file."""

    def forward(self, inputs: Tensor) -> Tensor:
        rounding = ((self.weight * WEIGHT).round() / WEIGHT - self.weight).detach()
        with torch.autocast("cpu"):
            return functional.linear(inputs, self.weight + rounding, self.bias).float()

    def by_input(self) -> np.ndarray:
        half_step = WEIGHT / 2  # makes the tagger's shift round to the nearest
        biases = self.bias * WEIGHT * UNIT + half_step
        return _integers(torch.vstack([self.weight.T * WEIGHT, biases]), np.int16)

    def by_output(self) -> np.ndarray:
        values = torch.cat([self.weight.flatten(), self.bias * UNIT])
        return _integers(values * WEIGHT, np.int16)


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.forms = nn.Parameter(0.05 * torch.randn(FORM_ROWS, EMBEDDING))
        self.own = nn.Parameter(torch.zeros(len(vocabulary.counts), EMBEDDING))
        # Words that training never saw get their rows from spaCy's vectors alone.
        self.from_vectors = nn.Sequential(
            nn.Linear(vocabulary.vectors.shape[1], 192), nn.ReLU(), nn.Linear(192, EMBEDDING)
        )
        self.hidden = Layer(EMBEDDING, WINDOW * HIDDEN)
        self.scores = Layer(HIDDEN, SCORES)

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
        return result.index_add(0, rare, guesses.float())

    def vectors(self, spellings: Tensor) -> Tensor:
        """Return what each spelling adds to the hidden layer at each place in the window."""
        folded, exact = self.vocabulary.words[spellings].T
        if self.training:  # so that the forms learn to tag unknown words
            counts = self.vocabulary.counts
            seen = counts[folded * (folded < len(counts))]
            known = torch.rand(len(spellings)) * (seen + 20) > 3
            folded, exact = folded * known, exact * known
        embedding = (
            functional.embedding_bag(self.vocabulary.forms[spellings], self.forms, mode="sum")
            + self.word_rows(folded)
            + self.word_rows(exact)
        )
        embedding = functional.dropout(_clip(embedding, -LARGEST), DROPOUT, self.training)
        return _clip(self.hidden(embedding), -LARGEST)

    def forward(self, words: Tensor, positions: Tensor) -> Tensor:
        """Return the scores of the words at some positions."""
        spellings, slots = functional.pad(words, (2, 2), value=PADDING).unique(return_inverse=True)
        windows = slots.unfold(0, WINDOW, 1)[positions] * WINDOW + PLACES
        sums = functional.embedding_bag(
            windows, self.vectors(spellings).view(-1, HIDDEN), mode="sum"
        )
        return self.scores(_clip(sums, 0))

    @torch.no_grad()
    def export(self) -> dict[str, np.ndarray]:
        """Return the arrays of the model file."""
        self.eval()
        order = np.argsort(self.vocabulary.fingerprints[1:]) + 1
        fingerprints = self.vocabulary.fingerprints[order]
        bucket_starts = np.arange(BUCKETS + 1) * (2**32 // BUCKETS)
        return {
            "buckets": np.searchsorted(fingerprints, bucket_starts).astype(np.uint32),
            "fingerprints": fingerprints,
            "settled": self.vocabulary.settled_rows[order].astype(np.uint8),
            "words": _integers(self.word_rows(torch.from_numpy(order)) * UNIT, np.int8),
            "forms": _integers(self.forms * UNIT, np.int8),
            "padding": _integers(self.vectors(torch.tensor([PADDING])) * UNIT, np.int8),
            "hidden": self.hidden.by_input(),
            "scores": self.scores.by_output(),
        }


def _clip(values: Tensor, lowest: float) -> Tensor:
    return functional.hardtanh(values, lowest, LARGEST)


def _integers(values: Tensor, kind: type[np.signedinteger]) -> np.ndarray:
    limit = np.iinfo(kind).max
    return values.round().clamp(-limit, limit).flatten().numpy().astype(kind)
