"""The flags that say what text to read, and how."""

import argparse
from typing import Any

from termex.cli.options import add_option_arguments, check_companions
from termex.cli.reading_limits import add_reading_arguments
from termex.options import DateOptions
from termex.sources.formats import DOCUMENTS, FORMATS
from termex.sources.table import ReadOptions


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        nargs="+",
        metavar="INPUT",
        help='a table\'s file, a database URL, "-" for standard input, a document or a folder',
    )
    group = parser.add_argument_group("reading a table")
    group.add_argument(
        "--column", action="append", metavar="C", help="a column of text, by name or from 1"
    )
    add_table_arguments(group)
    group.add_argument(
        "--no-header", action="store_true", help="the first row is data; columns are 1, 2, ..."
    )
    group.add_argument(
        "--format", choices=(*FORMATS, DOCUMENTS), help="what the extension does not tell"
    )
    group.add_argument("--errors", metavar="FILE", help="put bad rows here, and go on")
    add_reading_arguments(parser)
    group = parser.add_argument_group("sections of documents")
    group.add_argument("--section", metavar="TITLE", help="read only this section, such as item1a")
    group.add_argument("--mapping", metavar="M", help="the name or file of a section mapping")


def add_table_arguments(group: Any) -> None:
    example = 'read only the rows that pass, as in "rating<=2"; may be repeated'
    group.add_argument("--where", action="append", metavar="TEST", help=example)
    add_option_arguments(group, DateOptions)
    group.add_argument("--table", metavar="NAME", help="the database table or view to read")
    group.add_argument("--query", metavar="SQL", help="the database query to read")
    group.add_argument("--sheet", metavar="NAME", help="the Excel sheet, by name or from 1")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1250")
    group.add_argument("--delimiter", metavar="CHAR", help='one character, "tab" or "none"')


def conditions(args: argparse.Namespace) -> list[Any]:
    if not getattr(args, "where", None):
        if not hasattr(args, "every") and hasattr(args, "dates"):
            check_companions(args, dates="where")
        return []
    from termex.cli.conditions import Condition

    return [Condition.parse(text, args.dates) for text in args.where]


def read_options(args: argparse.Namespace) -> ReadOptions:
    given = {name: value for name, value in vars(args).items() if name in ReadOptions._fields}
    return ReadOptions(**given, header=not args.no_header)
