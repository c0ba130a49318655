"""What a report leads with."""

import pickle
from pathlib import Path

import pytest

import termex as library
from termex import options
from termex.errors import OptionError
from tests.cli.running import TICKETS
from tests.outputs.report.pages import data_in, entry_of, made_up_nouns, make_report, save_rows
from tests.texts import tickets

CARDS = ["My card was declined."] * 5 + ["The card has not arrived."] * 3


def story_in(page):
    data = data_in(page)
    terms = data["rankings"][0]["terms"]
    said = {int(place): [line[1:] for line in lines] for place, lines in data["said"].items()}
    return data, terms, {terms[place]: said.get(place, []) for place in data["subjects"]}


def trends_in(page):
    data, terms, _ = story_in(page)
    return {terms[each["place"]]: (each["now"], each["words"]) for each in data["trends"]}


def monthly(**subjects):
    """Each month has 100 rows. A subject has a count for each month, and parcels have the rest."""
    rows = []
    for month, counts in enumerate(zip(*subjects.values(), strict=True), 1):
        names = [n for n, count in zip(subjects, counts, strict=True) for _ in range(count)]
        names += ["parcel"] * (100 - len(names))
        rows += [(f"The {name.replace('_', ' ')} is bad.", f"2025-{month:02}-09") for name in names]
    return save_rows("a.csv", rows, ("text", "day")), "--by", "day", "--every", "month"


def test_subjects_go_by_their_rows_with_what_is_said_of_them(tmp_path):
    rows = [*CARDS, "The zipper, " * 30, *["The firmware update failed."] * 4]
    library.extract(rows, details=True).save(tmp_path / "a.html")
    _, terms, subjects = story_in(tmp_path / "a.html")
    assert terms[0] == "zipper"
    assert list(subjects) == ["card", "firmware update", "zipper"]
    assert subjects["card"] == [["declined", 5, "negative"], ["not arrived", 3, "negative"]]


def test_python_and_the_command_make_the_same_story(termex, tmp_path):
    library.extract(CARDS, by=list("aabbaabb"), details=True).save(tmp_path / "b.html")
    source = save_rows("a.csv", zip(CARDS, "aabbaabb", strict=True), ("text", "team"))
    ours, theirs = (
        data_in(tmp_path / "b.html"),
        data_in(make_report(termex, source, "--by", "team")),
    )
    assert ours.pop("examples")["texts"] == theirs.pop("examples")["texts"]
    assert ours == theirs


def test_a_slice_of_a_result_is_a_report_of_those_terms(tmp_path):
    terms = library.extract([*CARDS, *["The fee is high."] * 2], details=True)
    terms[1:].save(tmp_path / "a.html")
    assert story_in(tmp_path / "a.html")[1] == ["fee"]


@pytest.mark.parametrize("against", [[], ["--against", "earlier"]])
def test_dates_give_a_line_for_each_term_and_show_what_is_rising(termex, against):
    codes = {1: 1, 2: 0, 3: 1, 5: 12, 6: 14}  # of 30 rows in each month; April has none
    rows = [
        (
            f"The {'code' if day <= count else 'router'} broke in month {month}.",
            f"{day}/{month}/2025",
        )
        for month, count in codes.items()
        for day in [*range(1, 29), 27, 28]
    ]
    source = save_rows("a.csv", [*rows, ("The code came.", "")], ("text", "day"))
    page = make_report(termex, source, "--by", "day", "--every", "month", *against)
    data, terms, _ = story_in(page)
    assert data["series"][terms.index("code")] == list(codes.values())
    assert [middle for _, _, middle in data["stretches"]] == [0, 1, 2, 4, 5]
    assert trends_in(page)["code"] == (26 / 60, "since 2025-05, up from 2.2%")
    assert [each.text for each in entry_of(page, "code", "2025-05").examples] == [rows[90][0]]


def test_a_score_brings_its_own_words(termex, monkeypatch):
    scoring = options.SCORES["tfidf"]._replace(title="Burst", account="It likes bursts.")
    monkeypatch.setitem(options.SCORES, "tfidf", scoring)
    page = make_report(termex, save_rows("a.csv", [*CARDS, "Hello"]), "--score", "tfidf")
    assert data_in(page)["measure"] == "Burst"
    assert "It likes bursts." in page.read_text("utf-8")


def test_an_early_rise_is_dated_and_a_spike_has_ended(termex):
    rows = monthly(login_page=[0] * 3 + [25] * 9, power_outage=[0] * 7 + [40] * 2 + [0] * 3)
    page = make_report(termex, *rows)
    trends = trends_in(page)
    assert trends["login page"] == (0.25, "since 2025-04, up from none")
    assert trends["power outage"] == (0, "since 2025-10, down from 40.0% in 2025-08 to 2025-09")
    assert not {"login", "page", "outage"} & trends.keys()
    themes = {theme["name"]: theme for theme in data_in(page)["themes"]}
    assert themes["login page"]["trend"]["words"] == trends["login page"][1]
    assert [period for *_, period in themes["power outage"]["examples"]] == ["2025-08"]


@pytest.mark.parametrize(
    ("option", "entry"),
    [
        ("--exclude", "Verification Codes"),
        ("--exclude", "verification-code"),
        ("--exclude", "code"),
        ("--exclude-exact", "verification code"),
    ],
)
def test_the_words_of_an_excluded_phrase_do_not_come_back(termex, option, entry):
    rows = monthly(verification_code=[0] * 3 + [30] * 3, code=[2] * 6, fan=[20] * 6)
    Path("noise.txt").write_text(entry)
    page = make_report(termex, *rows, option, "noise.txt")
    assert list(story_in(page)[2]) == ["parcel", "fan"]
    assert list(trends_in(page)) == ["parcel"]


def test_words_that_fit_any_subject_do_not_lead(termex):
    rows = ["This time the guy found a way to fix the thing.", "The fan broke."]
    page = make_report(termex, save_rows("a.csv", rows * 3))
    data, _, subjects = story_in(page)
    assert list(subjects) == ["fan"]
    assert data["general"] == ["guy", "thing", "time", "way"]


def test_both_commands_and_python_give_the_same_page(termex, tmp_path):
    flags = TICKETS, "--clean", "--by", "opened", "--every", "quarter", "--keep", "id"
    page = make_report(termex, *flags)
    assert (
        make_report(termex, *flags, name="b.html", command="themes").read_text() == page.read_text()
    )
    found = library.themes(iter(tickets()), by=tickets("opened"), every="quarter", clean=True)
    found.save(tmp_path / "c.html")
    for key in ("name", "terms", "rows", "series", "trend", "said"):
        ours, theirs = ([t[key] for t in data_in(p)["themes"]] for p in (page, tmp_path / "c.html"))
        assert ours == theirs
    with pytest.raises(OptionError, match="pickled"):
        pickle.loads(pickle.dumps(found)).save(tmp_path / "d.html")


def test_a_theme_has_the_figures_of_the_table_and_what_its_rows_say(termex):
    rows = [("The zipper broke.", 1)] * 4 + [("The zipper is great.", 5)] * 3
    source = save_rows("a.csv", [*rows, ("The parcel is late.", "")], ("text", "stars"))
    Path("book.csv").write_text("Theme,Terms\nZippers,zipper\nDelivery,parcel\n")
    flags = "--column", "text", "--codebook", "book.csv", "--rating", "stars"
    zippers, delivery, other = data_in(make_report(termex, source, *flags, command="themes"))[
        "themes"
    ]
    assert (zippers["rows"], zippers["rated"], zippers["mean_rating"]) == (7, 7, 19 / 7)
    assert zippers["said"] == [
        ["zipper", "broke", 4, "negative"],
        ["zipper", "great", 3, "positive"],
    ]
    assert (delivery["rows"], delivery["mean_rating"], other["rows"]) == (1, None, 0)


@pytest.mark.parametrize("flags", [["--score", "domain"], ["--against", "b.csv"]])
def test_a_glossary_and_a_comparison_keep_the_terms_first(termex, flags):
    save_rows("b.csv", CARDS)
    assert data_in(make_report(termex, TICKETS, *flags))["themes"] == []


def test_rows_that_share_no_words_have_no_themes(termex):
    rows = [f"We saw the {noun} there." for noun in made_up_nouns(40)]
    assert data_in(make_report(termex, save_rows("a.csv", rows)))["themes"] == []


def test_a_page_of_themes_has_the_rows_as_they_were(tmp_path):
    rows = tickets()[:100]
    found = library.themes(rows)
    rows[:] = CARDS
    found.save(tmp_path / "a.html")
    assert [theme["rows"] for theme in data_in(tmp_path / "a.html")["themes"]] == found.rows
