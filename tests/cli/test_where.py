from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pytest

from tests.cli.running import ROOT, termex_fixture  # noqa: F401

TABLE = """text;stars;day;shop
a pump;1;25/01/2025;North
a pump;2,5;03/02/2025 14:30; north
a pump;;;South
a pump;10 stars;01/03/2025;
a pump;n/a;31/12/2024;East side
"""


def passing(termex, *tests, source="rows.csv"):
    flags = [flag for test in tests for flag in ("--where", test)]
    rows = termex("lookup", source, "--term", "pump", "--keep", "text", *flags).rows
    numbered = termex("keywords", source, "--column", "text", "--keep", "n", *flags).rows
    assert len(rows) == len(numbered)
    return [int(row[-1]) for row in numbered[1:]]


@pytest.fixture(autouse=True)
def table(termex):
    lines = TABLE.splitlines()
    Path("rows.csv").write_text("".join(f"{n or 'n'};{line}\n" for n, line in enumerate(lines)))


@pytest.mark.parametrize(
    ("tests", "rows"),
    [
        (["stars<=2.5"], [1, 2]),
        (["Stars > 2"], [2, 4]),
        (["stars=1.0"], [1]),
        (["stars!=1"], [2, 3, 4, 5]),
        (["stars=n/a"], [5]),
        (["shop=NORTH"], [1, 2]),
        (["shop='east side'"], [5]),
        (["shop="], [4]),
        (["shop<>north", "shop!="], [3, 5]),
        (["shop<o"], [1, 2, 5]),
        (["day>=2025-02-03"], [2, 4]),
        (["day<=2025-02"], [1, 2, 5]),
        (["day=2025"], [1, 2, 4]),
        (["day=2025-Q1", "stars>1"], [2, 4]),
        (["day<01/02/2025"], [1, 5]),
    ],
)
def test_rows_pass_by_number_text_or_date(termex, tests, rows):
    assert passing(termex, *tests) == rows


@pytest.mark.parametrize(
    ("cells", "test", "rows"),
    [
        (["12 Pro", "12 Mini"], "v=12 pro", [1]),
        (["1234567890123456789", "1234567890123456780"], "v=1234567890123456789", [1]),
        (["1.5 million", "(300)", "1.200,50", "4/5", "3.0 out of 5 stars"], "v<10", [2, 4, 5]),
        (["06/2025", "07/2025", "12/2024"], "v>=06/2025", [1, 2]),
    ],
)
def test_cells_as_people_write_them(termex, cells, test, rows):
    lines = [f"{n};a pump;{cell}" for n, cell in enumerate(cells, 1)]
    Path("rows.csv").write_text("\n".join(["n;text;v", *lines]))
    assert passing(termex, test) == rows


def test_a_column_whose_name_has_a_sign_is_quoted(termex):
    Path("rows.csv").write_text("n;text;Score (1=bad)\n1;a pump;1\n2;a pump;5\n")
    assert passing(termex, "'Score (1=bad)'<=1") == [1]


@pytest.mark.parametrize("name", ["rows.xlsx", "rows.parquet"])
def test_typed_columns(termex, name):
    table = pd.DataFrame({"n": [1, 2, 3], "text": "a pump", "stars": [1.0, None, 5.0]})
    table["day"], table["open"] = [date(2025, 1, n) for n in (1, 2, 3)], [True, False, True]
    table["time"] = [datetime(2025, 1, n, 23) for n in (1, 2, 3)]
    table.to_excel(name, index=False) if name.endswith("xlsx") else table.to_parquet(name)
    assert passing(termex, "stars<5", source=name) == [1]
    assert passing(termex, "day>2025-01-01", "time<=2025-01-02", source=name) == [2]
    assert passing(termex, "open=true", source=name) == [1, 3]


def test_rows_keep_their_numbers_across_files(termex):
    for name in "ab":
        Path(f"{name}.csv").write_text("text\na fan\na pump\na fan\n")
    result = termex("keywords", "a.csv", "b.csv", "--where", "text=a pump")
    assert [row[-1] for row in result.rows[1:]] == ["2", "5"]
    assert "a.csv: text=a pump holds in 1 of 3 rows." in result.err


def test_cells_that_cannot_be_compared_are_counted(termex):
    assert (
        '2 rows have no number in "stars"'
        in termex("extract", "rows.csv", "--where", "stars>0").err
    )


def test_dates_that_can_be_read_two_ways_need_their_order(termex):
    Path("two.csv").write_text("text,day\nthe pump,01/02/2025\nthe fan,02/01/2025\n")
    command = "keywords", "two.csv", "--column", "text", "--where", "day=2025-02"
    assert "--dates" in termex(*command).err
    assert termex(*command, "--dates", "month first").rows[1][0] == "fan"
    flags = "--dates", "day first", "--threshold", 1
    assert termex("extract", *command[1:], *flags).rows[1:] == [("pump", "1.0")]


def test_facts_of_some_rows(termex):
    rules = ROOT / "examples" / "policies.toml"
    rows = termex("facts", rules, "rows.csv", "--column", "text", "--where", "shop=north").rows
    assert [row[0] for row in rows[1:]] == ["1", "2"]


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("stars", "all in quotes"),
        ("stars=>2", "all in quotes"),
        ("size=2", 'no column "size"'),
        ("day>=2025-06-31", '"day" holds dates'),
        ("n>=1 and shop=north", '"n" holds numbers'),
        ("n<two", '"n" holds numbers'),
        ("day>2025-01-01 12:00", "whole days"),
    ],
)
def test_a_faulty_test_is_named(termex, test, message):
    result = termex("extract", "rows.csv", "--column", "text", "--where", test)
    assert result.status and message in result.err
