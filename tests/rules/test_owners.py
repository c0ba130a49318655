"""Which value a label owns, among those that stand near it in a contract or an invoice."""

from datetime import date
from decimal import Decimal

import pytest

import termex
from termex.errors import OptionError
from tests.rules.test_prose import fact


@pytest.mark.parametrize(
    ("text", "label", "want"),
    [
        ("The Licensee shall pay an annual royalty ($12,000) each January.", "royalty", 12_000),
        ("The price is three and one-half billion dollars ($3,500,000,000).", "price", 35 * 10**8),
        ("The cap is Five Hundred Swiss Francs (CHF 500).", "cap", 500),
        ("For the year, net income was ($500).", "net income", -500),
        ("The adjustment was ($500).", "adjustment", -500),
        ("Gross margin ($500) fell.", "gross margin", "ambiguous"),
        ("Fee: one-time sum ($500)", "Fee", "ambiguous"),
    ],
)
def test_brackets_are_a_minus_only_where_they_are_no_aside(text, label, want):
    assert fact(text, label, "money") == want


@pytest.mark.parametrize(
    ("printed", "want"),
    [
        *[(text, -45) for text in ("-kr 45", "kr -45", "-zł 45", "-RM45", "-₱45", "45,00- €")],
        *[(text, "ambiguous") for text in (",75 €", "- 45 €", "45.00 CR", "�45", "4�5")],
        *[(text, "ambiguous") for text in ("390.00 EUR 1855.07 PLN", "390 TRY 12 EUR")],
        ("390.00 EUR 9800.00 XYZ", "ambiguous"),
    ],
)
def test_an_amount_keeps_its_sign_and_its_own_currency(printed, want):
    assert fact(f"Total: {printed}", "Total", "money") == want


@pytest.mark.parametrize(
    ("rows", "label", "want"),
    [
        (["Item|Qty|Amount", "Pen|3|9.00", "Total|3|9.00"], "Total", 9),
        (["Item|Pieces|Price", "Box|150|750.00", "Sum|150|750.00"], "Sum", 750),
        (["Item|Net|VAT|Gross", "Work|100|23|123", "Total|100|23|123"], "Total", "ambiguous"),
        (["Item|Menge|Preis", "Box|150|750.00", "Total|150|750.00"], "Total", "ambiguous"),
        (["Item|2024|2023", "Box|150|750", "Total|150|750"], "Total", 150),
        (["Item|Quantity|Price", "Box|3|9.00", "Total|3|"], "Total", "missing"),
    ],
)
def test_a_row_of_totals_gives_no_quantity(table, rows, label, want):
    assert fact(table(*rows), label, "money") == want


@pytest.mark.parametrize(
    ("text", "label", "kind"),
    [
        ("As such term is defined in Rule 405.", "term", "integer"),
        ('It runs unless ended under Section 14 (the "Term").', "term", "integer"),
        ("These rights shall survive the Term for a period of 3 years.", "term", "duration"),
        ('The term "Release Date" means the date which is 5 days later.', "term", "duration"),
        ("It may go on for a one (1) year renewal term.", "term", "duration"),
        ('It goes on 3 years (the "Rest" and, in all, the "Term").', "term", "duration"),
        ("It must cure the breach within 30 days after written notice.", "notice", "duration"),
        ('"Original Effective Date" means May 5, 2010.', "Effective Date", "date"),
        ("The Sublease Commencement Date shall be May 5, 2010.", "Commencement Date", "date"),
        ("It has a place of business at Harbour Road 12, Hull.", "business at", "text"),
        ("The Effective Date of the Prior Agreement was June 1, 2012.", "Effective Date", "date"),
        ("It may renew at least ninety (90) days before the end.", "renew", "duration"),
        ("Give at least 30 but not more than 60 days' notice.", "notice", "duration"),
        ("It renews semi-annually.", "renews", "duration"),
        ("The term is a year and a half.", "term", "duration"),
        ("Your Invoice no. 1234 500 EUR is overdue.", "Invoice no.", "text"),
        ("CONTENTS\n\nTerm ........ A-4\nRent ........ A-5", "term", "integer"),
        ("It obeys the laws of any state.", "laws of", "text"),
        ("Contents\n\nDefinitions 1\n\nTerm 4\n\nFees 6\n\nNotices 9", "term", "integer"),
        ("1. Definitions ..... 1\n2. Term ..... 4\n3. Fees ..... 6", "term", "text"),
    ],
)  # fmt: skip
def test_another_things_value_is_not_taken(text, label, kind):
    assert fact(text, label, kind) == "missing"


def test_a_numbered_form_is_no_table_of_contents(table):
    assert fact(table("No|Item|Amount", "1|Stamp|5", "2|Fee|40", "3|Sum|45"), "Fee", "money") == 40
    assert fact("1. Staff: 1\n2. Rooms: 12\n3. Beds: 20", "Rooms", "integer") == 12
    assert fact("1. Rent 500\n2. Deposit 900\n3. Keys 950", "Deposit", "money") == 900


@pytest.mark.parametrize(
    ("printed", "want"),
    [
        ("two (2) years", "2 years"),
        ("24 (twenty-four) months", "24 months"),
        ("one hundred and twenty days", "120 days"),
        ("ten (10) Business Days", "10 business days"),
        ("a year", "1 year"),
        ("1.5 yrs", "1.5 years"),
        ("1095 days", "1095 days"),
        ("15 minutes", "15 minutes"),
        *[(text, "ambiguous") for text in ("12 to 18 months", "thirty (60) days")],
        *[(text, "ambiguous") for text in ("2 years 6 months", "one year and six months")],
    ],
)
@pytest.mark.parametrize("layout", ["Term: {}", "The term of this Lease is {}."])
def test_a_duration_keeps_its_unit(layout, printed, want):
    assert fact(layout.format(printed), "Term", "duration") == want


@pytest.mark.parametrize(
    ("text", "label", "want"),
    [
        ("It may end upon at least sixty (60) days prior written notice.", "notice", "60 days"),
        ("It may end it by giving three months’ notice in writing.", "notice", "3 months"),
        ("It has an initial five-year term.", "term", "5 years"),
        ("It shall renew annually.", "renew", "1 year"),
    ],
)
def test_a_duration_before_its_label_or_after_a_verb(text, label, want):
    assert fact(text, label, "duration") == want


@pytest.mark.parametrize(
    ("text", "label", "want"),
    [
        ("The laws of the State of New York apply to it.", "laws of the State of", "New York"),
        ("It is governed by the laws of England and Wales.", "laws of", "England and Wales"),
        ("It is under the laws of Texas and the parties accept its courts.", "laws of", "Texas"),
        ("IT IS UNDER THE LAWS OF NEW YORK WITHOUT REGARD TO CONFLICTS.", "laws of", "NEW YORK"),
        ("It is paid to Example Group, Inc. at its office.", "paid to", "Example Group, Inc."),
        ("Invoice no. FS/22/09/51 of 12.09.2022", "Invoice no.", "FS/22/09/51"),
        ("Please quote policy number 12 345 678 when you call.", "policy number", "12 345 678"),
        ("Pay to IBAN GB00 ABCD 1234 5678 90 today.", "IBAN", "GB00 ABCD 1234 5678 90"),
        ("The laws of the Republic of the Congo apply.", "laws of", "Republic of the Congo"),
        ("Re: Purchase Order PO-7781, as amended", "Purchase Order", "PO-7781"),
    ],
)  # fmt: skip
def test_a_name_or_a_code_in_a_sentence(text, label, want):
    assert fact(text, label) == want


def test_texts_that_differ_only_in_case_agree():
    twice = "It is under the laws of Delaware. IT IS GOVERNED BY THE LAWS OF DELAWARE."
    assert fact(twice, "laws of") == "Delaware"
    assert fact(twice.replace("DELAWARE", "TEXAS"), "laws of") == "ambiguous"


def test_the_indents_left_in_a_paragraph_part_no_cells():
    lines = [
        "This Agreement and the rights and duties of the parties",
        "hereunder shall be governed by the laws of the State of",
        "Arkansas, without recourse to the law of conflicts.",
    ]
    assert fact((" " * 18).join(lines), "laws of the State of") == "Arkansas"


@pytest.mark.parametrize(
    "printed",
    [
        "this 2nd day of June, 2024",
        "the second (2nd) day of June 2024",
        "the 2n d day of June 2024",
        "June second, 2024",
        "June the 2nd, 2024",
    ],
)
def test_a_day_in_words(printed):
    assert fact(f"It is dated {printed}, at noon.", "dated", "date") == date(2024, 6, 2)


NOTICES = (
    "Either party may end it on 30 days' notice. "
    "It is renewed unless a party gives 90 days' notice; this holds for each year."
)


@pytest.mark.parametrize(
    ("keys", "want"),
    [
        ({}, "ambiguous"),
        ({"with": "renew"}, "90 days"),
        ({"with": ["extend", "EACH YEAR"]}, "90 days"),
        ({"without": "renew"}, "30 days"),
        ({"with": "newed"}, "missing"),
        ({"with": "party", "without": "party"}, "missing"),
    ],
)
def test_with_and_without_choose_the_sentence(keys, want):
    assert fact(NOTICES, "notice", "duration", **keys) == want


def test_a_list_of_labels_means_any_of_them():
    assert fact("Amount due: $5.50", ["Total", "Amount", "Amount due"], "money") == Decimal("5.5")


def test_with_needs_a_label():
    with pytest.raises(OptionError, match="with needs a label"):
        termex.rules.load_rules({"facts": {"it": {"row": "Fee", "with": "renew"}}})


@pytest.mark.parametrize("printed", ["10³", "√2", "2^8", "101₂"])
def test_an_equation_is_no_plain_number(printed):
    assert fact(f"Value: {printed}", "Value", "decimal") == "unreadable"
