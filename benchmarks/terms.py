"""Extraction beside scikit-learn, through each Python call: python -m benchmarks.terms NLTK_DATA

Each figure is the first pass in a new process, once the model is loaded, and the best of three.
"""

import sys
from collections import Counter
from pathlib import Path

import termex
from benchmarks import corpus
from benchmarks.measure import best_time, in_new_process, print_table

SMALL, LARGE = 400_000, 3_000_000


def count_words(rows):
    from sklearn.feature_extraction.text import CountVectorizer

    return lambda: CountVectorizer().fit_transform(rows)


def extraction(call=termex.extract, threads=1, **options):
    def prepare(rows):
        call(["Load the model.", "Load it now."], threads=threads, **options)
        return lambda: call(rows, threads=threads, **options)

    return prepare


def by_group(rows):
    groups = [number % 12 for number in range(len(rows))]
    termex.extract("Load the model.")
    return lambda: termex.extract(rows, by=groups, threads=1)


def from_arrow(rows):
    import pyarrow

    return extraction()(pyarrow.array(rows))


JOBS = {
    "CountVectorizer": count_words,
    "extract": extraction(),
    "extract, two threads": extraction(threads=2),
    "extract, Arrow column": from_arrow,
    "extract, tfidf": extraction(score="tfidf"),
    "extract, domain": extraction(score="domain"),
    "extract, by 12 groups": by_group,
    "extract, per_row": extraction(per_row=True),
    "locate": extraction(termex.locate),
}


def first_pass(name, rows):
    job = JOBS[name](rows)
    return best_time(job, runs=1)


def best_first_passes(rows):
    """Take the jobs in turn, so that a slow minute of the machine falls on all alike."""
    rounds = [{name: in_new_process(first_pass, name, rows) for name in JOBS} for _ in range(3)]
    return {name: min(times[name] for times in rounds) for name in JOBS}


def compare_calls(data):
    small, large = (corpus.rows(data, words) for words in (SMALL, LARGE))
    times = [best_first_passes(rows) for rows in (small, large)]
    header = ["Call"]
    for rows in (small, large):
        header += [f"{corpus.word_count(rows):,} words", "Against CountVectorizer"]
    table = [
        [name]
        + [
            cell
            for seconds in times
            for cell in (
                f"{seconds[name]:.3f} s",
                f"{seconds['CountVectorizer'] / seconds[name]:.2f}x",
            )
        ]
        for name in JOBS
    ]
    print_table("Extraction, one thread unless stated", header, table)


def streamed(rows, laps):
    """Return the seconds and the peak megabytes that extraction adds to a process."""

    def megabytes(field):
        return int(Path("/proc/self/status").read_text().split(field)[1].split()[0]) / 1000

    before = megabytes("VmRSS:")
    stream = (row for _ in range(laps) for row in rows)
    seconds = best_time(lambda: termex.extract(stream, threads=1), runs=1)
    return seconds, megabytes("VmHWM:") - before


def compare_sizes(data):
    rows = corpus.rows(data, LARGE)
    inputs = {
        "The large input": (rows, 1),
        "The same, ten times over": (rows, 10),
        "The same, six times over in one row": (["\n".join(rows * 6)], 1),
        "A log of a million unique IDs": ([f"Job {n} failed on a{n:x}z" for n in range(10**6)], 1),
    }
    table = []
    for name, (texts, laps) in inputs.items():
        seconds, megabytes = in_new_process(streamed, texts, laps)
        words = corpus.word_count(texts) * laps
        table.append([name, f"{words:,}", f"{seconds:.2f} s", f"{megabytes:.0f} MB"])
    print_table("Time and memory by size", ["Input", "Words", "Time", "Added memory"], table)


def apply_to_rows(rows):
    """Return the microseconds a row of Counter, of termex, and of termex after a million calls."""
    import pandas

    column = pandas.Series(rows)
    objects = column.astype(object)
    termex.extract("Load the model.")
    times = [
        best_time(lambda: objects.apply(lambda text: Counter(text.split())), runs=1),
        best_time(lambda: column.apply(termex.extract), runs=1),
    ]
    laps = range(1_000_000 // len(rows))
    *_, last = (best_time(lambda: column.apply(termex.extract), runs=1) for _ in laps)
    return [1e6 * seconds / len(rows) for seconds in (*times, last)]


def compare_apply(data):
    counter, first, late = in_new_process(apply_to_rows, corpus.short_rows(data, 50_000))
    print_table(
        "A call for each of 50,000 short rows",
        ["Call", "Time a row", "Cost against Counter"],
        [
            [name, f"{micros:.1f} µs", f"{micros / counter:.1f}x"]
            for name, micros in (
                ("apply(lambda s: Counter(s.split()))", counter),
                ("apply(termex.extract)", first),
                ("The same, around the millionth call", late),
            )
        ],
    )


def main(data):
    compare_calls(data)
    compare_apply(data)
    compare_sizes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
