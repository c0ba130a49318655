"""Refuse, before the work, an output that cannot be written or that would destroy an input."""

import os
import stat
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from termex.errors import NotFoundError, OptionError, TermexError
from termex.extras import require
from termex.outputs.destination import Destination
from termex.outputs.formats import TABLES
from termex.outputs.staging import check_path
from termex.sources import addresses
from termex.sources.addresses import STANDARD_INPUT, Address
from termex.sources.columns import Column, fold, listed
from termex.sources.reading import open_table
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions
from termex.sources.tables.spreadsheet import rearm

InUse = StoredSource | Destination | Address | None


def check(
    out: Destination,
    inputs: Sequence[InUse] = (),
    *,
    suffixes: Collection[str] = TABLES,
    database: bool = True,
) -> None:
    """`inputs` may include the run's other outputs. The rest says what the caller can write."""
    _check_format(out, suffixes, database)
    _check_options(out)
    if out.target is not None and out.format.needs:
        require(out.format.needs[0], extra=out.format.needs[1])
    others = [item for item in inputs if isinstance(item, Destination) and item.target is not None]
    read = (
        item if isinstance(item, StoredSource) else StoredSource([item])
        for item in inputs
        if isinstance(item, StoredSource | str | os.PathLike)
    )
    if out.target is None:
        _check_redirection(read)
    elif out.is_database:
        from termex.outputs.table_guard import check_unused

        check_unused(out, read, others)
    else:
        _check_file(out, read, others)


def _check_format(out: Destination, suffixes: Collection[str], database: bool) -> None:
    if out.target is None or (database and out.is_database):
        return
    if out.suffix not in suffixes:
        raise OptionError(
            f"The name {addresses.display_name(out.target)} tells no format that this can write. "
            f"End it in one of {', '.join(suffixes)}"
            + (", .db, or give a database URL." if database else ".")
        )
    if out.is_gzipped and not (database and out.format.is_text):
        raise OptionError(f"Only CSV, TSV and JSON Lines can be gzipped. Drop .gz from {out}.")


def _check_options(out: Destination) -> None:
    if out.append and out.overwrite:
        raise OptionError("Give either --append or --overwrite, not both.")
    if out.append and not out.is_database:
        raise OptionError(f"--append adds rows to a table in a database, and {out} is not one.")
    if out.codec not in out.compressions:
        hint = " CSV, TSV and JSON Lines are gzipped when the name ends in .gz."
        raise OptionError(
            f'The compression of {out} cannot be "{out.codec}", only: '
            f"{', '.join(out.compressions)}." + ("" if out.compressions[1:] else hint)
        )


def _check_file(
    out: Destination, sources: Iterable[StoredSource], others: list[Destination]
) -> None:
    assert out.target is not None
    if any(addresses.same_file(out.target, other.target or "") for other in others):
        raise OptionError(f"{out} is already in use in this run. Choose another output.")
    if Path(out.target).is_file() and _is_among(Path(out.target).stat(), sources):
        raise OptionError(
            f"{out} is already in use in this run, which would read it. Choose another output, "
            "or delete it if an earlier run wrote it."
        )
    check_path(out)


def _check_redirection(sources: Iterable[StoredSource]) -> None:
    """With `>>`, a run would read what it writes."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError, AttributeError):
        return
    if stat.S_ISREG(status.st_mode) and status.st_size and _is_among(status, sources):
        raise OptionError("The output is added to a file that this run reads. Choose another.")


def _is_among(identity: os.stat_result, sources: Iterable[StoredSource]) -> bool:
    """Links, letter case and the way that a file was found make no difference to what it is."""
    for address in (file.address for source in sources for file in source.files()):
        with suppress(OSError):
            is_piped = address == STANDARD_INPUT
            status = os.fstat(sys.stdin.fileno()) if is_piped else Path(address).stat()
            if os.path.samestat(identity, status):
                return True
    return False


def reads_duckdb(source: StoredSource) -> bool:
    names = (file.address.lower() for file in source.files())
    return any(n.startswith(("duckdb:", "duckdb+")) or n.endswith(".duckdb") for n in names)


def check_earlier_result(out: Destination, file: str, columns: Sequence[Column]) -> None:
    """Refuse to replace a file that DuckDB may be reading, unless it has just these columns.

    `file` is where this process can read what `out` would replace.
    """
    names = [column.name for column in columns]
    if out.suffix == ".avro":
        names = out.format.load().field_names(columns)
    try:
        with open_table(file, wanted=names, every_column=True) as table:
            found = [rearm(name) for name in table.names]
    except TermexError as error:
        reason = f"it cannot be read as one table ({str(error).rstrip('.')})"
    else:
        if sorted(map(fold, found)) != sorted(map(fold, names)):
            reason = f"its columns ({listed(found)}) are not the output's ({listed(names)})"
        elif out.suffix == ".xlsx" and _has_second_sheet(file):
            reason = "it has several sheets"
        else:
            return
    raise OptionError(
        f"{out} was not replaced: DuckDB can read any file, so this run may depend on it, and "
        f"{reason}. Choose another output, or delete the file yourself."
    )


def _has_second_sheet(file: str) -> bool:
    with suppress(NotFoundError), open_table(file, ReadOptions(sheet="2")):
        return True
    return False
