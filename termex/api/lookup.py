"""Look up a list of terms in rows of text."""

from functools import partial
from typing import Any, Unpack

from termex.api.arguments import load_entries
from termex.api.call import gather, load_options, prepared, told
from termex.options import CleaningOptions, Entries, LookupOptions
from termex.results import Matches
from termex.run.workers import Crew
from termex.terms.lookup.matches import Finder
from termex.text.tokenizer import Tokenizer


class MatchOptions(LookupOptions, CleaningOptions, total=False):
    pass


class Lookup:
    """`lookup` with its list prepared once. It can be pickled, and shared by threads."""

    def __init__(self, terms: Entries, **options: Unpack[MatchOptions]) -> None:
        self.entries = entries = load_entries(terms, "terms")
        self.options = chosen = load_options(options, MatchOptions)
        tokenizer = partial(Tokenizer, dictionary=chosen.dictionary, ssis=chosen.ssis)
        listed = tokenizer().term_list(entries, case_sensitive=chosen.case_sensitive)
        self._crew = Crew(lambda: Finder(tokenizer(), listed, entries), chosen.threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Lookup, **self.options.given), (self.entries,)

    def __call__(self, rows: Any) -> Matches:
        return told(gather(self._crew, Finder.find, rows, Matches, self.options.clean))


def lookup(rows: Any, terms: Entries, **options: Unpack[MatchOptions]) -> Matches:
    """Return how often each listed term occurs in each row, as (row, term, frequency).

    The result is in row order, and within a row in the order of first occurrence. A singular entry
    matches both numbers, and the leftmost, longest entry wins an overlap.
    """
    return prepared(Lookup, load_entries(terms, "terms"), **options)(rows)
