import pytest

from termex.languages.english.sentences import first_sentence, is_finished


@pytest.mark.parametrize(
    "text",
    [
        "It is due to Prof. Smith",
        "It is due to DR. SMITH",
        "It is due to John F. Kennedy",
        "It is due to Acme Pty. Ltd. (the Seller)",
        "It is at 4 Elm Rd. Springfield",
        "It is under policy No. AB-12",
        "It is due on Sept. 5",
        "It is est. $500",
        "It is due on 5. 3. 2024",
        "It is $1. 5 million",
    ],
)
def test_a_period_that_ends_no_sentence(text):
    assert first_sentence(text) == text


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("It is $500", "20 claims were made"),
        ("It is under the Act", "4.2 Notices"),
        ("It is prior art", "The rest is new"),
        ("It is on Form 10-K", "The rest is new"),
        ("It is 500 sq ft", "The rest is new"),
        ("It is nuts, bolts, etc", "The rest is new"),
    ],
)
def test_a_period_that_ends_a_sentence(first, second):
    text = f"{first}. {second}"
    assert first_sentence(text) == first


def test_a_closing_quotation_mark_stays_with_its_sentence():
    assert first_sentence("It is “Acme.” The rest") == "It is “Acme”"
    assert is_finished("It is “Acme.”") and is_finished("(See above.)")
    assert not is_finished("Acme, or the “Seller”")
