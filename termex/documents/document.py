"""A document's text, sections and tables, all derived from its blocks."""

from functools import cached_property

from termex.documents.blocks import Block, Role, lines_of, text_of


class Section:
    """A heading and all that is under it."""


class Document:
    """What `termex.read` returns."""

    def __init__(self, blocks: list[Block], mapping: object = None) -> None:
        self.blocks = blocks

    @cached_property
    def text(self) -> str:
        """All visible text."""
        return text_of(lines_of(self.blocks))

    @cached_property
    def body_text(self) -> str:
        """The text without running headers, footers and page numbers."""
        return text_of(line for line in lines_of(self.blocks) if line.role is not Role.RUNNING)
