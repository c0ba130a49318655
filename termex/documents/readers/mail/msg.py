"""Outlook items, by [MS-OXMSG]: the subject, the body, then the attachments.

extract-msg is under the GPL, and python-oxmsg reads neither a body in RTF nor an attached message.
"""

import struct
from collections.abc import Iterator
from functools import partial

from termex.documents import formats, refusals
from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.compound_file import CompoundFile, integer
from termex.documents.readers.mail import eml
from termex.documents.readers.word.rtf_syntax import codec_of
from termex.extras import require

_SUBJECT, _PLAIN, _RTF, _HTML = "0037", "1000", "1009", "1013"
_ATTACHED, _FILE_NAMES = "3701", ("3707", "3704", "3001")
_MESSAGE_CODE_PAGE, _INTERNET_CODE_PAGE = 0x3FFD0003, 0x3FDE0003
_BINARY, _OBJECT, _NARROW, _WIDE = "0102", "000d", "001e", "001f"


def read(item: CompoundFile) -> list[BlockOrFile]:
    codecs = _codecs(item)
    codec = codecs.get(_MESSAGE_CODE_PAGE) or codecs.get(_INTERNET_CODE_PAGE)
    subject = _text(item, _SUBJECT, codec)
    body = _body(item, subject, codec, codecs.get(_INTERNET_CODE_PAGE))
    return [*eml.subject_lines(subject), *body, *_attached(item, codec)]


def _codecs(item: CompoundFile) -> dict[int, str | None]:
    """Return the encodings that the message's properties name.

    Each fixed property takes 16 bytes, after a header of 32, or 24 in an attached message.
    """
    table = item.read("__properties_version1.0")
    entries = struct.iter_unpack("<I4xI4x", table[len(table) % 16 :])
    wanted = _MESSAGE_CODE_PAGE, _INTERNET_CODE_PAGE
    return {tag: codec_of(value) for tag, value in entries if tag in wanted}


def _stream(item: CompoundFile, tag: str, kind: str) -> bytes:
    return item.read(f"__substg1.0_{tag}{kind}")


def _text(item: CompoundFile, tag: str, codec: str | None) -> str:
    if wide := _stream(item, tag, _WIDE):
        return wide.decode("utf-16-le", "replace").rstrip("\0")
    narrow = _stream(item, tag, _NARROW) or _stream(item, tag, _BINARY)
    return eml.decoded(narrow.rstrip(b"\0"), codec)


def _body(
    item: CompoundFile, subject: str, codec: str | None, html_codec: str | None
) -> list[BlockOrFile]:
    body = eml.body_blocks(_text(item, _HTML, html_codec), subject, is_html=True)
    body = body or eml.body_blocks(_text(item, _PLAIN, codec), subject, is_html=False)
    if body or not (packed := _stream(item, _RTF, _BINARY)):
        return [*body]
    decompress = require("compressed_rtf", extra="documents").decompress
    with refusals.as_damage(Exception):  # It raises nothing more exact.
        rtf = (
            packed[16 : 16 + integer(packed, 4)] if packed[8:12] == b"MELA" else decompress(packed)
        )
    return formats.reader_of("rtf")(rtf) if b"{" in rtf else []


def _attached(item: CompoundFile, codec: str | None) -> Iterator[Embedded]:
    for storage, attachment in item.storages():
        if storage.startswith("__attach"):
            names = (_text(attachment, tag, codec) for tag in _FILE_NAMES)
            name = next(filter(None, names), "An attachment")
            if inner := dict(attachment.storages()).get(f"__substg1.0_{_ATTACHED}{_OBJECT}"):
                yield Embedded.of(f"{name}.msg", inner)
            else:
                name = name.replace("smime.p7m", "smime.eml")  # A signed message is kept as MIME.
                yield Embedded(name, partial(_stream, attachment, _ATTACHED, _BINARY))
