"""Fit the network to the teacher's labels and the treebank."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from lexicon.labels import CLASS_COUNT, JOINS, NEGATION, TERM_CLASSES, joinable
from lexicon.lessons import Lessons
from lexicon.network import JOINS_SCORE, VERB_SCORE, Network
from lexicon.retyping import Retyper

BATCH = 4096  # tokens
RATE = 8e-3
TABLE_RATE = 2e-2
DECAY = 0.05
TABLE_DECAY = 0.1
BROAD_SHARE = 0.75  # of the steps
# For each class, the score that stands for it. That of any other word is the 0 after the five.
SCORE_OF_CLASS = torch.tensor([5, 0, 0, 0, 0, 1, 1, 1, 2, 3, 4])
KIND_SHARE = 0.25  # of a class's loss, for being plural, proper, comparative and so on
LINEAR_SHARE = 0.5


def class_odds(scores: Tensor) -> Tensor:
    """Return for each class the logarithm of the odds of its score."""
    return functional.pad(scores[:, :JOINS_SCORE], (0, 1)).log_softmax(1)[:, SCORE_OF_CLASS]


def bit_loss(scores: Tensor, yes: Tensor, among: Tensor) -> Tensor:
    """Return the cross-entropy of a question that is asked of some words alone."""
    return (among * functional.softplus(scores) - yes * scores).sum()


def word_loss(scores: Tensor, odds: Tensor, may_join: Tensor) -> Tensor:
    joins, plural, proper = scores[:, JOINS_SCORE:].T
    nouns = odds[:, 1:5].sum(1)
    kinds = bit_loss(plural, odds[:, 2] + odds[:, 4], nouns)
    kinds += bit_loss(proper, odds[:, 3] + odds[:, 4], nouns)
    classes = -(odds[:, :CLASS_COUNT] * class_odds(scores)).sum()
    return classes + bit_loss(joins, odds[:, JOINS] * may_join, may_join) + KIND_SHARE * kinds


def spelling_loss(scores: Tensor, odds: Tensor) -> Tensor:
    comparative, superlative, negation = scores.T
    adjectives, no_term = odds[:, 5:8].sum(1), 1 - odds[:, TERM_CLASSES].sum(1)
    degrees = bit_loss(comparative, odds[:, 6], adjectives)
    degrees += bit_loss(superlative, odds[:, 7], adjectives)
    return KIND_SHARE * (degrees + bit_loss(negation, odds[:, NEGATION] * no_term, no_term))


def batch_loss(network: Network, words: Tensor, percents: Tensor) -> Tensor:
    linear, spelling, doubtful, hidden = network(words)
    odds = percents / 100
    may_join = joinable(odds)
    loss = LINEAR_SHARE * word_loss(linear, odds, may_join) + spelling_loss(spelling, odds)
    return (loss + word_loss(hidden, odds[doubtful], may_join[doubtful])) / len(words)


def batches(lessons: Lessons, retype: Retyper) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        yield from (batch for batch in _split(*retype(lessons)) if len(batch[0]) == BATCH)


def train(network: Network, broad: Lessons, best: Lessons, retype: Retyper, steps: int) -> None:
    """Learn from the broad lessons, then finish on the best."""
    tables = [network.forms, network.own, network.patterns]
    layers = [weights for module in network.children() for weights in module.parameters()]
    optimizer = torch.optim.AdamW(
        [
            {"params": tables, "lr": TABLE_RATE, "weight_decay": TABLE_DECAY},
            {"params": layers, "lr": RATE},
        ],
        betas=(0.9, 0.99),
        weight_decay=DECAY,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 100, 1 - step / steps)
    )
    stream = chain(islice(batches(broad, retype), int(BROAD_SHARE * steps)), batches(best, retype))
    network.train()
    for words, odds in tqdm(islice(stream, steps), "Training", steps):
        optimizer.zero_grad()
        batch_loss(network, words, odds).backward()
        optimizer.step()
        schedule.step()


@torch.no_grad()
def disagreement(network: Network, lessons: Lessons) -> np.ndarray:
    """Return for each sentence how many of its labels the network expects to be wrong, a word."""
    network.eval()
    doubts = []
    for words, percents in _split(lessons.words, lessons.odds):
        scores, _, doubtful, hidden = network(words)
        scores[doubtful] = hidden
        odds = percents / 100
        expected = class_odds(scores).exp()
        no_term = SCORE_OF_CLASS >= VERB_SCORE
        expected[:, no_term] = expected[:, no_term].sum(1, keepdim=True)
        wrong_class = 1 - (expected * odds[:, :CLASS_COUNT]).sum(1)
        wrong_join = (scores[:, JOINS_SCORE].sigmoid() - odds[:, JOINS]).abs() * joinable(odds)
        doubts.append(wrong_class + wrong_join)
    starts = np.cumsum(lessons.lengths) - lessons.lengths
    return np.add.reduceat(torch.cat(doubts).numpy(), starts) / (lessons.lengths + 5)


def _split(words: np.ndarray, odds: np.ndarray) -> Iterator[tuple[Tensor, Tensor]]:
    for start in range(0, len(words), BATCH):
        batch = slice(start, start + BATCH)
        yield torch.from_numpy(words[batch]).long(), torch.from_numpy(odds[batch])
