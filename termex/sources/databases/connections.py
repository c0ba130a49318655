"""Connections and table names, for reading and for writing."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from termex.errors import DatabaseError, MissingExtraError, OptionError, TermexError
from termex.extras import require
from termex.sources.addresses import URL_FORM, Address, display_name, is_url, suffix_of
from termex.sources.databases.table_names import TableName

sa = require("sqlalchemy", extra="sql")

MYSQL = ("mysql", "mariadb")
IN_A_FILE = ("sqlite", "duckdb")

_CONNECT_SECONDS = 15
_SQL_SS_UDT = -151
# The module of each driver that an extra brings.
_DRIVERS = {
    "psycopg": ("psycopg", "postgres"),
    "pymysql": ("pymysql", "mysql"),
    "duckdb": ("duckdb_engine", "duckdb"),
}


def parse_url(address: Address) -> Any:
    """Return the SQLAlchemy URL of a URL or of a database's file."""
    if not is_url(address):
        backend = "duckdb" if suffix_of(address) == ".duckdb" else "sqlite"
        return sa.URL.create(backend, database=str(address))
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    # A driver would print the rest of such a password as the name of the host.
    if url is None or "@" in f"{url.host}" or (url.host and "@" in f"{url.database}"):
        raise OptionError(f"{display_name(address)} is not a database URL. The form is {URL_FORM}.")
    if url.drivername in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername in MYSQL and find_spec("MySQLdb") is None:
        return url.set(drivername=f"{url.drivername}+pymysql")
    return url


def backend_of(address: Address) -> str:
    return parse_url(address).get_backend_name().replace("mariadb", "mysql")


def file_of(url: Any) -> Path | None:
    """Return the file behind a URL, which its database would create by merely connecting."""
    is_path = url.database not in (None, "", ":memory:") and "uri" not in url.query
    return Path(url.database) if url.get_backend_name() in IN_A_FILE and is_path else None


@contextmanager
def connect(address: Address) -> Iterator[Any]:
    """Give a connection. What it has not committed at the end is rolled back."""
    engine = _engine(address)
    with database_errors(address, "connect to", "Check the URL and that the server is running."):
        connection = engine.connect()
    try:
        yield connection
    finally:
        # Only a rollback can fail here, which the server does anyway when a connection is lost.
        with suppress(sa.exc.SQLAlchemyError):
            connection.close()


def _engine(address: Address) -> Any:
    url = parse_url(address)
    driver = url.drivername.rpartition("+")[2]
    if driver in _DRIVERS:
        require(_DRIVERS[driver][0], extra=_DRIVERS[driver][1])
    if driver == "psycopg":
        # With no encoding named, the text of an SQL_ASCII database would come as bytes.
        defaults = {"connect_timeout": str(_CONNECT_SECONDS), "client_encoding": "utf8"}
        url = url.update_query_dict({**defaults, **url.query})
    elif url.get_backend_name() in MYSQL and driver != "mariadbconnector":
        url = url.update_query_dict({"charset": "utf8mb4", **url.query})
    try:
        engine = sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True)
    except (sa.exc.ArgumentError, ValueError):
        raise OptionError(
            f"SQLAlchemy knows no database like {display_name(address)}. "
            "A URL starts with a dialect, such as postgresql://, mssql+pyodbc:// or sqlite:///."
        ) from None
    except ImportError as error:
        raise MissingExtraError(
            f"{display_name(address)} needs a driver that does not load ({error}). Install it."
        ) from None
    if engine.dialect.name == "sqlite":
        # Python's driver would leave DROP and CREATE outside the transaction.
        sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    if prepare := _PREPARATIONS.get(driver) or _PREPARATIONS.get(engine.dialect.name):
        sa.event.listen(engine, "connect", lambda connection, _: prepare(connection))
    return engine


def _keep_values_whole(connection: Any) -> None:
    """Have psycopg give as text what Python's types would round or refuse, such as 'infinity'."""
    from psycopg import DataError, adapt, adapters, pq
    from psycopg.types.json import set_json_loads
    from psycopg.types.string import TextLoader

    from termex.sources.tables.json_lines import exact_number

    class Lenient(adapt.Loader):
        def __init__(self, oid: int, context: Any = None) -> None:
            super().__init__(oid, context)
            self._load = adapters.get_loader(oid, pq.Format.TEXT)(oid, context).load  # type: ignore[misc]

        def load(self, data: Any) -> Any:
            try:
                return self._load(data)
            except DataError:
                return bytes(data).decode()

    for name in ("date", "timestamp", "timestamptz", "time"):
        connection.adapters.register_loader(name, Lenient)
    for name in ("interval", "timetz"):
        connection.adapters.register_loader(name, TextLoader)
    set_json_loads(partial(json.loads, parse_float=exact_number), connection)


def _be_strict(connection: Any) -> None:
    """MySQL may be set to cut a value that does not fit, and only warn."""
    with connection.cursor() as cursor:
        cursor.execute("SET sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')")


def _accept_own_types(connection: Any) -> None:
    """pyodbc refuses a row with SQL Server's hierarchyid or geography unless it may give bytes."""
    connection.add_output_converter(_SQL_SS_UDT, lambda value: value)


_PREPARATIONS = {
    "pyodbc": _accept_own_types,
    "psycopg": _keep_values_whole,
    "sqlite": lambda connection: connection.execute("PRAGMA foreign_keys = ON"),
    **dict.fromkeys(MYSQL, _be_strict),
}


@contextmanager
def database_errors(address: Address, verb: str, advice: str = "") -> Iterator[None]:
    """Turn what SQLAlchemy and its drivers raise into one line with no password."""
    try:
        yield
    except (TermexError, MemoryError):
        raise
    except Exception as error:
        # Drivers share no base class, and bulk loading goes past SQLAlchemy's wrapping.
        original = getattr(error, "orig", None) or error
        # Those of MySQL and ODBC give a code and then the words.
        has_code = len(original.args) == 2 and isinstance(original.args[1], str)
        cause = (original.args[1] if has_code else str(original)).strip() or type(error).__name__
        message = f"Cannot {verb} {display_name(address)}: {cause.splitlines()[0].rstrip('.!')}."
        if "invalid byte sequence for encoding" in cause:
            advice = "Name the text's encoding in the URL, as in ?client_encoding=win1252."
        raise DatabaseError(f"{message} {advice}".strip()) from None


def schema_of(table: TableName, dialect: Any) -> str | None:
    """Return the schema as SQLAlchemy takes it, which for SQL Server may name a database too."""
    if dialect.name != "mssql":
        return table.schema
    if table.catalog is not None:
        return f"[{table.catalog}].[{table.schema or 'dbo'}]"
    # Otherwise a dot, as in CORP\j.doe, would split it.
    return table.schema and f"[{table.schema}]" if "." in f"{table.schema}" else table.schema


def table_clause(
    table: TableName, columns: Iterable[tuple[str, Any]], dialect: Any, **options: Any
) -> Any:
    """Return a table with columns of these names and types. Names are always quoted."""

    def spelled(name: str) -> str:
        # Oracle keeps plain names in capitals, and SQLAlchemy shows them in small letters.
        return dialect.denormalize_name(name) if dialect.requires_name_normalize else name

    # Keys keep users' names out of the statements' parameter names.
    typed = (
        sa.Column(spelled(name), sql_type or sa.types.NullType(), key=f"c{index}", quote=True)
        for index, (name, sql_type) in enumerate(columns)
    )
    schema = schema_of(table, dialect)
    name = str(spelled(table.name))
    return sa.Table(name, sa.MetaData(), *typed, schema=schema, quote=True, **options)
