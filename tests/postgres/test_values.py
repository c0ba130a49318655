from datetime import date
from decimal import Decimal

import psycopg
import pytest


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("parse_number('2,342')", 2342),
        ("parse_number('(1,332.10)')", Decimal("-1332.10")),
        ("parse_number('$1.2 million')", 1_200_000),
        ("parse_number('1.200', 'comma')", 1200),
        ("parse_number('n/a')", None),
        ("parse_number(NULL)", None),
        ("parse_date('01/01/2016')", date(2016, 1, 1)),
        ("parse_date('3rd May 2020')", date(2020, 5, 3)),
        ("parse_date('01/02/2016', dates => 'day first')", date(2016, 2, 1)),
        ("parse_date('soon')", None),
        ("parse_date(NULL)", None),
    ],
)
def test_numbers_and_dates(sql, call, expected):
    assert sql.value(f"termex.{call}") == expected


def test_a_wrong_option_is_never_skipped(sql):
    with pytest.raises(psycopg.Error, match="cannot be 'dot'"):
        sql("SELECT termex.parse_number('1', 'dot', skip_errors => true)")
