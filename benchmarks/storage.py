"""What files and databases add to extraction: python -m benchmarks.storage DATA_FOLDER

DATA_FOLDER holds messages/banking77.csv. Each row here joins a few of its messages at random.
"""

import csv
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import best_time, print_table
from termex import extract
from termex.outputs.destination import Destination
from termex.outputs.writing import write_table
from termex.sources.columns import Column
from termex.sources.selection import Selection
from termex.sources.source import StoredSource

COLUMNS = [Column("id", "integer"), Column("category"), Column("text")]
SUFFIXES = (".csv", ".tsv", ".csv.gz", ".jsonl", ".parquet", ".avro", ".xlsx", ".db")
SMALL_ROWS, FORMAT_ROWS, LARGE_ROWS = 3_000, 20_000, 500_000
# A child's own record of its peak starts at its parent's size, so a small parent asks for it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def make_table(messages: Sequence[str], count: int) -> list[list]:
    chance = random.Random(0)
    texts = [" ".join(chance.choices(messages, k=4)) for _ in range(count)]
    return [list(range(count)), [f"group {n % 20}" for n in range(count)], texts]


def save(path: Path, table: list[list], count: int) -> Path:
    with write_table(Destination(path, overwrite=True), COLUMNS) as writer:
        writer.write_columns([column[:count] for column in table])
    return path


def read_texts(path: Path) -> int:
    with StoredSource([path], None, Selection(["text"])) as corpus:
        return sum(len(rows.numbers) for rows in corpus.rows())


def command(path: Path, *flags: str) -> list[str]:
    return [sys.executable, "-m", "termex", "extract", str(path), "--column", "text", *flags]


def run_time(arguments: list[str], runs: int = 3) -> float:
    return best_time(lambda: subprocess.run(arguments, check=True, capture_output=True), runs=runs)


def peak_megabytes(arguments: list[str]) -> str:
    if sys.platform != "linux":
        return "not measured"
    return f"{int(subprocess.check_output([sys.executable, '-c', PEAK, *arguments])) / 1024:.0f}"


def time_start(folder: Path, table: list[list]) -> None:
    ours = run_time(command(save(folder / "small.csv", table, SMALL_ROWS)), runs=5)
    pandas = run_time([sys.executable, "-c", "import pandas"], runs=5)
    rows = [(f"termex extract, {SMALL_ROWS:,} rows", ours), ("import pandas", pandas)]
    print_table("Start-up", ["Process", "Seconds"], [(name, f"{s:.3f}") for name, s in rows])


def time_formats(folder: Path, table: list[list]) -> None:
    rows = []
    for suffix in SUFFIXES:
        path = folder / f"format{suffix}"
        writing = best_time(lambda path=path: save(path, table, FORMAT_ROWS), runs=2)
        reading = best_time(lambda path=path: read_texts(path), runs=2)
        rows.append((suffix, f"{FORMAT_ROWS / reading:,.0f}", f"{FORMAT_ROWS / writing:,.0f}"))
    print_table("Each format", ["Format", "Rows read a second", "Rows written a second"], rows)


def time_large(folder: Path, table: list[list]) -> None:
    paths = [save(folder / f"large{suffix}", table, LARGE_ROWS) for suffix in (".csv", ".parquet")]
    rows = []
    for threads in (1, 2):
        memory = best_time(lambda threads=threads: extract(table[2], threads=threads), runs=2)
        rows.append(("a list in memory", threads, f"{memory:.2f}", "100%", ""))
        for path in paths:
            arguments = command(path, "--threads", str(threads))
            seconds = run_time(arguments, runs=2)
            peak = peak_megabytes(arguments) if threads == 2 else ""
            rows.append((path.suffix, threads, f"{seconds:.2f}", f"{memory / seconds:.0%}", peak))
    title = f"{LARGE_ROWS:,} rows ({paths[0].stat().st_size / 1e6:.0f} MB), with start-up"
    print_table(title, ["Input", "Threads", "Seconds", "Speed", "Peak MB"], rows)


def main(data: Path) -> None:
    with (data / "messages" / "banking77.csv").open(encoding="utf-8", newline="") as file:
        table = make_table([record["text"] for record in csv.DictReader(file)], LARGE_ROWS)
    with tempfile.TemporaryDirectory() as folder:
        for part in (time_start, time_formats, time_large):
            part(Path(folder), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
