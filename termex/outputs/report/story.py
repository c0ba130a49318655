"""What a report leads with: the subjects, what is said of each, and what is rising."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from termex.options import Options, TermOptions, declared
from termex.terms.describe.job import DescribeJob
from termex.terms.details.evidence import TextEvidence
from termex.terms.details.listed_terms import ListedTerms
from termex.terms.periods.calendar import span
from termex.terms.scores.score import excess_of_rows

# More than the page shows, so that others move up when some are ticked as noise.
_SUBJECTS = 30
_RISING = 18
_CANDIDATES = 200
_MOST = 0.7
_SAID_OF_A_TERM = 8
_MOST_POINTS = 200_000  # of all the small lines together
_FEWEST_RISING_ROWS = 3
_BEYOND_CHANCE = 10.83  # the log-likelihood ratio for one chance in a thousand


def story_of(
    evidence: TextEvidence, overall: ListedTerms, periods: dict[str, ListedTerms], options: Options
) -> dict[str, Any]:
    """Terms go by their place in `overall`. `periods` are in date order."""
    terms, rows, frequencies = overall.terms, overall.rows(), overall.frequencies()
    leaders = without_parts(range(min(_CANDIDATES, len(terms))), terms, frequencies)[:_SUBJECTS]
    subjects = sorted(leaders, key=lambda place: (-rows[place], -frequencies[place]))
    series = _series(overall, periods)
    rises = _rising(series, [period.counts.rows for period in periods.values()])
    risen = without_parts(list(rises)[:_CANDIDATES], terms, frequencies)[:_RISING]
    rising = [rises[place] for place in risen]
    described = {terms[place]: place for place in (*subjects, *risen)}
    return {
        "subjects": subjects,
        "said": _said(evidence, described, options),
        "series": series,
        "rising": rising,
        "timeline": _timeline(list(periods), options.every),
    }


def without_parts(places: Sequence[int], terms: list[str], frequencies: list[int]) -> list[int]:
    """Drop "firmware" where "firmware update" makes up most of it. They are one subject."""
    padded = {place: f" {terms[place].lower()} " for place in places}
    return [
        place
        for place, words in padded.items()
        if not any(
            words in longer and words != longer and frequencies[other] >= _MOST * frequencies[place]
            for other, longer in padded.items()
        )
    ]


def _said(
    evidence: TextEvidence, places: dict[str, int], options: Options
) -> dict[int, list[tuple[str, int]]]:
    """Read the text once more, for what it says of these terms."""
    terms = list(places)
    given = {name: value for name, value in options.given.items() if name in declared(TermOptions)}
    job = DescribeJob(Options(**given)).replace(terms=terms)
    said: dict[int, list[tuple[str, int]]] = {}
    for term, wording, rows, _ in evidence.runner.fold(job, evidence.source, quiet=True):
        said.setdefault(places[term], []).append((wording, rows))
    return {place: pairs[:_SAID_OF_A_TERM] for place, pairs in said.items()}


def _series(overall: ListedTerms, periods: dict[str, ListedTerms]) -> list[tuple[int, ...]]:
    """Return the rows that each of the top terms has in each period."""
    if not periods:
        return []
    top = overall.only(list(range(min(len(overall.terms), _MOST_POINTS // len(periods)))))
    return list(zip(*(top.rows_in(period.counts) for period in periods.values()), strict=True))


def _timeline(periods: list[str], every: str) -> list[int]:
    """Say how far each period lies from the first, since some between may have no rows."""
    steps = span(periods[0], periods[-1], every) if periods else []
    step_of = {period: step for step, period in enumerate(steps)}
    return [step_of[period] for period in periods]


def _rising(series: list[tuple[int, ...]], sizes: list[int]) -> dict[int, dict[str, Any]]:
    """Find, for each term, the period of the later half since which it stands out most.

    The strongest rise comes first.
    """
    rises: list[tuple[float, dict[str, Any]]] = []
    rows_before, total = [0, *accumulate(sizes)], sum(sizes)
    splits = [(n, rows_before[n]) for n in range(max(len(sizes) // 2, 1), len(sizes))]
    for place, counts in enumerate(series if splits else ()):
        before = [0, *accumulate(counts)]
        strength, period, earlier = max(
            (excess_of_rows(before[-1] - before[n], total - rows, before[n], rows), n, rows)
            for n, rows in splits
        )
        recent = before[-1] - before[period]
        if strength >= _BEYOND_CHANCE and recent >= _FEWEST_RISING_ROWS:
            shares = {"before": before[period] / earlier, "since": recent / (total - earlier)}
            rises.append((strength, {"place": place, "period": period, **shares}))
    rises.sort(key=lambda rise: -rise[0])
    return {rise["place"]: rise for _, rise in rises}
