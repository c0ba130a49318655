"""Write any result to any destination."""

import os
from typing import Any

from termex.outputs.destination import Destination
from termex.outputs.formats import FORMATS
from termex.outputs.guard import check
from termex.outputs.staging import whole_file
from termex.outputs.writing import write_table
from termex.results import Column, Result
from termex.run.notes import Notes
from termex.sources.addresses import Address
from termex.sources.columns import common_kind, kinds_in


def save(result: Result, destination: Address, **options: Any) -> None:
    target = os.path.expanduser(destination)  # noqa: PTH111 (a URL is no Path)
    with Notes() as notes:
        write(result, Destination(target, **options))
    notes.pass_on()


def write(result: Result, out: Destination) -> int | None:
    """Write the result whole or not at all. Return its rows, if it is written as a table."""
    if not out.format.is_table:
        check(out, suffixes=FORMATS)
        content = out.format.load().render(result, out.suffix)
        with whole_file(out) as file:
            file.write(content)
        return None
    with write_table(out, _schema(result)) as writer:
        for columns in result.chunks():
            writer.write_columns(columns)
    return writer.count


def _schema(result: Result) -> list[Column]:
    return [
        Column(name, common_kind(kinds_in(result.columns()[index])) if kind == "any" else kind)
        for index, (name, kind) in enumerate(result.schema)
    ]
