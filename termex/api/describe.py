"""Find what rows of text say of each term."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Unpack

from termex.api.arguments import load_entries
from termex.api.call import Call, grouped_source, of_text, prepared
from termex.options import (
    DEFAULT_THRESHOLD,
    OPTIONS,
    CleaningOptions,
    Entries,
    Options,
    PeriodOptions,
    TermOptions,
)
from termex.run.rows import is_single
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.describe.job import DescribeJob
from termex.terms.job import ExtractJob

DEFAULT_TOP = 20


class DescribeOptions(TermOptions, CleaningOptions, PeriodOptions, total=False):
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


class Describer(Call):
    family, new_job = DescribeOptions, DescribeJob
    english_name = "describe"

    @cached_property
    def _extracting(self) -> ExtractJob:
        return ExtractJob(Options(**self.options.given | {"top": self.options.top or DEFAULT_TOP}))

    def __call__(self, rows: Any, terms: Entries | None = None, by: Any = None) -> Any:
        listed = None if terms is None else load_entries(terms, "terms")
        self.options.check_question(by, False, None)
        if listed is not None and type(rows) is str and by is None and not self.options.clean:
            return self.here(of_text, self.job.replace(terms=tuple(listed)), rows)
        threshold = 1 if is_single(rows) else DEFAULT_THRESHOLD
        source = grouped_source(rows, by, self.options.every)
        return self.here(self.run, source, listed, by is not None, threshold)

    def run(
        self,
        runner: Runner,
        source: Source,
        terms: Sequence[str] | None = None,
        is_grouped: bool = False,
        threshold: int = DEFAULT_THRESHOLD,
    ) -> Any:
        """Without `terms`, it takes the top ones among those that occur `threshold` times."""
        self.cleaned(runner, source)
        if terms is None:
            source.hold()
            extracting = self._extracting.replace(threshold=threshold)
            terms = runner.fold(extracting, source, quiet=True).terms
        return runner.answer(self.job.replace(terms=tuple(terms), is_grouped=is_grouped), source)


def describe(
    rows: Any, terms: Entries | None = None, *, by: Any = None, **options: Unpack[DescribeOptions]
) -> Any:
    """Return what is said of each term, as (term, said, rows, tone), with the most rows first.

    What is said has up to three words, such as "declined", "not arrived" or "too small". Its tone
    is "negative", "neutral" or "positive". Without `terms`, it takes the top 20 of `extract`, or
    as many as `top` says. With `by`, a value for each row, the result maps each value to what its
    rows say.
    """
    return prepared(Describer, **options)(rows, terms, by)
