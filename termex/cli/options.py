"""Options that several commands share."""

import argparse

from termex.storage import ReadOptions
from termex.storage.addresses import READABLE


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def add_table_arguments(parser: argparse.ArgumentParser, *, formats: tuple[str, ...] = ()) -> None:
    """Add the options that say how to read a table. `formats` are more choices of --format."""
    group = parser.add_argument_group("reading a table")
    group.add_argument("--table", metavar="NAME", help="the database table or view to read")
    group.add_argument("--query", metavar="SQL", help="the database query to read")
    group.add_argument("--sheet", metavar="NAME", help="the Excel sheet, by name or from 1")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1250")
    group.add_argument("--delimiter", metavar="CHAR", help='one character, "tab" or "none"')
    group.add_argument(
        "--no-header", action="store_true", help="the first row is data; columns are 1, 2, ..."
    )
    group.add_argument(
        "--format", choices=(*READABLE, *formats), help="what the extension does not tell"
    )


def read_options(args: argparse.Namespace) -> ReadOptions:
    """Return what `add_table_arguments` collected."""
    return ReadOptions(
        table=args.table,
        query=args.query,
        sheet=args.sheet,
        encoding=args.encoding,
        delimiter=args.delimiter,
        format=args.format,
        header=not args.no_header,
    )
