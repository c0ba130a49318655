"""Whatever happens to a file, reading gives text or a DocumentError, and never half in silence."""

import contextlib
import gzip
import io

import pptx
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from termex.documents.blocks import lines_of
from termex.documents.reading import read_bytes
from termex.errors import DocumentError
from tests.documents.binary_office import BOLD, IN_TABLE, doc, ppt, row_end, shape, style, text
from tests.documents.open_xml import archive, docx, paragraph, run, unpacked


def workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:B2", "Rope")
        sheet.write("C3", 0.5, book.add_format({"num_format": "0%"}))
    return file.getvalue()


def deck():
    file, slides = io.BytesIO(), pptx.Presentation()
    slides.slides.add_slide(slides.slide_layouts[0]).shapes.title.text = "Rope"
    slides.save(file)
    return file.getvalue()


SAMPLES = {
    "a.doc": doc(
        text("Stock\r", style=1),
        text("Rope\x07", paragraph=IN_TABLE),
        row_end(0, 900),
        "Nets\x02\r",
        styles=[style(built_in=1, run=BOLD)],
        footnote="Source\r",
        header="Top\r",
    ),
    "a.docx": docx(
        paragraph(run("Stock", '<w:sz w:val="30"/>'), '<w:outlineLvl w:val="0"/>')
        + f"<w:tbl><w:tr><w:tc>{paragraph('Rope')}</w:tc></w:tr></w:tbl>"
    ),
    "a.ppt": ppt([[shape("Stock", kind=0), shape("Rope")]], notes=[shape("Nets")]),
    "a.pptx": deck(),
    "a.rtf": rb"{\rtf1{\fonttbl{\f0\fcharset0 A;}}{\b Stock}\par\trowd\cellx9\intbl R\cell\row N}",
    "a.xlsx": workbook(),
    "a.xml": b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "x">]><r><a>Rope &e;</a><b>N</b></r>',
    "a.log.gz": gzip.compress(b"Rope\nNets\n"),
}


def damaged(data, draw):
    """Overwrite a few bytes, mostly where the file holds something."""
    data = bytearray(data)
    places = [place for place, byte in enumerate(data) if byte not in (0, 0xFF)]
    for _ in range(draw(st.integers(1, 4))):
        place = draw(st.sampled_from(places))
        patch = draw(st.binary(min_size=1, max_size=4) | st.sampled_from([b"\xff" * 4, b"9" * 9]))
        data[place : place + len(patch)] = patch
    return bytes(data)


@pytest.mark.parametrize("name", SAMPLES)
@given(choices=st.data())
def test_a_cut_file_is_refused_or_whole(name, choices):
    data = SAMPLES[name]
    with contextlib.suppress(DocumentError):
        cut = read_bytes(data[: choices.draw(st.integers(8, len(data) - 1))], name)
        assert cut.text == read_bytes(data, name).text


@pytest.mark.parametrize("name", SAMPLES)
def test_half_a_file_is_called_truncated(name):
    with pytest.raises(DocumentError, match="truncated"):
        read_bytes(SAMPLES[name][: len(SAMPLES[name]) // 2], name)


@pytest.mark.parametrize("name", SAMPLES)
@given(choices=st.data())
def test_a_damaged_file_is_refused_or_gives_sound_blocks(name, choices):
    data = SAMPLES[name]
    if data.startswith(b"PK"):  # A checksum would catch any damage before the reader saw it.
        parts = unpacked(data)
        read = [part for part in parts if "Layout" not in part and "docProps" not in part]
        part = choices.draw(st.sampled_from(read))
        data = archive(parts | {part: damaged(parts[part], choices.draw)})
    else:
        data = damaged(data, choices.draw)
    with contextlib.suppress(DocumentError):
        document = read_bytes(data, name)
        assert all(line.text == line.text.strip() != "" for line in lines_of(document.blocks))
        assert len(document.text.encode()) < 10_000
        assert isinstance(document.to_dict(), dict)
