"""Rewrite tidy sentences as people type them: other cases, fewer words, codes for names."""

import string

import numpy as np

from lexicon.labels import CLASS_COUNT, JOINS
from lexicon.lessons import PADDING, Lessons, Spellings
from lexicon.penn import CLASSES, OTHER

# The share of sentences in each case: as written, lower case, ALL CAPS, Title Case.
CASE_SHARES = (0.84, 0.09, 0.025, 0.045)
UNPUNCTUATED = 0.06  # of the sentences
ARTICLES = {"a", "an", "the", "my", "our"}
SUBJECTS = {"i", "we", "it", "they", "you"}
COPULAS = {"is", "are", "was", "were"}
CODE_PATTERNS = ("A00A", "AA000", "A0", "AA-0000", "A000", "AAA00", "A0A0A", "aa00", "AAA-00A")


class Retyper:
    """Gives a new version of the same lessons at each call."""

    def __init__(self, spellings: Spellings, chance: np.random.Generator) -> None:
        self.chance = chance
        self.codes = np.array([spellings.number(self._code()) for _ in range(2000)])
        known = list(spellings)
        self.cases = np.array(
            [
                [spellings.number(recase(text)) or row for row, (text, _, _) in enumerate(known)]
                for recase in (str, str.lower, str.upper, lambda text: text[:1].upper() + text[1:])
            ],
            np.int32,
        )
        self.is_article, self.is_subject, self.is_copula, self.is_stop, self.is_pause = (
            np.array([folded in words for _, folded, _ in known])
            for words in (ARTICLES, SUBJECTS, COPULAS, set(".?!"), set(",;:()"))
        )
        self.is_word = np.array([text[:1].isalpha() for text, _, _ in known])
        self.is_short = np.array([len(text) < 4 for text, _, _ in known])

    def _code(self) -> str:
        kinds = {"A": string.ascii_uppercase, "a": string.ascii_lowercase, "0": string.digits}
        pattern = self.chance.choice(CODE_PATTERNS)
        return "".join(self.chance.choice(list(kinds.get(kind, kind))) for kind in pattern)

    def __call__(self, lessons: Lessons) -> tuple[np.ndarray, np.ndarray]:
        """Return the words and the odds of the lessons, shuffled and retyped."""
        lessons = lessons.take(self.chance.permutation(len(lessons.lengths)))
        words, lengths = lessons.words, lessons.lengths
        classes = lessons.odds[:, :CLASS_COUNT].argmax(axis=1)

        def some(share: float | np.ndarray) -> np.ndarray:
            """Pick whole sentences."""
            return np.repeat(self.chance.random(len(lengths)) < share, lengths)

        padding = words == PADDING
        opening = np.roll(padding, 1) & ~padding
        final_stop = self.is_stop[words] & np.roll(padding, -1)
        # Subjects of tickets and headlines are short, and do without small words.
        terse = some(np.where(lengths < 12, 0.12, 0.02))
        no_subject = opening & self.is_subject[words] & self.is_word[np.roll(words, -1)]
        no_subject &= terse | some(0.06)
        no_stop = terse | some(0.1)
        # Most rows hold several sentences.
        run_on = some(0.35) & ~no_stop & np.roll(final_stop, 1)
        dropped = no_subject | (final_stop & no_stop) | (padding & run_on)
        # Hasty messages and flattened headings or signatures have no punctuation at all.
        dropped |= some(UNPUNCTUATED) & (self.is_pause[words] | final_stop | padding)
        dropped |= terse & (self.is_article[words] | (self.is_copula[words] & some(0.5)))

        case = np.repeat(self.chance.choice(4, len(lengths), p=CASE_SHARES), lengths)
        case[terse & some(0.25)] = 3
        small_in_title = (case == 3) & self.is_short[words] & (classes == OTHER) & ~opening
        case[small_in_title & some(0.6)] = 0
        # A sentence keeps its capital when it loses a word, and a fragment may gain one.
        case[(case == 0) & ((np.roll(dropped & opening, 1) & some(0.7)) | opening & some(0.3))] = 3
        words = self.cases[case, words]

        coded = (classes == CLASSES["NNP"]) & some(0.01)
        words[coded] = self.chance.choice(self.codes, coded.sum())
        lessons.odds[np.roll(dropped, 1), JOINS] = 0
        return words[~dropped], lessons.odds[~dropped]
