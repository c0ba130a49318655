"""Extract the nouns and noun phrases of rows of text."""

import sys
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from termex.api.call import Call, grouped_source, of_text, prepared, source_of
from termex.errors import OptionError, RowTypeError
from termex.options import DEFAULT_THRESHOLD, OPTIONS, OWN_SIDES, ExtractOptions
from termex.results import Groups, Matches, Occurrences, RowTerms, Terms, Words
from termex.run.notes import Notes
from termex.run.rows import is_single
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.job import CountJob, ExtractJob
from termex.terms.per_row.job import LocateJob, PerRowJob
from termex.terms.tally import note_foreign_rows

if TYPE_CHECKING:
    from termex.terms.explain.explanation import Explanation


class Extractor(Call):
    """`extract` with its options prepared once. It can be pickled, and shared by threads."""

    family, new_job = ExtractOptions, ExtractJob

    def __init__(self, **options: Unpack[ExtractOptions]) -> None:
        super().__init__(**options)
        chosen = self.options
        self._is_plain = not (chosen.details or chosen.clean or chosen.every or chosen.dates)
        self._rate, self._language = chosen.scoring.rate, chosen.other_language
        self._pipelines = self.job.workers

    @cached_property
    def per_row_job(self) -> PerRowJob:
        return self.job.replace(PerRowJob)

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
            return self._each_row(self.per_row_job, rows)
        if by is None and is_single(rows) and not isinstance(rows, str) and self._is_plain:
            return RowTerms()
        if isinstance(against, str) and against not in OWN_SIDES and not isinstance(rows, str):
            raise OptionError(
                f"against takes rows, not the name {against[:40]!r}. Pass a column, or [text]."
            )
        source = grouped_source(rows, by, self.options.every)
        if against is not None and not (isinstance(against, str) and against in OWN_SIDES):
            against = source_of(against, name="against")
        threshold = 1 if is_single(rows) else DEFAULT_THRESHOLD
        return self.here(self.run, source, against, is_grouped=by is not None, threshold=threshold)

    def run(self, runner: Runner, source: Source, against: Any = None, **settings: Any) -> Any:
        """`against` is another source or a side's name. `settings` are `ExtractJob`'s."""
        others = [against] if isinstance(against, Source) else []
        sources = [self.cleaned(runner, each) for each in (source, *others)]
        job = self.job.replace(side=None if others else against, **settings)
        if not self.options.details:
            return runner.answer(job, *sources)
        from termex.terms.details.evidence import OnePassEvidence
        from termex.terms.details.job import TwoPassEvidence

        counting = self.job.replace(CountJob)
        tallies = [runner.fold(counting, other) for other in others]
        if runner.is_local:
            job.evidence = counting.follower = OnePassEvidence(source.cite)
        else:
            source.hold()
            job.evidence = TwoPassEvidence(runner, source, self.options)
        return job.result(runner.fold(counting, source), *tallies)

    def run_per_row(self, runner: Runner, source: Source) -> Any:
        return runner.answer(self.per_row_job, self.cleaned(runner, source))

    def _each_row(self, job: PerRowJob | LocateJob, rows: Any) -> Any:
        if type(rows) is str and not self.options.clean:
            return self.here(of_text, job, rows)
        source = source_of(rows)
        return self.here(lambda runner: runner.answer(job, self.cleaned(runner, source)))

    def _of_text(self, text: str) -> RowTerms:
        """A short text takes two microseconds, so each step here shows."""
        pipeline, options = self._pipelines.borrow(), self.options
        counts = pipeline.count_text(text)
        ranked = self._rate(counts, self._language).rank(
            options, options.threshold or 1, options.top, options.min_rows
        )
        terms, is_foreign = RowTerms(*ranked), counts.foreign
        terms.options, terms.row_count = options, counts.rows
        self._pipelines.give_back(pipeline)
        return self.here(as_foreign, terms) if is_foreign else terms

    def analyzer(self, text: str) -> list[str]:
        """Return a text's terms, each as often as it occurs, for scikit-learn's vectorizers."""
        with Notes():
            found = self._each_row(self.per_row_job, text if type(text) is str else [text])
        terms = found.terms if self.options.case_sensitive else map(str.lower, found.terms)
        return [term for term, n in zip(terms, found.frequencies, strict=True) for _ in range(n)]

    def locate(self, rows: Any) -> Occurrences:
        """Return every occurrence of every term, with no threshold."""
        return self._each_row(self.job.replace(LocateJob), rows)

    def explain(self, text: str) -> "Explanation":
        """Return a text's words, and why each candidate was kept or dropped."""
        from termex.terms.explain.explanation import explain

        if not isinstance(text, str):
            raise RowTypeError(f"The text must be one string, not {type(text).__name__}.")
        pipeline = self._pipelines.borrow()
        explanation = explain(pipeline, str.__str__(text))
        self._pipelines.give_back(pipeline)
        return explanation._replace(words=Words(*explanation.words))


def as_foreign(runner: Runner, terms: RowTerms) -> RowTerms:
    """Return the terms of one string, and note that it is not in English."""
    note_foreign_rows(1)
    return terms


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
