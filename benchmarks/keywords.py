"""How well and how fast each text's keywords are found: python -m benchmarks.keywords DATA_FOLDER

Each DATA_FOLDER/untuned/*.jsonl.gz holds a `text` and its `keywords` on each line. The peers are
`yake-rust`, `yake` and, if it is installed, `keybert` with all-MiniLM-L6-v2. The slow ones get a
sample of each set, and so do all the others in the second table.
"""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import yake
import yake_rust
from nltk import PorterStemmer

import termex
from benchmarks.measure import best_time, print_table
from benchmarks.ranking import read_records

TOP = 10
SAMPLE_CHARACTERS = 15_000  # of each set, and at least one text
PEER = "yake-rust"

stem = cache(PorterStemmer().stem)


def quick_tools():
    rust = yake_rust.Yake(language="en", ngrams=3)
    return {
        "termex": lambda text: termex.keywords(text, top=TOP),
        PEER: lambda text: rust.get_n_best(text, n=TOP),
    }


def slow_tools():
    tools = {"YAKE": yake.KeywordExtractor(lan="en", n=3, top=TOP).extract_keywords}
    if find_spec("keybert"):
        from keybert import KeyBERT

        model = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
        tools["KeyBERT"] = lambda text: model.extract_keywords(
            text, keyphrase_ngram_range=(1, 2), top_n=TOP
        )
    return tools


def stems(phrases):
    return {" ".join(map(stem, phrase.lower().split())) for phrase in phrases}


def measure(tool, records):
    """Return F1 over all texts together, and the seconds. A quick tool is timed again when warm."""
    found = []
    seconds = best_time(lambda: found.extend(tool(record["text"]) for record in records), runs=1)
    if seconds < 2:
        seconds = best_time(lambda: [tool(record["text"]) for record in records])
    right = total = 0
    for record, pairs in zip(records, found, strict=True):
        gold, given = stems(record["keywords"]), stems(term for term, _ in pairs)
        right, total = right + len(gold & given), total + len(gold) + len(given)
    return 200 * right / total, seconds


def compare(title, tools, sets):
    results = {name: [measure(tool, one) for one in sets.values()] for name, tool in tools.items()}
    print_table(
        f"{title}: F1 of the top {TOP}, and the speed of one call for each text",
        ["Tool", *(f"{name}, {len(records)} texts" for name, records in sets.items())],
        [
            [name]
            + [f"{f1:.1f}, {peer / own:.3g}x" for (f1, own), (_, peer) in zip(row, results[PEER])]  # noqa: B905
            for name, row in results.items()
        ],
    )


def sample(records):
    characters = sum(len(record["text"]) for record in records)
    return records[:: max(characters // SAMPLE_CHARACTERS, 1)]


def main(data):
    paths = sorted(data.glob("untuned/*.jsonl.gz"))
    sets = {path.name.partition(".")[0]: read_records(path) for path in paths}
    compare("Keywords", quick_tools(), sets)
    samples = {name: sample(records) for name, records in sets.items()}
    compare("Keywords on a sample", quick_tools() | slow_tools(), samples)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
