"""Collect the examples of listed terms in a second pass, where the text lies on other machines."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from termex.options import Options
from termex.run.batch import Batch
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.abbreviations.uses import AbbreviationCounts
from termex.terms.details.evidence import EVERY_GROUP, OnePassEvidence, TextEvidence, WantedExamples
from termex.terms.details.examples import SENTENCE_BITS, Examples
from termex.terms.details.origins import Origins
from termex.terms.job import PipelineJob
from termex.terms.periods.calendar import Calendar
from termex.terms.pipeline import Pipeline
from termex.terms.tally import Tally


class Example(NamedTuple):
    """`excerpt` has its row, offset, text and origin. The term lies from `start` to `end`."""

    merit: int
    excerpt: tuple[Any, ...]
    start: int
    end: int


class BestExamples:
    """`best` has the most examples that are wanted of each term's number, and the best so far."""

    def __init__(self) -> None:
        self.best: dict[int, tuple[int, list[Example]]] = {}
        self.origins, self.definitions = Origins(), AbbreviationCounts()

    def add(self, term: int, most: int, examples: Iterable[Example]) -> None:
        offered = [*self.best.get(term, (0, []))[1], *examples]
        sentences: dict[int, Example] = {}
        for example in sorted(offered, key=lambda each: (-each.merit, *each.excerpt[:2])):
            sentences.setdefault(example.merit & SENTENCE_BITS, example)
        self.best[term] = most, [*sentences.values()][:most]

    def absorb(self, other: Any) -> None:
        self.origins.absorb(other.origins)
        self.definitions.absorb(other.definitions)
        for term, (most, examples) in getattr(other, "best", {}).items():
            self.add(term, most, examples)


class ExamplesJob(PipelineJob):
    """`wanted` has, for each group and key, the term's number and how many examples it gets."""

    new_total = BestExamples

    def __init__(self, options: Options, wanted: dict[Hashable, Any], cite: Any) -> None:
        super().__init__(options)
        self.wanted, self.cite = wanted, cite

    def step(self, pipeline: Pipeline, batch: Batch, total: BestExamples) -> None:
        tally, evidence = Tally(), OnePassEvidence(self.cite)
        tally.count(pipeline, batch, evidence)
        asked, terms = [], []
        for group, counts in {**tally, EVERY_GROUP: tally.total()}.items():
            wanted = self.wanted.get(group, {})
            for number, key in enumerate(counts.keys() if wanted else ()):
                if key in wanted:
                    asked.append(WantedExamples(group, counts, [number], wanted[key][1]))
                    terms.append(wanted[key])
        found = evidence.examples(asked)
        excerpts = list(zip(found.rows, found.offsets, found.texts, found.origins, strict=True))
        marks = zip(found.merits, *[iter(found.marks)] * 3, strict=True)
        for (term, most), count in zip(terms, found.counts, strict=True):
            own = islice(marks, count)
            total.add(term, most, (Example(merit, excerpts[n], *span) for merit, n, *span in own))
        total.absorb(evidence)


class TwoPassEvidence(TextEvidence):
    def __init__(self, runner: Runner, source: Source, options: Options) -> None:
        super().__init__(runner, source)
        self._options = options

    def settle(self, periods: Mapping[Any, Hashable], date_order: str) -> None:
        every = self._options.every
        self.source.filter = partial(_put_in_periods, self.source.filter, every, date_order)

    def examples(self, wanted: Iterable[WantedExamples]) -> Examples:
        asked: dict[Hashable, dict[str, tuple[int, int]]] = {}
        size = 0
        for group, counts, numbers, most in wanted:
            keys = counts.keys()
            terms = enumerate(numbers, size)
            asked.setdefault(group, {}).update((keys[n], (term, most)) for term, n in terms)
            size += len(numbers)
        job = ExamplesJob(self._options, asked, self.source.cite)
        total = self.runner.fold(job, self.source, quiet=True)
        self.origins, self.definitions = total.origins, total.definitions
        return _as_columns([total.best.get(term, (0, []))[1] for term in range(size)])


def _put_in_periods(filter: Any, every: str, date_order: str, batch: Batch) -> None:
    if filter is not None:
        filter(batch)
    batch.groups = Calendar(every, date_order).periods(batch.groups)


def _as_columns(best: Sequence[list[Example]]) -> Examples:
    examples = [example for own in best for example in own]
    excerpts = sorted({each.excerpt for each in examples}, key=lambda e: (*e[:2], len(e[2])))
    numbers = {excerpt: number for number, excerpt in enumerate(excerpts)}
    rows, offsets, texts, origins = ([each[n] for each in excerpts] for n in range(4))
    marks = [n for each in examples for n in (numbers[each.excerpt], each.start, each.end)]
    merits = [example.merit for example in examples]
    return Examples(texts, rows, offsets, origins, [*map(len, best)], marks, merits)
