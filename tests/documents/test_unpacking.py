"""Files within files, and the formats that are made of other files."""

import base64
import io
from struct import pack

import pypdfium2
import pytest

import termex
from termex.documents.embedded import MAX_DEPTH
from termex.documents.readers.compound_file import opened
from termex.documents.readers.excel import xlsb
from termex.documents.readers.excel.xls_notes import notes_and_margins
from termex.documents.readers.package import Package
from termex.documents.reading import read_bytes
from termex.errors import DocumentError
from tests.documents.binary_office import compound_file, doc, packaged, ppt, shape
from tests.documents.open_xml import archive, docx, epub, paragraph, unpacked

NETS = docx(paragraph("Nets"))


def in_docx(inner, name="oleObject1.bin"):
    return archive(unpacked(docx(paragraph("Rope"))) | {f"word/embeddings/{name}": inner})


def in_rtf(inner):
    data = pack("<3I", 0x501, 2, 1) + b"\0" + pack("<3I", 0, 0, len(inner)) + inner
    return rb"{\rtf1 Rope{\object{\*\objdata %b}}}" % data.hex("\n", 39).encode()


@pytest.mark.parametrize(
    "data",
    [
        in_docx(NETS, "a.docx"),
        in_docx(doc("Nets\r")),
        in_docx(compound_file({"Package": NETS})),
        in_docx(compound_file(packaged("a.txt", b"Nets"))),
        in_docx(compound_file(packaged("a.zip", archive({"in/a.docx": NETS})))),
        doc("Rope\r", objects={"_1": packaged("a.docx", NETS), "_2": {"\3OCXNAME": b"x"}}),
        ppt([[shape("Rope")]], inserted=doc("Nets\r")),
        in_rtf(doc("Nets\r")),
        in_rtf(packaged("a.txt", b"Nets")["\1Ole10Native"][4:]),
        b'<html>Rope<iframe srcdoc="<p>Nets</p>">No frames</iframe>',
    ],
    ids=range(10),
)
def test_an_embedded_document_is_read(data):
    document = termex.read(data)
    assert (document.text, document.left_out) == ("Rope\n\nNets", [])


def test_the_attachment_of_a_pdf():
    pdf, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    pdf.new_page(9, 9)
    pdf.new_attachment("a.docx").set_data(NETS)
    pdf.save(file)
    assert termex.read(file.getvalue()).text == "Nets"


def test_an_embedded_workbook_becomes_a_file_of_its_own():
    stream = bytes(range(256)) * 20
    inner = opened(compound_file({"Workbook": stream, "MBD1": {"Workbook": b"other"}}))
    alone = opened(inner.data)
    assert (alone.workbook, list(alone.storages())) == (stream, [])


def test_the_boxes_and_charts_of_an_old_workbook():
    records = [(0x809, b"\0\6"), (0x1B6, pack("<10xH", 4)), (0x3C, b"\0Ro"), (0x3C, b"\1p\0e\0")]
    records += [(0x3C, b"\0runs"), (0x100D, b"\0\0\4\0Nets"), (0x14, b"\3\0\0Top")]
    lines, margins = notes_and_margins(b"".join(pack("<2H", k, len(b)) + b for k, b in records))
    assert ([line.text for line in lines], margins) == (["Rope", "Nets"], ["Top"])


def test_what_is_left_out_is_counted_in_the_summary(tmp_path):
    (tmp_path / "a.docm").write_bytes(in_docx(compound_file({"VisioDocument": b"x"})))
    (tmp_path / "b.dotx").write_bytes(in_docx(NETS[:300], "cut.docx"))
    records = termex.read_folder(tmp_path)
    assert [record.text_content for record in records] == ["Rope", "Rope"]
    _, count, first, second = records.summary.lines()
    assert count == "2 embedded files were left out."
    assert "a.docm > oleobject1.bin: The file is a Visio drawing" in first
    assert "b.dotx > cut.docx: The file is truncated" in second


def test_depth_has_a_limit():
    data = NETS
    for _ in range(MAX_DEPTH):
        data = in_docx(data)
    assert termex.read(data).text.endswith("Nets")
    deeper = termex.read(in_docx(data))
    assert "Nets" not in deeper.text
    assert f"more than {MAX_DEPTH} files deep" in deeper.left_out[0]


def test_embedded_text_counts_towards_the_limit():
    assert termex.read(in_docx(NETS), max_characters=10).text == "Rope\n\nNets"
    with pytest.raises(DocumentError, match="more than 9 characters"):
        termex.read(in_docx(NETS), max_characters=9)


def test_a_book_is_read_in_the_order_of_its_spine():
    book = termex.read(epub(b="<title/><p>One</p>", a="<title>Book</title><p>Two</p>"))
    assert (book.body_text, book.running) == ("One\n\nTwo", ["Book"])


def test_a_sealed_book_is_named():
    seal = '<e><CipherReference URI="OPS/text/a%20a.xhtml"/></e>'
    with pytest.raises(DocumentError, match="encrypted"):
        termex.read(archive(unpacked(epub(a="x")) | {"META-INF/encryption.xml": seal}))


def test_word_as_one_xml_file():
    parts = "".join(
        f'<pkg:part pkg:name="/{name}">'
        + (
            f"<pkg:binaryData>{base64.b64encode(data).decode()}</pkg:binaryData>"
            if data == NETS
            else f"<pkg:xmlData>{data.decode()}</pkg:xmlData>"
        )
        + "</pkg:part>"
        for name, data in (unpacked(in_docx(NETS)) | {"docProps/a.xml": b"<a>Ann</a>"}).items()
    )
    flat = f'<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">{parts}</pkg:package>'
    assert read_bytes(flat.encode(), "a.xml").text == "Rope\n\nNets"


def test_a_full_submission_gives_the_filing_and_its_exhibits():
    documents = [
        ("8-K", "a.htm", "<XBRL>\n<html><P>Rope</P></html>\n</XBRL>"),
        ("EX-99", "b.txt", "Nets\n<PAGE>\nFloats"),
        ("GRAPHIC", "c.jpg", "begin 644 c.jpg\n#0V%T\nend"),
        ("XML", "R1.htm", "<html>Rope</html>"),
    ]
    data = "<SEC-DOCUMENT>\n<SEC-HEADER>\nFORM TYPE: 8-K\n</SEC-HEADER>\n" + "".join(
        "<DOCUMENT>\n<TYPE>{}\n<FILENAME>{}\n<TEXT>\n{}\n</TEXT>\n</DOCUMENT>\n".format(*document)
        for document in documents
    )
    document = read_bytes(data.encode(), "a.txt")
    assert document.text.split("\n\n") == ["Rope", "Nets", "Floats", "FORM TYPE: 8-K"]
    assert document.running == ["FORM TYPE: 8-K"]
    with pytest.raises(DocumentError, match="truncated"):
        read_bytes(data.encode()[:-30], "a.txt")


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\xdb\xa5-\0" + bytes(99), "older than Word 6"),
        (b"\xffWPC" + bytes(99), "WordPerfect"),
        (compound_file({"PersistentStorage Directory": b"x"}), "PowerPoint 95"),
    ],
    ids=["word", "wordperfect", "powerpoint"],
)
def test_an_old_format_is_named(data, kind):
    with pytest.raises(DocumentError, match=f"{kind}.*does not read"):
        read_bytes(data, "a.doc")


def test_a_binary_workbook_from_before_its_layout_settled():
    def record(kind, body):
        return bytes([kind & 0x7F | 0x80, kind >> 7, len(body)]) + body

    def wide(text):
        return pack("<I", len(text)) + text.encode("utf-16-le")

    def links(kind, target):
        return f'<Links><Link Id="a" Type="x/{kind}" Target="{target}"/></Links>'

    names = wide("a") + wide("Stock")
    files = {
        "_rels/.rels": links("officeDocument", "xl/workbook.bin"),
        "xl/workbook.bin": record(156, pack("<3I", 0, 0, 1) + names),
        "xl/_rels/workbook.bin.rels": links("worksheet", "a.bin"),
        "xl/a.bin": b"",
        "xl/_rels/a.bin.rels": links("comments", "b.bin"),
        "xl/b.bin": record(635, b"x") + record(637, b"\0" + wide("Rope")),
    }
    workbook = Package(archive(files)).main
    settled = record(156, pack("<2I", 0, 1) + names + bytes(4))
    assert unpacked(xlsb.modern(workbook))["xl/workbook.bin"] == settled
    assert [line.text for line in xlsb.notes_of(workbook)] == ["Rope"]
