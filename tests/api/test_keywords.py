import csv
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termex
from termex.api.keywords import KeywordFinder

with (Path(__file__).parents[2] / "examples" / "articles.csv").open(encoding="utf-8") as lines:
    ARTICLES = [row["text"] for row in csv.DictReader(lines)]


def test_the_subject_leads():
    found = termex.keywords(ARTICLES[0])
    assert found.terms[0] == "heat pump"
    assert "gas boiler" in found
    assert not {"unit", "time", "gain"} & set(found.terms)
    assert len(found) == 10
    assert found.scores == sorted(found.scores, reverse=True)
    assert all(0 < score < 1 for score in found.scores)


def test_a_short_text_gives_no_pieces_of_its_phrases():
    assert termex.keywords("My credit card was declined.").terms == ["credit card"]


def test_a_part_that_also_stands_alone_is_kept():
    text = "The wind turbine stopped. A turbine needs oil, and each turbine has a gearbox."
    assert {"wind turbine", "turbine"} <= set(termex.keywords(text).terms)


def test_no_keyword_is_a_variant_of_another():
    text = "We study tag suggestion, and the suggestion of tags. A top-up is a top up or a topup."
    found = termex.keywords(text, top=None).terms
    assert len({"tag suggestion", "suggestion of tag", "suggestion of tags"} & set(found)) == 1
    assert len({"top-up", "top up", "topup"} & set(found)) == 1


def test_a_name_is_whole():
    found = termex.keywords("The case went to the Court of Justice of the European Union.")
    assert found.terms[0] == "Court of Justice of the European Union"


@pytest.mark.parametrize("threads", [1, 3])
def test_a_row_has_the_same_keywords_alone_as_among_others(threads):
    rows = [*ARTICLES, None, "", "and so", "First.\n\nThe second paragraph has a pump."] * 60
    found = termex.keywords(rows, top=4, threads=threads)
    alone = [(n, *pair) for n, row in enumerate(rows) for pair in termex.keywords(row, top=4)]
    assert found == alone
    assert len(found.to_lists()) == len(rows)


def test_the_options_choose_terms():
    text = ARTICLES[0]
    assert all(" " not in term for term in termex.keywords(text, mode="nouns").terms)
    assert all("pump" not in term for term in termex.keywords(text, exclude="pump").terms)
    assert "heat pump" not in termex.keywords(text, exclude_exact=["heat pump"])
    assert "poor insulation" not in termex.keywords(text, top=None, threshold=2)
    assert pickle.loads(pickle.dumps(KeywordFinder(top=3)))(text) == termex.keywords(text, 3)


@pytest.mark.parametrize("options", [{"top": 0}, {"score": "tfidf"}, {"mode": "verbs"}])
def test_bad_options_are_named(options):
    with pytest.raises(termex.TermexError, match=next(iter(options))):
        termex.keywords("text", **options)


WORDS = ["Court", "of", "the", "pump", "wind", "(", ")", "HF", ",", "and", "new", "A.", "-", "é"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, "\n\n", "2008", "x-"]), max_size=30).map(" ".join))
def test_any_text_gives_distinct_keywords(text):
    found = termex.keywords(text, top=5).terms
    assert len(set(found)) == len(found) <= 5


@pytest.mark.parametrize("term", ["bill of lading", "board of directors", "return on equity"])
def test_a_repeated_phrase_with_a_preposition_leads_and_its_parts_go(term):
    text = f"The {term} is new. A clerk checks the {term}, and the buyer asks about the {term}."
    found = termex.keywords(text).terms
    assert found[0] == term
    assert not set(term.split()) & set(found)


def test_nouns_that_a_preposition_joins_once_are_no_keyword():
    assert "cargo on deck" not in termex.keywords("They left the cargo on deck.").terms
