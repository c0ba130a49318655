"""Make a public call on one text, on a query's column, or on a query's ids and texts.

Each function takes the call's class, and the SQL arguments by name.
"""

from collections.abc import Iterator
from typing import Any

from termex.api.arguments import load_entries
from termex.postgres.options import entries, prepared
from termex.postgres.queries import query_source
from termex.postgres.runner import ServerRunner


def of_text(kind: type, body: str | None, **arguments: Any) -> Any:
    found = prepared(kind, arguments)(body)
    return found.columns()[found.schema[0].name == "Row" :]


def of_query(kind: type, query: str | None, against: str | None = None, **arguments: Any) -> Any:
    """`against` is another query."""
    call = prepared(kind, arguments)
    call.options.check_question(None, False, against and ())
    queries = [query] if against is None else [query, against]
    inputs = [query_source(each, 1, "one column of text") for each in queries]
    return call.run(ServerRunner(), *inputs).columns()


def describe(kind: type, query: str | None, terms: Any, by: str | None, **arguments: Any) -> Any:
    """`by` names the first of two columns. Its values come last in the result."""
    wanted = f'"{by}" and a text' if by else "one column of text"
    source = query_source(query, 1 + bool(by), wanted, by)
    listed = None if terms is None else load_entries(entries(terms), "terms")
    columns = prepared(kind, arguments).run(ServerRunner(), source, listed, bool(by)).columns()
    return [*columns[1:], columns[0]] if by else [*columns, []]


def of_rows(kind: type, query: str | None, **arguments: Any) -> Iterator[tuple[Any, ...]]:
    call = prepared(kind, arguments)
    source = query_source(query, 2, "an id and a text, with different names")
    return (
        line
        for rows, (places, *columns) in call.run(ServerRunner(), source)
        for line in zip(map(rows.kept[0].__getitem__, places), *columns, strict=True)
    )
