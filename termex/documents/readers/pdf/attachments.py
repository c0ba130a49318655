"""The files attached to a PDF, as in a portfolio, or pinned to one of its pages."""

import ctypes
import re
from collections.abc import Iterator
from typing import Any

from termex.documents import limits
from termex.documents.readers.pdf.binding import closing, raw, string_from

_VERSION = re.compile(rb"/(UF|F|DOS|Mac|Unix)(?=\s+\d+ \d+ R)")


def other_versions(data: bytes) -> Iterator[bytes]:
    """Yield a copy of the PDF for each system, in which other systems' attachments are unnamed.

    An attachment may differ for each system, and PDFium gives only the first version.
    """
    for system in dict.fromkeys(_VERSION.findall(data)):
        if system not in (b"UF", b"F"):
            others = re.compile(_VERSION.pattern + b"(?<!/%b)" % system)
            yield others.sub(lambda key: key[0].lower(), data)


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
        with closing(raw.FPDF_LoadPage(document, number), raw.FPDF_ClosePage) as page:
            for index in range(raw.FPDFPage_GetAnnotCount(page)):
                with closing(raw.FPDFPage_GetAnnot(page, index), raw.FPDFPage_CloseAnnot) as pin:
                    yield _file(raw.FPDFAnnot_GetFileAttachment(pin))


def _file(attachment: Any) -> tuple[bytes, str]:
    size = ctypes.c_ulong()
    if not (attachment and raw.FPDFAttachment_GetFile(attachment, None, 0, size)):
        return b"", ""
    limits.current().unpack(size.value)
    buffer = ctypes.create_string_buffer(size.value)
    raw.FPDFAttachment_GetFile(attachment, buffer, size.value, size)
    return buffer.raw, string_from(raw.FPDFAttachment_GetName, attachment)
