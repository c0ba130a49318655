"""The options that SQL may set. A NULL leaves the default."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from termex.api.extract import Extractor
from termex.errors import OptionError
from termex.options import OPTIONS
from termex.postgres.catalog import TALLY_OPTIONS
from termex.text.user_dictionary import parse_dictionary


def as_json(kind: type, **given: Any) -> str:
    """Return the options as an object, having checked them."""
    prepared(kind, given)
    return json.dumps({name: value for name, value in given.items() if value is not None})


def from_json(options: str) -> Extractor:
    """Return the extractor for what `as_json` gave. A caller can write any JSON in its place."""
    given = json.loads(options)
    if not isinstance(given, dict) or not given.keys() <= set(TALLY_OPTIONS):
        raise OptionError(f"The options cannot be {options[:80]}. Make them with termex.options.")
    return prepared(Extractor, given)


def prepared(kind: type, given: Mapping[str, Any]) -> Any:
    """Return the connection's call of this class for these arguments. `terms` is its own list."""
    options = {
        name: entries(value) if OPTIONS[name].kind == "terms" else value
        for name, value in given.items()
        if name != "terms" and value is not None
    }
    lists = [entries(given["terms"])] if "terms" in given else []
    return _prepared(kind, *lists, threads=1, **options)


@lru_cache(maxsize=8)
def _prepared(kind: type, *lists: Any, **options: Any) -> Any:
    # It is the dictionary's content, and must never be taken for a path.
    for name in options:
        if OPTIONS[name].kind == "dictionary":
            options[name] = parse_dictionary(str(options[name]), name)
    return kind(*lists, **options)


def entries(array: list[Any] | None) -> tuple[Any, ...]:
    if array and isinstance(array[0], list):
        raise OptionError("A list of terms must be an array of one dimension.")
    return tuple(array or ())
