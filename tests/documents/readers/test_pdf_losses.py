"""What a PDF shows is given as text, or else the user is told."""

import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

import termex
from termex.cli import main
from tests.documents.readers.test_pdf import PROSE, grid, lines, pdf, read, together

BAR, BLOCK = "50 240 500 50 re f", "50 0 500 700 re f"


def with_unnamed_glyph(before, shape, after):
    """Return a file whose line has, between two texts, a glyph that only its shape tells."""
    line = f"BT 72 700 Td /A 10 Tf ({before}) Tj /B 10 Tf (\\001) Tj /A 10 Tf ({after}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</A<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/B 5 0 R>>>>>>",
        f"<</Length {len(line)}>>stream\n{line}\nendstream",
        "<</Type/Font/Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[.001 0 0 .001 0 0]"
        "/FirstChar 1/LastChar 1/Widths[600]/Encoding<</Differences[1/g7]>>"
        "/CharProcs<</g7 6 0 R>>>>",
        f"<</Length {len(shape) + 9}>>stream\n600 0 d0\n{shape}\nendstream",
    ]
    body = "".join(f"{n} 0 obj{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF".encode()


def picture(canvas):
    image = io.BytesIO()
    Image.new("L", (20, 20), 200).save(image, "png")
    canvas.drawImage(ImageReader(image), 20, 20, 570, 750)


@pytest.mark.parametrize(
    ("before", "shape", "after", "text"),
    [("Score: ", BAR, "0.93", "Score: −0.93"), ("An e", BLOCK, "cient pump", "An efficient pump")],
)
def test_a_glyph_is_recovered_by_its_shape_or_its_word(before, shape, after, text):
    document = termex.read(with_unnamed_glyph(before, shape, after))
    assert (document.text, document.notes) == (text, [])


def test_a_glyph_that_cannot_be_read_is_shown_and_counted_and_gives_no_number():
    document = termex.read(with_unnamed_glyph("Score: ", BLOCK, "0.93"))
    assert document.text == "Score: �0.93"
    assert document.notes == ["1 character of the PDF could not be read, and is shown as �."]
    for place in ({"label": "Score"}, {"pattern": r"(\d\.\d+)"}):
        (record,) = termex.facts(document, {"facts": {"it": {**place, "type": "decimal"}}})
        assert record.evidence[0].status == "ambiguous"


def test_a_scanned_page_among_others_is_named(tmp_path, capsys):
    (tmp_path / "a.pdf").write_bytes(pdf(lines(PROSE), picture, lines()))
    (tmp_path / "rules.toml").write_text('[facts.fee]\nlabel = "Fee"')
    for command in (["extract"], ["text"], ["outline"], ["facts", str(tmp_path / "rules.toml")]):
        assert main([*command, str(tmp_path / "a.pdf")]) == 0
        assert "page 2 is a picture with no text" in capsys.readouterr().err


def test_a_picture_under_its_text_is_no_scan():
    assert read(together(picture, lines(PROSE, PROSE))).notes == []


def test_garbled_text_is_reported():
    shifted = "".join(letter if letter == " " else chr(ord(letter) - 29) for letter in PROSE)
    assert "looks garbled" in read(lines(shifted, shifted)).notes[0]
    assert read(lines(PROSE, "Příliš žluťoučký kůň", "12,5 13,7 14,9")).notes == []


@pytest.mark.parametrize("step", [1, -1])
def test_a_column_of_labels_is_paired_with_a_column_of_values(step):
    def labels(canvas):
        for number, text in enumerate(["Subtotal:", "Tax:", "Total:"]):
            canvas.drawRightString(400, 500 - 14 * number, text)

    def values(canvas):
        for number, text in enumerate(["100.00", "20.00", "120.00"]):
            canvas.drawRightString(500, 500 - 14 * number, text)

    first, second = [labels, values][::step]
    (table,) = read(together(first, lines(PROSE), second)).tables
    assert table.rows == [["Subtotal:", "100.00"], ["Tax:", "20.00"], ["Total:", "120.00"]]
    assert not table.parent_labels(1)


def test_an_address_is_not_paired_with_the_fields_beside_it():
    fields = lines("Invoice 20240017", "Date 03/05/2024", "Tel 0100 000 0000", left=300)
    document = read(together(lines("Bill to:", "Example Ltd", "Leeds"), fields))
    assert document.text.startswith("Bill to:\n\nExample Ltd\n\nLeeds")


def test_the_line_above_a_grid_is_its_header():
    def header(canvas):
        canvas.setFont("Helvetica-Bold", 10)
        for left, text in ((66, "PRODUCT"), (286, "COUNT"), (356, "PRICE")):
            canvas.drawString(left, 605, text)

    rows = [["Rope", "15", "75.00"], ["Tar", "2", "9.00"]]
    document = read(
        together(lines(PROSE), header, grid(rows, ("GRID", (0, 0), (-1, -1), 1, "#000")))
    )
    assert document.cell(row="Tar", column="PRICE") == "9.00"
    assert document.sections == []
