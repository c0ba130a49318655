"""From a CSV file to sorted counts, with start-up: python -m benchmarks.csv_file NLTK_DATA [GB]

With GB, a file of that size is also made, in which made-up names give five million terms a GB.
"""

import csv
import random
import subprocess
import sys
import tempfile
from itertools import count, cycle
from pathlib import Path

from benchmarks import corpus
from benchmarks.measure import print_table, with_bytecode

DUCKDB = """import duckdb, sys
duckdb.sql(f'''copy (select word, count(*) as n from (select unnest(string_split(lower(text), ' '))
as word from read_csv('{sys.argv[1]}')) group by word having n > 1 order by n desc)
to '{sys.argv[2]}' ''')"""
# A child's own record of its peak starts at its parent's size, so a small parent asks for it.
USAGE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"""
SYLLABLES = [first + vowel for first in "bdfgklmnprstvz" for vowel in "aeiou"]
BYTES_A_NAME = 390


def write_varied(path: Path, texts: list[str], size: int) -> None:
    """Each name adds about two terms: itself, and the phrase that it starts."""
    chance, names = random.Random(0), 0
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        written = writer.writerow(["id", "text"])
        for number, text in zip(count(), cycle(texts)):
            while names < written // BYTES_A_NAME:
                text += f" The {''.join(chance.choices(SYLLABLES, k=4)).title()}x plant closed."
                names += 1
            written += writer.writerow([number, text])
            if written >= size:
                return


def compare(title: str, path: Path, runs: int) -> None:
    out = str(path.with_name("out.csv"))
    commands = {
        "termex extract": ["-m", "termex", "extract", str(path), "-o", out, "--overwrite"],
        "DuckDB: lower, split, GROUP BY": ["-c", DUCKDB, str(path), out],
    }
    environment = with_bytecode(path)
    found: dict[str, list[list[float]]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            arguments = [sys.executable, "-c", USAGE, sys.executable, *command]
            found[name].append(
                [*map(float, subprocess.check_output(arguments, env=environment).split())]
            )
    rows = [
        (name, f"{seconds:.2f}", f"{cpu:.2f}", f"{peak:,.0f}")
        for name, (seconds, cpu, peak) in (
            (name, map(min, zip(*r, strict=True))) for name, r in found.items()
        )
    ]
    print_table(
        f"{title} ({path.stat().st_size / 1e6:,.0f} MB)",
        ["Command", "Seconds", "CPU seconds", "Peak MB"],
        rows,
    )


def main(nltk_data: Path, gigabytes: float = 0) -> None:
    texts = corpus.rows(nltk_data, 2_900_000)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
        compare(f"{corpus.word_count(texts):,} words", path, runs=7)
        if gigabytes:
            write_varied(path, texts, int(gigabytes * 1e9))
            compare("Varied text", path, runs=1)


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *map(float, sys.argv[2:]))
