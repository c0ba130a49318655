"""The ZIP of XML parts that Office, OpenDocument and EPUB files are."""

import io
import posixpath
import re
import zipfile
import zlib
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any
from urllib.parse import unquote

from lxml import etree

from termex.documents import limits, refusals
from termex.documents.embedded import Embedded
from termex.errors import DocumentError

Element = Any  # lxml has no type annotations.

_OPEN_XML = "http://schemas.openxmlformats.org/"
A = f"{{{_OPEN_XML}drawingml/2006/main}}"
R = f"{{{_OPEN_XML}officeDocument/2006/relationships}}"
MC = f"{{{_OPEN_XML}markup-compatibility/2006}}"

# Strict Open XML differs from the usual kind in its namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+ml|officeDocument)/")
_FORMATS = {"wordprocessingml": "docx", "presentationml": "pptx", "spreadsheetml": "xlsx"}
_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_FLAT = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
_OBJECT = re.compile(r"\w+/embeddings/[^/]+|obj(?:ect)? ?\d+")
_ENCRYPTED_ENTRY = 1
_MANIFEST = "meta-inf/manifest.xml"
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, NotImplementedError, ValueError, OSError)
PARSING = {
    "resolve_entities": False,
    "huge_tree": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}


def from_flat_xml(data: bytes) -> tuple[str, Any]:
    """Identify an office document that was saved as one XML file."""
    root = parse(data.lstrip())
    if not root.tag.startswith(_FLAT):
        return "odt", root
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in {p.get(f"{_FLAT}name", "/"): p for p in root if len(p)}.items():
            with refusals.as_damage(ValueError):
                holder = part[0]
                stored = etree.tostring(holder[0]) if len(holder) else b64decode(holder.text or "")
            archive.writestr(name.strip("/") or "part", stored)
    return Package(packed.getvalue()).identify()


def parse(data: bytes) -> Element:
    """Parse a part. Entities are left unexpanded, since Office writes none."""
    require_few_elements(data)
    with _xml_damage():
        root = etree.fromstring(_transitional(data), etree.XMLParser(**PARSING))
    if b"<!DOCTYPE" in data[:4096]:
        etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def require_few_elements(data: bytes) -> None:
    """Refuse XML of too many elements: a tree takes many times the memory of its text."""
    most = refusals.MAX_ELEMENTS
    tags = data.count(b"<") if len(data) > 6 * most else 0
    if tags > most and tags - data.count(b"</") > most:
        raise DocumentError(f"The file has more than {most:,} XML elements. Split it.")


@contextmanager
def _xml_damage() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        is_deep = "Excessive depth" in str(error)
        raise refusals.too_deep() if is_deep else refusals.corrupt(error) from None


def _transitional(data: bytes) -> bytes:
    is_strict = _STRICT.search(data, 0, 4096)
    return _STRICT.sub(_OPEN_XML.encode() + rb"\1/2006/", data) if is_strict else data


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")


def chosen(alternatives: Element) -> Element:
    """Return the one branch of an mc:AlternateContent to read, since each repeats the text."""
    branches = list(alternatives)
    with_text = (branch for branch in branches if next(branch.iter("{*}t"), None) is not None)
    return next(with_text, branches[0] if branches else alternatives)


class Package:
    """An Office or OpenDocument archive. `entries` has its files by lower-case name."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_DAMAGE:
            # The list of parts comes last, so it is the first thing that a cut file loses.
            raise refusals.truncated() from None
        listed = self._archive.infolist()
        # In a cut file, zipfile may find the list of an embedded workbook instead.
        if all(entry.header_offset for entry in listed):
            raise refusals.truncated()
        self.entries = {
            entry.filename.replace("\\", "/").lstrip("/").lower(): entry for entry in listed
        }
        self._budget = limits.current()

    def identify(self) -> tuple[str, "PackagePart | Package"]:
        """Return the format, and the main part if it has one."""
        if "[content_types].xml" in self.entries or "_rels/.rels" in self.entries:
            main = self.main
            kind = _FOLDERS.get(main.name.partition("/")[0])
            kind = kind or next((k for f, k in _FORMATS.items() if f in main.root.tag), None)
            if kind is None:
                raise refusals.unsupported("another kind of Office file", "Save it as PDF")
            return "xlsb" if main.name.endswith(".bin") else kind, main
        if "meta-inf/container.xml" in self.entries:
            return "epub", self
        media_type = self.read("mimetype") if "mimetype" in self.entries else b""
        if b"vnd.sun.xml" in media_type:
            raise refusals.unsupported("from OpenOffice 1", "Save it as OpenDocument")
        if b"opendocument" in media_type or {"content.xml", "styles.xml"} <= self.entries.keys():
            if _MANIFEST in self.entries and b"encryption-data" in self.read(_MANIFEST):
                raise refusals.encrypted()
            return "ods" if b"spreadsheet" in media_type else "odt", self
        return "zip", self

    @property
    def main(self) -> "PackagePart":
        for part in PackagePart(self, "").related("officeDocument"):
            return part
        if any(name.endswith((".fdseq", "visio/document.xml")) for name in self.entries):
            raise refusals.unsupported("an XPS or Visio file", "Save it as PDF")
        raise refusals.corrupt("its main part is missing")

    def read(self, name: str) -> bytes:
        if (entry := self.entries.get(name)) is None:
            raise refusals.corrupt(f"its part {name} is missing")
        if entry.flag_bits & _ENCRYPTED_ENTRY:
            raise refusals.encrypted()
        self._budget.unpack(entry.file_size)
        with refusals.as_damage(*_ZIP_DAMAGE), self._archive.open(entry) as stream:
            # With a size, zipfile never unpacks more than the entry claims to hold.
            return stream.read(entry.file_size + 1)

    def embedded(self) -> list[Embedded]:
        """Return the inserted files. A chart's workbook only repeats what the chart shows."""
        names = {name for name in self.entries if _OBJECT.fullmatch(name)}
        for chart in [name for name in self.entries if "/charts/chart" in name] if names else ():
            names -= {name for _, name in PackagePart(self, chart)._links.values()}
        in_order = sorted(names, key=lambda name: (int("0" + re.sub(r"\D", "", name)[-6:]), name))
        return [Embedded(posixpath.basename(name), partial(self.read, name)) for name in in_order]


@dataclass(frozen=True)
class PackagePart:
    """One file of a package, with the parts that it refers to."""

    package: Package
    name: str

    def read(self) -> bytes:
        return self.package.read(self.name)

    def embedded(self) -> list[Embedded]:
        return self.package.embedded()

    @cached_property
    def root(self) -> Element:
        return parse(self.read())

    def stream(self, *tags: str) -> Iterator[Element]:
        """Yield the elements with these tags, and empty each: a tree is many times its text."""
        source = io.BytesIO(_transitional(self.read()))
        with _xml_damage():
            for _, element in etree.iterparse(source, tag=tags, **PARSING):
                yield element
                element.clear()

    def related(self, kind: str) -> list["PackagePart"]:
        """Return the parts whose relationship's type ends in this word."""
        return [
            PackagePart(self.package, name) for found, name in self._links.values() if found == kind
        ]

    def target(self, link_id: str | None) -> "PackagePart | None":
        link = self._links.get(link_id)
        return PackagePart(self.package, link[1]) if link else None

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
