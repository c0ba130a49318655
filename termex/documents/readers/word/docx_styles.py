"""Resolve the formatting that a .docx paragraph or run inherits from its styles."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from termex.documents.readers.package import Element, is_on, parse
from termex.documents.readers.paragraphs import (
    LEAST_RISE,
    TWIPS_PER_POINT,
    Font,
    ParagraphFormat,
    changed,
    heading_level,
    named_layout,
)
from termex.documents.readers.symbols import symbol_face

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = f"{W}val"

_SWITCHES = {f"{W}b": "bold", f"{W}i": "italic", f"{W}caps": "capitals", f"{W}vanish": "hidden"}
_POINTS_PER_UNIT = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "pi": 12}
_SIZE, _UNDERLINE, _FONTS = f"{W}sz", f"{W}u", f"{W}rFonts"
_SCRIPT, _RISE = f"{W}vertAlign", f"{W}position"
_ALIGNMENT, _INDENT, _OUTLINE = f"{W}jc", f"{W}ind", f"{W}outlineLvl"
_LIST, _LIST_FIELDS = f"{W}numPr", {f"{W}numId": "list_id", f"{W}ilvl": "list_depth"}

DocxProperties = dict[str, Any]


def is_set(switch: Element) -> bool:
    """Say whether an on/off element is there and on."""
    return switch is not None and is_on(switch.get(VALUE, "1"))


class DocxStyles:
    """Resolves formatting: defaults, then table, paragraph and run styles, then direct."""

    def __init__(self, root: Element) -> None:
        self._elements: dict[str | None, Element] = {}
        self._default_id = None
        self._inherited: dict[str | None, tuple[DocxProperties, DocxProperties]] = {}
        for style in root.iterchildren(f"{W}style"):
            self._elements[style.get(f"{W}styleId")] = style
            if is_on(style.get(f"{W}default")) and style.get(f"{W}type") == "paragraph":
                self._default_id = style.get(f"{W}styleId")
        self._defaults = (
            _layout_fields(root.iterfind(f"{W}docDefaults/{W}pPrDefault/{W}pPr/*")),
            _font_fields(root.iterfind(f"{W}docDefaults/{W}rPrDefault/{W}rPr/*")),
        )

    def paragraph(
        self, properties: Element, table_style: str | None
    ) -> tuple[ParagraphFormat, Font]:
        """Return the layout of a paragraph, and the font that its runs start from."""
        direct = {} if properties is None else _layout_fields(properties)
        style = value_of(properties, "pStyle") or self._default_id
        layers = self._defaults, self._fields(table_style), self._fields(style)
        layouts, fonts = zip(*layers, strict=True)
        layout = ParagraphFormat(**layouts[0] | layouts[1] | layouts[2] | direct)
        return layout, Font(**fonts[0] | fonts[1] | fonts[2])

    def run(self, properties: Element, font: Font) -> Font:
        direct = _font_fields(properties)
        if style := value_of(properties, "rStyle"):
            # A switch that both styles set is off, as italics within italics are upright.
            inherited = {
                name: value != getattr(font, name) if name in _SWITCHES.values() else value
                for name, value in self._fields(style)[1].items()
            }
            direct = inherited | direct
        return changed(font, **direct) if direct else font

    def _fields(
        self, style_id: str | None, heirs: tuple = ()
    ) -> tuple[DocxProperties, DocxProperties]:
        if style_id in self._inherited:
            return self._inherited[style_id]
        if style_id in heirs:  # a circle of styles based on each other
            return {}, {}
        style = self._elements.get(style_id) if style_id else None
        if style is None:
            return named_layout(style_id or ""), {}
        layout, font = self._fields(value_of(style, "basedOn"), (*heirs, style_id))
        layout = layout | named_layout(value_of(style, "name") or "")
        layout |= _layout_fields(style.iterfind(f"{W}pPr/*"))
        font = font | _font_fields(style.iterfind(f"{W}rPr/*"))
        self._inherited[style_id] = layout, font
        return layout, font


@lru_cache(maxsize=4)  # Documents made from one template share their styles, byte for byte.
def styles_of(part: bytes) -> DocxStyles:
    return DocxStyles(parse(part or b"<styles/>"))


def first_child(parent: Element, tag: str) -> Element:
    """Return the first child with a tag. `find` is slow for one that comes early."""
    for child in () if parent is None else parent:
        if child.tag == tag:
            return child
    return None


def value_of(parent: Element, name: str) -> str | None:
    child = first_child(parent, W + name)
    return None if child is None else child.get(VALUE)


def number(text: str | None, default: int = 0) -> int:
    try:
        return int(text) if text else default
    except ValueError:
        return default


def _font_fields(properties: Iterable[Element]) -> DocxProperties:
    fields: DocxProperties = {}
    for element in properties:
        tag = element.tag
        if tag in _SWITCHES:
            fields[_SWITCHES[tag]] = is_set(element)
        elif tag == _SIZE:
            fields["size"] = _points(element.get(VALUE), 2)
        elif tag == _UNDERLINE:
            fields["underline"] = element.get(VALUE, "none") != "none"
        elif tag == _FONTS and (name := element.get(f"{W}ascii")):
            fields["face"] = symbol_face(name)
        elif tag == _SCRIPT:
            fields["raised"] = element.get(VALUE) == "superscript"
        elif tag == _RISE and 2 * _points(element.get(VALUE), 2) >= LEAST_RISE:
            fields["raised"] = True
    return fields


def _layout_fields(properties: Iterable[Element]) -> DocxProperties:
    fields: DocxProperties = {}
    for element in properties:
        tag = element.tag
        if tag == _ALIGNMENT:
            fields["centered"] = element.get(VALUE) == "center"
        elif tag == _INDENT and (left := element.get(f"{W}left") or element.get(f"{W}start")):
            fields["indent"] = _points(left, TWIPS_PER_POINT)
        elif tag == _LIST:
            fields |= {
                _LIST_FIELDS[e.tag]: number(e.get(VALUE)) for e in element if e.tag in _LIST_FIELDS
            }
        elif tag == _OUTLINE:
            fields["level"] = heading_level(number(element.get(VALUE), 9))
    return fields


def _points(length: str | None, units_per_point: int) -> float:
    """Read a length such as `24` or `12pt`."""
    length = length or ""
    try:
        if scale := _POINTS_PER_UNIT.get(length[-2:]):
            return float(length[:-2]) * scale
        return float(length) / units_per_point
    except ValueError:
        return 0.0
