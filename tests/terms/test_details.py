"""The columns of `details`."""

import pickle
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import termex
from termex.errors import InputError, OptionError
from termex.run.rows import Rows
from termex.run.runner import Runner
from termex.run.source import Source
from tests.texts import tickets


def details(rows, term, **options):
    columns = termex.extract(rows, details=True, threshold=1, **options).to_dict()
    return {name: values[columns["Term"].index(term)] for name, values in columns.items()}


def test_a_term_has_its_counts_an_example_and_its_row():
    rows = ["It rained.", None, "It came late. I think that the\nrouter is hot. The router!"]
    assert details(rows, "router") == {
        "Term": "router",
        "Score": 2,
        "Frequency": 2,
        "Rows": 1,
        "Share": 0.5,
        "Variants": "",
        "Abbreviation": "",
        "Example": "I think that the router is hot.",
        "Source": "row 2",
    }


def test_an_example_has_no_control_codes():
    assert details(["The router\a is\0 hot."], "router")["Example"] == "The router is hot."


def test_variants_are_the_other_spellings_of_the_terms_own_group():
    rows = ["The top-up failed."] * 3 + ["My topup failed.", "A TOPUP came.", "The top up failed."]
    assert details(rows, "top-up")["Variants"] == "topup; top up"
    groups = termex.extract(rows, by=list("aaabbc"), details=True, threshold=1)
    assert [each.details["Variants"] for each in groups.values()] == [[""], ["topup"], ["top up"]]


def test_a_missing_row_has_the_columns_too():
    assert termex.extract(None, details=True).to_dict()["Example"] == []


def test_details_change_no_term_or_score():
    assert termex.extract(tickets(), details=True) == termex.extract(tickets())
    assert details("The router broke.", "router")["Example"] == "The router broke."


@pytest.mark.parametrize(
    "definition",
    [
        "A nacelle is a housing on top of the tower.",
        "The nacelle is the housing on top of the tower.",
        "Nacelles are large housings on top of towers.",
        'In this manual, "nacelle" means the housing on the tower.',
        "The term nacelle refers to the housing on the tower.",
        "The nacelle (NC) is defined as the housing on the tower.",
        "The housing on the tower is called the nacelle.",
        "Nacelle: the housing on top of the tower.",
    ],
)
def test_the_example_is_a_definition_where_there_is_one(definition):
    others = [
        "The roof of the nacelle is a sheet of steel number {}.",
        "The nacelle is a major cost on site number {}.",
        "Nacelles are heavy on towers of {} metres.",
        "We lifted the nacelle on day {} again.",
    ]
    rows = [other.format(number) for other in others for number in range(20)]
    assert details([*rows, definition, *rows], "nacelle")["Example"] == definition


def test_a_term_carries_the_abbreviation_that_the_text_defines():
    rows = ["We bought two wind turbines (WTs).", "The wind turbine (WT) stands by the road."]
    assert details(rows, "wind turbine")["Abbreviation"] == "WT"
    assert details(rows, "road")["Abbreviation"] == ""


def test_a_comparison_has_the_other_share_and_the_ratio():
    here = ["The pump and the pump leak."] * 6 + ["The lid broke."] * 4
    there = ["The pump came."] * 4 + ["The hose came."] * 16
    pump, lid = (details(here, term, against=there) for term in ("pump", "lid"))
    assert (pump["Share"], pump["OtherShare"], pump["Ratio"]) == (0.6, 0.2, pytest.approx(3))
    assert (lid["OtherShare"], lid["Ratio"]) == (0, None)
    groups = termex.extract(here + there, by=[1] * 10 + [2] * 20, against="rest", details=True)
    assert groups[1].to_dict() == termex.extract(here, against=there, details=True).to_dict()


def test_the_ratio_of_two_single_texts_is_per_word():
    found = details(["the pump, the pump"], "pump", against=["the pump, the lid, the lid, the lid"])
    assert (found["Share"], found["OtherShare"], found["Ratio"]) == (1, 1, 4)


def test_threads_batches_and_a_temporary_file_make_no_difference(monkeypatch):
    texts = tickets()
    rows = [f"{texts[n % len(texts)]} We saw the thing{n % 7000}x again." for n in range(20_000)]
    groups = [n % 3 for n in range(20_000)]
    want = termex.extract(rows, by=groups, details=True, threads=1).to_dict()
    monkeypatch.setattr("termex.run.spool.MOST_IN_MEMORY", 100_000)
    extractor = termex.Extractor(details=True, threads=4)
    chunks = (Rows(rows[n : n + 700], groups[n : n + 700]) for n in range(0, 20_000, 700))
    assert extractor.run(Runner(), Source(chunks), is_grouped=True).to_dict() == want
    elsewhere = Runner()
    elsewhere.is_local = False  # so it takes two passes
    assert extractor.run(elsewhere, Source([Rows(rows, groups)]), is_grouped=True).to_dict() == want
    assert all(want["Example"])


WORDS = ["router", "Routers", "new", "the", "of", "é", "😀", "’s", ".", "!", '"', "<b>", "\n\n"]


@given(st.lists(st.lists(st.sampled_from([*WORDS, *" " * 9, "x" * 200])).map("".join), max_size=5))
@example(["router and the " + "x" * 400])  # a long sentence, quoted in part and then whole
@example(["The caf&eacute; &amp; the rou\u00adter aren’t here. Nor’s the router."])
def test_any_text_has_examples_that_mark_its_terms(texts):
    evidence = termex.extract(texts, threshold=1, details=True, mode="nouns").evidence
    ((group, ranked),) = evidence.groups.items()
    found = evidence.examples([(group, ranked.counts, ranked.numbers, 5)])
    typed = {(row, texts[row][start:end]) for row, _, start, end in termex.locate(texts)}
    assert all(found.counts)
    for excerpt, first, last in zip(*[iter(found.marks)] * 3, strict=True):
        row, text = found.rows[excerpt], found.texts[excerpt]
        assert (row, text[first:last]) in typed
        assert texts[row].startswith(text.strip("…"), found.offsets[excerpt])


def test_a_fault_midway_stops_the_threads():
    def chunks():
        yield from [Rows(["The router broke."] * 1_000)] * 4
        raise InputError("midway")

    with pytest.raises(InputError, match="midway"):
        termex.Extractor(threads=2, details=True).run(Runner(), Source(chunks()))


def test_a_report_needs_the_text_which_a_pickle_leaves_behind(tmp_path):
    terms = termex.extract(tickets(), details=True)
    copy = pickle.loads(pickle.dumps(terms))
    assert copy.to_dict() == terms.to_dict()
    for result in (copy, termex.extract(tickets())):
        with pytest.raises(OptionError, match="details=True"):
            result.save(tmp_path / "a.html")
    assert not list(Path(tmp_path).iterdir())


def test_a_short_form_between_dashes_is_given():
    rows = ["The wind turbine — WT — turns.", "A wind turbine stands there."]
    assert details(rows, "wind turbine")["Abbreviation"] == "WT"
