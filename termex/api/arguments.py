"""Check the options of a public call, and load its term lists and its dictionary."""

import os
from collections.abc import Mapping
from functools import lru_cache
from numbers import Number
from pathlib import Path
from typing import Any

from termex.decoding import decode
from termex.errors import DocumentError, MissingFileError, OptionError, RowTypeError, StorageError
from termex.options import OPTIONS, Options, check_names
from termex.passwords import without_password
from termex.results import Terms
from termex.run.batch import is_missing
from termex.run.notes import Notes, note
from termex.run.rows import values
from termex.text.user_dictionary import UserDictionary, parse_dictionary

LOADED = {name for name, option in OPTIONS.items() if option.kind in ("terms", "dictionary")}


def load_options(given: Mapping[str, Any], family: Any) -> Options:
    check_names(given, family)
    return Options(**loaded(given))


def loaded(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options with their term lists and their dictionary read."""
    options = dict(given)
    for name in LOADED.intersection(given):
        is_list = OPTIONS[name].kind == "terms"
        value, language = given[name], given.get("language")
        options[name] = load_entries(value, name, language) if is_list else load_dictionary(value)
    return options


def load_entries(terms: Any, name: str, language: Any = None) -> tuple[str, ...]:
    """Return the entries of the argument of that name. A string is one entry, and a Path a file."""
    if isinstance(terms, os.PathLike):
        from termex.api.read_terms import read_terms

        terms = read_terms(terms, language=str(language or "en"))
    elif isinstance(terms, Terms):
        terms = terms.terms
    if isinstance(terms, list | tuple) and {str}.issuperset(map(type, terms)):
        return tuple(terms)
    entries = []
    for number, entry in enumerate(values(terms, name)):
        if is_missing(entry):
            continue
        if not isinstance(entry, str | Number):
            raise RowTypeError(f"Entry {number} of {name} is {type(entry).__name__}, not text.")
        entries.append(str(entry))
    return tuple(entries)


def load_dictionary(source: Any) -> UserDictionary | None:
    """Read the user's dictionary file. An unchanged file gives the same object again."""
    if source is None or isinstance(source, UserDictionary):
        return source
    if not isinstance(source, str | os.PathLike):
        raise OptionError(
            f"dictionary must be the path of a text file, not {type(source).__name__}."
        )
    name = without_password(source)
    try:
        return _parse(Path(source).read_bytes(), name)
    except FileNotFoundError:
        raise MissingFileError(f"The dictionary {name} does not exist. Check the path.") from None
    except OSError as error:
        raise StorageError(f"The dictionary {name} cannot be read: {error.strerror}.") from None


@lru_cache(maxsize=4)
def _parse(data: bytes, name: str) -> UserDictionary:
    try:
        with Notes() as notes:
            text = decode(data)
    except DocumentError:
        raise OptionError(f"The dictionary {name} is not text. Save it as plain text.") from None
    for sentence in notes:
        note(f"{name}: {sentence}")
    return parse_dictionary(text, name)
