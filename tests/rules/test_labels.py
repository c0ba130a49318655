from datetime import date

import pytest

import termex


@pytest.mark.parametrize(
    "html",
    [
        "<p>Policy number: AB-12</p>",
        "<p>POLICY&nbsp; NUMBER : AB-12</p>",
        "<p><b>Policy number</b> – AB-12</p>",
        "<p>Policy number ........ AB-12</p>",
        "<p>Policy number AB-12</p>",
        "<p>3. Policy number (as issued): AB-12</p>",
        "<p>Policy number:</p><p>AB-12</p>",
        "<h2>Policy number</h2><p>AB-12</p>",
        "<p>Insured: Example Co. Policy number: AB-12</p>",
        "<p>Your policy number is AB-12. Quote it when you call.</p>",
        "<p>Quote the policy number on each letter.</p><p>Policy number: AB-12</p>",
        "<p>Old policy number: ZZ-1</p><p>Policy number: AB-12</p>",
        "<table><tr><td>Policy number:<td>AB-12<tr><td>Insured:<td>Example Co.</table>",
        "<table><tr><td>Insured<td>Co.<td>Policy number<td>AB-12<tr><td>A<td>B<td>C<td>D</table>",
        "<table><tr><td>Policy number<td>:<td>AB-12<tr><td>Insured<td>:<td>Example Co.</table>",
        "<table><tr><td colspan=2>Policy number<td>AB-12<tr><td>A<td>B<td>C</table>",
        "<table><tr><th>Policy number<th>AB-12<tr><td>Insured<td>Example Co.</table>",
        "<table><tr><td>Policy number<td>Insured<td>Fee<tr><td>AB-12<td>Co.<td>$5</table>",
        "<table><tr><th>Policy number<th>Insured<tr><td>AB-12<td>Example Co.</table>",
        "<table><tr><td><p>Policy number: AB-12<p>Insured: Co.<td>A<tr><td>B<td>C</table>",
        "<table><tr><td><p>Policy number<p>AB-12<td><p>Insured<p>Co.<tr><td>B<td>C</table>",
    ],
)
def test_the_value_follows_its_label_in_any_layout(take, html):
    assert take(html, label="Policy number")[0] == "AB-12"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Premium:</p><p>Deductible: 500</p>",
        "<p>Premium: ________</p><p>500</p>",
        "<p>Premium:</p><h2>Rule 5</h2><p>Text.</p>",
        "<p>Premium tax: 500</p>",
        "<p>Additional premium: 500</p>",
        "<p>Premiums: 500</p>",
        "<p>The premium is due within 30 days.</p>",
        "<table><tr><td>Premium<td><td>Deductible<td>500<tr><td>A<td>B<td>C<td>D</table>",
        "<table><tr><td>Premium<td><tr><td>500<td>600</table>",
    ],
)
def test_another_fields_value_is_not_taken(take, html):
    value, evidence = take(html, label="Premium", type="money")
    assert (value, evidence.status) == (None, "missing")


@pytest.mark.parametrize(
    "line",
    [
        "Premium: $1,200 for 12 months",
        "Premium: $1,200 (was $1,000)",
        "Premium: $1,200. Pay $100 a month.",
        "Premium: $1,200 Deductible: $500",
        "The premium shall be $1,200 and the deductible $500.",
    ],
)
def test_a_typed_value_ends_with_its_clause(take, line):
    assert take(f"<p>{line}</p>", label="Premium", type="money")[0] == 1200


def test_a_value_ends_at_another_rules_label():
    document = termex.read(b"<p>Insured: Example Co., Start date: Jan. 5, 2016</p>")
    facts = {"who": {"label": "Insured"}, "when": {"label": "Start date", "type": "date"}}
    (record,) = termex.facts(document, {"facts": facts})
    assert (record["who"], record["when"]) == ("Example Co.", date(2016, 1, 5))


def test_a_caption_in_brackets_takes_no_other_fields_value(take):
    assert take("<p>Fee: 5</p><p>(Policy number)</p>", label="Policy number")[0] is None


def test_a_form_typed_as_plain_text():
    form = b"Number:    AB 12      Insured:  Co\r\nPremium:\r\n$    5\r\n[x] Flood\r\n[ ] Fire"
    facts = {
        "number": {"label": "Number"},
        "premium": {"label": "Premium", "type": "money"},
        "flood": {"box": "Flood"},
    }
    (record,) = termex.facts(termex.read(form), {"facts": facts})
    assert [record[name] for name in facts] == ["AB 12", 5, True]


def test_brackets_after_a_label_are_negative(take):
    assert take("<p>Net loss: (1,332)</p>", label="Net loss", type="integer")[0] == -1332


def test_quotes_and_dashes_need_not_be_the_same_kind(take):
    assert take("<p>Insurer’s co–pay: 5</p>", label="Insurer's co-pay:")[0] == "5"


def test_a_label_may_be_a_regular_expression(take):
    assert take("<p>Policy No.: 7</p>", label={"pattern": r"policy (no\.|number)"})[0] == "7"


@pytest.mark.parametrize(
    ("rows", "value", "status"),
    [
        (["<b>Insured|<b>Acme", "Staff|2,342", "City|Leeds"], "Acme", "found"),
        (["<b>Insured:|<b>Acme", "City:|Leeds"], "Acme", "found"),
        (["<b>Insured|<b>Acme", "City|Leeds"], None, "ambiguous"),
    ],
)
def test_a_bold_first_row_of_two_cells_may_be_a_field(take, table, rows, value, status):
    found, evidence = take(table(*rows), label="Insured")
    assert (found, evidence.status) == (value, status)


@pytest.mark.parametrize("rows", [("Insured|Acme", "City|Leeds"), ("Insured|City", "Acme|Leeds")])
def test_other_rules_show_which_way_a_table_runs(table, rows):
    document = termex.read(table("<b>" + rows[0].replace("|", "|<b>"), rows[1]).encode())
    facts = {"who": {"label": "Insured"}, "where": {"label": "City"}}
    (record,) = termex.facts(document, {"facts": facts})
    assert (record["who"], record["where"]) == ("Acme", "Leeds")


def test_a_tab_parts_the_fields_of_a_word_processors_line():
    document = termex.read(rb"{\rtf1 Insured:\tab Acme Ltd\tab\tab Policy No.:\tab AB-12\par}")
    assert document.text == "Insured: Acme Ltd\tPolicy No.: AB-12"
    assert termex.facts(document, {"facts": {"it": {"label": "Insured"}}})[0]["it"] == "Acme Ltd"


def test_a_section_path_may_be_written_as_the_evidence_gives_it(take):
    value, evidence = take("<h1>Rule A</h1><h2>Fees</h2><p>None.", section="Rule A > Fees")
    assert (value, evidence.section) == ("None.", "Rule A > Fees")


@pytest.mark.parametrize(
    ("top", "below", "value"),
    [
        ("Insured:|Example Co.|Kind:|Fire", ["Broker|Smith|Fee|$5"], "Example Co."),
        ("Insured|Example Co.|Kind|Fire", ["Broker|Smith|Town|Hull", "Fee|$5|A|B"], "Example Co."),
        ("Insured|Town|Fee|Kind", ["Example Co.|Hull|$5|Fire"], "Example Co."),
        ("Insured|Example Co.|Kind|Fire", ["Broker|Smith|Town|Hull"], None),
    ],
)
def test_a_bold_row_of_four_cells_may_hold_two_fields(take, table, top, below, value):
    bold = "|".join(f"<b>{text}</b>" for text in top.split("|"))
    assert take(table(bold, *below), label="Insured")[0] == value


@pytest.mark.parametrize("label", ["Home state", "(Home state)"])
@pytest.mark.parametrize(
    "html",
    [
        "<p>Delaware<p>(Home state)<p>12-345",
        "<table><tr><td>Co.<td>Delaware<td>12<tr><td>(Name)<td>(Home<br>state)<td>(Number)</table>",
        "<table><tr><td>Delaware<br>(Home state)<td>12-345<br>(Number)</table>",
    ],
)
def test_a_caption_in_brackets_names_what_is_above_it(take, html, label):
    assert take(html, label=label)[0] == "Delaware"
