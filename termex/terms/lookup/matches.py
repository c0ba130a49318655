# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Count the entries of a term list in each row. This needs no tagger."""

import cython
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.text.matcher import ListMatch, TermList, TokenPath


class EntryFinder:
    """Belongs to one thread at a time. `latest` holds the number of each entry's last hit."""

    def __init__(self, tokenizer: Tokenizer, terms: TermList, entries: tuple[str, ...]) -> None:
        self.tokenizer = tokenizer
        self.scanner = tokenizer.scanner
        self.matcher = Matcher(terms, self.scanner)
        self.entries = entries
        self.hits, self.latest = Buffer(), Buffer()
        self.latest.pad_to(len(entries) * cython.sizeof(cython.Py_ssize_t))
        self.cancelled = False

    def find(self, batch: Batch) -> tuple[list[int], list[str], list[int]]:
        """Return the row, entry and frequency of each hit, in the order of first occurrence."""
        self.hits.size = 0
        with cython.nogil:
            batch.feed(self.scanner)
            while not self.cancelled and self.tokenizer.next_passage():
                self.find_in_passage()
        hits = cython.cast(cython.pointer[EntryHit], self.hits.data)
        size: cython.Py_ssize_t = self.hits.size // cython.sizeof(EntryHit)
        numbers: list[int] = [batch.number(index) for index in range(batch.count)]
        return (
            [numbers[hits[index].row] for index in range(size)],
            [self.entries[hits[index].entry] for index in range(size)],
            [hits[index].frequency for index in range(size)],
        )

    def exclusions_in(self, batch: Batch) -> list[list[int]]:
        """Return every entry that would exclude each row, by its start and then by its end."""
        found: list[list[int]] = [[] for _ in range(batch.count)]
        batch.feed(self.scanner)
        while self.tokenizer.next_passage():
            total: cython.int = self.matcher.find_starts()
            for start in cython.cast(cython.p_int, self.matcher.starts.data)[:total]:
                path: TokenPath = TokenPath(start, start, self.matcher.terms.case, 0, 0)
                while (entry := self.matcher.next_exclusion(cython.address(path))) >= 0:
                    found[self.scanner.row_index].append(entry)
        return found

    def find_in_passage(self) -> cython.int:
        """The leftmost, longest entry wins an overlap."""
        total: cython.int = self.matcher.find_starts()
        end: cython.int = 0
        for start in cython.cast(cython.p_int, self.matcher.starts.data)[:total]:
            if start >= end:
                match: ListMatch = self.matcher.longest(start)
                end = match.end
                if match.entry >= 0:
                    self.add_hit(self.scanner.row_index, match.entry)

    def add_hit(self, row: cython.int, entry: cython.int) -> cython.int:
        latest: cython.p_Py_ssize_t = cython.cast(cython.p_Py_ssize_t, self.latest.data) + entry
        size: cython.Py_ssize_t = self.hits.size // cython.sizeof(EntryHit)
        if latest[0] < size:
            hit = cython.cast(cython.pointer[EntryHit], self.hits.data) + latest[0]
            if hit.row == row and hit.entry == entry:
                hit.frequency += 1
                return 0
        latest[0] = size
        cython.cast(cython.pointer[EntryHit], self.hits.extend(cython.sizeof(EntryHit)))[0] = (
            EntryHit(row, entry, 1)
        )
