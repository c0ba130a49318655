"""Write database tables.

Rows wait in a spool and go in at the end, in one short transaction. So a long run locks
nothing, and may read from the database that it writes to.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from termex.errors import DatabaseError, MissingFileError, OptionError, OutputExistsError
from termex.outputs.destination import Destination
from termex.outputs.writers.sql_columns import (
    TYPES,
    Extent,
    MisfitError,
    fitted,
    match_columns,
    new_columns,
    stored_name,
)
from termex.run.notes import Notes, note
from termex.run.spool import Spool
from termex.sources.columns import Column, listed
from termex.sources.databases import connections
from termex.sources.databases.catalog import (
    Catalog,
    Declared,
    Identity,
    file_identity,
    open_catalog,
)
from termex.sources.databases.connections import MYSQL, sa
from termex.sources.databases.table_names import TableName, split_name

_JSON_TYPES = {"text": "VARCHAR", "integer": "BIGINT", "float": "DOUBLE"}
_MYSQL_ENGINE = """SELECT engine FROM information_schema.tables
    JOIN information_schema.engines USING (engine)
    WHERE table_schema = :schema AND table_name = :name AND transactions = 'NO'"""
# A default that gives each row a new value: the next of a sequence, the time or a random ID.
_FRESH_DEFAULT = re.compile(
    r"(?i)(?!(cast|[(N])*').*\b(nextval|next value|now|today|current_(date|time)|\w*_timestamp"
    r"|unixepoch|(get|local|sys)\w*(date|time)\w*|\w*[gu]uid\w*|new(sequential)?id|randomblob)\b"
)
_TIME_OR_ID = re.compile(r"(?i)[\da-ftz:.+ {}-]*")


class TablePlace(NamedTuple):
    """Where a table is, or would be made. `lineage` starts with its own identity."""

    name: TableName
    exists: bool
    lineage: list[Identity]


class WaitingRows:
    def __init__(self, out: Destination, columns: Sequence[Column]) -> None:
        self.out, self.columns, self._chunks = out, columns, Spool()
        self.extents = [Extent() for _ in columns]

    def add(self, values: list[list[Any]]) -> None:
        for extent, some, column in zip(self.extents, values, self.columns, strict=True):
            extent.add(some, column.kind)
        self._chunks.append(values)

    def shorten_names(self, dialect: Any, existing: Sequence[str]) -> None:
        """Give the columns names that the database can hold."""
        given = self.columns
        self.columns = [c._replace(name=stored_name(c.name, dialect, existing)) for c in given]
        for old, new in zip(given, self.columns, strict=True):
            if old != new:
                reason = f'The name "{old.name}" is too long for the database.'
                note(f'{reason} The column is "{new.name}".')

    def fitted(self, targets: Sequence[Declared], dialect: str) -> Iterator[list[list[Any]]]:
        for chunk in self._chunks:
            columns = zip(chunk, self.columns, targets, strict=True)
            yield [fitted(*column, dialect) for column in columns]


class _Load(NamedTuple):
    """Rows and their table. `targets` are the table's own columns, or None to make new ones."""

    rows: WaitingRows
    name: TableName
    targets: list[Declared] | None


def locate(out: Destination) -> TablePlace:
    """Return the table's place, without making a database that is not there."""
    url = connections.parse_url(out.target or "")
    name, file = split_name(out.table), connections.file_of(url)
    if not name.name:
        raise OptionError("The output table has no name. Give one with --output-table.")
    if url.get_backend_name() in connections.IN_A_FILE and url.database in (None, "", ":memory:"):
        raise OptionError(
            f"{out.target} names no file. Write it as {url.get_backend_name()}:///terms.db."
        )
    if file is None or file.exists():
        with open_catalog(out.target or "", "write to") as catalog:
            return _find_place(catalog, out)
    if not file.resolve().parent.is_dir():
        raise MissingFileError(f"The folder of {file} does not exist. Create it first.")
    return TablePlace(name, False, [file_identity(file, TableName(None, name.name))])


def check_leave(out: Destination, place: TablePlace) -> None:
    """Refuse to change a table unasked."""
    if place.exists and not (out.overwrite or out.append):
        raise OutputExistsError(
            f"The {out} already exists. Add --overwrite to replace its rows or --append to add to "
            "them, or choose another name with --output-table."
        )


def check_columns(out: Destination, columns: Sequence[Column]) -> None:
    """Refuse, before the work, a table that will not take these columns."""
    stored = connections.file_of(connections.parse_url(out.target or ""))
    if (out.overwrite or out.append) and (stored is None or stored.exists()):
        with Notes(), open_catalog(out.target or "", "write to") as catalog:
            _plan(catalog, WaitingRows(out, columns))


def _find_place(catalog: Catalog, out: Destination) -> TablePlace:
    name = catalog.resolve(out.table)
    found = catalog.find(name)
    if found is not None and not found.is_table:
        raise OptionError(f"The {out} is a view. Choose a table with --output-table.")
    name = name if found is None else found.name
    return TablePlace(name, found is not None, list(catalog.lineage(name)))


def _plan(catalog: Catalog, rows: WaitingRows) -> _Load:
    """Return where the rows go, or refuse a table that does not fit them."""
    out, dialect = rows.out, catalog.connection.dialect
    place = _find_place(catalog, out)
    check_leave(out, place)
    existing = catalog.columns(place.name) if place.exists else []
    rows.shorten_names(dialect, [column.name for column in existing])
    if not place.exists:
        return _Load(rows, place.name, None)
    try:
        targets = match_columns(rows.columns, existing)
        if out.overwrite:
            others = [column for column in existing if column not in targets]
            _check_replaceable(catalog, place.name, others)
        if dialect.name in MYSQL and (
            engine := catalog.connection.scalar(sa.text(_MYSQL_ENGINE), place.name._asdict())
        ):
            raise MisfitError(f"its engine, {engine}, could not undo a load that failed")
        for _ in rows.fitted(targets, dialect.name):
            pass
    except MisfitError as reason:
        raise DatabaseError(
            f"Cannot load the {out}: {reason}. It is unchanged. "
            "Choose another with --output-table, or alter or drop the table yourself."
        ) from None
    return _Load(rows, place.name, targets)


def _check_replaceable(catalog: Catalog, name: TableName, others: Sequence[Declared]) -> None:
    """Refuse to delete rows if that could lose more than an earlier result."""
    if lost := [c.name for c in others if not _is_filled_by_database(catalog.connection, name, c)]:
        raise MisfitError(f"it has columns that the output lacks and would empty: {listed(lost)}")
    if cascades := catalog.cascades(name):
        raise MisfitError(
            f"deleting its rows could change another table, through the {listed(cascades)}"
        )


def _is_filled_by_database(connection: Any, name: TableName, column: Declared) -> bool:
    """Tell whether a column's values are the database's own. People may type over a default."""
    is_fresh = _FRESH_DEFAULT.match(column.default or "") is not None
    if column.is_generated or (is_fresh and column.kind != "text"):
        return True
    if column.default is None or column.kind is None:
        return False
    (values,) = connections.table_clause(name, [(column.name, None)], connection.dialect).columns
    if is_fresh:
        return all(
            _TIME_OR_ID.fullmatch(str(v or "")) for v in connection.scalars(sa.select(values)).all()
        )
    is_typed = values.is_distinct_from(sa.literal_column(f"({column.default})"))
    return connection.execute(sa.select(values).where(is_typed).limit(1)).first() is None


def publish(tables: Sequence[WaitingRows]) -> None:
    """Fill the tables, in one transaction for each database."""
    for target in dict.fromkeys(rows.out.target for rows in tables):
        with open_catalog(target or "", "write to") as catalog:
            loads = [_plan(catalog, rows) for rows in tables if rows.out.target == target]
            load = _load_in_place if catalog.dialect.rolls_back else _load_then_rename
            load(catalog.connection, loads)
            catalog.connection.commit()


def define_table(name: TableName, rows: WaitingRows, dialect: Any) -> tuple[Any, list[Declared]]:
    typed = new_columns(rows.columns, rows.extents, dialect.name)
    columns = [(column.name, sql_type) for column, sql_type in typed]
    options = {f"{dialect.name}_charset": "utf8mb4"} if dialect.name in MYSQL else {}
    return connections.table_clause(name, columns, dialect, **options), [c for c, _ in typed]


def _create(connection: Any, name: TableName, rows: WaitingRows) -> list[Declared]:
    table, columns = define_table(name, rows, connection.dialect)
    connection.execute(sa.schema.CreateTable(table))
    return columns


def _load_in_place(connection: Any, loads: Sequence[_Load]) -> None:
    for rows, name, targets in loads:
        if targets is None:
            targets = _create(connection, name, rows)
        elif rows.out.overwrite:
            _empty(connection, name)
        _insert(connection, name, rows, targets)


def _empty(connection: Any, name: TableName) -> None:
    if connection.dialect.name == "postgresql":
        # Otherwise two runs at once would each miss the other's rows, and both would stay.
        connection.exec_driver_sql(f"LOCK TABLE {_quoted(connection, name)} IN EXCLUSIVE MODE", ())
    connection.execute(connections.table_clause(name, (), connection.dialect).delete())


def _load_then_rename(connection: Any, loads: Sequence[_Load]) -> None:
    """CREATE commits at once here, so new tables are made first, and under other names."""
    drafts: list[tuple[TableName, TableName]] = []
    ready = []
    try:
        for rows, name, targets in loads:
            if targets is None:
                draft = name._replace(name=f"termex_{os.urandom(6).hex()}")
                ready.append(_Load(rows, draft, _create(connection, draft, rows)))
                drafts.append((draft, name))
            else:
                ready.append(_Load(rows, name, targets))
        _load_in_place(connection, ready)
        connection.commit()
        while drafts:
            _rename(connection, *drafts[-1])
            drafts.pop()
    except BaseException:
        with suppress(sa.exc.SQLAlchemyError):
            connection.rollback()
            for draft, _ in drafts:
                connection.exec_driver_sql(f"DROP TABLE {_quoted(connection, draft)}", ())
        raise


def _rename(connection: Any, draft: TableName, name: TableName) -> None:
    if connection.dialect.name not in MYSQL:
        name = TableName(None, name.name)
    source, target = _quoted(connection, draft), _quoted(connection, name)
    connection.exec_driver_sql(f"ALTER TABLE {source} RENAME TO {target}", ())


def _quoted(connection: Any, name: TableName) -> str:
    table = connections.table_clause(name, (), connection.dialect)
    return connection.dialect.identifier_preparer.format_table(table)


def _insert(
    connection: Any, name: TableName, rows: WaitingRows, targets: Sequence[Declared]
) -> None:
    dialect = connection.dialect
    chunks = rows.fitted(targets, dialect.name)
    if dialect.driver == "psycopg":
        _copy(connection, name, targets, chunks)
        return
    columns = [
        (target.name, TYPES[target.kind or column.kind])
        for target, column in zip(targets, rows.columns, strict=True)
    ]
    table = connections.table_clause(name, columns, dialect)
    if dialect.name not in ("sqlite", "duckdb") and dialect.driver not in ("pymysql", "mysqldb"):
        keys = table.columns.keys()
        for values in chunks:
            records = [dict(zip(keys, row, strict=True)) for row in zip(*values, strict=True)]
            connection.execute(table.insert(), records)
        return
    # These drivers take plain rows, which halves the time.
    names = ", ".join(map(dialect.identifier_preparer.format_column, table.columns))
    start = f"INSERT INTO {_quoted(connection, name)} ({names})"
    if dialect.name == "duckdb":
        _unnest(connection, start, targets, chunks)
        return
    marks = ", ".join(["?" if dialect.name == "sqlite" else "%s"] * len(targets))
    binders = [c.type.dialect_impl(dialect).bind_processor(dialect) for c in table.columns]
    for values in chunks:
        bound = (map(f, v) if f else v for f, v in zip(binders, values, strict=True))
        connection.exec_driver_sql(f"{start} VALUES ({marks})", list(zip(*bound, strict=True)))


def _unnest(
    connection: Any, start: str, targets: Sequence[Declared], chunks: Iterator[Any]
) -> None:
    """DuckDB is slow but for whole columns, and takes JSON twice as fast as a list."""
    types = [_JSON_TYPES.get(target.kind or "") for target in targets]
    marks = ", ".join(f"""unnest(from_json(?, '["{t}"]'))""" if t else "unnest(?)" for t in types)
    for values in chunks:
        packed = tuple(json.dumps(v) if t else v for t, v in zip(types, values, strict=True))
        connection.exec_driver_sql(f"{start} SELECT {marks}", [packed])


def _copy(
    connection: Any, name: TableName, targets: Sequence[Declared], chunks: Iterator[Any]
) -> None:
    """Load with PostgreSQL's COPY, which is many times faster than INSERT."""
    from psycopg import sql

    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(*filter(None, (name.schema, name.name))),
        sql.SQL(", ").join(sql.Identifier(target.name) for target in targets),
    )
    with connection.connection.cursor() as cursor, cursor.copy(statement) as copy:
        for values in chunks:
            for row in zip(*values, strict=True):
                copy.write_row(row)
