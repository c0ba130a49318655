"""Find the best few terms of each row or document, and pass its other columns through."""

import argparse
from collections.abc import Iterator

from termex.api.keywords import KeywordFinder, KeywordOptions, Keywords
from termex.cli.command import Run, add_run_arguments
from termex.outputs.terminal import say
from termex.sources.rows import Rows
from termex.terms.tally import foreign_notes

EXAMPLES = """termex keywords articles.csv --column text --keep title --top 5
termex keywords papers/ -o keywords.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser, KeywordOptions, table="keywords", keep=True)


def run(args: argparse.Namespace) -> None:
    with Run(args, KeywordOptions) as run:
        job = KeywordFinder(**run.options).of_rows
        foreign = 0

        def chunks() -> Iterator[tuple[Rows, Keywords]]:
            nonlocal foreign
            for rows, found in run.map_rows(job):
                foreign += found.foreign_rows
                yield rows, found

        run.write(run.beside(Keywords.schema, chunks()))
        for note in foreign_notes(foreign):
            say(note)
