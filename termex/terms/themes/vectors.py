"""What words mean, as vectors, and sums over them that come out the same on every machine."""

from typing import Any

import numpy as np

from termex.languages.english.dictionary import TOPICS_FILE
from termex.native import arrays

MEANING_BYTES = 64  # of a word's vector, with two numbers in each
LENGTH_STEPS = 100  # of a vector's length, which is the word's weight, and about 1

_PAIRS = (np.column_stack(np.divmod(np.arange(256), 16)) - 7.5).astype(np.float32)
_GRID = 2048  # Products of unit vectors on this grid fit in a float's 24 bits.


def word_vectors(topics: Any) -> tuple[Any, Any]:
    """Return the vector and the length for each place among the `Topics`. -1 gives zeros and 1."""
    stored = arrays.load(TOPICS_FILE)
    packed = np.frombuffer(stored["meanings"], np.uint8).reshape(-1, MEANING_BYTES)[topics]
    lengths = np.frombuffer(stored["lengths"], np.uint8)[topics] / np.float32(LENGTH_STEPS)
    vectors = unit(_PAIRS.take(packed, axis=0).reshape(len(topics), 2 * MEANING_BYTES))
    return vectors * (lengths * (topics >= 0))[:, None], np.where(topics >= 0, lengths, 1)


def unit(vectors: Any) -> Any:
    """Scale each row to a length of 1, unless it is all zeros."""
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=1, keepdims=True)), 1e-9)


def on_grid(vectors: Any) -> Any:
    """Return unit vectors whose products are exact, in whatever order a library adds them up."""
    return (np.rint(unit(vectors) * _GRID) / _GRID).astype(np.float32)
