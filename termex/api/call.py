"""What the public calls share: their options, `clean`, and being called with Python's rows."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from termex.api.arguments import LOADED, load_options, loaded
from termex.errors import OptionError
from termex.run.batch import FULL_FOR_SPACY, Batch
from termex.run.job import Job
from termex.run.notes import Notes
from termex.run.rows import Rows, aligned, as_rows, values
from termex.run.runner import RowResults, Runner
from termex.run.source import Source

_Prepared = TypeVar("_Prepared")
_HERE = Runner()


class Call:
    """A call with its options prepared once. It can be pickled, and shared by threads.

    `family` has its options. Every interface calls `run`, with a runner and a source of its own.
    """

    family: Any
    new_job: Callable[..., Job]
    job: Any
    english_name = ""  # the name of a call that is for English alone

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.options, self._arguments = load_options(options, self.family), arguments
        if self.english_name:
            self.options.check_english(self.english_name)
        self.options.other_language  # noqa: B018 (one that is not installed is refused here)
        self.job = self.new_job(self.options, *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.options.given), self._arguments

    def __call__(self, rows: Any) -> Any:
        if type(rows) is str and not self.options.clean:
            return self.here(of_text, self.job, rows)
        return self.here(self.run, source_of(rows))

    def run(self, runner: Runner, source: Source) -> Any:
        """Return what the runner's `answer` gives, or a result that is complete."""
        return runner.answer(self.job, self.cleaned(runner, source))

    def cleaned(self, runner: Runner, source: Source) -> Source:
        if not self.options.is_english:
            source.batch_bytes = FULL_FOR_SPACY
        if self.options.clean:
            from termex.terms.cleaning.job import clean

            clean(runner, source, self.options)
        return source

    def here(self, run: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """Return the whole result of `run` in this process, and warn of its notes."""
        with Notes() as notes:
            result = run(_HERE, *arguments, **options)
            if isinstance(result, RowResults):
                result = result.gather()
        if notes.records:
            result.notes = notes
            notes.pass_on()
        return result


def of_text(runner: Runner, job: Job, text: str) -> Any:
    """Return a job's whole result for one string, in one step. A source would double the time."""
    batch, worker, total = Batch(), job.workers.borrow(), job.new_total()
    batch.fill(iter((text,)))
    columns = job.step(worker, batch, total)
    job.workers.give_back(worker)
    if columns is None:
        return job.result(total)
    if job.is_keyed:
        columns[1][:] = job.result(total).spell(columns[1])
    found = job.records(*columns)
    found.row_count = 1
    return found


def source_of(rows: Any, groups: Any = None, name: str = "rows", kept: Any = ()) -> Source:
    """Return the rows that a user passed as the argument of that name."""
    rows = as_rows(rows, name)
    # A length is no proof: a progress bar around a generator has one.
    is_whole = all(hasattr(each, "__getitem__") for each in (rows, groups) if each is not None)
    return Source([Rows(rows, groups, kept)], can_be_reread=is_whole)


def grouped_source(rows: Any, by: Any, every: str | None, rating: Any = None) -> Source:
    """Return the rows with the groups that a user passed as `by`, which with `every` are dates."""
    for name, column in (("by", by), ("rating", rating)):
        if isinstance(column, str):
            raise OptionError(
                f"{name} takes a value for each row, not a name. Pass table[{column!r}]."
            )
    if every:
        from termex.terms.periods.days import as_dates

        by = as_dates(as_rows(aligned(by, rows), "by"))
    groups = None if by is None else values(aligned(by, rows), "by")
    kept = [] if rating is None else [list(values(aligned(rating, rows, "rating"), "rating"))]
    return source_of(rows, groups, kept=kept)


def prepared(kind: Callable[..., _Prepared], *arguments: Any, **options: Any) -> _Prepared:
    """Return the same `kind(...)` for the same options, so a call for each row costs little."""
    if not LOADED.isdisjoint(options):
        options = loaded(options)
    try:
        return _cached(kind, *arguments, **options)
    except TypeError:  # A value cannot be hashed. The call says what is wrong with it.
        return kind(*arguments, **options)


@lru_cache(maxsize=6, typed=True)
def _cached(kind: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    return kind(*arguments, **options)
