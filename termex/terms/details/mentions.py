# cython: boundscheck=False, wraparound=False, cdivision=True
"""Note the mentions that could be examples, in the pass that counts the terms.

Which terms will be listed is not known yet, and there may be millions. So nothing is kept for each
term: a mention is logged unless a table of fixed size shows that its term has better ones. A term
that loses its place in that table only has more of its mentions logged.
"""

from typing import Any

import cython
from cython.cimports.libc.limits import UINT_MAX, USHRT_MAX
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memchr, memset
from cython.cimports.termex.native.buffer import ROW_END, Buffer, Text, prefetch
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.counts import Counts
from cython.cimports.termex.terms.details.definitions import defining
from cython.cimports.termex.terms.details.mentions import MOST_EXAMPLES, WATCHED, Sighting, Watch
from cython.cimports.termex.terms.details.sentences import (
    DEFINING_SHIFT,
    WHOLE_PHRASE,
    Sentence,
    part_to_quote,
    place_for,
    sentence_at,
    text_between,
)
from cython.cimports.termex.terms.pipeline import Pipeline
from cython.cimports.termex.text.chunker import Candidate

SPREAD = cython.declare(cython.uint, 40_503)  # sets the terms of each Counts apart in the table


class Collector:
    """Stands in for one thread's `Pipeline`, and hands each batch and its log to the evidence."""

    def __init__(self, pipeline: Pipeline, evidence: Any) -> None:
        self.pipeline = pipeline
        self.scanner = pipeline.scanner
        self.evidence = evidence
        self.sightings = Buffer()
        self.watches = cython.cast(cython.pointer[Watch], calloc(WATCHED, cython.sizeof(Watch)))
        if not self.watches:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.watches)

    def count(self, batch: Batch, targets: list[Counts]) -> None:
        """Do what `Pipeline.count` does, and collect from each passage."""
        held: Buffer = Buffer()
        groups = cython.cast(cython.p_int, held.extend(batch.count * cython.sizeof(cython.int)))
        memset(groups, 0, held.size)
        index: cython.Py_ssize_t
        for index, group in enumerate(self.evidence.number_groups(batch.groups)):
            groups[index] = group
        self.sightings.size = 0
        self.pipeline.open(batch, targets)
        counts = cython.cast(cython.pp_void, self.pipeline.targets.data)
        with cython.nogil:
            while self.pipeline.count_next(batch):
                index = self.scanner.row_index
                self.collect(cython.cast(Counts, counts[index]), groups[index])
        log: bytes = self.sightings.data[: self.sightings.size] if self.sightings.size else b""
        self.evidence.keep(batch, log)

    def watch_of(self, number: cython.int, counts: Counts) -> cython.pointer[Watch]:
        return self.watches + ((number + counts.stamp * SPREAD) & (WATCHED - 1))

    def collect(self, counts: Counts, group: cython.int) -> cython.int:
        found = cython.cast(cython.pointer[Candidate], self.pipeline.chunker.found.data)
        sentence = cython.declare(Sentence)
        sighting = cython.declare(Sighting)
        sentence.end = 0
        sighting.row, sighting.group = self.scanner.row_index, group
        index: cython.int
        for index in range(self.pipeline.candidates):
            prefetch(self.watch_of(found[index].number, counts))
        for index in range(self.pipeline.candidates):
            candidate: cython.pointer[Candidate] = found + index
            if candidate.verdict > self.pipeline.counted:
                continue
            while candidate.start >= sentence.end:
                sentence = sentence_at(self.scanner, sentence.end)
            level: cython.uint = defining(self.scanner, candidate, sentence.start, sentence.end)
            sighting.merit = (
                sentence.merit | WHOLE_PHRASE * candidate.whole | level << DEFINING_SHIFT
            )
            number: cython.int = candidate.number
            watch: cython.pointer[Watch] = self.watch_of(number, counts)
            if watch.number != number or watch.stamp != counts.stamp:
                memset(watch, 0, cython.sizeof(Watch))
                watch.number, watch.stamp = number, counts.stamp
            place: cython.int = place_for(watch.merits, MOST_EXAMPLES, sighting.merit)
            if place >= 0:
                watch.merits[place] = sighting.merit
                sighting.term = hash_text(counts.terms.key(number))
                self.log(candidate, cython.address(sentence), sighting)
        return 0

    def log(
        self,
        candidate: cython.pointer[Candidate],
        sentence: cython.pointer[Sentence],
        sighting: Sighting,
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
        sighting.start, sighting.length = start, length
        sighting.term_start = self.as_given(term.data, False) - sighting.start
        sighting.term_end = self.as_given(term.data + term.length, True) - sighting.start
        sighting.cut_before = part.data > whole.data
        sighting.cut_after = part.data + part.length < whole.data + whole.length
        self.sightings.append(cython.address(sighting), cython.sizeof(Sighting))
        return 0

    def as_given(self, at: cython.p_const_uchar, is_end: cython.bint) -> cython.Py_ssize_t:
        """Return a place in the batch's row. Examples keep the text as it was given."""
        position: cython.Py_ssize_t = at - self.scanner.row.data
        if self.scanner.row.data == self.scanner.given_row.data:
            return position
        return self.scanner.typography.origin(self.scanner.row_index, position, is_end)


def pack(batch: Batch) -> bytes:
    """Return a batch's rows, each with ROW_END after it."""
    return batch.texts.data[: batch.texts.size]


def unpack(rows: bytes, first_row: int) -> Batch:
    batch: Batch = Batch(first_row)
    start: cython.p_const_char = rows
    stop: cython.p_const_char = start + len(rows)
    while start < stop:
        end = cython.cast(cython.p_const_char, memchr(start, ROW_END, stop - start))
        batch.add(start, end - start)
        start = end + 1
    return batch
