# cython: language_level=3
"""XML: a line for each element that holds text. Attributes, comments and scripts are left out."""

import re
from functools import lru_cache
from html.entities import html5

from lxml import etree

from termex.decoding import decode
from termex.documents import refusals
from termex.documents.blocks import Block, Line
from termex.documents.raised import with_marks
from termex.documents.readers.package import PARSING, Element, require_few_elements
from termex.documents.readers.paragraphs import plain_lines, tidy
from termex.errors import DocumentError

_INLINE = {"b", "i", "u", "em", "strong", "sub", "span", "hi", "bold", "italic", "emphasis"}
_RAISED = ("sup", "superscript")
_BLOCKS = {"p", "para", "li", "item", "title"}
_TAG_MARK = "\0"  # No XML holds it.
_MARK_BETWEEN_WORDS = re.compile(r"""(?<![\0(\[“‘"'/-])\0++(?=[^\W_])""")
_PROPERTIES = "{urn:schemas-microsoft-com:office:office}*"
_UNSHOWN = ("{*}binData", "{*}binaryData", "{*}instrText", "{*}delText", _PROPERTIES)
_CODE = re.compile(r"[{=]|\w\(")
# XML forbids control characters, yet exports of databases hold them.
_CONTROLS = bytes(32 if 0 < byte < 32 and byte not in b"\t\n\r" else byte for byte in range(256))
_OUTSIDE_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([\w.-]++);")
_ENTITY = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|" + _OUTSIDE_ENTITY.pattern, re.S)
_DECLARATION = re.compile(rb"<!ENTITY\s+([\w.-]+)")
_BLANK_LINE = re.compile(r"\n\s*\n")
_ESCAPED_HTML = re.compile(r"</(?:p|a|div|span|li|td|b|i|em|strong|h[1-6])>|<br ?/?>", re.I)
# Word saves as XML too, and cuts its words into runs at will.
_WORD_PARAGRAPHS = {
    "{http://schemas.microsoft.com/office/word/2003/wordml}p",
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}p",
}


def read(data: bytes) -> list[Block]:
    markup = decode(data).encode().strip(b"\0 \t\r\n")
    if not markup:
        return []
    root = _parse(_without_outside_entities(markup))
    for element in list(root.iter(*_UNSHOWN, "{*}script", "{*}style")):
        # What is no code is data, such as a style of beer.
        if not element.tag.endswith(("script", "style")) or _CODE.search(element.text or ""):
            element.clear(keep_tail=True)
    blocks: list[Block] = []
    texts: list[str] = []
    _gather(root, texts)
    for text in texts:
        if "<" in text and _ESCAPED_HTML.search(text):  # Feeds and exports hold HTML as text.
            from termex.documents.readers.html.markup import read_markup

            blocks += read_markup(text)
        elif "\n" in text:
            blocks += plain_lines(_BLANK_LINE.split(text))
        elif text := tidy(text):
            blocks.append(Line(text))
    return blocks


def _parse(markup: bytes, recover: bool = False) -> Element:
    options = PARSING | {"resolve_entities": "internal", "load_dtd": False, "no_network": True}
    parser = etree.XMLParser(encoding="utf-8", recover=recover, **options)
    require_few_elements(markup)
    try:
        return etree.fromstring(markup, parser)
    except etree.XMLSyntaxError as error:
        if (without_controls := markup.translate(_CONTROLS)) != markup:
            return _parse(without_controls)
        if {entry.domain_name for entry in parser.error_log} == {"NAMESPACE"} and not recover:
            return _parse(markup, recover=True)  # An undeclared prefix changes no text.
        if "amplification" in error.msg or "entity reference loop" in error.msg:
            raise DocumentError("The file's entities expand too far. Remove them.") from None
        if "Excessive depth" in error.msg:
            raise refusals.too_deep() from None
        if "Premature end" in error.msg or not markup.endswith(b">"):
            raise refusals.truncated() from None
        raise refusals.corrupt(error.msg) from None


def _without_outside_entities(markup: bytes) -> bytes:
    """Replace the entities of DTDs, which are never opened. An unknown one is a space."""
    if not _OUTSIDE_ENTITY.search(markup):
        return markup
    declared = set(_DECLARATION.findall(markup))

    def settled(match: re.Match[bytes]) -> bytes:
        if match[1] is None or match[1] in declared:
            return match[0]
        return b"".join([b"&#%d;" % ord(each) for each in html5.get(f"{match[1].decode()};", " ")])

    return _ENTITY.sub(settled, markup)


def _gather(element: Element, texts: list[str]) -> None:
    """Add the text of each element that is a paragraph, or that holds no other."""
    if element.tag in _WORD_PARAGRAPHS:
        parts = list(element.iter("{*}t", "{*}tab", "{*}br", "{*}p"))
        texts.append("".join(with_marks([*map(_word_text, parts)], [*map(_is_raised, parts)])))
        return
    children = element[:]
    tails = "".join([child.tail or "" for child in children])
    if (element.text or "").strip() or tails.strip():
        text = _mixed_text(element)
        if _TAG_MARK in text:
            text = _MARK_BETWEEN_WORDS.sub(" ", text).replace(_TAG_MARK, "")
        texts.append(text)
        return
    for child in children:
        if len(child):
            _gather(child, texts)
        elif text := child.text:
            texts.append(text)


def _word_text(element: Element) -> str:
    return (element.text or "") if element.tag.endswith("}t") else " "


def _is_raised(element: Element) -> bool:
    script = element.find("../{*}rPr/{*}vertAlign")
    return script is not None and "superscript" in script.values()


def _mixed_text(element: Element) -> str:
    """Join text and the elements within it, with a mark at each tag that may part two words."""
    pieces, raised = [element.text or ""], [False]
    for child in element:
        gap = _gap(child.tag)
        inner = _mixed_text(child) if len(child) else child.text or ""
        pieces += gap + inner + gap, child.tail or ""
        raised += child.tag.rpartition("}")[2] in _RAISED, False
    return "".join(with_marks(pieces, raised) if True in raised else pieces)


@lru_cache(maxsize=1024)
def _gap(tag: str) -> str:
    name = tag.rpartition("}")[2]
    return "" if name in _INLINE or name in _RAISED else "\n\n" if name in _BLOCKS else _TAG_MARK
