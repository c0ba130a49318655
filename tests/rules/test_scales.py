from decimal import Decimal

import pytest

ROWS = ("|2024|2023", "Sales|$1,332|$1,100", "Costs|(400)|(300)")


@pytest.mark.parametrize(
    ("statement", "scale"),
    [
        ("(in millions)", 10**6),
        ("(Dollars in Thousands, Except Per Share Data)", 10**3),
        ("(millions of dollars, unless noted)", 10**6),
        ("Millions of U.S. dollars", 10**6),
        ("The amounts are as follows (in billions):", 10**9),
        ("(In millions, except number of shares, which are reflected in thousands)", 10**6),
        ("(shares in thousands, dollars in millions)", 10**6),
        ("(net income in millions and shares in thousands)", 10**6),
        ("(In millions of Canadian dollars)", 10**6),
        ("EUR million", 10**6),
        ("$000", 10**3),
        ("£'000", 10**3),
        ("(000s)", 10**3),
        *[(f"{sign}m", 10**6) for sign in ("$", "₱", "฿", "zł ", "kr ", "Kč ", "Rs ")],
        ("Sales rose by $5 million.", 1),
        ("Our rope is in millions of homes.", 1),
        ("Sales passed hundreds of millions of dollars.", 1),
        ("We paid $1,000 (in cash).", 1),
    ],
)
def test_money_takes_the_stated_scale(take, table, statement, scale):
    for html in (f"<p>{statement}</p>" + table(*ROWS), table(statement + ROWS[0], *ROWS[1:])):
        value, evidence = take(html, row="Costs", column="2024", type="money")
        assert (value, evidence.scale, evidence.source_text) == (-400 * scale, scale, "(400)")


@pytest.mark.parametrize(
    "html",
    [
        "<p>Sales (in thousands): $5</p>",
        "<p>Sales: $5 (in thousands)</p>",
        "<table><tr><td>Price per share<td>9<td>Sales ($000)<td>5<tr><td>A<td>1<td>B<td>2</table>",
    ],
)
def test_a_field_may_state_its_own_scale(take, html):
    assert take(html, label="Sales", type="money")[0] == 5000


def test_only_money_is_scaled(take, table):
    html = "<p>(in millions)</p>" + table(*ROWS)
    assert take(html, row="Sales", column=1, type="integer")[0] == 1332
    assert take(html, label="Sales", type="money")[0] == 1332 * 10**6
    assert take(html, pattern=r"Sales\s+(\S+)", type="money")[0] == 1332 * 10**6


@pytest.mark.parametrize(
    ("rows", "label", "value"),
    [
        (["Diluted earnings per share|6.08|5"], "Diluted earnings per share", "6.08"),
        (["Dividends per common share|2|1"], "Dividends per common share", "2"),
        (["Basic EPS|(0.15)|1"], "Basic EPS", "-0.15"),
        (["Earnings per share:||", "Basic|$6.11|$6.16"], "Basic", "6.11"),
        (["Per share data:||", "Book value|21.50|20.25"], "Book value", "21.50"),
        (["Price per barrel|80|75"], "Price per barrel", "80"),
        (["Earnings per share:||", "Basic|6.11|6.16", "Assets|90|80"], "Assets", "90e6"),
        (["Dividends ($0.25 per share)|40|30"], "Dividends ($0.25 per share)", "40e6"),
        (["Income used in earnings per share|7|6"], "Income used in earnings per share", "7e6"),
        (["Rent per year|1.25|1"], "Rent per year", "1.25e6"),
        (["Fees (in thousands)|9|8"], "Fees (in thousands)", "9e3"),
        (["Debt|$2 billion|$1 billion"], "Debt", "2e9"),
    ],
)
def test_amounts_per_share_are_not_scaled(take, table, rows, label, value):
    html = table("(in millions, except per share)" + ROWS[0], *ROWS[1:], *rows)
    assert take(html, row=label, column="2024", type="money")[0] == Decimal(value)


def test_a_column_has_its_own_scale(take, table):
    html = table("Plan|Cost ($m)|Fee|Price per share", "Gold|5|70|9", "Iron|3|40|8")
    values = [take(html, row="Gold", column=n, type="money")[0] for n in (1, 2, 3)]
    assert values == [5_000_000, 70, 9]


def test_a_scale_does_not_reach_the_next_table(take, table):
    html = "<p>(in millions)</p>" + table(*ROWS) + "<p>Fees</p>" + table("|2024", "Audit|900")
    assert take(html, row="Audit", column="2024", type="money")[0] == 900


@pytest.mark.parametrize(
    ("before", "scale"),
    [
        ("<h1>Accounts</h1><p>(in millions)</p>{}<h2>Fees</h2>", 10**6),
        ("<h1>Accounts (in millions)</h1>{}<h2>Fees</h2>", 10**6),
        ("<p>All amounts are in millions.</p>{}<h1>Fees</h1>", 10**6),
        ("<p>These tables give our costs (in millions):</p>{}<p>Fees</p>", 10**6),
        ("<p>Our costs, excluding tax (in millions):</p>{}", 10**6),
        ("<h1>Notes to the accounts</h1><p>(in millions)</p>{}<h1>Fees</h1>", 10**6),
        ("<h1>Accounts</h1><p>(in millions)</p>{}<p>Fees (in thousands)</p>", 10**3),
        ("<h1>Accounts</h1><p>(in millions)</p>{}<p>Fees (in dollars)</p>", 1),
        ("<h1>Accounts</h1><p>(in millions)</p>{}<h1>Fees</h1>", 1),
    ],
)
def test_a_scale_may_be_stated_for_many_tables(take, table, before, scale):
    html = before.format(table(*ROWS)) + table("|2024", "Audit|900")
    assert take(html, row="Audit", column="2024", type="money")[0] == 900 * scale


def test_the_rule_can_set_the_scale(take, table):
    html = "<p>(in millions)</p>" + table(*ROWS)
    assert take(html, row="Sales", column="2024", type="money", scale="units")[0] == 1332


@pytest.mark.parametrize(("note", "value"), [("(₹ in lakhs)", 500_000), ("(in Crores)", 5 * 10**7)])
def test_indian_scales(take, table, note, value):
    html = f"<p>{note}</p>" + table("|2023|2022", "Sales|5|4")
    assert take(html, row="Sales", column="2023", type="money")[0] == value
