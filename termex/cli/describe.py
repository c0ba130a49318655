"""Show what is said of each term, such as "declined" or "too small", and in how many rows."""

import argparse
import pickle
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from termex.api.describe import DescribeOptions, Describer, Descriptions, add_up
from termex.cli.command import Run, add_run_arguments
from termex.cli.options import add_term_list
from termex.errors import InputError
from termex.run.rows import Chunk
from termex.sources.addresses import display_name

EXAMPLES = """termex describe tickets.csv
termex describe reviews.xlsx --column text --term battery --term "customer service" -o said.xlsx"""
_HELD_IN_MEMORY = 64 << 20  # bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_term_list(add_run_arguments(parser, DescribeOptions, table="descriptions"), "terms")


def run(args: argparse.Namespace) -> None:
    with Run(args, DescribeOptions, lists=["terms"]) as run:
        describer = Describer(**run.options)
        terms = run.term_list("terms")
        run.expect(Descriptions.schema)
        if terms is None:
            # The rows are read more than once, which a pipe or a query does not allow.
            with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as copy:
                for texts in run.texts():
                    pickle.dump(texts, copy)
                found = describer.describe_top(partial(_read_back, copy, copy.tell()))
        elif terms:
            found = describer.rank(add_up(run.map(partial(describer.count_texts, terms))), terms)
        else:
            raise InputError(f"{display_name(args.terms[0])} lists no terms. Give --terms a list.")
        run.write(found)


def _read_back(copy: IO[bytes], end: int) -> Iterator[Chunk]:
    copy.seek(0)
    while copy.tell() < end:
        yield Chunk(pickle.load(copy))
