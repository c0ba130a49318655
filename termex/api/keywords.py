"""Find the keywords of each text, with no corpus."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, NamedTuple, Unpack, overload

from termex.api.call import gather, load_options, prepared, told
from termex.options import OPTIONS, CleaningOptions, Entries, LookupOptions, Mode, Options
from termex.results import RowRecords, RowTerms
from termex.run.batch import Batch
from termex.run.rows import is_single
from termex.run.workers import Crew
from termex.terms.keywords.scorer import KeywordScorer
from termex.terms.pipeline import Exclusions, Pipeline
from termex.terms.tally import foreign_notes

DEFAULT_TOP = 10


class CandidateOptions(LookupOptions, CleaningOptions, total=False):
    """What decides whether some words can be a keyword."""

    mode: Annotated[Mode, OPTIONS["mode"]]
    max_length: Annotated[int, OPTIONS["max_length"]]
    ascii_only: Annotated[bool, OPTIONS["ascii_only"]]
    exclude: Annotated[Entries, OPTIONS["exclude"]]
    exclude_exact: Annotated[Entries, OPTIONS["exclude_exact"]]
    tagger: Annotated[Any, OPTIONS["tagger"]]
    threshold: Annotated[
        int | None, OPTIONS["threshold"]._replace(help="the fewest mentions in a row; by default 1")
    ]


class KeywordOptions(CandidateOptions, total=False):
    top: Annotated[
        int | None, OPTIONS["top"]._replace(help=f"how many for each row; by default {DEFAULT_TOP}")
    ]


class Keyword(NamedTuple):
    row: int
    term: str
    score: float


class Keywords(RowRecords[Keyword], record=Keyword):
    """The keywords of each row, in row order and then best first."""

    scores: list[float]
    foreign_rows = 0  # that are not in English


class KeywordFinder:
    """`keywords` with its options prepared once. It can be pickled, and shared by threads."""

    def __init__(self, **options: Unpack[KeywordOptions]) -> None:
        self.options = chosen = load_options({"top": DEFAULT_TOP, **options}, KeywordOptions)
        stages = partial(Pipeline, Options(**chosen.given, score="domain"), Exclusions(chosen))
        top, threshold = chosen.top or 2**62, chosen.threshold or 1
        threads = chosen.threads if chosen.tagger is None else 1
        self._crew = Crew(lambda: KeywordScorer(stages(), top, threshold), threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(KeywordFinder, **{**self.options.given, "top": self.options.top}), ()

    def __call__(self, rows: Any) -> Any:
        if type(rows) is str and not self.options.clean:
            ranker = self._crew.borrow()
            terms = RowTerms(*ranker.of_text(rows))
            terms.notes = foreign_notes(1) if ranker.foreign else ()
            self._crew.idle.append(ranker)
            return told(terms) if terms.notes else terms
        found = told(self.of_rows(rows))
        return RowTerms(found.terms, found.scores) if is_single(rows) else found

    def of_rows(self, rows: Any) -> Keywords:
        """Return the keywords of each row, with notes in place of warnings."""
        foreign = []

        def job(ranker: KeywordScorer, batch: Batch) -> Any:
            columns = ranker.of_batch(batch)
            foreign.append(ranker.foreign)
            return columns

        found = gather(self._crew, job, rows, Keywords, self.options.clean)
        found.foreign_rows = sum(foreign)
        found.notes = [*found.notes, *foreign_notes(found.foreign_rows)]
        return found


@overload
def keywords(rows: str, top: int | None = ..., **options: Unpack[CandidateOptions]) -> RowTerms: ...
@overload
def keywords(
    rows: Iterable[Any], top: int | None = ..., **options: Unpack[CandidateOptions]
) -> Keywords: ...
def keywords(
    rows: Any, top: int | None = DEFAULT_TOP, **options: Unpack[CandidateOptions]
) -> RowTerms | Keywords:
    """Return the best few terms of each text, best first, with scores between 0 and 1.

    One string gives (term, score) pairs, and many rows give (row, term, score). Each row is judged
    alone. The options are those of `extract` that choose terms.
    """
    return prepared(KeywordFinder, top=top, **options)(rows)
