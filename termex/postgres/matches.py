"""Look up a list of terms in a text, and in a query's rows."""

from collections.abc import Iterator
from itertools import chain, starmap
from typing import Any

from termex.api.lookup import Lookup
from termex.postgres.catalog import LOOKUP_NAMES
from termex.postgres.options import named, prepared
from termex.postgres.queries import parts


def in_text(
    body: str | None, terms: list[Any] | None, *options: Any
) -> tuple[list[str], list[int]]:
    found = prepared(Lookup, named(options, LOOKUP_NAMES), terms)(body)
    return found.terms, found.frequencies


def in_query(
    query: str | None, terms: list[Any] | None, *options: Any
) -> Iterator[tuple[Any, str, int]]:
    lookup = prepared(Lookup, named(options, LOOKUP_NAMES), terms)

    def matches(ids: list[Any], texts: list[Any]) -> Iterator[tuple[Any, str, int]]:
        found = lookup(texts)
        return zip(map(ids.__getitem__, found.rows), found.terms, found.frequencies, strict=True)

    fetched = parts(query, 2, "an id and a text, with different names")
    return chain.from_iterable(starmap(matches, fetched))
