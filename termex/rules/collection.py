"""Apply rules to many documents."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from termex.documents.batch import map_documents
from termex.documents.document import Document
from termex.extras import require
from termex.rules.records import (
    FactEvidence,
    Record,
    extract_facts,
    fact_columns,
    failed_record,
    renamed,
)
from termex.rules.rule_file import Rules, load_rules
from termex.rules.sources import Named, name_sources

_PANDAS_TYPES = {"integer": "Int64", "decimal": "Float64", "boolean": "boolean", "date": "M8[s]"}


class Facts(list[Record]):
    """One record for each document, in the order given."""

    def __init__(self, records: Iterable[Record], rules: Rules) -> None:
        super().__init__(records)
        self._columns = fact_columns(rules)

    @property
    def evidence(self) -> list[FactEvidence]:
        """For each document and fact, where the value came from or why there is none."""
        return [evidence for record in self for evidence in record.evidence]

    def to_pandas(self) -> Any:
        """Return a DataFrame with typed columns. Decimals become floating-point numbers."""
        pandas = require("pandas", extra="frames")
        frame = pandas.DataFrame(self, columns=[column.name for column in self._columns])
        for name, kind in self._columns:
            if kind in _PANDAS_TYPES:
                values = pandas.Series([record[name] for record in self], dtype=object)
                frame[name] = values.astype(_PANDAS_TYPES[kind])
        return frame


def facts(
    documents: Any, rules: "str | os.PathLike[str] | dict[str, Any] | Rules", **options: Any
) -> Facts:
    """Return one record for each document, with a typed value for each fact of the rules.

    `documents` is a folder, a pattern, a file, HTML, bytes or a Document; a list of those; or a
    dictionary or a pandas, Polars or Arrow column of contents. `rules` is a TOML file or the same
    as a dictionary. The options are `workers`, `timeout`, `memory_limit` and `max_characters`,
    as for `read_folder`. A document that cannot be read has the cause under `error`.
    """
    checked = load_rules(rules)
    return Facts(stream_facts(name_sources(documents), checked, **options), checked)


def stream_facts(sources: Iterable[Named], rules: Rules, **options: Any) -> Iterator[Record]:
    """Yield a record for each named source, in order. Worker processes read the unread ones."""
    for is_read, run in groupby(sources, lambda named: isinstance(named[1], Document)):
        if not is_read:
            yield from _read_and_extract(run, rules, options)
            continue
        for name, document in run:
            assert isinstance(document, Document)
            yield extract_facts(document, rules, name)


def facts_of_part(rules: Rules, part: Any) -> Iterator[Record]:
    for name, record, error in part.outcomes(partial(extract_facts, rules=rules)):
        yield renamed(record, name) if error is None else failed_record(rules, name, error)


def _read_and_extract(
    sources: Iterable[tuple[Any, Any]], rules: Rules, options: dict[str, Any]
) -> Iterator[Record]:
    names: deque[Any] = deque()

    def unnamed() -> Iterator[Any]:
        for name, source in sources:
            names.append(name)
            yield source

    for _, record, error in map_documents(
        partial(extract_facts, rules=rules), unnamed(), **options
    ):
        name = names.popleft()
        yield renamed(record, name) if error is None else failed_record(rules, name, error)
