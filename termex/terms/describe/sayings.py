# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
# mypy: disable-error-code="has-type"
"""Count what rows say of a list of terms."""

from typing import Any

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.termex.native.buffer import Text, decode
from cython.cimports.termex.native.hash_map import table_of
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.text.analyzer import opens_foreign_row
from cython.cimports.termex.text.matcher import ListMatch, TermList
from cython.cimports.termex.text.scanner import TokenMark
from cython.cimports.termex.text.spellings import FOLDED, is_noun

from termex.languages.english.word_lists import NEGATIVE_ADVERBS

KEPT_NEGATIONS = cython.declare(HashMap, table_of(dict.fromkeys(NEGATIVE_ADVERBS.split(), 1)))


class SayingCounter:
    """Follows a pipeline, and belongs to one thread at a time.

    A saying's key is the number of its term, with groups its row's place, and the words that its
    inflections share. A row counts once for each key, under its first wording.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline, self.analyzer, self.scanner = pipeline, pipeline.analyzer, pipeline.scanner
        self.statements = StatementFinder(self.scanner)
        self.last_rows = HashMap(cython.sizeof(cython.longlong))
        self.sayings = HashMap(2 * cython.sizeof(cython.longlong))
        self.line = Buffer()

    def set_terms(self, entries: Any, case_sensitive: bool, is_brief: bool = False) -> None:
        """Look for these terms. For a brief text, forgetting all words beats looking them up."""
        if self.matcher is None or self.entries != entries:
            tokenizer: Any = self.analyzer.tokenizer
            terms: TermList = tokenizer.term_list(entries, case_sensitive=case_sensitive)
            if is_brief:
                self.scanner.spellings.restart()
            self.matcher, self.entries = Matcher(terms, self.scanner), entries

    def count(self, _: Pipeline, batch: Batch, targets: list[Any]) -> None:
        """Count the sayings, for `Tally.count`. The targets get their rows, but no terms."""
        self.pipeline.open(batch, targets)
        self.is_grouped = bool(batch.groups)
        counts = cython.cast(cython.pp_void, self.pipeline.targets.data)
        with cython.nogil:
            while not self.pipeline.cancelled and self.analyzer.tokenizer.next_passage():
                if self.scanner.opens_row:
                    self.count_row(cython.cast(Counts, counts[self.scanner.row_index]))
                if not self.analyzer.is_foreign:
                    self.count_passage()

    def take(self) -> list[tuple[int, str, str, str, int, int]]:
        """Return the batch's sayings: a row's place, term, key and wording, rows and mentions."""
        found = []
        place = cython.declare(cython.int[2])
        counts = cython.cast(cython.p_longlong, self.sayings.records.data)
        for number in range(self.sayings.count):
            line: Text = self.sayings.key(number)
            memcpy(place, line.data, 8)
            key, wording = decode(Text(line.data + 9, line.length - 9)).split("\t")
            term = self.entries[place[1]]
            found.append((place[0], term, key, wording, counts[2 * number], counts[2 * number + 1]))
        self.sayings.clear()
        self.last_rows.clear()
        return found

    def count_row(self, counts: Counts) -> cython.void:
        counts.rows += 1
        self.analyzer.is_foreign = not self.scanner.ssis and opens_foreign_row(self.scanner)
        self.analyzer.foreign_rows += self.analyzer.is_foreign

    def count_passage(self) -> cython.int:
        """Narrow the scanner to one sentence at a time. A question stays with its answer."""
        tokens, count = self.scanner.tokens, self.scanner.count
        start: cython.int = 0
        for end in range(1, count + 1):
            is_stop: cython.bint = self.scanner.row.data[tokens[end - 1].start] == ord(".")
            if end == count or (is_stop and tokens[end].marks & TokenMark.OPENING):
                self.scanner.tokens, self.scanner.count = tokens + start, end - start
                self.count_sentence()
                start = end

    def count_sentence(self) -> cython.int:
        """Tag it only if it has a term. A wrong exchange rate is a wrong rate too."""
        total: cython.int = self.matcher.find_starts()
        is_tagged: cython.bint = False
        for start in cython.cast(cython.p_int, self.matcher.starts.data)[:total]:
            if not is_tagged and self.matcher.longest(start).entry >= 0:
                self.analyzer.tag()
                self.analyzer.normalize()
                is_tagged = True
            if is_tagged:
                self.count_terms_at(start)

    def count_terms_at(self, start: cython.int) -> cython.int:
        """Take every term that starts at a token, so that no term of the list hides another."""
        count = end = self.scanner.count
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

    def count_saying(self, entry: cython.int, statement: Statement) -> cython.int:
        place = cython.declare(cython.int[2], [self.scanner.row_index * self.is_grouped, entry])
        self.line.size = 0
        self.line.append(place, 8)
        self.write(statement, True)
        last_row: cython.p_longlong = self.numbers_of(self.last_rows, 1)
        self.write(statement, False)
        counts: cython.p_longlong = self.numbers_of(self.sayings, 2)
        counts[0] += last_row[0] != self.scanner.row_index + 1
        counts[1] += 1
        last_row[0] = self.scanner.row_index + 1

    def numbers_of(self, numbers: HashMap, count: cython.int) -> cython.p_longlong:
        """Return the numbers that are kept under the line so far."""
        place: cython.int = numbers.add(Text(self.line.data, self.line.size))
        return cython.cast(cython.p_longlong, numbers.records.data) + count * place

    def write(self, statement: Statement, as_key: cython.bint) -> cython.int:
        """Add a tab and the words. In a key, verbs are infinitives and "never" is "not"."""
        words = cython.declare(cython.int[3], [statement.before, statement.head, statement.after])
        self.line.append(b"\t", 1)
        if statement.negation >= 0:
            word = self.scanner.spellings.form(self.scanner.tokens[statement.negation].slot, FOLDED)
            if as_key or not KEPT_NEGATIONS.value(word):
                is_no: cython.bint = is_noun(self.scanner.tokens[statement.head].tag) and not as_key
                word = Text(cython.cast(cython.p_const_uchar, b"not"), 3 - is_no)  # "no problem"
            self.line.append(word.data, word.length)
            self.line.append(b" ", 1)
        for index in words:
            if index >= 0:
                word = self.scanner.spellings.form(self.scanner.tokens[index].slot, FOLDED)
                if as_key:
                    word = self.scanner.spellings.dictionary.infinitive(word)
                    word = self.scanner.spellings.dictionary.american(word)
                self.line.append(word.data, word.length)
                self.line.append(b" ", 1)
        self.line.size -= 1
