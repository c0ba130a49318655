"""List the abbreviations that rows of text define."""

from typing import Annotated, Any, NamedTuple, TypedDict, Unpack

from termex.api.call import load_options
from termex.options import OPTIONS
from termex.results import Records
from termex.run.rows import Chunk, as_rows, batches
from termex.terms.abbreviations.uses import AbbreviationCounts


class AbbreviationOptions(TypedDict, total=False):
    threshold: Annotated[
        int | None, OPTIONS["threshold"]._replace(help="the least frequency; by default 1")
    ]
    top: Annotated[int | None, OPTIONS["top"]._replace(help="only the most used")]


class Abbreviation(NamedTuple):
    short: str
    long: str
    frequency: int


class Abbreviations(Records[Abbreviation], record=Abbreviation):
    """Each meaning of each short form, the most used first."""

    shorts: list[str]
    longs: list[str]
    frequencies: list[int]


def abbreviations(rows: Any, **options: Unpack[AbbreviationOptions]) -> Abbreviations:
    """Return each short form that the text defines, as (short, long, frequency), most used first.

    The frequency is how often the short form is used. One with two meanings is listed twice.
    """
    if options:
        load_options(options, AbbreviationOptions)
    if type(rows) is str:
        counts = AbbreviationCounts()
        counts.add_text(rows, True)
    else:
        counts = count_abbreviations(as_rows(rows))
    return list_abbreviations(counts, **options)


def count_abbreviations(texts: Any) -> AbbreviationCounts:
    counts = AbbreviationCounts()
    for batch in batches([Chunk(texts)]):
        counts.add_batch(batch)
    return counts


def list_abbreviations(
    counts: AbbreviationCounts, threshold: int | None = None, top: int | None = None
) -> Abbreviations:
    found = Abbreviations(*counts.listed(threshold or 1))
    return found if top is None else found[:top]
