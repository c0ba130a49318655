"""Find the keywords of each text, with no corpus."""

from collections.abc import Iterable
from typing import Annotated, Any, Unpack, overload

from termex.api.call import Call, prepared
from termex.options import OPTIONS, CleaningOptions, Entries, LookupOptions, Mode
from termex.results import RowTerms
from termex.run.rows import is_single
from termex.terms.keywords.job import Keywords, KeywordsJob

DEFAULT_TOP = 10
_ALL = 10**18


class CandidateOptions(LookupOptions, CleaningOptions, total=False):
    """What decides whether some words can be a keyword."""

    mode: Annotated[Mode, OPTIONS["mode"]]
    max_length: Annotated[int, OPTIONS["max_length"]]
    ascii_only: Annotated[bool, OPTIONS["ascii_only"]]
    exclude: Annotated[Entries, OPTIONS["exclude"]]
    exclude_exact: Annotated[Entries, OPTIONS["exclude_exact"]]
    tagger: Annotated[Any, OPTIONS["tagger"]]
    threshold: Annotated[
        int | None, OPTIONS["threshold"]._replace(help="the fewest mentions in a row; by default 1")
    ]


class KeywordOptions(CandidateOptions, total=False):
    top: Annotated[
        int | None, OPTIONS["top"]._replace(help=f"how many for each row; by default {DEFAULT_TOP}")
    ]


class KeywordFinder(Call):
    family, new_job = KeywordOptions, KeywordsJob

    def __init__(self, **options: Unpack[KeywordOptions]) -> None:
        top = options.get("top", DEFAULT_TOP)
        super().__init__(**options | {"top": _ALL if top is None else top})

    def __call__(self, rows: Any) -> Any:
        found = super().__call__(rows)
        return RowTerms(found.terms, found.scores) if is_single(rows) else found


@overload
def keywords(rows: str, top: int | None = ..., **options: Unpack[CandidateOptions]) -> RowTerms: ...
@overload
def keywords(
    rows: Iterable[Any], top: int | None = ..., **options: Unpack[CandidateOptions]
) -> Keywords: ...
def keywords(
    rows: Any, top: int | None = DEFAULT_TOP, **options: Unpack[CandidateOptions]
) -> RowTerms | Keywords:
    """Return the best few terms of each text, best first, with scores between 0 and 1.

    One string gives (term, score) pairs, and many rows give (row, term, score). Each row is judged
    alone. The options are those of `extract` that choose terms.
    """
    return prepared(KeywordFinder, top=top, **options)(rows)
