"""Find what rows of text say of each term."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import partial
from typing import Annotated, Any, NamedTuple, Unpack

from termex.api.arguments import load_entries
from termex.api.call import cleaned, load_options, prepared, told
from termex.api.extract import Extractor
from termex.options import DEFAULT_THRESHOLD, OPTIONS, CleaningOptions, Entries, TermOptions
from termex.results import Records
from termex.run.batch import Batch
from termex.run.rows import Chunk, as_rows, batches, is_single
from termex.run.workers import Crew
from termex.terms.describe.sayings import FOREIGN, Listener, some_rows
from termex.terms.pipeline import Exclusions, Pipeline
from termex.terms.tally import foreign_notes

DEFAULT_TOP = 20
SAMPLE_STEP = 16

Sayings = Mapping[tuple[int, str, str], int]  # as `Listener.take` gives them


class DescribeOptions(TermOptions, CleaningOptions, total=False):
    threshold: Annotated[
        int | None,
        OPTIONS["threshold"]._replace(
            help="the fewest rows that must say it; by default 2, or 1 within a single text"
        ),
    ]
    top: Annotated[
        int | None,
        OPTIONS["top"]._replace(help="how many terms to take if none are given; by default 20"),
    ]


class Description(NamedTuple):
    term: str
    said: str
    rows: int


class Descriptions(Records[Description], record=Description):
    """What is said of each term, with the most rows first."""

    terms: list[str]
    rows: list[int]


def add_up(parts: Iterable[Sayings]) -> Sayings:
    total: Counter[tuple[int, str, str]] = Counter()
    for part in parts:
        total.update(part)
    return total


class Describer:
    """`describe` with its options prepared once. It can be pickled, and shared by threads."""

    def __init__(self, **options: Unpack[DescribeOptions]) -> None:
        self.options = chosen = load_options(options, DescribeOptions)
        exclusions = Exclusions(chosen)
        threads = chosen.threads if chosen.tagger is None else 1
        self._crew = Crew(lambda: Listener(Pipeline(chosen, exclusions)), threads)
        self._latest: tuple[Sequence[str] | None, Any] = None, None

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Describer, **self.options.given), ()

    def __call__(self, rows: Any, terms: Entries | None = None) -> Descriptions:
        threshold = 1 if type(rows) is str or is_single(rows) else DEFAULT_THRESHOLD
        notes: list[str] = []
        if self.options.clean:
            work = cleaned(batches([Chunk(as_rows(rows))]), notes)
            rows = [text for batch in work for text in batch.strings()]
        if terms is not None:
            listed = load_entries(terms, "terms")
            found = self.rank(self.count_texts(listed, rows), listed, threshold)
        else:
            rows = as_rows(rows)
            chunks = [Chunk(rows if isinstance(rows, Sized) else list(rows))]
            found = self.describe_top(lambda: chunks, threshold)
        found.notes = [*notes, *found.notes]
        return told(found)

    def describe_top(
        self, chunks: Callable[[], Iterable[Chunk]], threshold: int = DEFAULT_THRESHOLD
    ) -> Descriptions:
        """Describe the top terms of rows that can be read several times.

        A sample suggests them, so that one pass can both count and listen. Only a top term that
        the sample missed takes another pass.
        """
        top = self.options.top or DEFAULT_TOP
        extractor = prepared(Extractor, **self.options.given | {"top": 2 * top, "clean": False})
        sample = (Chunk(some_rows(batch, SAMPLE_STEP)) for batch in batches(chunks()))
        tally = extractor.count(sample)
        likely = extractor.rank(tally, default_threshold=1).terms if tally.total().rows > 1 else []
        listed = self._term_list(likely)
        listeners: dict[Pipeline, Listener] = {}

        def follow(pipeline: Pipeline) -> Listener:
            if pipeline not in listeners:
                listeners[pipeline] = Listener(pipeline)
                listeners[pipeline].attend(listed)
            return listeners[pipeline]

        ranked = extractor.rank(
            extractor.count(chunks(), follow=follow), default_threshold=threshold
        )
        terms = ranked.terms[:top]
        # The sample may favour another spelling of the same term.
        spellings = {self._plain(term): term for term in terms}
        likely = [
            term if term in terms else spellings.get(self._plain(term), term) for term in likely
        ]
        missed = [term for term in terms if term not in likely]
        heard: list[tuple[list[str], Sayings]] = [
            (likely, listener.take()) for listener in listeners.values()
        ]
        if missed:
            heard.append((missed, self.count(missed, batches(chunks()))))
        numbers = {term: number for number, term in enumerate(terms)}
        sayings: Counter[Any] = Counter()
        for names, part in heard:
            for (number, *words), rows in part.items():
                if number >= 0 and names[number] in numbers:
                    sayings[numbers[names[number]], *words] += rows
        found = self.rank(sayings, terms, threshold)
        found.notes = ranked.notes
        return found

    def count_texts(self, terms: Sequence[str], rows: Any) -> Sayings:
        if type(rows) is not str:
            return self.count(terms, batches([Chunk(as_rows(rows))]))
        listed = self._term_list(terms)
        listener = self._crew.borrow()
        listener.attend(listed, is_brief=True)
        listener.listen(rows)
        heard = listener.take()
        self._crew.idle.append(listener)
        return heard

    def count(self, terms: Sequence[str], work: Iterable[Batch]) -> Sayings:
        listed = self._term_list(terms)

        def hear(listener: Listener, batch: Batch) -> Sayings:
            listener.attend(listed)
            listener.listen(batch)
            return listener.take()

        return add_up(self._crew.map(hear, work))

    def rank(
        self, sayings: Sayings, terms: Sequence[str], threshold: int = DEFAULT_THRESHOLD
    ) -> Descriptions:
        """Count the inflections of a saying together, under their commonest wording."""
        merged: dict[tuple[int, str], list[Any]] = {}
        for minus, (number, key, wording) in sorted([(-n, said) for said, n in sayings.items()]):
            if number >= 0:
                merged.setdefault((number, key), [0, number, wording])[0] += minus
        least = self.options.threshold or threshold
        found = Descriptions()
        found.notes = foreign_notes(sayings.get(FOREIGN, 0))
        listed, said, rows = found.columns()
        for minus, number, wording in sorted(merged.values()):
            if -minus >= least:
                listed.append(terms[number])
                said.append(wording)
                rows.append(-minus)
        return found

    def _plain(self, term: str) -> str:
        term = term if self.options.case_sensitive else term.lower()
        return term if self.options.ssis else term.replace("-", " ")

    def _term_list(self, terms: Sequence[str]) -> Any:
        latest, listed = self._latest
        if latest != terms:
            listener = self._crew.borrow()
            listed = listener.term_list(terms, self.options.case_sensitive)
            self._crew.idle.append(listener)
            self._latest = terms, listed
        return listed


def describe(
    rows: Any, terms: Entries | None = None, **options: Unpack[DescribeOptions]
) -> Descriptions:
    """Return what is said of each term, as (term, said, rows), with the most rows first.

    What is said has up to three words, such as "declined", "not arrived" or "too small". Without
    `terms`, it takes the top 20 of `extract`, or as many as `top` says.
    """
    return prepared(Describer, **options)(rows, terms)
