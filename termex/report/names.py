"""What the page calls its sources. It will be sent on, so it names no folder, host or user."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from termex.storage import addresses

_UP_TO_LAST_SEPARATOR = re.compile(r".*[/\\]", re.DOTALL)
_DATABASE_NAME = re.compile(r"[^/]*//[^?]*/([^/?;@]+)(?:[?;]|$)")


def source_name(sources: Sequence[str], part: str | None = None) -> str:
    """Name an input. `part` is its table or sheet."""
    first, *others = map(_short_name, sources)
    if others:
        return f"{first} and {others[0] if len(others) == 1 else f'{len(others):,} more'}"
    return first if part is None else f"{first} ({part})"


def _short_name(source: str) -> str:
    name = addresses.display_name(source)
    if addresses.is_url(source):
        found = _DATABASE_NAME.match(name)
        return found[1] if found else "the database"
    if source == addresses.STANDARD_INPUT:
        return "the piped text"
    return Path(name).absolute().name or name


def file_names(paths: Sequence[str]) -> list[str]:
    """Return the paths without the folders that they share. They may be another system's."""
    shared = _UP_TO_LAST_SEPARATOR.match(os.path.commonprefix(paths))  # noqa: RUF071
    return [path[shared.end() if shared else 0 :] for path in paths]


def table_names(sources: Sequence[str]) -> list[str]:
    return file_names([_short_name(s) if addresses.is_url(s) else s for s in sources])
