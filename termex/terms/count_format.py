# cython: boundscheck=False, wraparound=False, cdivision=True
"""Counts as bytes, to pass between processes or machines.

After the mark come the totals, then each term's key, sums and variants. A number takes seven bits a
byte, and a text follows its length.
"""

import cython
from cython.cimports.termex.native.buffer import SLACK, Buffer, Text, view
from cython.cimports.termex.native.hash_map import hash_text
from cython.cimports.termex.terms.counts import SUMS, WIDE_SUMS, Count, Counts, Variant, count_of
from cython.cimports.termex.text.wording import IRREGULAR_BIT, PATTERN_BYTES

MARK = f"termex counts 2 {SUMS} {WIDE_SUMS}\n".encode()


def pack(counts: Counts) -> bytes:
    return pack_shares(counts, 1)[0]


def pack_shares(counts: Counts, shares: cython.uint) -> list[bytes]:
    """Deal the terms out by their keys. Each share gets the totals, and the keys of no term."""
    bodies: list = [Buffer() for _ in range(shares)]
    sizes: list = [0] * shares
    number: cython.int
    share: cython.uint
    for number in range(counts.terms.count):
        key: Text = counts.terms.key(number)
        own: cython.uint = (hash_text(key) >> 32) % shares
        is_term: cython.bint = key.data[0] != ord(" ")
        for share in range(own * is_term, own + 1 if is_term else shares):
            put_term(bodies[share], counts, number)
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
@cython.exceptval(-1)
def put_term(out: Buffer, counts: Counts, number: cython.int) -> cython.int:
    index: cython.int
    count: cython.pointer[Count] = count_of(counts, number)
    put_text(out, counts.terms.key(number))
    put_number(out, count.listed)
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
    index: cython.int
    size: cython.longlong = take_number(source)
    while size > 0:
        size -= 1
        key: Text = take_text(source)
        if rest.length < 0 or not key.length:
            return False
        number: cython.int = counts.add(key)
        count_of(counts, number).listed |= take_number(source) != 0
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
@cython.exceptval(check=False)
def fits(pattern: cython.ulonglong, key: Text, spelling: Text) -> cython.bint:
    """Could `pack` have written this variant? Anyone may pass bytes of their own."""
    if pattern >> IRREGULAR_BIT & 1:
        return spelling.length > 0
    return not spelling.length and (
        key.length <= PATTERN_BYTES or not pattern << (64 - IRREGULAR_BIT)
    )


@cython.cfunc
@cython.exceptval(-1)
def put_number(out: Buffer, number: cython.ulonglong) -> cython.int:
    while number > 0x7F:
        out.extend(1)[0] = number & 0x7F | 0x80
        number >>= 7
    out.extend(1)[0] = number
    return 0


@cython.cfunc
@cython.exceptval(-1)
def put_text(out: Buffer, text: Text) -> cython.int:
    put_number(out, text.length)
    if text.length:
        out.append(text.data, text.length)
    return 0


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
