# cython: boundscheck=False, wraparound=False, cdivision=True
"""The dictionary of English words. Its file is mapped and not parsed, so it loads at once.

`words` holds, for each word in lower case, its length, its entry and its UTF-8. Words are in the
order of their hashes, and `buckets` says where those with the same top bits start. Some words lead
to another, which follows them: a British spelling to the American one, and an inflected verb, with
a mark before it, to its infinitive.
"""

import struct
from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

import cython
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.termex.languages.english.dictionary import TAGGER_FLAGS, PluralRule
from cython.cimports.termex.native.buffer import Text, address, decode, encode, prefetch, view
from cython.cimports.termex.native.hash_map import hash_text

from termex.native import arrays
from termex.native.hash_map import hash_of_key

FILE = Path(__file__).with_name("data") / "dictionary.bin"
BUCKET_BITS = cython.declare(cython.int, 16)
VERB_MARK = cython.declare(cython.uchar, 0)
HEAD = cython.declare(cython.int, 5)  # bytes before a word: its length and its entry
LEADS_ON = cython.declare(cython.uint, 0x80000000)  # the one bit that no entry uses


@cache
def load() -> dict[str, memoryview]:
    return arrays.load(FILE)


def _record(word: str, entry: int) -> bytes:
    return struct.pack("<BI", len(word.encode()), entry) + word.encode()


def save(
    entries: Mapping[str, int],
    rules: Sequence[tuple[int, str]],
    american: Mapping[str, str],
    infinitives: Mapping[str, str],
) -> None:
    """Write the file. A rule is the number of letters to cut and the ending to add."""
    buckets = [bytearray() for _ in range(1 << BUCKET_BITS)]
    targets = {**american, **{chr(VERB_MARK) + form: verb for form, verb in infinitives.items()}}
    for word, entry in (dict.fromkeys(targets, 0) | dict(entries)).items():
        record = _record(word, entry)
        if (other := targets.get(word, "")) in entries:
            record = _record(word, entry | LEADS_ON) + _record(other, entries[other])
        buckets[hash_of_key(word) >> (64 - BUCKET_BITS)] += record
    arrays.save(
        FILE,
        {
            "buckets": array("I", accumulate(map(len, buckets), initial=0)),
            "words": b"".join(buckets),
            "rules": b"".join(
                struct.pack("BB14s", cut, len(ending), ending.encode()) for cut, ending in rules
            ),
        },
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def stored_entry(record: cython.p_const_uchar) -> cython.uint:
    entry: cython.uint = 0
    if record:
        memcpy(cython.address(entry), record + 1, 4)
    return entry


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def follow(record: cython.p_const_uchar, otherwise: Text) -> Text:
    """Return the word that a record leads to."""
    if not stored_entry(record) & LEADS_ON:
        return otherwise
    record += HEAD + record[0]
    return Text(record + HEAD, record[0])


class Dictionary:
    def __init__(self) -> None:
        self.arrays = load()
        self.buckets = cython.cast(cython.p_const_uint, address(self.arrays["buckets"]))
        self.words = cython.cast(cython.p_const_uchar, address(self.arrays["words"]))
        self.rules = cython.cast(cython.pointer[PluralRule], address(self.arrays["rules"]))

    def __getitem__(self, folded: str) -> int:
        encoded = encode(folded)
        return self.entry(view(encoded))

    def american_spelling(self, folded: str) -> str:
        encoded = encode(folded)
        return decode(self.american(view(encoded)))

    def find(self, folded: Text) -> cython.p_const_uchar:
        """Return a word's record, or NULL."""
        bucket: cython.size_t = hash_text(folded) >> (64 - BUCKET_BITS)
        word: cython.p_const_uchar = self.words + self.buckets[bucket]
        end: cython.p_const_uchar = self.words + self.buckets[bucket + 1]
        while word < end:
            if word[0] == folded.length and memcmp(word + HEAD, folded.data, folded.length) == 0:
                return word
            word += HEAD + word[0]
        return cython.NULL

    def entry(self, folded: Text) -> cython.uint:
        """Return the bits that dictionary.pxd lists, or 0 for an unknown word."""
        return stored_entry(self.find(folded)) & ~LEADS_ON

    def american(self, folded: Text) -> Text:
        """Return the American spelling of a British one, and any other word as it is."""
        return follow(self.find(folded), folded)

    def infinitive(self, folded: Text) -> Text:
        """Return "break" for "broken", and a word that is no inflected verb as it is."""
        marked = cython.declare(cython.uchar[48])
        if folded.length > 31:  # hashing reads past the end
            return folded
        marked[0] = VERB_MARK
        memcpy(marked + 1, folded.data, folded.length)
        return follow(self.find(Text(cython.address(marked[0]), folded.length + 1)), folded)

    def fetch_bucket(self, folded: Text) -> cython.void:
        """Prefetch what `fetch_words` will read."""
        prefetch(self.buckets + (hash_text(folded) >> (64 - BUCKET_BITS)))

    def fetch_words(self, folded: Text) -> cython.void:
        """Prefetch what `entry` will read."""
        bucket: cython.p_const_uint = self.buckets + (hash_text(folded) >> (64 - BUCKET_BITS))
        prefetch(self.words + bucket[0])
        prefetch(self.words + min(bucket[0] + 64, bucket[1]))

    def flags(self, text: cython.p_const_uchar, length: cython.int) -> cython.uint:
        return self.entry(Text(text, length)) & TAGGER_FLAGS
