"""Labelled sentences as the tagger sees them: termex's own tokens, each with its odds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lexicon.labels import NEGATION, to_odds
from lexicon.penn import OTHER, word_tags
from lexicon.treebank import Tagged
from termex.options import Options
from termex.text.tagger import WordRole
from termex.text.tokenizer import Tokenizer

Spelling = tuple[str, str, int]  # as written, in lower case, dictionary flags

PADDING = 0  # the spelling that stands past each end of a passage
SSIS_EVERY = 4  # one sentence in this many is cut into words by the specification's rules
HEAD_SHARE = 0.8  # of a label; the rest is spaCy's own tag

TOKENIZER, SSIS_TOKENIZER = Tokenizer(), Tokenizer(Options(ssis=True))


class Spellings(dict[Spelling, int]):
    """Numbers spellings in the order that they are first asked for."""

    def __init__(self) -> None:
        super().__init__({("", "", 0): PADDING})

    def __missing__(self, spelling: Spelling) -> int:
        self[spelling] = len(self)
        return self[spelling]

    def number(self, text: str) -> int | None:
        """Return the number of a text that is one token."""
        tokens = [token for passage in TOKENIZER.tagger_input(text) for token in passage]
        return self[tokens[0][:3]] if len(tokens) == 1 else None


@dataclass
class Lessons:
    """Sentences laid end to end, each followed by a padding."""

    words: np.ndarray  # the spelling number of each token
    odds: np.ndarray  # for each token, a row as in labels.py
    lengths: np.ndarray  # of each sentence, with its padding

    def __add__(self, other: "Lessons") -> "Lessons":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Lessons(*map(np.concatenate, pairs))

    def take(self, sentences: np.ndarray) -> "Lessons":
        lengths = self.lengths[sentences]
        shifts = np.cumsum(self.lengths)[sentences] - np.cumsum(lengths)
        tokens = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        return Lessons(self.words[tokens], self.odds[tokens], lengths)


def prepare(sentences: Iterable[Tagged], spellings: Spellings) -> Lessons:
    """Carry the labels over to termex's tokens, by either set of word rules."""
    words, tags, lengths = [], [], []
    soft_tokens, soft_odds = [], []
    for number, (text, tokens, odds) in enumerate(sentences):
        passages = (TOKENIZER if number % SSIS_EVERY else SSIS_TOKENIZER).tagger_input(text)
        found = [token for passage in passages for token in passage]
        spans = [token[3:] for token in found]
        by_span = {(row[0], row[1]): row[2:] for row in odds}
        # "Mr." and "Inc." are no terms. Without its period, such a word is still the same token.
        shortened = {(token.start, token.end - 1) for token in tokens[:-1] if token.text[-1] == "."}
        for token, span, tag in zip(found, spans, word_tags(tokens, spans), strict=True):
            if span in shortened and token[0] == text[slice(*span)]:
                tag = OTHER
            elif not token[0].lstrip(".")[:1].isalnum():
                tag = OTHER if tag & WordRole.CLASS_BITS else tag
            elif span in by_span:
                soft_tokens.append(len(words))
                soft_odds.append(bytes(by_span[span]))
            words.append(spellings[token[:3]])
            tags.append(tag)
        words.append(PADDING)
        tags.append(OTHER)
        lengths.append(len(found) + 1)
    all_odds = to_odds(tags)
    soft = np.frombuffer(b"".join(soft_odds), np.uint8).reshape(-1, NEGATION)
    own = all_odds[soft_tokens, :NEGATION]
    all_odds[soft_tokens, :NEGATION] = np.rint(HEAD_SHARE * soft + (1 - HEAD_SHARE) * own)
    return Lessons(np.array(words, np.int32), all_odds, np.array(lengths))
