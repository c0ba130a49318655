"""Ask a connection what a name stands for, since one table goes by many."""

import os
import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple

from termex.errors import NotFoundError
from termex.sources.addresses import Address, display_name
from termex.sources.columns import KINDS, choose_table, find_name
from termex.sources.databases import connections
from termex.sources.databases.connections import sa
from termex.sources.databases.dialects import DIALECTS, Dialect
from termex.sources.databases.table_names import TableName, split_name

_DUCKDB_COLUMNS = """SELECT column_name, data_type, is_nullable OR column_default IS NOT NULL,
    numeric_scale, column_default FROM duckdb_columns() WHERE database_name = current_database()
    AND schema_name = :schema AND table_name = :name ORDER BY column_index"""
_DUCKDB_KINDS = {
    "VARCHAR": "text",
    **dict.fromkeys(("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UINTEGER"), "integer"),
    **dict.fromkeys(("FLOAT", "DOUBLE"), "float"),
    "DECIMAL": "decimal",
    "BOOLEAN": "boolean",
    "DATE": "date",
    "TIMESTAMP": "datetime",
    "TIMESTAMP WITH TIME ZONE": "instant",
    "TIME": "time",
    "BLOB": "bytes",
}
# SQLite numbers the rows in a key that has no index of its own.
_SQLITE_ROW_NUMBER = """SELECT name FROM pragma_table_info(:name) WHERE pk
    AND NOT EXISTS (SELECT 1 FROM pragma_index_list(:name) WHERE origin = 'pk')"""


class Relation(NamedTuple):
    """A table, view or synonym. A foreign or virtual table has no rows of its own."""

    name: TableName
    is_table: bool
    has_own_rows: bool


class Identity(NamedTuple):
    """What is equal for one table, or one place for a table, through any connection."""

    database: Hashable
    schema: str | None
    name: str


class Declared(NamedTuple):
    """A column of a table. `kind` is None for a type of the database's own, such as a shape.

    `size` is the most characters, or the places after the point, if the type limits them.
    `default` is SQL. A column that `is_generated` holds row numbers or the values of a formula.
    """

    name: str
    kind: str | None
    is_optional: bool = True
    size: int | None = None
    default: str | None = None
    is_generated: bool = False


class Catalog:
    def __init__(self, connection: Any, address: Address) -> None:
        self.connection, self._owner = connection, display_name(address)
        self._inspector = sa.inspect(connection)
        self.dialect = DIALECTS.get(connection.dialect.name, Dialect())

    def identity(self, table: TableName) -> Identity:
        catalog, schema, *server = self._home
        catalog, schema = table.catalog or catalog, table.schema or schema
        if file := connections.file_of(self.connection.engine.url):
            return file_identity(file, table._replace(schema=schema))
        if self.connection.dialect.name in connections.MYSQL:
            catalog = schema  # Its schemas are its databases.
        return Identity((*server, catalog), schema, table.name)

    def lineage(self, table: TableName) -> Iterator[Identity]:
        """Yield a table's identity, and those of the tables of which it is a partition or child."""
        yield self.identity(table)
        for parent in self._ask(self.dialect.parents, table):
            yield from self.lineage(TableName(*parent))

    @cached_property
    def _home(self) -> tuple[Any, ...]:
        if self.dialect.home:
            return tuple(self.connection.execute(sa.text(self.dialect.home)).one())
        url = self.connection.engine.url
        server = url.host, url.port, *sorted(url.query.items())
        return (url.database, self._inspector.default_schema_name, *server)

    def resolve(self, text: str) -> TableName:
        """Return a name with its schema as the database spells it, or none for a missing `dbo`."""
        table = split_name(text)
        if table.catalog is not None and self.connection.dialect.name == "mssql":
            return table
        if table.catalog not in (None, self._home[0]):
            raise NotFoundError(f'{self._owner} is not the database "{table.catalog}".')
        schemas = self._inspector.get_schema_names() if table.schema else []
        if self.connection.dialect.name == "duckdb":
            schemas = [schema.rpartition(".")[2].strip('"') for schema in schemas]
        if table.schema is None or table.schema in schemas or self.find(table):
            return table._replace(catalog=None)
        if table.schema.casefold() == "dbo" and "dbo" not in map(str.casefold, schemas):
            return TableName(None, table.name)
        schemas = list(dict.fromkeys(schemas))
        index = find_name(table.schema, schemas, owner=self._owner, noun="schema")
        return TableName(schemas[index], table.name)

    def find(self, table: TableName) -> Relation | None:
        """Return the table or view that a statement with this name in quotes would use."""
        if self.connection.dialect.name != "mssql":
            table = table._replace(catalog=None)
        elif table.catalog and not self._ask("SELECT DB_ID(:catalog)", table)[0][0]:
            return None
        for catalog, schema, name, *rest in self._ask(self.dialect.find, table):
            return Relation(TableName(schema, name, catalog if table.catalog else None), *rest)
        if self.dialect.find or not self._inspector.has_table(table.name, table.schema):
            return None
        is_table = True
        with suppress(sa.exc.NoSuchTableError, NotImplementedError):
            is_table = self._inspector.get_view_definition(table.name, table.schema) is None
        return Relation(table._replace(schema=table.schema or self._home[1]), is_table, is_table)

    def choose(self, text: str | None) -> TableName:
        """Return the table to read: the one of this name in any letter case, or the only one."""
        if text is not None and (found := self.find(TableName(None, text))):
            return found.name
        table = TableName(None, "") if text is None else self.resolve(text)
        if text is not None and (found := self.find(table)):
            return found.name
        inspector, schema = self._inspector, self._schema(table)
        names = inspector.get_table_names(schema) + inspector.get_view_names(schema)
        if inspector.dialect.name == "postgresql":
            names += inspector.get_materialized_view_names(schema)
            names += inspector.get_foreign_table_names(schema)
        name = choose_table(table.name or None, sorted(names), owner=self._owner)
        found = self.find(table := table._replace(name=name))
        return found.name if found else table

    def columns(self, table: TableName) -> list[Declared]:
        dialect = self.connection.dialect.name
        if dialect == "duckdb":
            # Its dialect asks for tables that only PostgreSQL has.
            return [
                Declared(name, _DUCKDB_KINDS.get(kind.partition("(")[0]), *rest)
                for name, kind, *rest in self._ask(_DUCKDB_COLUMNS, table)
            ]
        with warnings.catch_warnings(action="ignore", category=sa.exc.SAWarning):
            columns = self._inspector.get_columns(table.name, self._schema(table))
        if dialect == "sqlite":
            numbered = [name for (name,) in self._ask(_SQLITE_ROW_NUMBER, table)]
            columns = [column | {"identity": column["name"] in numbered} for column in columns]
        return [_declared(column, dialect) for column in columns]

    def cascades(self, table: TableName) -> list[str]:
        """Return what could change another table if this one's rows were deleted."""
        found = self._ask(self.dialect.cascades, table)
        return sorted(f'{kind} "{name}"' for kind, name in found)

    def attached(self) -> list[str]:
        """Return the files of the databases that the connection has open."""
        return [file for (file,) in self._ask(self.dialect.attached, TableName(None, ""))]

    def _schema(self, table: TableName) -> str | None:
        return connections.schema_of(table, self.connection.dialect)

    def _ask(self, query: str | None, table: TableName) -> list[Any]:
        if query is None:
            return []
        quote = self.connection.dialect.identifier_preparer.quote_identifier
        parts = table.catalog, table.schema, table.name
        quoted = ".".join(quote(part) if part else "" for part in parts).lstrip(".")
        # For some drivers it doubles a %, as a statement needs and a parameter does not.
        if quote("%").count("%") > 1:
            quoted = quoted.replace("%%", "%")
        prefix = quote(table.catalog).replace(":", r"\:") + "." if table.catalog else ""
        statement = sa.text(query.replace("{catalog}", prefix))
        return self.connection.execute(statement, table._asdict() | {"quoted": quoted}).all()


@contextmanager
def open_catalog(address: Address, verb: str) -> Iterator[Catalog]:
    """Connect to a database. `verb` says in an error what could not be done to it."""
    with connections.connect(address) as connection, connections.database_errors(address, verb):
        yield Catalog(connection, address)


def file_identity(file: Address, table: TableName) -> Identity:
    """Return the identity of a table in a database that is a file, which need not exist yet."""
    place: Hashable = os.path.realpath(file)
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        place = status.st_dev, status.st_ino
    return Identity(place, (table.schema or "main").casefold(), table.name.casefold())


def _declared(column: dict[str, Any], dialect: str) -> Declared:
    # A domain of PostgreSQL stands on another type.
    sql_type, kind = getattr(column["type"], "data_type", column["type"]), None
    if isinstance(sql_type, sa.Float):
        kind = "float"
    elif type(sql_type).__name__ in ("MONEY", "SMALLMONEY") and dialect == "mssql":
        kind = "decimal"
    elif isinstance(sql_type, sa.Time) and (sql_type.timezone or dialect in connections.MYSQL):
        kind = None  # It has a zone, or is a span of any number of hours.
    elif type(sql_type).__name__ in ("NullType", "BIT") and dialect in connections.MYSQL:
        kind = "bytes"
    elif isinstance(sql_type, sa.DateTime) and sql_type.timezone:
        kind = "instant"
    else:
        with suppress(NotImplementedError):
            kind = KINDS.get(sql_type.python_type)
    default = column.get("default")
    is_generated = bool(column.get("identity") or column.get("computed"))
    is_generated |= column.get("autoincrement") is True
    is_optional = bool(column["nullable"] or default or is_generated)
    size = getattr(sql_type, "scale" if kind == "decimal" else "length", None)
    return Declared(column["name"], kind, is_optional, size, default, is_generated)
