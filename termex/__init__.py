"""termex finds the nouns and noun phrases that English text is about."""

import importlib
from typing import Any

from termex.errors import TermexError

# Each name loads with its first use, so that extracting terms pays for nothing else.
_HOMES = {
    "Document": "termex.documents",
    "Section": "termex.documents",
    "facts": "termex.rules",
    "read": "termex.documents",
    "read_folder": "termex.documents",
    "read_terms": "termex.storage",
}

__all__ = ["TermexError"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'termex' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
