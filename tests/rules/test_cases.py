"""Small inputs with the values that each may give. `null` is no value."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

import termex

ROOT = Path(__file__).parents[2]
LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line, parse_float=Decimal) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(take, case):
    value, _ = take(case["text"], **case["rule"])
    assert (str(value) if hasattr(value, "year") else value) in case["want"]


def test_the_rules_for_contracts_give_what_the_recipe_shows():
    (record,) = termex.facts(ROOT / "examples/contracts", ROOT / "examples/contracts.toml")
    values = [str(value) for value in record.values()][1:-1]
    assert values == ["2024-03-02", "New York", "1 year", "60 days"]
    assert " | ".join(values) in (ROOT / "docs/recipes.md").read_text("utf-8")
