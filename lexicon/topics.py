"""Rebuild topics.bin from the vectors of spaCy's en_core_web_lg: python -m lexicon.topics

It reads the dictionary, so build that first.
"""

from pathlib import Path

import numpy as np
import spacy
import wordfreq
from sklearn.linear_model import LogisticRegression

from lexicon.files import save_topics
from termex.languages.english.dictionary import (
    DIMENSIONS,
    GENERALITY_STEPS,
    VECTOR_LENGTH,
    Dictionary,
    EntryBits,
)

SIZE = 80_000  # words; the file grows by 32 bytes with each
COMMON = 16_000  # the words that set the axes, and that the listed ones are told apart from
LISTED_ODDS = 3  # what being listed adds to a word's generality
IN_TERMS = EntryBits.NOUN | EntryBits.ADJECTIVE


def listed_words() -> set[str]:
    paths = (Path(__file__).with_name("words") / name for name in ("generic.txt", "genre.txt"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def is_kept(word: str, entry: int) -> bool:
    """Leave out plurals, and words that are only adverbs or verbs in the present."""
    if len(word) < 3 or not (word.isascii() and word.isalpha()) or entry & EntryBits.FUNCTION_WORD:
        return False
    if entry >> EntryBits.RULE_SHIFT & 0xFF:
        return False
    is_verbal = entry & (EntryBits.VERB | EntryBits.VERB_FORM | EntryBits.ADVERB)
    return bool(entry & IN_TERMS) or not is_verbal or word.endswith(("ed", "ing"))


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


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def build() -> None:
    dictionary = Dictionary()
    found = vectors_of_words(dictionary)
    vectors = unit(np.array(list(found.values()), np.float64))
    vectors -= vectors[: 2 * COMMON].mean(axis=0)
    _, axes = np.linalg.eigh(vectors[:COMMON].T @ vectors[:COMMON])
    short = unit(vectors @ axes[:, -DIMENSIONS:]) * VECTOR_LENGTH

    general = listed_words()
    listed = np.array([word in general for word in found])
    taught = np.flatnonzero([dictionary[word] & IN_TERMS for word in list(found)[:COMMON]])
    model = LogisticRegression(C=3, max_iter=500, class_weight="balanced")
    odds = model.fit(vectors[taught], listed[taught]).decision_function(vectors)
    generality = (odds + LISTED_ODDS * listed) * GENERALITY_STEPS

    numbers = np.column_stack([generality, short]).round().clip(-127, 127).astype(np.int8)
    save_topics({word: row.tobytes() for word, row in zip(found, numbers, strict=True)})


if __name__ == "__main__":
    build()
