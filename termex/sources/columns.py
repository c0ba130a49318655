"""Typed columns, and finding things by the names that people give them."""

import datetime
import json
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from termex.errors import AmbiguousError, InputError, NotFoundError
from termex.results import Column

KINDS: dict[type, str] = {
    str: "text",
    int: "integer",
    float: "float",
    Decimal: "decimal",
    bool: "boolean",
    datetime.date: "date",
    datetime.datetime: "datetime",
    datetime.time: "time",
    bytes: "bytes",
}

# Formats with a fixed scale store decimals as Spark does by default.
DECIMAL_PRECISION, DECIMAL_SCALE = 38, 18

_WIDER: tuple[tuple[str, set[str]], ...] = (
    ("integer", {"long"}),
    ("float", {"integer"}),
    ("decimal", {"integer", "long", "float"}),
    ("date", set()),
    ("datetime", {"date"}),
)

_NONE = type(None)
_LISTED_NAMES = 40


def fold(name: str) -> str:
    """Return a name without the letter case and spacing that vary between exports."""
    return " ".join(name.replace("_", " ").replace("\ufeff", "").casefold().split())


def find_name(wanted: str, names: Sequence[str], *, owner: str, noun: str) -> int:
    """Return the index of a column, sheet or table: by exact name, else by folded name."""
    found = [index for index, name in enumerate(names) if name == wanted]
    found = found or [index for index, name in enumerate(names) if fold(name) == fold(wanted)]
    if len(found) > 1:
        raise AmbiguousError(f'{owner} has {len(found)} {noun}s named "{wanted}". Rename one.')
    if not found:
        raise NotFoundError(f'{owner} has no {noun} "{wanted}". Its {noun}s are: {listed(names)}.')
    return found[0]


def find_name_or_number(wanted: str, names: Sequence[str], *, owner: str, noun: str) -> int:
    """As `find_name`, where a number from 1 may stand for a name."""
    if wanted not in names and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    return find_name(wanted, names, owner=owner, noun=noun)


def choose_table(wanted: str | None, names: Sequence[str], *, owner: str) -> str:
    """Return the table that was named, or else the only one."""
    if wanted is not None:
        return names[find_name(wanted, names, owner=owner, noun="table")]
    if len(names) != 1:
        raise AmbiguousError(f"Name the table to read in {owner}. Its tables are: {listed(names)}.")
    return names[0]


def listed(names: Sequence[str]) -> str:
    """Join names for a message."""
    shown = [name if len(name) < 80 else name[:77] + "..." for name in names[:_LISTED_NAMES]]
    more = [f"and {len(names) - len(shown):,} more"] if len(names) > len(shown) else []
    return ", ".join(shown + more) or "(none)"


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number the names that repeat an earlier one, which databases compare without case."""
    taken: dict[str, int] = {}
    result = []
    for name in names:
        candidate = name
        while candidate.casefold() in taken:
            taken[name.casefold()] += 1
            candidate = f"{name}_{taken[name.casefold()]}"
        taken[candidate.casefold()] = 1
        result.append(candidate)
    return result


def kinds_in(values: Sequence[Any]) -> set[str]:
    """Return the kinds of the values that are not missing, for `common_kind`.

    What has no kind, or would not survive in a typed column, is text. A float rounds a "long".
    """
    kinds = {KINDS.get(kind, "text") for kind in set(map(type, values)) - {_NONE}}
    if "integer" in kinds:
        bits = max(value.bit_length() for value in values if type(value) is int)
        kinds.add("text" if bits > 63 else "long" if bits > 53 else "integer")
    if "decimal" in kinds and not all(_fits(v) for v in values if type(v) is Decimal):
        kinds.add("text")
    if "time" in kinds and any(getattr(value, "tzinfo", None) for value in values):
        kinds.add("text")
    if "datetime" in kinds and any(getattr(value, "tzinfo", None) for value in values):
        kinds = kinds - {"datetime"} | {"instant"}
    return kinds


def _fits(number: Decimal) -> bool:
    exponent = number.as_tuple().exponent
    return not isinstance(exponent, int) or (
        exponent >= -DECIMAL_SCALE and number.adjusted() < DECIMAL_PRECISION - DECIMAL_SCALE
    )


def common_kind(kinds: set[str]) -> str:
    for wide, narrow in _WIDER:
        if kinds and kinds <= {wide, *narrow}:
            return wide
    return next(iter(kinds)) if len(kinds) == 1 else "text"


def as_text(value: Any) -> str:
    """Spell a value for a format that holds only text."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case Decimal():
            return format(value, "f")
        case bytes() | memoryview():
            return "\\x" + value.hex()
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=as_text)
    return str(value)


def conform(values: list[Any], column: Column) -> list[Any]:
    """Return the values as the column's kind, or say which one is not of it."""
    types = set(map(type, values)) - {_NONE}
    if column.kind == "text":
        if types - {str}:
            values = [None if value is None else as_text(value) for value in values]
        return _without_surrogates(values)
    stored = "datetime" if column.kind == "instant" else column.kind
    if {KINDS.get(kind) for kind in types} <= {stored}:
        return values
    return [_widen(value, stored, column.name) for value in values]


def _widen(value: Any, kind: str, name: str) -> Any:
    match KINDS.get(type(value)), kind:
        case found, _ if value is None or found == kind:
            return value
        case (("integer" | "decimal"), "float"):
            return float(value)
        case (("integer" | "float"), "decimal"):
            return Decimal(str(value))
        case "date", "datetime":
            return datetime.datetime.combine(value, datetime.time())
        case None, "bytes" if isinstance(value, memoryview | bytearray):
            return bytes(value)
    raise InputError(
        f'Column "{name}" holds {kind} values and also {as_text(value)[:40]!r}. '
        "Give it one type, or write to CSV."
    )


def _without_surrogates(texts: list[Any]) -> list[Any]:
    """Escape the halves of characters that JSON and file names may hold and UTF-8 may not."""
    try:
        "".join(filter(None, texts)).encode()
    except UnicodeEncodeError:
        return [text and text.encode(errors="backslashreplace").decode() for text in texts]
    return texts
