"""A word's label as a row of percents: one for each class, then for joining and for negating."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from lexicon.penn import CLASSES
from termex.text.tagger import WordRole

# Here verbs and adverbs are classes too, after those of termex.
VERB, ADVERB, JOINS, NEGATION, COLUMNS = range(len(CLASSES) + 1, len(CLASSES) + 6)
CLASS_COUNT = JOINS
TERM_CLASSES = slice(1, VERB)


def to_odds(tags: Sequence[int]) -> np.ndarray:
    """Return the sure labels that the tagger's bytes stand for."""
    given = np.array(tags, np.uint8)
    classes = np.select(
        [given & WordRole.VERB > 0, given & WordRole.ADVERB > 0],
        [VERB, ADVERB],
        given & WordRole.CLASS_BITS,
    )
    odds = np.eye(COLUMNS, dtype=np.uint8)[classes]
    odds[:, JOINS] = given & WordRole.JOINS > 0
    odds[:, NEGATION] = given & WordRole.NEGATION > 0
    return 100 * odds


def joinable(odds: Tensor) -> Tensor:
    """Return how surely each word and the one before it can both be in a phrase."""
    in_term = odds[:, TERM_CLASSES].sum(1)
    return in_term * in_term.roll(1)
