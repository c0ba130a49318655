"""Load and check a rule file. Users store these for years, so a key never changes its meaning."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from termex.documents.labels import Wanted
from termex.documents.mapping import Mapping, load_mapping
from termex.documents.settings import TomlTable
from termex.errors import OptionError, TermexError
from termex.languages.english.dates import DATE_ORDERS
from termex.rules.dates import SHORT_YEARS
from termex.rules.names import pattern_of
from termex.rules.numbers import DECIMAL_MARKS, SCALES
from termex.rules.values import TYPES, Conventions

# A record has these columns before and after its facts.
DOCUMENT, ERROR = "document", "error"

_FILE_KEYS = ("facts", "dates", "decimal", "mapping", "abbreviations")
_WAYS = ("label", "row", "pattern", "box")
_ASKED = (*_WAYS, "column", "after", "with", "without")
_PLACE_KEYS = ("section", *_ASKED, "pick")
_FACT_KEYS = ("type", *_PLACE_KEYS, "scale", "short_years", "otherwise")
_PICKS = ("first", "last")


@dataclass(frozen=True)
class ValuePlace:
    """Where a value stands. At most one of `label`, `row`, `pattern` and `box` is set."""

    section: tuple[Wanted, ...]
    after: Wanted | None
    label: re.Pattern[str] | None
    needed: re.Pattern[str] | None  # in the label's sentence
    barred: re.Pattern[str] | None
    row: tuple[Wanted, ...]
    column: int | tuple[Wanted, ...] | None
    pattern: re.Pattern[str] | None
    box: re.Pattern[str] | None
    pick: str | None
    wanted: str  # as the rule file words it, for the evidence


@dataclass(frozen=True)
class Fact:
    """A column of the output. Its places are tried in order."""

    name: str
    type: str
    places: tuple[ValuePlace, ...]
    conventions: Conventions


@dataclass(frozen=True)
class Rules:
    """A checked rule file. Its `mapping`, if any, outranks a document's own."""

    facts: tuple[Fact, ...]
    mapping: Mapping | None
    labels: tuple[re.Pattern[str], ...]


def load_rules(rules: "str | os.PathLike[str] | dict[str, Any] | Rules") -> Rules:
    """Return the rules of a TOML file, or of a dictionary with the same keys."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, dict):
        return _rules(TomlTable(rules, "rules"), Path())
    if not isinstance(rules, str | os.PathLike):
        raise OptionError(
            f"rules is a TOML file's path or a dictionary, not {type(rules).__name__}."
        )
    return _rules(TomlTable.load(Path(rules)), Path(rules).parent)


def _rules(file: TomlTable, folder: Path) -> Rules:
    for key, value in file.values.items():
        if key not in _FILE_KEYS and isinstance(value, dict) and value.keys() & set(_FACT_KEYS):
            raise file.error(key, f"looks like a fact. Write it as [facts.{key}].")
    file.allow(_FILE_KEYS)
    conventions = Conventions(
        file.choice("dates", DATE_ORDERS, None),
        file.choice("decimal", DECIMAL_MARKS, None),
        _abbreviations(file.table("abbreviations")),
    )
    listed = file.table("facts")
    if not listed.values:
        raise file.error(
            "facts", "is missing. Start each fact with a line such as [facts.premium]."
        )
    taken = {DOCUMENT, ERROR}
    for name in listed.values:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise listed.error(repr(name), "cannot name a column. Give the fact a plain name.")
        if name.strip().casefold() in taken:
            raise listed.error(name, "is the name of another column. Rename the fact.")
        taken.add(name.strip().casefold())
    facts = tuple(_fact(name, listed.table(name), conventions) for name in listed.values)
    labels = tuple(place.label for fact in facts for place in fact.places if place.label)
    return Rules(facts, _mapping(file, folder), labels)


def _mapping(file: TomlTable, folder: Path) -> Mapping | None:
    """Load the rules' mapping. Its path is relative to the rule file's folder."""
    if "mapping" not in file.values:
        return None
    name = _text(file, "mapping")
    try:
        return load_mapping(folder / name if name.lower().endswith(".toml") else name)
    except TermexError as error:
        raise file.error("mapping", f"cannot be used: {error}") from None


def _abbreviations(listed: TomlTable) -> dict[str, str]:
    for short, full in listed.values.items():
        if isinstance(full, dict):
            raise listed.error(short, 'has a dot, so it needs quotes: "Inc." = "Incorporated".')
        if not (isinstance(short, str) and short.strip()):
            raise listed.error(repr(short), "is no abbreviation. Remove it.")
    return {short: listed.get(short, str) for short in listed.values}


def _fact(name: str, fact: TomlTable, conventions: Conventions) -> Fact:
    for key in fact.values.keys() & set(_FILE_KEYS):
        raise fact.error(key, "holds for the whole file. Move it above the first [line].")
    fact.allow(_FACT_KEYS)
    others = fact.tables("otherwise")
    for other in others:
        other.allow(_PLACE_KEYS)
    places = tuple(map(_place, [fact, *others]))
    has_box = any(place.box for place in places)
    type_name = fact.choice("type", TYPES, "boolean" if has_box else "text")
    if has_box and type_name != "boolean":
        raise fact.error("type", 'must be "boolean", since a box is ticked or not.')
    if scale := fact.choice("scale", SCALES, None):
        if type_name != "money":
            raise fact.error("scale", 'is only for money. Set type = "money", or remove it.')
        conventions = replace(conventions, scale=SCALES[scale])
    if short_years := fact.choice("short_years", SHORT_YEARS, None):
        if type_name != "date":
            raise fact.error("short_years", 'is only for dates. Set type = "date", or remove it.')
        conventions = replace(conventions, short_years=short_years)
    return Fact(name, type_name, places, conventions)


def _place(place: TomlTable) -> ValuePlace:
    ways = [way for way in _WAYS if way in place.values]
    if len(ways) > 1:
        raise place.error(ways[1], f"cannot go with {ways[0]}. Put one of them under otherwise.")
    if "column" in place.values and ways != ["row"]:
        raise place.error(
            "column", "needs a row. Add row, with the label at the left of the table."
        )
    for key in place.values.keys() & {"with", "without"} if ways != ["label"] else ():
        raise place.error(key, "needs a label, whose sentence it tests. Add one, or remove it.")
    if not ways and "after" in place.values:
        raise place.error("after", f"needs one of: {', '.join(_WAYS)}.")
    if not ways and "section" not in place.values:
        raise place.error("section", f"is missing. Give it, or one of: {', '.join(_WAYS)}.")
    after = _name(place, "after") if "after" in place.values else None
    asked = [(key, place.values[key]) for key in _ASKED if key in place.values]
    return ValuePlace(
        section=_names(place, "section"),
        after=after,
        label=_any_of(place, "label"),
        needed=_any_of(place, "with", may_go_on=True),
        barred=_any_of(place, "without", may_go_on=True),
        row=_names(place, "row"),
        column=_column(place),
        pattern=_pattern(place) if ways == ["pattern"] else None,
        box=_any_of(place, "box"),
        pick=place.choice("pick", _PICKS, "first" if after and ways != ["row"] else None),
        wanted=", ".join(f"{key} {json.dumps(name, ensure_ascii=False)}" for key, name in asked),
    )


def _any_of(place: TomlTable, key: str, may_go_on: bool = False) -> re.Pattern[str] | None:
    names = _names(place, key)
    if names[1:] and not all(isinstance(name, str) for name in names):
        raise place.error(key, "lists a pattern. Give texts, or one pattern with | between them.")
    return pattern_of(*names, may_go_on=may_go_on) if names else None


def _column(place: TomlTable) -> int | tuple[Wanted, ...] | None:
    column = place.get("column", (str, int, list, dict), None)
    if not isinstance(column, int):
        return _names(place, "column") or None
    if not 0 <= column < 1000:
        raise place.error(
            "column",
            f'is {column}, but a number counts columns from 0. For a header, write "{column}".',
        )
    return column


def _pattern(place: TomlTable) -> re.Pattern[str]:
    _text(place, "pattern")
    pattern = place.pattern("pattern", flags=re.IGNORECASE | re.MULTILINE)
    if "\b" in pattern.pattern:
        raise place.error("pattern", "has a backslash, so it needs 'single quotes'.")
    return pattern


def _text(place: TomlTable, key: str) -> str:
    text = place.get(key, str)
    if not text.strip():
        raise place.error(key, "is empty. Fill it in, or remove it.")
    return text


def _name(place: TomlTable, key: str) -> Wanted:
    """Return a text, or the regular expression of `{ pattern = '...' }`."""
    if not isinstance(place.values[key], dict):
        return _text(place, key)
    place.table(key).allow(["pattern"])
    return _pattern(place.table(key))


def _names(place: TomlTable, key: str) -> tuple[Wanted, ...]:
    """Return one name, or a list of them."""
    given = place.get(key, (str, list, dict), ())
    if given == []:
        raise place.error(key, "is an empty list. Fill it in, or remove it.")
    steps = given if isinstance(given, list | tuple) else [given]
    return tuple(_name(TomlTable({key: step}, place.source, place.prefix), key) for step in steps)
