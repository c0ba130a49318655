"""Do a command's work on this machine. `termex.spark.runner` does the same on a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from termex.api.extract import Extractor
from termex.options import Place
from termex.results import Matches, Result
from termex.run.rows import Chunk
from termex.sources.citations import Citations
from termex.sources.rows import Notes, Rows
from termex.sources.selection import Selection
from termex.sources.source import OnError, Source
from termex.sources.table import ReadOptions
from termex.terms.cleaning.cleaner import Cleaner
from termex.terms.speller import Speller
from termex.terms.tally import Tally

Item = TypeVar("Item")

_SPOOLED_IN_MEMORY = 32 << 20


class Runner(ExitStack):
    """Whatever it is given to run must be picklable. What it opens is closed when it is.

    `on_error` takes each row that cannot be processed, and `on_progress` the number of rows that
    were just read and the share of the source that is done.
    """

    place: Place = "the command"
    cores: int | None = None  # for each task's threads and workers; by default, all
    cleans = False
    on_error: OnError = None
    on_progress: Callable[[int, float | None], None] = staticmethod(lambda *_: None)

    def open(
        self, addresses: Sequence[str], options: ReadOptions, selection: Selection | None = None
    ) -> Source:
        return self.enter_context(Source(addresses, options, selection))

    def fetch(self, address: str) -> str:
        """Return the address at which this process can read a small input."""
        return address

    def stage(self, address: str, overwrite: bool) -> str:
        """Return the address at which this process can write an output, for `publish`."""
        return address

    def replaced(self, staged: str) -> str | None:
        """Return where this process can read the file that an output will replace, if any."""
        return staged if Path(staged).is_file() else None

    def publish(self) -> list[str]:
        """Move the staged outputs to their places, and return those."""
        return []

    def map(self, source: Source, job: Callable[[Any], Item]) -> Iterator[tuple[Rows, Item]]:
        """Yield each chunk of rows in order, with what the job gives for its texts."""
        return ((rows, job(rows.texts)) for rows in self._rows(source))

    def map_documents(
        self, source: Source, job: Callable[[Any, Notes], Iterator[Item]]
    ) -> Iterator[Item]:
        """Yield, in order, the one item that `job(part, notes)` gives for each document."""
        (part,) = source.document_parts()
        for done, item in enumerate(job(part, source.notes), 1):
            yield item
            self.on_progress(1, done / len(part.files))

    def map_values(
        self, values: Iterable[Any], job: Callable[[Iterable[Any]], Iterator[Item]]
    ) -> Iterator[Item]:
        """Yield what the job gives for the values, of which it may get a stretch at a time."""
        for item in job(values):
            yield item
            self.on_progress(1, None)

    def per_row(self, source: Source, extractor: Extractor) -> Iterator[tuple[Rows, Matches]]:
        """Yield each chunk of rows with its terms, which wait on disk for their one spelling."""
        import pickle
        from tempfile import SpooledTemporaryFile

        totals, chunks = Tally(), 0
        with SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as spool:
            for chunk in self._count_each(source, extractor, totals):
                pickle.dump(chunk, spool)
                chunks += 1
            source.notes.lines += totals.messages()
            speller = Speller(totals.total())
            spool.seek(0)
            for _ in range(chunks):
                rows, found = pickle.load(spool)
                found.terms[:] = speller.spell(found.terms)
                yield rows, found

    def _count_each(self, source: Source, extractor: Extractor, totals: Tally) -> Iterator[Any]:
        return count_each(self._rows(source), extractor, totals, 0)

    def rank(
        self, source: Source, extractor: Extractor, against: Source | str | None, counted: bool
    ) -> Result:
        """Return the source's terms, or those of its groups. `counted` adds rows and shares."""
        other: Any = against
        if isinstance(against, Source):
            other = extractor.count(self._chunks(against, False), is_other=True)
        rank = extractor.rank if source.by is None else extractor.rank_groups
        tally = extractor.count(
            self._chunks(source, extractor.options.details, extractor.calendar())
        )
        if extractor.options.every:
            tally.settle_periods()
        return rank(tally, other, counted=counted)

    def _chunks(self, source: Source, is_cited: bool, calendar: Any = None) -> Iterator[Chunk]:
        """Yield what is to be counted, and say if it would be better cleaned."""
        watcher = Cleaner()
        for rows in self._rows(source):
            if not self.cleans:
                watcher.watch(rows.texts)
            groups = calendar.marks(rows.groups) if calendar else rows.groups
            cited = Citations(rows, source.kept, len(source.addresses) == 1) if is_cited else None
            yield Chunk(rows.texts, groups, None, cited)
        if warning := watcher.warning():
            source.notes.lines.append(f"{source.name}: {warning} --clean leaves that out.")

    def _rows(self, source: Source) -> Iterator[Rows]:
        if not self.cleans:
            yield from self._read(source)
            return
        cleaner = Cleaner()
        yield from cleaner.clean_chunks(self._read(source))
        account = cleaner.account() or "--clean found nothing to leave out."
        source.notes.lines.append(f"{source.name}: {account}")

    def _read(self, source: Source) -> Iterator[Rows]:
        for rows in source.rows(self.on_error):
            yield rows
            self.on_progress(len(rows.numbers), source.fraction())


def count_each(
    chunks: Iterable[Rows], extractor: Extractor, totals: Tally, first_row: int
) -> Iterator[tuple[Rows, Matches]]:
    """Yield each chunk without its text, and the keys of its rows' terms."""
    for rows in chunks:
        found = extractor.count_each(rows.texts, totals, first_row)
        if first_row:
            found.rows[:] = [row - first_row for row in found.rows]
        first_row += found.row_count
        yield rows._replace(texts=[]), found
