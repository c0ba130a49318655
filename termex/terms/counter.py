# cython: boundscheck=False, cdivision=True, infer_types=True
"""Add a passage's candidates to the counts."""

import cython
from cython.cimports.termex.languages.english.dictionary import LOWER_CASE
from cython.cimports.termex.native.buffer import Text
from cython.cimports.termex.native.hash_map import BLOCK, fetch_record
from cython.cimports.termex.terms.counts import (
    FREQUENCY,
    LISTED,
    PRIORITY_SHIFT,
    ROWS,
    UNSPACED,
    Count,
    Priority,
    Variant,
    capped_sum,
    count_of,
)
from cython.cimports.termex.text.scanner import Token, TokenMark, Usage, Verdict
from cython.cimports.termex.text.spellings import Spelling, is_proper, spelling_at
from cython.cimports.termex.text.wording import IRREGULAR_BIT, key_form, pattern_of

AHEAD = cython.declare(cython.int, 8)  # how far prefetching runs before the work
ROOMY_ROWS = cython.declare(cython.longlong, 1 << 54)


def place_of(row: cython.longlong) -> cython.longlong:
    """Leave room for 256 mentions in a row. The very largest numbers only keep their order."""
    roomy: cython.longlong = min(max(row, -ROOMY_ROWS), ROOMY_ROWS)
    return roomy * 256 + (row - roomy) // 4


class TermCounter:
    def __init__(self, chunker: Chunker, wording: Wording) -> None:
        self.scanner = chunker.scanner
        self.chunker = chunker
        self.wording = wording
        self.field = FieldCounter(self.scanner) if chunker.nested else None

    def count(self, candidates: cython.int, row: cython.longlong, counts: Counts) -> cython.int:
        """Count the chunker's candidates, and give each its `number`."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        words: cython.int = 0
        for index in range(self.scanner.count):
            words += not tokens[index].marks & (TokenMark.NO_WORD | TokenMark.HIDDEN)
        counts.words += words
        found = cython.cast(cython.pointer[Candidate], self.chunker.found.data)
        index = 0
        while index < candidates:
            self.count_block(found + index, min(BLOCK, candidates - index), place_of(row), counts)
            index += BLOCK
        if self.field is not None:
            self.field.count(found, candidates, counts)

    def count_block(
        self,
        found: cython.pointer[Candidate],
        size: cython.int,
        place: cython.longlong,
        counts: Counts,
    ) -> cython.int:
        """Count up to BLOCK candidates, in passes, for the reason that `add_block` gives."""
        patterns = cython.declare(cython.ulonglong[BLOCK])
        numbers = cython.declare(cython.int[BLOCK])
        unknown = cython.declare(cython.int[BLOCK])
        keys = cython.declare(Text[BLOCK])
        total: cython.int = self.recall_words(found, size, counts, patterns, unknown)
        self.wording.keys.size = 0
        for index in range(total):
            missed: cython.int = unknown[index]
            keys[index].length = self.wording.add_key(found[missed], patterns + missed)
        joined: cython.p_uchar = self.wording.keys.data
        for index in range(total):
            keys[index].data = joined
            joined += keys[index].length
        counts.terms.add_block(keys, total, numbers)
        for index in range(total):
            candidate: cython.pointer[Candidate] = found + unknown[index]
            candidate.number = numbers[index]
            if candidate.end - candidate.start == 1:
                token: cython.pointer[Token] = self.scanner.tokens + candidate.start
                spelling: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, token.slot)
                spelling.count_number = numbers[index]
                spelling.count_stamp = counts.stamp << 2 | key_form(token) | self.wording.case
        for index in range(size):
            fetch_record(counts.terms, found[min(index + AHEAD, size - 1)].number)
            self.count_mention(found + index, patterns[index], place, counts)

    def recall_words(
        self,
        found: cython.pointer[Candidate],
        size: cython.int,
        counts: Counts,
        patterns: cython.p_ulonglong,
        unknown: cython.p_int,
    ) -> cython.int:
        """Number each word as its spelling last was, if that holds. List the other candidates."""
        tokens: cython.pointer[Token] = self.scanner.tokens
        spellings: cython.pointer[Spelling] = spelling_at(self.scanner.spellings, 0)
        stamp: cython.uint = counts.stamp << 2 | self.wording.case
        terms: cython.int = counts.terms.count
        total: cython.int = 0
        for index in range(size):
            token: cython.pointer[Token] = tokens + found[index].start
            spelling: cython.pointer[Spelling] = spellings + token.slot
            found[index].number = spelling.count_number
            patterns[index] = pattern_of(
                spelling.traits, token.form, token.usage, token.end - token.start
            )
            stale: cython.bint = (spelling.count_stamp != stamp | key_form(token)) | (
                spelling.count_number >= terms
            )
            fetch_record(counts.terms, spelling.count_number * (not stale))
            unknown[total] = index
            total += stale | (found[index].end - found[index].start > 1)
        return total

    def count_mention(
        self,
        candidate: cython.pointer[cython.const[Candidate]],
        pattern: cython.ulonglong,
        place: cython.longlong,
        counts: Counts,
    ) -> cython.int:
        count: cython.pointer[Count] = count_of(counts, candidate.number)
        new_row: cython.bint = count.last_row != cython.cast(cython.uint, counts.rows)
        count.sums[FREQUENCY] += 1
        count.sums[ROWS] += new_row
        count.last_row = cython.cast(cython.uint, counts.rows)
        count.in_row = (not new_row) * min(count.in_row + 1, 255)
        count.marks |= LISTED * (candidate.verdict != Verdict.INSIDE)

        spelling: Text = Text(cython.NULL, 0)
        if pattern >> IRREGULAR_BIT:
            spelling = self.wording.shown(candidate[0])[0]
            if self.scanner.spellings.language is not None and candidate.end > candidate.start + 1:
                last: cython.int = self.scanner.tokens[candidate.end - 1].marks
                count.marks |= UNSPACED * (last & TokenMark.GLUED != 0)
        pattern |= self.priority(candidate) << PRIORITY_SHIFT
        variant: cython.pointer[Variant] = cython.address(count.first)
        if variant.pattern != pattern or spelling.length or not variant.mentions:
            variant = counts.variant(candidate.number, pattern, spelling)
        variant.mentions = capped_sum(variant.mentions, 1)
        variant.sure = capped_sum(variant.sure, self.is_sure(candidate))
        variant.place = min(variant.place, place + count.in_row)

    def priority(self, candidate: cython.pointer[cython.const[Candidate]]) -> cython.ulonglong:
        """Return a mention's `Priority` in the choice of its term's spelling.

        SSIS shows the first spelling. The Maps of Google Maps says little about `map`.
        """
        usage: cython.int = self.scanner.tokens[candidate.end - 1].usage
        one_word: cython.bint = candidate.end - candidate.start == 1
        if self.scanner.ssis or (one_word and candidate.verdict == Verdict.INSIDE):
            return Priority.LOW
        if usage & Usage.UNSURE_FORM or (
            usage & Usage.KEEPS_PLURAL and one_word and not candidate.whole
        ):
            return Priority.MEDIUM
        return Priority.HIGH

    def is_sure(self, candidate: cython.pointer[cython.const[Candidate]]) -> cython.bint:
        """Are its capitals its own? That of Bank in Deutsche Bank is not."""
        token: cython.pointer[Token] = self.scanner.tokens + candidate.start
        usage: cython.int = token.usage | self.scanner.tokens[candidate.end - 1].usage
        inner: cython.bint = candidate.end - candidate.start == 1 and not candidate.whole
        if inner and candidate.start and is_proper(token.tag) and is_proper(token[-1].tag):
            return not spelling_at(self.scanner.spellings, token.slot).entry & LOWER_CASE
        return not usage & Usage.UNSURE_CAPITAL
