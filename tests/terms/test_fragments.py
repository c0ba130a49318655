"""A phrase that lies inside one longer listed phrase in four of five mentions is not listed."""

import pickle

import pytest

import termex
from tests.texts import tally_of

ACT = "They broke the Fair Credit Reporting Act."
PART = "See Fair Credit."
ROWS = [
    *[ACT] * 8,
    *[PART] * 2,
    *["The federal securities laws apply."] * 4,
    "We hold federal securities.",
    *["The labour market policy failed."] * 3,
    "The labor-market policy failed.",
    *["A labor market policy helps."] * 2,
    "The labor market is tight.",
    *["The credit card company called."] * 7,
    *["I lost my credit card."] * 2,
]
SPLIT = ["My pay day loan is due.", "The payday loan is due."]
SPLIT += ["A bad gate agent left."] * 2 + ["It was a badgateagent."] * 3


def found(rows, **options):
    return dict(termex.extract(rows, **{"threshold": 1, "mode": "phrases"} | options))


def test_fragments_go_in_any_variant_and_counts_stay():
    assert found(ROWS) == {
        "credit card": 9,
        "Fair Credit Reporting Act": 8,
        "credit card company": 7,
        "labour market policy": 6,
        "federal securities law": 4,
    }


def test_nouns_are_no_fragments():
    assert found([ACT] * 5, mode="both")["Credit"] == 5


def test_one_phrase_must_hold_the_mentions():
    rows = ["The fuel pump relay broke.", "The fuel pump filter broke."] * 4 + [
        "A fuel pump broke."
    ]
    assert found(rows)["fuel pump"] == 9


@pytest.mark.parametrize(
    "options",
    [{"threshold": 9}, {"max_length": 2}, {"exclude": ["reporting"]}, {"min_rows": 9}],
)
def test_a_phrase_stays_if_the_longer_one_is_not_listed(options):
    assert found([ACT] * 8 + [PART] * 2, **options) == {"Fair Credit": 10}


def test_a_dropped_phrase_drops_no_other():
    rows = ["The fuel pump relay switch broke."] * 13 + ["The fuel pump relay broke."] * 3
    assert found(rows + ["A fuel pump broke."] * 4) == {
        "fuel pump": 20,
        "fuel pump relay switch": 13,
    }


def test_the_top_is_taken_after_fragments_are_dropped():
    assert list(found(ROWS, top=2)) == ["credit card", "Fair Credit Reporting Act"]


def test_each_group_has_its_own_fragments():
    groups = termex.extract([ACT] * 9 + [PART] * 2, by=[*"a" * 9, *"bb"], mode="phrases")
    assert groups["a"].terms == ["Fair Credit Reporting Act"]
    assert groups["b"].terms == ["Fair Credit"]


def test_the_ssis_rules_keep_them():
    assert "Fair Credit" in found([ACT] * 8 + [PART] * 2, ssis=True)


@pytest.mark.parametrize(
    "options", [{}, {"top": 3}, {"score": "domain"}, {"case_sensitive": True}, {"ssis": True}]
)
def test_shares_of_many_tasks_drop_the_same_fragments(options):
    job = termex.Extractor(threshold=1, **options).job
    totals = [job.new_total() for _ in range(17)]
    for place, row in enumerate(ROWS + SPLIT):
        shares = job.shares(tally_of([row], [place], **options), len(totals))
        for total, share in zip(totals, shares, strict=True):
            total.absorb(pickle.loads(pickle.dumps(share)))
    joined = job.join([job.result(total) for total in totals])
    assert joined.terms == termex.extract(ROWS + SPLIT, threshold=1, **options).terms
