"""Count the terms of a list in each row, and pass the row's other columns through."""

import argparse

from termex.api.lookup import Lookup, MatchOptions
from termex.cli.command import Command, add_package_arguments, add_row_arguments
from termex.cli.options import add_term_list
from termex.errors import OptionError
from termex.outputs.terminal import say
from termex.sources.columns import listed
from termex.sources.dtsx import read_lookup
from termex.sources.selection import Selection
from termex.terms.lookup.job import QuotedMatches

EXAMPLES = """termex lookup tickets.csv --term "customer service"
termex lookup tickets.xlsx --column text --keep id --terms terms.csv -o mentions.xlsx
termex lookup blogs.csv --dtsx package.dtsx --terms "mssql+pyodbc://warehouse" """


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terms = add_row_arguments(parser, MatchOptions, table="matches", keep=True)
    add_term_list(terms)
    add_package_arguments(terms)
    terms.add_argument("--term-column", metavar="NAME", help="default: Term")
    terms.add_argument("--frequency-column", metavar="NAME", help="default: Frequency")


def run(args: argparse.Namespace) -> None:
    if not (args.terms or "".join(args.term or ()).strip()):
        raise OptionError("Say what to look for, with --term TEXT or --terms SOURCE.")
    with Command(args, MatchOptions) as command:
        package = command.read_package(read_lookup, "terms")
        keep, aliases = args.keep, None
        if keep is None and package.keep is not None:
            keep, aliases = list(package.keep), list(package.keep.values())
            if keep:
                say(f"{args.dtsx} passes through: {listed(keep)}. --keep chooses other columns.")
        command.selection = Selection(args.column or (), keep=keep, suggested=package.columns)
        lookup = Lookup(command.terms(), **command.options)
        if args.term and keep is None and command.out.is_terminal:
            # Someone who asks for the rows behind a number wants to read them.
            lookup.job = lookup.job.replace(records=QuotedMatches, schema=QuotedMatches.schema)
        term = args.term_column or package.term_column
        frequency = args.frequency_column or package.score_column
        command.write_rows(lookup.job.schema, lookup.run, aliases, Term=term, Frequency=frequency)
