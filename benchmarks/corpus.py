"""Real text to time: NLTK's Reuters news and movie reviews, which the tagger never trains on."""

import random
from itertools import accumulate, count
from pathlib import Path


def rows(nltk_data: Path, words: int) -> list[str]:
    """Return distinct documents, shuffled, that hold about this many words.

    The corpora have 2.9 million. Past that they repeat, each row with its round as a prefix.
    """
    corpora = Path(nltk_data) / "corpora"
    paths = sorted([*corpora.glob("reuters/t*/*"), *corpora.glob("movie_reviews/*/*.txt")])
    if not paths:
        raise SystemExit(f"{corpora} has no unpacked reuters and movie_reviews corpora.")
    texts = list(dict.fromkeys(path.read_text("latin-1") for path in paths))
    random.Random(0).shuffle(texts)
    totals = list(accumulate(len(text.split()) for text in texts))
    chosen: list[str] = []
    for lap in count():
        left = words - lap * totals[-1]
        if left <= 0 or (lap == 1 and left < 0.1 * words):
            break
        prefix = f"{lap}. " if lap else ""
        chosen += [
            prefix + text for text, total in zip(texts, totals, strict=True) if total <= left
        ]
    return chosen


def short_rows(nltk_data: Path, number: int) -> list[str]:
    """Return distinct lines of 4 to 30 words, the size of a ticket's subject or a message."""
    lines = (line.strip() for text in rows(nltk_data, 3_000_000) for line in text.splitlines())
    return [line for line in dict.fromkeys(lines) if 4 <= len(line.split()) <= 30][:number]


def word_count(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)
