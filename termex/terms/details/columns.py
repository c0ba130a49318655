"""The columns that `details` adds to ranked terms."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from termex.terms.details.evidence import TextEvidence, WantedExamples
from termex.terms.details.listed_terms import ListedTerms

_CONTROL_CODE = re.compile("[\0-\x1f]")


def details_of(evidence: TextEvidence) -> Iterator[dict[str, list[Any]]]:
    """Yield the columns of each ranking."""
    rankings = evidence.groups
    found = evidence.examples(
        [WantedExamples(group, each.counts, each.numbers, 1) for group, each in rankings.items()]
    )
    texts = [" ".join(_CONTROL_CODE.sub(" ", text).split()) for text in found.texts]
    sources = evidence.origins.names(found.rows, found.origins)
    short_forms, excerpts = evidence.short_forms(), iter(found.marks[::3])
    chosen = (next(excerpts) if count else None for count in found.counts)
    for ranked in rankings.values():
        own, variants = list(islice(chosen, len(ranked.terms))), [""] * len(ranked.terms)
        for place, spellings in ranked.variants().items():
            variants[place] = _listed(spellings, ranked.terms[place])
        yield figures_of(ranked) | {
            "Variants": variants,
            "Abbreviation": short_forms.of(ranked.terms),
            "Example": ["" if excerpt is None else texts[excerpt] for excerpt in own],
            "Source": ["" if excerpt is None else sources[excerpt] for excerpt in own],
        }


def counts_of(ranked: ListedTerms) -> dict[str, list[Any]]:
    rows, total = ranked.rows(), ranked.counts.rows
    return {"Frequency": ranked.frequencies(), "Rows": rows, "Share": [n / total for n in rows]}


def figures_of(ranked: ListedTerms) -> dict[str, list[Any]]:
    """Return the columns that need no text."""
    columns = counts_of(ranked)
    frequencies, rows, total = columns["Frequency"], columns["Rows"], ranked.counts.rows
    if (contrast := ranked.contrast) is None:
        return columns
    other_frequencies, other_rows = contrast.elsewhere(ranked.numbers)
    columns["OtherShare"] = [count / contrast.other_rows for count in other_rows]
    # The ratio is of what the score compares.
    if contrast.counts_rows:
        pairs, scale = zip(rows, other_rows, strict=True), contrast.other_rows / total
    else:
        pairs = zip(frequencies, other_frequencies, strict=True)
        scale = contrast.other_words / max(ranked.counts.words, 1)
    columns["Ratio"] = [scale * here / there if there else None for here, there in pairs]
    return columns


def _listed(spellings: list, term: str) -> str:
    """Join the spellings, without those that differ only in capitals or as a plural."""
    distinct: dict = {term.lower().rstrip("seiy"): term}
    for spelling, _ in spellings:
        distinct.setdefault(spelling.lower().rstrip("seiy"), spelling)
    return "; ".join(list(distinct.values())[1:]) if len(distinct) > 1 else ""
