"""Files become blocks, and blocks become text, sections and tables."""

from termex.documents.document import Document, Section
from termex.documents.reading import read
from termex.documents.records import read_folder

__all__ = ["Document", "Section", "read", "read_folder"]
