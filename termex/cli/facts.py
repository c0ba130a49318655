"""Take typed values from documents by the rules of a TOML file: one row per document.

A second table, named like the first with _evidence, says where each value came from or why
there is none.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import shorten

from termex.cli.command import Command, add_spark_arguments
from termex.cli.inputs import add_table_arguments, conditions
from termex.cli.output import add_output_arguments
from termex.cli.reading_limits import add_reading_arguments, reading_limits
from termex.documents.mapping import load_mapping
from termex.errors import OptionError
from termex.outputs.terminal import counted, say
from termex.outputs.writing import write_tables
from termex.results import Column, Stream
from termex.rules.collection import facts_of_part, stream_facts
from termex.rules.records import EVIDENCE_COLUMNS, FOUND, STATUSES, Record, fact_columns
from termex.rules.rule_file import Rules, load_rules
from termex.rules.sources import Named, held
from termex.sources.addresses import is_url
from termex.sources.formats import DOCUMENTS
from termex.sources.reading import open_table
from termex.sources.source import StoredSource
from termex.sources.table import Cells, ReadOptions

EXAMPLES = """termex facts rules.toml policies/ -o policies.db
termex facts rules.toml "filings/*.html" --mapping 10-K -o facts.xlsx
termex facts rules.toml archive.db --table documents --column contents --id number -o facts.csv"""

_TABLE_OPTIONS = ("table", "query", "sheet", "encoding", "delimiter")
_MOST_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help="the TOML file of rules")
    parser.add_argument(
        "input",
        nargs="+",
        metavar="FOLDER",
        help="a folder, file or pattern; with --column, a table's file or a database URL",
    )
    parser.add_argument("--mapping", metavar="M", help="the name or file of a section mapping")
    add_reading_arguments(parser)
    group = parser.add_argument_group("documents held in a table")
    group.add_argument("--column", metavar="C", help="the column of HTML, text or files' bytes")
    group.add_argument("--id", metavar="C", help="the column that names each (default: row number)")
    add_table_arguments(group)
    add_output_arguments(parser, table="facts")
    add_spark_arguments(parser)


def run(args: argparse.Namespace) -> None:
    summary = _ValueCounts()
    with Command(args) as command:
        if command.out.target is not None:
            command.outputs.append(command.out.beside("evidence"))
        rules = load_rules(command.fetch(args.rules))
        if args.mapping is not None:
            rules = replace(rules, mapping=load_mapping(command.storage.fetch(args.mapping)))
        name, records = _from_table(command, rules) if args.column else _from_files(command, rules)
        records = map(summary.add, records)
        columns = [name, *fact_columns(rules)[1:]]
        if command.out.target is None:
            command.write(Stream.of_rows(columns, ([*record.values()] for record in records)))
        else:
            out, beside = command.outputs
            tables = [(out, columns), (beside, [name, *EVIDENCE_COLUMNS[1:]])]
            for table in tables:
                command.guard_file(*table)
            with write_tables(tables) as writers:
                for record in records:
                    writers[0].write_row([*record.values()])
                    writers[1].write_rows(record.evidence)
            say(f"Wrote {counted(writers[0].count, 'row')} to {out}, and the evidence to {beside}.")
        command.say_notes()
        for line in summary.lines():
            say(line)


def _from_files(command: Command, rules: Rules) -> tuple[Column, Iterator[Record]]:
    args = command.args
    is_table = any(getattr(args, name) is not None for name in (*_TABLE_OPTIONS, "id", "where"))
    # Any list of extensions makes documents of text files and workbooks.
    as_documents = ReadOptions(extensions="any")
    is_table = is_table or not command.storage.open(args.input, as_documents).is_documents
    if is_table and all(is_url(address) or Path(address).exists() for address in args.input):
        raise OptionError("To read documents from a table, name their column with --column.")
    source = command.open(args.input, ReadOptions(format=DOCUMENTS, extensions=args.extensions))
    start = partial(command.runner.map_documents, source, partial(facts_of_part, rules))
    return Column("document"), command.stream(start, source, unit="documents")


def _from_table(command: Command, rules: Rules) -> tuple[Column, Iterator[Record]]:
    args = command.args
    if len(args.input) > 1:
        raise OptionError("--column reads one table. Give one file or database URL.")
    options = ReadOptions(**{option: getattr(args, option) for option in _TABLE_OPTIONS})
    names, where = [args.column, *filter(None, [args.id])], conditions(args)
    wanted = [*names, *(condition.column for condition in where)]
    address = command.fetch(args.input[0], args.table, args.query)
    table = command.enter_context(
        open_table(address, options, wanted=wanted, every_column=bool(args.id))
    )
    command.guard_rows(StoredSource([address], options), table.attached)
    indexes = [table.find(name) for name in names]
    kind = table.columns[indexes[1]].kind if args.id else "integer"
    job = partial(stream_facts, rules=rules, **reading_limits(args, command.runner.cores))
    start = partial(
        command.runner.map_values, _held_in(table.batches(indexes, where=where), bool(args.id)), job
    )
    return Column("document", kind), command.stream(start, unit="documents")


def _held_in(batches: Iterator[Cells], has_names: bool) -> Iterator[Named]:
    for batch in batches:
        names = batch.values(1) if has_names else batch.numbers
        for name, value in zip(names, batch.values(0), strict=True):
            yield name, held(value, name)


class _ValueCounts:
    """Counts of values, and the first reason for each fact that some document lacks."""

    def __init__(self) -> None:
        self.documents = 0
        self.statuses: Counter[str] = Counter()
        self.gaps: Counter[str] = Counter()
        self.first_reasons: dict[str, str] = {}

    def add(self, record: Record) -> Record:
        self.documents += 1
        self.statuses.update(evidence.status for evidence in record.evidence)
        gaps = [evidence for evidence in record.evidence if evidence.status != FOUND]
        for gap in gaps[:1] if record["error"] else gaps:
            what = "Not read" if record["error"] else f"{gap.fact} is {gap.status}"
            self.gaps[what] += 1
            self.first_reasons.setdefault(what, f"{gap.document}: {shorten(str(gap.reason), 200)}")
        return record

    def lines(self) -> list[str]:
        if not self.documents:
            return ["No documents were found."]
        counts = ", ".join(f"{self.statuses[status]:,} {status}" for status in STATUSES)
        return [f"Values in {counted(self.documents, 'document')}: {counts}."] + [
            f"{what} ({counted(count, 'document')}). {self.first_reasons[what]}"
            for what, count in self.gaps.most_common(_MOST_LISTED)
        ]
