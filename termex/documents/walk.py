"""Find the documents in a folder tree, or under a wildcard pattern."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from termex.documents.formats import EXTENSIONS, extension_for
from termex.errors import MissingFileError, OptionError

Location = str | os.PathLike[str]
_WILDCARD = re.compile(r"[*?]|\[.+\]")


def is_documents(path: Location) -> bool:
    """Say whether the path is a folder, a pattern, or a file with a document's extension."""
    name = os.fspath(path)
    if "://" in name:
        return False
    return is_folder(Path(name)) or _is_pattern(name) or extension_for(name) in EXTENSIONS


class Walk:
    """The paths of the documents, depth first, with each folder's entries sorted by name.

    Links are followed, and each folder is entered once. A folder that cannot be listed is
    yielded itself, so that it gets a row. `skipped` counts the other files by extension.
    """

    def __init__(
        self, path: Location | Iterable[Location], extensions: str | Iterable[str] | None = None
    ) -> None:
        given = [path] if isinstance(path, str | os.PathLike) else path
        self.roots = [Path(root).expanduser() for root in given]
        self.extensions = _chosen(extensions)
        self.skipped: Counter[str] = Counter()
        for root in self.roots:
            if not os.path.lexists(root) and not _is_pattern(str(root)):
                raise MissingFileError(f"{root} does not exist. Give a file, folder or pattern.")

    def __iter__(self) -> Iterator[str]:
        self.skipped.clear()
        entered: set[str] = set()
        for root in self.roots:
            matches = _expand(Path(), root.parts) if _is_pattern(str(root)) else [root]
            for match in sorted(set(matches), key=lambda path: path.parts):
                if is_folder(match):
                    yield from self._descend(str(match), entered)
                elif os.path.realpath(match.parent) not in entered and self._wants(str(match)):
                    yield str(match)

    def _descend(self, top: str, entered: set[str]) -> Iterator[str]:
        pending = [(top, True)]
        while pending:
            path, holds_more = pending.pop()
            if not holds_more:
                if self._wants(path):
                    yield path
            elif (real := os.path.realpath(path)) not in entered:
                entered.add(real)
                try:
                    with os.scandir(path) as entries:
                        found = [(entry.path, is_folder(entry)) for entry in entries]
                except OSError:
                    yield path
                else:
                    pending += sorted(found, reverse=True)

    def _wants(self, name: str) -> bool:
        extension = extension_for(name)
        if extension in self.extensions:
            return True
        self.skipped[extension] += 1
        return False


def _chosen(extensions: str | Iterable[str] | None) -> frozenset[str]:
    if extensions is None:
        return frozenset(EXTENSIONS)
    listed = extensions if isinstance(extensions, str) else ",".join(extensions)
    words = listed.lower().replace(",", " ").split()
    chosen = frozenset(word.lstrip("*.").removesuffix(".gz") for word in words)
    if not chosen or not chosen.issubset(EXTENSIONS):
        raise OptionError(f"extensions cannot be {listed!r}. Choose from: {', '.join(EXTENSIONS)}.")
    return chosen


def _is_pattern(name: str) -> bool:
    return bool(_WILDCARD.search(name)) and not os.path.lexists(name)


def is_folder(entry: os.DirEntry[str] | Path) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself, or one into a closed folder
        return False


def _expand(base: Path, parts: Sequence[str]) -> Iterator[Path]:
    """Yield what matches. Unlike glob, keep closed folders and take `[2024]` as a name first."""
    if not parts:
        yield base
    elif parts[0] == "**":
        closed: list[OSError] = []
        for folder, _, _ in os.walk(base, onerror=closed.append):
            yield from _expand(Path(folder), parts[1:])
        yield from (Path(error.filename) for error in closed if isinstance(error, PermissionError))
    elif os.path.lexists(base / parts[0]):
        yield from _expand(base / parts[0], parts[1:])
    elif is_folder(base):
        try:
            names = [entry.name for entry in base.iterdir()]
        except OSError:
            yield base
            return
        for name in names:
            if _matches(name, parts[0]):
                yield from _expand(base / name, parts[1:])


def _matches(name: str, pattern: str) -> bool:
    stem, dot, extension = name.rpartition(".")
    spellings = {name, stem + dot + extension.lower(), stem + dot + extension.upper()}
    return any(
        fnmatch(spelling, reading)
        for spelling in (spellings if dot else [name])
        for reading in (pattern, pattern.replace("[", "[[]"))
    )
