"""What calamine lacks for .xlsb, by [MS-XLSB]: comments, drawings, and the first files' layout."""

import io
import zipfile
from collections.abc import Iterator

from termex.documents.blocks import Block, Role
from termex.documents.readers.compound_file import integer
from termex.documents.readers.drawing import drawing_blocks
from termex.documents.readers.excel.binary_cells import wide_text, xlsb_records
from termex.documents.readers.package import PackagePart
from termex.documents.readers.paragraphs import plain_lines

_SHEET, _COMMENT_TEXT = 156, 637


def notes_of(workbook: PackagePart) -> Iterator[Block]:
    for sheet in (*workbook.related("worksheet"), *workbook.related("chartsheet")):
        yield from drawing_blocks(sheet)
        for comments in sheet.related("comments"):
            for kind, _, body in xlsb_records(comments.read()):
                if kind == _COMMENT_TEXT:
                    yield from plain_lines(wide_text(body, 1).splitlines(), Role.NOTE)


def modern(workbook: PackagePart) -> bytes:
    """Return the file. Previews of Excel 2007 gave each sheet one more field, before its number."""
    stored = workbook.read()
    fixed = b"".join(
        head + (body[:4] + body[8:] + bytes(4) if kind == _SHEET and _is_early(body) else body)
        for kind, head, body in xlsb_records(stored)
    )
    if fixed == stored:
        return workbook.package.data
    package, packed = workbook.package, io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, entry in package.entries.items():
            archive.writestr(entry.filename, fixed if name == workbook.name else package.read(name))
    return packed.getvalue()


def _is_early(sheet: bytes) -> bool:
    return integer(sheet, 4) == 0  # Sheets are numbered from 1.


def sheets(workbook: PackagePart) -> Iterator[PackagePart | None]:
    for kind, _, body in xlsb_records(workbook.read()):
        if kind == _SHEET:
            yield workbook.target(wide_text(body, 12 if _is_early(body) else 8))
