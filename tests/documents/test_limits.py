import mmap
import subprocess
import sys

import pytest

import termex
from termex.documents import limits, refusals
from termex.errors import DocumentError, OptionError
from tests.documents.open_xml import docx, paragraph


def test_millions_of_empty_paragraphs_are_refused_unparsed():
    with pytest.raises(DocumentError, match="more than 5,000,000 XML elements"):
        termex.read(docx("<w:p/>" * (refusals.MAX_ELEMENTS + 1)))


def test_notes_within_notes_are_refused():
    with pytest.raises(DocumentError, match="nested more than 20 deep"):
        termex.read(b"{\\rtf1 " + b"{\\footnote a " * 20_000 + b"}" * 20_001)


@pytest.mark.parametrize("data", [b"Rope and nets", b"<p>Rope and nets", docx(paragraph("a" * 13))])
def test_characters(data):
    assert len(termex.read(data, max_characters=13).text) == 13
    with pytest.raises(DocumentError, match="more than 12 characters"):
        termex.read(data, max_characters=12)


@pytest.mark.parametrize(
    "data",
    [docx(paragraph("a")), b"<p>a" * 40_000, b"{\\rtf1" + b" a\\par" * 40_000 + b"}"],
    ids=["docx", "html", "rtf"],
)
def test_time(data):
    with pytest.raises(DocumentError, match="more than 1e-09 seconds"):
        termex.read(data, timeout=1e-9)


def test_memory(monkeypatch):
    monkeypatch.setattr(limits, "_SECONDS_BETWEEN_LOOKS", -1)
    budget = limits.Budget(memory_limit=50)
    budget.check()
    with mmap.mmap(-1, 200 << 20) as hoard:  # New pages: the heap may hold enough that is free.
        for _ in range(200):
            hoard.write(b"x" * (1 << 20))
        with pytest.raises(DocumentError, match="more than 50 MB"):
            budget.check()


def test_a_limit_is_checked():
    with pytest.raises(OptionError, match="timeout cannot be 0"):
        termex.read(b"Rope", timeout=0)


def test_the_outline_command_has_them_too(tmp_path):
    (tmp_path / "a.md").write_text("# Rope and nets")
    command = [sys.executable, "-m", "termex", "outline", tmp_path / "a.md", "--max-characters=5"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode and "a.md: The file has more than 5 characters" in run.stderr
