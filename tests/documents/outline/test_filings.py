"""The ways in which filings print, list and mention their parts and items."""

import pytest

import termex

PROSE = "<p>We sell rope to ships, and it is good rope.</p>"
BREAK = '<hr style="page-break-after:always">'
TITLES = {"1": "Business", "1A": "Risk Factors", "2": "Properties", "3": "Legal Proceedings"}


def bold(*titles):
    return "".join(f"<p><b>{title}</b></p>{PROSE}" for title in titles)


def plain(*lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def read(html, form="10-K"):
    return termex.read(f"<html><body>{html}</body></html>".encode(), mapping=form)


def mapped(document):
    sections = (item for _, item in document.walk() if isinstance(item, termex.Section))
    return " ".join(s.standardized_title for s in sections if s.standardized_title)


BODY = "<p><b>PART I</b></p>" + bold(*(f"Item {n}. {title}" for n, title in TITLES.items()))


@pytest.mark.parametrize(
    ("heading", "want"),
    [
        ("ITEM 1A: RISK FACTORS", "item1a"),
        ("Item 1(A). Risk Factors", "item1a"),
        ("Item 1.A. Risk Factors", "item1a"),
        ("Item 1 A – Risk Factors", "item1a"),
        ("Item 1ARisk Factors", "item1a"),
        ("Item lA. Risk Factors", "item1a"),
        ("ITEM I. BUSINESS", "item1"),
        ("I tem 2.Properties", "item2"),
        ("Item 1. A Description of Us", "item1"),
        ("Item 9A(T). Controls and Procedures", "item9a"),
        ("Item 6. [Reserved]", "item6"),
        ("Item 15(a) Exhibits", "item15"),
        ("Item - 1 Business", "item1"),
        ("Item #1—A Risk Factors", "item1a"),
        ("ITEM 9AT. CONTROLS", "item9a"),
        ("Item 9(A)(T). Controls", "item9a"),
        ("*Item 1O. Directors", "item10"),
        ("Item l2. Security Ownership", "item12"),
        ("PART 11", "partii"),
        ("PART 1", "parti"),
        ("Part IV—Exhibits", "partiv"),
        ("PART I. ITEM 1. BUSINESS", "parti item1"),
        ("S I G N A T U R E S", "signatures"),
        ("Item 601 Exhibits", ""),
        ("Item 5.02 Departure of Directors", ""),
        ("Particulars", ""),
        ("Items in Stock", ""),
    ],
)
def test_spellings_of_a_heading(heading, want):
    assert mapped(read(bold(heading))) == want


CONTENTS = {
    "cells": table(["PART I"], *([f"Item {n}.", t, 3] for n, t in TITLES.items())),
    "no pages": table(["PART I"], *([f"Item {n}.", t] for n, t in TITLES.items())),
    "bold lines": plain("<b>PART I</b>", *(f"<b>Item {n}. {t}</b>" for n, t in TITLES.items())),
    "leaders": plain("PART I", *(f"Item {n}. {t} ....... 12" for n, t in TITLES.items())),
    "a table each": "".join(table([f"<b>Item {n}.</b>", t, "F-2"]) for n, t in TITLES.items()),
    "a line a cell": "".join(plain(f"Item {n}.", t, 4) for n, t in TITLES.items()),
    "typed": "<pre>" + "".join(f"Item {n}.  {t}     7\n" for n, t in TITLES.items()) + "</pre>",
    "an item that the body lacks": table(
        *([f"Item {n}.", t, 3] for n, t in TITLES.items()), ["Item 4.", "Mine Safety", "N/A"]
    ),
}


@pytest.mark.parametrize("contents", CONTENTS.values(), ids=CONTENTS)
@pytest.mark.parametrize("at_end", [False, True])
def test_contents_hold_no_headings(contents, at_end):
    document = read(BODY + bold("Signatures") + contents if at_end else contents + BODY)
    assert mapped(document) == "parti item1 item1a item2 item3" + " signatures" * at_end
    for section in document.section("parti").sections:
        assert section.text == "We sell rope to ships, and it is good rope."


def test_a_cross_reference_index_invents_no_items():
    index = table(
        ["Part I"],
        ["Item 1.", "Business", "Pages 4-9, 31"],
        ["Item 1A.", "Risk Factors", "40 – 52"],
        ["Item 1B.", "Unresolved Staff Comments", "None"],
        ["Part III"],
        ["Item 10.", "Directors", "(a)"],
    )
    assert mapped(read(bold("Our Business") + index + bold("Signatures"))) == "signatures"


def test_a_part_may_list_its_own_items():
    listing = table(["Item 5.", "Market", 20], ["Item 6.", "Reserved", 21])
    html = BODY + "<p><b>PART II</b></p>" + listing + bold("Item 5. Market", "Item 6. Reserved")
    assert mapped(read(html).section("partii")) == "item5 item6"


@pytest.mark.parametrize(
    "mention",
    [
        "Item 7 of this report says more.",
        "Item 7, Management’s Discussion, says more.",
        "Item 7. Management’s Discussion and Analysis in this Annual Report says more.",
        "Part II, Item 8 of this report has the statements.",
        "Item 7 - Management’s Discussion in the 2019 Form 10-K says more.",
        "Item 7. Management’s Discussion describes our year.",
        "Part III is incorporated by reference.",
        "<b>Item 1. Business (continued)</b>",
        "<b>Item 2. Election of Directors</b>",
    ],
)
def test_a_mention_is_no_heading(mention):
    for html in (
        BODY.replace("<p><b>Item 1A", f"<p>{mention}</p><p><b>Item 1A"),
        BODY + plain(mention),
    ):
        assert mapped(read(html)) == "parti item1 item1a item2 item3"


def test_a_plain_line_out_of_order_is_a_reference():
    html = BODY.replace("<p><b>Item 1A", "<p>Item 8. Financial Statements</p><p><b>Item 1A")
    assert mapped(read(html)) == "parti item1 item1a item2 item3"


@pytest.mark.parametrize(
    "html",
    [
        "<p><b>Item 2. Properties.</b> We own one shed.</p>",
        "<p>Item 2. <u>Properties</u>. We own one shed.</p>",
        "<p>Item 2. Properties. We own one shed.</p>",
        "<p>Item 2. Properties - We own one shed.</p>",
        "<p><b>Item<br>2. Properties</b></p><p>We own one shed.</p>",
        "<p>Item</p><p>2.</p><p>Properties</p><p>We own one shed.</p>",
        "<p>Item 2. Properties We own one shed.</p>",
        "<pre>We sell rope.\n- -------\nItem 2. Properties\n  We own one shed.</pre>",
        "<p>ITEM 2. PROPERTIES We own one shed.</p>",
        "<p><b>Item 2.</b></p><p><b>Properties</b></p><p>We own one shed.</p>",
        "<p>Item 2.</p><p>Properties</p><p>We own one shed.</p>",
        "<pre>ITEM 2.  PROPERTIES\n   We own one shed.</pre>",
        table(["Item 2.", "Properties", "We own one shed."]),
        table(["Item", "2.", "Properties"], ["", "We own one shed."]),
        table(["", "<b>Item 2. Properties</b><br>We own one shed."]),
    ],
)
def test_a_title_ends_where_its_text_begins(html):
    section = read(html).section("Properties")
    assert (section.standardized_title, section.text) == ("item2", "We own one shed.")


def test_a_title_that_wraps_is_whole():
    html = "<p><b>Item 5. Market for Equity and<br>Related Matters</b></p>" + PROSE
    assert read(html).section("item5").title == "Item 5. Market for Equity and Related Matters"


def test_a_combined_item_answers_to_each_number():
    document = read(bold("Items 1 and 2. Business and Properties", "Items 10-14. Directors"))
    assert mapped(document) == "item1 item10"
    assert document.section("item2") is document.section("item1")
    assert document.section("item12").standardized_title == "item10"


def test_headings_repeated_on_each_page_open_nothing():
    def page(item, body):
        return plain("<center>PART I</center>", f"<center>{item}</center>") + body + BREAK

    html = page("Item 1", "<p><b>PART I</b></p>" + bold("ITEM 1. BUSINESS"))
    html += "".join(page("Item 1", plain(f"Rope {letter} is strong.")) for letter in "ABC")
    html += page("Item 1, 2", plain("That is all.") + bold("ITEM 2. PROPERTIES"))
    document = read(html)
    assert mapped(document) == "parti item1 item2"
    assert document.section("item1").text.endswith("That is all.")
    assert "PART I" not in document.section("item1").text


def test_items_count_again_in_each_part_of_a_quarterly_report():
    first = bold("Item 1. Financial Statements", "Item 2. Management’s Discussion")
    second = bold("Item 1. Legal Proceedings", "Item 2. Unregistered Sales", "Item 6. Exhibits")
    document = read(bold("PART I") + first + bold("PART II") + second, "10-Q")
    assert document.section("partii/item1").title == "Item 1. Legal Proceedings"
    assert mapped(read(first + second, "10-Q")) == "item1 item2 item1 item2 item6"


def test_a_current_report_may_give_its_items_in_any_order():
    html = bold("Item 5.02 Departure", "Item 1.01 Entry", "Item 9.01(d) Exhibits", "SIGNATURE")
    assert mapped(read(html, "8-K")) == "item5.02 item1.01 item9.01 signatures"


def test_proposals_put_to_a_vote_are_no_items():
    votes = bold("Item 1. Election of Directors", "Item 2. Ratification", "Item 3. Approval")
    assert mapped(read(bold("Item 5.07 Submission of Matters") + votes, "8-K")) == "item5.07"
    html = bold("PART II", "Item 4. Submission of Matters") + votes + bold("Item 6. Exhibits")
    assert mapped(read(html, "10-Q")) == "partii item4 item6"


def test_an_item_after_the_signatures_stays_in_its_part():
    document = read(bold("PART IV", "Item 15. Exhibits", "SIGNATURES", "Item 16. Summary"))
    assert mapped(document.section("partiv")) == "item15 signatures item16"


def test_a_column_of_signatures_is_no_heading():
    assert mapped(read(table(["<b>Signature</b>", "<b>Title</b>"], ["/s/ A", "Director"]))) == ""


def test_a_filing_laid_out_in_one_table_keeps_its_items():
    rows = [row for n in range(1, 15) for row in ([f"<b>Item {n}.</b>", "Other"], ["", "None."])]
    assert mapped(read(table(*rows))) == " ".join(f"item{n}" for n in range(1, 15))


def test_a_filing_laid_out_in_one_cell_keeps_its_items():
    document = read(table([CONTENTS["bold lines"] + BODY + plain(4)]))
    assert mapped(document) == "parti item1 item1a item2 item3"
    assert document.section("item1").text.startswith("We sell rope")


@pytest.mark.parametrize("pages", [2, 6])
def test_the_first_of_a_heading_on_every_page_opens_the_section(pages):
    top = plain("<b>PART I. FINANCIAL INFORMATION</b>", "<b>Item 1. Financial Statements</b>")
    lines = [f"Rope {letter} is strong." for letter in "ABCDEF"[:pages]]
    document = read("".join(top + plain(line) + BREAK for line in lines), "10-Q")
    assert mapped(document) == "parti item1"
    assert document.section("parti/item1").text.split("\n\n") == lines


def test_items_out_of_order_or_misnumbered_are_kept():
    late = '<p style="font-size:16pt"><b>Item 1. Financial Statements</b></p>' + PROSE
    html = bold("Item 2. Management’s Discussion", "Item 3. Market Risk") + late
    html += bold("PART II", "Item 5. Other Information", "Item 5. Exhibits")
    assert mapped(read(html, "10-Q")) == "item2 item3 item1 partii item5 item5"


def test_a_typed_filing():
    text = """FORM 10-K\n\n<PAGE>\n   PART I\nITEM 1.  BUSINESS\n--------\nWe sell rope. See
Item 2. Properties for our shed.\n\n<TABLE>\n<S>  <C>\nRope  5\n</TABLE>

Item 2.  Properties\n\nOne."""
    document = read(text)
    assert mapped(document) == "parti item1 item2"
    assert document.section("item2").text == "One."


@pytest.mark.parametrize(
    ("heading", "want"),
    [
        ("Item No. 8.01 Other Events", "item8.01"),
        ("Item - 05.02 Departure of Directors", "item5.02"),
        ("Item 9,01 Financial Statements", "item9.01"),
        ("Item 9-Ol Financial Statements", "item9.01"),
        ("Items 1-4. Not applicable.", "item1"),
        ("Item 7. Pro Forma Financial Information", "item7"),
        ("Item 9. Regulation FD Disclosure (which is also furnished under Item 12)", "item9"),
        ("Item 4. Change of Name", ""),
    ],
)
def test_spellings_in_a_current_report(heading, want):
    assert mapped(read(plain(heading) + PROSE, "8-K")) == want


def test_proposals_in_cells_are_no_items():
    votes = "".join(table([f"<b>Item {n}.</b>", "<b>Approval</b>"]) + PROSE for n in (1, 2))
    assert mapped(read(bold("Item 5.07 Submission of Matters") + votes, "8-K")) == "item5.07"


def test_the_current_reports_that_a_quarterly_report_lists_add_no_items():
    listing = plain("Item 7. Financial Statements and Exhibits", "Item 9. Regulation FD")
    html = bold("PART II", "Item 6. Exhibits and Reports on Form 8-K") + listing
    assert mapped(read(html, "10-Q")) == "partii item6"


@pytest.mark.parametrize(
    "contents",
    [
        plain("<b>Item 8.01 Other Events</b>", "<b>SIGNATURES</b>"),
        plain('<a href="#a">ITEM 8.01 OTHER EVENTS</a>'),
    ],
)
def test_the_contents_of_a_current_report_with_one_item(contents):
    body = plain("This is the cover.", "Item 8.01 Other Events") + PROSE + bold("SIGNATURES")
    document = read(contents + body, "8-K")
    assert mapped(document) == "item8.01 signatures"
    assert document.section("item8.01").text == "We sell rope to ships, and it is good rope."


def test_a_current_report_that_restates_other_reports_takes_none_of_their_items():
    restated = bold("Item 8. Financial Statements and Supplementary Data", "Item 1. Financials")
    assert mapped(read(bold("Item 8.01 Other Events") + restated, "8-K")) == "item8.01"


def test_a_quotation_mark_typed_for_an_apostrophe_makes_no_mention():
    assert mapped(read(plain('Item 7. Management"s Discussion') + PROSE)) == "item7"


def test_items_are_found_in_typed_text_inside_a_cell():
    prose = "The company makes rope and sells it to the owners of boats in the harbour.\n"
    typed = f"PART I\nITEM 1. BUSINESS\n{prose}ITEM 2. PROPERTIES\n{prose}"
    (part,) = read(table(["a", "b"], ["x", f"<pre>{typed}</pre>"])).sections
    assert [item.standardized_title for item in part.sections] == ["item1", "item2"]
