"""Find the reasons that people write, and label each row with one."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, Any, Unpack

from termex.api.call import Call, grouped_source, prepared
from termex.api.extract import Extractor
from termex.errors import InputError, OptionError, RowTypeError
from termex.options import (
    OPTIONS,
    CleaningOptions,
    Entries,
    PeriodOptions,
    as_keyword,
    check_choice,
)
from termex.results import Themes
from termex.run.batch import is_missing
from termex.run.notes import Notes, note
from termex.run.rows import values
from termex.run.runner import Runner
from termex.run.source import Source
from termex.sources.columns import as_text, find_name
from termex.sources.term_lists import CodebookTable, read_codebook
from termex.terms.themes.codebook import MOST_LINES, Codebook
from termex.terms.themes.job import LabelJob, ThemesJob
from termex.terms.themes.learning import FEWEST_ROWS, FEWEST_THEMES, MOST_THEMES, Learner
from termex.terms.themes.sample import draw_sample


class RowOptions(CleaningOptions, PeriodOptions, total=False):
    exclude: Annotated[
        Entries, OPTIONS["exclude"]._replace(help="keep these out of the evidence and the names")
    ]
    dictionary: Annotated[str | os.PathLike[str] | None, OPTIONS["dictionary"]]
    language: Annotated[str, OPTIONS["language"]]
    threads: Annotated[int | None, OPTIONS["threads"]]


class ThemeOptions(RowOptions, total=False):
    top: Annotated[
        int | None,
        OPTIONS["top"]._replace(
            help=f"how many themes; by default {FEWEST_THEMES} to {MOST_THEMES}, by the text"
        ),
    ]


class _Reading(partial[Any]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled result keeps its columns, and leaves the text behind."""
        return type(None), ()


class ThemeFinder(Call):
    family, new_job = ThemeOptions, ThemesJob

    def check(self, has_codebook: bool, learn: bool, write: Any, sums_rows: bool = False) -> None:
        """Refuse what does not combine. `write` names an option as the caller would."""
        check_choice("learn", learn, (False, True))
        if sums_rows:
            sums = f"{write('by')} and {write('rating')}"
            raise OptionError(f"{write('per_row')} gives every column. Leave out {sums}.")
        if learn and not has_codebook:
            raise OptionError(f"{write('learn')} extends a codebook. Add {write('codebook')}.")
        if has_codebook and self.options.top:
            raise OptionError(f"A codebook says which themes there are. Leave out {write('top')}.")
        if (self.options.top or 0) > MOST_LINES:
            raise OptionError(f"{write('top')} can be at most {MOST_LINES:,} for themes.")

    def run(  # type: ignore[override]
        self, runner: Runner, source: Source, codebook: Any, learn: bool, **settings: Any
    ) -> Themes:
        """`settings` are `ThemesJob`'s."""
        codebook = self.codebook(runner, source, codebook, learn)
        return runner.fold(self.job.replace(codebook=codebook, **settings), source)

    def run_with_labels(
        self, runner: Runner, source: Source, codebook: Any, learn: bool, **settings: Any
    ) -> Themes:
        source.hold(may_change=True)  # A page may be saved much later.
        settings["codebook"] = self.codebook(runner, source, codebook, learn)
        job, tally = self.job.replace(gives_labels=True, **settings), self.job.new_total()
        labels = [theme for _, (themes,) in runner.map(job, source, tally) for theme in themes]
        found = job.result(tally)
        found.labels = labels
        found.evidence = _Reading(self.run_for_report, runner, source, **settings)
        return found

    def run_for_report(self, runner: Runner, source: Source, **settings: Any) -> Any:
        """Return the terms of a source that has been cleaned, for a page that leads with themes."""
        options: Any = self.options.given | {"top": None, "clean": False, "details": True}
        is_grouped = settings["is_grouped"]
        terms = Extractor(**options).run(runner, source, is_grouped=is_grouped, for_report=True)
        terms.evidence.themes = settings
        terms.subject = terms.subject._replace(is_cleaned=self.options.clean)
        return terms

    def run_per_row(self, runner: Runner, source: Source, codebook: Any, learn: bool) -> Any:
        codebook = self.codebook(runner, source, codebook, learn)
        return runner.answer(self.job.replace(LabelJob, codebook=codebook), source)

    def codebook(self, runner: Runner, source: Source, given: Any, learn: bool) -> Codebook:
        """Clean the source, and return the codebook that is to label it."""
        reader = self.job.workers.borrow()
        codebook = Codebook() if given is None else Codebook.parse(*_entries(given), reader)
        self.cleaned(runner, source)
        if learn or not codebook:
            sample = draw_sample(runner, source, self.options)
            if not codebook and sample.rows < FEWEST_ROWS:
                raise InputError(
                    f"Finding themes takes at least {FEWEST_ROWS} rows with text, and there are "
                    f"{sample.rows}. Read more rows, or give a codebook to label these by."
                )
            if not codebook:
                codebook = Learner(reader, sample).find(self.options.top)
            elif sample.rows >= FEWEST_ROWS:
                codebook = Learner(reader, sample).extend(codebook)
            else:
                note(f"Learning takes {FEWEST_ROWS} rows with text. The codebook stays as it is.")
        self.job.workers.give_back(reader)
        return codebook


def _entries(codebook: Any) -> tuple[str, list[tuple[str, str, str]]]:
    """Return a codebook's name for messages, and the place, name and terms of each entry."""
    if isinstance(codebook, CodebookTable):
        return codebook
    if isinstance(codebook, str | os.PathLike):
        with Notes():
            return read_codebook(os.path.expanduser(codebook))  # noqa: PTH111 (a URL is no Path)
    if isinstance(codebook, Themes):
        codebook = codebook.to_dict()
    names = getattr(codebook, "column_names", None) or list(getattr(codebook, "columns", ()))
    if isinstance(codebook, Mapping) and {"Theme", "Terms"} <= codebook.keys():
        names = list(codebook)
    if names:
        found = (
            find_name(n, names, owner="The codebook", noun="column") for n in ("Theme", "Terms")
        )
        pairs: Any = zip(*(values(codebook[names[n]], "codebook") for n in found), strict=True)
    else:
        listed = codebook.items() if isinstance(codebook, Mapping) else values(codebook, "codebook")
        pairs = (entry if isinstance(entry, tuple) else (entry, None) for entry in listed)
        pairs = [(entry[0], getattr(entry, "terms", entry[-1])) for entry in pairs]
        if any(isinstance(name, Mapping | list) for name, _ in pairs):
            raise RowTypeError("codebook must be a table, a dict of names to terms, or names.")
    return "The codebook", [
        (f"entry {number}", _as_cell(name), _as_cell(terms))
        for number, (name, terms) in enumerate(pairs, 1)
    ]


def _as_cell(value: Any) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ", ".join(map(_as_cell, sorted(value) if isinstance(value, set) else value))
    return "" if is_missing(value) else as_text(value)


def themes(
    rows: Any,
    top: int | None = None,
    *,
    codebook: Any = None,
    learn: bool = False,
    by: Any = None,
    rating: Any = None,
    **options: Unpack[RowOptions],
) -> Themes:
    """Return the themes of some rows, largest first, and as `.labels` the theme of each row.

    top: how many themes to find, besides Other.
    codebook: label by these themes: a table's path, a data frame, an earlier result, a dict of
        names to terms, or a list of names.
    learn: first add terms from the rows to each theme of the codebook.
    by: a value for each row. The result has a line for each value and theme.
    rating: a number for each row. The result has each theme's mean.
    """
    finder = prepared(ThemeFinder, top=top, **options)
    finder.check(codebook is not None, learn, as_keyword)
    finder.options.check_question(by, False, None)
    source = grouped_source(rows, by, finder.options.every, rating)
    settings = {"is_grouped": by is not None, "is_rated": rating is not None}
    return finder.here(finder.run_with_labels, source, codebook, learn, **settings)
