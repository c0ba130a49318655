"""Look up a list of terms in a text, and in a query's rows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, starmap
from typing import Any

from termex.matching import Lookup
from termex.postgres.options import dictionary_of, entries_of
from termex.postgres.queries import parts


def in_text(
    body: str | None, terms: list[Any] | None, *options: Any
) -> tuple[list[str], list[int]]:
    found = _lookup(entries_of(terms), *options)(body)
    return found.terms, found.frequencies


def in_query(
    query: str | None, terms: list[Any] | None, *options: Any
) -> Iterator[tuple[Any, str, int]]:
    lookup = _lookup(entries_of(terms), *options)

    def matches(ids: list[Any], texts: list[Any]) -> Iterator[tuple[Any, str, int]]:
        found = lookup(texts)
        return zip(map(ids.__getitem__, found.rows), found.terms, found.frequencies, strict=True)

    fetched = parts(query, 2, "an id and a text, with different names")
    return chain.from_iterable(starmap(matches, fetched))


@lru_cache(maxsize=4)
def _lookup(terms: tuple[Any, ...], case_sensitive: bool | None, dictionary: str | None) -> Lookup:
    return Lookup(
        terms,
        case_sensitive=bool(case_sensitive),
        dictionary=dictionary_of(dictionary),
        threads=1,
    )
