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
        ("The service was a bit slow.", "service", ["slow"]),
        ("Most of the seats were dirty.", "seat", ["dirty"]),
        ("I had the soup, and it was cold.", "soup", ["cold"]),
        ("We love the food, the drinks and the view.", "view", ["love"]),
        ("The keyboard has a wonderful feel.", "keyboard", ["wonderful"]),
        ("Great food and wine.", "wine", ["great"]),
        ("Terrible customer service.", "service", ["terrible"]),
        ("It was a direct debit payment.", "payment", []),
        ("It has sound quality.", "quality", []),
        ("I had no problem with the setup.", "setup", ["no problem"]),
        ("The parcel never came.", "parcel", ["never came"]),
        ("The laptop won't turn on.", "laptop", ["not turn on"]),
        ("Clean towels were not provided.", "towel", ["not provided"]),
        ("Customer service is non existent", "service", ["not existent"]),
        ("The parcel came.", "parcel", []),
        ("The soup was neither hot nor tasty.", "soup", ["not hot", "not tasty"]),
        ("It was the only flight.", "flight", []),
        ("It was our 2nd flight.", "flight", []),
        ("I wrote a letter regarding the account.", "account", []),
    ],
)
def test_what_a_sentence_says(text, term, expected):
    assert said(text, term) == expected


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Nobody answered the phone.", "phone"),
        ("None of the towels and sheets were clean.", "sheet"),
        ("Hardly anyone reads the newsletter.", "newsletter"),
        ("Few rooms were clean.", "room"),
        ("I don't think the lock is secure.", "lock"),
        ("I am not sure the plug is safe.", "plug"),
        ("There's no way the price is fair.", "price"),
        ("I cannot get this account removed.", "account"),
        ("They refused to replace the screen.", "screen"),
        ("They never managed to repair the pump.", "pump"),
        ("I have yet to receive the refund.", "refund"),
        ("The bank kept me from closing the account.", "account"),
        ("The ad said the hotel was quiet.", "hotel"),
        ("I wish the seats were comfortable.", "seat"),
        ("I would like a bigger screen.", "screen"),
        ("If the food is good and the price is low, I return.", "price"),
        ("Keep it in case the lock is broken.", "lock"),
        ("The signal might be weak.", "signal"),
        ("The room was supposed to be quiet.", "room"),
        ("Please fix the app.", "app"),
        ("The screen on the laptop I got should be bright.", "screen"),
        ("The screen on the laptop I got used to be bright.", "screen"),
        ("Is the pool open?", "pool"),
        ("Is this a good phone?", "phone"),
        ("Have you found my bag?", "bag"),
        ("The seat is less than ideal.", "seat"),
        ("The parcel was almost lost.", "parcel"),
        ("The update fixed nothing.", "update"),
        ("Lid cracked: No", "lid"),
        ("The crew could not have been more helpful.", "crew"),
        ("I cannot praise the crew enough.", "crew"),
        ("The room has never been so clean.", "room"),
        ("The charger is no doubt faulty.", "charger"),
        ("The app won't stop crashing.", "app"),
        ("add wifi", "wifi"),
        ("Fix the app!", "app"),
        ("@airline just answer the phone", "phone"),
        ("Guys, fix your website", "website"),
        ("pls train your agents", "agent"),
        ("Keep your papers ready and don't delay our flights.", "flight"),
        ("Make the font bigger.", "font"),
        ("Provide better training.", "training"),
        ("Don't waste your money.", "money"),
        ("Let me know when the order is shipped.", "order"),
        ("I will pay when the fence is repaired.", "fence"),
        ("Call me as soon as the part is delivered.", "part"),
        ("They charged me before delivering the sofa.", "sofa"),
        ("Hopefully, the cord is longer.", "cord"),
        ("I thought the jacket was waterproof.", "jacket"),
        ("They recommended that I replace the filter.", "filter"),
        ("Better lighting would be nice.", "lighting"),
        ("Cheaper tickets please.", "ticket"),
        ("It is hard to hear without external speakers.", "speaker"),
        ("The pool is heated?", "pool"),
        ("Lid damaged? No", "lid"),
        ("Anyone answering the phone today?", "phone"),
        ("The pizza was anything but hot.", "pizza"),
        ("The room was far from clean.", "room"),
    ],
)
def test_what_a_sentence_does_not_assert_is_not_said(text, term):
    assert said(text, term) == []


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        ("A few rooms were dirty.", "room", ["dirty"]),
        ("They managed to repair the pump.", "pump", ["repair"]),
        ("If you press it, the screen flickers.", "screen", ["flickers"]),
        ("The app crashes if I open it.", "app", ["crashes"]),
        ("Why was my card declined?", "card", ["declined"]),
        ("How do I change my PIN?", "PIN", ["change"]),
        ("Is it possible to change my PIN?", "PIN", ["change"]),
        ("I could not activate the card.", "card", ["not activate"]),
        ("The printer rarely works.", "printer", ["rarely works"]),
        ("The bus is seldom full.", "bus", ["seldom full"]),
        ("The printer hardly works.", "printer", ["hardly works"]),
        ("The room wasn't just clean, it was spotless.", "room", ["clean"]),
        ("The room was not clean or cheap.", "room", ["not cheap", "not clean"]),
        ("I don't like the noisy fan.", "fan", ["noisy", "not like"]),
        ("I didn't get the right size.", "size", ["not right"]),
        ("I don't know why the screen flickers.", "screen", ["flickers"]),
        ("I can't believe the shop is closed.", "shop", ["closed"]),
        ("Customer reports that the printer jams.", "printer", ["jams"]),
        ("It isn't cheap and the hinge is rusty.", "hinge", ["rusty"]),
        ("The bag that I did not check was lost.", "bag", ["lost"]),
        ("Lid cracked: Yes", "lid", ["cracked"]),
        ("Lid cracked? Yes", "lid", ["cracked"]),
        ("Love the colour.", "colour", ["love"]),
        ("Don't like the colour.", "colour", ["not like"]),
        ("Fix the broken lid!", "lid", ["broken"]),
        ("It annoys me when the app crashes.", "app", ["crashes"]),
        ("I would highly recommend this dentist.", "dentist", ["recommend"]),
        ("no the screen is broken", "screen", ["broken"]),
        ("Please note that the lift is broken.", "lift", ["broken"]),
        ("I have to say the food was delicious.", "food", ["delicious"]),
        ("Without a doubt the food was fresh.", "food", ["fresh"]),
        ("Once again the train was late.", "train", ["late"]),
        ("I need a refund as the lamp is broken.", "lamp", ["broken"]),
        ("The red light is not working.", "light", ["not working", "red"]),
    ],
)
def test_a_negation_or_a_condition_reaches_only_so_far(text, term, expected):
    assert said(text, term) == expected


@pytest.mark.parametrize(
    ("text", "term", "tone"),
    [
        ("My card was declined.", "card", "negative"),
        ("My card is not working.", "card", "negative"),
        ("The dress is too small.", "dress", "negative"),
        ("The dress is blue.", "dress", "neutral"),
        ("The dress is not blue.", "dress", "neutral"),
        ("The dress is elegant.", "dress", "positive"),
        ("The dress is not elegant.", "dress", "negative"),
        ("The dress is big enough.", "dress", "positive"),
        ("The dress is not too expensive.", "dress", "positive"),
        ("The app never crashes.", "app", "positive"),
        ("The pump stopped working.", "pump", "negative"),
        ("The session timed out.", "session", "negative"),
        ("The keyboard works well.", "keyboard", "positive"),
        ("The screen broke easily.", "screen", "negative"),
        ("The battery drains quickly.", "battery", "negative"),
        ("The prices are high.", "price", "negative"),
        ("The prices are low.", "price", "positive"),
        ("The quality is high.", "quality", "positive"),
        ("The wall is high.", "wall", "neutral"),
        ("The clerk was confrontational.", "clerk", "negative"),
        ("The food is Syrian.", "food", "neutral"),
    ],
)
def test_the_tone(text, term, tone):
    assert termex.describe(text, [term]).tones == [tone]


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
EXPECTED = [
    ("card", "not working", 3, "negative"),
    ("card", "declined", 2, "negative"),
    ("fee", "high", 2, "negative"),
]


def test_inflections_count_together_once_a_row_in_their_commonest_wording():
    assert termex.describe(ROWS, ["card", "fee"]) == EXPECTED


def test_without_terms_it_takes_the_top_ones_even_from_an_iterator():
    assert termex.describe(iter(ROWS)) == EXPECTED
    assert set(termex.describe(ROWS, score="tfidf")) == set(EXPECTED)
    assert termex.describe("The lid is loose.") == [("lid", "loose", 1, "negative")]
    assert set(termex.describe(ROWS, top=1).terms) == {"card"}
    assert termex.describe(ROWS, exclude=["card"]) == EXPECTED[2:]


def test_the_threshold_counts_rows():
    assert ("card", "blue", 1, "neutral") in termex.describe(ROWS, ["card"], threshold=1)
    assert termex.describe(ROWS, ["card"], threshold=3) == EXPECTED[:1]


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_and_threads_change_nothing(threads):
    describer = pickle.loads(pickle.dumps(Describer(threads=threads)))
    assert describer(ROWS * 9000, ["card", "fee"])[:3] == [
        (term, words, 9000 * rows, tone) for term, words, rows, tone in EXPECTED
    ]


def test_no_rows_or_no_terms_give_an_empty_table():
    assert termex.describe([]).to_dict() == {"Term": [], "Said": [], "Rows": [], "Tone": []}
    assert termex.describe(ROWS, []) == termex.describe(None) == []


def test_one_term_of_the_list_does_not_hide_another():
    text = "We lost the card yesterday."
    assert ("card", "lost", 1, "negative") in termex.describe(text, ["card yesterday", "card"])


def test_the_other_sentences_of_a_row_change_nothing():
    text = "Ask Dr. Lee. The lid is loose. Nobody came. We wish it were red. The lid is not big."
    assert said(text, "lid") == ["loose", "not big"]


def test_a_row_in_another_language_says_nothing():
    rows = ["Die App ist nicht gut und ich habe keine super App.", "The app is slow."]
    with pytest.warns(UserWarning, match="not in English"):
        assert termex.describe(rows, ["app"], threshold=1).to_dict()["Said"] == ["slow"]


def test_a_single_document_is_ranked_by_mentions():
    text = "The pump is cheap. The pump leaks. The pump is loud. It was a loud pump. " * 2
    assert termex.describe(text, ["pump"])[0] == ("pump", "loud", 1, "negative")
    assert termex.describe([text, None], ["pump"]) == termex.describe(text, ["pump"])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("terms", [None, ["app"]])
def test_each_group_has_what_its_own_rows_say(terms, threads):
    rows = ["The app is great.", "The app is buggy.", "The app is slow.", None] * 3000
    found = termex.describe(rows, terms, by=[5, 1, 1, 3] * 3000, threads=threads)
    assert list(found.items()) == [
        (1, [("app", "buggy", 3000, "negative"), ("app", "slow", 3000, "negative")]),
        (3, []),
        (5, [("app", "great", 3000, "positive")]),
    ]
    assert found.sizes == {1: 6000, 3: 0, 5: 3000}
    assert found.to_dict()["Group"] == [1, 1, 5]


def test_dates_are_grouped_into_periods():
    days = ["03/04/2025", "25/04/2025", "01/03/2025", "02/03/2025", None]
    rows = ["The app is slow."] * 2 + ["The app is fast."] * 3
    with pytest.warns(UserWarning, match="1 row has no date"):
        found = termex.describe(rows, by=days, every="month")
    assert list(found.items()) == [
        ("2025-03", [("app", "fast", 2, "positive")]),
        ("2025-04", [("app", "slow", 2, "negative")]),
    ]


def test_what_does_not_combine_is_refused():
    with pytest.raises(termex.TermexError, match="every= groups dates"):
        termex.describe(ROWS, every="month")
    with pytest.raises(termex.TermexError, match="not a name"):
        termex.describe(ROWS, by="product")


def test_no_rows_give_no_groups():
    assert list(termex.describe([], by=[]).to_dict()) == ["Group", "Term", "Said", "Rows", "Tone"]


def test_nothing_is_said_of_the_noun_in_a_greeting():
    found = termex.describe("Good morning. The morning was awful.", ["morning"])
    assert [each.said for each in found] == ["awful"]


def test_a_verb_with_a_particle_is_no_praise_by_its_first_word():
    assert [*termex.describe("I always top up my account.", ["account"])[0]][1::2] == [
        "top up",
        "neutral",
    ]
