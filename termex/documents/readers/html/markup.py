"""Read HTML, old and new, and inline XBRL."""

import re

from termex.decoding import decode
from termex.documents.blocks import Block
from termex.documents.readers.html.html_walker import Walker
from termex.documents.readers.html.web_pages import WebPage
from termex.documents.readers.mail.quotes import MailQuotes

_TYPED = re.compile(rb"<TEXT>(?=\s*(?:[^<\s]|<PAGE>))")  # EDGAR's <TEXT> may hold plain text.
_LAYOUT = re.compile(rb"<(?:p|div|br|td|pre)\b", re.IGNORECASE)
_HEAD = 50_000  # bytes
_SEC = b"20549"  # its postal code, which is on every cover


def read(data: bytes) -> list[Block]:
    return read_page(decode(data))


def read_page(markup: str) -> list[Block]:
    data = markup.encode("utf-8", "replace")
    head = data[:_HEAD]
    is_filing = b"<TYPE>" in head or b"xmlns:ix" in head or (b"<link" not in head and _SEC in data)
    return _parse(data, None if is_filing else WebPage())


def read_markup(markup: str, quotes: MailQuotes | None = None) -> list[Block]:
    """Read HTML that is already decoded, and that has no site around it."""
    return _parse(markup.encode("utf-8", "replace"), quotes)


def _parse(data: bytes, page: WebPage | MailQuotes | None) -> list[Block]:
    head = data[:_HEAD]
    if b"<PAGE>" in head and not _LAYOUT.search(data):
        data = b"<pre>" + data  # a typed filing, saved without its <TEXT>
    if b"<TEXT>" in head:
        data = _TYPED.sub(b"<TEXT><pre>", data)
    blocks = Walker(read_markup, page).walk(data)
    if page:
        page.mark()
    return blocks
