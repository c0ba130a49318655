"""The data that the page's scripts draw."""

from collections.abc import Hashable, Iterator
from typing import Any

from termex.options import Options
from termex.outputs.report.story import story_of, without_parts
from termex.results import Groups, Terms
from termex.sources.columns import as_text
from termex.terms.details.evidence import EVERY_GROUP, TextEvidence, WantedExamples
from termex.terms.details.listed_terms import ListedTerms

# These keep the page small enough to send. Groups divide them among themselves.
MOST_TERMS = 50_000
_EXAMPLES = ((2_000, 5), (10_000, 2), (MOST_TERMS, 1))  # down to a rank, how many a term gets
_FEWEST_RANKS = 12
_CHARTED = 30  # ranks that a group's chart may reach


def findings_of(result: Terms | Groups) -> dict[str, Any]:
    """The first ranking is that of all rows. Entries are numbered through all the rankings."""
    evidence: TextEvidence = result.evidence
    overall = evidence.overall()
    groups: dict[Hashable, ListedTerms] = {}
    if isinstance(result, Groups):
        most = _share(MOST_TERMS, len(result))
        groups = {g: _as_in(terms, evidence.groups[g], most) for g, terms in result.items()}
    whole = _as_in(result if isinstance(result, Terms) else overall, overall, MOST_TERMS)
    rankings = {EVERY_GROUP: whole, **groups}
    periods = {
        str(group): ranked
        for group, ranked in groups.items()
        if result.options.every and group is not None and ranked.counts.rows
    }
    periods = dict(sorted(periods.items()))
    examples = evidence.examples(_wanted(rankings))
    names = [None, *(as_text(group) or "(none)" for group in groups)]
    lengths = [_length(result if isinstance(result, Terms) else overall, overall, result.options)]
    if isinstance(result, Groups):
        lengths += [_length(t, evidence.groups[g], result.options) for g, t in result.items()]
    return {
        "rankings": list(map(_ranking, names, rankings.values(), lengths)),
        "periods": list(map({name: n for n, name in enumerate(names)}.get, periods)),
        "spellings": dict(_spellings(rankings)),
        "abbreviations": _abbreviations(evidence, rankings),
        "examples": {
            "texts": examples.texts,
            "origins": evidence.origins.names(examples.rows, examples.origins),
            "counts": examples.counts,
            "marks": examples.marks,
        },
        **story_of(evidence, whole, periods, result.options),
    }


def _length(result: Terms | ListedTerms, ranked: ListedTerms, options: Options) -> int:
    """Return how many terms a table would list. For a report, only the top may be at hand."""
    if len(result.terms) < len(ranked.terms):
        return len(result.terms)
    return min(ranked.found, options.top or ranked.found)


def _share(ranks: int, groups: int) -> int:
    return max(ranks // max(groups, 1), _FEWEST_RANKS)


def _as_in(result: Terms | ListedTerms, ranked: ListedTerms, most: int) -> ListedTerms:
    """Return the top of a ranking, of which the result may be a slice."""
    terms = result.terms[:most]
    wanted = set(terms)
    places = {term: place for place, term in enumerate(ranked.terms) if term in wanted}
    return ranked.only(sorted(places.values()))


def _wanted(rankings: dict[Hashable, ListedTerms]) -> Iterator[WantedExamples]:
    for group, ranked in rankings.items():
        first = 0
        for ranks, most in _EXAMPLES:
            last = ranks if group is EVERY_GROUP else _share(ranks, len(rankings) - 1)
            yield WantedExamples(group, ranked.counts, ranked.numbers[first:last], most)
            first = last


def _ranking(name: str | None, ranked: ListedTerms, listed: int) -> dict[str, Any]:
    frequencies, top = ranked.frequencies(), range(min(len(ranked.terms), _CHARTED))
    found = {
        "name": name,
        "rows": ranked.counts.rows,
        "words": ranked.counts.words,
        "listed": listed,
        "terms": ranked.terms,
        "scores": ranked.scores,
        "frequencies": frequencies,
        "parts": sorted(set(top).difference(without_parts(top, ranked.terms, frequencies))),
        "rowCounts": ranked.rows(),
    }
    if (contrast := ranked.contrast) is None:
        return found
    frequencies, rows = contrast.elsewhere(ranked.numbers)
    return found | {
        "countsRows": contrast.counts_rows,
        "otherSize": contrast.other_rows if contrast.counts_rows else contrast.other_words,
        "elsewhere": rows if contrast.counts_rows else frequencies,
    }


def _spellings(
    rankings: dict[Hashable, ListedTerms],
) -> Iterator[tuple[int, list[tuple[str, int]]]]:
    first = 0
    for ranked in rankings.values():
        yield from ((first + place, each) for place, each in ranked.variants().items())
        first += len(ranked.terms)


def _abbreviations(
    evidence: TextEvidence, rankings: dict[Hashable, ListedTerms]
) -> list[tuple[str, str]]:
    short_forms = evidence.short_forms()
    pairs = (zip(r.terms, short_forms.of(r.terms), strict=True) for r in rankings.values())
    return sorted({pair for each in pairs for pair in each if pair[1]})
