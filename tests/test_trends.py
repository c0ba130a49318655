import csv
import re
from pathlib import Path

import pandas
import pytest

from termex import extract
from termex.errors import AmbiguousError, InputError, OptionError
from termex.outputs.destination import Destination
from tests.cli.running import TICKETS, termex_fixture  # noqa: F401
from tests.texts import tickets

TEXTS, OPENED = tickets(), tickets("opened")
MONTHS = [day[:7] for day in OPENED]


def test_periods_are_groups_in_date_order():
    groups = extract(TEXTS[::-1], by=OPENED[::-1], every="month")
    assert list(groups) == [f"2025-{month:02}" for month in range(1, 13)]
    assert groups == extract(TEXTS[::-1], by=MONTHS[::-1])
    weeks = list(extract(TEXTS, by=pandas.to_datetime(OPENED), every="week"))
    assert (weeks[0], weeks[-1]) == ("2025-W01", "2026-W01")


def test_each_period_is_set_against_all_before_it():
    groups = extract(TEXTS, by=OPENED, every="quarter", against="earlier", details=True)
    assert (list(groups["2025-Q1"]), groups.sizes["2025-Q1"] > 0) == ([], True)
    assert "verification code" in groups["2025-Q4"].terms[:3]
    second = [text for text, month in zip(TEXTS, MONTHS, strict=True) if "04" <= month[5:] <= "06"]
    first = [text for text, month in zip(TEXTS, MONTHS, strict=True) if month[5:] < "04"]

    def figures(terms):
        columns = terms.to_dict()
        rows = zip(*(columns[name] for name in ("Term", "Score", "OtherShare")), strict=True)
        return {term.lower(): rest for term, *rest in rows}

    alone = figures(extract(second, against=first, details=True))
    shared = alone.keys() & (own := figures(groups["2025-Q2"])).keys()
    assert len(shared) > 0.9 * len(alone) > 0
    assert all(alone[term] == own[term] for term in shared)


def test_rows_with_no_date_are_counted_in_a_warning():
    with pytest.warns(UserWarning, match="2 rows have no date"):
        groups = extract(["a pump"] * 4, by=["1 May 25", None, "soon", 45800], every="month")
    assert groups.sizes == {"2025-05": 2}


def test_examples_come_from_their_period_when_the_order_shows_late():
    texts, days = ["The pump broke.", "A pump came."], ["03/04/2025", "25/05/2025"]
    groups = extract(texts, by=days, every="month", threshold=1, details=True)
    examples = {period: terms.to_dict()["Example"] for period, terms in groups.items()}
    assert examples == {"2025-04": texts[:1], "2025-05": texts[1:]}


@pytest.mark.parametrize(
    ("question", "error", "message"),
    [
        ({"every": "month"}, OptionError, "Give their column as by="),
        ({"by": ["1/2/25"], "against": "earlier"}, OptionError, 'every="month"'),
        ({"by": ["1/2/25"], "every": "fortnight"}, OptionError, "quarter"),
        ({"by": ["1/2/25"], "every": "month"}, AmbiguousError, "dates="),
        ({"by": ["Router"], "every": "month"}, InputError, '"Router"'),
        ({"by": ["1/2/25"], "every": "year", "against": "earlier"}, InputError, "shorter"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(question, error, message):
    with pytest.raises(error, match=message):
        extract(["a pump"], **question)


def test_the_command_settles_the_order_after_many_batches(termex):
    def save(days):
        with Path("a.csv").open("w", newline="") as file:
            csv.writer(file).writerows(
                [("day", "text"), *((day, "The pump broke.") for day in days)]
            )

    command = ("extract", "a.csv", "--by", "day", "--every", "month")
    save(["03/04/2025 10:00"] * 100_000 + ["", "25/04/2025"])
    result = termex(*command)
    assert [row[:2] for row in result.rows[1:]] == [("2025-04", "pump")]
    assert "1 row has no date" in result.err
    save(["03/04/2025"] * 2)
    assert '--dates "day first"' in termex(*command).err
    assert termex(*command, "--dates", "month first").rows[1][0] == "2025-03"


def test_the_command_shows_what_is_rising(termex):
    result = termex(
        "extract", TICKETS, "--by", "opened", "--every", "quarter", "--against", "earlier"
    )
    assert "verification code" in [row[1] for row in result.rows if row[0] == "2025-Q4"][:3]


def test_a_thin_period_among_full_ones_has_nothing_new():
    texts, days = [*TEXTS, *["The zebra escaped."] * 2], [*OPENED, *["2026-01-05"] * 2]
    with pytest.warns(UserWarning, match='under 10 rows give no new terms: "2026-01"'):
        groups = extract(texts, by=days, every="month", against="earlier")
    assert groups["2026-01"] == [] and "verification code" in groups["2025-11"]


@pytest.mark.parametrize("command", ["extract", "extract --against earlier", "themes"])
def test_the_terminal_starts_with_the_latest_and_names_the_rise(termex, monkeypatch, command):
    monkeypatch.setattr(Destination, "is_terminal", True)
    monkeypatch.setenv("COLUMNS", "100")
    Path("more.csv").write_text("opened,text\n" + "2026-01-05,The refund is late.\n" * 2)
    name, *flags = command.split()
    shown = termex(name, TICKETS, "more.csv", *flags, "--by", "opened", "--every", "month").out
    table, rises = shown.split("Rising")
    assert table.index("2025-12") < table.index("2025-11")
    assert "100.0%" not in table
    assert {"extract": "too few for shares", "themes": "2 of 2"}.get(command, "") in table
    assert re.search(r"verification code +\d+\.\d% +since 2025-10 +up from", rises)
