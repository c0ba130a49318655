"""Show what is said of each term, such as "declined" or "too small", and in how many rows."""

import argparse

from termex.api.describe import DescribeOptions, Describer
from termex.cli.command import Command, add_row_arguments
from termex.cli.options import add_term_list
from termex.errors import InputError
from termex.sources.addresses import display_name

EXAMPLES = """termex describe tickets.csv
termex describe reviews.xlsx --column text --term battery --term "customer service" -o said.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_term_list(add_row_arguments(parser, DescribeOptions, table="descriptions"), "terms")


def run(args: argparse.Namespace) -> None:
    with Command(args, DescribeOptions, lists=["terms"]) as command:
        describer = Describer(**command.options)
        terms = command.term_list("terms")
        if terms == []:
            raise InputError(f"{display_name(args.terms[0])} lists no terms. Give --terms a list.")
        command.write_whole(describer, terms)
