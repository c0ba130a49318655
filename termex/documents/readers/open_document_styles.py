"""Resolve the styles and list numbers of an OpenDocument file."""

from functools import cache
from typing import Any

from termex.documents.readers.html.css import points
from termex.documents.readers.numbering import Level
from termex.documents.readers.package import Element
from termex.documents.readers.paragraphs import Font, ParagraphFormat
from termex.documents.readers.symbols import symbol_face
from termex.documents.readers.word.docx_styles import number

_OASIS = "{urn:oasis:names:tc:opendocument:xmlns:"
OFFICE, TEXT, TABLE, STYLE = (f"{_OASIS}{n}:1.0}}" for n in ("office", "text", "table", "style"))
DRAW, PRESENTATION = f"{_OASIS}drawing:1.0}}", f"{_OASIS}presentation:1.0}}"
_FO = f"{_OASIS}xsl-fo-compatible:1.0}}"
_FONT = {
    f"{_FO}font-weight": ("bold", lambda value: value == "bold" or number(value) >= 600),
    f"{_FO}font-style": ("italic", lambda value: value != "normal"),
    f"{_FO}font-size": ("size", lambda value: points(value, 12.0, 12.0) or 0.0),
    f"{_FO}text-transform": ("capitals", lambda value: value == "uppercase"),
    f"{STYLE}text-underline-style": ("underline", lambda value: value != "none"),
    f"{STYLE}text-position": ("raised", lambda value: value.startswith(("sup", *"123456789"))),
    f"{STYLE}font-name": ("face", symbol_face),
    f"{TEXT}display": ("hidden", lambda value: value == "none"),
}
_LAYOUT = {
    f"{_FO}text-align": ("centered", lambda value: value == "center"),
    f"{_FO}margin-left": ("indent", lambda value: round(points(value, 12.0) or 0.0, 1)),
}
OdfProperties = dict[str, Any]


class OdfStyles:
    """The styles of some parts. A later part's outrank an earlier one's of the same name."""

    def __init__(self, *roots: Element) -> None:
        self._styles: dict[tuple[str, str | None], Element] = {}
        self._fields: dict[tuple[str, str | None], tuple[OdfProperties, OdfProperties]] = {}
        self.levels = cache(self._levels)
        self.paragraph, self.span = cache(self._paragraph), cache(self._span)
        for root in roots:
            for holder in root.iterchildren(f"{OFFICE}styles", f"{OFFICE}automatic-styles"):
                for style in holder:
                    family = style.get(f"{STYLE}family") or style.tag.removeprefix(TEXT)
                    name = None if family == "outline-style" else style.get(f"{STYLE}name")
                    self._styles[family, name] = style

    def _paragraph(self, name: str | None) -> tuple[ParagraphFormat, Font]:
        layout, font = self._fields_of("paragraph", name)
        return ParagraphFormat(**layout), Font(**font)

    def _span(self, outer: Font, name: str | None) -> Font:
        return outer._replace(**self._fields_of("text", name)[1])

    def _fields_of(self, family: str, name: str | None) -> tuple[OdfProperties, OdfProperties]:
        """Return the fields of a Layout and of a Font that the style sets."""
        key = family, name
        if key not in self._fields:
            self._fields[key] = {}, {}  # This ends a circle of styles based on each other.
            if (style := self._styles.get(key)) is not None:
                layout, font = map(
                    dict, self._fields_of(family, style.get(f"{STYLE}parent-style-name"))
                )
                for attribute, value in (item for child in style for item in child.items()):
                    for known, fields in ((_LAYOUT, layout), (_FONT, font)):
                        if attribute in known:
                            fields[known[attribute][0]] = known[attribute][1](value)
                self._fields[key] = layout, font
        return self._fields[key]

    def list_of(self, paragraph_style: str | None) -> str | None:
        style = self._styles.get(("paragraph", paragraph_style))
        return None if style is None else style.get(f"{STYLE}list-style-name")

    def _levels(self, name: str | None) -> dict[int, Level]:
        """Return the numbering of a list style, or for None that of the headings."""
        style = self._styles.get(("list-style" if name is not None else "outline-style", name))
        return dict(map(_level, () if style is None else style))


def _level(element: Element) -> tuple[int, Level]:
    level = min(number(element.get(f"{TEXT}level"), 1), 9)
    shown = range(max(level - number(element.get(f"{TEXT}display-levels"), 1), 0) + 1, level + 1)
    before, form, after = (
        element.get(f"{STYLE}num-{n}", "") for n in ("prefix", "format", "suffix")
    )
    template = before + ".".join([f"%{place}" for place in shown]) + after if form else ""
    return level - 1, Level(template, form[:1], number(element.get(f"{TEXT}start-value"), 1))
