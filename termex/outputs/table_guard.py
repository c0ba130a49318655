"""Refuse an output table that the run reads, or may read. No SQL is looked into."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from termex.errors import AmbiguousError, NotFoundError, OptionError
from termex.outputs.destination import Destination
from termex.outputs.writers import sql
from termex.sources.addresses import format_of, same_file
from termex.sources.databases import connections
from termex.sources.databases.catalog import file_identity, open_catalog
from termex.sources.databases.table_names import TableName
from termex.sources.source import StoredSource

_ANY_TABLE = TableName(None, "")


def check_unused(
    out: Destination, sources: Iterable[StoredSource], others: list[Destination]
) -> None:
    """Refuse a table that an input or another output names, or that may not be changed."""
    place = sql.locate(out)
    in_use = [sql.locate(other).lineage for other in others if other.is_database]
    for source in sources if place.exists else ():
        for address in _databases_like(out, source) if source.options.query is None else ():
            # The reader will say what is wrong with the name.
            with open_catalog(address, "read") as catalog, suppress(AmbiguousError, NotFoundError):
                in_use.append(list(catalog.lineage(catalog.choose(source.options.table))))
    if any(place.lineage[0] in lineage or lineage[0] in place.lineage for lineage in in_use):
        raise OptionError(
            f"The {out} is already in use in this run. Choose another with --output-table."
        )
    sql.check_leave(out, place)


def check_per_row(out: Destination, source: StoredSource, attached: Sequence[str]) -> None:
    """Refuse to replace a table that may lie behind the query or view whose rows are listed.

    A result with a line for each row can have the very columns of its own source.
    """
    if out.overwrite and _may_be_read(out, source, attached):
        raise OptionError(
            f"The {out} may lie behind the query or view that this run reads, so a result with a "
            "line for each row cannot replace it. Read a table with --table, choose a new "
            "--output-table or another database, or drop the table yourself."
        )


def _may_be_read(out: Destination, source: StoredSource, attached: Sequence[str]) -> bool:
    # DuckDB cannot open a file that the query has attached, to see whether the table is there.
    file = connections.file_of(connections.parse_url(out.target or ""))
    duckdb_file = file if file and file.suffix == ".duckdb" else None
    if duckdb_file and attached[1:] and any(same_file(duckdb_file, each) for each in attached):
        return True
    if not (place := sql.locate(out)).exists:
        return False
    within_reach = [file_identity(each, _ANY_TABLE) for each in attached]
    for address in _databases_like(out, source):
        with open_catalog(address, "read") as catalog:
            table = _ANY_TABLE if source.options.query else catalog.choose(source.options.table)
            found = None if source.options.query else catalog.find(table)
            if not (found and found.has_own_rows):
                within_reach += [catalog.identity(table), catalog.identity(_ANY_TABLE)]
    return any(place.lineage[0].database == each.database for each in within_reach)


def _databases_like(out: Destination, source: StoredSource) -> Iterator[str]:
    """Yield the source's databases that exist and are of the output's kind."""
    backend = connections.backend_of(out.target or "")
    for address in (file.address for file in source.files()):
        is_database = (source.options.format or format_of(address)) == "sql"
        if is_database and connections.backend_of(address) == backend:
            file = connections.file_of(connections.parse_url(address))
            if file is None or file.exists():
                yield address
