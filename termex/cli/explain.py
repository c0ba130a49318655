"""Show how a text is read: each word's tag and stem, and what becomes of each candidate."""

import argparse
from itertools import groupby

from termex.cli.options import given, positive
from termex.cli.terminal import console, grid, say
from termex.extract import Extractor
from termex.storage.term_lists import read_reference
from termex.terms.explanation import Words
from termex.terms.options import MODES, SCORES

EXAMPLES = """termex explain "Two new blue bicycles aren't sold in Seattle."
termex explain "The data validation failed" --mode phrases --exclude noise.txt"""

_OPTIONS = ("mode", "score", "max_length", "case_sensitive", "ascii_only", "dictionary")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="+", metavar="TEXT", help="the text, in quotes")
    add("--mode", choices=MODES, type=str.lower, help="default: both")
    add("--score", choices=tuple(SCORES), type=str.lower, help="domain has more candidates")
    add("--max-length", type=positive, metavar="N", help="the most words in a term (default: 12)")
    add("--case-sensitive", action="store_true", help="keep Apple from apple")
    add("--ascii-only", action="store_true", help="end a sentence at any other character")
    add("--exclude", action="append", metavar="SOURCE", help="a file or database of noise terms")
    add("--dictionary", metavar="FILE", help="your own nouns and spellings")


def run(args: argparse.Namespace) -> None:
    exclusions = read_reference(args.exclude or [], None, None, on_note=say)
    extractor = Extractor(**given(args, _OPTIONS), exclude=exclusions)
    words, outcomes = extractor.explain(" ".join(args.text))
    screen = console()
    screen.print(grid(["Sentence", "Word", "Tag", "Stem"], _rows(words), numeric=[False] * 4))
    screen.print()
    verdicts = [(term, "kept" if kept else "dropped", reason) for term, kept, reason in outcomes]
    screen.print(grid(["Candidate", "Outcome", "Because"], verdicts, numeric=[False] * 3))


def _rows(words: Words) -> list[tuple[str, ...]]:
    """Return a row for each word, and an empty one at each boundary."""
    rows: list[tuple[str, ...]] = []
    for sentence, members in groupby(words, lambda word: word.sentence):
        rows += [(str(sentence + 1), word.text, word.tag, word.stem) for word in members]
        rows.append(("", "", "", ""))
    return rows[:-1]
