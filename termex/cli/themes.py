"""Find the top reasons that people write, with the share of each, or label every row."""

import argparse
from functools import partial

from termex.api.themes import ThemeFinder, ThemeOptions
from termex.cli.command import Command, add_row_arguments
from termex.cli.options import Once, as_flag, check_companions
from termex.outputs.formats import FORMATS, TABLES
from termex.results import Themes
from termex.sources.selection import Selection
from termex.sources.term_lists import read_codebook
from termex.terms.themes.job import Labels

EXAMPLES = """termex themes tickets.csv
termex themes reviews.csv --where "rating<=2" --top 10 -o reasons.png
termex themes reviews.csv --rating stars --by date --every month -o themes.xlsx
termex themes june.csv --codebook themes.xlsx --per-row -o labelled.xlsx"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_row_arguments(parser, ThemeOptions, table="themes", keep=True)
    add = parser.add_argument_group("themes").add_argument
    add("--codebook", action=Once, metavar="SOURCE", help="label by this table's Theme and Terms")
    add("--codebook-table", metavar="T", help="its table, view or sheet")
    add("--learn", action="store_true", help="first add terms from the text to the codebook's")
    add("--rating", action=Once, metavar="C", help="give each theme's mean of this column")
    add("--by", action=Once, metavar="C", help="give the shares for each value of this column")
    add("--per-row", action="store_true", help="give each row with its theme, and why")


def run(args: argparse.Namespace) -> None:
    check_companions(args, codebook_table="codebook")
    suffixes = TABLES if args.per_row else [suffix for suffix in FORMATS if suffix != ".tbx"]
    with Command(args, ThemeOptions, suffixes=suffixes) as command:
        if not (is_page := command.out.format.evidence):
            check_companions(args, keep="per_row")
        keep = args.keep if args.per_row else [*filter(None, [args.rating, *(args.keep or ())])]
        command.selection = Selection(
            args.column or (), args.by, keep, cited=is_page, keeps_text=True
        )
        finder = ThemeFinder(**command.options)
        sums_rows = args.per_row and bool(args.by or args.rating)
        finder.check(args.codebook is not None, args.learn, as_flag, sums_rows)
        finder.options.check_question(args.by, False, None, as_flag)
        table = args.codebook_table
        codebook = args.codebook and read_codebook(command.fetch(args.codebook, table), table)
        if args.per_row:
            label = partial(finder.run_per_row, codebook=codebook, learn=args.learn)
            command.write_rows(Labels.schema, label, kept_first=True)
            return
        by = command.source.by and command.source.by.name
        settings = {"is_grouped": bool(by), "is_rated": bool(args.rating)}
        command.expect(Themes().choose_columns(**settings).schema, Group=by)
        runner, source = command.runner, command.source
        with command.reading(source), command.watching_for_boilerplate(source):
            if is_page:
                codebook = finder.codebook(runner, source, codebook, args.learn)
                found = finder.run_for_report(runner, source, codebook=codebook, **settings)
            else:
                found = finder.run(runner, source, codebook, args.learn, **settings)
        found.subject = command.subject()
        command.write(found, Group=by)
