"""Rebuild topics.bin, which says what each word is about. Build the dictionary first."""

import argparse
from pathlib import Path

import numpy as np
import spacy
import torch
import wordfreq
from sklearn.linear_model import LogisticRegression

from lexicon.files import in_file_order, save_topics
from lexicon.meanings import teach
from termex.languages.english.dictionary import (
    DIMENSIONS,
    GENERALITY_STEPS,
    VECTOR_LENGTH,
    Dictionary,
    EntryBits,
)
from termex.terms.themes.vectors import LENGTH_STEPS, MEANING_BYTES, unit

SIZE = 80_000  # words; the file grows by 97 bytes with each
COMMON = 16_000  # the words that set the axes, and that the listed ones are told apart from
LISTED_ODDS = 3  # what being listed adds to a word's generality
STEP = 0.33  # between the 16 values of a meaning's number, in standard deviations
IN_TERMS = EntryBits.NOUN | EntryBits.ADJECTIVE


def listed_words() -> set[str]:
    paths = (Path(__file__).with_name("words") / name for name in ("generic.txt", "genre.txt"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def is_kept(word: str, entry: int) -> bool:
    """Leave out plurals, and the words of grammar."""
    is_word = len(word) > 1 and word.isascii() and word.isalnum() and word[0].isalpha()
    return is_word and not entry & (EntryBits.FUNCTION_WORD | 0xFF << EntryBits.RULE_SHIFT)


def vectors_of_words(dictionary: Dictionary) -> dict[str, np.ndarray]:
    """Return the commonest words first."""
    table = spacy.load("en_core_web_lg", enable=[]).vocab.vectors
    found = {}
    for word in wordfreq.iter_wordlist("en"):
        if len(found) < SIZE and is_kept(word, dictionary[word]):
            rows = (table.find(key=form) for form in (word, word.title(), word.upper()))
            if (row := next((row for row in rows if row >= 0), None)) is not None:
                found[word] = table.data[row]
    return found


def records(words: list[str], vectors: np.ndarray, dictionary: Dictionary) -> np.ndarray:
    """Return each word's generality and short vector. The commonest words come first."""
    _, axes = np.linalg.eigh(vectors[:COMMON].T @ vectors[:COMMON])
    short = unit(vectors @ axes[:, -DIMENSIONS:]) * VECTOR_LENGTH
    general = listed_words()
    listed = np.array([word in general for word in words])
    taught = np.flatnonzero([dictionary[word] & IN_TERMS for word in words[:COMMON]])
    model = LogisticRegression(C=3, max_iter=500, class_weight="balanced")
    odds = model.fit(vectors[taught], listed[taught]).decision_function(vectors)
    generality = (odds + LISTED_ODDS * listed) * GENERALITY_STEPS
    return np.column_stack([generality, short]).round().clip(-127, 127).astype(np.int8)


def packed(meanings: np.ndarray) -> dict[str, bytes]:
    """Return the lengths, and the directions in four bits, turned so that all vary alike."""
    size = 2 * MEANING_BYTES
    turn = np.linalg.qr(np.random.default_rng(0).standard_normal((size, size)))[0]
    numbers = np.floor(unit(meanings[:, :size] @ turn) * size**0.5 / STEP + 8).clip(0, 15)
    lengths = np.linalg.norm(meanings[:, :size], axis=1)
    lengths *= LENGTH_STEPS / np.percentile(lengths, 60)
    return {
        "meanings": (16 * numbers[:, ::2] + numbers[:, 1::2]).astype(np.uint8).tobytes(),
        "lengths": lengths.round().clip(1, 255).astype(np.uint8).tobytes(),
    }


def build(data: Path) -> None:
    dictionary = Dictionary()
    found = vectors_of_words(dictionary)
    vectors = unit(np.array(list(found.values()), np.float64))
    vectors -= vectors[: 2 * COMMON].mean(axis=0)
    words = list(found)
    order = in_file_order(words)
    numbers, words = records(words, vectors, dictionary)[order], [words[n] for n in order]
    save_topics(words, numbers)  # The lessons are read with these words.
    save_topics(words, numbers, **packed(teach(data, words, vectors[order])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m lexicon.topics", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    torch.set_num_threads(1)
    build(parser.parse_args().data)
