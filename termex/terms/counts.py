# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Counts of terms, and their form as bytes, in which they pass between processes or machines.

They merge in any order to the same result, for threads and clusters alike.
"""

from __future__ import annotations

import itertools

import cython
from cython.cimports.libc.limits import LLONG_MAX
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.native.buffer import SLACK, decode, view
from cython.cimports.termex.native.hash_map import BLOCK, fetch_record, hash_text
from cython.cimports.termex.text.wording import IRREGULAR_BIT, PATTERN_BYTES, follow_pattern

_stamps = itertools.count(1)

MARK = f"termex counts 3 {SUMS} {WIDE_SUMS}\n".encode()
PATTERN = cython.declare(cython.ulonglong, (1 << 60) - 1)


class Counts:
    """The counts of some rows: in `terms`, a `Count` for each key that a term's variants share.

    A count holds its first variant, and `others` holds the rest, keyed by term and spelling.
    `texts` has the irregular spellings. `wide` has room for each term only once it is used.
    """

    def __init__(self) -> None:
        self.terms = HashMap(cython.sizeof(Count))
        self.others = HashMap(cython.sizeof(Variant))
        self.texts, self.scratch = Buffer(), Buffer()
        self.wide = Buffer()
        self.clear()

    def __len__(self) -> int:
        return self.terms.count

    def clear(self) -> object:
        self.terms.clear()
        if self.others.count:
            self.others.clear()
        self.texts.release()
        self.wide.release()
        self.key_strings: list = []
        self.stamp = next(_stamps) % (2**30 - 1) + 1
        self.rows = self.foreign = self.words = 0
        self.first_row = LLONG_MAX
        return None

    def wide_sums(self, number: cython.int) -> cython.p_longlong:
        """Return a term's wide sums, to be added to."""
        size: cython.Py_ssize_t = WIDE_SUMS * cython.sizeof(cython.longlong)
        self.wide.pad_to(size * self.terms.count)
        return cython.cast(cython.p_longlong, self.wide.data + size * number)

    def wide_sum(self, number: cython.int, index: cython.int) -> cython.longlong:
        place: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, number) * WIDE_SUMS + index
        sums = cython.cast(cython.p_longlong, self.wide.data)
        return sums[place] if 8 * place < self.wide.size else 0

    def variant(
        self, number: cython.int, pattern: cython.ulonglong, spelling: Text
    ) -> cython.pointer[Variant]:
        """Return a term's variant, new or not. `spelling` is empty unless it is irregular."""
        first: cython.pointer[Variant] = cython.address(count_of(self, number).first)
        if not first.mentions:
            return self.start_variant(first, pattern, spelling)
        if self.is_spelled(first, pattern, spelling):
            return first
        other: cython.pointer[Variant] = self.next_variant(first)
        if other and self.is_spelled(other, pattern, spelling):
            return other
        return self.other_variant(number, pattern, spelling)

    def is_spelled(
        self,
        variant: cython.pointer[cython.const[Variant]],
        pattern: cython.ulonglong,
        spelling: Text,
    ) -> cython.bint:
        if not spelling.length:
            return variant.pattern == pattern
        if variant.length != spelling.length or variant.pattern & ~PATTERN != pattern:
            return False
        return memcmp(self.irregular_text(variant).data, spelling.data, spelling.length) == 0

    def other_variant(
        self, number: cython.int, pattern: cython.ulonglong, spelling: Text
    ) -> cython.pointer[Variant]:
        """Return its record in `others`, new or not."""
        self.scratch.size = 0
        self.scratch.append(cython.address(pattern), cython.sizeof(pattern))
        self.scratch.append(cython.address(number), cython.sizeof(number))
        if spelling.length:
            self.scratch.append(spelling.data, spelling.length)
        place: cython.int = self.others.add(Text(self.scratch.data, self.scratch.size))
        other = cython.cast(cython.pointer[Variant], self.others.records.data) + place
        if not other.mentions:
            first: cython.pointer[Variant] = cython.address(count_of(self, number).first)
            other.next, first.next = first.next, place + 1
            self.start_variant(other, pattern, spelling)
        return other

    def start_variant(
        self, variant: cython.pointer[Variant], pattern: cython.ulonglong, spelling: Text
    ) -> cython.pointer[Variant]:
        variant.pattern, variant.length, variant.place = pattern, spelling.length, LLONG_MAX
        if spelling.length:
            variant.pattern |= self.texts.append(spelling.data, spelling.length)
        return variant

    def next_variant(
        self, variant: cython.pointer[cython.const[Variant]]
    ) -> cython.pointer[Variant]:
        """Return NULL after a term's last."""
        if not variant.next:
            return cython.NULL
        return cython.cast(cython.pointer[Variant], self.others.records.data) + variant.next - 1

    def irregular_text(self, variant: cython.pointer[cython.const[Variant]]) -> Text:
        if not variant.length:
            return Text(cython.NULL, 0)
        return Text(self.texts.data + (variant.pattern & PATTERN), variant.length)

    def write(
        self, number: cython.int, variant: cython.pointer[cython.const[Variant]], out: Buffer
    ) -> cython.int:
        """Append a variant's spelling."""
        if variant.length:
            out.append(self.irregular_text(variant).data, variant.length)
            return 0
        return follow_pattern(self.terms.key(number), variant.pattern & PATTERN, out)

    def may_hold_phrase(self, number: cython.int) -> cython.bint:
        """Has a variant three words, or two and a hyphen?"""
        variant: cython.pointer[Variant] = cython.address(count_of(self, number).first)
        breaks: cython.int = 0
        while breaks < 3 and variant != cython.NULL:
            self.scratch.size = breaks = 0
            self.write(number, variant, self.scratch)
            for index in range(self.scratch.size):
                breaks += (self.scratch.data[index] in b" -") + (self.scratch.data[index] == 32)
            variant = self.next_variant(variant)
        return breaks >= 3

    def inner_phrases(self, number: cython.int, wording: Wording) -> dict:
        """Return, by key, how many of a term's mentions hold each shorter phrase."""
        variant: cython.pointer[Variant] = cython.address(count_of(self, number).first)
        found: dict = {}
        while variant and variant.mentions:
            self.scratch.size = 0
            self.write(number, variant, self.scratch)
            for key in wording.inner_keys(decode(Text(self.scratch.data, self.scratch.size))):
                found[key] = found.get(key, 0) + variant.mentions
            variant = self.next_variant(variant)
        return found

    def merge_variant(
        self, number: cython.int, other: cython.pointer[cython.const[Variant]], spelling: Text
    ) -> cython.int:
        pattern: cython.ulonglong = other.pattern & ~PATTERN if spelling.length else other.pattern
        variant: cython.pointer[Variant] = self.variant(number, pattern, spelling)
        variant.mentions = capped_sum(variant.mentions, other.mentions)
        variant.sure = capped_sum(variant.sure, other.sure)
        variant.place = min(variant.place, other.place)

    def merge_block(self, source: Counts, first: cython.int, size: cython.int) -> cython.int:
        numbers = cython.declare(cython.int[BLOCK])
        keys = cython.declare(Text[BLOCK])
        for index in range(size):
            keys[index] = source.terms.key(first + index)
        self.terms.add_block(keys, size, numbers)
        for index in range(size):
            fetch_record(self.terms, numbers[min(index + 8, size - 1)])
            count: cython.pointer[Count] = count_of(self, numbers[index])
            other: cython.pointer[Count] = count_of(source, first + index)
            count.marks |= other.marks
            for sum in range(SUMS):
                count.sums[sum] += other.sums[sum]
            for sum in range(WIDE_SUMS if source.wide.size else 0):
                self.wide_sums(numbers[index])[sum] += source.wide_sum(first + index, sum)
            variant: cython.pointer[Variant] = cython.address(other.first)
            while variant and variant.mentions:
                self.merge_variant(numbers[index], variant, source.irregular_text(variant))
                variant = source.next_variant(variant)

    def update(self, source: Counts) -> None:
        """Add the counts of other rows."""
        first: cython.int = 0
        with cython.nogil:
            while first < source.terms.count:
                self.merge_block(source, first, min(BLOCK, source.terms.count - first))
                first += BLOCK
        self.rows += source.rows
        self.foreign += source.foreign
        self.words += source.words
        self.first_row = min(self.first_row, source.first_row)

    def keys(self) -> list[str]:
        return [decode(self.terms.key(number)) for number in range(self.terms.count)]


def pack(counts: Counts) -> bytes:
    """Return MARK, the totals, and then each term's key, sums and variants.

    A number takes seven bits a byte, and a text follows its length.
    """
    return pack_shares(counts, 1)[0]


def pack_shares(counts: Counts, shares: cython.uint, wording: Wording = None) -> list[bytes]:
    """Split the terms into shares by key. Each share gets the totals and the field's records.

    With `wording`, a phrase is also a GUEST in the share of each that could be its fragment.
    """
    bodies: list = [Buffer() for _ in range(shares)]
    sizes: list = [0] * shares
    share: cython.uint
    for number in range(counts.terms.count):
        key: Text = counts.terms.key(number)
        own: cython.uint = (hash_text(key) >> 32) % shares
        hosts: set = set(range(shares)) if key.data[0] == ord(" ") else {own}
        if wording and counts.may_hold_phrase(number):
            for inner in counts.inner_phrases(number, wording):
                hosts.add((hash_text(view(inner)) >> 32) % shares)
        for share in hosts:
            put_term(bodies[share], counts, number, GUEST * (share != own))
            sizes[share] += 1
    packed = []
    head: Buffer = Buffer()
    body: Buffer
    for body, size in zip(bodies, sizes, strict=True):
        head.size = 0
        for total in (counts.rows, counts.foreign, counts.words, size):
            put_number(head, total)
        packed.append(MARK + head.data[: head.size] + body.data[: body.size])
    return packed


@cython.cfunc
def put_term(out: Buffer, counts: Counts, number: cython.int, marks: cython.int) -> cython.int:
    count: cython.pointer[Count] = count_of(counts, number)
    put_text(out, counts.terms.key(number))
    put_number(out, count.marks | marks)
    for index in range(SUMS):
        put_number(out, count.sums[index])
    for index in range(WIDE_SUMS):
        put_number(out, counts.wide_sum(number, index))
    variant: cython.pointer[Variant] = cython.address(count.first)
    while variant and variant.mentions:
        put_number(out, variant.mentions)
        put_number(out, variant.sure)
        put_number(out, variant.pattern)
        put_number(out, variant.place)
        put_text(out, counts.irregular_text(variant))
        variant = counts.next_variant(variant)
    return put_number(out, 0)


def unpack(packed: bytes, counts: Counts) -> bool:
    """Add what `pack` gave to the counts. Return False for any other bytes."""
    if not packed.startswith(MARK):
        return False
    padded: bytes = packed[len(MARK) :] + bytes(SLACK)
    rest: Text = view(padded)
    source: cython.pointer[Text] = cython.address(rest)
    counts.rows += take_number(source)
    counts.foreign += take_number(source)
    counts.words += take_number(source)
    variant = cython.declare(Variant)
    size: cython.longlong = take_number(source)
    while size > 0:
        size -= 1
        key: Text = take_text(source)
        if rest.length < 0 or not key.length:
            return False
        number: cython.int = counts.terms.add(key)
        count_of(counts, number).marks |= take_number(source)
        for index in range(SUMS):
            count_of(counts, number).sums[index] += take_number(source)
        for index in range(WIDE_SUMS):
            more: cython.ulonglong = take_number(source)
            if more:
                counts.wide_sums(number)[index] += more
        variant.mentions = take_number(source)
        while variant.mentions:
            variant.sure, variant.pattern = take_number(source), take_number(source)
            variant.place = take_number(source)
            spelling: Text = take_text(source)
            if rest.length < 0 or not fits(variant.pattern, key, spelling):
                return False
            counts.merge_variant(number, cython.address(variant), spelling)
            variant.mentions = take_number(source)
    return rest.length == 0


@cython.cfunc
def fits(pattern: cython.ulonglong, key: Text, spelling: Text) -> cython.bint:
    """Could `pack` have written this variant? Anyone may pass bytes of their own."""
    if pattern >> IRREGULAR_BIT & 1:
        return spelling.length > 0
    return not spelling.length and (
        key.length <= PATTERN_BYTES or not pattern << (64 - IRREGULAR_BIT)
    )


@cython.cfunc
def put_number(out: Buffer, number: cython.ulonglong) -> cython.int:
    while number > 0x7F:
        out.extend(1)[0] = number & 0x7F | 0x80
        number >>= 7
    out.extend(1)[0] = number


@cython.cfunc
def put_text(out: Buffer, text: Text) -> cython.int:
    put_number(out, text.length)
    if text.length:
        out.append(text.data, text.length)


@cython.cfunc
@cython.exceptval(check=False)
def take_number(rest: cython.pointer[Text]) -> cython.ulonglong:
    """Take a number from the front. If there is none, leave a length below 0."""
    number: cython.ulonglong = 0
    shift: cython.int = 0
    while rest.length > 0 and shift < 64:
        byte: cython.ulonglong = rest.data[0]
        rest[0] = Text(rest.data + 1, rest.length - 1)
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number
        shift += 7
    rest.length = -1
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def take_text(rest: cython.pointer[Text]) -> Text:
    text: Text = Text(rest.data, 0)
    length: cython.longlong = take_number(rest)
    if 0 <= length <= rest.length:
        text = Text(rest.data, length)
        rest[0] = Text(rest.data + length, rest.length - length)
    else:
        rest.length = -1
    return text
