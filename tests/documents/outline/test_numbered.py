"""Headings that a number marks, and how the headings of a series nest."""

from pathlib import Path

import pytest

import termex
from termex.documents.sections import Section

SAMPLES = Path(__file__).parents[1] / "samples"
LAW = "This Agreement shall be governed by the laws of the State of New York."
OTHER = "All notices under this Agreement shall be given in writing to the other party."


def read(text, mapping=None):
    return termex.read(text.encode(), mapping=mapping)


def tree(container):
    """Return the titles, with those of a section's own sections in a list after it."""
    titles = []
    for section in container.sections:
        titles += [section.title, *filter(None, [tree(section)])]
    return titles


@pytest.mark.parametrize(
    "layout",
    [
        "{n}. {title}. {text}",
        "     {n}.   {title}.  {text}",
        "{n}.\t{title}:\t{text}",
        "{n}.{title}. {text}",
        "{n}) {title} - {text}",
        "{n}. {title} {text}",
        "{n}. {upper} {text}",
        "{n} {upper}\n{text}",
        "{n} {title}\n\n{text}",
        "{n}. {plain}. {text}",
        "{n}. {plain}\n{text}",
        "9.{n} {title}. {text}",
        "9.0{n}   {title}   {text}",
        "9.{n}\n\n{title}\n\n{text}",
        "9.{n}\n\n{title}. {text}",
        "9.{n}  {title}\n     {rule}\n\n{text}",
        "Section {n}. {title}. {text}",
        "SECTION 9.{n}  {upper}.  {text}",
        "Section 9.{n}.{title}. {text}",
        "§ {n} {title}\n\n{text}",
        "Clause {n}: {title}\n{text}",
        "                 ARTICLE {roman}\n                 {upper}\n\n{text}",
        "ARTICLE {roman}.\n\n{title}\n\n{text}",
        "Article {n} -- {title}\n\n{text}",
        "{roman}. {title}. {text}",
        "({letter}) {title}. {text}",
        "({letter})  {plain}.  {text}",
        "{letter}. {upper}: {text}",
        "{upper}. {text} {text}",
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_a_typed_clause_is_a_section_with_no_mapping(layout, gap):
    titles = [("Written Notices", OTHER), ("Governing Law", LAW), ("Entire Agreement", OTHER)]
    clauses = [
        layout.format(
            **{"n": n, "title": title, "upper": title.upper(), "plain": title.capitalize()},
            **{"text": text, "roman": "I" * n, "letter": " abc"[n], "rule": "-" * len(title)},
        )
        for n, (title, text) in enumerate(titles, 1)
    ]
    document = read(f"The parties agree as follows:\n\n{gap.join(clauses)}\n")
    assert document.section("Governing Law").text in (LAW, f"{LAW} {LAW}")
    assert len(document.sections) == 3


def test_a_typed_contract():
    document = termex.read(SAMPLES / "agreement.txt")
    assert tree(document)[-7:] == [
        "1. Employment.",
        *("2. COMPENSATION", ["2.1 Base Salary.", "2.2 Other Benefits."]),
        *("3. Termination", ["(a) For Cause.", "(b) Without Cause."]),
        *("4. Miscellaneous.", ["4.1 Notices:", "4.2 GOVERNING LAW.", "4.3 Entire agreement."]),
    ]
    assert document.section("Other Benefits").text.endswith("million, payable to his estate.")
    assert document.section("Entire agreement").text.endswith("on its subject.")
    assert (
        "Executive is convicted of a felony or breaches the non-competition"
        in document.section("For Cause").text
    )


def test_a_title_with_several_subjects_is_found_by_each():
    document = read(f"1. Notices. {OTHER}\n\n2. Governing Law; Venue. {LAW}")
    assert document.section("Governing Law").text == LAW


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_long_title_does_not_run_on_into_its_text(gap):
    title = "Item 5.02 Departure of Directors or Certain Officers and Election of Directors"
    document = read(f"FORM 8-K\n\nTable of Contents\n{title}{gap}{OTHER}")
    assert (document.section("item5.02").title, document.section("item5.02").text) == (title, OTHER)


def test_the_page_tag_is_never_part_of_a_heading():
    text = (SAMPLES / "current-report.txt").read_text()
    for source in (text, f"<html><pre>{text.replace('<', '&lt;')}</pre>"):
        document = read(source)
        assert document.section("item2").title == "ITEM 2. ACQUISITION OR DISPOSITION OF ASSETS."
        assert "PAGE" not in str(document.to_dict())
        assert document.cell(row=["Revenues", "Nets"], column=["Nine Months", "1998"]) == "6,050"


@pytest.mark.parametrize(
    "text",
    [
        "Pack these:\n1. Rope\n2. Spare Oars\n3. Tar\n\nThen go to the boat.",
        "1. Open the valve. Then wait for the tank to fill up to the mark.\n2. Close it.",
        "1. Smith, J. The ropes of the northern isles and how they are made.",
        "1.1 “Affiliate” means any company that a party controls.",
        "12 Harbour Road\nLeith\n\n3.5 million ropes were sold.",
        "Section 4 of the Act applies to this Agreement.\n\nIt is short.",
        "Q FD FL\n\nH CO 2 =\n\nThese are symbols.",
    ],
)
def test_lists_sentences_and_symbols_are_no_headings(text):
    assert read(text).sections == []


def test_a_mapping_can_ignore_numbers(tmp_path):
    (path := tmp_path / "mine.toml").write_text('ignore = ["numbers"]')
    assert read(f"1. Governing Law. {LAW}", path).sections == []


def html(*lines):
    """A line that starts with # is bold, and with ## also centred and in capitals."""
    tags = {"##": "<p align=center><b>{}</b></p>", "#": "<p><b>{}</b></p>"}
    marked = (line.partition(" ") for line in lines)
    return "<html>" + "".join(
        tags[mark].format(rest.upper() if mark == "##" else rest) if mark in tags else f"<p>{OTHER}"
        for mark, _, rest in marked
    )


def test_notes_are_siblings_and_hold_their_own_headings():
    page = html(
        *("## Statements of Cash Flows", "", "# Notes to Financial Statements"),
        *("# Note 1 - Policies", "# Basis", "", "## Leases", ""),
        *("## Note 2 - Debt", "", "## Example Inc.", "# Note 3 - Tax", "# Rates", ""),
    )
    assert tree(read(page)) == [
        "STATEMENTS OF CASH FLOWS",
        "Notes to Financial Statements",
        [
            *("Note 1 - Policies", ["Basis", "LEASES"]),
            *("NOTE 2 - DEBT", ["EXAMPLE INC."], "Note 3 - Tax", ["Rates"]),
        ],
    ]


def test_a_heading_over_a_group_of_clauses_holds_them():
    page = html("## Cover", "# 1. Fire", "", "# 2. Flood", "", "## General", "# 3. Law", "")
    assert tree(read(page)) == ["COVER", ["1. Fire", "2. Flood"], "GENERAL", ["3. Law"]]


@pytest.mark.parametrize("chapter", ["## Risk Factors", "# D. Risk Factors"])
def test_a_title_gives_the_chapter_and_not_its_summary(chapter):
    document = read(html("## Summary", "# Risk Factors", "", "## Business", "", chapter, *[""] * 9))
    assert document.section("Risk Factors").text.count(OTHER) == 9
    assert len(document.find_sections("Risk Factors")) == 2
    (record,) = termex.facts(document, {"facts": {"risks": {"section": "Risk Factors"}}})
    assert record["risks"].count(OTHER) == 9


def row(*cells):
    return "<table><tr>" + "".join(f"<td><b>{cell}</b>" for cell in cells) + f"</table><p>{OTHER}"


FOREIGN = [
    ("ITEM 1.", "IDENTITY OF DIRECTORS, SENIOR MANAGEMENT AND ADVISERS"),
    ("ITEM 3.", "KEY INFORMATION"),
    ("A.", "[Reserved]"),
    ("Item 3.B.", "Capitalization and Indebtedness"),
    ("3.D", "Risk Factors"),
    ("ITEM 4.", "INFORMATION ON THE COMPANY"),
    ("Item 4.A.", "History and Development of the Company"),
    ("ITEM 4A.", "UNRESOLVED STAFF COMMENTS"),
    ("ITEM 15.", "CONTROLS AND PROCEDURES"),
    ("ITEM 16.", "[RESERVED]"),
    ("ITEM 16A.", "AUDIT COMMITTEE FINANCIAL EXPERT"),
    ("ITEM 16.B", "CODE OF ETHICS"),
    ("ITEM 16I.", "DISCLOSURE REGARDING FOREIGN JURISDICTIONS THAT PREVENT INSPECTIONS"),
    ("ITEM 16K.", "CYBERSECURITY"),
    ("ITEM 19.", "EXHIBITS"),
]


def test_form_20f():
    document = read(
        "<html><p>FORM 20-F<p><b>PART I</b>" + "".join(row(*cells) for cells in FOREIGN)
    )
    items = [
        item for _, item in document.walk() if isinstance(item, Section) and item.kind == "item"
    ]
    numbers = " ".join(item.standardized_title.removeprefix("item") for item in items)
    assert (document.mapping.name, numbers) == ("20-F", "1 3 4 4a 15 16 16a 16b 16i 16k 19")
    assert document.section("item3", "Risk Factors").text == OTHER
    assert len(document.section("item3").sections) == 3


def test_risks_stay_in_their_chapter_and_a_mention_of_an_item_is_no_heading():
    page = html(
        "# Item 3. Key Information", "# D. Risk Factors", "", "## Risks Related to Rope", ""
    )
    document = read(f"{page}<p>Item 4. Information on the Company—B. Business says more.", "20-F")
    assert tree(document.section("item3")) == ["D. Risk Factors", ["RISKS RELATED TO ROPE"]]


def test_clauses_may_be_the_rows_of_a_table():
    clauses = (f"1.1<td><b>Notices.</b> {OTHER}", f"1.2<td><u>Governing Law</u>. {LAW}")
    document = read(f"<html><table><tr><td>{'<tr><td>'.join(clauses)}</table>")
    assert (document.section("Governing Law").text, document.tables) == (LAW, [])


def test_a_report_that_only_names_form_20f_is_none():
    cover = (
        "FORM 6-K\n\nIndicate whether the registrant files under:\n\nForm 20-F [X]  Form 40-F [ ]"
    )
    assert read(cover).mapping.name == "none"


def test_a_table_of_one_row_is_a_heading_with_no_mapping():
    document = read("<html>" + row("ITEM 3.", "KEY INFORMATION") + row("4", "Business"), "none")
    assert (document.section("Key Information").text[:20], document.tables) == (OTHER[:20], [])
    assert document.section("Business").text == OTHER


@pytest.mark.parametrize("indent", [0, 1])
def test_a_total_of_several_groups_is_in_none_of_them(indent):
    labels = [
        *("Current assets", "Cash", "Total current assets", "Non-current assets", "Ships"),
        *("Total assets", "Equity", "Shares", "Total equity", "Total equity and liabilities"),
    ]
    groups = ("Current assets", "Non-current assets", "Equity")
    rows = [
        f"<tr><td>{label}" if label in groups else
        f'<tr><td style="padding-left:{indent}em">{label}<td>{3**n}<td>{n}'
        for n, label in enumerate(labels)
    ]  # fmt: skip
    (table,) = read("<html><table><tr><td><td>2024<td>2023" + "".join(rows)).tables
    parents = {row[0]: table.parent_labels(n) for n, row in enumerate(table.rows)}
    assert parents["Total assets"] == parents["Total equity and liabilities"] == []
    assert (parents["Total current assets"], parents["Total equity"]) == ([groups[0]], ["Equity"])


@pytest.mark.parametrize(
    "numbers",
    [
        ("(g)", "(h)", "(i)"),
        ("(z)", "(aa)", "(bb)"),
        ("9(a)", "9(b)", "9(c)"),
        ("TENTH:", "ELEVENTH:", "TWELFTH:"),
        ("ss.11.", "ss.12.", "ss.13."),
        ("11", "12", "13"),
    ],
)
@pytest.mark.parametrize(
    "law",
    [
        "Delaware law governs it.",
        "THIS AGREEMENT SHALL BE GOVERNED BY AND\nCONSTRUED UNDER THE LAWS OF NEW YORK.",
        "THIS AGREEMENT AND ALL OF ITS TERMS SHALL FOLLOW THE LAWS OF\n\n-4-\n<PAGE>\n\nNEW YORK.",
    ],
)
def test_a_clause_may_be_brief_or_in_capitals(numbers, law):
    first, second, third = numbers
    text = f"{first} Notices. {OTHER}\n\n{second} Governing Law. {law}\n\n{third} Waiver. {OTHER}"
    section = read(text).section("Governing Law")
    assert section.text.split() == law.replace("-4-", "").replace("<PAGE>", "").split()
    assert not section.sections


def test_addresses_and_notes_in_capitals_make_no_sections():
    address = "SMITH & JONES LLP\n1 Federal Street\nBOSTON, MASSACHUSETTS 02110"
    text = f"1.1 Notices. {OTHER}\n\n{address}\n\n1.2 Governing Law. {LAW}\n\n[SIGNATURES FOLLOW]"
    assert tree(read(text)) == ["1.1 Notices.", "1.2 Governing Law."]


def test_underlines_may_be_escaped_and_run_over_two_lines():
    title = "Discussion and Analysis of the Company's Financial"
    text = f"Competition\n- -----------\n\n{OTHER}\n\n{title}\n- {'-' * 50}\nCondition\n- ---------"
    assert tree(read(f"{text}\n\n{LAW}")) == ["Competition", f"{title} Condition"]


def test_a_continued_note_and_a_summary_of_risks_hold_nothing_more():
    notes = f"1. Policies\n\n{OTHER}\n\n1. Policies (Continued)\n\n{LAW}\n\n2. Debt\n\n{OTHER}"
    assert tree(read(notes)) == ["1. Policies", "2. Debt"]
    titles = ["Summary of Risk Factors", "Risks Related to Our Business"]
    assert tree(read("".join(f"<p><b>{title}</b></p><p>{LAW}</p>" for title in titles))) == titles


def test_a_clauses_first_part_may_start_on_its_line():
    text = f"12. General. (a) Governing Law. {LAW}\n\n(b) Notices. {OTHER}"
    assert tree(read(text)) == ["12. General.", ["(a) Governing Law.", "(b) Notices."]]


@pytest.mark.parametrize(
    "title",
    ["(h)      Governing\nLaw.  ", "12. Governing\nLaw.\n", "Section\n12. Governing\nLaw. "],
)
def test_a_title_may_break_after_its_first_word(title):
    assert read(f"{OTHER}\n\n{title}{LAW}").section("Governing Law").text == LAW


@pytest.mark.parametrize("closing", ["EXECUTED as of today.", "[Signature Page Follows]"])
def test_the_last_clause_ends_before_the_signatures(closing):
    text = f"11. Notices. {OTHER}\n\n12. Governing Law. {LAW}\n\n{closing}\n\nBy: its President"
    assert read(text).section("Governing Law").text == LAW


@pytest.mark.parametrize("title", ["RECITALS", "WITNESSETH:", "BACKGROUND"])
def test_recitals_end_where_the_terms_begin(title):
    document = read(
        f"This Agreement is made between the Buyer and the Seller.\n\n{title}\n\n"
        f"WHEREAS, the Buyer needs rope.\n\n1. Law. {LAW}\n\n2. Notices. {OTHER}"
    )
    assert tree(document) == [title, "1. Law.", "2. Notices."]


def test_the_background_of_a_paper_keeps_its_parts():
    document = read(f"We studied rope.\n\nBACKGROUND\n\n1. Law. {LAW}\n\n2. Notices. {OTHER}")
    assert tree(document) == ["BACKGROUND", ["1. Law.", "2. Notices."]]


@pytest.mark.parametrize(
    "contents",
    [
        "ARTICLE 1 LAW 1\n\n1.1 Choice. 1\n\nARTICLE 2 NOTICES 2\n\n2.1 Form. 2",
        "1.1 Choice   1  1.2 Courts   1\n\nPage i\n\n2.1 Form   2  2.2 Time   3",
    ],
)
def test_a_page_number_is_no_sections_text(contents):
    document = read(f"{contents}\n\nThe parties agree.\n\n1.1 Choice. {LAW}\n\n2.1 Form. {OTHER}")
    assert [(each.title, each.text) for each in document.sections] == [
        ("1.1 Choice.", LAW),
        ("2.1 Form.", OTHER),
    ]
