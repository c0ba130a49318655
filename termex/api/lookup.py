"""Look up a list of terms in rows of text."""

from typing import Any, Unpack

from termex.api.arguments import load_entries
from termex.api.call import Call, prepared
from termex.options import CleaningOptions, Entries, LookupOptions
from termex.results import Matches
from termex.terms.lookup.job import LookupJob


class MatchOptions(LookupOptions, CleaningOptions, total=False):
    pass


class Lookup(Call):
    """`lookup` with its list prepared once. It can be pickled, and shared by threads."""

    family, new_job = MatchOptions, LookupJob

    def __init__(self, terms: Entries, **options: Unpack[MatchOptions]) -> None:
        super().__init__(load_entries(terms, "terms", options.get("language")), **options)


def lookup(rows: Any, terms: Entries, **options: Unpack[MatchOptions]) -> Matches:
    """Return how often each listed term occurs in each row, as (row, term, frequency).

    The result is in row order, and within a row in the order of first occurrence. A singular entry
    matches both numbers, and the leftmost, longest entry wins an overlap.
    """
    entries = load_entries(terms, "terms", options.get("language"))
    return prepared(Lookup, entries, **options)(rows)
