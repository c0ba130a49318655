"""Choose the words that have a row of their own, and number the features of every spelling."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import spacy
import torch

from lexicon.lessons import Lessons, Spellings
from termex.languages.english.dictionary import Dictionary
from termex.text.embeddings import features

SIZE = 88_000  # rows; the model file grows by 52 bytes with each
SEEN = 4  # a word that is seen this often gets weights of its own
SEEN_CAPITALISED = 25
COMMON = 300  # a word that is seen this often needs no help from spaCy's vectors


@dataclass
class Vocabulary:
    """Row 0 stands for every unknown word. The rows that have a count come next."""

    fingerprints: np.ndarray
    counts: torch.Tensor
    vectors: torch.Tensor  # what spaCy's word vectors say of each row
    has_vector: torch.Tensor
    # For each spelling:
    words: torch.Tensor  # the rows of its folded and its exact form
    forms: torch.Tensor
    is_stop: torch.Tensor


def choose_vocabulary(lessons: Lessons, spellings: Spellings) -> Vocabulary:
    dictionary = Dictionary()
    described = [features(*spelling, dictionary) for spelling in spellings]
    uses = np.bincount(lessons.words, minlength=len(spellings))
    texts = {}  # by fingerprint
    folded_counts: Counter[int] = Counter()
    exact_counts: Counter[int] = Counter()
    for (_, folded, _), found, count in zip(spellings, described, uses.tolist(), strict=True):
        texts.setdefault(found["folded"], folded)
        folded_counts[found["folded"]] += count
        if found["spelling"] != found["folded"]:
            exact_counts[found["spelling"]] += count
    counts = {key: count for key, count in folded_counts.items() if count >= SEEN}
    counts |= {key: count for key, count in exact_counts.items() if count >= SEEN_CAPITALISED}

    vocab = spacy.load("en_core_web_lg", enable=[]).vocab
    rows = {key: row for row, key in enumerate(counts, 1)}
    # spaCy lists its words from the commonest down.
    for text in (vocab.strings[key].lower() for key in vocab.vectors.key2row):
        if len(rows) < SIZE and text.isalpha():
            key = features(text, text, 0, dictionary)["folded"]
            texts.setdefault(key, text)
            rows.setdefault(key, len(rows) + 1)

    exact = np.array([rows.get(found["spelling"], 0) for found in described])
    words = [
        (
            rows.get(found["folded"]) or rows.get(found["last_part"], 0),
            row if found["spelling"] != found["folded"] else 0,
        )
        for found, row in zip(described, exact.tolist(), strict=True)
    ]
    vectors = _vectors(vocab, ["", *(texts.get(key, "") for key in rows)])
    rare = torch.tensor([False, *(counts.get(key, 0) < COMMON for key in rows)])
    return Vocabulary(
        fingerprints=np.array([0, *rows], np.uint32),
        counts=torch.tensor([0, *counts.values()]),
        vectors=vectors,
        has_vector=rare & vectors.any(dim=1),
        words=torch.tensor(words),
        forms=torch.tensor([found["forms"] for found in described]),
        is_stop=torch.tensor([text in ("", ".", "?", "!") for text, _, _ in spellings]),
    )


def _vectors(vocab: spacy.Vocab, texts: list[str]) -> torch.Tensor:
    """Return each word's vector and frequency rank, in lower case and then capitalised."""
    table = torch.from_numpy(vocab.vectors.data)
    parts = []
    for forms in (texts, [text.capitalize() for text in texts]):
        rows = torch.from_numpy(vocab.vectors.find(keys=forms)).long()
        vectors = torch.nn.functional.normalize(table[rows]) * table.shape[1] ** 0.5
        commonness = 2 * (len(table) / (rows + 100)).log()
        parts.append(torch.column_stack([vectors, commonness]) * (rows >= 0)[:, None])
    return torch.column_stack(parts).bfloat16()
