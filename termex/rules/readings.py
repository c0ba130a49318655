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
    distinct = set(readings)
    if not distinct:
        raise InputError(f"{quoted(text)} holds no {noun}.")
    if len(distinct) > 1:
        raise AmbiguousError(f"{quoted(text)} holds more than one {noun}.")
    return distinct.pop()
