"""Read a folder of documents into a table of text, one row per file."""

import argparse
from functools import partial

from termex.cli.command import Command, add_spark_arguments
from termex.cli.output import add_output_arguments
from termex.cli.reading_limits import add_reading_arguments
from termex.results import Stream
from termex.sources.folders import RECORD_COLUMNS, DocumentPart
from termex.sources.formats import DOCUMENTS
from termex.sources.table import ReadOptions

EXAMPLES = """termex text reports/ -o text.parquet
termex text "archive/user*/projectA*" --extensions pdf,docx -o text.tsv
termex text reports/ -o text.avro --compression snappy --overwrite"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="FOLDER", help="a folder, file or pattern")
    add_reading_arguments(parser)
    add_output_arguments(parser, table="documents")
    add_spark_arguments(parser)


def run(args: argparse.Namespace) -> None:
    with Command(args) as command:
        source = command.open(args.input, ReadOptions(format=DOCUMENTS, extensions=args.extensions))
        records = partial(command.runner.map_documents, source, DocumentPart.records)
        command.write(Stream.of_rows(RECORD_COLUMNS, command.stream(records, source, unit="files")))
