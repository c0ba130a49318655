"""List each abbreviation that the text defines, with its long form and how often it is used."""

import argparse

from termex.api.abbreviations import (
    AbbreviationOptions,
    Abbreviations,
    count_abbreviations,
    list_abbreviations,
)
from termex.cli.command import Run, add_run_arguments
from termex.terms.abbreviations.uses import AbbreviationCounts

EXAMPLES = """termex abbreviations manuals/
termex abbreviations papers.csv --column abstract --threshold 2 -o abbreviations.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser, AbbreviationOptions, table="abbreviations")


def run(args: argparse.Namespace) -> None:
    with Run(args, AbbreviationOptions) as run:
        run.expect(Abbreviations.schema)
        total = AbbreviationCounts()
        for counts in run.map(count_abbreviations):
            total.absorb(counts)
        run.write(list_abbreviations(total, args.threshold, args.top))
