"""Rebuild the dictionary and the tagger. README.md lists what DATA_FOLDER must hold."""

import argparse
import random
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from lexicon import dictionary, sources, teacher
from lexicon.files import save_arrays
from lexicon.lessons import Spellings, prepare
from lexicon.network import Network
from lexicon.retyping import Retyper
from lexicon.splicing import spliced
from lexicon.training import disagreement, train
from lexicon.treebank import read_treebank
from lexicon.vocabulary import choose_vocabulary
from termex.text.tagger import MODEL

SEED = 0
CAREFUL_WORDS = 1_570_000  # that the transformer labels, 70,000 of them in the messages
DRAFT_STEPS = 2400
FINAL_STEPS = 16_000


class Course:
    """The text to learn from. The slow teacher's labels replace some of the quick one's."""

    def __init__(self, data: Path) -> None:
        self.treebank = list(read_treebank(data / "ewt" / "train.conllu.gz"))
        self.texts = sources.sentences(data, random.Random(SEED))
        (data / "labels").mkdir(exist_ok=True)
        self.careful_file = data / "labels" / "careful.jsonl"
        self.spellings = Spellings()
        self.quick_file = data / "labels" / "quick.jsonl"
        teacher.label_quickly(self.texts, self.quick_file)
        self.quick_texts = [sentence.text for sentence in teacher.read_labels(self.quick_file)]
        self.quick = prepare(teacher.read_labels(self.quick_file), self.spellings)
        self.gold = prepare(self.treebank, self.spellings)
        self.wordnet = dictionary.open_wordnet(data / "nltk_data")
        # The quick teacher is poor at these, and a student would agree with its mistakes.
        messages = set(sources.messages(data))
        self.relabel([text for text in self.texts if text in messages])

    def relabel(self, texts: list[str]) -> None:
        teacher.label_carefully(texts, self.treebank, self.careful_file)
        done = {sentence.text for sentence in teacher.read_labels(self.careful_file)}
        self.careful = prepare(teacher.read_labels(self.careful_file), self.spellings)
        self.careful_words = sum(map(sources.word_count, done))
        self.unchecked = np.flatnonzero([text not in done for text in self.quick_texts])
        rest = (each for each in teacher.read_labels(self.quick_file) if each.text not in done)
        parsed = chain(teacher.read_labels(self.careful_file), rest)
        self.spliced = prepare(spliced(parsed, self.wordnet), self.spellings)

    def student(self, steps: int) -> Network:
        torch.manual_seed(SEED)
        retype = Retyper(self.spellings, np.random.default_rng(SEED))
        network = Network(choose_vocabulary(self.quick + self.gold, self.spellings))
        trusted = self.careful + self.gold + self.gold + self.spliced
        broad = self.quick.take(self.unchecked[::2]) + trusted
        # Some easy sentences stay to the end, since the disputed ones are no fair sample.
        best = self.quick.take(self.unchecked[::8]) + trusted + self.gold
        train(network, broad, best, retype, steps)
        return network

    def most_disputed(self, words: int) -> list[str]:
        """Return the sentences where a draft of the tagger most doubts the quick teacher."""
        doubts = disagreement(self.student(DRAFT_STEPS), self.quick.take(self.unchecked))
        texts = [self.quick_texts[i] for i in self.unchecked[np.argsort(-doubts, kind="stable")]]
        totals = np.cumsum([sources.word_count(text) for text in texts])
        return texts[: np.searchsorted(totals, words) + 1]


def main() -> None:
    parser = argparse.ArgumentParser("python -m lexicon", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    data = parser.parse_args().data
    torch.set_num_threads(1)  # sums come out the same only in the same order
    torch.manual_seed(SEED)
    dictionary.build(data / "nltk_data", data / "scowl")
    course = Course(data)
    if course.careful_words < CAREFUL_WORDS:
        course.relabel(course.most_disputed(CAREFUL_WORDS - course.careful_words))
    save_arrays(MODEL, course.student(FINAL_STEPS).export())


if __name__ == "__main__":
    main()
