"""Count the entries of a term list in each row."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from termex.options import Options
from termex.results import Matches, RowRecords
from termex.run.batch import Batch
from termex.run.job import Columns, Job
from termex.run.rows import Rows, batches
from termex.terms.lookup.matches import EntryFinder
from termex.text.tokenizer import Tokenizer


class QuotedMatch(NamedTuple):
    row: int
    term: str
    frequency: int
    text: str


class QuotedMatches(RowRecords[QuotedMatch], record=QuotedMatch):
    """Matches with the text of their rows."""


class LookupJob(Job):
    schema = Matches.schema
    records: Any = Matches

    def __init__(self, options: Options, entries: tuple[str, ...]) -> None:
        super().__init__(options)
        self.entries = entries

    @cached_property
    def term_list(self) -> Any:
        tokenizer = Tokenizer(self.options)
        return tokenizer.term_list(self.entries, case_sensitive=self.options.case_sensitive)

    def new_worker(self) -> EntryFinder:
        return EntryFinder(Tokenizer(self.options), self.term_list, self.entries)

    def step(self, finder: EntryFinder, batch: Batch, total: None) -> Columns:
        columns = finder.find(batch)
        if self.records is Matches:
            return columns
        texts = batch.strings()
        return [*columns, [texts[row - batch.first_row] for row in columns[0]]]


def entries_within(
    texts: Sequence[str], entries: Sequence[str], options: Options
) -> list[list[int]]:
    """Return for each text the entries that it contains, as `exclude` would find them."""
    tokenizer = Tokenizer(options)
    terms = tokenizer.term_list(entries, case_sensitive=options.case_sensitive, numbers="none")
    finder = EntryFinder(tokenizer, terms, ())
    return [own for batch in batches([Rows(texts)]) for own in finder.exclusions_in(batch)]
