"""The files attached to a PDF, as in a portfolio, or pinned to one of its pages."""

import ctypes
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from termex.documents import limits
from termex.documents.readers.pdf.binding import raw, string_from

_VERSION = re.compile(rb"/(UF|F|DOS|Mac|Unix)(?=\s+\d+ \d+ R)")


def other_versions(data: bytes) -> Iterator[bytes]:
    """Yield a copy of the PDF for each system, in which other systems' attachments are unnamed.

    An attachment may differ for each system, and PDFium gives only the first version.
    """
    for system in dict.fromkeys(_VERSION.findall(data)):
        if system not in (b"UF", b"F"):
            yield _VERSION.sub(partial(_unnamed_but, system), data)


def _unnamed_but(system: bytes, key: re.Match[bytes]) -> bytes:
    return key[0] if key[1] == system else key[0].lower()


def attachments(document: Any, data: bytes) -> dict[bytes, str]:
    """Return the name of each file by its content."""
    count = raw.FPDFDoc_GetAttachmentCount(document)
    found = [_file(raw.FPDFDoc_GetAttachment(document, index)) for index in range(count)]
    # A file's stream is never packed with other objects, so its type shows in the bytes.
    if b"/EmbeddedFile" in data or b"/FileAttachment" in data:
        found += _pinned(document)
    return dict(found)


def _pinned(document: Any) -> Iterator[tuple[bytes, str]]:
    for number in range(raw.FPDF_GetPageCount(document)):
        page = raw.FPDF_LoadPage(document, number)
        try:
            for index in range(raw.FPDFPage_GetAnnotCount(page)):
                annotation = raw.FPDFPage_GetAnnot(page, index)
                attachment = raw.FPDFAnnot_GetFileAttachment(annotation)
                raw.FPDFPage_CloseAnnot(annotation)
                yield _file(attachment)
        finally:
            raw.FPDF_ClosePage(page)


def _file(attachment: Any) -> tuple[bytes, str]:
    size = ctypes.c_ulong()
    if not (attachment and raw.FPDFAttachment_GetFile(attachment, None, 0, size)):
        return b"", ""
    limits.current().unpack(size.value)
    buffer = ctypes.create_string_buffer(size.value)
    raw.FPDFAttachment_GetFile(attachment, buffer, size.value, size)
    return buffer.raw, string_from(raw.FPDFAttachment_GetName, attachment)
