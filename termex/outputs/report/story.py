"""What a report leads with: the themes, the subjects, what is said of each, and what changes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any

from termex.api.themes import ThemeFinder
from termex.errors import InputError
from termex.options import Options, TermOptions, declared
from termex.outputs.report.subjects import CANDIDATES, Series, changes, is_general, without_parts
from termex.outputs.report.theme_sayings import ThemeSayingsJob
from termex.outputs.report.wording import trend_words
from termex.terms.describe.job import DescribeJob
from termex.terms.details.evidence import EVERY_GROUP, TextEvidence
from termex.terms.details.listed_terms import ListedTerms
from termex.terms.job import CountJob
from termex.terms.lookup.job import entries_within
from termex.terms.periods.calendar import span
from termex.terms.periods.trends import MOST_SERIES, Timeline, Trend
from termex.terms.ranking import Ranker, series_of
from termex.terms.themes.tally import ThemeSums, added

# More than the page shows, so that others move up when some are ticked as noise.
_SUBJECTS = 30
_CHANGES = 18
_SAID_OF_A_TERM = 8
_SAID_IN_A_TONE = 10
_FEWEST_SAYING, _LEAST_SHARE = 3, 0.005  # of a theme's rows
_FOR_THEMES = ("exclude", "dictionary", "language", "threads")


class Story:
    """`overall` is the ranking of all rows. With `every`, the `groups` are in date order."""

    def __init__(
        self,
        evidence: TextEvidence,
        overall: ListedTerms,
        groups: dict[Hashable, ListedTerms],
        options: Options,
    ) -> None:
        self.evidence, self.overall, self.groups, self.options = evidence, overall, groups, options
        self.periods = [*map(str, groups)] if options.every else []
        self.timeline = Timeline([groups[period].counts.rows for period in self.periods])
        self.series = series_of(overall, [ranked.counts for ranked in groups.values()])
        self._dropped_mentions: dict[Hashable, dict[str, int]] = {}
        self._dropped_series: Series = {}
        if excluded := [*options.exclude, *options.exclude_exact]:
            self._count_dropped_phrases(excluded)
        found = changes(self.series, self.timeline, options, self._dropped_series)
        self.trends = {term: trend for own in found for term, trend in own[:_CHANGES]}

    def _count_dropped_phrases(self, excluded: list[str]) -> None:
        """Count again with no exclusions, so that the words of such a phrase do not lead."""
        options = self._plain(mode="phrases", top=MOST_SERIES)
        tally = self._fold(CountJob(options))
        top = Ranker(options).rank_all(tally.total())
        within = entries_within(top.terms, excluded, options)
        dropped = top.only([place for place, entries in enumerate(within) if entries])
        self._dropped_series = series = series_of(dropped, [*map(tally.__getitem__, self.groups)])
        mentions = self._dropped_mentions
        mentions[EVERY_GROUP] = dict(zip(dropped.terms, dropped.frequencies(), strict=True))
        for place, group in enumerate(self.groups):  # Rows stand in for a group's mentions.
            mentions[group] = {phrase: rows[place] for phrase, rows in series.items()}

    def _plain(self, **changes: Any) -> Options:
        """Return the options that say what a term is, without the exclusions."""
        names = declared(TermOptions).keys() - {"exclude", "exclude_exact", "score"}
        return Options(**{k: v for k, v in self.options.given.items() if k in names} | changes)

    def _fold(self, job: Any) -> Any:
        return self.evidence.runner.fold(job, self.evidence.source, quiet=True)

    def leaders(self, group: Hashable, ranked: ListedTerms, ranks: int) -> list[str]:
        """Return those of a group's top terms that are subjects of their own."""
        top = ranked.only([*range(min(ranks, len(ranked.terms)))])
        mentions = dict(zip(top.terms, top.frequencies(), strict=True))
        found = without_parts(mentions, self.options, self._dropped_mentions.get(group, {}))
        return [term for term in found if not is_general(term)]

    def told(self, wants_themes: bool) -> dict[str, Any]:
        """Read the text once more. Terms go by their place in the ranking of all rows."""
        overall, labelling = self.overall, self._labelling() if wants_themes else None
        places = {term: place for place, term in enumerate(overall.terms)}
        rows, frequencies = overall.rows(), overall.frequencies()
        subjects = self.leaders(EVERY_GROUP, overall, CANDIDATES)
        first = [places[term] for term in subjects[:_SUBJECTS]]
        terms = [*dict.fromkeys([*subjects[: None if labelling else _SUBJECTS], *self.trends])]
        # In another language nothing is said, and English rules count the rows fastest.
        is_english = self.options.is_english
        describing = DescribeJob(self._plain(language="en")).replace(terms=terms * is_english)
        themes, said = (
            self._themes(labelling, describing) if labelling else ([], self._fold(describing))
        )
        said_of = defaultdict(list)
        for line in self._allowed(said):
            said_of[places[line.term]].append(line)
        return {
            "themes": themes,
            "subjects": sorted(first, key=lambda place: (-rows[place], -frequencies[place])),
            "said": {place: lines[:_SAID_OF_A_TERM] for place, lines in said_of.items()},
            "series": [*self.series.values()],
            "trends": [{"place": places[t], **self._worded(own)} for t, own in self.trends.items()],
            "stretches": self._stretches(),
        }

    def _allowed(self, said: Iterable[Any]) -> list[Any]:
        """Leave out what is said in excluded words."""
        within = entries_within([line.said for line in said], self.options.exclude, self.options)
        return [line for line, excluded in zip(said, within, strict=True) if not excluded]

    def _worded(self, trend: Trend) -> dict[str, Any]:
        words, high = trend_words(trend, self.periods), range(len(self.periods))[trend.high_periods]
        return {
            "isRise": trend.gain > 0,
            "now": trend.now,
            "words": words,
            "high": [high.start, high.stop],
        }

    def _stretches(self) -> list[tuple[int, int, float]]:
        """Return each one's first period, end and middle. The middle counts empty periods too."""
        if not self.periods:
            return []
        every = span(self.periods[0], self.periods[-1], self.options.every)
        step_of = {period: step for step, period in enumerate(every)}
        steps = [step_of[period] for period in self.periods]
        stretches = pairwise(self.timeline.cuts)
        return [(first, end, (steps[first] + steps[end - 1]) / 2) for first, end in stretches]

    def _labelling(self) -> ThemeSayingsJob | None:
        """Return the job that labels the rows, unless they are too alike to have themes."""
        evidence, given = self.evidence, self.options.given
        finder = ThemeFinder(**{name: given[name] for name in _FOR_THEMES if name in given})
        try:
            settings = evidence.themes or {
                "codebook": finder.codebook(evidence.runner, evidence.source, None, False)
            }
        except InputError:
            return None
        return finder.job.replace(ThemeSayingsJob, cite=evidence.source.cite, **settings)

    def _themes(
        self, job: ThemeSayingsJob, describing: DescribeJob
    ) -> tuple[list[dict[str, Any]], Any]:
        job.describing = in_themes = describing.replace(is_grouped=True)
        tally, sayings = self._fold(job)
        said, themes = in_themes.result(sayings), []
        for theme, terms, sums in tally.overall(job.codebook.cells(), job.is_rated):
            by_group = [tally[group].get(theme, ThemeSums()) for group in self.groups]
            series = [own.rows for own in by_group]
            trend = self.timeline.trend(series) if terms else None
            quoted = added(by_group[trend.high_periods]) if trend else sums
            examples = quoted.examples
            origins = self.evidence.origins.names(
                [e.row for e in examples], [e.origin for e in examples]
            )
            themes.append(
                {
                    "name": theme,
                    "terms": terms,
                    **{name: getattr(sums, name) for name in ("rows", "rated", "mean_rating")},
                    "series": series,
                    "trend": trend and self._worded(trend),
                    "said": self._said_in(said.get(theme, ()), terms, sums.rows),
                    "examples": [
                        (example.text, origin, example.group if self.periods else None)
                        for example, origin in zip(examples, origins, strict=True)
                    ],
                }
            )
        return themes, describing.result(sayings)

    def _said_in(self, said: Iterable[Any], words: str, size: int) -> list[Any]:
        """Return what a theme's rows most often say of its own words, in each tone."""
        least = max(_FEWEST_SAYING, size * _LEAST_SHARE)
        common = [line for line in said if line.rows >= least and line.said != line.term.lower()]
        terms = [line.term for line in common]
        own = {terms[number] for number in entries_within([words], terms, self.options)[0]}
        tones: dict[str, list[Any]] = defaultdict(list)
        for line in self._allowed(common):
            tones[line.tone] += [line] * (line.term in own)
        lines = {f"{n.term} {n.said}": n for own in tones.values() for n in own[:_SAID_IN_A_TONE]}
        rows = {words: line.rows for words, line in lines.items()}
        return [lines[words] for words in without_parts(rows, self.options, {})]
