"""Look up a list of terms in rows of text."""

from functools import lru_cache, partial
from typing import Any

from termex.english.tokenizer import Tokenizer
from termex.terms.finder import Finder
from termex.terms.options import Options
from termex.terms.results import Matches
from termex.terms.threads import Crew
from termex.word_lists import load_dictionary, load_entries


class Lookup:
    """`lookup` with its list prepared once. It can be pickled, and shared by threads."""

    def __init__(
        self,
        terms: Any,
        *,
        case_sensitive: bool = False,
        dictionary: Any = None,
        threads: int | None = None,
    ) -> None:
        self.entries = entries = load_entries(terms, "terms")
        self.options = options = Options(
            case_sensitive=case_sensitive, dictionary=load_dictionary(dictionary), threads=threads
        )
        tokenizer = partial(Tokenizer, dictionary=options.dictionary)
        listed = tokenizer().term_list(entries, case_sensitive=case_sensitive)
        self._crew = Crew(lambda: Finder(tokenizer(), listed, entries), threads)

    def __reduce__(self) -> tuple[Any, ...]:
        names = ("case_sensitive", "dictionary", "threads")
        return partial(Lookup, **{name: getattr(self.options, name) for name in names}), (
            self.entries,
        )

    def __call__(self, rows: Any) -> Matches:
        return self._crew.gather(Finder.find, rows, Matches)


def lookup(
    rows: Any,
    terms: Any,
    *,
    case_sensitive: bool = False,
    dictionary: Any = None,
    threads: int | None = None,
) -> Matches:
    """Return how often each listed term occurs in each row, as (row, term, frequency).

    The result is in row order, and within a row in the order of first occurrence. A singular entry
    matches both numbers, and the leftmost, longest entry wins an overlap.
    """
    prepared = _cached_lookup(
        load_entries(terms, "terms"),
        case_sensitive=case_sensitive,
        dictionary=load_dictionary(dictionary),
        threads=threads,
    )
    return prepared(rows)


_cached_lookup = lru_cache(maxsize=2, typed=True)(Lookup)
