"""Labels in sentences, and values that a line's end or a doubtful spelling would falsify."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

import termex

SAMPLES = Path(__file__).parents[1] / "documents" / "samples"
CAPTION = "Exact name of registrant as specified in its charter"


def fact(source, label, kind="text", **keys):
    document = termex.read(source if isinstance(source, Path) else source.encode())
    place = {"label": label} if label else {}
    (record,) = termex.facts(document, {"facts": {"it": {**place, "type": kind, **keys}}})
    return record["it"] if record["it"] is not None else record.evidence[0].status


@pytest.mark.parametrize(
    "sentence",
    [
        "He shall receive a base salary at an annual rate of $225,500, payable monthly.",
        'He shall be paid a base salary (the "Base Salary") of not less than $225,500.00 a year.',
        "His base salary shall initially be $225,500 per annum and may be raised by $10,000.",
        "The Executive's annual base salary during the Employment Period will be US$225,500.",
        "The Company shall pay a base salary to the Executive at the rate of $225,500.",
        "The Company shall pay a base salary for his services hereunder of $225,500.",
        "You will have a base salary, payable in equal monthly installments, of $225,500.",
        "A base salary in the amount of Two Hundred Twenty-Five Thousand Five Hundred and 00/100 "
        "Dollars ($225,500.00) is due.",
        "The base salary for 2004 under Section 3.1 is $225,500.",
        "Effective January 1, 2005, your base salary will be increased to $225,500.",
        "The base salary shall be paid to Mr. Executive in equal parts at the rate of $225,500.",
        "It shall pay him $225,500 per year (“Base Salary”).",
        'It shall pay $225,500 a year, less taxes, by its payroll (the "Annual Base Salary").',
        '"Base Salary" means $225,500 per year.',
        "You will receive $225,500 per year as base salary.",
        "We offer a $225,500 base salary and a bonus of $20,000.",
        "The base salary is U.S. $225,500 and the bonus is 50% of base salary ($112,750).",
        "He gets a base salary of 225,500 per year.",
        "He gets a base salary of Two Hundred Twenty-Five Thousand Five Hundred and No/100 "
        "($225,500) Dollars.",
        "It pays Two Hundred Twenty-Five Thousand Five Hundred and 00/100 ($225,500) "
        "(the “Base Salary”).",
        "He gets a base salary paid by its practices and policies at the rate of $225,500.",
        '"Base Salary" shall mean an annual salary of $225,500.',
        "It shall pay him, as base salary, the sum of $225,500.",
        "The base\nsalary is $225,500.",
        "The Base\nSalary is $225,500.",
        "His current base salary ($225,500) continues.",
        "His base salary (currently $225,500) continues.",
        "3.1 Base Salary. During the Term, the Company shall pay him $225,500 per year.",
        "3.1 Annual Base Salary. During the Term, the Company shall pay him $225,500 per year.",
        "Base Salary: During the Term, the Company shall pay him $225,500 per year.",
        "(a) Annual Base Salary\n\nFor his services, the Company shall pay him $225,500 per year.",
        "Base salary is reviewed at 12 month intervals. He has a base salary of $225,500. In "
        "addition to base salary he gets a bonus of $5,000. The base salary on May 1, 2005 stays.",
    ],
)
def test_a_sentence_ties_an_amount_to_its_label(sentence):
    assert fact(sentence, "base salary", "money") == 225_500


@pytest.mark.parametrize(
    "sentence",
    [
        "In addition to the base salary, he shall receive a car allowance of $600.",
        "He shall receive his base salary and $600 for a car.",
        "He shall receive twelve months of base salary plus outplacement services of $5,000.",
        "The base salary shall be increased by $10,000.",
        "The base salary rose $10,000.",
        "The tax on the base salary is $10,000.",
        "He keeps his base salary. $600 is paid for a car.",
        "The base salary supplement is $600.",
        "He gets his base salary with a signing payment of $600.",
        "The base salary is subject to deductions of $600.",
        "If his base salary exceeds $300,000, no bonus is due.",
        "He gets a $600 base salary increase.",
        "The base salary is paid in 12 installments.",
    ],
)
def test_an_amount_that_belongs_to_something_else_is_not_taken(sentence):
    assert fact(sentence, "base salary", "money") == "missing"


@pytest.mark.parametrize(
    ("sentence", "label", "kind", "want"),
    [
        ('It starts on May 1, 2005 (the "Start Date").', "start date", "date", date(2005, 5, 1)),
        ('It is 9 days after May 1, 2005 (the "Start Date").', "start date", "date", "missing"),
        ("Closing shall occur on the 1st day of May, 2005.", "closing", "date", date(2005, 5, 1)),
        ("It bears interest at the rate of six percent (6%).", "interest", "percent", 6),
        ("The term of this Lease shall be five (5) years.", "term", "integer", 5),
        ("The term is two years from May 1, 2005.", "term", "integer", 2),
        ("The fee is $5 to $7.", "fee", "money", "ambiguous"),
        ("The fee rose from $5 to $7.", "fee", "money", 7),
        ("Net income was $(1,332) that year.", "net income", "money", -1332),
        ("The fee is 500.", "fee", "money", 500),
    ],
)  # fmt: skip
def test_other_types_in_sentences(sentence, label, kind, want):
    assert fact(sentence, label, kind) == want


@pytest.mark.parametrize(
    "text",
    [
        "The purchase price is $1.2\nmillion",
        "The purchase price is $1.2\n\nmillion in cash.",
        "The purchase price is $1.2\n\n- 4 -\n\f\nmillion in cash.",
        "The parties have agreed between them that the purchase\nprice is $1.2 million.",
        "The parties have agreed between them that the Purchase\nPrice is\n$1.2 million.",
        "The parties have agreed between them that the purchase price is $1.2\n 4\n\fmillion.",
        "Purchase price: $1.2\nmillion\nClosing: soon",
        "<html><p>The purchase price is $1.2<br>million in cash.",
        "<html><p>The purchase price is $1.2<p>million in cash.",
        "<html><pre>The purchase price is $1.2\n&lt;PAGE&gt;\nmillion in cash.</pre>",
        "<html><table><tr><td>Deal<td>The purchase price is $1.2<br>million.<tr><td>a<td>b</table>",
        "{\\rtf1 The purchase price is $1.2\\line million in cash.\\par}",
        "{\\rtf1 The purchase price is $1.2\\par million in cash.\\par}",
    ],
)
def test_the_end_of_a_line_cuts_no_value(text):
    assert fact(text, "purchase price", "money") == 1_200_000


@pytest.mark.parametrize("text", ["Signed: March\n21, 2016", "Signed: 21\nMarch 2016\nBy: me"])
def test_the_end_of_a_line_cuts_no_date(text):
    assert fact(text, "Signed", "date") == date(2016, 3, 21)


def test_a_pattern_reads_on_past_a_heading_that_runs_in():
    clause = "1. Notice. Either party may end this Agreement on 30 days of notice."
    assert fact(clause, None, "integer", pattern=r"Notice\. Either .* (\d+) days") == 30


@pytest.mark.parametrize(("value", "want"), [("7.25", "7.25"), ("3.5 Million", 3_500_000)])
def test_a_figure_under_its_label_is_no_heading(value, want):
    form = f"Limit\n\n{value}\n\nInsured Name\n\nExample Inc."
    assert fact(form, "Limit", "decimal") == Decimal(want)


def test_the_lines_of_a_form_stay_apart():
    form = (
        "Insured: Example Rope and Twine Company of the Northern Isles\nPremium $500\nagent: none"
    )
    assert fact(form, "Insured", "text") == "Example Rope and Twine Company of the Northern Isles"
    assert fact(form, "Premium", "money") == 500


@pytest.mark.parametrize(
    ("printed", "want"),
    [
        *[(text, "ambiguous") for text in ("$1, 250", "$1 ,250", "$1,25", "$1,2 50", "$12. 50")],
        *[(text, "ambiguous") for text in ("$1,25O", "5m", "$5T", "$5 to 10 million", "$5-10")],
        *[(text, "ambiguous") for text in ("₹5-10", "₱5 to 10", "EUR 5-10", "kr 5-10", "₹12. 50")],
        *[(text, Decimal("0.5")) for text in ("50p", "50 pence", "50c")],
        *[(text, 1_200_000) for text in ("$1.2-million", "$1.2 mln", "$1.2¹ million")],
        *[(text, 8400) for text in ("$8,400¹", "$8,400ᵃ", "$8,400¹,²", "£8,400pa")],
    ],
)
@pytest.mark.parametrize("layout", ["Fee: {}", "Fee¹ is {}."])
def test_a_doubtful_amount_is_never_found(layout, printed, want):
    assert fact(layout.format(printed), "Fee", "money") in (want, "missing" * (printed == "5m"))


@pytest.mark.parametrize(
    "text",
    [
        "(in 000s)\nRevenue      1,234",
        "Results (in 000s):\n\nRevenue      $1,234\n\nCosts         $900",
        "(in 000s)      2024\nRevenue       1,234\nCosts           900",
        "Revenue (in 000s) 1,234",
        "Revenue (in 000s)      1,234\nStaff                    12",
        "(in 000s)\nRevenue ........ 1,234",
        "(in 000s)\nRevenue: 1,234",
        "<html><p>(in 000s)<p>Revenue 1,234",
    ],
)
def test_columns_typed_with_spaces_keep_their_scale(text):
    assert fact(text, "Revenue", "money") == 1_234_000


@pytest.mark.parametrize(
    "text",
    [
        *("Fee: $1.2 thou", "Fee: $l,250", "Fee: $1,250,\n000", "Fee: $1,250\n,000"),
        *("Fee: $1.\n2 million", "The fee is $2 hundred.", "The fee was $1.2 and $1.5 million."),
    ],
)
def test_a_broken_or_half_written_amount_is_ambiguous(text):
    assert fact(text, "Fee", "money") == "ambiguous"


def test_a_power_of_ten_is_no_note():
    assert fact("Fee: $8.4 × 10³", "Fee", "money") == "unreadable"
    assert fact("The fee is $8.4 × 10³.", "Fee", "money") == "ambiguous"


def test_two_columns_are_never_read_as_one_figure():
    assert fact("{\\rtf1 Revenue\\tab 812\\tab 745\\par}", "Revenue", "money") in ("ambiguous", 812)
    assert fact("Revenue 1 812 745,50", "Revenue", "money") == Decimal("1812745.50")
    assert fact("Revenue: 812 745", "Revenue", "money") == 812_745


def test_a_scale_does_not_reach_past_its_columns():
    assert fact("Sales (in 000s)     12\nFee      $5", "Fee", "money") == 5
    prose = "(in 000s)\nSales     12\n\nWe also sell rope to the public at the gate.\n\nFee     $5"
    assert fact(prose, "Fee", "money") == 5


@pytest.mark.parametrize(
    ("name", "label", "kind", "want"),
    [
        ("agreement", "base salary", "money", 225_500),
        ("agreement", "effective date", "date", date(1999, 3, 21)),
        ("agreement", "death benefit", "money", 1_200_000),
        ("agreement", "car allowance", "money", 600),
        ("agreement", "target bonus", "percent", 40),
        ("agreement", "notice period", "integer", 30),
        ("current-report", "purchase price", "money", 14_600_000),
        ("current-report", "closing date", "date", date(1998, 9, 30)),
        ("current-report", "credit facility", "money", 25_000_000),
        ("current-report", "interest", "percent", Decimal("7.25")),
        ("current-report", "Total revenues", "money", 10_700_000),
        ("current-report", "Net income per share", "money", Decimal("0.31")),
        ("current-report", CAPTION, "text", "EXAMPLE ROPE CORPORATION"),
    ],
)  # fmt: skip
def test_typed_filings(name, label, kind, want):
    assert fact(SAMPLES / f"{name}.txt", label, kind) == want


def test_a_typed_table_has_rows_and_columns():
    place = {"row": "Loss from discontinued operations", "column": ["Nine Months", "1997"]}
    assert fact(SAMPLES / "current-report.txt", None, "money", **place) == -1_040_000


@pytest.mark.parametrize("payee", ["Dr. Smith", "Prof. Smith", "Capt. Smith", "Acme Bros. Ltd."])
def test_an_abbreviation_between_a_label_and_its_value_ends_no_sentence(payee):
    assert fact(f"The fee payable to {payee} is $500.", "fee", "money") == 500
