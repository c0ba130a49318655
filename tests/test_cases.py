"""Small inputs with their right answers: one for each rule, and one for each common fault."""

import json
import re
from pathlib import Path

import pytest

import termex

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()


def cases(call):
    found = (json.loads(line) for line in LINES)
    return [pytest.param(case, id=case["name"]) for case in found if case["call"] == call]


@pytest.mark.parametrize("case", cases("words"))
def test_words(case):
    assert [word.text for word in termex.tag(case["text"], **case.get("options", {}))] == case[
        "want"
    ]


@pytest.mark.parametrize("case", cases("extract"))
def test_extract(case):
    fold = str.lower if case.get("any_case") else str
    want = {fold(term): score for term, score in case["want"].items()}
    found = termex.extract(case["rows"], **case["options"])
    assert {fold(term): score for term, score in found} == pytest.approx(want)


@pytest.mark.parametrize("case", cases("lookup"))
def test_lookup(case):
    found = termex.lookup(case["rows"], case["terms"], **case["options"])
    assert sorted(map(list, found)) == case["want"]


@pytest.mark.parametrize("case", cases("listed"))
def test_what_is_listed(case):
    if case["of"] == "abbreviations":
        found = [f"{each.short} = {each.long}" for each in termex.abbreviations(case["rows"])]
    elif case["of"] == "keywords":
        found = termex.keywords(case["rows"]).terms
    else:
        found = termex.extract(case["rows"], threshold=1).terms
    listed = set(map(str.lower, found))
    assert {entry: entry.lower() in listed for entry in case["want"]} == case["want"]


@pytest.mark.parametrize("case", cases("said"))
def test_what_is_affirmed_or_denied(case):
    senses = {
        "denied" if re.match(r"(not?|never|rarely|seldom|hardly) ", each.said) else "affirmed"
        for each in termex.describe(case["text"], [case["term"]])
        if case["word"] in each.said
    }
    assert {sense: sense in senses for sense in case["want"]} == case["want"]
