# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="has-type"
"""Count what rows say of a list of terms."""

from typing import Any

import cython
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.termex.native.buffer import Buffer, Text, decode
from cython.cimports.termex.native.hash_map import HashMap
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.describe.statements import Statement, StatementFinder
from cython.cimports.termex.terms.pipeline import Pipeline
from cython.cimports.termex.text.matcher import ListMatch, Matcher, TermList
from cython.cimports.termex.text.spellings import FOLDED


class SayingCounter:
    """Follows a pipeline, and belongs to one thread at a time.

    A saying's key is the number of its term and the words that its inflections share. A row counts
    once for each key, under its first wording.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline, self.scanner = pipeline, pipeline.scanner
        self.statements = StatementFinder(self.scanner)
        self.last_rows = HashMap(cython.sizeof(cython.longlong))
        self.sayings = HashMap(cython.sizeof(cython.longlong))
        self.line = Buffer()
        self.first_row = 1

    def set_terms(self, entries: Any, case_sensitive: bool, is_brief: bool = False) -> None:
        """Look for these terms. For a brief text, forgetting all words beats looking them up."""
        if self.matcher is None or self.entries != entries:
            tokenizer: Any = self.pipeline.analyzer.tokenizer
            terms: TermList = tokenizer.term_list(entries, case_sensitive=case_sensitive)
            if is_brief:
                self.scanner.spellings.restart()
            self.matcher, self.entries = Matcher(terms, self.scanner), entries

    def read(self, batch: Batch) -> None:
        self.pipeline.take_foreign_rows()
        batch.feed(self.scanner)
        with cython.nogil:
            while not self.pipeline.cancelled and self.pipeline.analyzer.next_passage():
                self.count_passage()
        self.first_row += batch.count

    def count(self, batch: Batch, targets: list[Any]) -> None:
        """Do what `Pipeline.count` does, and count the sayings too."""
        self.pipeline.open(batch, targets)
        with cython.nogil:
            while self.pipeline.count_next(batch):
                self.count_passage()
        self.first_row += batch.count

    def take(self) -> dict[tuple[int, str, str], int]:
        """Return the rows of each (term's number, key, wording) so far, and forget them."""
        found = {}
        number: cython.int
        for number in range(self.sayings.count):
            line: Text = self.sayings.key(number)
            entry = cython.declare(cython.int)
            memcpy(cython.address(entry), line.data, 4)
            key, wording = decode(Text(line.data + 5, line.length - 5)).split("\t")
            found[entry, key, wording] = cython.cast(cython.p_longlong, self.sayings.records.data)[
                number
            ]
        self.sayings.clear()
        self.last_rows.clear()
        return found

    def count_passage(self) -> cython.int:
        """A term counts inside a longer one too: a wrong exchange rate is a wrong rate."""
        total: cython.int = self.matcher.find_starts()
        start: cython.int
        for start in cython.cast(cython.p_int, self.matcher.starts.data)[:total]:
            self.count_terms_at(start)
        return 0

    def count_terms_at(self, start: cython.int) -> cython.int:
        """Take every term that starts at a token, so that no term of the list hides another."""
        count: cython.int = self.scanner.count
        end: cython.int = count
        index: cython.int
        while end > start:
            self.scanner.count = end  # as far as the matcher may read
            match: ListMatch = self.matcher.longest(start)
            self.scanner.count = count
            if match.entry < 0:
                break
            for index in range(self.statements.find(start, match.end)):
                found = cython.cast(cython.pointer[Statement], self.statements.found.data)
                self.count_saying(match.entry, found[index])
            end = match.end - 1
        return 0

    def count_saying(self, entry: cython.int, statement: Statement) -> cython.int:
        self.line.size = 0
        self.line.append(cython.address(entry), 4)
        self.write(statement, True)
        last_row: cython.p_longlong = self.number_of(self.last_rows)
        if last_row[0] != self.first_row + self.scanner.row_index:
            last_row[0] = self.first_row + self.scanner.row_index
            self.write(statement, False)
            rows: cython.p_longlong = self.number_of(self.sayings)
            rows[0] += 1
        return 0

    def number_of(self, numbers: HashMap) -> cython.p_longlong:
        """Return the number that is kept under the line so far."""
        place: cython.int = numbers.add(Text(self.line.data, self.line.size))
        return cython.cast(cython.p_longlong, numbers.records.data) + place

    def write(self, statement: Statement, as_key: cython.bint) -> cython.int:
        """Add a tab and the words. In a key, verbs are infinitives and "never" is "not"."""
        words = cython.declare(cython.int[3], [statement.before, statement.head, statement.after])
        index: cython.int
        word: Text
        self.line.append(b"\t", 1)
        if statement.negation >= 0:
            word = self.scanner.spellings.form(self.scanner.tokens[statement.negation].slot, FOLDED)
            if not as_key and word.length == 5 and memcmp(word.data, b"never", 5) == 0:
                self.line.append(b"never ", 6)
            else:
                self.line.append(b"not ", 4)
        for index in words:
            if index >= 0:
                word = self.scanner.spellings.form(self.scanner.tokens[index].slot, FOLDED)
                if as_key:
                    word = self.scanner.spellings.dictionary.infinitive(word)
                    word = self.scanner.spellings.dictionary.american(word)
                self.line.append(word.data, word.length)
                self.line.append(b" ", 1)
        self.line.size -= 1
        return 0
