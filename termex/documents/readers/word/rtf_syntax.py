"""RTF's code pages, and the groups that are read whole, such as fonts, fields and objects."""

import codecs
import re
from binascii import unhexlify
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from termex.documents.embedded import Embedded
from termex.documents.readers.equations import MATH
from termex.documents.readers.paragraphs import named_layout
from termex.documents.readers.symbols import check_box, symbol_face

_ESCAPE = re.compile(r"\\'([0-9a-fA-F]{2})?|[\r\n]")
_FONT_NUMBER = re.compile(r"\\f(\d{1,10})")
_CHARSET = re.compile(r"\\fcharset(\d{1,10})")
_CODE_PAGE = re.compile(r"\\cpg(\d{1,10})")
_INNER_GROUP = re.compile(r"\{\\\*[^{}]*\}")
_CONTROL = re.compile(r"\\[a-zA-Z]+-?\d* ?|[{}\r\n]")
_STYLE_NAME = re.compile("eading|toc|TOC")
_STYLE_NUMBER = re.compile(r"\\s(\d{1,10})")
_MATH_TOKEN = re.compile(
    r"(?P<open>\{)(?:(?:\\\*)?\\m(?P<name>[a-zA-Z]+) ?)?|\}|(?:\\.|[^\\{}])+", re.S
)
_NO_CHOICE, _EMBEDDED = 25, 2
_NOT_HEXADECIMAL = bytes(set(range(256)) - set(b"0123456789abcdefABCDEF"))

_CODE_PAGE_OF_CHARSET = {
    0: 1252, 77: 10000, 78: 932, 79: 949, 80: 936, 81: 950, 85: 10006, 86: 10081, 88: 10029,
    89: 10007, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
    177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
}  # fmt: skip
_CODECS = {
    708: "iso8859-6", 10000: "mac-roman", 10001: "cp932", 10006: "mac-greek",
    10007: "mac-cyrillic", 10029: "mac-latin2", 10081: "mac-turkish", 65001: "utf-8",
    20866: "koi8-r", 50220: "iso2022_jp", 51932: "euc_jp", 54936: "gb18030", 28605: "iso8859-15",
    **{28590 + part: f"iso8859-{part}" for part in range(2, 10)},
}  # fmt: skip
# Writers older than \fcharset put the script in the font's name.
_CODE_PAGE_OF_SUFFIX = {"CE": 1250, "Cyr": 1251, "Greek": 1253, "Tur": 1254, "Baltic": 1257}


class FontEntry(NamedTuple):
    codec: str | None = None  # None leaves it to the document
    face: str = ""


NO_FONT = FontEntry()


def codec_of(code_page: int) -> str | None:
    try:
        return codecs.lookup(_CODECS.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return None


def unescape(text: str) -> str:
    """Return the bytes that a stretch of text stands for, one character each."""
    if "\\" not in text:
        return text.replace("\r", "").replace("\n", "")
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else "", text)


def font_entries(table: str) -> dict[int, FontEntry]:
    fonts = {}
    _, *pieces = _FONT_NUMBER.split(_INNER_GROUP.sub("", table))
    for number, entry in zip(pieces[::2], pieces[1::2], strict=True):
        name = _CONTROL.sub("", entry).partition(";")[0].strip()
        if stated := _CODE_PAGE.search(entry):
            code_page = int(stated[1])
        elif charset := _CHARSET.search(entry):
            code_page = _CODE_PAGE_OF_CHARSET.get(int(charset[1]), 0)
        else:
            code_page = _CODE_PAGE_OF_SUFFIX.get(name.rpartition(" ")[2], 0)
        face = symbol_face(name)
        codec = "latin-1" if face else codec_of(code_page) if code_page else None
        fonts[int(number)] = FontEntry(codec, face)
    return fonts


def style_layouts(sheet: str) -> dict[int, dict[str, int]]:
    """Return what the names of the styles say. RTF repeats all other formatting in the text."""
    layouts = {}
    for definition in _INNER_GROUP.sub("", sheet).replace("\r\n", "").split("}"):
        number = _STYLE_NUMBER.search(definition)
        if number and _STYLE_NAME.search(definition):
            layouts[int(number[1])] = named_layout(_CONTROL.sub("", definition).partition(";")[0])
    return layouts


def inserted_object(group: str) -> Iterator[Embedded]:
    """Yield the file that an object's hexadecimal data holds, by [MS-OLEDS]. A link holds none."""
    from termex.documents.readers.compound_file import integer, packaged_file

    written = _CONTROL.sub("", group) if "\\" in group else group
    digits = written.encode("latin-1").translate(None, _NOT_HEXADECIMAL)
    data, start = unhexlify(digits[: len(digits) & ~1]), 8
    for _ in range(3):  # its class, topic and item
        start += 4 + integer(data, start)
    if integer(data, 4) == _EMBEDDED:
        yield Embedded.of(*packaged_file(data[start + 4 :][: integer(data, start)], "An object"))


def equation(group: str, text_of: Callable[[str], str]) -> Any:
    """Return an equation as XML. Its control words are the names of Office Math, after an m."""
    from xml.etree.ElementTree import Element, SubElement

    path = [Element("oMath")]
    for token in _MATH_TOKEN.finditer(group):
        if token["open"]:
            path.append(SubElement(path[-1], MATH + token["name"]) if token["name"] else path[-1])
        elif token[0] == "}":
            path.pop()
        elif text := text_of(token[0]):
            SubElement(path[-1], "t").text = text
    return path[0]


def form_value(field: str) -> str:
    """Return what a check box or a drop-down list shows, still escaped."""
    values = {
        name: int(value) for name, value in re.findall(r"\\ff(type|res|defres)(\d{1,9})", field)
    }
    choice = values.get("res", _NO_CHOICE)
    choice = values.get("defres", 0) if choice == _NO_CHOICE else choice
    if values.get("type") == 1:
        return check_box(bool(choice))
    return "".join(re.findall(r"\\ffl ([^{}]*)", field)[choice : choice + 1])
