"""E-mail in MIME: the subject, one version of the body, then the attachments."""

import email
import re
from collections.abc import Iterator
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header
from email.message import Message
from typing import Any, NoReturn

from termex.decoding import decode, encode
from termex.documents import formats, refusals
from termex.documents.blocks import Block, Line, Role
from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.mail.quotes import MailQuotes, Purpose, unflowed, with_header_quoted
from termex.documents.readers.paragraphs import plain_lines

_REPLIES, _FORWARDS = "re|aw|sv|antw|odp", "fwd?|wg|tr|rv|enc|doorst"
_REPLY = re.compile(rf"(?:\s*(?:{_REPLIES}|{_FORWARDS})(?:\[\d+\])? ?:\s)+", re.I)
# A list or a mail server may put its tag first: "[EXTERNAL] FW: Order".
_PURPOSE = re.compile(rf"(?:\s*\[[^]]*\])*\s*(?:({_REPLIES})|{_FORWARDS})(?:\[\d+\])? ?:", re.I)
# The header as far as a field that only programs write, after any lines of an archive's own.
_HEADER = re.compile(
    rb"(?>(?:.*\n){0,10}?(?=(?:from|to|date|subject|received|\w+-[\w-]+):))"
    rb"((?:[^\r\n].*\n){0,2000})(?=content-[\w-]+:|mime-version:|message-id:)",
    re.I,
)
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]+:|[ \t]|\Z)", re.M)
_PADDING = re.compile(rb"=[ \t]++(?=\r?\n)")  # which a server may add to quoted-printable lines
_FOLD = re.compile(r"\r?\n[ \t]")
_EXTENSIONS = {"text/plain": "txt", "text/html": "html", "text/xml": "xml", "text/csv": "csv"}
_FOR_PROGRAMS = ("-signature", "-status", "-notification", "-headers", "applefile")


class _MimePart(Message):
    """A part of a message, which corrects what the library's parser would get wrong."""

    def get(self, name: str, failobj: Any = None) -> Any:
        """Return a header. An encoding is stripped, or the library would not know "base64 "."""
        value = super().get(name, failobj)
        return value.strip() if isinstance(value, str) else value

    def get_boundary(self, failobj: Any = None) -> Any:
        boundary = super().get_boundary()
        return failobj if boundary is None else _FOLD.sub(" ", boundary)

    def get_content_maintype(self) -> str:
        """Return the type, but hide an encoded message, which must be decoded before parsing."""
        kind, encoding = super().get_content_maintype(), self.get("content-transfer-encoding")
        is_encoded = str(encoding).lower() in ("base64", "quoted-printable")
        return "application" if kind == "message" and is_encoded else kind


def read(data: bytes) -> list[BlockOrFile]:
    return _message(parsed(data))


def parsed(data: bytes) -> Message:
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    data = _PADDING.sub(b"=", data).lstrip(b"\xef\xbb\xbf \t\r\n")
    if header := _HEADER.match(data):
        # The parser would end the header at a line that is no field, so that continues the last.
        data = _STRAY_LINE.sub(b" ", header[1]) + data[header.end() :]
    with refusals.as_damage(ValueError, TypeError):  # on a boundary that cannot be decoded
        return email.message_from_bytes(data, _MimePart)


def is_cut(message: Message) -> bool:
    return any(isinstance(fault, CloseBoundaryNotFoundDefect) for fault in message.defects)


def decoded(data: bytes, charset: str | None) -> str:
    try:
        # Mail programs say Latin-1 of Windows-1252.
        return decode(data, "cp1252" if charset == "iso-8859-1" else charset, "strict")
    except ValueError:  # It states a wrong charset.
        return decode(data)


def payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def subject_lines(subject: str) -> list[Line]:
    """Return the subject as a heading. "Re:" says nothing about it, and is running matter."""
    start = reply.end() if (reply := _REPLY.match(subject)) else 0
    return plain_lines([subject[:start]], Role.RUNNING) + plain_lines([subject[start:]], level=1)


def body_blocks(text: str, subject: str, *, is_html: bool) -> list[Block]:
    purpose = _purpose(subject)
    if is_html:
        return formats.module("html.markup").read_markup(text, MailQuotes(purpose))
    if purpose is Purpose.FORWARD:
        text = with_header_quoted(text)
    return formats.module("txt").read(encode(text))


def _purpose(subject: str) -> Purpose:
    if not (match := _PURPOSE.match(subject)):
        return Purpose.UNKNOWN
    return Purpose.REPLY if match[1] else Purpose.FORWARD


def _message(message: Message) -> list[BlockOrFile]:
    subject = _header(message.get("subject", ""))
    parts = sorted(_parts(message, subject), key=lambda item: isinstance(item, Embedded))
    rest = [Embedded("The end of the message", _truncated)] * is_cut(message)
    return [*subject_lines(subject), *parts, *rest]


def _truncated() -> NoReturn:
    raise refusals.truncated()


def _parts(part: Message, subject: str) -> Iterator[BlockOrFile]:
    kind = part.get_content_type()
    children: Any = part.get_payload() if part.is_multipart() else ()
    if kind.endswith(_FOR_PROGRAMS):
        return
    if kind == "multipart/encrypted":
        raise refusals.encrypted()
    if kind == "multipart/alternative" and children:
        # The last version is the richest. An invitation's calendar follows its text.
        versions = (
            list(_parts(c, subject))
            for c in children[::-1]
            if c.get_content_subtype() != "calendar"
        )
        with_text = (v for v in versions if not all(isinstance(item, Embedded) for item in v))
        yield from next(with_text, None) or _parts(children[-1], subject)
    elif children:
        for child in children:
            yield from _message(child) if kind.startswith("message/") else _parts(child, subject)
    elif kind.startswith("message/"):
        yield Embedded.of("attachment.eml", payload(part))
    else:
        yield from _leaf(part, kind, subject)


def _leaf(part: Message, kind: str, subject: str) -> Iterator[BlockOrFile]:
    with refusals.as_damage(ValueError, TypeError):  # on a parameter that cannot be decoded
        name, charset = _header(part.get_filename("")), part.get_content_charset()
    data = payload(part)
    # A multipart whose boundary never comes is plain text.
    if not name and kind.startswith(("text/plain", "text/html", "text/enriched", "multipart/")):
        text = decoded(data, charset)
        if kind == "text/plain" and str(part.get_param("format")).lower() == "flowed":
            text = unflowed(text, deletes_space=str(part.get_param("delsp")).lower() == "yes")
        yield from body_blocks(text, subject, is_html=kind == "text/html")
    elif not kind.startswith(("image/", "audio/", "video/")):
        name = name or f"attachment.{_EXTENSIONS.get(kind, 'bin')}"
        is_text = charset and kind in _EXTENSIONS and not data.startswith((b"%PDF", b"PK", b"{"))
        yield Embedded(name, lambda: encode(decoded(data, charset)) if is_text else data)


def _header(value: Any) -> str:
    try:
        pieces = decode_header(_FOLD.sub(" ", value) if isinstance(value, str) else value)
    except (HeaderParseError, ValueError):
        return str(value)
    return "".join([p if isinstance(p, str) else decoded(p, charset) for p, charset in pieces])
