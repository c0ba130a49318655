"""Web archives, which Word and many wikis also save under the extension .doc."""

from termex.documents import refusals
from termex.documents.blocks import Block
from termex.documents.readers.html.markup import read_page
from termex.documents.readers.mail import eml


def read(data: bytes) -> list[Block]:
    archive = eml.parsed(data)
    if eml.is_cut(archive):
        raise refusals.truncated()
    blocks: list[Block] = []
    for part in archive.walk():
        if part.get_content_type() == "text/html":
            blocks += read_page(eml.decoded(eml.payload(part), part.get_content_charset()))
    return blocks
