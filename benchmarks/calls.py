"""Every call and command beside its best peer: python -m benchmarks.calls NLTK_DATA

The inputs have 0.4, 2.9 and 29 million words. A call's figure is the first pass on one thread in a
new process, once the model is loaded. A command's includes start-up, and it uses all cores. Each is
the best of three, but for the largest input and for a peer that takes over five seconds.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import termex
from benchmarks import corpus
from benchmarks.csv_file import DUCKDB
from benchmarks.measure import best_time, in_new_process, print_table, with_bytecode

SIZES = (400_000, 3_000_000, 30_000_000)
SLOW = 5  # seconds
ENTRIES = 1000
WARM_UP = ["Load the model.", "Load it now."]


def count_vectorizer(rows):
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer().fit_transform(rows)


def polars_count(rows):
    import polars

    words = polars.Series("word", rows).str.to_lowercase().str.split(" ").explode()
    return words.value_counts(sort=True)


def duckdb_count(rows):
    import duckdb
    import pyarrow

    with duckdb.connect(config={"threads": 1}) as connection:
        connection.register("texts", pyarrow.table({"text": rows}))
        words = "select unnest(string_split(lower(text), ' ')) as word from texts"
        query = f"select word, count(*) as n from ({words}) group by word order by n desc"
        return connection.sql(query).to_arrow_table()


def flashtext(rows, entries):
    from flashtext import KeywordProcessor

    processor = KeywordProcessor()
    processor.add_keywords_from_list(entries)
    return [processor.extract_keywords(row) for row in rows]


def yake_rust(rows):
    from yake_rust import Yake

    tool = Yake(language="en", ngrams=3)
    return [tool.get_n_best(row, n=10) for row in rows]


def schwartz_hearst(rows):
    from abbreviations.schwartz_hearst import extract_abbreviation_definition_pairs

    return [extract_abbreviation_definition_pairs(doc_text=row) for row in rows]


def by_group(rows):
    return termex.extract(rows, by=[number % 12 for number in range(len(rows))], threads=1)


def calls(entries):
    """Return each call with the name of its peer, and the peers."""
    extract = partial(termex.extract, threads=1)
    counting = "CountVectorizer"
    ours = {
        "extract": (extract, counting),
        "extract, beside Polars": (extract, "Polars"),
        "extract, beside DuckDB": (extract, "DuckDB"),
        "extract, two threads": (partial(extract, threads=2), counting),
        "extract, tfidf": (partial(extract, score="tfidf"), counting),
        "extract, domain": (partial(extract, score="domain"), counting),
        "extract, by 12 groups": (by_group, counting),
        "extract, per_row": (partial(extract, per_row=True), counting),
        "extract, details": (partial(extract, details=True), counting),
        "extract, clean": (partial(extract, clean=True), counting),
        "locate": (partial(termex.locate, threads=1), counting),
        "describe": (partial(termex.describe, threads=1), counting),
        "lookup": (partial(termex.lookup, terms=entries, threads=1), "FlashText"),
        "keywords": (partial(termex.keywords, threads=1), "yake-rust"),
        "abbreviations": (termex.abbreviations, "Schwartz-Hearst"),
    }
    peers = {
        counting: count_vectorizer,
        "Polars": polars_count,
        "DuckDB": duckdb_count,
        "FlashText": partial(flashtext, entries=entries),
        "yake-rust": yake_rust,
        "Schwartz-Hearst": schwartz_hearst,
    }
    return ours, peers


def first_pass(job, path):
    warnings.simplefilter("ignore")
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row["text"] for row in csv.DictReader(file)]
    job(WARM_UP)
    return best_time(lambda: job(rows), runs=1)


def time_call(job, path):
    return in_new_process(first_pass, job, path)


def time_command(words, path):
    out = str(path.with_name("out.csv"))
    ours = ["-m", "termex", *words, str(path), "-o", out, "--overwrite"]
    command = [sys.executable, *(ours if words else ["-c", DUCKDB, str(path), out])]
    run = partial(subprocess.run, command, check=True, capture_output=True, env=with_bytecode(path))
    return best_time(run, runs=1)


def times(timer, job, paths):
    """Return the seconds for each input, but leave out those that would take minutes."""
    found = []
    for path in paths:
        if found and found[-1] > SLOW:
            break
        first = timer(job, path)
        repeats = 0 if first > SLOW or path == paths[-1] else 2
        found.append(min([first, *(timer(job, path) for _ in range(repeats))]))
    return found


def line(name, ours, peer, theirs):
    ratios = [f" ({other / own:.1f}x)" for own, other in zip(ours, theirs, strict=False)]
    cells = [f"{own:.2f} s{ratio}" for own, ratio in zip(ours, [*ratios, "", ""], strict=False)]
    return [name, peer, *cells]


def main(data, folder):
    os.environ["POLARS_MAX_THREADS"] = "1"
    paths = [folder / f"{size}.csv" for size in SIZES]
    header = ["Call", "Peer"]
    for size, path in zip(SIZES, paths, strict=True):
        rows = corpus.rows(data, size)
        header.append(f"{corpus.word_count(rows):,} words")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(rows)])
    entries = random.Random(0).sample(termex.extract(rows[:2000]).terms, ENTRIES)
    (folder / "terms.txt").write_text("\n".join(entries), "utf-8")

    ours, peers = calls(entries)
    seconds = {
        job: times(time_call, job, paths)
        for job in dict.fromkeys([*(job for job, _ in ours.values()), *peers.values()])
    }
    table = [
        line(name, seconds[job], peer, seconds[peers[peer]]) for name, (job, peer) in ours.items()
    ]
    duckdb = times(time_command, [], paths)
    listed = ["lookup", "--terms", str(folder / "terms.txt")]
    for words in (["extract"], listed, ["describe"], ["keywords"], ["abbreviations"]):
        table.append(
            line(f"`termex {words[0]}`", times(time_command, words, paths), "DuckDB", duckdb)
        )
    print_table("Time, and speed against the peer", header, table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
