"""Read a Universal Dependencies treebank as raw text with parsed tokens."""

import gzip
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lexicon.penn import PennToken


class Tagged(NamedTuple):
    text: str
    tokens: list[PennToken]
    # A teacher's odds for some words: the start, the end, and a percent for each of its outputs.
    odds: Sequence[list[int]] = ()


def read_treebank(path: Path) -> Iterator[Tagged]:
    """Yield each sentence of a gzipped CoNLL-U file whose tokens all stand in its text."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        text, tokens = "", list[PennToken]()
        for line in lines:
            fields = line.split("\t")
            if line.startswith("# text = "):
                text, tokens = line.removeprefix("# text = ").rstrip("\n"), []
            elif fields[0].isdigit():
                start = text.find(fields[1], tokens[-1].end if tokens else 0)
                head = int(fields[6]) or int(fields[0])
                tokens.append(PennToken(fields[1], start, fields[4], fields[7], head - 1))
            elif line == "\n" and tokens:
                if all(token.start >= 0 for token in tokens):
                    yield Tagged(text, tokens)
                tokens = []


def hyphenated_words(tokens: Sequence[PennToken]) -> list[tuple[int, int]]:
    """Return the start and end of each word. A treebank splits "well-known", and readers do not."""
    words = [(tokens[0].start, tokens[0].end)]
    for left, right in pairwise(tokens):
        meeting = left.text[-1] + right.text[0]
        joined = left.end == right.start and "-" in meeting and meeting.strip("-").isalnum()
        words.append((words.pop()[0] if joined else right.start, right.end))
    return words
