"""Find the nouns and noun phrases in a table or in documents, and score them."""

import argparse
from typing import Any

from termex.cli import inputs, rankings
from termex.cli.matches import write_matches
from termex.cli.options import add_matching_arguments, given, package_settings, positive
from termex.cli.output import add_output_arguments, destination
from termex.cli.terminal import say
from termex.errors import OptionError
from termex.extract import Extractor
from termex.storage import ReadOptions, addresses
from termex.storage.corpus import Corpus, Selection
from termex.storage.dtsx import Settings, read_extraction
from termex.storage.term_lists import read_reference
from termex.terms.rows import Chunk

EXAMPLES = """termex extract tickets.csv
termex extract tickets.xlsx --column text --mode phrases --score tfidf -o terms.xlsx
termex extract tickets.csv --by product --against rest
termex extract reports/ --section item1a --score domain
termex extract postgresql://host/shop --query "select body from reviews" -o terms.csv"""

_REST = "rest"
_OPTIONS = (
    "mode",
    "score",
    "threshold",
    "max_length",
    "case_sensitive",
    "ascii_only",
    "dictionary",
    "threads",
)
# The option that each of these belongs to.
_NEEDS = {
    "exclude_table": "exclude",
    "exclude_column": "exclude",
    "against_table": "against",
    "against_query": "against",
    "against_column": "against",
    "keep": "per_row",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_input_arguments(parser)
    add = (terms := parser.add_argument_group("terms")).add_argument
    add("--mode", choices=("nouns", "phrases", "both"), type=str.lower, help="default: both")
    scores = ("frequency", "tfidf", "domain")
    add("--score", choices=scores, type=str.lower, help="default: frequency")
    add("--threshold", type=positive, metavar="N", help="the least frequency (default: 2)")
    add("--max-length", type=positive, metavar="N", help="the most words in a term (default: 12)")
    add("--ascii-only", action="store_true", help="end a sentence at any other character")
    add("--exclude", action="append", metavar="SOURCE", help="a file or database of noise terms")
    add("--exclude-table", metavar="T", help="its table, view or sheet")
    add("--exclude-column", metavar="C", help="its column")
    add_matching_arguments(terms)
    add = parser.add_argument_group("rows, groups and comparisons").add_argument
    add("--per-row", action="store_true", help="give each row's terms, with its other columns")
    add("--keep", action="append", metavar="C", help="with --per-row, pass only this column on")
    add("--by", metavar="C", help="give the terms for each value of this column")
    add("--against", metavar="OTHER", help='rank by contrast with another input, or the "rest"')
    add("--against-table", metavar="T", help="its table, view or sheet")
    add("--against-query", metavar="SQL", help="its database query")
    add("--against-column", action="append", metavar="C", help="its text (default: as --column)")
    add = add_output_arguments(parser, table="terms").add_argument
    add("--term-column", metavar="NAME", help="default: Term")
    add("--score-column", metavar="NAME", help="default: Score, or Frequency with --per-row")


def run(args: argparse.Namespace) -> None:
    package = package_settings(args, read_extraction)
    options = package.options | given(args, _OPTIONS)
    _check(args, options, package)
    sources = [
        *((source, args.table) for source in args.input),
        *((source, args.exclude_table) for source in args.exclude or ()),
        (args.against, args.against_table),
        args.dictionary,
    ]
    out = destination(args, inputs=sources, own=() if args.per_row else [*rankings.OWN_FORMATS])
    errors = inputs.ErrorOutput(args, in_use=sources)
    extractor = Extractor(**options, exclude=_exclusions(args, package))
    names = (
        args.term_column or package.term_column or "Term",
        args.score_column or package.score_column or ("Frequency" if args.per_row else "Score"),
    )
    keep = args.keep if args.per_row else ()
    selection = Selection(args.column or (), args.by, keep, package.columns)
    with errors.open_corpus(args.input, inputs.read_options(args), selection) as corpus:
        if args.per_row:
            write_matches(corpus, extractor.per_row, out, errors, names)
            return
        with errors.collecting():
            against = _other_tally(args, extractor, errors, args.column or package.columns)
            rank = extractor.rank if corpus.by is None else extractor.rank_groups
            ranking = rank(_count(extractor, corpus), against=against)
    rankings.write(ranking, out, names, by=corpus.by)


def _check(args: argparse.Namespace, options: dict[str, Any], package: Settings) -> None:
    for option, needed in _NEEDS.items():
        if getattr(args, option) is not None and not getattr(args, needed):
            raise OptionError(f"--{option} goes with --{needed}. Add that.".replace("_", "-"))
    if args.per_row and (args.by or args.against):
        raise OptionError("--per-row counts within each row. Leave out --by and --against.")
    if args.per_row and options.get("score", "frequency") != "frequency":
        raise OptionError("--per-row counts within each row, so it needs --score frequency.")
    if args.against == _REST and args.by is None:
        raise OptionError("--against rest sets each group against the others. Add --by COLUMN.")
    if args.against == addresses.STANDARD_INPUT and args.against in args.input:
        raise OptionError("Standard input can be read only once. Give --against a file.")
    if package.reference and not args.exclude:
        raise OptionError(
            f"{args.dtsx} excludes the terms in {package.reference[0] or 'a table'}. "
            "Give that database's URL, or a file of the terms, with --exclude."
        )


def _exclusions(args: argparse.Namespace, package: Settings) -> list[str]:
    place = args.exclude_table, args.exclude_column
    return read_reference(args.exclude or [], *place, defaults=package.reference, on_note=say)


def _count(extractor: Extractor, corpus: Corpus) -> Any:
    return extractor.count(Chunk(rows.texts, rows.groups) for rows in inputs.read_rows(corpus))


def _other_tally(
    args: argparse.Namespace, extractor: Extractor, errors: inputs.ErrorOutput, columns: Any
) -> Any:
    """Count --against. It is read as the input is, as far as it is of the same format."""
    if args.against in (None, _REST):
        return args.against
    format = addresses.format_of(args.against)
    is_alike = format == addresses.format_of(args.input[0])
    reading = inputs.read_options(args) if is_alike else ReadOptions()
    if args.against_table or args.against_query:
        place = "sheet" if format == "excel" else "table"
        reading = reading._replace(**{"query": args.against_query, place: args.against_table})
    selection = Selection(args.against_column or (), suggested=columns)
    with errors.open_corpus([args.against], reading, selection) as corpus:
        return _count(extractor, corpus)
