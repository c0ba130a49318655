"""Read a table of an Access database with the programs of mdbtools."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from termex.errors import InputError, MissingExtraError
from termex.sources.columns import choose_table
from termex.sources.databases.table_names import split_name
from termex.sources.table import OpenTable, ReadOptions, Request
from termex.sources.tables import delimited
from termex.sources.tables.headers import Start
from termex.sources.tables.layouts import find_layout
from termex.sources.tables.lines import Lines

_SIGNATURES = (b"Standard Jet DB", b"Standard ACE DB")


def open_rows(request: Request) -> OpenTable:
    path = Path(request.source).resolve()
    names = _run(request, ["mdb-tables", "-1", path], subprocess.PIPE).decode().splitlines()
    given = request.options.table
    if given is not None and given not in names:
        given = split_name(given).name
    name = choose_table(given, names, owner=request.name)
    export = request.stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    dates = ["-D", "%Y-%m-%d", "-T", "%Y-%m-%d %H:%M:%S"]
    _run(request, ["mdb-export", *dates, "-b", "hex", "--", path, name], export)
    export.seek(0)
    request = request._replace(
        name=f'Table "{name}" of {request.name}',
        options=ReadOptions(encoding="utf-8", delimiter=",", header=False),
    )
    lines = Lines(export, request)
    layout = find_layout(lines.head, request)._replace(start=Start(0, True), skip=1)
    return delimited.table_of(lines, layout, request)


def _run(request: Request, command: list[Any], output: Any) -> bytes:
    if shutil.which(command[0]) is None:
        raise MissingExtraError(
            f"Reading {request.name} needs the programs of mdbtools. Install them (apt install "
            "mdbtools, brew install mdbtools), or export the table from Access to Excel or CSV."
        )
    result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, check=False)
    if result.returncode == 0:
        return result.stdout
    if not request.open().read(19).endswith(_SIGNATURES):
        raise InputError(f"{request.name} is not an Access database. Give its --format.")
    raise InputError(
        f"{request.name} is encrypted or damaged. In Access, decrypt it or run Compact and Repair."
    )
