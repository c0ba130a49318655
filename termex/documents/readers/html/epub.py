"""EPUB books: the chapters in reading order."""

import posixpath
from urllib.parse import unquote

from termex.decoding import decode
from termex.documents import refusals
from termex.documents.blocks import Block, Role, lines_of
from termex.documents.readers.html.markup import read_markup
from termex.documents.readers.package import Package, parse

_SEALS = "meta-inf/encryption.xml"


def read(book: Package) -> list[Block]:
    listed = parse(book.read("meta-inf/container.xml")).find(".//{*}rootfile")
    contents_name = "" if listed is None else listed.get("full-path", "").lower()
    contents = parse(book.read(contents_name))
    items = {item.get("id"): item.get("href", "") for item in contents.iter("{*}item")}
    seals = parse(book.read(_SEALS)).iter("{*}CipherReference") if _SEALS in book.entries else ()
    sealed = {unquote(seal.get("URI", "")).lower() for seal in seals}
    blocks: list[Block] = []
    for address in filter(None, (items.get(e.get("idref")) for e in contents.iter("{*}itemref"))):
        path = posixpath.join(posixpath.dirname(contents_name), unquote(address).lower())
        if (name := posixpath.normpath(path)) in sealed:
            raise refusals.encrypted()
        if not name.endswith((".jpg", ".jpeg", ".png", ".gif")):
            blocks += read_markup(decode(book.read(name)))
    for line in lines_of(blocks):
        if line.role is Role.NOTE:  # Each chapter's window title repeats the book's.
            line.role = Role.RUNNING
    return blocks
