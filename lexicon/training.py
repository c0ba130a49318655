"""Fit the network to the teacher's labels and the treebank."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from lexicon.lessons import PADDING, Lessons
from lexicon.network import Network
from lexicon.retyping import Retyper

BATCH = 8192  # tokens
RATE = 4e-3
TABLE_RATE = 1e-2
DECAY = 0.02
TABLE_DECAY = 0.1
BROAD_SHARE = 0.75  # of the steps
GROUPS = torch.tensor([0, 1, 1, 1, 1, 2, 2, 2, 3])  # of each class: other, noun, adjective, number
# Two scores say which kind of noun a word is, and two which kind of adjective.
KINDS = torch.tensor([[0.0, 1, 0, 1], [0, 0, 1, 1]])
KIND_SHARE = 0.2


def group_scores(scores: Tensor) -> Tensor:
    """Return the scores of the four groups. That of "other" is always 0."""
    return functional.pad(scores[:, :3], (1, 0))


def class_loss(scores: Tensor, odds: Tensor) -> Tensor:
    """Return the cross-entropy of the group, plus some of that of the class within the group."""
    kinds = scores[:, 3:].view(-1, 2, 2) @ KINDS
    within = odds[:, 1:5] * kinds[:, 0].log_softmax(1)
    within = within.sum() + (odds[:, 5:8] * kinds[:, 1].log_softmax(1)[:, :3]).sum()
    return -(odds * group_scores(scores).log_softmax(1)[:, GROUPS]).sum() - KIND_SHARE * within


def batch_loss(network: Network, words: Tensor, odds: Tensor) -> Tensor:
    tagged = _tagged(network, words)
    return class_loss(network(words, tagged), odds[tagged] / 100) / len(words)


def batches(lessons: Lessons, retype: Retyper) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        yield from (batch for batch in _split(*retype(lessons)) if len(batch[0]) == BATCH)


def train(network: Network, broad: Lessons, best: Lessons, retype: Retyper, steps: int) -> None:
    """Learn from the broad lessons, then finish on the best."""
    tables = [network.forms, network.own]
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
    for words, odds in _split(lessons.words, lessons.odds):
        tagged = _tagged(network, words)
        expected = group_scores(network(words, tagged)).softmax(1)[:, GROUPS]
        doubt = 1 - (expected * odds[tagged] / 100).sum(1)
        doubts.append(torch.zeros(len(words)).index_add(0, tagged, doubt))
    starts = np.cumsum(lessons.lengths) - lessons.lengths
    return np.add.reduceat(torch.cat(doubts).numpy(), starts) / (lessons.lengths + 4)


def _split(words: np.ndarray, odds: np.ndarray) -> Iterator[tuple[Tensor, Tensor]]:
    for start in range(0, len(words), BATCH):
        batch = slice(start, start + BATCH)
        yield torch.from_numpy(words[batch]).long(), torch.from_numpy(odds[batch])


def _tagged(network: Network, words: Tensor) -> Tensor:
    return (~network.vocabulary.settled[words] & (words != PADDING)).nonzero()[:, 0]
