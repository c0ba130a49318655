"""The data that the page's scripts draw."""

from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

from termex.options import OWN_SIDES, Options
from termex.outputs.report.story import Story
from termex.outputs.report.subjects import is_general
from termex.results import Groups, Terms
from termex.sources.columns import as_text
from termex.terms.details.evidence import EVERY_GROUP, TextEvidence, WantedExamples
from termex.terms.details.listed_terms import ListedTerms
from termex.terms.lookup.job import entries_within
from termex.terms.ranking import TERMS_IN_A_REPORT
from termex.terms.themes.learning import FEWEST_ROWS

# These keep the page small enough to send. Groups divide them among themselves.
_EXAMPLES = ((2_000, 5), (10_000, 2), (TERMS_IN_A_REPORT, 1))  # (down to a rank, for each term)
_FEWEST_RANKS = 12
_CHARTED = 30  # ranks that a group's chart may reach


def findings_of(result: Any) -> dict[str, Any]:
    """The first ranking is that of all rows. Entries are numbered through all the rankings."""
    evidence: TextEvidence = result.evidence
    options, overall = result.options, evidence.overall()
    top = result if isinstance(result, Terms) else overall
    whole, lengths = _as_in(top, overall, TERMS_IN_A_REPORT), [_length(top, overall, options)]
    groups: dict[Hashable, ListedTerms] = {}
    for group, own in result.items() if isinstance(result, Groups) else ():
        groups[group] = _as_in(own, evidence.groups[group], _share(TERMS_IN_A_REPORT, len(result)))
        lengths.append(_length(own, evidence.groups[group], options))
    rankings = {EVERY_GROUP: whole, **groups}
    examples = evidence.examples(_wanted(rankings))
    names = [None, *(as_text(group) or "(none)" for group in groups)]
    story = Story(evidence, whole, groups, options)
    # A glossary is about its terms, and a comparison about what sets one text apart.
    suits_themes = options.score != "domain" and result.subject.against in (None, *OWN_SIDES)
    told = story.told(bool(evidence.themes or (suits_themes and whole.counts.rows >= FEWEST_ROWS)))
    charted = (story.leaders(group, ranked, _CHARTED) for group, ranked in rankings.items())
    terms = [term for ranked in rankings.values() for term in ranked.terms]
    lines = chain(*told["said"].values(), *(theme["said"] for theme in told["themes"]))
    listed = list(map(_ranking, names, rankings.values(), lengths, charted))
    variants = (name for each in listed for own in each["spellings"].values() for name, _ in own)
    short_forms = zip(terms, evidence.short_forms().of(terms), strict=True)
    words = sorted({*variants, *(line.said for line in lines)})
    within = [*_entries_within(terms, words, options)]
    return {
        "rankings": listed,
        "abbreviations": sorted({(term, short) for term, short in short_forms if short}),
        "general": sorted(set(filter(is_general, terms))),
        "within": within[: len(terms)],
        "withinWords": [*zip(words, within[len(terms) :], strict=True)],
        "examples": {
            "texts": examples.texts,
            "origins": evidence.origins.names(examples.rows, examples.origins),
            "counts": examples.counts,
            "marks": examples.marks,
        },
        **told,
    }


def _entries_within(terms: list[str], words: list[str], options: Options) -> Iterator[list[int]]:
    """Yield for each entry, then for each of `words`, the entries whose exclusion would drop it.

    Those that exclude alike go by the number of the first. An entry's own comes first.
    """
    for place, within in enumerate(entries_within(terms + words, terms, options)):
        own = [place] * (place < len(terms))
        yield sorted(set(within or own), key=lambda number: (-len(terms[number]), number))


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


def _ranking(
    name: str | None, ranked: ListedTerms, listed: int, charted: list[str]
) -> dict[str, Any]:
    found = {
        "name": name,
        "rows": ranked.counts.rows,
        "words": ranked.counts.words,
        "listed": listed,
        "terms": ranked.terms,
        "scores": ranked.scores,
        "frequencies": ranked.frequencies(),
        "spellings": ranked.variants(),
        "uncharted": sorted(set(ranked.terms[:_CHARTED]).difference(charted)),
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
