"""A document's text, sections and tables, all derived from its blocks on first use."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from termex.documents.blocks import Block, Line, Role, lines_of, text_of
from termex.documents.limits import collection_paused
from termex.documents.sections import Container, Section, dicts_of
from termex.documents.tables.table import Table

# What only the outline needs is imported on first use: most runs want the text alone.
if TYPE_CHECKING:
    from termex.documents.mapping import Mapping, MappingSource


class Document(Container):
    """What `termex.read` returns."""

    def __init__(self, blocks: list[Block], mapping: "MappingSource | None" = None) -> None:
        self._blocks = blocks
        self.left_out: list[str] = []  # a sentence for each embedded file that was not read
        self.notes: list[str] = []  # and for each doubt, such as a guessed encoding
        if mapping is not None:
            from termex.documents.mapping import load_mapping

            self.mapping = load_mapping(mapping)

    @cached_property
    def blocks(self) -> list[Block]:
        """The flat list of styled lines, tables and page breaks, with its prose unwrapped."""
        from termex.documents.unwrapping.paragraphs import with_typed_read

        return with_typed_read(self.blocks_as_typed) or self.blocks_as_typed

    @cached_property
    def blocks_as_typed(self) -> list[Block]:
        """The blocks with typed text left in its lines, in which terms are found far sooner."""
        from termex.documents.running import mark_running
        from termex.documents.unwrapping.paragraphs import join_paragraphs

        mark_running(self._blocks)
        return join_paragraphs(self._blocks)

    @cached_property
    def mapping(self) -> "Mapping":
        """The mapping that was asked for, else the one that the cover picks."""
        from termex.documents.mapping import mapping_for_cover

        return mapping_for_cover(self._blocks)

    @cached_property
    def contents(self) -> list[Line | Table | Section]:  # type: ignore[override]
        from termex.documents.outline.nesting import nest

        with collection_paused():
            return nest(self.blocks, self.mapping, self)

    @cached_property
    def text(self) -> str:
        """All visible text."""
        return text_of(lines_of(self._blocks))

    @cached_property
    def body_text(self) -> str:
        """The text without running headers, footers and page numbers."""
        return text_of(
            line for line in lines_of(self.blocks_as_typed) if line.role is not Role.RUNNING
        )

    @property
    def running(self) -> list[str]:
        """The running headers, footers and page numbers, each once."""
        lines = lines_of(self.blocks)
        return list(dict.fromkeys([line.text for line in lines if line.role is Role.RUNNING]))

    def with_mapping(self, mapping: "MappingSource") -> "Document":
        """Return the same document, to be outlined by another mapping."""
        other = Document(self._blocks, mapping)
        other.blocks = self.blocks
        return other

    @collection_paused()
    def to_dict(self) -> dict[str, Any]:
        """Return the outline as plain data, ready for JSON."""
        return {
            "title": "",
            "standardized_title": "",
            "class": "document",
            "mapping": self.mapping.name,
            "contents": dicts_of(self.contents),
            "running": self.running,
        }

    def to_markdown(self) -> str:
        from termex.documents.outputs.markdown import markdown_of

        return markdown_of(self)

    def to_html(self) -> str:
        """Return the outline as a plain page of headings, paragraphs and tables."""
        from termex.documents.outputs.page import page_of

        return page_of(self)

    def __repr__(self) -> str:
        return f"<Document of {len(self._blocks)} blocks>"
