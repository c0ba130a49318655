"""Choose the one reading of a piece of text, or say why there is none."""

from collections.abc import Iterable
from typing import TypeVar

from termex.errors import AmbiguousError, InputError

T = TypeVar("T")

_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    """Return the text as it stands in a message: on one line, and short."""
    words = " ".join(text[: 4 * _LONGEST_QUOTE].split())
    return f'"{words}"' if len(words) <= _LONGEST_QUOTE else f'"{words[:_LONGEST_QUOTE]}…"'


def only(readings: Iterable[T], text: str, noun: str) -> T:
    """Return what all the readings agree on."""
    remaining = iter(readings)
    first = next(remaining, None)
    if first is None:
        raise InputError(f"{quoted(text)} holds no {noun}.")
    if any(other != first for other in remaining):
        raise AmbiguousError(f"{quoted(text)} holds more than one {noun}.")
    return first
