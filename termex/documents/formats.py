"""Tell a file's format from its content and name, and hand it to its reader."""

import gzip
import io
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from termex.documents import refusals
from termex.documents.blocks import Block
from termex.errors import DocumentError, TermexError
from termex.extras import require

READERS = {
    "doc": "termex.documents.readers.doc",
    "docx": "termex.documents.readers.docx",
    "html": "termex.documents.readers.html",
    "log": "termex.documents.readers.log",
    "md": "termex.documents.readers.markdown",
    "mhtml": "termex.documents.readers.mhtml",
    "pdf": "termex.documents.readers.pdf",
    "ppt": "termex.documents.readers.ppt",
    "pptx": "termex.documents.readers.pptx",
    "rtf": "termex.documents.readers.rtf",
    "txt": "termex.documents.readers.txt",
    "xlsx": "termex.documents.readers.xlsx",
    "xml": "termex.documents.readers.xml",
}
_SYNONYMS = {"htm": "html", "xhtml": "html"}
# A web archive is read only where it poses as another format, as wikis' Word exports do.
EXTENSIONS = tuple(sorted({*READERS, *_SYNONYMS} - {"mhtml"}))

_SIGNED_FORMATS = {"doc", "docx", "pdf", "ppt", "pptx", "rtf", "xlsx"}
ZIP = b"PK\x03\x04"
_CONTAINERS = {
    b"\xd0\xcf\x11\xe0": "termex.documents.readers.compound_file",
    ZIP: "termex.documents.readers.package",
}
_APPLE_DOUBLE = b"\0\5\x16\7"  # `._report.pdf`, left on shared drives and in archives
_LOCK_BYTES = 165
_GZIP = b"\x1f\x8b"
_MOST_BYTES_PER_CHARACTER = 4
_PROLOGUE = rb"\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->).)*+-->\s*)*+"
_HTML_PAGE = re.compile(_PROLOGUE + rb"<(?:!doctype\s+html|html)[\s>]", re.I | re.S)
_HTML_TAG = re.compile(
    rb"<(?:html|head|body|meta|div|p|h[1-6]|table|br|span|font|ul|ol|b|i|a|pre)[\s>/]", re.I
)
_WEB_ARCHIVE = re.compile(rb"^content-type:\s*multipart/related", re.I | re.M)


def extension_of(name: str) -> str:
    """Return the extension in lower case, with no dot: `pdf` for both `a.PDF` and `a.pdf.gz`."""
    file_name = _file_name(name).lower()
    stem, dot, extension = file_name.removesuffix(".gz").rpartition(".")
    if dot and stem:
        return extension
    return "gz" if file_name.endswith(".gz") else ""


def read_blocks(data: bytes, name: str = "", max_characters: int | None = None) -> list[Block]:
    """Return the blocks of a file in any format. Whatever is wrong with it is a DocumentError.

    Plain text that cannot fit `max_characters` is refused before it is read.
    """
    try:
        if data.startswith(_GZIP):
            data = _gunzip(data)
        if not data:
            return []
        _refuse_companion(data, name)
        kind, content = identify(data, extension_of(name))
        if (
            max_characters
            and kind in ("txt", "log", "md")
            and len(data) > _MOST_BYTES_PER_CHARACTER * (max_characters + 1)
        ):
            raise refusals.too_long(max_characters)
        return reader_of(kind)(content)
    except (TermexError, MemoryError):
        raise
    except EOFError:
        raise refusals.truncated() from None
    except RecursionError:
        raise DocumentError("The file's content is nested too deeply. Simplify it.") from None
    except Exception as error:  # Parsers fail on damaged input in ways that they do not list.
        raise refusals.corrupt(str(error) or type(error).__name__) from error


def reader_of(kind: str) -> Callable[[Any], list[Block]]:
    return _module(READERS[kind]).read


def identify(data: bytes, extension: str) -> tuple[str, Any]:
    """Return a key of READERS, and what that reader takes: the bytes, or their open container."""
    if container := _CONTAINERS.get(data[:4]):
        return _module(container).identify(data)
    return _detect_format(data, _SYNONYMS.get(extension, extension)), data


def _detect_format(data: bytes, named: str) -> str:
    """A signature outranks the format that the extension names."""
    # Without its zeros and byte order mark, UTF-16 markup looks like ASCII.
    head = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(b"{\\rtf"):
        return "rtf"
    if named in ("html", "log", "md"):
        return named
    if _HTML_PAGE.match(head):
        return "html"
    if named in ("txt", "xml"):
        return named
    return _detect_markup(head, named)


def _refuse_companion(data: bytes, name: str) -> None:
    """Name the small files that programs leave beside a document, under its extension."""
    if data.startswith(_APPLE_DOUBLE):
        raise DocumentError("The file holds only what macOS notes about another file. Ignore it.")
    if len(data) <= _LOCK_BYTES and _file_name(name).startswith("~$"):
        raise DocumentError("The file only marks another as open in Office. Ignore it.")


def _file_name(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2]


def _detect_markup(head: bytes, named: str) -> str:
    if head.startswith(b"<?xml"):
        return "xml"
    if _WEB_ARCHIVE.search(head):
        return "mhtml"
    if _HTML_TAG.search(head) and (head.startswith(b"<") or not named):
        return "html"
    if named in _SIGNED_FORMATS:
        raise DocumentError(
            f"The file is corrupt, or not a .{named} file. If it is plain text, name it .txt."
        )
    return "xml" if re.match(rb"<[!\w][^@>]*>", head) else "txt"


def _gunzip(data: bytes) -> bytes:
    pieces = []
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as archive:
        while piece := archive.read(refusals.MEGABYTE):
            pieces.append(piece)
            if archive.tell() > refusals.MAX_UNPACKED_BYTES:
                raise refusals.unpacks_too_far()
    return b"".join(pieces)


@cache
def _module(name: str) -> Any:
    return require(name, extra="documents")
