"""Send an Extractor or a Lookup to the executors."""

import pickle
from functools import lru_cache
from typing import Any

_unpickle = lru_cache(maxsize=2)(pickle.loads)


class Shipped:
    """Spark reuses its Python workers, so each prepares the object once for all of its tasks."""

    def __init__(self, prepared: Any) -> None:
        self._pickled = pickle.dumps(prepared)

    def get(self) -> Any:
        return _unpickle(self._pickled)
