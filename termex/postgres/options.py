"""The options that SQL may set. A NULL leaves the default."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from termex.api.extract import Extractor
from termex.errors import OptionError
from termex.options import OPTIONS
from termex.postgres.catalog import OPTION_NAMES
from termex.text.user_dictionary import parse_dictionary


def named(values: Sequence[Any], names: Sequence[str] = OPTION_NAMES) -> dict[str, Any]:
    """Return the arguments that are not NULL."""
    return {name: value for name, value in zip(names, values, strict=False) if value is not None}


def as_json(*values: Any) -> str:
    """Return the options as an object, having checked them."""
    prepared(Extractor, named(values))
    return json.dumps(named(values))


def from_json(options: str) -> Extractor:
    """Return the extractor for what `as_json` gave. A caller can write any JSON in its place."""
    given = json.loads(options)
    if not isinstance(given, dict) or not given.keys() <= set(OPTION_NAMES):
        raise OptionError(f"The options cannot be {options[:80]}. Make them with termex.options.")
    return prepared(Extractor, named([*given.values()], [*given]))


def prepared(kind: type, given: Mapping[str, Any], *lists: Any, threads: int = 1) -> Any:
    """Return the connection's `Extractor` or `Lookup` for these options and lists of terms."""
    hashable = {
        name: _entries(value) if OPTIONS[name].kind == "terms" else value
        for name, value in given.items()
    }
    return _prepared(kind, *map(_entries, lists), threads=threads, **hashable)


@lru_cache(maxsize=8)
def _prepared(kind: type, *lists: Any, **options: Any) -> Any:
    # It is the dictionary's content, and must never be taken for a path.
    for name in options:
        if OPTIONS[name].kind == "dictionary":
            options[name] = parse_dictionary(str(options[name]), name)
    return kind(*lists, **options)


def _entries(array: list[Any] | None) -> tuple[Any, ...]:
    if array and isinstance(array[0], list):
        raise OptionError("A list of terms must be an array of one dimension.")
    return tuple(array or ())
