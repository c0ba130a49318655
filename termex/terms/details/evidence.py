"""What lies behind the terms of a result, for `details` and for a report."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from termex.run.batch import Batch
from termex.run.runner import Runner
from termex.run.source import Source
from termex.run.spool import Spool
from termex.terms.abbreviations.uses import AbbreviationCounts
from termex.terms.counts import Counts
from termex.terms.details.examples import ALL_ROWS, ExampleChooser, Examples
from termex.terms.details.listed_terms import ListedTerms, ShortForms
from termex.terms.details.mentions import MentionLogger
from termex.terms.details.origins import Origins
from termex.terms.pipeline import Pipeline

EVERY_GROUP = ...  # in place of a group


class WantedExamples(NamedTuple):
    """Up to `most` examples from a group's rows, for each of these terms of its counts."""

    group: Hashable
    counts: Counts
    numbers: list[int]
    most: int


class TextEvidence:
    """The text of an input, which `runner` can read again from `source`, and what was ranked.

    `groups` has the ranking of each group, or the one of `EVERY_GROUP`. `origins` and
    `definitions` are whole once `examples` has been called. `themes` are the settings of the job
    that labels the rows for a report, if it has a codebook already.
    """

    rank_all: Callable[[], ListedTerms]
    themes: Any = None
    is_english = True  # Abbreviations are read in no other language.

    def __init__(self, runner: Runner, source: Source) -> None:
        self.runner, self.source = runner, source
        self.groups: dict[Hashable, ListedTerms] = {}
        self.origins, self.definitions = Origins(), AbbreviationCounts()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled result keeps its columns, and leaves the text behind."""
        return type(None), ()

    def settle(self, periods: Mapping[Any, Hashable], date_order: str) -> None:
        """Make periods the groups of the source. `periods` has that of each mark of a date."""
        raise NotImplementedError

    def examples(self, wanted: Iterable[WantedExamples]) -> Examples:
        raise NotImplementedError

    def overall(self) -> ListedTerms:
        return self.groups[EVERY_GROUP] if EVERY_GROUP in self.groups else self.rank_all()

    def short_forms(self) -> ShortForms:
        return ShortForms(*self.definitions.listed()[:2]) if self.is_english else ShortForms([], [])


class KeptText(Source):
    """A copy of some batches, each with a log of its mentions. Both number the `groups`."""

    def __init__(self, cite: Any) -> None:
        super().__init__(can_be_reread=True)
        self.cite = cite
        self.groups: list[Hashable] = []
        self._copies = Spool()
        self._kept: list[tuple[int, int, int]] = []

    def keep(self, batch: Batch, log: bytes) -> None:
        self._kept.append((batch.first_row, self._copies.append(batch), self._copies.append(log)))

    def logs(self) -> Iterator[bytes]:
        """Yield the logs in the order of the rows, which `batch` then has too."""
        self._kept.sort()
        return (self._copies[log] for _, _, log in self._kept)

    def batch(self, number: int) -> Batch:
        return self._copies[self._kept[number][1]]

    def batches(self) -> Iterator[Batch]:
        for batch in map(self.batch, range(len(self._kept))):
            batch.groups = [*map(self.groups.__getitem__, batch.groups)]
            yield batch


class OnePassEvidence(TextEvidence):
    """Gathered as the follower of a `CountJob`. `cite` is that of the source."""

    source: KeptText

    def __init__(self, cite: Any) -> None:
        super().__init__(Runner(), KeptText(cite))
        self._loggers: dict[Pipeline, MentionLogger] = {}
        self._logged: dict[Hashable, int] = {}  # the number of each group in the logs
        self._lock = threading.Lock()

    def count(self, pipeline: Pipeline, batch: Batch, targets: list[Counts]) -> None:
        with self._lock:
            if pipeline not in self._loggers:
                self._loggers[pipeline] = MentionLogger(pipeline)
            for group in set(batch.groups).difference(self._logged):
                self._logged[group] = len(self._logged)
                self.source.groups.append(group)
            self.definitions.add_definitions(batch)
            self.origins.add(batch, self.source.cite and self.source.cite(batch.rows))
        batch.groups = list(map(self._logged.__getitem__, batch.groups))
        self.source.keep(batch, self._loggers[pipeline].count(batch, targets, batch.groups))

    def settle(self, periods: Mapping[Any, Hashable], date_order: str) -> None:
        self.source.groups = [periods[mark] for mark in self.source.groups]

    def examples(self, wanted: Iterable[WantedExamples]) -> Examples:
        self._loggers.clear()
        chooser = ExampleChooser()
        numbers: dict[Hashable, int] = {}
        for group, counts, terms, most in wanted:
            number = ALL_ROWS if group is EVERY_GROUP else numbers.setdefault(group, len(numbers))
            chooser.want(counts, terms, number, most)
        logged = [numbers.get(group, len(numbers)) for group in self.source.groups]
        chooser.choose(self.source.logs(), logged)
        return chooser.cut(self.source.batch, self.source.cite)
