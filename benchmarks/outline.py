"""From a document to its nested dictionary: CPU time beside doc2dict, for HTML and for PDF.

    python -m benchmarks.outline DATA_FOLDER --peer PYTHON [--pdfs FOLDER]

DATA_FOLDER/filings holds SEC filings as .html.gz, and DATA_FOLDER/documents/pdf holds PDF files;
--pdfs adds a folder of longer ones. doc2dict runs only with an old PDFium, so --peer names the
Python of an environment made with `pip install doc2dict==0.7.3 pypdfium2==4.30.1`.
"""

import argparse
import gzip
import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import best_time, print_table

Outliner = Callable[[bytes], object]


def _termex(is_pdf: bool) -> Outliner:
    import termex

    return lambda data: termex.read(data).to_dict()


def _doc2dict(is_pdf: bool) -> Outliner:
    from doc2dict import html2dict, pdf2dict

    return pdf2dict if is_pdf else html2dict


TOOLS = {"termex": _termex, "doc2dict": _doc2dict}


def _load(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def measure(tool: str, paths: list[Path]) -> list[float | None]:
    """Return the CPU seconds for each file, or None where the tool fails."""
    seconds: list[float | None] = []
    for path in paths:
        job = partial(TOOLS[tool](path.suffix == ".pdf"), _load(path))
        try:
            seconds.append(best_time(job, runs=2, clock=time.process_time))
        except Exception:  # an encrypted file, or a fault of the tool's
            seconds.append(None)
    return seconds


def _in_process(python: str, tool: str, paths: list[Path]) -> list[float | None]:
    command = [python, "-m", "benchmarks.outline", "--measure", tool, *map(str, paths)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(output.splitlines()[-1])


def compare(name: str, paths: list[Path], peer: str) -> list[object]:
    """Return a row of the table, over the files that both tools read."""
    ours = _in_process(sys.executable, "termex", paths)
    theirs = _in_process(peer, "doc2dict", paths)
    both = [
        (len(_load(path)) / 1e6, own, other)
        for path, own, other in zip(paths, ours, theirs, strict=True)
        if own is not None and other is not None
    ]
    if not both:
        sys.exit(f"{name}: there is no file that both tools read.")
    size, own, other = map(sum, zip(*both, strict=True))
    counts = f"{len(both)} of {len(paths)}"
    return [name, counts, f"{size:.1f}", f"{own:.2f}", f"{other:.2f}", f"{other / own:.1f}x"]


def main() -> None:
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(sys.argv[2], list(map(Path, sys.argv[3:])))))
        return
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", required=True, metavar="PYTHON")
    parser.add_argument("--pdfs", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    sets = {
        "HTML filings": args.data.glob("filings/*.html.gz"),
        "Short PDF files": args.data.glob("documents/pdf/*.pdf"),
        **({"Long PDF files": args.pdfs.glob("*.pdf")} if args.pdfs else {}),
    }
    print_table(
        "Document to dictionary",
        ["Input", "Files", "MB", "termex, CPU s", "doc2dict, CPU s", "Ratio"],
        [compare(name, sorted(paths), args.peer) for name, paths in sets.items()],
    )


if __name__ == "__main__":
    main()
