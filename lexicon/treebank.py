"""Read a Universal Dependencies treebank as raw text with tagged spans."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from termex.english.penn import Token


class Tagged(NamedTuple):
    text: str
    tokens: list[Token]
    percents: Sequence[list[int]] = ()  # for each token, a teacher's odds of each class


def read_treebank(path: Path) -> Iterator[Tagged]:
    """Yield each sentence of a gzipped CoNLL-U file whose tokens all stand in its text."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        text, tokens, position = "", [], 0
        for line in lines:
            fields = line.split("\t")
            if line.startswith("# text = "):
                text, tokens, position = line.removeprefix("# text = ").rstrip("\n"), [], 0
            elif fields[0].isdigit():
                start = text.find(fields[1], position)
                position = start + len(fields[1])
                tokens.append((start, position, fields[4], fields[7]))
            elif line == "\n" and tokens:
                if min(tokens)[0] >= 0:
                    yield Tagged(text, tokens)
                tokens = []
