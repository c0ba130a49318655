# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""The dictionary of English words, and their topics. The files are mapped, so they load at once."""

from pathlib import Path

import cython
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.termex.native.buffer import Text, address, encode, prefetch, view
from cython.cimports.termex.native.hash_map import hash_text

from termex.native import arrays

DATA = Path(__file__).with_name("data")
DICTIONARY_FILE, TOPICS_FILE = DATA / "dictionary.bin", DATA / "topics.bin"
HEAD = cython.declare(cython.int, 5)  # bytes before a word: its length and its entry
LEADS_ON = cython.declare(cython.uint, 0x80000000)  # the one bit that no entry uses


def stored_entry(record: cython.p_const_uchar) -> cython.uint:
    entry: cython.uint = 0
    if record:
        memcpy(cython.address(entry), record + 1, 4)
    return entry


def follow(record: cython.p_const_uchar, otherwise: Text) -> Text:
    """Return the word that a record leads to."""
    if not stored_entry(record) & LEADS_ON:
        return otherwise
    record += HEAD + record[0]
    return Text(record + HEAD, record[0])


class Dictionary:
    """`words` holds, for each word in lower case, its length, its entry and its UTF-8.

    Words are in the order of their hashes, and `buckets` says where those with the same top bits
    start. Some words lead to another, which follows them: a British spelling to the American one,
    and an inflected verb, with VERB_MARK before it, to its infinitive.
    """

    def __init__(self) -> None:
        self.arrays = arrays.load(DICTIONARY_FILE)
        self.buckets = cython.cast(cython.p_const_uint, address(self.arrays["buckets"]))
        self.words = cython.cast(cython.p_const_uchar, address(self.arrays["words"]))
        self.rules = cython.cast(cython.pointer[PluralRule], address(self.arrays["rules"]))

    def __getitem__(self, folded: str) -> int:
        encoded = encode(folded)
        return self.entry(view(encoded))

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

    def tones(self, folded: Text) -> cython.uint:
        marked = cython.declare(cython.uchar[64])
        if folded.length > 47:  # hashing reads past the end
            return 0
        memcpy(marked, folded.data, folded.length)
        marked[folded.length] = TONE_MARK
        return self.entry(Text(cython.address(marked[0]), folded.length + 1))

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


class Topics:
    """What each noun and adjective is about, and how general it is.

    `topics` is in the order of the words' hashes, with `buckets` as above. No words are kept.
    """

    def __init__(self) -> None:
        self.arrays = arrays.load(TOPICS_FILE)
        self.buckets = cython.cast(cython.p_const_uint, address(self.arrays["buckets"]))
        self.topics = cython.cast(cython.pointer[Topic], address(self.arrays["topics"]))

    def find(self, folded: Text) -> cython.pointer[cython.const[Topic]]:
        code: cython.ulonglong = hash_text(folded)
        bucket: cython.size_t = code >> (64 - TOPIC_BUCKET_BITS)
        code >>= 24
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
