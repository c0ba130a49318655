"""Show how a text is read: each word's tag and stem, and what becomes of each candidate."""

import argparse
from itertools import groupby

from termex.api.extract import Extractor
from termex.cli.options import add_option_arguments, given_options
from termex.options import TermOptions
from termex.outputs.terminal import console, grid
from termex.results import Words

EXAMPLES = """termex explain "Two new blue bicycles aren't sold in Seattle."
termex explain "The data validation failed" --mode phrases --exclude noise.txt"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the text, in quotes")
    add_option_arguments(parser, TermOptions)


def run(args: argparse.Namespace) -> None:
    extractor = Extractor(**given_options(args, TermOptions))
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
