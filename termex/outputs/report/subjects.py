"""Choose the terms that may lead: no word that fits any subject, and no part of a longer term."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from termex.languages.english.word_lists import OF_ANY_SUBJECT
from termex.options import Options
from termex.terms.lookup.job import entries_within
from termex.terms.periods.trends import MOST_SERIES, Timeline, Trend

CANDIDATES = 200

_MOST = 0.7
_GENERAL = {*OF_ANY_SUBJECT.split(), "hour", "minute"}  # Themes need these: "long hours".

Series = Mapping[str, Sequence[int]]  # the rows that each subject has in each group
Trends = list[tuple[str, Trend]]


def is_general(term: str) -> bool:
    return _GENERAL.issuperset(term.lower().split())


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
) -> tuple[Trends, Trends]:
    """Return the terms that rise, and those that fall."""
    tried = {**dict(islice(series.items(), MOST_SERIES)), **excluded}
    trends = {term: trend for term, own in tried.items() if (trend := timeline.trend(own))}
    listed = [term for term in trends if term in series and not is_general(term)]
    listed.sort(key=lambda term: (-trends[term].strength, term))
    gains = {term: trends[term].gain for term in listed[:CANDIDATES]}
    unlisted = {term: trends[term].gain for term in excluded if term in trends}
    return rises_and_falls((term, trends[term]) for term in without_parts(gains, options, unlisted))


def rises_and_falls(trends: Iterable[tuple[str, Trend]]) -> tuple[Trends, Trends]:
    """Each has the strongest first."""
    ordered = sorted(trends, key=lambda each: -each[1].strength)
    return [t for t in ordered if t[1].gain > 0], [t for t in ordered if t[1].gain <= 0]
