"""The terms of a text, and of a query's column."""

from itertools import chain
from typing import Any

import plpy

from termex.api.extract import Extractor
from termex.postgres.catalog import QUERY_NAMES
from termex.postgres.options import named, prepared
from termex.postgres.queries import parts
from termex.postgres.threads import granted_threads, kept_from_threads
from termex.results import Terms
from termex.run.rows import Chunk
from termex.terms.tally import Tally

Columns = tuple[list[str], list[float]]


def of_text(body: str | None, *options: Any) -> Columns:
    return columns(prepared(Extractor, named(options))(body))


def of_query(query: str | None, *arguments: Any) -> Columns:
    options = named(arguments, QUERY_NAMES)
    against = options.pop("against", None)
    extractor = prepared(Extractor, options, threads=granted_threads())
    extractor.options.check_question(None, False, against and ())
    other = None if against is None else _count(extractor, against)
    return columns(extractor.rank(_count(extractor, query), other))


def columns(terms: Terms) -> Columns:
    for note in terms.notes:
        plpy.notice(note)
    return terms.terms, terms.scores


def _count(extractor: Extractor, query: str | None) -> Tally:
    with kept_from_threads(parts(query, 1, "one column of text")) as fetched:
        return extractor.count([Chunk(chain.from_iterable(texts for (texts,) in fetched))])
