"""XML: a line for each element that holds text. Attributes, comments and scripts are left out."""

import re
from collections.abc import Iterator
from functools import cache
from html.entities import name2codepoint
from typing import Any

from lxml import etree

from termex.documents import refusals
from termex.documents.blocks import Block
from termex.documents.decoding import decode
from termex.documents.readers.package import Element
from termex.documents.readers.paragraphs import plain_lines
from termex.errors import DocumentError

_INLINE = {"b", "i", "u", "em", "strong", "sub", "sup", "span", "hi", "bold", "italic", "emphasis"}
_UNSHOWN = ("{*}script", "{*}style", "{*}binData", "{*}binaryData", "{*}instrText", "{*}delText")
_ESCAPED_HTML = re.compile(r"</(?:p|a|div|span|li|td|b|i|em|strong|h[1-6])>|<br ?/?>", re.I)
# Word saves as XML too, and cuts its words into runs at will.
_WORD_PARAGRAPHS = {
    "{http://schemas.microsoft.com/office/word/2003/wordml}p",
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}p",
}


class _Offline(etree.Resolver):
    """Answers each request for a DTD with HTML's entities, so no file or address is opened."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        return self.resolve_string(_html_entities(), context)


@cache
def _html_entities() -> str:
    return "".join(
        f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if code > 0x7F
    )


def read(data: bytes) -> list[Block]:
    markup = decode(data).strip("\0\ufeff \t\r\n")
    if not markup:
        return []
    root = _parse(markup)
    etree.strip_elements(root, *_UNSHOWN, with_tail=False)
    blocks: list[Block] = []
    for text in _texts(root):
        if "<" in text and _ESCAPED_HTML.search(text):  # Feeds and exports hold HTML as text.
            from termex.documents.readers.html import read_markup

            blocks += read_markup(text)
        else:
            blocks += plain_lines(re.split(r"\n\s*\n", text) if "\n" in text else [text])
    return blocks


def _parse(markup: str) -> Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        load_dtd=True,
        resolve_entities="internal",
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_Offline())
    try:
        return etree.fromstring(markup.encode(), parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity reference loop" in error.msg:
            raise DocumentError("The file's entities expand too far. Remove them.") from None
        if "Excessive depth" in error.msg:
            raise RecursionError from None
        if "Premature end" in error.msg:
            raise refusals.truncated() from None
        raise refusals.corrupt(error.msg) from None


def _texts(root: Element) -> Iterator[str]:
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if not len(element):
            if element.text:
                yield element.text
        elif element.tag in _WORD_PARAGRAPHS:
            walk.skip_subtree()
            yield "".join(map(_word_text, element.iter("{*}t", "{*}tab", "{*}br", "{*}p")))
        elif (element.text or "").strip() or any((child.tail or "").strip() for child in element):
            walk.skip_subtree()
            yield _mixed_text(element)


def _word_text(element: Element) -> str:
    return (element.text or "") if element.tag.endswith("}t") else " "


def _mixed_text(paragraph: Element) -> str:
    """Join text and the elements within it. A tag parts two words unless it is known as inline."""
    pieces = [""]
    parted = False
    for event, element in etree.iterwalk(paragraph, events=("start", "end")):
        name = element.tag.rpartition("}")[2]
        parted |= name not in _INLINE
        if name in ("p", "para", "li", "item", "title"):
            pieces.append("\n\n")
        text = element.text if event == "start" else element is not paragraph and element.tail
        if text:
            if parted and text[0].isalnum() and pieces[-1][-1:] not in "([“‘\"'/-":
                pieces.append(" ")
            pieces.append(text)
            parted = False
    return "".join(pieces)
