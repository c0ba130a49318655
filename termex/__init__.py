"""termex finds the nouns and noun phrases that a text is about."""

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

_compiled = importlib.util.find_spec("termex.native.buffer")
if _compiled is None or str(_compiled.origin).endswith(".py"):
    raise ImportError(
        "This copy of termex is not built yet. In its top folder, run: python -m pip install -e ."
    )

from termex.api.extract import Extractor, extract  # noqa: E402
from termex.api.locate import locate  # noqa: E402
from termex.api.lookup import Lookup, lookup  # noqa: E402
from termex.api.tag import tag  # noqa: E402
from termex.errors import TermexError  # noqa: E402
from termex.results import Result, Terms  # noqa: E402

Result.outputs = lambda name: importlib.import_module(f"termex.outputs.{name}")

if TYPE_CHECKING:
    from termex.api.abbreviations import abbreviations as abbreviations
    from termex.api.describe import describe as describe
    from termex.api.keywords import keywords as keywords
    from termex.api.read_folder import read_folder as read_folder
    from termex.api.read_terms import read_terms as read_terms
    from termex.api.themes import themes as themes
    from termex.documents.document import Document as Document
    from termex.documents.reading import read as read
    from termex.documents.sections import Section as Section
    from termex.rules import facts as facts

# Each name loads with its first use, so that extracting terms pays for nothing else.
_HOMES = {
    "Document": "termex.documents.document",
    "Section": "termex.documents.sections",
    "abbreviations": "termex.api.abbreviations",
    "describe": "termex.api.describe",
    "facts": "termex.rules",
    "keywords": "termex.api.keywords",
    "read": "termex.documents.reading",
    "read_folder": "termex.api.read_folder",
    "read_terms": "termex.api.read_terms",
    "themes": "termex.api.themes",
}

__all__ = ["Extractor", "Lookup", "TermexError", "Terms", "extract", "locate", "lookup", "tag"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name == "spark":
        return importlib.import_module("termex.spark")
    if name not in _HOMES:
        raise AttributeError(f"module 'termex' has no attribute {name!r}")
    globals()[name] = found = getattr(importlib.import_module(_HOMES[name]), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
