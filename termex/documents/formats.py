"""Tell a file's format from its content and name, and find its reader."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from termex.documents import limits, refusals
from termex.documents.embedded import BlockOrFile
from termex.errors import DocumentError
from termex.extras import require

# Each format's module in `readers`, then its extensions. One with none is told by its content.
_FORMATS = {
    "doc": ("word.doc", "doc dot"),
    "docx": ("word.docx", "docx docm dotx dotm"),
    "edgar": ("edgar", ""),
    "eml": ("mail.eml", "eml"),
    "epub": ("html.epub", "epub"),
    "html": ("html.markup", "html htm xhtml"),
    "log": ("log", "log"),
    "mbox": ("mail.mailbox", "mbox"),
    "md": ("markdown", "md markdown"),
    "mhtml": ("html.mhtml", "mhtml mht"),
    "msg": ("mail.msg", "msg oft"),
    "ods": ("open_document", "ods ots"),
    "odt": ("open_document", "odt ott odp otp odg fodt fodp fods"),
    "pdf": ("pdf", "pdf"),
    "ppt": ("slides.ppt", "ppt pps pot"),
    "pptx": ("slides.pptx", "pptx pptm ppsx ppsm potx potm"),
    "rtf": ("word.rtf", "rtf"),
    "txt": ("txt", "txt"),
    "xls": ("excel.xlsx", "xls xlt"),
    "xlsb": ("excel.xlsx", "xlsb"),
    "xlsx": ("excel.xlsx", "xlsx xlsm xltx xltm"),
    "xml": ("xml", "xml"),
    "zip": ("archive", ""),  # read only where it is embedded
}
_NAMED = {extension: kind for kind, (_, listed) in _FORMATS.items() for extension in listed.split()}
EXTENSIONS = tuple(sorted(_NAMED))
PLAIN_TEXT = ("txt", "log", "md")

ZIP, COMPOUND_FILE, GZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"

_UNREAD = {
    (b"\xdb\xa5", b"\x9b\xa5", b"\xfe\x37\0", b"\x31\xbe\0\0", b"\x32\xbe\0\0"): (
        "from Write, or a Word older than Word 6",
        "Save it as .docx",
    ),
    (b"\xffWPC",): ("a WordPerfect document", "Save it as .docx"),
    (b"\x09\0\x04\0", b"\x09\x02\x06\0", b"\x09\x04\x06\0", b"\x09\x08\x08\0", b"\x09\x08\x10\0"): (
        "a bare sheet from an early Excel",
        "Save it as .xlsx",
    ),
    (b"!BDN",): ("an Outlook data file", "Export its mail as .mbox or .msg"),
    (b"\x78\x9f\x3e\x22",): ("Outlook's winmail.dat", "Save its attachments from Outlook"),
}
_APPLE_DOUBLE = b"\0\5\x16\7"  # `._report.pdf`, left on shared drives and in archives
_LOCK_BYTES = 165
_HEAD = 4096  # bytes that tell a format
_PROLOGUE = rb"\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->).)*+-->\s*)*+"
_HTML_PAGE = re.compile(_PROLOGUE + rb"<(?:!doctype\s+html|html)[\s>]", re.I | re.S)
_FLAT_OFFICE = re.compile(_PROLOGUE + rb"<(?:pkg:package|office:document)\s", re.S)
_HTML_TAG = re.compile(
    rb"<(?:html|head|body|meta|div|p|h[1-6]|table|br|span|font|ul|ol|b|i|a|pre)[\s>/]", re.I
)
_SUBMISSION = re.compile(
    rb"<(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|<SUBMISSION>\s*<"
    rb"|-----BEGIN PRIVACY-ENHANCED MESSAGE-----.*<(?:SEC|IMS)-",
    re.S,
)
_TYPED_TAG = re.compile(rb"^<PAGE>[ \d]*\r?$|^<S> +<C>", re.M)  # of EDGAR's plain text
_FILED_DOCUMENT = re.compile(rb"<DOCUMENT>\s*<TYPE>")
_WEB_ARCHIVE = re.compile(rb"^content-type:\s*multipart/related", re.I | re.M)
_HEADERS = rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?"
# A memo has From, To and Subject too, so it takes a header that only programs write.
_MAIL = re.compile(_HEADERS + rb"(?:mime-version|message-id|received|return-path):", re.I)
_RECIPIENT = re.compile(_HEADERS + rb"(?:to|received):", re.I)
# Programs write anything after "From ", and a body's line may start so too. Only what follows
# tells them apart, and "To: Paris" or "Note: closed" does not.
MAILBOX_SEPARATOR = re.compile(
    rb"""\nFrom\ .{0,380}\n
    (?:>?From\ .{0,380}\n){0,3}  # An export may put its own line above the stored one.
    (?=(?:[\w-]++:.*\n(?:[ \t].*\n)*+){0,20}?
        (?i:(?:subject|received|return-path|message-id|mime-version|content-type|x-[\w-]+):
        |from:.*(?:@|\ at\ )))""",
    re.VERBOSE,
)


def extension_of(name: str) -> str:
    """Return the extension in lower case, with no dot: `pdf` for both `a.PDF` and `a.pdf.gz`."""
    file_name = _file_name(name).lower()
    stem, dot, extension = file_name.removesuffix(".gz").rpartition(".")
    if dot and stem:
        return extension
    return "gz" if file_name.endswith(".gz") else ""


def extension_for(path: str) -> str:
    """Return the extension to choose a file by: `mbox` for a mailbox that has none.

    Apple Mail calls one `mbox`. Thunderbird names it after its folder, beside an index in `.msf`.
    """
    extension = extension_of(path)
    if _file_name(path) == "mbox":
        return "mbox"
    if extension in _NAMED or (extension and not os.path.lexists(f"{path}.msf")):
        return extension
    with suppress(OSError, ValueError):  # Whoever reads it reports that.
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return "mbox" if MAILBOX_SEPARATOR.match(b"\n" + file.read(_HEAD)) else extension
    return extension


def reader_of(kind: str) -> Callable[[Any], list[BlockOrFile]]:
    return module(_FORMATS[kind][0]).read


@cache
def module(name: str) -> Any:
    return require(f"termex.documents.readers.{name}", extra="documents")


def identify(data: Any, name: str) -> tuple[str, Any]:
    """Return the format, and what its reader takes: the bytes, or their open container."""
    if not isinstance(data, bytes):
        return data.identify()
    if data.startswith(GZIP):
        data = _gunzip(data)
    if not data:
        return "txt", data
    _refuse_by_signature(data, name)
    if data.startswith(COMPOUND_FILE):
        return module("compound_file").opened(data).identify()
    if data.startswith(ZIP):
        return module("package").Package(data).identify()
    # Without its zeros and byte order mark, UTF-16 markup looks like ASCII.
    head = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if _FLAT_OFFICE.match(head):
        return module("package").from_flat_xml(data)
    return _detect_format(head, extension_of(name)), data


def _detect_format(head: bytes, extension: str) -> str:
    """Return the format. A signature outranks the extension."""
    named = _NAMED.get(extension, "")
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(b"{\\rtf"):
        return "rtf"
    if named in ("html", "log", "md", "mbox"):
        return named
    if _HTML_PAGE.match(head):
        return "html"
    if _SUBMISSION.match(head) or (named == "txt" and _FILED_DOCUMENT.match(head)):
        return "edgar"
    if named in ("txt", "xml", "eml"):
        return named
    if head.startswith(b"<?xml"):
        return "xml"
    if MAILBOX_SEPARATOR.match(b"\n" + head):
        return "mbox"
    if named == "mhtml" or (_WEB_ARCHIVE.search(head) and not _RECIPIENT.match(head)):
        return "mhtml"
    if _MAIL.match(head):
        return "eml"
    is_typed = _TYPED_TAG.search(head) and not (named or b"</PAGE>" in head)
    if is_typed and not _HTML_TAG.search(head.replace(b"<TABLE>", b"")):
        return "txt"
    if _HTML_TAG.search(head) and (head.startswith(b"<") or not extension):
        return "html"
    if named:
        raise DocumentError(
            f"The file is corrupt, or not a .{extension} file. If it is plain text, name it .txt."
        )
    return "xml" if re.match(rb"<[!\w][^@>]*>", head) else "txt"


def _refuse_by_signature(data: bytes, name: str) -> None:
    """Refuse old formats, and the small files that programs leave beside a document."""
    for signatures, (kind, remedy) in _UNREAD.items():
        if data.startswith(signatures) and b"\0" in data[:64]:
            raise refusals.unsupported(kind, remedy)
    if data.startswith(_APPLE_DOUBLE):
        raise DocumentError("The file holds only what macOS notes about another file. Ignore it.")
    if len(data) <= _LOCK_BYTES and _file_name(name).startswith("~$"):
        raise DocumentError("The file only marks another as open in Office. Ignore it.")


def _file_name(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2]


def _gunzip(data: bytes) -> bytes:
    pieces, budget = [], limits.current()
    with refusals.as_damage(OSError, zlib.error), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        while piece := file.read(refusals.MEGABYTE):
            budget.unpack(len(piece))
            pieces.append(piece)
    return b"".join(pieces)
