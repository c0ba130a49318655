"""Show what is said of each term, such as "declined" or "too small", and in how many rows."""

import argparse

from termex.api.describe import DescribeOptions, Describer
from termex.cli.command import Command, add_row_arguments
from termex.cli.options import Once, add_term_list, as_flag

EXAMPLES = """termex describe tickets.csv
termex describe tickets.csv --by opened --every month
termex describe reviews.xlsx --column text --term battery --term "customer service" -o said.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terms = add_row_arguments(parser, DescribeOptions, table="descriptions")
    add_term_list(terms)
    terms.add_argument("--by", action=Once, metavar="C", help="say it for each value of a column")


def run(args: argparse.Namespace) -> None:
    with Command(args, DescribeOptions) as command:
        describer = Describer(**command.options)
        describer.options.check_question(args.by, False, None, as_flag)
        command.write_whole(describer, command.terms() or None, args.by is not None)
