"""A ZIP archive that is attached to a message or inserted in a document."""

from functools import partial

from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.package import Package


def read(archive: Package) -> list[BlockOrFile]:
    names = [name for name in archive.entries if not name.startswith("__macosx/")]
    return [Embedded(name, partial(archive.read, name)) for name in names]
