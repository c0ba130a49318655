"""The options that SQL may set. A NULL leaves the default."""

import json
from functools import lru_cache
from typing import Any

from termex.english.user_dictionary import UserDictionary, parse_dictionary
from termex.errors import OptionError
from termex.extract import Extractor
from termex.postgres.catalog import OPTION_NAMES


def as_json(*values: Any) -> str:
    """Return the options as an object, having checked them."""
    extractor_of(values)
    named = zip(OPTION_NAMES, values, strict=True)
    return json.dumps({name: value for name, value in named if value is not None})


def from_json(options: str) -> Extractor:
    """Return the extractor for what `as_json` gave. A caller can write any JSON in its place."""
    named = json.loads(options)
    if not isinstance(named, dict) or not named.keys() <= set(OPTION_NAMES):
        raise OptionError(f"The options cannot be {options[:80]}. Make them with termex.options.")
    return extractor_of([named.get(name) for name in OPTION_NAMES])


def extractor_of(values: Any, threads: int = 1) -> Extractor:
    """Return the connection's extractor for these values of OPTION_NAMES."""
    *scalars, exclude, dictionary = values
    return _extractor(threads, *scalars, entries_of(exclude), dictionary)


@lru_cache(maxsize=4)
def _extractor(threads: int, *values: Any) -> Extractor:
    named = zip(OPTION_NAMES, values, strict=True)
    options = {name: value for name, value in named if value is not None}
    options["dictionary"] = dictionary_of(options.get("dictionary"))
    return Extractor(**options, threads=threads)


def entries_of(array: list[Any] | None) -> tuple[Any, ...]:
    if array and isinstance(array[0], list):
        raise OptionError("A list of terms must be an array of one dimension.")
    return tuple(array or ())


def dictionary_of(lines: str | None) -> UserDictionary | None:
    """Return the dictionary with this content."""
    return None if lines is None else parse_dictionary(str(lines), "dictionary")
