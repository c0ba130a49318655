# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Drive the stages, from a batch of rows to counts or occurrences."""

from typing import Any

import cython
from cython.cimports.termex.native.buffer import decode
from cython.cimports.termex.terms.per_row.row_lists import RowLists
from cython.cimports.termex.text.chunker import Candidate
from cython.cimports.termex.text.scanner import Token, TokenMark
from cython.cimports.termex.text.spellings import KEY, SINGULAR, WRITTEN
from cython.cimports.termex.text.tokenizer import Tokenizer


class Exclusions:
    """The two lists of exclusions that the options give, prepared once for all threads."""

    def __init__(self, options: Any) -> None:
        self.containing, self.exact = (
            Tokenizer(options).term_list(
                entries, case_sensitive=options.case_sensitive, numbers=numbers
            )
            if entries
            else None
            for entries, numbers in ((options.exclude, "none"), (options.exclude_exact, "last"))
        )


class Pipeline:
    """All the stages for one set of options. It belongs to one thread at a time."""

    def __init__(self, options: Any, exclusions: Exclusions) -> None:
        tokenizer: Tokenizer = Tokenizer(options, tags=True)
        self.scanner = tokenizer.scanner
        self.analyzer = Analyzer(tokenizer, options.case_sensitive)
        if exclusions.containing is not None:
            self.exclusions = Matcher(exclusions.containing, self.scanner)
        self.exact_exclusions: Any = exclusions.exact
        self.chunker = Chunker(self.scanner, options.mode, options.max_length, options.nested)
        self.wider = WideChunker(self.chunker) if options.nested else None
        self.wording = Wording(self.scanner, options.case_sensitive)
        self.counter = TermCounter(self.chunker, self.wording)
        # A mention that the mode leaves out may be a variant of one that it keeps: "web site".
        self.counted = Verdict.KEPT if options.ssis else Verdict.NOT_IN_MODE
        self.targets = Buffer()
        self.scratch = Counts()
        self.cancelled = False

    def count(self, batch: Batch, targets: list[Counts]) -> None:
        """Count all rows in the one target, or each row in its own."""
        self.open(batch, targets)
        with cython.nogil:
            while self.count_next(batch):
                pass

    def open(self, batch: Batch, targets: list) -> cython.int:
        """Prepare for `count_next`. The caller keeps the batch and the targets alive."""
        counts: Counts
        self.targets.size = 0
        for index in range(batch.count):
            counts = targets[index if len(targets) > 1 else 0]
            counts.first_row = min(counts.first_row, batch.number(index))
            target: cython.p_void = cython.cast(cython.p_void, counts)
            self.targets.append(cython.address(target), cython.sizeof(target))
        self.chunker.worst = self.counted
        with cython.nogil:
            batch.feed(self.scanner)

    def count_next(self, batch: Batch) -> cython.int:
        """Count the next passage. Return 0 when the batch has no more."""
        if not self.next_passage():
            return 0
        index: cython.int = self.scanner.row_index
        target: cython.p_void = cython.cast(cython.pp_void, self.targets.data)[index]
        self.count_passage(batch.number(index), cython.cast(Counts, target))
        return 1

    def count_text(self, text: str) -> Counts:
        """Return the counts of one string, which the next call overwrites."""
        self.scratch.clear()
        self.chunker.worst = self.counted
        self.analyzer.tokenizer.open(text)
        with cython.nogil:
            while self.next_passage():
                self.count_passage(0, self.scratch)
        return self.scratch

    def count_each(
        self, batch: Batch, total: Counts, threshold: int = 1, top: int | None = None
    ) -> tuple[list[int], list[str], list[int]]:
        """Count the rows in `total`, and return the row, key and frequency of each row's terms."""
        lists: RowLists = RowLists(total, threshold, top)
        self.open(batch, [total])
        with cython.nogil:
            while self.count_next(batch):
                found = cython.cast(cython.pointer[Candidate], self.chunker.found.data)
                if self.scanner.opens_row:
                    lists.start_row(batch.number(self.scanner.row_index))
                lists.add(found, self.candidates)
            lists.start_row(0)
        return lists.columns()

    def locate(self, batch: Batch) -> tuple[list[int], list[str], list[int], list[int]]:
        """Return the row, term, start and end of every noun and whole phrase."""
        rows, terms, starts, ends = [], [], [], []
        self.chunker.worst = Verdict.KEPT
        batch.feed(self.scanner)
        while self.next_passage():
            row: Any = batch.number(self.scanner.row_index)
            tokens: cython.pointer[Token] = self.scanner.tokens
            found = cython.cast(cython.pointer[Candidate], self.chunker.found.data)
            for candidate in found[: self.candidates]:
                rows.append(row)
                terms.append(decode(self.wording.shown(candidate)[0]))
                starts.append(self.scanner.offset(tokens[candidate.start].start, False))
                ends.append(self.scanner.offset(tokens[candidate.end - 1].end, True))
        return rows, terms, starts, ends

    def inspect(self, text: str) -> tuple[list, list]:
        """Return the tokens of each passage, and every candidate, kept or not, for `explain`."""
        scanner: Scanner = self.scanner
        spellings = scanner.spellings
        passages, judged = [], []
        lemma: cython.int = KEY * (spellings.language is not None)  # stands for a singular
        self.chunker.worst = Verdict.OTHER_LANGUAGE
        self.analyzer.tokenizer.open(text)
        while self.next_passage():
            seen = [
                (
                    decode(spellings.form(token.slot, WRITTEN)),
                    scanner.offset(token.start, False),
                    scanner.offset(token.end, True),
                    token.tag | token.barred & 15,
                    decode(
                        spellings.form(token.slot, token.form | lemma * (token.form >= SINGULAR))
                    ),
                    not token.marks & TokenMark.NO_WORD,
                    token.marks & TokenMark.PIECE != 0,
                    token.barred >> 4,
                )
                for token in scanner.tokens[: scanner.count]
            ]
            passages.append(seen)
            found = cython.cast(cython.pointer[Candidate], self.chunker.found.data)
            for candidate in found[: self.candidates]:
                term = decode(self.wording.shown(candidate)[0])
                judged.append((term, seen[candidate.start][1], candidate.verdict))
        return passages, judged

    def take_foreign_rows(self) -> int:
        """Return how many rows were in another language since the last call."""
        rows, self.analyzer.foreign_rows = self.analyzer.foreign_rows, 0
        return rows

    def next_passage(self) -> cython.int:
        """Find the next passage's candidates. Return 0 when the scanner's rows have no more."""
        if self.cancelled or not self.analyzer.next_passage():
            return 0
        if self.exclusions is not None:
            self.exclusions.mark_exclusions()
        self.candidates = self.chunker.chunk()
        if self.wider is not None and self.scanner.spellings.language is None:
            self.candidates = self.wider.widen()
        if self.exact_exclusions is not None:
            self.exclude_exact()
        return 1

    def exclude_exact(self) -> cython.int:
        found = cython.cast(cython.pointer[Candidate], self.chunker.found.data)
        kept: cython.int = 0
        for candidate in found[: self.candidates]:
            if self.exact_exclusions.keys.find(self.wording.key(candidate)[0]) >= 0:
                candidate.verdict = max(candidate.verdict, Verdict.EXCLUDED)
            found[kept] = candidate
            kept += candidate.verdict <= self.chunker.worst
        self.candidates = kept

    def count_passage(self, row: cython.longlong, counts: Counts) -> cython.int:
        counts.rows += self.scanner.opens_row
        counts.foreign += self.scanner.opens_row and self.analyzer.is_foreign
        return self.counter.count(self.candidates, row, counts)
