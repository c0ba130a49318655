"""Files within a file: attachments, inserted objects and the members of an archive."""

from collections.abc import Callable
from typing import Any, NamedTuple

from termex.documents.blocks import Block

MAX_DEPTH = 5


class Embedded(NamedTuple):
    """A reader gives this where the file's blocks belong. `load` gives bytes or a container."""

    name: str
    load: Callable[[], Any]

    @classmethod
    def of(cls, name: str, content: Any) -> "Embedded":
        return cls(name, lambda: content)


BlockOrFile = Block | Embedded
