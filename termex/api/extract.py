"""Extract the nouns and noun phrases of rows of text."""

import sys
import threading
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from termex.api.call import cleaned, gather, load_options, prepared, told
from termex.errors import OptionError, RowTypeError
from termex.options import (
    DEFAULT_THRESHOLD,
    OPTIONS,
    OWN_SIDES,
    ExtractOptions,
    TermOptions,
)
from termex.results import Groups, Matches, Occurrences, RowTerms, Terms, Words
from termex.run.batch import Batch, is_missing
from termex.run.rows import Chunk, aligned, as_rows, batches, is_single, values
from termex.run.workers import Crew
from termex.terms.counts import Counts
from termex.terms.pipeline import Exclusions, Pipeline
from termex.terms.ranking import Ranker
from termex.terms.speller import Speller
from termex.terms.tally import Tally, foreign_notes

if TYPE_CHECKING:
    from termex.terms.explain.explanation import Explanation
    from termex.terms.periods.calendar import Calendar

# Past this many terms among them, threads pool their counts, so that memory does not multiply.
TERMS_HELD_APART = 800_000


class Extractor:
    """`extract` with its options prepared once. It can be pickled, and shared by threads."""

    def __init__(self, **options: Unpack[ExtractOptions]) -> None:
        self.options = chosen = load_options(options)
        # A spaCy pipeline holds the GIL, so threads would gain nothing.
        threads = chosen.threads if chosen.tagger is None else 1
        self.ranker = Ranker(chosen)
        self.rank, self.rank_groups = self.ranker.rank, self.ranker.rank_groups
        self._is_plain = not (chosen.details or chosen.clean or chosen.every or chosen.dates)
        self._rate = chosen.scoring.rate
        self._crew = Crew(partial(Pipeline, chosen, Exclusions(chosen)), threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Extractor, **self.options.given), ()

    @overload
    def __call__(
        self, rows: Any, *, by: None = None, per_row: Literal[False] = False, against: Any = None
    ) -> Terms: ...
    @overload
    def __call__(self, rows: Any, *, per_row: Literal[True]) -> Matches: ...
    @overload
    def __call__(self, rows: Any, *, by: Iterable[Any], against: Any = None) -> Groups: ...
    def __call__(
        self, rows: Any, *, by: Any = None, per_row: bool = False, against: Any = None
    ) -> Terms | Matches | Groups:
        """Return `Terms`, or `Groups` if `by` is given, or `Matches` if `per_row` is."""
        _refuse_vectorizer()
        if type(rows) is str and by is against is None and self._is_plain and not per_row:
            return self._of_text(rows)
        self.options.check_question(by, per_row, against)
        if per_row:
            return told(self.per_row(rows))
        if by is None and is_single(rows) and not isinstance(rows, str) and self._is_plain:
            return RowTerms()
        if isinstance(by, str):
            raise OptionError(f"by takes a value for each row, not a name. Pass table[{by!r}].")
        if isinstance(against, str) and against not in OWN_SIDES and not isinstance(rows, str):
            raise OptionError(
                f"against takes rows, not the name {against[:40]!r}. Pass a column, or [text]."
            )
        groups: Iterable[Any] | None = None
        if calendar := self.calendar():
            groups = calendar.marks(as_rows(aligned(by, rows), "by"))
        elif by is not None:
            groups = values(aligned(by, rows), "by")
        tally = self.count([Chunk(as_rows(rows), groups)])
        if calendar:
            tally.settle_periods()
        if against is not None and not (isinstance(against, str) and against in OWN_SIDES):
            against = self.count([Chunk(as_rows(against, "against"))], is_other=True)
        if by is not None:
            return told(self.rank_groups(tally, against))
        threshold = 1 if is_single(rows) else DEFAULT_THRESHOLD
        return told(self.rank(tally, against, default_threshold=threshold))

    def _of_text(self, text: str) -> RowTerms:
        """A short text takes two microseconds, so each step here shows."""
        pipeline, options = self._crew.borrow(), self.options
        counts = pipeline.count_text(text)
        ranked = self._rate(counts).rank(options.threshold or 1, options.top, options.min_rows)
        terms, is_foreign = RowTerms(*ranked), counts.foreign
        terms.options, terms.row_count = options, counts.rows
        self._crew.idle.append(pipeline)
        if is_foreign:
            terms.notes = foreign_notes(1)
            told(terms)
        return terms

    def analyzer(self, text: str) -> list[str]:
        """Return a text's terms, each as often as it occurs, for scikit-learn's vectorizers."""
        found = self.per_row([text])
        terms = found.terms if self.options.case_sensitive else map(str.lower, found.terms)
        return [term for term, n in zip(terms, found.frequencies, strict=True) for _ in range(n)]

    def locate(self, rows: Any) -> Occurrences:
        """Return every occurrence of every term, with no threshold."""
        foreign = []

        def job(pipeline: Pipeline, batch: Batch) -> Any:
            pipeline.take_foreign_rows()
            columns = pipeline.locate(batch)
            foreign.append(pipeline.take_foreign_rows())
            return columns

        found = gather(self._crew, job, rows, Occurrences, self.options.clean)
        found.notes = [*found.notes, *foreign_notes(sum(foreign))]
        return told(found)

    def annotate(self, text: str) -> tuple[Terms, Occurrences]:
        """Return a text's terms and where they occur, from one analysis."""
        counts = Counts()
        found = gather(
            self._crew, lambda worker, batch: worker.locate(batch, counts), [text], Occurrences
        )
        return self.ranker.terms_of(counts, 1), found

    def explain(self, text: str) -> "Explanation":
        """Return a text's words, and why each candidate was kept or dropped."""
        from termex.terms.explain.explanation import explain

        if not isinstance(text, str):
            raise RowTypeError(f"The text must be one string, not {type(text).__name__}.")
        pipeline = self._crew.borrow()
        explanation = explain(pipeline, str.__str__(text))
        self._crew.idle.append(pipeline)
        return explanation._replace(words=Words(*explanation.words))

    def per_row(self, rows: Any) -> Matches:
        """Return the terms of each row, best first."""
        totals = Tally()
        found = self.count_each(rows, totals)
        found.terms[:] = Speller(totals.total()).spell(found.terms)
        found.notes = [*found.notes, *totals.messages()]
        return found

    def count_each(self, rows: Any, totals: Tally, first_row: int = 0) -> Matches:
        """Return the keys of each row's terms, and add to the counts that will spell them."""

        def count(pipeline: Pipeline, batch: Batch) -> Any:
            threshold, top = self.options.threshold or 1, self.options.top
            return pipeline.count_each(batch, totals[pipeline], threshold, top)

        return gather(self._crew, count, rows, Matches, self.options.clean, first_row)

    def calendar(self) -> "Calendar | None":
        """With `every`, return what marks one input's dates as groups, for `settle_periods`."""
        if self.options.every is None:
            return None
        from termex.terms.periods.calendar import Calendar

        return Calendar(self.options.every, self.options.dates)

    def count(
        self, chunks: Iterable[Chunk], *, is_other: bool = False, follow: Any = None
    ) -> Tally:
        """Count an input that comes in parts, for `rank` or `rank_groups`, or to rank against.

        `follow(pipeline)` gives what counts in a pipeline's place, and learns more on the way.
        """
        total = Tally()
        notes: list[str] = []
        total.notes = notes
        if self.options.details and not is_other:
            from termex.terms.details.evidence import Evidence

            total.evidence = Evidence()
        evidence = total.evidence
        follow = evidence.collector if evidence else follow
        work = batches(evidence.cite(chunks) if evidence else chunks)
        apart: dict[Pipeline, Tally] = {}
        lock = threading.Lock()

        def count_batch(pipeline: Pipeline, batch: Batch) -> None:
            tally = apart.setdefault(pipeline, Tally())
            tally.count(follow(pipeline) if follow else pipeline, batch)
            if tally.size * len(apart) > TERMS_HELD_APART and len(apart) > 1:
                with lock:
                    total.absorb(tally)

        for _ in self._crew.map(count_batch, cleaned(work, notes) if self.options.clean else work):
            pass
        for tally in apart.values():
            total.absorb(tally)
        if evidence:
            evidence.finish()
        return total


def _refuse_vectorizer() -> None:
    """It would take each (term, score) pair for a feature, and nothing would look wrong."""
    try:
        caller = sys._getframe(2).f_globals["__name__"]
    except (ValueError, KeyError):  # Nothing in Python called it, or no module did.
        return
    if caller == "sklearn.feature_extraction.text":
        raise OptionError(
            "A vectorizer needs terms, not pairs. Give it termex.Extractor().analyzer."
        )


@overload
def extract(
    rows: Any,
    *,
    by: None = None,
    per_row: Literal[False] = False,
    against: Any = None,
    **options: Unpack[ExtractOptions],
) -> Terms: ...
@overload
def extract(rows: Any, *, per_row: Literal[True], **options: Unpack[ExtractOptions]) -> Matches: ...
@overload
def extract(
    rows: Any, *, by: Iterable[Any], against: Any = None, **options: Unpack[ExtractOptions]
) -> Groups: ...
def extract(
    rows: Any,
    *,
    by: Any = None,
    per_row: Any = False,
    against: Any = None,
    **options: Unpack[ExtractOptions],
) -> Terms | Matches | Groups:
    """Return the nouns and noun phrases of some text as (term, score) pairs, best first.

    rows: one string, any iterable of strings, or a pandas, Polars or Arrow column.
    by: a value for each row. The result maps each value to the terms of its rows.
    per_row: give each row's own terms, as (row, term, frequency).
    against: rank by contrast with these other rows. With `by`, "rest" means the other groups,
        and with `every`, "earlier" means all the periods before each.
    """
    _refuse_vectorizer()
    return prepared(Extractor, **options)(rows, by=by, per_row=per_row, against=against)


extract.__doc__ = (extract.__doc__ or "").rstrip() + "".join(
    f"\n    {name}={option.default!r}: {option.help}." for name, option in OPTIONS.items()
)


def locate(rows: Any, **options: Unpack[TermOptions]) -> Occurrences:
    """Return every occurrence of every term: its row, and its start and end in that string."""
    for name in options.keys() & {"top", "min_rows", "details", "every", "dates"}:
        raise OptionError(f"locate gives every occurrence. Leave out {name}=.")
    return prepared(Extractor, **options).locate(rows)


def tag(text: str, **options: Unpack[TermOptions]) -> Words:
    """Return the words of a text in order, each with its offsets, tag, stem and sentence."""
    return prepared(Extractor, **options).explain("" if is_missing(text) else text).words
