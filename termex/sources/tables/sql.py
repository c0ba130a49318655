"""Read a table, view or query through a server-side cursor. Nothing is ever committed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

from termex.errors import DatabaseError, MissingFileError, OptionError
from termex.sources.columns import KINDS, Column
from termex.sources.databases import connections
from termex.sources.databases.catalog import Catalog, Declared
from termex.sources.databases.connections import sa
from termex.sources.databases.table_names import TableName, statements_in
from termex.sources.table import (
    SAMPLE_ROWS,
    Cells,
    OpenTable,
    Request,
    cells_of,
    infer_columns,
    next_batch_size,
    sampler,
)

Chunks = Iterator[Sequence[Any]]

# By the type's OID, for a query's column whose first values are all missing.
_POSTGRES_KINDS = {
    16: "boolean",
    17: "bytes",
    20: "integer",
    21: "integer",
    23: "integer",
    700: "float",
    701: "float",
    1082: "date",
    1083: "time",
    1114: "datetime",
    1184: "instant",
    1700: "decimal",
}


def open_rows(request: Request) -> OpenTable:
    if request.options.table is not None and request.options.query is not None:
        raise OptionError("Give either --table or --query, not both.")
    file = connections.file_of(connections.parse_url(request.source))
    if file is not None and not file.exists():
        raise MissingFileError(f"{file} does not exist. Check the name and the folder.")
    connection = request.stack.enter_context(connections.connect(request.source))
    with connections.database_errors(request.source, "read"):
        open_ = _open_table if request.options.query is None else _open_query
        return open_(connection, request)


def select_columns(table: TableName, columns: Sequence[Declared], dialect: Any) -> Any:
    """Return the query for some columns. They are untyped, so values come as they are stored."""
    clause = connections.table_clause(table, [(column.name, None) for column in columns], dialect)
    # These drivers fail on a type such as geography, or make a span of days out of a month.
    text = {"mssql": sa.NVARCHAR(), "duckdb": sa.String()}.get(dialect.name)
    if dialect.name in connections.MYSQL:
        text = sa.String()
    return sa.select(
        *(
            selected if column.kind or text is None else sa.cast(selected, text).label(selected.key)
            for selected, column in zip(clause.columns, columns, strict=True)
        )
    )


def _open_table(connection: Any, request: Request) -> OpenTable:
    catalog = Catalog(connection, request.source)
    table = catalog.choose(request.options.table)
    declared = catalog.columns(table)
    is_sqlite = connection.dialect.name == "sqlite"

    def select(indexes: Sequence[int]) -> Any:
        return select_columns(table, [declared[n] for n in indexes], connection.dialect)

    def fetch(indexes: Sequence[int]) -> Chunks:
        options = {"stream_results": True}
        return _fetch(connection.execute(select(indexes), execution_options=options).fetchmany)

    @cache
    def sample(index: int) -> list[Any]:
        if declared[index].kind != "text" and not is_sqlite:
            return []
        with connections.database_errors(request.source, "read"):
            return connection.scalars(select([index]).limit(SAMPLE_ROWS)).all()

    def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        distinct = list(dict.fromkeys(indexes))
        places = [distinct.index(index) for index in indexes]
        return _numbered(lambda: fetch(distinct), places, connection, request)

    columns = [Column(column.name, column.kind or "text") for column in declared]
    if is_sqlite:
        # Any row of SQLite may hold any type.
        every = range(len(declared))
        first = select(every).limit(SAMPLE_ROWS)
        chunks = fetch(every) if request.every_column else [connection.execute(first).all()]
        columns = infer_columns([column.name for column in declared], chunks)
    named = request._replace(name=f'Table "{table.name}" of {request.name}')
    return OpenTable(named, columns, sample, read)


def _open_query(connection: Any, request: Request) -> OpenTable:
    request = request._replace(name=f"The query on {request.name}")
    dialect, query = connection.dialect.name, request.options.query or ""
    if dialect == "mssql":
        run: Callable[[Any, str], Any] = _run_batch
    else:
        run = _run
        *before, query = statements_in(query, backslashes=dialect in connections.MYSQL)
        for statement in before:
            connection.exec_driver_sql(statement, execution_options={"no_parameters": True}).close()
    attached = Catalog(connection, request.source).attached()
    description, fetch_many = run(connection, query)
    if description is None:
        raise DatabaseError(f"{request.name} gives no rows. End it with a SELECT.")
    if dialect == "duckdb" and any(str(column[1]) == "INTERVAL" for column in description):
        # Its driver would make 30 days of a month.
        quote = connection.dialect.identifier_preparer.quote_identifier
        selected = ", ".join(
            f"#{n}{'::VARCHAR' * (str(kind) == 'INTERVAL')} AS {quote(name)}"
            for n, (name, kind, *_) in enumerate(description, 1)
        )
        description, fetch_many = run(connection, f"SELECT {selected} FROM ({query}\n)")
    names, first = [column[0] for column in description], fetch_many(SAMPLE_ROWS)
    if dialect == "sqlite" and request.every_column:
        columns = infer_columns(names, _fetch(run(connection, query)[1]))
    else:
        columns = infer_columns(names, [first])
    kinds: dict[Any, str] = {"postgresql": _POSTGRES_KINDS, "mssql": KINDS}.get(dialect, {})  # type: ignore[assignment]
    for index, (name, code, *_) in enumerate(description):
        if kinds and all(row[index] is None for row in first):
            columns[index] = Column(name, kinds.get(code, "text"))

    def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        return _numbered(lambda: chain([first], _fetch(fetch_many)), indexes, connection, request)

    return OpenTable(request, columns, sampler(first), read, attached=attached)


def _run(connection: Any, statement: str) -> tuple[Any, Callable[[int], Any]]:
    """Return the description of the columns, and what fetches rows."""
    # With no parameters, % and : in a user's query mean nothing to the driver.
    options = {"stream_results": True, "no_parameters": True}
    result = connection.exec_driver_sql(statement, execution_options=options)
    return result.cursor.description if result.returns_rows else None, result.fetchmany


def _run_batch(connection: Any, batch: str) -> tuple[Any, Callable[[int], Any]]:
    """SQL Server's variables last for one batch, in which each statement gives a count or rows."""
    cursor = connection.connection.cursor()
    cursor.execute(batch)
    while cursor.description is None and cursor.nextset():
        pass
    return cursor.description, cursor.fetchmany


def _numbered(
    chunks: Callable[[], Chunks], indexes: Sequence[int], connection: Any, request: Request
) -> Iterator[Cells]:
    with connections.database_errors(request.source, "read"):
        count = 0
        for rows in chunks():
            yield cells_of(rows, indexes, range(count + 1, count + 1 + len(rows)))
            count += len(rows)
        # The output may be waiting for this transaction's locks.
        connection.rollback()


def _fetch(fetch_many: Callable[[int], Sequence[Any]]) -> Chunks:
    size = SAMPLE_ROWS
    while rows := fetch_many(size):
        yield rows
        size = next_batch_size(rows)
