"""The options of every command that reads documents."""

import argparse
from typing import Any

from termex.documents.refusals import MAX_CHARACTERS, MEMORY_LIMIT, TIMEOUT

_LIMITS = {
    "max_characters": (int, f"the most characters in one file (default: {MAX_CHARACTERS:,})"),
    "timeout": (float, f"the most seconds for one file (default: {TIMEOUT:.0f})"),
    "memory_limit": (float, f"the most megabytes for one worker (default: {MEMORY_LIMIT:,})"),
    "workers": (int, "processes (default: one a core)"),
}


def add_reading_arguments(parser: argparse.ArgumentParser, *, many: bool = True) -> None:
    add = parser.add_argument_group("documents").add_argument
    if many:
        add("--extensions", metavar="LIST", help="read only these kinds of file, as in pdf,docx")
    for name, (kind, meaning) in _LIMITS.items():
        if many or name != "workers":
            add(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=meaning)


def reading_limits(args: argparse.Namespace, workers: int | None = None) -> dict[str, Any]:
    """Return the limits that were given, as keyword arguments. `workers` is a default."""
    given = {name: getattr(args, name) for name in _LIMITS if vars(args).get(name) is not None}
    return {"workers": workers} | given
