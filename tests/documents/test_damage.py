"""Whatever happens to a file, reading gives text or a DocumentError, and never half in silence."""

import contextlib
import gzip
import io

import pptx
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from termex.documents import formats
from termex.documents.batch import DocumentTask, Held
from termex.documents.blocks import lines_of
from termex.documents.reading import read_bytes
from termex.errors import DocumentError, FaultError
from tests.documents.binary_office import (
    BOLD,
    IN_TABLE,
    compound_file,
    doc,
    outlook_item,
    ppt,
    row_end,
    shape,
    style,
    text,
)
from tests.documents.open_xml import archive, docx, epub, open_document, paragraph, run, unpacked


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
    "a.odt": open_document(
        '<text:h text:outline-level="1">Stock</text:h><text:list><text:list-item><text:p>Rope'
        "</text:p></text:list-item></text:list><table:table><table:table-row><table:table-cell "
        'table:number-columns-repeated="2"><text:p>N</text:p></table:table-cell></table:table-row></table:table>'
    ),
    "a.epub": epub(one="<h1>Stock</h1><p>Rope</p>"),
    "a.msg": compound_file(outlook_item("Stock", body="Rope")),
    "a.log.gz": gzip.compress(b"Rope\nNets\n"),
}
# Nothing in these shows a cut.
UNSEALED = {
    "a.eml": b'Subject: =?utf-8?q?Stock?=\nContent-Type: multipart/mixed; boundary="b"\n\n--b\n'
    b"Content-Type: text/plain; charset=utf-8\n\nRope\n--b\nContent-Transfer-Encoding: base64\n"
    b"Content-Disposition: attachment; filename*=utf-8''a.txt\n\nTmV0cw==\n--b--\n",
    "a.html": b"<style>.a{font:bold 9pt x}</style><nav><a href=/>H</a></nav><table><tr><td "
    b'colspan="2" class=a>R&amp;<sup>1</sup><!-- c --><pre>N\n\n</pre></table><script>x</script>',
    "a.txt": b"<SEC-DOCUMENT>\n<DOCUMENT>\n<TYPE>8-K\n<TEXT>\nbegin 644 a\n#0V%T\nend\n</TEXT>",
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


def test_a_bug_in_a_reader_is_not_blamed_on_the_file(monkeypatch):
    def slip(data):
        raise NameError("slip")

    monkeypatch.setattr(formats.module("word.rtf"), "read", slip)
    with pytest.raises(FaultError, match=r"fault in termex.*NameError") as caught:
        read_bytes(SAMPLES["a.rtf"])
    assert not isinstance(caught.value, DocumentError)  # which is all that these tests let pass
    assert "fault in termex" in DocumentTask(len)(Held("a.rtf", SAMPLES["a.rtf"]))[1]


@pytest.mark.parametrize("name", SAMPLES | UNSEALED)
@given(choices=st.data())
def test_a_damaged_file_is_refused_or_gives_sound_blocks(name, choices):
    data = (SAMPLES | UNSEALED)[name]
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
