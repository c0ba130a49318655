"""How well and how fast `describe` finds what is said: python -m benchmarks.describing DATA_FOLDER

DATA_FOLDER/opinions/NAME.jsonl.gz holds a `text`, and the `opinions` and `tones` of its terms,
and DATA_FOLDER/messages/banking77.csv a `text` column. The peer is rules on en_core_web_lg's parse.
What is said is right if it shares a word with a marked opinion, so neutral words count as wrong.
"""

import csv
import sys
from functools import partial
from pathlib import Path

import spacy
from nltk.stem import PorterStemmer

import termex
from benchmarks.measure import best_time, print_table
from benchmarks.ranking import read_records
from termex.languages.english import word_lists

PEER = "Rules on spaCy's parse"
SMALL_WORDS = {"a", "an", "and", "be", "is", "was", "never", "no", "not", "n't", "the", "to", "too"}
EMPTY_VERBS = {
    "be",
    "do",
    "have",
    *word_lists.EMPTY_VERBS.split(),
    *word_lists.COPULAR_VERBS.split(),
}
SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
stem = PorterStemmer().stem


def with_termex(records):
    return [
        [found.said for found in termex.describe(record["text"], [term])]
        for record in records
        for term in record["opinions"]
    ]


def tone_shares(records):
    """Return the percents of praised or blamed terms whose summed tones are right, and opposite."""
    agreements = [
        SIGNS[tone] * sum(map(SIGNS.get, termex.describe(record["text"], [term]).tones))
        for record in records
        for term, tone in record["tones"].items()
        if SIGNS[tone]
    ]
    return [
        f"{100 * sum(n * sign > 0 for n in agreements) / len(agreements):.1f}" for sign in (1, -1)
    ]


def said_by_parse(noun):
    words = [child for child in noun.children if child.dep_ == "amod"]
    noun = min([noun, *noun.conjuncts], key=lambda token: token.i)
    if noun.dep_ == "dobj":
        words.append(noun.head)
    elif noun.dep_ in ("nsubj", "nsubjpass"):
        complements = [c for c in noun.head.children if c.dep_ in ("acomp", "attr", "oprd")]
        words += complements or [noun.head]
    return words + [
        other
        for word in words
        for other in word.conjuncts
        if other.i > word.i and not any("subj" in child.dep_ for child in other.children)
    ]


def with_spacy(pipeline, records):
    found = []
    for record in records:
        for term in record["opinions"]:
            doc = pipeline(record["text"])
            start = doc.text.index(term)
            span = doc.char_span(start, start + len(term), alignment_mode="expand")
            words = (word for noun in span for word in said_by_parse(noun) if word not in span)
            found.append({word.text for word in words if word.lemma_ not in EMPTY_VERBS})
    return found


def stems(phrases):
    return [set(map(stem, set(phrase.lower().split()) - SMALL_WORDS)) for phrase in phrases]


def f1(found, records):
    marked = [opinions for record in records for opinions in record["opinions"].values()]
    right, reached = [], []
    for ours, theirs in zip(map(stems, found), map(stems, marked), strict=True):
        right += [any(words & opinion for opinion in theirs) for words in ours]
        reached += [any(words & opinion for words in ours) for opinion in theirs]
    precision, recall = sum(right) / len(right), sum(reached) / len(reached)
    return 200 * precision * recall / (precision + recall)


def main(data):
    pipeline = spacy.load("en_core_web_lg", exclude=["ner"])
    table, tones = [], []
    for path in sorted((data / "opinions").glob("*.jsonl.gz")):
        records = read_records(path)
        tones.append([path.name.partition(".")[0], *tone_shares(records)])
        jobs = {
            "termex": partial(with_termex, records),
            PEER: partial(with_spacy, pipeline, records),
        }
        seconds = {
            name: best_time(job, runs=1 if name == PEER else 5) for name, job in jobs.items()
        }
        table += [
            [
                path.name.partition(".")[0],
                name,
                f"{f1(job(), records):.1f}",
                f"{1000 * seconds[name]:.0f} ms",
                f"{seconds[PEER] / seconds[name]:.0f}x",
            ]
            for name, job in jobs.items()
        ]
    print_table(
        "What is said of a term, one call for each", ["", "Tool", "F1", "Time", "Speed"], table
    )
    print_table("The tone of what is said", ["", "Right", "Opposite"], tones)

    with (data / "messages" / "banking77.csv").open(encoding="utf-8", newline="") as file:
        rows = [row["text"] for row in csv.DictReader(file)]
    table = []
    for texts in (rows, 20 * rows):
        plain, described = (
            best_time(partial(call, texts, threads=1), runs=5)
            for call in (termex.extract, termex.describe)
        )
        table.append(
            [f"{len(texts):,}", f"{plain:.3f} s", f"{described:.3f} s", f"{described / plain:.2f}x"]
        )
    print_table("The top 20 terms, one thread", ["Rows", "extract", "describe", "Cost"], table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
