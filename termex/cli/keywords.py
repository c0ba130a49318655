"""Find the best few terms of each row or document, and pass its other columns through."""

import argparse

from termex.api.keywords import KeywordFinder, KeywordOptions
from termex.cli.command import Command, add_row_arguments

EXAMPLES = """termex keywords articles.csv --column text --keep title --top 5
termex keywords papers/ -o keywords.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_row_arguments(parser, KeywordOptions, table="keywords", keep=True)


def run(args: argparse.Namespace) -> None:
    with Command(args, KeywordOptions) as command:
        finder = KeywordFinder(**command.options)
        command.write_rows(finder.job.schema, finder.run)
