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
    """`against` is another query, and `terms` are those to describe."""
    terms = arguments.pop("terms", None)
    call = prepared(kind, arguments)
    call.options.check_question(None, False, against and ())
    queries = [query] if against is None else [query, against]
    inputs: list[Any] = [query_source(each, 1, "one column of text") for each in queries]
    inputs += [] if terms is None else [load_entries(entries(terms), "terms")]
    return call.run(ServerRunner(), *inputs).columns()


def of_rows(kind: type, query: str | None, **arguments: Any) -> Iterator[tuple[Any, ...]]:
    call = prepared(kind, arguments)
    source = query_source(query, 2, "an id and a text, with different names")
    return (
        line
        for rows, (places, *columns) in call.run(ServerRunner(), source)
        for line in zip(map(rows.kept[0].__getitem__, places), *columns, strict=True)
    )
