"""Choose the terms that may lead: no word that fits any subject, and no part of a longer term."""

from collections.abc import Mapping, Sequence
from itertools import islice

from termex.languages.english.word_lists import OF_ANY_SUBJECT
from termex.options import Options
from termex.terms.lookup.job import entries_within
from termex.terms.periods.trends import MOST_SERIES, Timeline, Trend

CANDIDATES = 200

_MOST = 0.7
_GENERAL = frozenset(OF_ANY_SUBJECT.split())

Series = Mapping[str, Sequence[int]]  # the rows that each subject has in each group


def is_general(term: str) -> bool:
    return _GENERAL.issuperset(term.lower().split())


def excluded_phrases(options: Options) -> list[str]:
    return [entry for entry in (*options.exclude, *options.exclude_exact) if " " in entry]


def without_parts(
    amounts: Mapping[str, float], options: Options, excluded: Mapping[str, float]
) -> list[str]:
    """Drop "firmware" where "firmware update" makes up most of it, even if that is `excluded`."""
    terms, wholes = [*amounts], {**excluded, **amounts}
    parts = {
        terms[number]
        for whole, within in zip(wholes, entries_within([*wholes], terms, options), strict=True)
        for number in within
        if terms[number] != whole and wholes[whole] / amounts[terms[number]] >= _MOST
    }
    return [term for term in terms if term not in parts]


def changes(
    series: Series, timeline: Timeline, options: Options, excluded: Series
) -> dict[str, Trend]:
    """Return the trends of the terms that rise or fall, the strongest first."""
    tried = {**dict(islice(series.items(), MOST_SERIES)), **excluded}
    trends = {term: trend for term, own in tried.items() if (trend := timeline.trend(own))}
    listed = [term for term in trends if term in series and not is_general(term)]
    listed.sort(key=lambda term: (-trends[term].strength, term))
    gains = {term: trends[term].gain for term in listed[:CANDIDATES]}
    unlisted = {term: trends[term].gain for term in excluded if term in trends}
    return {term: trends[term] for term in without_parts(gains, options, unlisted)}
