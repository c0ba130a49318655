"""Read PDF files: characters become spans, spans become paragraphs and tables."""

import re
import threading
from contextlib import AbstractContextManager
from typing import Any

from termex.documents import limits, refusals
from termex.documents.blocks import lines_of, text_of
from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.pdf.annotations import open_form
from termex.documents.readers.pdf.attachments import attachments, other_versions
from termex.documents.readers.pdf.binding import closing, raw
from termex.documents.readers.pdf.glyphs import restore_ligatures
from termex.documents.readers.pdf.notices import note_losses
from termex.documents.readers.pdf.page import read_page
from termex.documents.readers.pdf.page_turns import join_pages
from termex.documents.unwrapping.hyphens import mend_hyphens

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_OBJECT = re.compile(rb"\d \d+ obj\b")


def read(data: bytes) -> list[BlockOrFile]:
    """Return the blocks of each page and a break after it, or nothing if there is no text."""
    with _ONE_AT_A_TIME, _open(data) as document, open_form(document) as form:
        count = raw.FPDF_GetPageCount(document)
        if count < 1:
            raise refusals.corrupt("it has no pages")
        pages, scanned = [], []
        for index in range(count):
            page, is_scan = read_page(document, index, form)
            pages.append(page)
            scanned += [index + 1] * is_scan
            limits.check()
        attached = attachments(document, data)
        for copy in other_versions(data) if attached else ():
            with _open(copy) as other:
                attached |= attachments(other, copy)
    blocks = mend_hyphens(join_pages(pages)) if any(pages) else []
    lines = list(lines_of(blocks))
    restore_ligatures(lines)
    note_losses(text_of(lines), scanned)
    return [*blocks, *(Embedded.of(name, content) for content, name in attached.items())]


def _open(data: bytes) -> AbstractContextManager[Any]:
    # PDFium rebuilds what it can of a file that was cut short, and says nothing.
    end = max(data.rfind(b"startxref"), data.rfind(b"%%EOF"))
    if end < 0 or _OBJECT.search(data, end):
        raise refusals.truncated()
    document = raw.FPDF_LoadMemDocument64(data, len(data), None)
    if not document:
        if raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise refusals.encrypted()
        raise refusals.corrupt("its PDF structure is damaged")
    return closing(document, raw.FPDF_CloseDocument)
