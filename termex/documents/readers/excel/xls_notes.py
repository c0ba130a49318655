"""What an .xls file holds besides its cells, by [MS-XLS]. calamine reads none of it."""

from termex.documents.blocks import Line, Role
from termex.documents.readers.compound_file import integer
from termex.documents.readers.excel.binary_cells import xls_records
from termex.documents.readers.paragraphs import plain_lines

_KINDS = _CONTINUE, _BOX, _CHART_TEXT, _HEADER, _FOOTER = 0x3C, 0x1B6, 0x100D, 0x14, 0x15
EXCEL_97 = 0x600


def notes_and_margins(workbook: bytes) -> tuple[list[Line], list[str]]:
    """Return the lines of comments, text boxes and charts, and the coded headers and footers."""
    texts, margins, missing = [], [], 0
    for kind, body in xls_records(workbook, _KINDS) if integer(workbook, 4, 2) == EXCEL_97 else ():
        if kind == _BOX:  # Its text is in the records that follow.
            missing = integer(body, 10, 2)
            texts.append("")
        elif kind == _CONTINUE and missing > 0:
            text = flagged_text(body)
            texts[-1] += text[:missing]
            missing -= len(text)
        elif kind == _CHART_TEXT:
            texts.append(flagged_text(body[3:]))
        elif kind in (_HEADER, _FOOTER):
            margins.append(flagged_text(body[2:]))
    return plain_lines("\n".join(texts).splitlines(), Role.NOTE), margins


def flagged_text(stored: bytes) -> str:
    return stored[1:].decode("utf-16-le" if integer(stored, 0, 1) & 1 else "latin-1", "replace")
