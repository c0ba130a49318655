"""What a result calls the places that it quotes. It is sent on, so it names no host or user."""

import re
from collections.abc import Sequence
from pathlib import Path

from termex.results import Column
from termex.run.rows import DocumentPlace, Rows
from termex.sources import addresses
from termex.sources.columns import as_text, fold
from termex.sources.selection import DOCUMENT_PATH

_DATABASE_NAME = re.compile(r"[^/]*//[^?]*/([^/?;@]+)(?:[?;]|$)")
_LONGEST_LABEL = 80


def short_name(source: str) -> str:
    """Name a file without its folders, and a database without its server."""
    name = addresses.display_name(source)
    if addresses.is_url(source):
        found = _DATABASE_NAME.match(name)
        return found[1] if found else "the database"
    if source == addresses.STANDARD_INPUT:
        return "the piped text"
    return Path(name).absolute().name or name


class Citations:
    """Names any place in some `Rows`, with the row's values in the columns that are kept."""

    def __init__(self, kept: Sequence[Column], is_one_input: bool, rows: Rows) -> None:
        self.is_one_input = is_one_input
        self._rows = rows
        self._labels = []
        for column, values in zip(kept, rows.kept, strict=True):
            if fold(column.name) != fold(DOCUMENT_PATH):
                self._labels.append((column.name, values))
            elif not rows.places:  # It is a table that `termex text` saved.
                self._rows = self._rows._replace(
                    places=[DocumentPlace(as_text(path)) for path in values]
                )
        if addresses.is_url(rows.source):
            self._rows = self._rows._replace(source=short_name(rows.source))
        self.are_documents = bool(self._rows.places)

    def files(self) -> list[str]:
        return [place.file for place in self._rows.places] or [self._rows.source]

    def of(self, index: int, offset: int) -> tuple[str, str]:
        """Return the file of a character of a row, and what follows the file's name."""
        file, place = self._rows.origin(index, offset)
        for column, values in self._labels:
            place += f" · {column} {as_text(values[index])[:_LONGEST_LABEL]}"
        return file, place
