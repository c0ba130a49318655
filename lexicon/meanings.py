"""Teach word vectors whose sum points where a sentence model's vector of the sentence does."""

import random
from pathlib import Path

import numpy as np
import torch
import wordfreq
from torch import Tensor
from torch.nn import functional

from lexicon import sources
from lexicon.sentence_model import SentenceModel
from lexicon.treebank import read_treebank
from termex.options import Options
from termex.terms.themes.evidence import EvidenceReader

LONGEST = 28  # words; a short sentence says more of each of its words
TAUGHT = 256  # numbers in a vector, of which the first are kept
HINTS = 160  # numbers from spaCy's vector
COMMON_ZIPF = 3
EPOCHS = 3
BATCH = 2048
OWN_DECAY = 0.2


class Student(torch.nn.Module):
    """A word's vector follows from its features. One that is seen often may depart from that."""

    def __init__(self, features: np.ndarray) -> None:
        super().__init__()
        self.features = torch.from_numpy(features.astype(np.float32))
        width = features.shape[1]
        self.direction = torch.nn.Linear(width, TAUGHT, bias=False)
        torch.nn.init.eye_(self.direction.weight)
        self.length = torch.nn.Sequential(
            torch.nn.Linear(width, 32), torch.nn.GELU(), torch.nn.Linear(32, 1)
        )
        self.own = torch.nn.Embedding(len(features), TAUGHT + 1, sparse=True)
        torch.nn.init.zeros_(self.own.weight)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Return the words' vectors, and how far each departs."""
        features, own = self.features[words], self.own(words)
        direction = functional.normalize(self.direction(features) + own[:, :TAUGHT])
        return direction * torch.exp(self.length(4 * features) + 4 * own[:, TAUGHT:]), own


def general_sentences(data: Path) -> list[str]:
    """Leave out the made-up support messages, which are too like what themes are measured on."""
    made_up = set(sources.messages(data))
    texts = [sentence.text for sentence in read_treebank(data / "ewt" / "train.conllu.gz")]
    texts += [text for text in sources.sentences(data, random.Random(0)) if text not in made_up]
    return [text for text in texts if 1 < sources.word_count(text) <= LONGEST]


def main_axes(squares: np.ndarray, count: int) -> np.ndarray:
    return np.linalg.eigh(squares)[1][:, : -count - 1 : -1]


def teach(data: Path, words: list[str], hints: np.ndarray) -> np.ndarray:
    """Return a vector for each word. The words are those of topics.bin, in its order."""
    teacher, texts = SentenceModel(data / "embeddings"), general_sentences(data)
    targets, alone = teacher(texts), teacher(words)
    zipf = np.array([wordfreq.zipf_frequency(word, "en") for word in words])
    common = zipf > COMMON_ZIPF
    targets -= targets.mean(axis=0)
    alone -= alone[common].mean(axis=0)
    axes = main_axes(np.cov(targets.T) + np.cov(alone[common].T) / 2, TAUGHT)
    hints = hints @ main_axes(np.cov(hints[common].T), HINTS)
    torch.manual_seed(0)
    student = Student(np.column_stack([alone @ axes, hints, (zipf - 3.5) / 4]))
    found = EvidenceReader(Options()).words(texts)
    _fit(student, found[found["topic"] >= 0], (targets @ axes).astype(np.float32))
    with torch.no_grad():
        return student(torch.arange(len(words)))[0].numpy()


def _fit(student: Student, found: np.ndarray, targets: np.ndarray) -> None:
    sizes = np.bincount(found["row"], minlength=len(targets))
    topics = np.split(found["topic"].astype(np.int64), np.cumsum(sizes)[:-1])
    chance, usable = np.random.default_rng(0), np.flatnonzero(sizes)
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(chance.permutation(usable), len(usable) // BATCH)
    ]
    shared = [*student.direction.parameters(), *student.length.parameters()]
    optimizers = torch.optim.Adam(shared, 2e-3), torch.optim.SparseAdam([student.own.weight], 4e-3)
    schedules = [torch.optim.lr_scheduler.LinearLR(o, 1, 0.02, len(batches)) for o in optimizers]
    for batch in batches:
        words, places = torch.from_numpy(np.concatenate([topics[i] for i in batch])).unique(
            return_inverse=True
        )
        vectors, own = student(words)
        starts = torch.from_numpy(np.cumsum(sizes[batch]) - sizes[batch])
        sums = functional.embedding_bag(places, vectors, starts, mode="sum")
        likeness = functional.cosine_similarity(sums, torch.from_numpy(targets[batch]))
        student.zero_grad()
        (OWN_DECAY * own.square().sum() - likeness.sum()).backward()
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            schedule.step()
