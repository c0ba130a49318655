"""Find the nouns and noun phrases in a table or in documents, and score them."""

import argparse
from typing import Any

from termex.api.extract import Extractor
from termex.cli.command import Command, add_package_arguments, add_row_arguments
from termex.cli.inputs import read_options
from termex.cli.options import Once, as_flag, check_companions
from termex.errors import OptionError
from termex.options import OWN_SIDES, REST, ExtractOptions
from termex.outputs.formats import FORMATS, TABLES
from termex.outputs.terminal import say
from termex.results import DETAILS, Column, Matches, Subject, Terms
from termex.sources.addresses import format_of
from termex.sources.dtsx import read_extraction
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions

EXAMPLES = """termex extract tickets.csv
termex extract tickets.xlsx --column text --mode phrases --top 50 --details -o terms.xlsx
termex extract tickets.csv --by product --against rest
termex extract tickets.csv --by opened --every month --against earlier
termex extract tickets.csv -o report.html
termex extract reports/ --section item1a --score domain
termex extract postgresql://host/shop --query "select body from reviews" -o terms.csv"""

_NO_TERMS = "No terms were found. Check the column, or keep rare terms with --threshold 1."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terms = add_row_arguments(parser, ExtractOptions, table="terms")
    add_package_arguments(terms)
    terms.add_argument("--term-column", metavar="NAME", help="default: Term")
    terms.add_argument("--score-column", metavar="NAME", help="default: Score, or Frequency")
    add = parser.add_argument_group("rows, groups and comparisons").add_argument
    add("--per-row", action="store_true", help="give each row's terms, with its other columns")
    keeping = "with --per-row, pass only this column on; with --details, name examples by it"
    add("--keep", action="append", metavar="C", help=keeping)
    add("--by", action=Once, metavar="C", help="give the terms for each value of this column")
    contrast = 'rank by contrast with another input, the "rest" of the groups, or "earlier" periods'
    add("--against", action=Once, nargs="?", const=REST, metavar="OTHER", help=contrast)
    add("--against-table", metavar="T", help="its table, view or sheet")
    add("--against-query", metavar="SQL", help="its database query")
    add("--against-column", action="append", metavar="C", help="its text (default: as --column)")


def run(args: argparse.Namespace) -> None:
    check_companions(
        args, against_table="against", against_query="against", against_column="against"
    )
    with Command(args, ExtractOptions, suffixes=TABLES if args.per_row else FORMATS) as command:
        package = command.read_package(read_extraction, "exclude")
        if package.reference and not args.exclude:
            raise OptionError(
                f"{args.dtsx} excludes the terms in {package.reference[0] or 'a table'}. "
                "Give that database's URL, or a file of the terms, with --exclude."
            )
        cited = bool(args.details or command.out.format.details)
        if not cited:
            check_companions(args, keep="per_row")
        keep = args.keep if args.per_row else args.keep or ()
        command.selection = Selection(args.column or (), args.by, keep, package.columns, cited)
        source, against = command.source, _other_input(command)
        command.options["details"] = cited
        extractor = Extractor(**command.options)
        extractor.options.check_question(args.by, args.per_row, against, as_flag)
        term = args.term_column or package.term_column
        score = args.score_column or package.score_column
        if args.per_row:
            command.write_rows(Matches.schema, extractor.run_per_row, Term=term, Frequency=score)
            return
        names = {"Term": term, "Score": score, "Group": source.by and source.by.name}
        command.expect(_ranked_columns(source, against, has_details=cited), **names)
        result = _ranked(command, extractor, against)
        if not command.out.format.is_table:
            result.subject = _subject(command)
        command.write(result, **names)
        if not any(columns[0] for columns in result.chunks()):
            say(_NO_TERMS)


def _ranked(command: Command, extractor: Extractor, against: StoredSource | str | None) -> Any:
    source = command.source
    sources = [each for each in (against, source) if isinstance(each, StoredSource)]
    with command.reading(*sources), command.watching_for_boilerplate(*sources):
        return extractor.run(
            command.runner,
            source,
            against,
            is_grouped=source.by is not None,
            counted=command.out.is_terminal,
            for_report=command.out.format.evidence,
        )


def _ranked_columns(
    source: StoredSource, against: StoredSource | str | None, *, has_details: bool
) -> list[Column]:
    left_out = ("OtherShare", "Ratio") if against is None else ()
    details = [Column(*item) for item in DETAILS.items() if has_details and item[0] not in left_out]
    return [*([Column("Group")] if source.by else []), *Terms.schema, *details]


def _subject(command: Command) -> Subject:
    from termex.outputs.report.names import source_name, told_apart

    args, subject = command.args, command.subject()
    source, against = subject.source, args.against
    if against not in (None, *OWN_SIDES):
        against = source_name([against], "query" if args.against_query else args.against_table)
        if against == source:
            source, against = told_apart(args.input[0], args.against, source)
    return subject._replace(source=source, against=against)


def _other_input(command: Command) -> StoredSource | str | None:
    """Open --against. It is read as the input is, as far as it is of its format."""
    args = command.args
    if args.against in (None, *OWN_SIDES):
        return args.against
    format = format_of(args.against)
    reading = read_options(args)
    if format != format_of(args.input[0]):
        reading = ReadOptions()
    if args.against_table or args.against_query:
        place = "sheet" if format == "excel" else "table"
        reading = reading._replace(**{"query": args.against_query, place: args.against_table})
    columns = args.column or command.package.columns
    selection = Selection(args.against_column or (), suggested=columns, flag="--against-column")
    return command.open([args.against], reading, selection)
