from pathlib import Path

from tests.cli.running import termex_fixture  # noqa: F401

TICKETS = "text\n" + 2 * "My card was declined.\nThe app is slow.\n" + "The card is declined.\n"


def test_it_takes_the_top_terms_or_those_given(termex):
    Path("tickets.csv").write_text(TICKETS)
    header = ("Term", "Said", "Rows", "Tone")
    card, app = ("card", "declined", "3", "negative"), ("app", "slow", "2", "negative")
    assert termex("describe", "tickets.csv").rows == [header, card, app]
    assert termex("describe", "tickets.csv", "--top", 1).rows == [header, card]
    assert termex("describe", "tickets.csv", "--term", "app").rows == [header, app]


def test_by_gives_each_value_its_own_lines(termex):
    lines = 2 * "5,2025-01-09,The app is great.\n1,2025-02-20,The app is slow.\n"
    Path("reviews.csv").write_text(f"stars,day,text\n{lines}")
    great, slow = ("app", "great", "2", "positive"), ("app", "slow", "2", "negative")
    found = termex("describe", "reviews.csv", "--by", "stars").rows
    assert found == [("stars", "Term", "Said", "Rows", "Tone"), ("1", *slow), ("5", *great)]
    found = termex("describe", "reviews.csv", "--by", "day", "--every", "month").rows
    assert found[1:] == [("2025-01", *great), ("2025-02", *slow)]
    assert "Give their column as --by" in termex("describe", "reviews.csv", "--every", "month").err


def test_a_single_document_is_ranked_by_mentions(termex):
    Path("note.html").write_text("<p>The pump is cheap. The pump is loud. It is a loud pump.</p>")
    assert [row[1] for row in termex("describe", "note.html").rows[1:]] == ["loud", "cheap"]
