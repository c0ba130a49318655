"""What code deep inside a reader has to tell the user, such as an encoding that it guessed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_REMARKS: ContextVar[list[str] | None] = ContextVar("remarks", default=None)


@contextmanager
def collected() -> Iterator[list[str]]:
    """Give the list that takes the remarks made inside the block, each once."""
    remarks: list[str] = []
    token = _REMARKS.set(remarks)
    try:
        yield remarks
    finally:
        _REMARKS.reset(token)


def remark(sentence: str) -> None:
    if (remarks := _REMARKS.get()) is not None and sentence not in remarks:
        remarks.append(sentence)
