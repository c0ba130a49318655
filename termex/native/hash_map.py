# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""The hash table behind spellings, counts and term lists."""

import os

import cython
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.termex.native.buffer import Buffer, Text, encode, grow, prefetch, view

FEWEST_BITS = cython.declare(cython.int, 4)
# A table this small is cheaper to wipe than to replace.
KEPT_BITS = cython.declare(cython.int, 7)
MOST_BITS = cython.declare(cython.int, 31)
AHEAD = cython.declare(cython.int, 24)
LONG_KEY = cython.declare(cython.uint, 0xFFFFFFFF)
# Drawn for each process, so that no text can be written whose words all collide.
SEED = cython.declare(cython.ulonglong, int.from_bytes(os.urandom(8)))

# For each length, the bits of eight bytes that a key fills.
MASKS = cython.declare(cython.ulonglong[12])
for _length in range(LONGEST_SHORT_KEY + 1):
    MASKS[_length] = int.from_bytes(b"\xff" * min(_length, 8))


def scramble(value: cython.ulonglong) -> cython.ulonglong:
    """Mix bits. Both steps can be undone, so no two values give the same result."""
    odd: cython.ulonglong = 0x5851F42D4C957F2D
    return (value ^ (value >> 29)) * odd


def hash_from(state: cython.ulonglong, text: Text) -> cython.ulonglong:
    """Hash a text that has eight readable bytes after it."""
    block: cython.ulonglong = 0
    done: cython.Py_ssize_t = 0
    while text.length - done > 8:
        memcpy(cython.address(block), text.data + done, 8)
        state = scramble(scramble(state ^ block) + 1)
        done += 8
    if text.length:
        memcpy(cython.address(block), text.data + done, 8)
        unused: cython.int = 64 - 8 * (text.length - done)
        state ^= block << unused >> unused  # all of termex's platforms are little-endian
    return scramble(state)


def digest_of(key: Text) -> KeyDigest:
    """Take a short key's first eight bytes and its last three, with no branch on its length."""
    if key.length > LONGEST_SHORT_KEY:
        return KeyDigest(hash_from(SEED, key), LONG_KEY)
    head: cython.ulonglong = 0
    tail: cython.uint = 0
    memcpy(cython.address(head), key.data, 8)
    memcpy(cython.address(tail), key.data + max(key.length - 4, 0), 4)
    tail = (tail >> 8) * (key.length > 8) | cython.cast(cython.uint, key.length) << 24
    return KeyDigest(head & MASKS[key.length], tail)


def home_of(head: cython.ulonglong, tail: cython.ulonglong, bits: cython.int) -> cython.size_t:
    return scramble(scramble(head ^ SEED) + tail) >> (64 - bits)


def hash_text(text: Text) -> cython.ulonglong:
    """Return a hash that is the same in every process, for files and for repeatable samples."""
    return hash_from(0, text)


def hash_of_key(key: str) -> int:
    encoded = encode(key)
    return hash_text(view(encoded))


class HashMap:
    """Numbers distinct byte strings from 0, and keeps a record, at first all zeros, for each.

    `keys` holds the strings end to end, and `ends` where each stops. Eight bytes from the start
    of any key that is given must be readable, and eight after a long one.
    """

    slots: cython.pointer[HashSlot]

    def __init__(self, record_size: cython.Py_ssize_t = 0) -> None:
        self.record_size = record_size
        self.keys, self.ends, self.records = Buffer(), Buffer(), Buffer()
        self.count = 0
        self.resize(FEWEST_BITS)

    def __dealloc__(self) -> None:
        free(self.slots)

    def find(self, key: Text) -> cython.int:
        """Return a key's number, or -1."""
        return cython.cast(cython.int, self.probe(key, digest_of(key)).number) - 1

    def value(self, key: Text) -> cython.uint:
        """Return what `table_of` was given for a key, or 0."""
        number: cython.uint = self.probe(key, digest_of(key)).number
        return cython.cast(cython.p_uint, self.records.data)[number - 1] if number else 0

    def add(self, key: Text) -> cython.int:
        """Return a key's number, giving it the next if it is new."""
        return self.add_digested(key, digest_of(key))

    def add_block(
        self, keys: cython.pointer[cython.const[Text]], count: cython.int, numbers: cython.p_int
    ) -> cython.int:
        """Do what `add` does for up to BLOCK keys: first for the short ones in their home slots.

        The first pass prefetches, for all keys, the slots that the second will read.
        """
        digests = cython.declare(KeyDigest[BLOCK])
        doubtful = cython.declare(cython.int[BLOCK])
        slots: cython.pointer[HashSlot] = self.slots
        bits: cython.int = self.bits
        doubts: cython.Py_ssize_t = 0
        for index in range(count):
            digest: KeyDigest = digest_of(keys[index])
            digests[index] = digest
            numbers[index] = home_of(digest.head, digest.tail, bits)
            prefetch(slots + numbers[index])
        for index in range(count):
            slot: HashSlot = slots[numbers[index]]
            digest = digests[index]
            sure: cython.bint = (
                slot.head ^ digest.head | slot.tail ^ digest.tail | slot.tail >> 31 == 0
            ) & (slot.number != 0)
            prefetch(slots + numbers[min(index + AHEAD, count - 1)])  # again, if it was dropped
            numbers[index] = slot.number - 1
            doubtful[doubts] = index
            doubts += not sure
        for index in doubtful[:doubts]:
            numbers[index] = self.add_digested(keys[index], digests[index])

    def key(self, number: cython.int) -> Text:
        ends: cython.p_Py_ssize_t = cython.cast(cython.p_Py_ssize_t, self.ends.data)
        start: cython.Py_ssize_t = ends[number - 1] if number else 0
        return Text(self.keys.data + start, ends[number] - start)

    def clear(self) -> cython.int:
        self.count = self.keys.size = self.ends.size = self.records.size = 0
        memset(self.slots, 0, cython.sizeof(HashSlot) << self.bits)
        if self.bits > KEPT_BITS:
            self.keys.release()
            self.ends.release()
            self.records.release()
            self.resize(KEPT_BITS)

    def add_digested(self, key: Text, digest: KeyDigest) -> cython.int:
        slot: cython.pointer[HashSlot] = self.probe(key, digest)
        if not slot.number:
            return self.insert(slot, key, digest)
        # The key that was used last moves to its home, where `add_block` looks.
        home: cython.pointer[HashSlot] = self.slots + home_of(digest.head, digest.tail, self.bits)
        found: HashSlot = slot[0]
        slot[0] = home[0]
        home[0] = found
        return found.number - 1

    def probe(self, key: Text, digest: KeyDigest) -> cython.pointer[HashSlot]:
        """Return the slot that holds a key, or the empty one that would."""
        last: cython.size_t = (cython.cast(cython.size_t, 1) << self.bits) - 1
        index: cython.size_t = home_of(digest.head, digest.tail, self.bits)
        while True:
            slot: cython.pointer[HashSlot] = self.slots + index
            if not slot.number:
                return slot
            if slot.head == digest.head and slot.tail == digest.tail:
                if key.length <= LONGEST_SHORT_KEY:
                    return slot
                stored: Text = self.key(slot.number - 1)
                if stored.length == key.length and memcmp(stored.data, key.data, key.length) == 0:
                    return slot
            index = (index + 1) & last

    def insert(self, slot: cython.pointer[HashSlot], key: Text, digest: KeyDigest) -> cython.int:
        memcpy(grow(self.keys, key.length), key.data, key.length)
        end: cython.p_uchar = grow(self.ends, cython.sizeof(cython.Py_ssize_t))
        cython.cast(cython.p_Py_ssize_t, end)[0] = self.keys.size
        memset(grow(self.records, self.record_size), 0, self.record_size)
        self.count += 1
        slot[0] = HashSlot(digest.head, digest.tail, self.count)
        if self.count > 5 << (self.bits - 3):  # five eighths full
            self.resize(self.bits + 1)
        return self.count - 1

    def resize(self, bits: cython.int) -> cython.int:
        size: cython.size_t = cython.cast(cython.size_t, 1) << bits
        memory: cython.p_void = (
            malloc(size * cython.sizeof(HashSlot)) if bits <= MOST_BITS else cython.NULL
        )
        if not memory:
            with cython.gil:
                raise MemoryError
        # Not calloc: its pages, read before they are written, would each be mapped twice.
        slots: cython.pointer[HashSlot] = cython.cast(cython.pointer[HashSlot], memory)
        for index in range(size):
            slots[index].number = 0
        slot: cython.pointer[HashSlot] = self.slots
        left: cython.int = self.count
        while left:
            if slot.number:
                index = home_of(slot.head, slot.tail, bits)
                while slots[index].number:
                    index = (index + 1) & (size - 1)
                slots[index] = slot[0]
                left -= 1
            slot += 1
        free(self.slots)
        self.slots = slots
        self.bits = bits


def table_of(values: dict) -> HashMap:
    """Return a table in which `value` finds each word's number without the GIL."""
    table: HashMap = HashMap(cython.sizeof(cython.uint))
    for word, value in values.items():
        encoded = encode(word)
        number: cython.int = table.add(view(encoded))
        cython.cast(cython.p_uint, table.records.data)[number] = value
    return table
