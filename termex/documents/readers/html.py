"""Read HTML, old and new, and inline XBRL."""

import re

from termex.documents.blocks import Block
from termex.documents.decoding import decode
from termex.documents.readers.html_walker import Walker
from termex.extras import require

# libxml2 ends <b>, <i> and <u> at a <p>, and <pre> at a <table>, where browsers carry on. It does
# so only for the innermost element and only for tags that it knows. EDGAR's <TEXT> may hold
# plain text.
_CLOSED_EARLY = re.compile(
    rb"<(?:[biuBIU]>(?=\s*<(?i:p|center)\b)|/?[pP](?i:re)(?=[\s>])|TEXT>(?=\s*(?:[^<\s]|<PAGE>)))"
)


def read(data: bytes) -> list[Block]:
    # Filings are ASCII by rule, and so UTF-8 as they stand. Zeros mean UTF-16, and escapes JIS.
    if data.isascii() and b"\0" not in data and b"\x1b" not in data:
        return _parse(data)
    return read_markup(decode(data))


def read_markup(markup: str) -> list[Block]:
    """Read HTML that is already decoded, whatever encoding it declares."""
    return _parse(markup.encode("utf-8", "replace"))


def _parse(data: bytes) -> list[Block]:
    etree = require("lxml.etree", extra="documents")
    parser = etree.HTMLParser(target=Walker(), encoding="utf-8", huge_tree=True)
    data = _CLOSED_EARLY.sub(_keep_open, data)
    return etree.fromstring(data, parser) if data and not data.isspace() else []


def _keep_open(match: re.Match[bytes]) -> bytes:
    tag = match[0]
    if tag == b"<TEXT>":
        return tag + b"<x-pre>"
    return tag + b"<span>" if tag.endswith(b">") else tag[:-3] + b"x-pre"
