"""The ZIP of XML parts that .docx, .pptx and .xlsx files are."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from lxml import etree

from termex.documents import refusals

Element = Any  # lxml has no type annotations.

_OPEN_XML = "http://schemas.openxmlformats.org/"
A = f"{{{_OPEN_XML}drawingml/2006/main}}"
R = f"{{{_OPEN_XML}officeDocument/2006/relationships}}"
MC = f"{{{_OPEN_XML}markup-compatibility/2006}}"

# Strict Open XML differs from the usual kind in its namespaces.
_STRICT = b"http://purl.oclc.org/ooxml/"
_FROM_STRICT = {
    _STRICT + f"{family}/".encode(): f"{_OPEN_XML}{family}/2006/".encode()
    for family in (
        "wordprocessingml",
        "presentationml",
        "spreadsheetml",
        "drawingml",
        "officeDocument",
    )
}
_FORMATS = {"wordprocessingml": "docx", "presentationml": "pptx", "spreadsheetml": "xlsx"}
_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_ENCRYPTED_ENTRY = 1
_PARSING = {
    "resolve_entities": False,
    "huge_tree": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}


def identify(data: bytes) -> tuple[str, "Part"]:
    """Return the format and the main part."""
    main = Package(data).main
    if kind := _FOLDERS.get(main.name.partition("/")[0]):
        return kind, main
    for family, kind in _FORMATS.items():
        if family in main.root.tag:
            return kind, main
    raise refusals.unsupported("another kind of Office file", "Save it as PDF")


def parse(data: bytes) -> Element:
    """Parse a part. Entities are left unexpanded, since Office writes none."""
    return etree.fromstring(_transitional(data), etree.XMLParser(**_PARSING))


def _transitional(data: bytes) -> bytes:
    if _STRICT in data[:4096]:
        for strict, usual in _FROM_STRICT.items():
            data = data.replace(strict, usual)
    return data


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")


def chosen(alternatives: Element) -> Element:
    """Return the one branch of an mc:AlternateContent to read, since each repeats the text."""
    branches = list(alternatives)
    with_text = (branch for branch in branches if next(branch.iter("{*}t"), None) is not None)
    return next(with_text, branches[0] if branches else alternatives)


class Package:
    """A package within another, `outer`, shares its limit on what is unpacked."""

    def __init__(self, data: bytes, outer: "Package | None" = None) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except zipfile.BadZipFile:
            # The list of parts comes last, so it is the first thing that a cut file loses.
            raise refusals.truncated() from None
        listed = self._archive.infolist()
        # In a cut file, zipfile may find the list of an embedded workbook instead.
        if all(entry.header_offset for entry in listed):
            raise refusals.truncated()
        self.entries = {
            entry.filename.replace("\\", "/").lstrip("/").lower(): entry for entry in listed
        }
        self._outer = outer
        self._unpacked = 0

    @property
    def main(self) -> "Part":
        for part in Part(self, "").related("officeDocument"):
            return part
        if "[content_types].xml" in self.entries:
            raise refusals.corrupt("its main part is missing")
        raise refusals.unsupported("a ZIP archive or OpenDocument file", "Unpack or convert it")

    def read(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry.flag_bits & _ENCRYPTED_ENTRY:
            raise refusals.encrypted()
        self._count(entry.file_size)
        with self._archive.open(entry) as stream:
            # With a size, zipfile never unpacks more than the entry claims to hold.
            return stream.read(entry.file_size + 1)

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._outer:
            self._outer._count(size)
        elif self._unpacked > refusals.MAX_UNPACKED_BYTES:
            raise refusals.unpacks_too_far()


class Part:
    """One file of a package, with the parts that it refers to."""

    def __init__(self, package: Package, name: str) -> None:
        self.package = package
        self.name = name

    def read(self) -> bytes:
        return self.package.read(self.name)

    @cached_property
    def root(self) -> Element:
        return parse(self.read())

    def stream(self, *tags: str) -> Iterator[Element]:
        """Yield the elements with these tags, and empty each: a tree is many times its text."""
        source = io.BytesIO(_transitional(self.read()))
        for _, element in etree.iterparse(source, tag=tags, **_PARSING):
            yield element
            element.clear()

    def related(self, kind: str) -> list["Part"]:
        """Return the parts whose relationship's type ends in this word."""
        return [Part(self.package, name) for found, name in self._links.values() if found == kind]

    def target(self, link_id: str | None) -> "Part | None":
        link = self._links.get(link_id)
        return Part(self.package, link[1]) if link else None

    @cached_property
    def _links(self) -> dict[str | None, tuple[str, str]]:
        folder, file_name = posixpath.split(self.name)
        listing = posixpath.join(folder, "_rels", f"{file_name}.rels")
        entries = self.package.entries
        links = {}
        for link in parse(self.package.read(listing)) if listing in entries else ():
            target = link.get("Target", "").replace("\\", "/").lower()
            name = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            name = name if name in entries else unquote(name)
            if name in entries and link.get("TargetMode") != "External":
                links[link.get("Id")] = link.get("Type", "").rpartition("/")[2], name
        return links
