"""What a search finds, before it is given a type."""

from collections.abc import Iterable
from dataclasses import dataclass

from termex.documents.sections import Container, Section
from termex.documents.tables.table import Table


@dataclass(slots=True)
class FoundText:
    """Text that may hold a value. `labels` and `headers` stand beside and above it in a table."""

    text: str
    section: Container
    table: Table | None = None
    labels: tuple[str, ...] = ()
    headers: tuple[str, ...] = ()
    source: str | None = None  # what to show as evidence, if that is more than the text
    scale: int = 1
    above: Iterable[str] = ()  # outside a table, the lines that may state its scale, nearest first
    in_prose: bool = False

    @property
    def path(self) -> str | None:
        """The headings that it stands under."""
        return " > ".join(self.section.path) if isinstance(self.section, Section) else None
