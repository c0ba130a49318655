"""The public calls on a column of a DataFrame. The options are those of the Python calls."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from pyspark.sql import DataFrame

from termex.api.abbreviations import AbbreviationFinder, AbbreviationOptions
from termex.api.arguments import load_entries
from termex.api.call import Call
from termex.api.describe import DescribeOptions, Describer
from termex.api.extract import Extractor
from termex.api.keywords import DEFAULT_TOP, CandidateOptions, KeywordFinder
from termex.api.locate import Locator
from termex.api.lookup import Lookup, MatchOptions
from termex.api.themes import RowOptions, ThemeFinder
from termex.errors import OptionError
from termex.options import OPTIONS, OWN_SIDES, ExtractOptions, TermOptions, as_keyword
from termex.run.notes import Notes
from termex.spark.frame_runner import FrameRunner
from termex.spark.frames import FrameSource, column_of, entries_of, field_of, is_frame
from termex.terms.periods.job import DatesJob
from termex.terms.periods.marks import settle
from termex.terms.tally import note_undated_rows

Kept = str | Sequence[str] | None


def extract(
    frame: DataFrame,
    column: str,
    *,
    order_by: Any = None,
    by: str | None = None,
    per_row: bool = False,
    against: DataFrame | str | None = None,
    **options: Unpack[ExtractOptions],
) -> DataFrame:
    """Return the terms of a column as `Term` and `Score`, best first.

    order_by: a column or a list of them, ascending, that says which spelling of a term is the
        first. It sorts the text. By default the frame's own order counts.
    by: a column. The result starts with it, and has the terms for each of its values.
    per_row: give each row's own terms, in the shape that `lookup` gives.
    against: rank by contrast with the same column of another DataFrame, with "rest", or with
        "earlier" periods.

    The options are those of `termex.extract`. A list of terms may be a DataFrame.
    """
    extractor = Extractor(**_for_a_task(options))
    extractor.options.check_question(by, per_row, against)
    if not (
        is_frame(against) or (isinstance(against, str | None) and against in (None, *OWN_SIDES))
    ):
        raise OptionError('against must be a Spark DataFrame, "rest" or "earlier".')
    order = [] if order_by is None else order_by
    order = order if isinstance(order, list | tuple) else [order]
    if per_row:
        source = FrameSource(frame, column, keep=None, order=order)
        return _answer(frame, extractor, extractor.run_per_row, source)
    source = _grouped(frame, column, extractor.options, by, order)
    other = against if isinstance(against, str | None) else FrameSource(against, column)
    return _answer(frame, extractor, extractor.run, source, other, is_grouped=by is not None)


def lookup(
    frame: DataFrame,
    column: str,
    terms: Any,
    *,
    keep: Kept = None,
    **options: Unpack[MatchOptions],
) -> DataFrame:
    """Return `Term`, `Frequency` and the other columns for each row and listed term in it.

    `terms` is as for `termex.lookup`, or a DataFrame. `keep` names the columns that pass through,
    by default all but the text. Rows stay in the frame's order.
    """
    call = Lookup(entries_of(terms, "terms"), **_for_a_task(options))
    return _for_each_row(frame, column, call, keep)


def locate(
    frame: DataFrame, column: str, *, keep: Kept = None, **options: Unpack[TermOptions]
) -> DataFrame:
    """Return `Term`, `Start`, `End` and the other columns for each occurrence of a term."""
    return _for_each_row(frame, column, Locator(**_for_a_task(options)), keep)


def keywords(
    frame: DataFrame,
    column: str,
    top: int | None = DEFAULT_TOP,
    *,
    keep: Kept = None,
    **options: Unpack[CandidateOptions],
) -> DataFrame:
    """Return `Term`, `Score` and the other columns for the best few terms of each row."""
    return _for_each_row(frame, column, KeywordFinder(top=top, **_for_a_task(options)), keep)


def describe(
    frame: DataFrame,
    column: str,
    terms: Any = None,
    *,
    by: str | None = None,
    **options: Unpack[DescribeOptions],
) -> DataFrame:
    """Return `Term`, `Said`, `Rows` and `Tone`, the most rows first, after the `by` column."""
    call = Describer(**_for_a_task(options))
    call.options.check_question(by, False, None)
    listed = None if terms is None else load_entries(entries_of(terms, "terms"), "terms")
    source = _grouped(frame, column, call.options, by)
    return _answer(frame, call, call.run, source, listed, bool(by))


def themes(
    frame: DataFrame,
    column: str,
    top: int | None = None,
    *,
    codebook: Any = None,
    learn: bool = False,
    by: str | None = None,
    rating: str | None = None,
    per_row: bool = False,
    **options: Unpack[RowOptions],
) -> DataFrame:
    """Return the columns of `termex.themes`. `by` and `rating` name columns.

    With `per_row`, return the frame with `Theme` and `Because`. A codebook may be a DataFrame.
    """
    call = ThemeFinder(top=top, **_for_a_task(options))
    call.check(codebook is not None, learn, as_keyword, per_row and bool(by or rating))
    call.options.check_question(by, False, None)
    if is_frame(codebook):
        columns = (column_of(field_of(codebook, name)) for name in ("Theme", "Terms"))
        lines = codebook.select(*columns).collect()
        codebook = {"Theme": [line[0] for line in lines], "Terms": [line[1] for line in lines]}
    if per_row:
        source = FrameSource(frame, column, keep=frame.columns)
        found = _answer(frame, call, call.run_per_row, source, codebook, learn)
        theme, because, *kept = map(column_of, found.schema)
        return found.select(*kept, theme, because)
    keep, are_dates = [rating] if rating else [], bool(call.options.every)
    source = FrameSource(frame, column, by=by, keep=keep, are_dates=are_dates)
    settings = {"is_grouped": bool(by), "is_rated": bool(rating)}
    return _answer(frame, call, call.run, source, codebook, learn, **settings)


def abbreviations(
    frame: DataFrame, column: str, **options: Unpack[AbbreviationOptions]
) -> DataFrame:
    """Return `Short`, `Long` and `Frequency` for each short form that the text defines."""
    call = AbbreviationFinder(**_for_a_task(options))
    return _answer(frame, call, call.run, FrameSource(frame, column))


def _for_a_task(options: Any) -> Any:
    """Fetch the lists that are DataFrames. A task has one thread, since Spark runs one a core."""
    lists = [name for name in options if name in OPTIONS and OPTIONS[name].kind == "terms"]
    return {"threads": 1, **options, **{name: entries_of(options[name], name) for name in lists}}


def _grouped(frame: DataFrame, column: str, options: Any, by: Any, order: Any = ()) -> FrameSource:
    source = FrameSource(frame, column, by=by, order=order, are_dates=bool(options.every))
    if options.every and not options.details:
        # The result is lazy, but what is wrong with the dates should be said now.
        rows = FrameRunner(lambda: frame.sparkSession).fold(DatesJob(options), source)
        with Notes() as notes:
            note_undated_rows(sum(rows[m] for m, period in settle(rows)[0].items() if not period))
        notes.pass_on()
    return source


def _for_each_row(frame: DataFrame, column: str, call: Call, keep: Kept) -> DataFrame:
    source = FrameSource(frame, column, keep=[keep] if isinstance(keep, str) else keep)
    return _answer(frame, call, call.run, source)


def _answer(
    frame: DataFrame,
    call: Call,
    run: Callable[..., Any],
    source: FrameSource,
    *arguments: Any,
    **settings: Any,
) -> DataFrame:
    runner = FrameRunner(lambda: frame.sparkSession)
    with Notes() as notes:
        found = run(runner, source, *arguments, **settings)
    notes.pass_on()
    return found if is_frame(found) else runner.frame_of(found, call.job, source)
