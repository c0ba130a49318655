from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from termex.documents.blocks import lines_of
from termex.documents.reading import read_bytes
from termex.documents.term_texts import term_texts

FULL = "The harbour master keeps a record of every ship that enters or leaves the Old"


def paragraphs(text, name="a.txt"):
    return [line.text for line in lines_of(read_bytes(text.encode(), name).blocks)]


@pytest.mark.parametrize(
    "source",
    [
        f"{FULL}\nPort by day.",
        f"    {FULL.replace(' ', '  ', 7)}\n    Port by day.",
        f"{FULL}\n\nPort by day.",
        f"<html><p>{FULL}<br>Port by day.",
        f"<html><pre>{FULL}\nPort by day.</pre>",
    ],
)
def test_wrapped_prose_is_one_line(source):
    assert paragraphs(source, "") == [f"{FULL} Port by day."]


@pytest.mark.parametrize(
    "text",
    [
        "Example Rope Company\n12 Harbour Road\nLeith",
        "fuel pump\nwater pump\nspare oars",
        "Insured: Example Inc.      Agent: none\nPremium: $5",
        "def area(width, height, depth, margin, padding, scale):\n    return width * height",
        "> the first line of a quoted message runs up to the margin of\n> the page",
    ],
)
def test_addresses_lists_forms_and_code_stay_as_typed(text):
    assert paragraphs(text) == [text]


def test_the_items_of_a_list_stay_apart():
    items = ["the ability of the company to keep its staff; and", "the price of rope in the north"]
    assert paragraphs("".join(f"<li>{item}" for item in items), "a.html") == items


def test_the_whole_text_stays_as_printed():
    document = termex.read(f"{FULL}\nPort by day.".encode())
    assert len(document.contents) == 1
    assert document.text == f"{FULL}\nPort by day."


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.txt", "Fee: $8,400¹"),
        ("a.txt", "Fee: $8,400[1]"),
        ("a.md", "Fee: $8,400<sup>1</sup>"),
        ("a.md", "Fee: $8,400[^1]\n\n[^1]: Before tax."),
        ("a.md", "| | 2024¹ |\n|-|-|\n| Fee[^a] | $8,400[^a] |\n\n[^a]: Before tax."),
    ],
)
def test_a_notes_mark_in_plain_text_or_markdown_is_no_digit(name, source):
    rules = {"facts": {"fee": {"label": "Fee", "type": "money"}}}
    assert termex.facts(read_bytes(source.encode(), name), rules)[0]["fee"] == 8400


def test_cells_are_found_past_their_marks():
    page = "<html><table><tr><td><td>2024<sup>a</sup><td>2023<tr><td>Rope<sup>b</sup><td>1,332"
    document = termex.read(f"{page}<sup>a,b</sup><td>5<tr><td>Tar<td>1<td>2</table>".encode())
    assert document.cell(row="Rope", column="2024") == "1,332ᵃ,ᵇ"
    assert document.tables[0].header_count == 1


def test_typed_text_is_cited_by_its_sections():
    contents = "1. Fees ........ 1\n2. Law ......... 1\n\n"
    clauses = [
        f"{title}.  The  tenant shall  pay for all of the rope that he\n     uses."
        for title in ("1. Fees", "2. Law")
    ]
    document = termex.read((contents + "\n\n".join(clauses)).encode())
    ((text, marks),) = term_texts(None, True, document)
    assert text == document.body_text
    assert marks == [(text.index("1. Fees."), "1. Fees."), (text.index("2. Law."), "2. Law.")]


PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "     ",
        "\t",
        "\f",
        "-----",
        "____",
        ".....",
        "$",
        "1,200",
        "(5)",
        "--",
    ),
    *(
        "2024",
        "1.",
        "1.1",
        "(a)",
        "ARTICLE I",
        "Rope",
        "Total:",
        "Governing Law.",
        "of the",
        FULL,
        "in-",
    ),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join))
def test_no_letter_or_figure_is_lost_or_doubled(text):
    def letters(texts):
        return Counter(filter(str.isalnum, "".join(texts)))

    document = read_bytes(f"Notes\n\n{text}".encode(), "a.txt")
    assert letters(line.text for line in lines_of(document.blocks)) == letters(document.text)
    assert letters(document.to_markdown()).keys() >= letters(document.text).keys()


def test_a_long_paragraph_goes_on_over_a_page_in_the_middle_of_a_name():
    text = (
        "This Agreement, and every claim that arises from it or from the employment of\n"
        "the Executive, shall be governed by and construed under the laws of New\n\n"
        "<PAGE>\n\nYork, without regard to its rules on conflicts of law.\n"
    )
    assert "laws of New York, without" in termex.read(text.encode()).to_markdown()


def test_a_groups_own_total_ends_it_however_far_it_is_set_in():
    rows = "Current assets:\n  Cash                    12\n  Stock                    4\n"
    rows += "     Total current assets   16\nGoodwill                   7\n"
    (table,) = termex.read(rows.encode()).tables
    assert table.parents == [None, 0, 0, 0, None]


@pytest.mark.parametrize("opening", ["<PAGE>   1\n", "<TABLE>\n<S>   <C>\nTerm\n</TABLE>\n"])
def test_edgars_tags_do_not_make_markup_of_unnamed_typed_text(opening):
    text = f"{opening}\n1. Term. It lasts two years.\n\n2. Governing Law. Ohio law governs it.\n"
    assert termex.read(text.encode()).section("Governing Law").text == "Ohio law governs it."


@pytest.mark.parametrize("align", [str.ljust, str.center, str.rjust])
@pytest.mark.parametrize("width", [9, 12, 16])
def test_typed_headers_find_their_figures_however_they_are_aligned(align, width):
    header = "Item".ljust(20) + "".join(align(name, width) for name in ("Amount", "Qty", "2023"))
    rows = [["Net sales", "743", "12", "9"], ["Cost of sales", "50", "6", "1"]]
    typed = [row[0].ljust(20) + "".join(cell.rjust(width) for cell in row[1:]) for row in rows]
    (table,) = termex.read("\n".join([header, *typed]).encode()).tables
    assert table.rows == [["Item", "Amount", "Qty", "2023"], *rows]
