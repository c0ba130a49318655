"""Find what rows of text say of each term."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Unpack

from termex.api.arguments import load_entries
from termex.api.call import Call, of_text, prepared, source_of
from termex.options import (
    DEFAULT_THRESHOLD,
    OPTIONS,
    CleaningOptions,
    Entries,
    Options,
    TermOptions,
)
from termex.run.rows import is_single
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.describe.job import DescribeJob, Descriptions, SayingFollower
from termex.terms.job import CountJob, ExtractJob
from termex.terms.ranking import Ranker

DEFAULT_TOP = 20
SAMPLE_STEP = 16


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


class Describer(Call):
    family, new_job = DescribeOptions, DescribeJob

    @cached_property
    def _extracting(self) -> ExtractJob:
        """It gives twice the terms that are needed, of which a sample suggests the most."""
        top = 2 * (self.options.top or DEFAULT_TOP)
        return ExtractJob(Options(**self.options.given | {"top": top}))

    def __call__(self, rows: Any, terms: Entries | None = None) -> Descriptions:
        listed = None if terms is None else load_entries(terms, "terms")
        if listed is not None and type(rows) is str and not self.options.clean:
            return self.here(of_text, self.job.about(listed, 1), rows)
        threshold = 1 if is_single(rows) else DEFAULT_THRESHOLD
        return self.here(self.run, source_of(rows), listed, threshold)

    def run(
        self,
        runner: Runner,
        source: Source,
        terms: Sequence[str] | None = None,
        threshold: int = DEFAULT_THRESHOLD,
    ) -> Any:
        self.cleaned(runner, source)
        if terms is None:
            source.hold()
            extracting = self._extracting.replace(threshold=threshold)
            if runner.is_local:
                return self._while_counting(runner, source, extracting)
            terms = runner.fold(extracting, source, quiet=True).terms[: extracting.top // 2]
        return runner.answer(self.job.about(terms, threshold), source)

    def _while_counting(self, runner: Runner, source: Source, extracting: Any) -> Descriptions:
        """Describe the top terms. A sample suggests them, so that one pass counts and describes.

        Only a top term that the sample missed takes another pass.
        """
        sample = runner.fold(extracting.replace(CountJob, sample=SAMPLE_STEP), source, quiet=True)
        counts, ranker = sample.total(), Ranker(extracting.options)
        likely = ranker.terms_of(counts, 1).terms if counts.rows > 1 else []
        follower = SayingFollower(self.job.about(likely))
        ranked = runner.fold(extracting.replace(follower=follower), source)
        terms = ranked.terms[: extracting.top // 2]
        # The sample may favour another spelling of the same term.
        spellings = {self._plain(term): term for term in terms}
        likely = [t if t in terms else spellings.get(self._plain(t), t) for t in likely]
        found = [*self.job.about(likely, extracting.threshold).result(follower.sayings())]
        if missed := [term for term in terms if term not in likely]:
            found += runner.fold(self.job.about(missed, extracting.threshold), source, quiet=True)
        places = {term: place for place, term in enumerate(terms)}
        lines = sorted((-n, places[term], said, term) for term, said, n in found if term in places)
        rows = [-line[0] for line in lines]
        return Descriptions([line[3] for line in lines], [line[2] for line in lines], rows)

    def _plain(self, term: str) -> str:
        term = term if self.options.case_sensitive else term.lower()
        return term if self.options.ssis else term.replace("-", " ")


def describe(
    rows: Any, terms: Entries | None = None, **options: Unpack[DescribeOptions]
) -> Descriptions:
    """Return what is said of each term, as (term, said, rows), with the most rows first.

    What is said has up to three words, such as "declined", "not arrived" or "too small". Without
    `terms`, it takes the top 20 of `extract`, or as many as `top` says.
    """
    return prepared(Describer, **options)(rows, terms)
