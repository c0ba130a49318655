"""DrawingML: the text of shapes, tables, charts and diagrams in Word, PowerPoint and Excel."""

import re
from collections.abc import Iterator

from termex.documents.blocks import Block, Cell, Line, RawTable, Role
from termex.documents.raised import with_marks
from termex.documents.readers.equations import MATH, equation_text
from termex.documents.readers.html.html_tables import MAX_COLSPAN, span
from termex.documents.readers.numbering import spelled
from termex.documents.readers.package import MC, A, Element, PackagePart, R, is_on
from termex.documents.readers.paragraphs import plain_lines
from termex.documents.readers.symbols import from_symbol_font, inserted_symbols, symbol_face

_CHART_TAGS = ("{*}chart", "{*}relIds")
GRAPHIC_TAGS = (f"{A}tbl", *_CHART_TAGS)
_TEXT_TAGS = (f"{A}t", f"{A}br", f"{MATH}oMath")
_RUN_PROPERTIES = f"{A}rPr"
_AUTOMATIC_NUMBER = f"{A}buAutoNum"
_FORMS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_RISE = re.compile("[1-9]")
_LONG_FRACTION = re.compile(r"-?\d+\.\d{12,}(?:E-?\d+)?")
_CHART_VALUES = ("{*}strCache", "{*}strLit", "{*}multiLvlStrCache", "{*}numCache", "{*}numLit")


def text_lines(element: Element, role: Role = Role.BODY) -> list[Line]:
    texts = []
    counts: dict[str, int] = {}
    for paragraph in element.iter(f"{A}p"):
        pieces, raised = [], []
        properties: Element = None
        for node in paragraph.iter(_RUN_PROPERTIES, *_TEXT_TAGS):
            if node.tag == _RUN_PROPERTIES:
                properties = node
            elif node.tag != f"{A}t":
                pieces.append("\n" if node.tag == f"{A}br" else equation_text(node))
                raised.append(False)
            else:
                is_own = properties is not None and node.getprevious() is properties
                pieces.append(_shown(node.text or "", properties if is_own else None))
                raised.append(is_own and _RISE.match(properties.get("baseline", "")) is not None)
        text = "".join(with_marks(pieces, raised) if True in raised else pieces)
        label = _label(paragraph, counts) if text.strip() else ""
        texts += (label + text).split("\n")
    return plain_lines(texts, role)


def _label(paragraph: Element, counts: dict[str, int]) -> str:
    """Count the paragraph at its level. One with no number ends the list at that level."""
    properties = paragraph.find(f"{A}pPr")
    level = "0" if properties is None else properties.get("lvl", "0")
    scheme = None if properties is None else properties.find(_AUTOMATIC_NUMBER)
    before = counts.get(level)
    for deeper in [other for other in counts if other >= level]:
        del counts[deeper]
    if scheme is None:
        return ""
    counts[level] = before + 1 if before else span(scheme.get("startAt", ""), MAX_COLSPAN, 1)
    kind = scheme.get("type", "")
    number = spelled(counts[level], _FORMS.get(kind[:7], "1"))
    closing = ")" if "Paren" in kind else "."
    return f"({number}) " if kind.endswith("Both") else f"{number}{closing} "


def _shown(text: str, properties: Element) -> str:
    """Return a run's text as its fonts show it. Symbols have a font of their own."""
    if properties is None or not len(properties) or (len(text) > 3 and text.isascii()):
        return text
    for font in properties.iterchildren(f"{A}latin", f"{A}sym"):
        if face := symbol_face(font.get("typeface", "")):
            text = (from_symbol_font if font.tag == f"{A}latin" else inserted_symbols)(text, face)
    return text


def graphic_blocks(graphic: Element, part: PackagePart) -> list[Block]:
    if graphic.tag == f"{A}tbl":
        return [_table(graphic)]
    if diagram := part.target(graphic.get(f"{R}dm")):
        return [*text_lines(diagram.root)]
    if chart := part.target(graphic.get(f"{R}id")):
        return [*_chart_lines(chart)]
    return []


def drawing_blocks(sheet: PackagePart) -> Iterator[Block]:
    for part in sheet.related("drawing"):
        for fallback in list(part.root.iter(f"{MC}Fallback")):
            fallback.clear()
        yield from text_lines(part.root)
        for graphic in part.root.iter(_CHART_TAGS):
            yield from graphic_blocks(graphic, part)


def _table(table: Element) -> RawTable:
    return RawTable(
        [
            [
                Cell(text_lines(cell), _span(cell, "gridSpan"), _span(cell, "rowSpan"))
                for cell in row.iterchildren(f"{A}tc")
                if not (is_on(cell.get("hMerge")) or is_on(cell.get("vMerge")))
            ]
            for row in table.iterchildren(f"{A}tr")
        ]
    )


def _span(cell: Element, name: str) -> int:
    return span(cell.get(name, ""), MAX_COLSPAN, 1)


def _rounded(value: str) -> str:
    """Round a stored number to the 15 digits that Excel shows."""
    return f"{float(value):.15g}" if _LONG_FRACTION.fullmatch(value) else value


def _chart_lines(chart: PackagePart) -> list[Line]:
    """Return titles, then the names and values of the series. Series share their categories."""
    lists = [
        tuple(_rounded(value.text or "") for value in values.iter("{*}v"))
        for values in chart.root.iter(_CHART_VALUES)
    ]
    lists += [(name.text or "",) for name in chart.root.iterfind(".//{*}tx/{*}v")]
    # Charts added in Office 2016 keep their data in another form.
    lists += [(name.text or "",) for name in chart.root.iterfind(".//{*}txData/{*}v")]
    lists += [
        tuple(point.text or "" for point in dimension.iter("{*}pt"))
        for dimension in chart.root.iter("{*}strDim", "{*}numDim")
    ]
    lines = text_lines(chart.root)
    lines += plain_lines(text for texts in dict.fromkeys(lists) for text in texts)
    for shapes in chart.related("chartUserShapes"):
        lines += text_lines(shapes.root)
    return lines
