"""List each abbreviation that the text defines, with its long form and how often it is used."""

import argparse

from termex.api.abbreviations import AbbreviationFinder, AbbreviationOptions
from termex.cli.command import Command, add_row_arguments

EXAMPLES = """termex abbreviations manuals/
termex abbreviations papers.csv --column abstract --threshold 2 -o abbreviations.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_row_arguments(parser, AbbreviationOptions, table="abbreviations")


def run(args: argparse.Namespace) -> None:
    with Command(args, AbbreviationOptions) as command:
        command.write_whole(AbbreviationFinder(**command.options))
