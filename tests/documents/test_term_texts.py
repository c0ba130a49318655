from pathlib import Path

import pytest

from termex.documents.term_texts import TermTexts
from termex.errors import OptionError, TermexError
from tests.documents.open_xml import docx, paragraph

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
    texts = TermTexts(["memo.docx", "torn.rtf"])
    assert list(texts) == [("memo.docx", "Mend nets.")]
    assert [name for name, _ in texts.problems] == ["torn.rtf"]
    assert (texts.summary.read, texts.summary.failed, texts.summary.total) == (1, 1, 2)


@pytest.mark.parametrize("section", ["item1a", "Risk Factors", "parti/item1a"])
def test_a_section_limits_the_text_and_documents_without_it_are_reported(section):
    texts = TermTexts(["filing.html", "memo.docx"], section=section, mapping="10-K")
    assert list(texts) == [("filing.html", "Rope rots.")]
    assert texts.problems == [("memo.docx", f'The document has no section "{section}".')]
    assert "1 without the section" in texts.summary.lines()[0]


def test_faulty_options_fail_before_any_file_is_read():
    with pytest.raises(OptionError, match="section is blank"):
        TermTexts(".", section=" ")
    with pytest.raises(TermexError, match=r"absent\.toml"):
        TermTexts(".", mapping="absent.toml")
