"""Send an Extractor or a Lookup to the executors, and counts back."""

import copyreg
import pickle
from functools import lru_cache
from typing import Any

from pyspark import cloudpickle

from termex.terms.counts import Counts, pack, unpack

_unpickle = lru_cache(maxsize=2)(pickle.loads)


class Shipped:
    """Spark reuses its Python workers, so each prepares the object once for all of its tasks."""

    def __init__(self, prepared: Any) -> None:
        self._pickled = cloudpickle.dumps(prepared)

    def get(self) -> Any:
        return _unpickle(self._pickled)


def _unpacked(packed: bytes, first_row: int) -> Counts:
    counts = Counts()
    unpack(packed, counts)
    counts.first_row = first_row
    return counts


copyreg.pickle(Counts, lambda counts: (_unpacked, (pack(counts), counts.first_row)))
