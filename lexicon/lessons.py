"""Labelled sentences as the tagger sees them: termex's own tokens, each with class odds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lexicon.treebank import Tagged
from termex.english.penn import CLASSES, OTHER, word_classes
from termex.english.words import tagger_input

Spelling = tuple[str, str, int]  # as written, in lower case, dictionary flags

PADDING = 0  # the spelling that stands past each end of a passage
CLASS_COUNT = len(CLASSES) + 1
HEAD_SHARE = 0.8  # of a label; the rest is spaCy's own tag


class Spellings(dict[Spelling, int]):
    """Numbers spellings in the order that they are first asked for."""

    def __init__(self) -> None:
        super().__init__({("", "", 0): PADDING})

    def __missing__(self, spelling: Spelling) -> int:
        self[spelling] = len(self)
        return self[spelling]

    def number(self, text: str) -> int | None:
        """Return the number of a text that is one token."""
        tokens = [token for passage in tagger_input(text) for token in passage]
        return self[tokens[0][:3]] if len(tokens) == 1 else None


@dataclass
class Lessons:
    """Sentences laid end to end, each followed by two paddings."""

    words: np.ndarray  # the spelling number of each token
    odds: np.ndarray  # for each token, the percent of each class
    lengths: np.ndarray  # of each sentence, with its paddings

    def __add__(self, other: "Lessons") -> "Lessons":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Lessons(*map(np.concatenate, pairs))

    def take(self, sentences: np.ndarray) -> "Lessons":
        lengths = self.lengths[sentences]
        shifts = np.cumsum(self.lengths)[sentences] - np.cumsum(lengths)
        tokens = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        return Lessons(self.words[tokens], self.odds[tokens], lengths)


def prepare(sentences: Iterable[Tagged], spellings: Spellings) -> Lessons:
    """Carry the labels over to termex's tokens."""
    words, classes, lengths = [], [], []
    soft_tokens, soft_odds = [], []
    for text, tokens, percents in sentences:
        found = [token for passage in tagger_input(text) for token in passage]
        spans = [token[3:] for token in found]
        labels = word_classes(tokens, spans)
        odds = {(token[0], token[1]): row for token, row in zip(tokens, percents, strict=False)}
        # "Mr." and "Inc." are no terms. Without its period, such a word is still the same token.
        shortened = {(start, end - 1) for start, end, *_ in tokens[:-1] if text[end - 1] == "."}
        for token, span, label in zip(found, spans, labels, strict=True):
            if not token[0][0].isalnum() or (span in shortened and token[0] == text[slice(*span)]):
                label = OTHER
            elif span in odds:
                soft_tokens.append(len(words))
                soft_odds.append(bytes(odds[span]))
            words.append(spellings[token[:3]])
            classes.append(label)
        words += [PADDING, PADDING]
        classes += [OTHER, OTHER]
        lengths.append(len(found) + 2)
    all_odds = 100 * np.eye(CLASS_COUNT, dtype=np.uint8)[classes]
    soft = np.frombuffer(b"".join(soft_odds), np.uint8).reshape(-1, CLASS_COUNT)
    all_odds[soft_tokens] = np.rint(HEAD_SHARE * soft + (1 - HEAD_SHARE) * all_odds[soft_tokens])
    return Lessons(np.array(words, np.int32), all_odds, np.array(lengths))
