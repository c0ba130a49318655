import pickle
from pathlib import Path

import pytest
import xlsxwriter
from reportlab.pdfgen.canvas import Canvas

import termex
from termex.errors import OptionError, TermexError
from termex.results import Column
from termex.run.notes import Notes
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions
from tests.documents.open_xml import docx, paragraph
from tests.sources.tables import read_all, saved, strings, texts, write

FILING = (
    "<p><b>PART I</b></p><p><b>Item 1. Business</b></p><p>We sell rope.</p>"
    "<p><b>Item 1A. Risk Factors</b></p><p>Rope rots.</p>"
    "<p><b>PART II</b></p><p><b>Item 5. Market</b></p><p>None.</p>"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("filing.html").write_text(FILING)
    Path("memo.docx").write_bytes(docx(paragraph("Mend nets."), footer=paragraph("Harbour Ltd")))
    Path("torn.rtf").write_text(r"{\rtf1 Half")


def test_errors_and_running_text_are_never_counted():
    bad = []
    (rows,), messages = read_all(["memo.docx", "torn.rtf"], on_error=bad.append)
    assert (rows.texts, [row.source for row in bad]) == (["Mend nets."], ["torn.rtf"])
    assert messages[0].startswith("1 read, 0 empty, 1 failed")


@pytest.mark.parametrize("section", ["item1a", "Risk Factors", "parti/item1a"])
def test_a_section_limits_the_text_and_documents_without_it_are_reported(section):
    (rows,), messages = read_all(["filing.html", "memo.docx"], section=section, mapping="10-K")
    assert rows.texts == ["Rope rots."]
    assert "1 without the section" in messages[0]
    assert messages[1] == f'memo.docx: The document has no section "{section}".'


def test_faulty_options_fail_before_any_file_is_read():
    with pytest.raises(OptionError, match="section is blank"):
        StoredSource(["."], ReadOptions(section=" ")).parts()
    with pytest.raises(TermexError, match=r"absent\.toml"):
        StoredSource(["."], ReadOptions(mapping="absent.toml")).parts()


def test_a_row_says_where_it_came_from():
    saved(Path("a.csv"), "text\nOne cat sat.\n")
    saved(Path("b.csv"), "text\nTwo cats sat.\nThree cats sat.\n")
    (_, second), _ = read_all(["a.csv", "b.csv"])
    assert (second.numbers[1], second.origin(1)) == (3, ("b.csv", ", row 2"))

    pages = Canvas("paged.pdf")
    for text in ("Rope is sold.", "Nets are mended."):
        pages.drawString(72, 400, text)
        pages.showPage()
    pages.save()
    (rows,), _ = read_all(["filing.html", "paged.pdf"], Selection(cited=True), mapping="10-K")
    assert rows.texts == texts(["filing.html", "paged.pdf"])
    assert rows.origin(0, rows.texts[0].index("Rope rots")) == (
        "filing.html",
        ", Item 1A. Risk Factors",
    )
    assert rows.origin(1, rows.texts[1].index("Nets")) == ("paged.pdf", ", page 2")


@pytest.mark.parametrize("kind", ["csv", "txt"])
def test_parts_read_elsewhere_add_up_to_the_whole(kind):
    for number in range(3):
        saved(Path(f"{number}.{kind}"), f"Export\n\nid,text\n1,{'many words ' * 30_000}{number}\n")
    whole, messages = read_all([f"*.{kind}"])
    with Notes() as notes, StoredSource([f"*.{kind}"]) as source:
        assert [file.name for file in source.files()] == [f"{n}.{kind}" for n in range(3)]
        parts = pickle.loads(pickle.dumps(source.parts(3)))
        found = [text for part in parts for rows in part.rows(None) for text in strings(rows)]
    assert len(parts) > 1
    assert found == [text for rows in whole for text in strings(rows)]
    assert list(notes) == messages


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.db", "a.html"])
def test_a_source_that_is_read_twice_gives_the_same_rows_and_speaks_once(name):
    bad = []
    if name == "a.html":
        saved(Path(name), "<p>One cat sat.</p>")
    elif name == "a.csv":
        saved(Path(name), "id,text\n1,One cat sat.\nid,text\n2,Two,cats,sat\n3,A dog sat.\n")
    else:
        write(name, [Column("id"), Column("text")], [("1", "One cat sat on the mat.")])
    with Notes() as notes, StoredSource([name], None, Selection(keep=None)) as source:
        source.on_error = bad.append
        source.hold()
        first = [(batch.strings(), batch.rows) for batch in source.batches()]
        said, errors = list(notes), list(bad)
        if not source.can_be_reread():
            Path(name).unlink()
        assert [(batch.strings(), batch.rows) for batch in source.batches()] == first != []
    assert (list(notes), bad) == (said, errors) and said
    assert len(errors) == source.can_be_reread() == (name == "a.csv")


def test_a_column_that_only_a_later_table_has_passes_through():
    saved(Path("a.csv"), "id,text\n1,One cat sat.\n")
    saved(Path("b.csv"), "text,region\nTwo cats sat.,north\n")
    with StoredSource(["a.csv", "b.csv"], None, Selection(keep=None)) as source:
        assert [column.name for column in source.kept] == ["id", "region"]
        assert [rows.kept for rows in source.rows()] == [[["1"], [None]], [[None], ["north"]]]


@pytest.mark.parametrize("name", ["cp1250.txt", "sheet.xlsx"])
def test_a_file_gives_the_same_terms_as_a_table_and_as_a_document(name):
    lines = ["The pump from Łódź failed.", "Mr Wałęsa sent the fuel pump to Łódź."]
    saved(Path("cp1250.txt"), "\n".join(lines), "cp1250")
    with xlsxwriter.Workbook("sheet.xlsx") as book:
        sheet = book.add_worksheet("1")
        sheet.write("A1", lines[0])
        sheet.merge_range("A2:A3", lines[1])
    table, document = (
        termex.extract(texts(name, format=format), threshold=1) for format in (None, "documents")
    )
    assert sorted(table) == sorted(document)
    assert dict(table)["Łódź"] == 2
