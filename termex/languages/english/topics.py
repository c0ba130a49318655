# cython: boundscheck=False, wraparound=False, cdivision=True
"""What each noun and adjective is about, and how general it is. It loads with its first use.

`topics` is in the order of the words' hashes, and `buckets` says where those with the same top bits
start. The words themselves are not kept.
"""

from array import array
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from pathlib import Path

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.termex.languages.english.topics import TOPIC_BUCKET_BITS, Topic
from cython.cimports.termex.native.buffer import Text, address
from cython.cimports.termex.native.hash_map import hash_text

from termex.native import arrays
from termex.native.hash_map import hash_of_key

FILE = Path(__file__).with_name("data") / "topics.bin"


@cache
def load() -> dict[str, memoryview]:
    return arrays.load(FILE)


def save(words: Mapping[str, bytes]) -> None:
    """Write the file, from each word's generality and vector."""
    buckets: list[list[bytes]] = [[] for _ in range(1 << TOPIC_BUCKET_BITS)]
    for word, numbers in words.items():
        code = hash_of_key(word)
        fingerprint = (code >> 24 & 0xFFFFFF).to_bytes(3, "little")
        buckets[code >> (64 - TOPIC_BUCKET_BITS)].append(fingerprint + numbers)
    starts = array("I", accumulate(map(len, buckets), initial=0))
    arrays.save(FILE, {"buckets": starts, "topics": b"".join(map(b"".join, buckets))})


class Topics:
    def __init__(self) -> None:
        self.arrays = load()
        self.buckets = cython.cast(cython.p_const_uint, address(self.arrays["buckets"]))
        self.topics = cython.cast(cython.pointer[Topic], address(self.arrays["topics"]))

    def find(self, folded: Text) -> cython.pointer[cython.const[Topic]]:
        code: cython.ulonglong = hash_text(folded)
        bucket: cython.size_t = code >> (64 - TOPIC_BUCKET_BITS)
        code >>= 24
        index: cython.uint
        for index in range(self.buckets[bucket], self.buckets[bucket + 1]):
            if memcmp(self.topics[index].fingerprint, cython.address(code), 3) == 0:
                return self.topics + index
        return cython.NULL

    def nearest(self, folded: Text) -> cython.pointer[cython.const[Topic]]:
        """Return the topic of a word, or of its singular or its last part, or NULL."""
        topic: cython.pointer[cython.const[Topic]] = self.find(folded)
        if topic:
            return topic
        start: cython.Py_ssize_t = folded.length
        while start and folded.data[start - 1] != ord("-"):
            start -= 1
        if start:
            return self.nearest(Text(folded.data + start, folded.length - start))
        if folded.length > 3 and folded.data[folded.length - 1] == ord("s"):
            return self.find(Text(folded.data, folded.length - 1))
        return cython.NULL
