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
    return read_markup(decode(data))


def read_markup(markup: str) -> list[Block]:
    """Read HTML that is already decoded, whatever encoding it declares."""
    etree = require("lxml.etree", extra="documents")
    parser = etree.HTMLParser(target=Walker(), encoding="utf-8", huge_tree=True)
    data = _CLOSED_EARLY.sub(_keep_open, markup.encode("utf-8", "replace"))
    return etree.fromstring(data, parser) if data.strip() else []


def _keep_open(match: re.Match[bytes]) -> bytes:
    tag = match[0]
    if tag == b"<TEXT>":
        return tag + b"<x-pre>"
    return tag + b"<span>" if tag.endswith(b">") else tag[:-3] + b"x-pre"
