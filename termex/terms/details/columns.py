# cython: boundscheck=False, wraparound=False, cdivision=True
"""The columns that `details` adds to ranked terms."""

from collections.abc import Iterator
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.termex.native.buffer import Buffer, Text, decode

from termex.terms.details.evidence import TextEvidence, WantedExamples
from termex.terms.details.listed_terms import ListedTerms


def details_of(evidence: TextEvidence) -> Iterator[dict[str, list[Any]]]:
    """Yield the columns of each ranking."""
    rankings = evidence.groups
    found = evidence.examples(
        [WantedExamples(group, each.counts, each.numbers, 1) for group, each in rankings.items()]
    )
    scratch: Buffer = Buffer()
    texts: list = [on_one_line(text, scratch) for text in found.texts]
    sources: list = evidence.origins.names(found.rows, found.origins)
    marks: list = found.marks
    counts: list = found.counts
    short_forms = evidence.short_forms()
    term: cython.Py_ssize_t = 0
    mark: cython.Py_ssize_t = 0
    for ranked in rankings.values():
        size: cython.Py_ssize_t = len(ranked.terms)
        examples, places, variants = [""] * size, [""] * size, [""] * size
        place: cython.Py_ssize_t
        for place in range(size):
            if counts[term + place]:
                examples[place], places[place] = texts[marks[mark]], sources[marks[mark]]
                mark += 3
        term += size
        for place, spellings in ranked.variants(capitals=False).items():
            variants[place] = listed(spellings, ranked.terms[place])
        yield figures_of(ranked) | {
            "Variants": variants,
            "Abbreviation": short_forms.of(ranked.terms),
            "Example": examples,
            "Source": places,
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


@cython.cfunc
def listed(spellings: list, term: str) -> str:
    """Join the spellings, without those that differ only in capitals or as a plural."""
    distinct: dict = {term.lower().rstrip("seiy"): term}
    for spelling, _ in spellings:
        distinct.setdefault(spelling.lower().rstrip("seiy"), spelling)
    return "; ".join(list(distinct.values())[1:]) if len(distinct) > 1 else ""


@cython.cfunc
def on_one_line(text: str, scratch: Buffer) -> str:
    """Make one space of each run of spaces and control codes."""
    length = cython.declare(cython.Py_ssize_t)
    data = cython.cast(cython.p_const_uchar, PyUnicode_AsUTF8AndSize(text, cython.address(length)))
    needs_it: cython.uchar = False
    index: cython.Py_ssize_t
    for index in range(length):
        needs_it |= (data[index] < 32) | (data[index] == 32) & (data[index + 1] == 32)
    if not needs_it:
        return text
    scratch.size = 0
    line: cython.p_uchar = scratch.extend(length)
    size: cython.Py_ssize_t = 0
    for index in range(length):
        line[size] = max(data[index], 32)
        size += (data[index] > 32) | (data[index + 1] > 32)
    return decode(Text(line, size))
