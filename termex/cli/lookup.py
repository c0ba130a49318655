"""Count the terms of a list in each row, and pass the row's other columns through."""

import argparse
from functools import partial
from typing import Any, NamedTuple

from termex.api.lookup import Lookup, MatchOptions
from termex.cli.command import Run, add_package_arguments, add_run_arguments
from termex.cli.options import add_term_list
from termex.errors import InputError, OptionError
from termex.outputs.terminal import say
from termex.results import RowRecords
from termex.sources.addresses import display_name
from termex.sources.columns import listed
from termex.sources.dtsx import read_lookup
from termex.sources.selection import Selection

EXAMPLES = """termex lookup tickets.csv --term "customer service"
termex lookup tickets.xlsx --column text --keep id --terms terms.csv -o mentions.xlsx
termex lookup blogs.csv --dtsx package.dtsx --terms "mssql+pyodbc://warehouse" """


class _Quote(NamedTuple):
    row: int
    term: str
    frequency: int
    text: str


class _Quotes(RowRecords[_Quote], record=_Quote):
    pass


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terms = add_run_arguments(parser, MatchOptions, table="matches", keep=True)
    add_term_list(terms, "terms")
    add_package_arguments(terms)
    terms.add_argument("--term-column", metavar="NAME", help="default: Term")
    terms.add_argument("--frequency-column", metavar="NAME", help="default: Frequency")


def run(args: argparse.Namespace) -> None:
    if not (args.terms or "".join(args.term or ()).strip()):
        raise OptionError("Say what to look for, with --term TEXT or --terms SOURCE.")
    with Run(args, MatchOptions, lists=["terms"]) as run:
        package = run.read_package(read_lookup, "terms")
        keep, aliases = args.keep, None
        if keep is None and package.keep is not None:
            keep, aliases = list(package.keep), list(package.keep.values())
            if keep:
                say(f"{args.dtsx} passes through: {listed(keep)}. --keep chooses other columns.")
        run.selection = Selection(args.column or (), keep=keep, suggested=package.columns)
        if not (terms := run.term_list("terms")):
            raise InputError(f"{display_name(args.terms[0])} lists no terms. Give --terms a list.")
        job: Any = Lookup(terms, **run.options)
        if args.term and keep is None and run.out.is_terminal:
            job = partial(_quoted, job)
        run.write(
            run.beside(job([]).schema, run.map_rows(job), aliases),
            Term=args.term_column or package.term_column,
            Frequency=args.frequency_column or package.score_column,
        )


def _quoted(lookup: Lookup, texts: Any) -> _Quotes:
    """Someone who asks for the rows behind a number wants to read them."""
    found = lookup(texts)
    strings = texts if isinstance(texts, list) else texts.to_pylist()
    return _Quotes(*found.columns(), [strings[row] for row in found.rows])
