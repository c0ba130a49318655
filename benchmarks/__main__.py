"""Run every benchmark in turn: python -m benchmarks DATA_FOLDER NLTK_DATA

It prints the tables of docs/benchmarks.md, and draws that page's chart.
"""

import argparse
import subprocess
import sys
from pathlib import Path

CHART = Path(__file__).parents[1] / "docs" / "speed-and-accuracy.svg"
GUIDE = "/usr/share/doc/installation-guide-amd64"


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("data", metavar="DATA_FOLDER")
    add("nltk", metavar="NLTK_DATA")
    add("--tika", default=sys.executable, metavar="PYTHON", help="one with the peers for documents")
    add("--doc2dict", default=sys.executable, metavar="PYTHON", help="one with doc2dict")
    add("--pdfs", metavar="FOLDER", help="longer PDF files for the outline benchmark")
    add("--guide", default=GUIDE, metavar="FOLDER", help="Debian's installation guide")
    add("--only", nargs="+", metavar="NAME", help="run just these")
    args = parser.parse_args()
    arguments = {
        "accuracy": [args.data, args.nltk, "--chart", CHART],
        "calls": [args.nltk],
        "csv_file": [args.nltk, "1"],
        "terms": [args.nltk],
        "lookup": [args.nltk],
        "ranking": [args.data],
        "keywords": [args.data],
        "themes": [args.data, args.nltk],
        "abbreviations": [args.data],
        "describing": [args.data],
        "languages": [args.guide],
        "storage": [args.data],
        "outputs": [args.data],
        "report": [args.data],
        "documents": [args.data, "--peers", args.tika],
        "outline": [args.data, "--peer", args.doc2dict, *(["--pdfs", args.pdfs] * bool(args.pdfs))],
        "facts": [args.data],
        "trends": [args.nltk],
        "postgres": [args.nltk],
        "spark": [args.nltk],
    }
    failed = [
        name
        for name in args.only or arguments
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments[name]]).returncode
    ]
    return f"These failed: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(main())
