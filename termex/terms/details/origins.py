"""Name the file and the row, page or section that an example comes from."""

import os
import pickle
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Protocol

from termex.run.spool import Archive, Ticket

_FOLDER_OR_NAME = re.compile(r"[^/\\]*[/\\]|[^/\\]+")


class Citations(Protocol):
    """What a source knows of a chunk of rows. It can be pickled."""

    are_documents: bool
    is_one_input: bool  # such as one folder, and not several that were named

    def __len__(self) -> int: ...

    def files(self) -> Sequence[str]: ...

    def name(self, index: int, offset: int, short: dict[str, str]) -> str:
        """Name a character of a row. `short` has what to call each of `files`."""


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
    """The citations of an input's chunks. A result is sent on, so paths are cut short."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.are_documents = self._is_one_input = False
        self._starts = [0]
        self._tickets: list[Ticket] = []
        self._files: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._tickets)

    def add(self, citations: Citations) -> None:
        self.are_documents, self._is_one_input = citations.are_documents, citations.is_one_input
        self._starts.append(self._starts[-1] + len(citations))
        self._tickets.append(self._archive.put(pickle.dumps(citations)))
        self._files.update(citations.files())

    def names(self, rows: list[int], offsets: list[int]) -> list[str]:
        """Name some places, which are in order. Rows with no source go by their index."""
        if not self:
            return [f"row {row}" for row in rows]
        names: list[str] = []
        while len(names) < len(rows):
            first = len(names)
            chunk = bisect_right(self._starts, rows[first]) - 1
            start, last = self._starts[chunk], bisect_right(rows, self._starts[chunk + 1] - 1)
            citations: Citations = pickle.loads(self._archive.get(self._tickets[chunk]))
            places = zip(rows[first:last], offsets[first:last], strict=True)
            names += (citations.name(row - start, offset, self._short) for row, offset in places)
        return names

    @cached_property
    def _short(self) -> dict[str, str]:
        """The files of one folder keep their places in it."""
        shared = os.path.commonprefix([*self._files])  # noqa: RUF071
        folder = shared[: max(shared.rfind("/"), shared.rfind("\\")) + 1]
        if self._is_one_input and folder != "/":
            return {path: path.removeprefix(folder) for path in self._files}
        return short_paths(self._files)
