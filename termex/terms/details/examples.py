# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Choose the examples of the listed terms from the logs, and cut them from the text."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import cython
from cython.cimports.libc.stdlib import qsort
from cython.cimports.termex.native.buffer import Buffer, Text, decode
from cython.cimports.termex.native.hash_map import HashMap, as_key, hash_text
from cython.cimports.termex.run.batch import Batch
from cython.cimports.termex.terms.counts import Counts
from cython.cimports.termex.terms.details.mentions import MOST_EXAMPLES, LoggedMention
from cython.cimports.termex.terms.details.sentences import SENTENCE_HASH, place_for

ALL_ROWS = -1  # in place of a group's number
SENTENCE_BITS = SENTENCE_HASH  # what the merits of all mentions in one sentence share
MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)

WantedSlots = cython.struct(first=cython.int, size=cython.int)  # its slots
ChosenMention = cython.struct(mention=LoggedMention, batch=cython.int, example=cython.int)


class Examples(NamedTuple):
    """The quoted texts, each with its row, its first character in that, and its citation or None.

    `counts` says how many examples each term has. `marks` has three numbers for each example,
    best first: its text, and the term's start and end in that. `merits` has one for each.
    """

    texts: list[str]
    rows: list[int]
    offsets: list[int]
    origins: list[Any]
    counts: list[int]
    marks: list[int]
    merits: list[int]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def in_text_order(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    one = cython.cast(cython.pointer[ChosenMention], left)
    other = cython.cast(cython.pointer[ChosenMention], right)
    if one.batch != other.batch:
        return one.batch - other.batch
    if one.mention.row != other.mention.row:
        return one.mention.row - other.mention.row
    if one.mention.start != other.mention.start:
        return -1 if one.mention.start < other.mention.start else 1
    return one.mention.length - other.mention.length


@cython.cfunc
def characters_in(text: cython.p_const_uchar, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    for index in range(length):
        count += text[index] & 0xC0 != 0x80
    return count


@cython.final
@cython.cclass
class ExampleChooser:
    """`entries` has an `WantedSlots` for each wanted term of each group, in the order of wanting.

    A slot has a merit in `merits`, which is 0 while it is empty, and a `ChosenMention` in `quotes`.
    A term's slots are kept best first.
    """

    entries: HashMap
    merits: Buffer
    quotes: Buffer
    slots: cython.int
    wants_all_rows: cython.bint
    wants_groups: cython.bint

    def __init__(self) -> None:
        self.entries = HashMap(cython.sizeof(WantedSlots))
        self.merits, self.quotes = Buffer(), Buffer()

    def want(self, counts: Counts, numbers: Iterable[int], group: cython.int, most: int) -> None:
        """Ask for up to `most` examples of each of these terms."""
        size: cython.int = min(most, MOST_EXAMPLES)
        key = cython.declare(cython.ulonglong[1])
        self.wants_all_rows |= group < 0
        self.wants_groups |= group >= 0
        number: cython.int
        for number in numbers:
            key[0] = hash_text(counts.terms.key(number)) + (group + 1) * MIXER
            known: cython.int = self.entries.count
            while self.entries.add(as_key(key)) < known:  # Of two with one hash, one goes without.
                key[0] += 1
            self.entry(known)[0] = WantedSlots(self.slots, size)
            self.slots += size

    def choose(self, logs: Iterable[bytes], groups: list[int]) -> None:
        """Read each batch's log in order. `groups` gives the wanted number of each logged one."""
        self.merits.pad_to(self.slots * cython.sizeof(cython.uint))
        self.quotes.extend(self.slots * cython.sizeof(ChosenMention))
        batch: cython.int
        log: bytes
        for batch, log in enumerate(logs):
            mentions = cython.cast(cython.pointer[LoggedMention], cython.cast(cython.p_char, log))
            for mention in mentions[: len(log) // cython.sizeof(LoggedMention)]:
                if self.wants_all_rows:
                    self.offer(mention, batch, -1)
                if self.wants_groups:
                    self.offer(mention, batch, groups[mention.group])

    @cython.cfunc
    def offer(self, mention: LoggedMention, batch: cython.int, group: cython.int) -> cython.int:
        key: cython.ulonglong = mention.term + (group + 1) * MIXER
        number: cython.int = self.entries.find(as_key(cython.address(key)))
        if number < 0:
            return 0
        merits = cython.cast(cython.p_uint, self.merits.data)
        quotes = cython.cast(cython.pointer[ChosenMention], self.quotes.data)
        entry = self.entry(number)
        place: cython.int = place_for(merits + entry.first, entry.size, mention.merit)
        if place < 0:
            return 0
        place += entry.first
        while place > entry.first and merits[place - 1] < mention.merit:
            merits[place], quotes[place] = merits[place - 1], quotes[place - 1]
            place -= 1
        merits[place], quotes[place] = mention.merit, ChosenMention(mention, batch, 0)

    def cut(self, batch_at: Callable[[int], Batch], cite: Any) -> Examples:
        """Return the chosen examples. Each batch that has one is read once."""
        merits = cython.cast(cython.p_uint, self.merits.data)
        ordered = cython.cast(cython.pointer[ChosenMention], self.quotes.data)
        counts = [0] * self.entries.count
        listed_merits: list = []
        for number in range(self.entries.count):
            entry = self.entry(number)
            for slot in range(entry.first, entry.first + entry.size):
                if merits[slot]:
                    ordered[slot].example = len(listed_merits)
                    ordered[len(listed_merits)] = ordered[slot]
                    listed_merits.append(merits[slot])
                    counts[number] += 1
        size: cython.Py_ssize_t = len(listed_merits)
        qsort(ordered, size, cython.sizeof(ChosenMention), in_text_order)
        marks = array("i", [0]) * (3 * size)
        texts, rows, offsets, origins = [], [], [], []
        batch: Batch = None
        offset: cython.Py_ssize_t = 0
        for index in range(size):
            quote: cython.pointer[ChosenMention] = ordered + index
            seen: LoggedMention = quote.mention
            last: cython.pointer[ChosenMention] = quote - 1 if index else cython.NULL
            if not last or last.batch != quote.batch:
                batch, last = batch_at(quote.batch), cython.NULL
                citations = cite and cite(batch.rows)
            text: cython.p_const_uchar = batch.row(seen.row).data + seen.start
            if not last or in_text_order(last, quote):
                if last and last.mention.row == seen.row:
                    step: cython.Py_ssize_t = seen.start - last.mention.start
                    offset += characters_in(text - step, step)
                else:
                    offset = characters_in(text - seen.start, seen.start)
                quoted: str = decode(Text(text, seen.length))
                if seen.cut_before or seen.cut_after:
                    quoted = "…" * seen.cut_before + quoted + "…" * seen.cut_after
                texts.append(quoted)
                rows.append(batch.first_row + seen.row)
                offsets.append(offset)
                origins.append(citations.of(seen.row, offset) if cite else None)
            mark: cython.Py_ssize_t = 3 * quote.example
            marks[mark] = len(texts) - 1
            marks[mark + 1] = seen.cut_before + characters_in(text, seen.term_start)
            marks[mark + 2] = seen.cut_before + characters_in(text, seen.term_end)
        return Examples(texts, rows, offsets, origins, counts, marks.tolist(), listed_merits)

    @cython.cfunc
    def entry(self, number: cython.int) -> cython.pointer[WantedSlots]:
        return cython.cast(cython.pointer[WantedSlots], self.entries.records.data) + number
