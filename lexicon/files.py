"""Write the language data. termex/native/arrays.py and languages/english/dictionary.py read it."""

import json
import struct
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from termex.languages.english.dictionary import (
    BUCKET_BITS,
    DICTIONARY_FILE,
    TOPIC_BUCKET_BITS,
    TOPICS_FILE,
    VERB_MARK,
)
from termex.native import arrays
from termex.native.hash_map import hash_of_key

LEADS_ON = 0x80000000
ALIGNMENT = 64


def save_arrays(path: Path, named: Mapping[str, Any]) -> None:
    """Write any objects that have the buffer protocol."""
    index = {}
    body = bytearray()
    for name, values in named.items():
        view = memoryview(values)
        index[name] = (view.format, len(body), view.nbytes)
        body += view.tobytes() + bytes(-view.nbytes % ALIGNMENT)
    header = json.dumps(index).encode()
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)  # a process that has the old file mapped keeps it
    path.write_bytes(header + b" " * (-(len(header) + 1) % ALIGNMENT) + b"\n" + body)
    arrays.load.cache_clear()


def _record(word: str, entry: int) -> bytes:
    return struct.pack("<BI", len(word.encode()), entry) + word.encode()


def save_dictionary(
    entries: Mapping[str, int],
    rules: Sequence[tuple[int, str]],
    american: Mapping[str, str],
    infinitives: Mapping[str, str],
) -> None:
    """Write dictionary.bin. A rule is the number of letters to cut and the ending to add."""
    buckets = [bytearray() for _ in range(1 << BUCKET_BITS)]
    targets = {**american, **{chr(VERB_MARK) + form: verb for form, verb in infinitives.items()}}
    for word, entry in (dict.fromkeys(targets, 0) | dict(entries)).items():
        record = _record(word, entry)
        if (other := targets.get(word, "")) in entries:
            record = _record(word, entry | LEADS_ON) + _record(other, entries[other])
        buckets[hash_of_key(word) >> (64 - BUCKET_BITS)] += record
    save_arrays(
        DICTIONARY_FILE,
        {
            "buckets": array("I", accumulate(map(len, buckets), initial=0)),
            "words": b"".join(buckets),
            "rules": b"".join(
                struct.pack("BB14s", cut, len(ending), ending.encode()) for cut, ending in rules
            ),
        },
    )


def _topic_bucket(word: str) -> int:
    return hash_of_key(word) >> (64 - TOPIC_BUCKET_BITS)


def in_file_order(words: Sequence[str]) -> list[int]:
    """Return the places of some words, in the order of topics.bin."""
    return sorted(range(len(words)), key=lambda place: _topic_bucket(words[place]))


def save_topics(words: Sequence[str], numbers: Any, **more: bytes) -> None:
    """Write topics.bin, from each word's generality and vector, and arrays in the same order."""
    sizes = Counter(map(_topic_bucket, words))
    starts = accumulate((sizes[bucket] for bucket in range(1 << TOPIC_BUCKET_BITS)), initial=0)
    topics = b"".join(
        (hash_of_key(word) >> 24 & 0xFFFFFF).to_bytes(3, "little") + row.tobytes()
        for word, row in zip(words, numbers, strict=True)
    )
    save_arrays(TOPICS_FILE, {"buckets": array("I", starts), "topics": topics, **more})
