import pickle

import pytest

import termex
from termex.api.describe import Describer


def said(text, term):
    return sorted(found.said for found in termex.describe(text, [term]))


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        ("My card was declined.", "card", ["declined"]),
        ("My card has not arrived.", "card", ["not arrived"]),
        ("My card isn't working.", "card", ["not working"]),
        ("The card won't work.", "card", ["not work"]),
        ("Why hasn't my parcel arrived?", "parcel", ["not arrived"]),
        ("The parcel never arrived.", "parcel", ["never arrived"]),
        ("The dress is too small.", "dress", ["too small"]),
        ("The dress is not big enough.", "dress", ["not big enough"]),
        ("The dresses were very elegant.", "dress", ["elegant"]),
        ("It is a fast and quiet printer.", "printer", ["fast", "quiet"]),
        ("It is not a good printer.", "printer", ["not good"]),
        ("The room was clean, cheap and not noisy.", "room", ["cheap", "clean", "not noisy"]),
        ("The room was not clean but cheap.", "room", ["cheap", "not clean"]),
        ("The food and the wine were excellent.", "food", ["excellent"]),
        ("The food was cold and the wine was warm.", "food", ["cold"]),
        ("The screen on this laptop is dim.", "screen", ["dim"]),
        ("The screen on this laptop is dim.", "laptop", []),
        ("We bought a kettle that is noisy.", "kettle", ["noisy"]),
        ("The app keeps crashing.", "app", ["crashing"]),
        ("The pump stopped working.", "pump", ["stopped working"]),
        ("The session timed out.", "session", ["timed out"]),
        ("The keyboard works well.", "keyboard", ["works well"]),
        ("I lost my card.", "card", ["lost"]),
        ("I have not received my refund.", "refund", ["not received"]),
        ("I have a card.", "card", []),
        ("The card has a chip.", "card", []),
        ("My card payment was declined.", "card", []),
        ("I have a card. Broken glass is sharp.", "card", []),
    ],
)
def test_what_a_sentence_says(text, term, expected):
    assert said(text, term) == expected


ROWS = [
    "My card is not working.",
    "The card is not working, and my other card did not work.",
    "The card doesn't work.",
    None,
    "My card was declined.",
    "Both cards were declined.",
    "The card is blue. The fee is high.",
    "What a high fee!",
]
EXPECTED = [("card", "not working", 3), ("card", "declined", 2), ("fee", "high", 2)]


def test_inflections_count_together_once_a_row_in_their_commonest_wording():
    assert termex.describe(ROWS, ["card", "fee"]) == EXPECTED


def test_without_terms_it_takes_the_top_ones_even_from_an_iterator():
    assert termex.describe(iter(ROWS)) == EXPECTED
    assert set(termex.describe(ROWS, score="tfidf")) == set(EXPECTED)
    assert termex.describe("The lid is loose.") == [("lid", "loose", 1)]
    assert set(termex.describe(ROWS, top=1).terms) == {"card"}
    assert termex.describe(ROWS, exclude=["card"]) == EXPECTED[2:]


def test_the_threshold_counts_rows():
    assert ("card", "blue", 1) in termex.describe(ROWS, ["card"], threshold=1)
    assert termex.describe(ROWS, ["card"], threshold=3) == EXPECTED[:1]


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_and_threads_change_nothing(threads):
    describer = pickle.loads(pickle.dumps(Describer(threads=threads)))
    assert describer(ROWS * 9000, ["card", "fee"])[:3] == [
        (term, words, 9000 * rows) for term, words, rows in EXPECTED
    ]


def test_no_rows_or_no_terms_give_an_empty_table():
    assert termex.describe([]).to_dict() == {"Term": [], "Said": [], "Rows": []}
    assert termex.describe(ROWS, []) == termex.describe(None) == []


def test_a_top_term_that_the_sample_misses_is_described_too():
    rows = ["The lid is loose.", *15 * ["The pump is loud."]] * 3
    assert termex.describe(rows) == [("pump", "loud", 45), ("lid", "loose", 3)]


def test_one_term_of_the_list_does_not_hide_another():
    text = "We lost the card yesterday."
    assert ("card", "lost", 1) in termex.describe(text, ["card yesterday", "card"])
