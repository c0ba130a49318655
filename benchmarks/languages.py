"""Other languages, beside spaCy's whole pipeline: python -m benchmarks.languages GUIDE_FOLDER

GUIDE_FOLDER is that of Debian's package installation-guide-amd64, with a folder for each language.
The rows are the paragraphs of each translation. Each figure is a first pass in a new process,
once the pipeline is loaded.
"""

import subprocess
import sys
from pathlib import Path

import termex
from benchmarks.measure import best_time, print_table
from termex.languages.pipelines import installed_name

FOLDERS = {code: code for code in ("de", "es", "fr", "it", "ja", "nl", "pt")} | {"zh": "zh_CN"}


def paragraphs(folder):
    texts = (termex.read(page).text for page in sorted(folder.glob("*.html")))
    return [line for text in texts for line in text.splitlines() if len(line) > 40]


def whole_pipeline(rows, code):
    import spacy

    nlp = spacy.load(installed_name(code))
    nlp("termex")
    return best_time(lambda: sum(map(len, nlp.pipe(rows, batch_size=64))), runs=1)


def extract(rows, code, threads):
    for count in (1, 500):  # to load the pipeline here and for each thread
        termex.extract(["termex" + " " * 1000] * count, language=code, threads=threads)
    return best_time(lambda: termex.extract(rows, language=code, threads=threads), runs=1)


def first_pass(guide, code, threads):
    """Return the seconds of termex on so many threads, or with none those of the peer."""
    command = [sys.executable, "-m", __spec__.name, guide, code, str(threads)]
    return float(subprocess.check_output(command))


def main(guide, code=None, threads=None):
    if code:
        rows = paragraphs(Path(guide, FOLDERS[code]))
        print(extract(rows, code, int(threads)) if int(threads) else whole_pipeline(rows, code))
        return
    table = []
    for code in FOLDERS:
        peer, *times = (first_pass(guide, code, threads) for threads in (0, 1, 2))
        ratios = (f"{own:.1f} s ({peer / own:.1f}x)" for own in times)
        table.append([code, f"{peer:.1f} s", *ratios])
    header = ["Language", "nlp.pipe", "termex, one core", "termex, two cores"]
    print_table("A translated manual", header, table)


if __name__ == "__main__":
    main(*sys.argv[1:])
