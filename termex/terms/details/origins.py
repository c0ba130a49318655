"""Name the file and the row, page or section that an example comes from."""

import os
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, count
from typing import Any

from termex.run.batch import Batch

_FOLDER_OR_NAME = re.compile(r"[^/\\]*[/\\]|[^/\\]+")


def short_paths(paths: Iterable[str]) -> dict[str, str]:
    """Return the shortest end of each path that tells it from the others.

    The paths may be another system's.
    """
    left = {path: _FOLDER_OR_NAME.findall(path) for path in paths}
    short: dict[str, str] = {}
    for length in count(1):
        ends = {path: "".join(parts[-length:]) for path, parts in left.items()}
        uses = Counter(ends.values())
        short |= {path: end for path, end in ends.items() if uses[end] == 1 or end == path}
        if not (left := {path: parts for path, parts in left.items() if path not in short}):
            break
    return short


class Origins:
    """The files and the batches of an input. A result is sent on, so paths are cut short."""

    def __init__(self) -> None:
        self.are_documents = self._is_one_input = False
        self._files: set[str] = set()
        self._batches: list[tuple[int, int]] = []  # the first row of each, and its size

    def __bool__(self) -> bool:
        return bool(self._files)

    def add(self, batch: Batch, citations: Any) -> None:
        """`citations` are what the source's `cite` gives, if it has one."""
        self._batches.append((batch.first_row, batch.count))
        if citations is not None:
            self.are_documents, self._is_one_input = citations.are_documents, citations.is_one_input
            self._files.update(citations.files())

    def absorb(self, other: "Origins") -> None:
        self.are_documents |= other.are_documents
        self._is_one_input |= other._is_one_input
        self._files |= other._files
        self._batches += other._batches

    def names(self, rows: list[int], origins: list[Any]) -> list[str]:
        """Name the places that `Examples` has. Rows with no file go by their index."""
        if self:
            return [self._short[file] + place for file, place in origins]
        # Each part of an input starts at a high number of its own.
        firsts, sizes = zip(*sorted(self._batches), strict=True) if rows else ((), ())
        gaps = [
            first - before for first, before in zip(firsts, accumulate((0, *sizes)), strict=False)
        ]
        return [f"row {row - gaps[bisect_right(firsts, row) - 1]}" for row in rows]

    @cached_property
    def _short(self) -> dict[str, str]:
        """The files of one folder keep their places in it."""
        shared = os.path.commonprefix([*self._files])  # noqa: RUF071
        folder = shared[: max(shared.rfind("/"), shared.rfind("\\")) + 1]
        if self._is_one_input and folder != "/":
            return {path: path.removeprefix(folder) for path in self._files}
        return short_paths(self._files)
