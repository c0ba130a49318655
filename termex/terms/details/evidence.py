"""What one input leaves behind for `details` and for a report."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from termex.run.batch import Batch
from termex.run.rows import Chunk
from termex.run.spool import Archive, Ticket
from termex.terms.abbreviations.uses import AbbreviationCounts
from termex.terms.details.examples import ALL_ROWS, Examples, Quotes
from termex.terms.details.listed_terms import Ranked, ShortForms
from termex.terms.details.mentions import Collector, pack, unpack
from termex.terms.details.origins import Origins
from termex.terms.pipeline import Pipeline

EVERY_GROUP = object()  # in place of a group


class Kept(NamedTuple):
    first_row: int
    batch: Ticket
    log: Ticket


class Evidence:
    """A copy of the text, and the logs of its collectors. The extractor adds what it ranked.

    `groups` has the ranking of each group, or the one of `EVERY_GROUP`.
    """

    def __init__(self) -> None:
        self._archive = Archive()
        self.origins = Origins(self._archive)
        self.groups: dict[Hashable, Ranked] = {}
        self.rank_all: Callable[[], Ranked]
        self._kept: list[Kept] = []
        self._collectors: dict[Pipeline, Collector] = {}
        self._logged: dict[Hashable, int] = {}  # the number of each group in the logs
        self._merged: Mapping[Any, Hashable] = {}
        self._definitions = AbbreviationCounts()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled result keeps its columns, and leaves the text behind."""
        return type(None), ()

    def cite(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """Pass the chunks on, and note where they come from."""
        for chunk in chunks:
            if chunk.citations is not None:
                self.origins.add(chunk.citations)
            yield chunk

    def collector(self, pipeline: Pipeline) -> Collector:
        if pipeline not in self._collectors:
            self._collectors[pipeline] = Collector(pipeline, self)
        return self._collectors[pipeline]

    def number_groups(self, groups: list[Hashable]) -> list[int]:
        with self._lock:
            for group in set(groups).difference(self._logged):
                self._logged[group] = len(self._logged)
        return list(map(self._logged.__getitem__, groups))

    def keep(self, batch: Batch, log: bytes) -> None:
        put = self._archive.put
        self._kept.append(Kept(batch.first_row, put(pack(batch)), put(log)))
        with self._lock:
            self._definitions.add_definitions(batch)

    def finish(self) -> None:
        """Call this when all rows are counted."""
        self._kept.sort(key=lambda kept: kept.first_row)
        self._collectors.clear()

    def regroup(self, merged: Mapping[Any, Hashable]) -> None:
        """Say which group each of those that were counted became."""
        self._merged = merged

    def overall(self) -> Ranked:
        return self.groups[EVERY_GROUP] if EVERY_GROUP in self.groups else self.rank_all()

    def batches(self) -> Iterator[Batch]:
        return map(self._batch, range(len(self._kept)))

    def _batch(self, number: int) -> Batch:
        kept = self._kept[number]
        return unpack(self._archive.get(kept.batch), kept.first_row)

    def examples(self, wanted: Iterable[tuple[Hashable, Ranked, slice, int]]) -> Examples:
        """Return up to so many examples, from a group's rows, for each slice of a ranking."""
        quotes = Quotes()
        numbers: dict[Hashable, int] = {}
        for group, ranked, part, most in wanted:
            number = ALL_ROWS if group is EVERY_GROUP else numbers.setdefault(group, len(numbers))
            quotes.want(ranked.counts, ranked.numbers[part], number, most)
        groups = (self._merged.get(group, group) for group in self._logged)
        quotes.choose(
            (self._archive.get(kept.log) for kept in self._kept),
            [numbers.get(group, len(numbers)) for group in groups],
        )
        return quotes.cut(self._batch)

    def short_forms(self) -> ShortForms:
        return ShortForms(*self._definitions.listed()[:2])
