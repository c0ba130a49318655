"""Make reports, and read what they hold without a browser."""

import csv
import json
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    text: str
    marked: str
    origin: str

    @property
    def row(self):
        return int(re.search(r"row (\d+)", self.origin)[1])


class Entry(NamedTuple):
    group: str | None
    term: str
    score: float
    frequency: int
    spellings: dict
    examples: list


def save_rows(name, rows, header=("text",)):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([r] if isinstance(r, str) else r for r in rows)])
    return name


def make_report(termex, *arguments, name="report.html", command="extract"):
    result = termex(command, *arguments, "-o", name, "--overwrite")
    assert result.status == 0, result.err
    return Path(name).absolute()


def data_in(page):
    markup = page.read_text("utf-8")
    return json.loads(re.search('type="application/json">(.*?)</script>', markup)[1])


def entries_in(page):
    data = data_in(page)
    examples = data["examples"]
    marks = zip(*[iter(examples["marks"])] * 3, strict=True)

    def example(excerpt, start, end):
        text = examples["texts"][excerpt]
        return Example(text, text[start:end], examples["origins"][excerpt])

    ranked = [
        (ranking["name"], *values, ranking["spellings"].get(str(place), []))
        for ranking in data["rankings"]
        for place, values in enumerate(
            zip(ranking["terms"], ranking["scores"], ranking["frequencies"], strict=True)
        )
    ]
    entries = []
    for (*values, variants), count in zip(ranked, examples["counts"], strict=True):
        _, term, _, frequency = values
        spellings = Counter(dict(variants))
        spellings[term] = frequency - spellings.total()
        entries.append(Entry(*values, +spellings, [example(*next(marks)) for _ in range(count)]))
    return entries


def entry_of(page, term, group=None):
    (entry,) = [e for e in entries_in(page) if (e.term, e.group) == (term, group)]
    return entry


def made_up_nouns(count):
    """Return distinct words that the tagger takes for nouns after "the"."""
    syllables = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
    size = len(syllables)
    return [
        syllables[n // size**2] + syllables[n // size % size] + syllables[n % size] + "tion"
        for n in range(count)
    ]
