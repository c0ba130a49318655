"""EDGAR's full submissions: the filing, its exhibits, then the header as running matter."""

import binascii
import re
from functools import partial

from termex.documents import refusals
from termex.documents.blocks import Role
from termex.documents.embedded import BlockOrFile, Embedded
from termex.documents.readers.paragraphs import plain_lines

_FIELD = re.compile(rb"<(TYPE|FILENAME)>([^\r\n<]*)")
_WRAPPER = re.compile(rb"\s*(?:<(XBRL|XML|PDF)>\s*)?")
_HTML = re.compile(rb"<(?:html|body|div|font|br|td|p)[\s>/]", re.I)
_TAG = re.compile(r"<[^>]*>")
# Pictures, and the copies of the filing that EDGAR makes for programs.
_COPIES = re.compile(rb"GRAPHIC|XML|JSON|ZIP|EXCEL|EX-10[01]\..*")


def read(data: bytes) -> list[BlockOrFile]:
    header, *documents = data.split(b"<DOCUMENT>")
    found: list[BlockOrFile] = []
    kinds = set()
    for document in documents:
        envelope, _, rest = document.partition(b"<TEXT>")
        text, end, _ = rest.rpartition(b"</TEXT>")
        if not end:
            raise refusals.truncated()
        fields = {name: value.strip() for name, value in _FIELD.findall(envelope)}
        kind = fields.get(b"TYPE", b"")
        name = (fields.get(b"FILENAME") or kind).decode("latin-1")
        is_copy = _COPIES.fullmatch(kind) or (kind in kinds and name.lower().endswith(".pdf"))
        kinds.add(kind)
        if not is_copy:
            found.append(_document(name, text))
    lines = _TAG.sub(" ", header.split(b"-HEADER>", 1)[-1].decode("latin-1")).splitlines()
    return [*found, *plain_lines(lines, Role.RUNNING)]


def _document(name: str, text: bytes) -> Embedded:
    wrapper = _WRAPPER.match(text)
    if wrapper and wrapper[1]:
        text = text[wrapper.end() :].rstrip().removesuffix(b"</%b>" % wrapper[1])
    if text.lstrip().startswith(b"begin 6"):
        return Embedded(name, partial(_uudecoded, text))
    is_xml = name.lower().endswith(".xml")
    extension = "xml" if is_xml else "html" if _HTML.search(text) else "txt"
    return Embedded.of(f"{name.rpartition('.')[0] or name}.{extension}", text)


def _uudecoded(text: bytes) -> bytes:
    lines = text.strip().splitlines()[1:-1]
    with refusals.as_damage(binascii.Error):
        # The first character of a line gives its length, and some writers add to its end.
        return b"".join([binascii.a2b_uu(x[: ((x[0] - 32 & 63) * 4 + 5) // 3]) for x in lines if x])
