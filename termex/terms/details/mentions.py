# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Log the mentions that could be examples, in the pass that counts the terms.

Which terms will be listed is not known yet, and there may be millions. So nothing is kept for each
term: a mention is logged unless a table of fixed size shows that its term has better ones. A term
that loses its place in that table only has more of its mentions logged.
"""

from array import array
from mmap import ACCESS_COPY, mmap

import cython
from cython.cimports.libc.limits import UINT_MAX, USHRT_MAX
from cython.cimports.libc.string import memset
from cython.cimports.termex.native.buffer import Text, address, prefetch
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.details.sentences import (
    DEFINING_SHIFT,
    WHOLE_PHRASE,
    defining,
    part_to_quote,
    place_for,
    sentence_at,
    text_between,
)

SPREAD = cython.declare(cython.uint, 40_503)  # sets the terms of each Counts apart in the table


class MentionLogger:
    """Follows one thread's `Pipeline`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.scanner = pipeline.scanner
        self.mentions = Buffer()
        self.memory = mmap(-1, REMEMBERED * cython.sizeof(BestMerits), access=ACCESS_COPY)
        self.best_merits = cython.cast(cython.pointer[BestMerits], address(self.memory))

    def count(self, batch: Batch, targets: list[Counts], row_groups: list[int]) -> bytes:
        """Do what `Pipeline.count` does, and return the batch's `LoggedMention`s."""
        held = array("i", row_groups or [0] * batch.count)
        groups = cython.cast(cython.p_const_int, address(held))
        self.mentions.size = 0
        self.pipeline.open(batch, targets)
        counts = cython.cast(cython.pp_void, self.pipeline.targets.data)
        with cython.nogil:
            while self.pipeline.count_next(batch):
                index: cython.int = self.scanner.row_index
                self.collect(cython.cast(Counts, counts[index]), groups[index])
        return self.mentions.data[: self.mentions.size]

    def best_of(self, number: cython.int, counts: Counts) -> cython.pointer[BestMerits]:
        return self.best_merits + ((number + counts.stamp * SPREAD) & (REMEMBERED - 1))

    def collect(self, counts: Counts, group: cython.int) -> cython.int:
        found = cython.cast(cython.pointer[Candidate], self.pipeline.chunker.found.data)
        sentence = cython.declare(Sentence)
        mention = cython.declare(LoggedMention)
        sentence.end = 0
        mention.row, mention.group = self.scanner.row_index, group
        for index in range(self.pipeline.candidates):
            prefetch(self.best_of(found[index].number, counts))
        for index in range(self.pipeline.candidates):
            candidate: cython.pointer[Candidate] = found + index
            if candidate.verdict > self.pipeline.counted:
                continue
            while candidate.start >= sentence.end:
                sentence = sentence_at(self.scanner, sentence.end)
            level: cython.uint = defining(self.scanner, candidate, sentence.start, sentence.end)
            mention.merit = (
                sentence.merit | WHOLE_PHRASE * candidate.whole | level << DEFINING_SHIFT
            )
            number: cython.int = candidate.number
            best: cython.pointer[BestMerits] = self.best_of(number, counts)
            if best.number != number or best.stamp != counts.stamp:
                memset(best, 0, cython.sizeof(BestMerits))
                best.number, best.stamp = number, counts.stamp
            place: cython.int = place_for(best.merits, MOST_EXAMPLES, mention.merit)
            if place >= 0:
                best.merits[place] = mention.merit
                mention.term = hash_text(counts.terms.key(number))
                self.log(candidate, cython.address(sentence), mention)

    def log(
        self,
        candidate: cython.pointer[Candidate],
        sentence: cython.pointer[Sentence],
        mention: LoggedMention,
    ) -> cython.int:
        whole: Text = sentence.text
        if candidate.start < sentence.start or candidate.end > sentence.end:
            first: cython.int = min(candidate.start, sentence.start)
            whole = text_between(self.scanner, first, max(candidate.end, sentence.end))
        term: Text = text_between(self.scanner, candidate.start, candidate.end)
        part: Text = part_to_quote(whole, term)
        start: cython.Py_ssize_t = self.as_given(part.data, False)
        length: cython.Py_ssize_t = self.as_given(part.data + part.length, True) - start
        if start > UINT_MAX or length > USHRT_MAX:
            return 0
        mention.start, mention.length = start, length
        mention.term_start = self.as_given(term.data, False) - mention.start
        mention.term_end = self.as_given(term.data + term.length, True) - mention.start
        mention.cut_before = part.data > whole.data
        mention.cut_after = part.data + part.length < whole.data + whole.length
        self.mentions.append(cython.address(mention), cython.sizeof(LoggedMention))

    def as_given(self, at: cython.p_const_uchar, is_end: cython.bint) -> cython.Py_ssize_t:
        """Return a place in the batch's row. Examples keep the text as it was given."""
        position: cython.Py_ssize_t = at - self.scanner.row.data
        if self.scanner.row.data == self.scanner.given_row.data:
            return position
        return self.scanner.typography.origin(self.scanner.row_index, position, is_end)
