"""What a report costs to make and to use: python -m benchmarks.report DATA_FOLDER

DATA_FOLDER holds messages/banking77.csv, filings/*.html.gz, acter/ and the treebanks. The page is
timed in Chromium, driven by Selenium.
"""

import csv
import gzip
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import termex
from benchmarks.measure import best_time, print_table
from benchmarks.storage import command, peak_megabytes, run_time

MANY_ROWS = 250_000, 1_000_000
# Each script does what a reader would, and ends when the page has been laid out again.
ACTIONS = {
    "Search and clear": "for (search.value of ['tax', '']) search.oninput()",
    "Sort by term": "document.querySelectorAll('#head button')[1].click()",
    "Choose a term": "document.querySelector('#rows .term button').click()",
    "Tick a term": "document.querySelector('#rows input').click()",
}


def paragraphs(data: Path) -> Iterator[str]:
    for path in sorted((data / "filings").glob("*.html.gz")):
        yield from termex.read(gzip.decompress(path.read_bytes())).text.split("\n\n")
    for path in sorted((data / "acter").glob("*/texts/*.txt")):
        yield from path.read_text("utf-8").splitlines()
    for path in sorted(data.glob("*/*.conllu.gz")):
        yield from re.findall("^# text = (.*)", gzip.decompress(path.read_bytes()).decode(), re.M)


def save(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text"], *([text] for text in texts)])
    return path


def make_cases(data: Path, folder: Path) -> Iterator[tuple[str, Path, str]]:
    banking = data / "messages" / "banking77.csv"
    yield "Banking messages", banking, ""
    yield "The same in 77 groups", banking, "--by category --against rest"
    with banking.open(encoding="utf-8", newline="") as file:
        messages = [row["text"] for row in csv.DictReader(file)]
    chance = random.Random(0)
    for count in MANY_ROWS:
        # Two messages run together, so that hardly a sentence repeats.
        pairs = (chance.sample(messages, 2) for _ in range(count))
        texts = (f"{first.rstrip('.?!')}, {second}" for first, second in pairs)
        yield f"{count:,} rows of them", save(folder / "many.csv", texts), ""
    prose = save(folder / "prose.csv", paragraphs(data))
    yield "Filings, papers and web text", prose, ""
    yield "The same, every candidate", prose, "--score domain --threshold 1"


def time_making(data: Path, table: Path, page: Path) -> None:
    rows = []
    for name, source, flags in make_cases(data, page.parent):
        runs = [command(source, *flags.split(), "--overwrite", "-o", str(o)) for o in (table, page)]
        plain, report = map(run_time, runs)
        terms = table.read_bytes().count(b"\n") - 1
        times = f"{plain:.2f}", f"{report:.2f}", f"{report / plain:.2f}"
        peaks = " / ".join(map(peak_megabytes, runs))
        rows.append((name, f"{terms:,}", *times, peaks, f"{page.stat().st_size / 1e6:.1f}"))
    header = ["Input", "Terms", "To CSV, s", "To HTML, s", "Ratio", "Peak MB", "Page MB"]
    print_table("Making a report, with start-up", header, rows)


def time_using(page: Path) -> None:
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(flag)
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as browser:
        rows = [("Open", 1000 * best_time(lambda: browser.get(page.as_uri())))]
        for name, action in ACTIONS.items():
            script = f"""const start = performance.now(); {action};
                document.body.offsetHeight; return performance.now() - start"""
            rows.append((name, browser.execute_script(script)))
    print_table("Using the last page", ["Action", "ms"], [(n, f"{ms:.0f}") for n, ms in rows])


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        time_making(data, Path(folder, "terms.csv"), page)
        time_using(page)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
