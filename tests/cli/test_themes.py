import csv
from pathlib import Path

import lxml.html
import openpyxl
import pytest

from termex.outputs.destination import Destination
from tests.cli.running import ROOT, TICKETS, termex_fixture  # noqa: F401

REVIEWS = ROOT / "examples" / "reviews.csv"


def test_per_row_gives_each_row_whole_with_words_of_that_row(termex):
    header, *rows = termex("themes", TICKETS, "--per-row", "--exact").rows
    assert header == ("id", "opened", "product", "text", "Theme", "Because")
    with TICKETS.open(encoding="utf-8", newline="") as file:
        assert [list(row[:4]) for row in rows] == list(csv.reader(file))[1:]
    for *_, text, theme, because in rows:
        assert bool(theme) == bool(text.strip())
        assert bool(because) == (theme not in ("", "Other"))
        assert all(words in text for words in because.split(", "))


def test_because_shows_a_negation_and_a_like_word(termex):
    Path("rows.csv").write_text("text,Theme\nIt really hasn't arrived.,a\nMy package is wet.,b\n")
    Path("book.csv").write_text('Theme,Terms\nDelivery,"parcel, not arrived"\n')
    assert termex(
        "themes", "rows.csv", "--column", 1, "--codebook", "book.csv", "--per-row"
    ).rows == [
        ("text", "Theme_2", "Theme", "Because"),
        ("It really hasn't arrived.", "a", "Delivery", "hasn't arrived"),
        ("My package is wet.", "b", "Delivery", "package"),
    ]


def test_a_workbook_is_edited_and_labels_later_rows(termex):
    termex("themes", TICKETS, "--where", "opened<2025-12", "-o", "book.xlsx")
    december = "themes", TICKETS, "--where", "opened=2025-12", "--codebook", "book.xlsx"
    before = termex(*december, "--per-row", "--keep", "id").rows
    book = openpyxl.load_workbook("book.xlsx")
    old, book.active["A2"] = book.active["A2"].value, "=Renamed"
    book.active["A2"].data_type = "s"
    book.save("book.xlsx")
    after = termex(*december, "--per-row", "--keep", "id", "--exact").rows
    assert [row[1] for row in after] == [row[1].replace(old, "=Renamed") for row in before]
    termex(*december, "-o", "book.csv")
    assert "=Renamed" in {row[0] for row in termex(*december[:-1], "book.csv", "--exact").rows}


def test_ratings_and_groups(termex):
    header, *rows = termex("themes", REVIEWS, "--rating", "rating", "--by", "rating").rows
    assert header == ("rating_2", "Theme", "Rows", "Share", "Terms", "Example", "Rating")
    assert all(float(row[0]) == float(row[-1]) for row in rows if row[2] != "0")


def test_the_terminal_shows_shares_and_first_terms(termex, monkeypatch):
    monkeypatch.setattr(Destination, "is_terminal", True)
    monkeypatch.setenv("COLUMNS", "80")
    header, _, *lines = termex("themes", TICKETS, "--top", 6).out.splitlines()
    assert header.split() == ["Theme", "Rows", "Share", "Terms"] and len(lines) == 7
    shown = termex("themes", TICKETS, "--top", 6, "--by", "opened", "--every", "month")
    assert shown.out.split("\n")[0].split()[1] == "2025-12" and "of 12 months" in shown.err


def test_a_page_holds_users_text_as_text(termex):
    Path("book.csv").write_text("Theme,Terms\n<b>$rows</b>,refund\n")
    termex("themes", TICKETS, "--codebook", "book.csv", "-o", "page.html")
    page = lxml.html.parse("page.html")
    assert page.findtext(".//h1") == "Top themes in tickets.csv"
    assert page.findtext(".//noscript//li").startswith("<b>$rows</b>: ")


@pytest.mark.parametrize("flags", [[], ["--by", "product"]])
def test_a_chart_is_saved(termex, flags):
    termex("themes", TICKETS, "--where", "opened>=2025-06", *flags, "-o", "chart.svg")
    picture = Path("chart.svg").read_text("utf-8")
    assert "firmware update" in picture and "where opened&gt;=2025-06" in picture


def test_a_folder_of_documents_is_labelled(termex):
    Path("book.csv").write_text("Theme,Terms\nInsurance,policy\n")
    flags = "--codebook", "book.csv", "--per-row", "--keep", "file_path"
    rows = termex("themes", ROOT / "examples" / "policies", *flags).rows
    assert {row[1] for row in rows[1:]} == {"Insurance"}


@pytest.mark.parametrize(
    ("book", "message"),
    [
        ("Theme,Terms\nA,fee\n,tax\n", 'book.csv, line 3: "tax" has no theme'),
        ("Theme,Terms\nA,fee\nB,the\n", 'book.csv, line 3: "the" has only small words'),
        ("Theme,Terms\nA,fee\nB,tax\nC,parcel, courier\n", "(line 4)"),
        ("Theme,Words\nA,fee\n", 'no column "Terms"'),
        ("Theme,Terms\nOther,fee\n", "no theme with terms"),
    ],
)
def test_a_faulty_codebook_is_named_with_its_line(termex, book, message):
    Path("book.csv").write_text(book)
    result = termex("themes", TICKETS, "--codebook", "book.csv", "-o", "out.csv")
    assert result.status and message in result.err and not Path("out.csv").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--per-row", "--by", "product"], "Leave out --by"),
        (["--learn"], "Add --codebook"),
        (["--where", "id<1010"], "at least 30 rows"),
        (["-o", "themes.tbx"], ".tbx"),
        (["--codebook", "book.csv", "-o", "book.csv", "--overwrite"], "book.csv"),
    ],
)
def test_mistakes_are_named(termex, flags, message):
    Path("book.csv").write_text(book := "Theme,Terms\nA,fee\n")
    result = termex("themes", TICKETS, *flags)
    assert result.status and message in result.err
    assert Path("book.csv").read_text() == book
